"""Work on the GUI thread in small pieces, so that input is handled in between."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from ..widgets.timing import delay


class IdleQueue(QObject):
    """Runs one job for each turn of the event loop. A job that already waits is not added again."""

    #: A job is about to be done.
    working = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: list[Callable[[], object]] = []
        self._closed = False
        self._timer = delay(self, self._do_next)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def add(self, *jobs: Callable[[], object]) -> None:
        if not self._closed:
            self._jobs += [job for job in jobs if job not in self._jobs]
            if not self._timer.isActive():
                self._timer.start()

    def close(self) -> None:
        self._closed, self._jobs = True, []

    def _do_next(self) -> None:
        try:
            if self._jobs:
                self.working.emit()
                self._jobs.pop(0)()
        finally:
            if self._jobs:
                self._timer.start()
