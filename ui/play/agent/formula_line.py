"""The formula of the moment, typeset by a worker while nothing moves: it would slow a frame."""

from collections import deque
from contextlib import suppress
from functools import partial

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from banditlab.agents.base import Phase
from banditlab.errors import InputError
from banditlab.play.moment import Moment
from banditlab.text.latex_lines import halves
from banditlab.text.spoken import spoken
from banditlab.text.typeset import formula_svg

from ...tasks import Cancelled, Report, TaskRunner
from ...widgets.formula import paint_formula
from ...widgets.timing import delay
from ..session import PlaySession

_REST_MS = 50


class FormulaLine(QWidget):
    """It is shrunk if need be, so that the layout holds still as the formula changes."""

    def __init__(self, session: PlaySession) -> None:
        super().__init__()
        self.setAccessibleName("Formula")
        self.latex, self.rows = "", 1
        self._session, self._wanted = session, ""
        self._ready: deque[str] = deque([""], maxlen=32)
        self.runner = TaskRunner(self)
        self.runner.finished.connect(self._take)
        self._rest = delay(self, self._work)
        session.playhead.glided.connect(self._wait_for_rest)

    def show_soon(self, latex: str) -> None:
        self._wanted = latex
        if latex != self.latex:
            self.latex = latex if latex in self._ready else ""
            self.setAccessibleDescription(spoken(self.latex))
            self.update()
        self._wait_for_rest()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.latex:
            with QPainter(self) as painter:
                paint_formula(painter, self.rect().toRectF(), self.latex, self.rows)

    def shut_down(self) -> None:
        self._rest.stop()
        self.runner.close()

    def _wait_for_rest(self) -> None:
        playhead = self._session.playhead
        if playhead.blend < 1 or playhead.rapid or playhead.sweeping:
            self._rest.stop()
        else:
            self._rest.start(0 if playhead.playing else _REST_MS)

    def _work(self) -> None:
        """This formula or, once that shows, the one that comes next."""
        if not self.runner.running:
            ahead = self._wanted == self.latex and self.isVisible()
            latex = self._coming() if ahead else self._wanted
            if latex not in self._ready:
                self.runner.start(partial(_typeset, latex, self.rows))

    def _take(self, latex: str) -> None:
        self._ready.append(latex)
        self.show_soon(self._wanted)

    def _coming(self) -> str:
        session, playhead = self._session, self._session.playhead
        ahead = 1 if playhead.playing or playhead.phase in (Phase.SCORE, Phase.REWARD) else 2
        step, phase = divmod(len(Phase) * playhead.step + playhead.phase + ahead, len(Phase))
        moment = Moment.of(session.stage, session.rivals_in_view[0], step, Phase(phase))
        return moment.narration.formula if moment else ""


def _typeset(latex: str, rows: int, report: Report, cancelled: Cancelled) -> str:
    with suppress(InputError):  # painting it will say so
        for line in (latex, *halves(latex) * (rows > 1)):
            formula_svg(line)
    return latex
