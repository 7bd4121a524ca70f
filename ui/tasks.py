"""The one way to work in the background.

A worker never touches Qt: it leaves its news in a `_Job`, which the GUI thread polls.
"""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from banditlab.numerics import spare_arrays

from . import runtime

Report = Callable[[Any], None]
Cancelled = Callable[[], bool]
Task = Callable[[Report, Cancelled], Any]

SHORTEST_GAP = 1 / 30
#: Painting holds the GIL, so progress may take up only one part in this many of the time.
GAP_PER_COST = 3


class _Job(threading.Thread):
    def __init__(self, task: Task) -> None:
        super().__init__(name="banditlab-task")
        self.task = task
        self.cancel = threading.Event()
        self.newest: deque[Any] = deque(maxlen=1)
        self.result: Any = None
        self.error: BaseException | None = None

    def run(self) -> None:
        try:
            self.result = self.task(self.newest.append, self._cancelled)
        except BaseException as error:
            self.error = error
        if not self.cancel.is_set():  # or else a task of the same sizes is likely to follow
            spare_arrays.release()

    def _cancelled(self) -> bool:
        if not self.cancel.is_set():
            runtime.wait_for_turn()
        return self.cancel.is_set()


class TaskRunner(QObject):
    """Runs one task at a time. Signals arrive on the GUI thread, from the newest task only."""

    progressed = Signal(object)
    #: What the task returned, even if it was cancelled. Progress not yet delivered is dropped.
    finished = Signal(object)
    failed = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._current: _Job | None = None
        self._jobs: list[_Job] = []
        self._delivered_at = 0.0
        self._gap: float | None = 0.0
        self._timer = QTimer(self, interval=5)
        self._timer.timeout.connect(self._poll)

    @property
    def running(self) -> bool:
        return self._current is not None

    def start(self, task: Task) -> None:
        """Run ``task(report, cancelled)``. The last task is cancelled and never heard again."""
        self.cancel()
        self._current, self._gap = _Job(task), 0.0
        self._jobs = [*(job for job in self._jobs if job.is_alive()), self._current]
        runtime.guard(self._current)
        self._current.start()
        self._timer.start()

    def cancel(self) -> None:
        """Ask the task to return early, without waiting for it."""
        if self._current:
            self._current.cancel.set()

    def close(self) -> None:
        """Cancel, wait until every worker has ended, and deliver nothing more."""
        self.cancel()
        self._timer.stop()
        for job in self._jobs:
            job.join()
        self._current, self._jobs = None, []

    def _poll(self) -> None:
        job = self._current
        if job is None:
            return
        if job.is_alive():
            self._deliver_progress(job)
            return
        self._timer.stop()
        self._current = None
        self._jobs.remove(job)
        if job.error is None:
            self.finished.emit(job.result)
        else:
            self.failed.emit(job.error)

    def _deliver_progress(self, job: _Job) -> None:
        now = time.perf_counter()
        since = now - self._delivered_at
        if self._gap is None:
            # The first poll after a delivery comes late by what handling and repainting cost.
            self._gap = max(SHORTEST_GAP, GAP_PER_COST * since)
        if job.newest and since >= self._gap:
            self._delivered_at, self._gap = now, None
            self.progressed.emit(job.newest.pop())
