"""Background workers, one for each line of play, that keep ahead of the playhead."""

import threading
import time
from collections.abc import Mapping
from contextlib import closing, nullcontext
from functools import partial

from PySide6.QtCore import QObject, Signal

from banditlab.play.recorded_draws import Record
from banditlab.play.track import Plan, Track

from ..tasks import Cancelled, Report, TaskRunner

#: This far ahead, a worker takes rests, since drawing needs the same interpreter.
_LEAD = 300
_SHIFT, _REST = 0.001, 0.003
#: As far behind, nothing is being drawn, and each change of worker would only cost time.
_LONG_SHIFT = 0.008
#: Workers that run at once pass the GIL around at every draw, which takes longer than the step.
_one_at_a_time = threading.Lock()


class TrackWorkers(QObject):
    #: Some track has more steps, or has ended.
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tracks: dict[Plan, Track] = {}
        #: The step being watched, in a list that workers can read without touching Qt.
        self._watched = [0]
        self._working: dict[Track, TaskRunner] = {}

    @property
    def busy(self) -> bool:
        return bool(self._working)

    def watch(self, step: int) -> None:
        self._watched[0] = step

    def employ(self, wanted: Mapping[Plan, Record]) -> bool:
        """Keep the tracks still wanted, drop the rest, and start new ones; true if any are new."""
        for plan in set(self.tracks) - set(wanted):
            self.drop(plan)
        new = [Track(plan, record) for plan, record in wanted.items() if plan not in self.tracks]
        for track in new:
            self.tracks[track.plan] = track
            runner = self._working[track] = TaskRunner(self)
            runner.progressed.connect(self.progressed)
            runner.finished.connect(self._finished)
            runner.failed.connect(self._failed)
            runner.start(partial(_work, track, self._watched))
        return bool(new)

    def drop(self, plan: Plan) -> None:
        track = self.tracks.pop(plan, None)
        if track in self._working:
            self._working[track].cancel()
            track.release()

    def close(self) -> None:
        self.employ({})
        for runner in self._working.values():
            runner.close()
        self._working.clear()

    def _failed(self, error: BaseException) -> None:
        self._reporting().error = f"Something went wrong: {type(error).__name__}: {error}"
        self._finished()

    def _finished(self) -> None:
        self._working.pop(self._reporting()).deleteLater()
        self.progressed.emit()

    def _reporting(self) -> Track:
        return next(track for track, runner in self._working.items() if runner is self.sender())


def _work(track: Track, watched: list[int], report: Report, cancelled: Cancelled) -> None:
    # A student's agent works in another process, and may keep its worker waiting for seconds.
    elsewhere = track.plan.agent.slow
    with closing(track.play()) as steps:
        while not cancelled():
            hurried = not elsewhere and watched[0] - len(track.steps) >= _LEAD
            with nullcontext() if elsewhere else _one_at_a_time:
                until = time.perf_counter() + (_LONG_SHIFT if hurried else _SHIFT)
                if not any(time.perf_counter() > until for _ in steps):
                    return
            ahead = len(track.steps) - watched[0]
            if elsewhere or ahead > -_LEAD:  # drawing the way to a far step would only delay it
                report(None)
            time.sleep(_REST if ahead > _LEAD else 0)
