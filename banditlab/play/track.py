"""One agent's line of play, worked out step by step ahead of whoever is watching."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np

from ..agents import Agent
from ..agents.base import Learner, State, Step
from ..agents.explain.recording import Recorder
from ..driving import follow
from ..errors import InputError
from ..testbed.single_runs.replay import Replay
from .machine import History, Machine, Move, after_moves
from .recorded_draws import Record, RecordedDraws


@dataclass(frozen=True)
class Change:
    """A what-if at step t = 1, 2, …: a forced arm, or new parameters from then on."""

    t: int
    arm: int | None = None
    agent: Agent | None = None


@dataclass(frozen=True)
class Plan:
    """All that decides a line of play. Its agents are as the engine needs them."""

    original: Machine
    seed: int
    agent: Agent
    changes: tuple[Change, ...] = ()
    moves: tuple[Move, ...] = ()

    @cached_property
    def machine(self) -> Machine:
        return after_moves(self.original, self.moves)

    def start(self, agent: Agent) -> tuple[Learner, RecordedDraws]:
        dice = RecordedDraws(self.seed, "play", "agent", agent.kind)
        return self.machine.admit(agent, 1, dice), dice


class Track:
    """One thread may `play` while others read: steps are only ever added."""

    def __init__(self, plan: Plan, record: Record | None = None) -> None:
        self.plan = plan
        self.start: State | None = None
        self._given = given = record or Record()
        self.steps: list[Step] = list(given.steps)
        #: Why it stopped short.
        self.error = ""
        self._arms = np.zeros(plan.machine.steps, np.intp)
        self._rewards = np.zeros(plan.machine.steps)
        self._draws = list(given.draws[: len(self.steps)])
        self._arms[: len(self.steps)] = [step.arm for step in self.steps]
        self._rewards[: len(self.steps)] = [step.reward for step in self.steps]
        self._learner: Learner | None = None
        #: During a what-if, it plays the first line alongside.
        self._leader: Learner | None = None

    @classmethod
    def of_replay(cls, replay: Replay) -> Self:
        arms = [step.arm for step in replay.steps]
        benchmark = np.diff(replay.regret, prepend=0) + replay.means[np.arange(len(arms)), arms]
        truth = replay.means, benchmark, np.empty(0), True, replay.contexts, replay.weights
        machine = Machine(replay.experiment.problem, *truth)
        plan = Plan(machine, replay.experiment.seed, replay.steps[0].agent)
        track = cls(plan, Record(steps=replay.steps))
        track.start = replay.start
        return track

    def history(self, steps: int) -> History:
        known = min(steps, len(self.steps))
        return History(self.plan.machine, self._arms[:known], self._rewards[:known])

    def has_reached(self, t: int) -> bool:
        """Whether step t can be shown, or never will be."""
        return bool(self.error) or (self.start is not None and len(self.steps) >= t)

    def record(self) -> Record:
        known = len(self.steps)
        if known < len(self._given.arms):
            return self._given
        return Record(self._arms[:known].tolist(), self._draws[:known], self.steps[:known])

    def play(self) -> Generator[None, None, None]:
        """Work out every step, pausing after each. An agent's complaint ends up in `error`."""
        try:
            yield from self._play()
        except InputError as error:
            self.error = str(error)
        finally:
            self.release()
            self._learner = self._leader = None

    def release(self) -> None:
        """Close the learner. From another thread, this frees one that is stuck in a step."""
        for learner in filter(None, (self._learner, self._leader)):
            learner.close()

    def _play(self) -> Iterator[None]:
        """New parameters mean a new learner, which first goes through the history so far."""
        plan, cues, contexts = self.plan, self._given.draws, self.plan.original.contexts
        forced = dict(enumerate(self._given.arms))
        forced |= {c.t - 1: c.arm for c in plan.changes if c.arm is not None}
        swaps = {c.t - 1: c.agent for c in plan.changes if c.agent}
        first_line = self._first_line()
        recorder, dice = self._begin(agent := plan.agent)
        self.start = recorder.state()
        line = follow(recorder, plan.machine.outcomes(agent, forced), contexts)
        for step in range(plan.machine.steps):
            yield
            if step in swaps:
                recorder, dice = self._begin(agent := swaps[step])
                past = dict(enumerate(self._arms[:step].tolist()))
                line = follow(recorder, plan.machine.outcomes(agent, forced | past), contexts)
                yield from islice(line, step)
            dice.cue(cues[step] if step < len(cues) else ())
            if luck := next(first_line, None):
                first_dice, generators = luck
                dice.copy_from(first_dice)
                if generators and self._learner:
                    self._learner.generators(generators)
            next(line)
            if recorder.steps:
                made = recorder.steps.pop()
                self._arms[step], self._rewards[step] = made.arm, made.reward
                self._draws.append(tuple(dice.shown))  # the collector skips a tuple of numbers
                self.steps.append(made)

    def _begin(self, agent: Agent) -> tuple[Recorder, RecordedDraws]:
        if self._learner:
            self._learner.close()
        self._learner, dice = self.plan.start(agent)
        return Recorder(agent, self._learner, since=len(self.steps) + 1), dice

    def _first_line(self) -> Iterator[tuple[RecordedDraws, Any]]:
        if not (self.plan.changes or self.plan.moves):
            return iter(())
        self._leader, dice = self.plan.start(self.plan.agent)
        return _luck_of(self._leader, dice, self.plan)


def _luck_of(
    learner: Learner, dice: RecordedDraws, plan: Plan
) -> Iterator[tuple[RecordedDraws, Any]]:
    """Play the first line. For each step: its dice after it, and its own generators before it."""
    with suppress(InputError):  # the what-if may get further than the first line did
        generators, outcomes = learner.generators(), plan.original.outcomes(plan.agent, {})
        for _ in follow(learner, outcomes, plan.original.contexts):
            yield dice, generators
            dice.cue(())
            generators = learner.generators()
