"""How far the run has come."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from banditlab.testbed.results import Outcome

from ...theme import theme
from ...widgets.buttons import button
from ...widgets.controls import progress_bar
from ...widgets.layouts import row
from ..session import TestbedSession

_STOPS = 1000


def time_left(outcome: Outcome) -> str:
    """Nothing until there is enough to go by, or if the end is near."""
    seconds = outcome.seconds_left
    if outcome.seconds < 0.7 or not 1.5 < seconds < float("inf"):
        return ""
    if seconds < 90:
        return f"{seconds:.0f} s left"
    return f"{seconds / 60:.0f} min left" if seconds < 5400 else f"{seconds / 3600:.1f} h left"


class Status(QWidget):
    def __init__(self, session: TestbedSession) -> None:
        super().__init__()
        self._session, self._plain = session, False
        self.progress = progress_bar("Testbed progress", _STOPS, figures=True)
        self.progress.setObjectName("testbed-progress")
        self.progress.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.progress.setMaximumWidth(260)
        self.cancel_button = button("Cancel", session.cancel)
        across = row(None, self.progress, self.cancel_button)
        across.setStretch(0, 1)
        across.setStretch(1, 50)
        self.setLayout(across)
        session.changed.connect(self.refresh)
        session.advanced.connect(self.refresh)
        self.refresh()

    def set_plain(self, plain: bool) -> None:
        """Show no more than the progress of a run that is under way."""
        self._plain = plain
        self.refresh()

    def refresh(self) -> None:
        result, running = self._session.result, self._session.running
        self.progress.setVisible(running if self._plain else result is not None)
        self.cancel_button.setVisible(running and not theme.presenter)
        self.cancel_button.setEnabled(running)
        if result is None:
            self.progress.setValue(0)
            return
        percent = f"{int(100 * result.progress)} %"
        if running and self._session.slow:
            text = f"{self._session.scene.runs} of {result.experiment.runs} runs"
        elif running:
            text = ", ".join(filter(None, (percent, time_left(result))))
        else:
            text = f"Stopped at {percent}" if result.partial else f"Done in {result.seconds:.2f} s"
        self.progress.setFormat(text)
        # The bar is full only once the result is in.
        self.progress.setValue(min(int(_STOPS * result.progress), _STOPS - running))

    def say(self, text: str) -> None:
        """Show a few words in the bar, until the next change."""
        self.progress.show()
        self.progress.setFormat(text.replace("%", "%\N{ZERO WIDTH SPACE}"))
