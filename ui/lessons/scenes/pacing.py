"""How fast a lesson's game goes: a reveal is played out, and Play reaches the end in seconds."""

from collections.abc import Iterator

from PySide6.QtCore import QObject

from banditlab.agents.base import Phase
from banditlab.lessons.format.scenes import Show

from ...play.playhead import SPEEDS
from ...play.session import PlaySession
from ...theme import theme
from ...widgets.timing import delay

#: Seconds: on the way to a choice, resting there, paying for it, and for all the steps after it.
BEATS = (0.8, 3.0, 1.6, 3.0)
#: Play takes no longer than this, as far as the fastest speed allows.
LONGEST_PLAY = 20


def speed_for(steps: int) -> float:
    """At speed 1, a phase takes a second."""
    fast_enough = (one for one in SPEEDS if one >= max(1, len(Phase) * steps / LONGEST_PLAY))
    return next(fast_enough, SPEEDS[-1])


class Pacing(QObject):
    def __init__(self, session: PlaySession, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._playhead = session, session.playhead
        self._own_speed: float | None = None
        self._paced: int | None = None
        self._script: Iterator[float] = iter(())
        self._goal: Show | None = None
        self._phase = Phase.UPDATE
        self._bound_for = self._playhead.bound_for
        self._timer = delay(self, self._go_on)

    @property
    def busy(self) -> bool:
        return self._goal is not None

    def set_pace(self, step: int | None) -> None:
        """Play hurries from this step to the end or, with none, goes at the user's own speed."""
        budget = self._session.setup.budget
        left = None if step is None else budget - step or budget  # at the end, Play starts again
        if left != self._paced:
            self._paced, own = left, self._own_speed or self._playhead.speed
            self._own_speed = None if left is None else own
            self._playhead.set_speed(own if left is None else speed_for(left))

    def play_on(self, start: Show, goal: Show, phase: Phase, *, asked: bool) -> None:
        """A decision that was `asked` about goes slowly, and the truth comes last."""
        self._goal, self._phase, self._script = goal, phase, self._play(start, goal, asked)
        self._bound_for = self._playhead.bound_for
        self.stop() if theme.reduced_motion else self._go_on()

    def stop(self) -> None:
        """Skip to the end, unless the user has taken the playhead."""
        self._timer.stop()
        goal, self._goal = self._goal, None
        if goal:
            if not self._taken:
                self._playhead.seek(goal.step, self._phase)
            self._look(goal, revealed=goal.reveal)

    def release(self) -> None:
        self.stop()
        self.set_pace(None)

    @property
    def _taken(self) -> bool:
        return self._playhead.playing or self._playhead.bound_for != self._bound_for

    def _go_on(self) -> None:
        if self._taken or (seconds := next(self._script, None)) is None:
            self.stop()
        else:
            self._bound_for = self._playhead.bound_for
            self._timer.start(round(1000 * seconds))

    def _play(self, start: Show, goal: Show, asked: bool) -> Iterator[float]:
        playhead, (choosing, resting, paying, running) = self._playhead, BEATS
        self._look(start, revealed=start.reveal)
        playhead.seek(start.step)
        if asked:
            playhead.seek(start.step + 1, Phase.SCORE)
            playhead.run_to(start.step + 1, Phase.CHOOSE, choosing)
            yield choosing
            if self._phase is Phase.CHOOSE:
                return
            yield resting
            playhead.run_to(start.step + 1, Phase.UPDATE, paying)
            yield paying
        if goal.step > start.step + asked:
            self._look(goal, revealed=start.reveal)
            playhead.run_to(goal.step, Phase.UPDATE, running)
            yield running

    def _look(self, show: Show, *, revealed: bool) -> None:
        self._session.show_agent(show.agent - 1 if show.agent else None)
        self._session.reveal(revealed)
