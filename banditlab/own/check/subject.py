"""The agent under examination, the problems that it is left to play, and the record of its play."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...errors import Cancelled
from ...numerics.arrays import Indices, Reals
from ...text.words import times
from ..faults import AgentError
from ..messages import Played
from ..process import Child

#: What an agent that asks for the number of steps is told.
HORIZON = 1000
#: The seconds of the agent's own work after which no optional play is added.
_ALLOWANCE = 3.5
_LONGEST_PLAY = 1.2


class Problem(NamedTuple):
    """Means are drawn around `centre`. With no `noise`, they are chances of a reward of 1."""

    name: str
    centre: float = 0
    spread: float = 0.5
    noise: float = 1


BERNOULLI = Problem("rewards of 0 or 1", noise=0)
GAUSSIAN = (Problem("means near 0"), Problem("means near −4", -4), Problem("means near +4", 4))
ORDINARY = (*GAUSSIAN, BERNOULLI)


@dataclass
class Record:
    """Runs side by side. Tables are ``(arm, step, run)`` and hold what was so before each step."""

    problems: Sequence[Problem]
    payouts: Reals
    played: Played

    @property
    def arms(self) -> int:
        return len(self.payouts)

    @property
    def choices(self) -> Indices:
        return self.played.choices

    @cached_property
    def watched(self) -> "Record":
        """The first few runs alone: those whose own tables were read."""
        runs = slice(max((table.shape[2] for table in self.played.tables.values()), default=1))
        starts = {name: table[:, runs] for name, table in self.played.starts.items()}
        played = self.played._replace(choices=self.choices[:, runs], starts=starts)
        return Record(self.problems, self.payouts[..., runs], played)

    @cached_property
    def taken(self) -> Any:
        return np.arange(self.arms)[:, None, None] == self.choices

    @cached_property
    def rewards(self) -> Reals:
        return np.asarray(self.at_choice(self.payouts))

    @cached_property
    def count(self) -> Reals:
        return self.so_far(1.0)

    @cached_property
    def total(self) -> Reals:
        return self.so_far(self.rewards)

    @cached_property
    def squares(self) -> Reals:
        return self.so_far(self.rewards**2)

    @cached_property
    def average(self) -> Reals:
        return self.total / np.maximum(self.count, 1)

    @cached_property
    def t(self) -> Reals:
        return np.arange(1.0, len(self.choices) + 1)[:, None]

    @cached_property
    def warm_up(self) -> int:
        """How many pulls every run gives each arm before anything else."""
        ends = self.count[:, self.arms : len(self.choices) * 3 // 4 : self.arms]
        level = np.flatnonzero((ends == ends[0]).all(axis=(0, 2)))
        return int(level[-1]) + 1 if len(level) else 0

    @cached_property
    def in_earnest(self) -> Any:
        """The choices after the warm-up."""
        return np.broadcast_to(self.t > self.warm_up * self.arms, self.choices.shape)

    @cached_property
    def numbers(self) -> list[float]:
        """Those that it holds or has in its code: the values to try first for any parameter."""
        return list(dict.fromkeys(self.played.numbers.values()))

    @property
    def fractions(self) -> list[float]:
        return [number for number in self.numbers if 0 < number < 1]

    @property
    def warm_up_told(self) -> list[str]:
        return [f"each arm {times(self.warm_up)} first"] if self.warm_up else []

    def allow_warm_up_of(self, other: "Record") -> None:
        """That was with another number of arms, and may be set in pulls of each or in steps."""
        in_steps = math.ceil(other.warm_up * other.arms / self.arms) if other.warm_up > 1 else 0
        self.warm_up = max(other.warm_up, in_steps)

    def so_far(self, amount: Reals | float) -> Reals:
        """Each arm's sum of `amount` over its earlier pulls."""
        sums = np.zeros(self.taken.shape)
        np.cumsum((self.taken * amount)[:, :-1], axis=1, out=sums[:, 1:])
        return sums

    def at_choice(self, table: Any) -> Any:
        return np.take_along_axis(table, self.choices[None], axis=0)[0]

    def place(self, step: int, run: int) -> tuple[str, tuple[tuple[int, float], ...]]:
        """The problem, and the pulls that led to a step."""
        pulls = zip(self.choices[:step, run].tolist(), self.rewards[:, run].tolist(), strict=False)
        return f"{self.arms} arms with {self.problems[run % len(self.problems)].name}", tuple(pulls)


