"""Typesets the formulas ahead of the reader, so that turning to them takes no time."""

from contextlib import suppress

from PySide6.QtCore import QObject

from banditlab.errors import InputError
from banditlab.lessons.dry_run import DryRun
from banditlab.lessons.expressions.quantities import NotReadyError
from banditlab.lessons.figures import Figure
from banditlab.lessons.format import prose
from banditlab.lessons.format.lesson import Derivation, texts_of
from banditlab.lessons.format.questions import Question
from banditlab.lessons.homework import marking
from banditlab.lessons.reading import Reading

from ...tasks import Cancelled, TaskRunner
from ...widgets.timing import delay
from .formulas import lines_of


class FormulaPrefetch(QObject):
    """It waits a moment, since a worker would slow the painting of the page just turned to."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._reading: Reading | None = None
        self._runner, self._timer = TaskRunner(self), delay(self, self._start, 250)

    @property
    def busy(self) -> bool:
        return self._timer.isActive() or self._runner.running

    def prefetch(self, reading: Reading) -> None:
        self._runner.cancel()
        self._reading = reading
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()
        self._runner.close()

    def _start(self) -> None:
        if reading := self._reading:
            self._runner.start(lambda _, cancelled: _typeset_ahead(reading, cancelled))


def _typeset_ahead(reading: Reading, cancelled: Cancelled) -> None:
    """Working the numbers out also loads whatever library they need."""
    artist = DryRun(reading.lesson.path.parent, typeset=True)
    for block in reading.blocks_ahead:
        scope = reading.seeded.at(block.context)
        texts = [text for _, text in texts_of(block)]
        if isinstance(block.content, Derivation):
            texts = [f"{formula} {reason}" for formula, reason in lines_of(block.content)]
        for text in texts:
            if cancelled():
                return
            with suppress(InputError):  # the page says so, if it is ever reached
                prose.as_html(scope.fill(text, lambda subject: None), artist)
        with suppress(InputError, NotReadyError):
            if isinstance(block.content, Question):
                marking.right_answers(block.content, scope)
            elif isinstance(block.content, Figure):
                block.content.chart()
