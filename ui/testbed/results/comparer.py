"""Is the difference real? And the way into an agent's worst, median and best run."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from banditlab.testbed.comparison import compare
from banditlab.testbed.single_runs.run_distributions import notable_runs

from ...theme import theme
from ...widgets.buttons import button
from ...widgets.controls import ComboBox
from ...widgets.labels import label, muted, plain_tooltip, unbroken, wrapped
from ...widgets.layouts import Column, column, row
from ..session import TestbedSession

#: The least width at which its rows of controls fit.
COMPARER_WIDTH = 360
_MARGIN, _GAP = 7, 4


class Comparer(QWidget):
    #: An agent's place and one of its runs, both from 0.
    run_chosen = Signal(int, int)
    #: Another pair was chosen, so the verdict may need more or less room.
    reworded = Signal()

    def __init__(self, session: TestbedSession) -> None:
        super().__init__()
        self._session = session
        self.first = ComboBox("First agent", self._choose)
        self.second = ComboBox("Second agent", self._choose)
        self.watched = ComboBox("Agent to watch", self._choose)
        self.verdict = wrapped()
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.run_buttons = {
            name: button(name.title(), partial(self._open, name))
            for name in ("worst", "median", "best")
        }
        for name, made in self.run_buttons.items():
            made.setAccessibleName(f"Watch the {name} run")
            made.setToolTip(plain_tooltip(f"Step through the run with the {name} final regret"))
        asking = label("Is the difference real?", "heading"), self.first, muted("v"), self.second
        question = row(*asking, spacing=5, stretch={self.first: 1, self.second: 1})
        parts = label("Watch a run", "heading"), self.watched, *self.run_buttons.values()
        watching = row(*parts, spacing=5, stretch=self.watched)
        self._pairing = Column(question, self.verdict, spacing=_GAP)
        layout = column(self, self._pairing, watching, spacing=_GAP, stretch=self._pairing)
        layout.setContentsMargins(_MARGIN, 0, 0, 0)
        self.setStyleSheet(
            "QPushButton { padding: 2px 7px; } QComboBox { padding: 2px 0 2px 7px; }"
        )
        self._tallest: dict[tuple[int, float], int] = {}

    def refresh(self) -> None:
        tags, done = dict(enumerate(self._session.scene.tags)), self._session.whole_agents
        first, second = self.first.value or 0, self.second.value
        if second not in tags or second == first:
            second = next((place for place in tags if place != first), first)
        self.first.offer(tags, first)
        self.second.offer(tags, second)
        self.watched.offer(tags, self.watched.value)
        self._pairing.setVisible(len(tags) > 1)
        pair = self.first.value, self.second.value
        if all(place in done for place in pair):
            found = compare(*(done[place] for place in pair))
            named = replace(found, first=tags[pair[0]], second=tags[pair[1]])
            self.verdict.setText(unbroken(named.words))
            self._tallest = {}
        else:
            self.verdict.setText("The answer comes when both have finished all their runs.")
        self.second.setAccessibleDescription(self.verdict.text())
        for made in self.run_buttons.values():
            made.setEnabled(self.watched.value in done)

    def height_for(self, width: int) -> int:
        """While an agent runs again, the room for the last verdict is kept."""
        height = self.watched.sizeHint().height()
        if not self._pairing.isHidden():
            lines = self.verdict.heightForWidth(width - _MARGIN)
            height += height + max(lines, 2 * self.fontMetrics().lineSpacing()) + 2 * _GAP + 2
        key = width, theme.scale
        self._tallest[key] = max(height, self._tallest.get(key, 0))
        return self._tallest[key]

    def _choose(self, _place: int) -> None:
        self.refresh()
        self.reworded.emit()

    def _open(self, name: str) -> None:
        place = self.watched.value
        if agent := self._session.whole_agents.get(place):
            self.run_chosen.emit(place, notable_runs(agent.per_run["regret"])[name])