class Subject:
    def __init__(self, child: Child, cancelled: Cancelled) -> None:
        self._child, self._cancelled, self._seed = child, cancelled, 0
        self._seconds, self._steps, self._cells = 0.0, 0, 0
        #: Whether it was so slow that it played much less than usual.
        self.hurried = False
        self.problems: Sequence[Problem] = ORDINARY
        #: A table that its runs were seen to share.
        self.shared: str | None = None

    def play(
        self, arms: int, steps: int, runs: int, problems: Sequence[Problem] = (), watched: int = 0
    ) -> Record:
        """The `problems` take turns among the runs. The first few runs are `watched` closely."""
        problems = problems or self.problems
        runs = self._affordable(arms * steps, runs, problems)
        self._seed += 1
        rng, payouts = np.random.default_rng(self._seed), np.empty((arms, steps, runs))
        for run in range(runs):
            _, centre, spread, noise = problems[run % len(problems)]
            if noise:
                means = rng.normal(centre, spread, arms)
                payouts[..., run] = rng.normal(means, noise, (steps, arms)).T
            else:
                chances = rng.uniform(0.15, 0.85) + rng.uniform(-0.15, 0.15, (arms, 1))
                payouts[..., run] = rng.random((arms, steps)) < chances
        return Record(problems, payouts, self._ask(problems, payouts, watched, None))

    def _affordable(self, cells: int, runs: int, problems: Sequence[Problem]) -> int:
        """A slow agent gets fewer runs, down to an eighth."""
        if not self._cells:
            pilot = np.random.default_rng(0).integers(2, size=(5, 20, 2)).astype(float)
            self._ask([BERNOULLI], pilot, 0, None)
        fitting = int(_LONGEST_PLAY * self._cells / (cells * self._seconds + 1e-9))
        self.hurried |= runs > 2 * fitting and runs > 2 * len(problems)
        return min(runs, max(fitting, runs // 8, len(problems)))

    def reads_sizes(self) -> bool:
        """Whether a reward is more to it than a win or a loss: with the same luck, are its choices
        other ones when rewards outside [0, 1] are three times as large?"""
        record = self.play(2, 20, 12, GAUSSIAN[:1])
        larger = record.payouts * np.where(np.abs(record.payouts - 0.5) > 0.5, 3, 1)
        return not np.array_equal(self._ask(GAUSSIAN, larger, 0, None).choices, record.choices)

    def tosses_coins(self, record: Record) -> bool:
        """Whether two copies that are given the same pulls come to tally them differently."""
        try:
            tables = self.repeat(record, 0, 30, 2).tables.values()
        except AgentError:
            return False
        steps = (np.diff(table, axis=1) for table in tables)
        tallies = [np.sort(s, axis=0) for s in steps if np.isin(s, (0, 1)).all()]
        return any((tally[..., 0] != tally[..., 1]).any() for tally in tallies)

    def affords(self, steps: int) -> bool:
        """Whether there is time for so many more steps. Only a slow agent is ever refused."""
        return self._seconds * (1 + steps / max(self._steps, 1)) < _ALLOWANCE

    def repeat(self, record: Record, run: int, steps: int, copies: int) -> Played:
        """Lead many fresh agents through one run's pulls, and see what each would choose."""
        payouts = np.repeat(record.payouts[:, :steps, run, None], copies, axis=2)
        return self._ask(record.problems, payouts, 2, record.choices[:, run])

    def _ask(
        self, problems: Sequence[Problem], payouts: Reals, watched: int, pulls: Indices | None
    ) -> Played:
        self._child.send("play", payouts, HORIZON, self._seed, watched, pulls)
        try:
            played: Played = self._child.receive(self._cancelled)
        except AgentError as error:
            deliberate = error.code.startswith(("assert", "raise"))
            error.refuses = deliberate and tuple(problems) != (BERNOULLI,)
            raise
        self._seconds += played.seconds
        self._steps += played.choices.size
        self._cells += payouts.size
        self.shared = self.shared or played.shared
        return played
