"""The two loops that drive a learner: a batch through the truth, or one run through a history.

Whatever a learner must be told before it chooses, such as a context, is told here and nowhere else.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import count

import numpy as np

from .agents.base import Agent, Decision, Learner, Pull
from .agents.explain.recording import Recorder
from .errors import Cancelled, StoppedError, never
from .numerics import spare_arrays
from .numerics.arrays import Indices, Reals, cells, columns, store
from .numerics.dice import Dice
from .problems.base import Problem, Stretch

#: The arm pulled, its reward and, under full feedback, every arm's reward.
Outcome = tuple[int, float, Reals | None]
_STEPS_UNHEEDING = 100


@dataclass(frozen=True)
class Block:
    """What one agent did over a stretch. Arrays are ``(step, run)``."""

    stretch: Stretch
    #: The pulled arm's place in a flattened ``(arms, runs)`` table, and its true mean.
    cell: Indices
    mean: Reals
    reward: Reals

    def apart(self) -> list["Block"]:
        """Each agent's own block, if several played side by side."""
        runs, tables = self.stretch.means.shape[2], (self.cell, self.mean, self.reward)
        return [
            Block(self.stretch, *(table[:, first : first + runs] for table in tables))
            for first in range(0, self.cell.shape[1], runs)
        ]


@dataclass
class BatchDriver:
    """Stands between a learner and the truth, and passes on only the rewards."""

    problem: Problem
    learner: Learner
    #: Throws every arm's luck, if the learner gets to see every arm.
    every_arm: Dice | None = None
    #: Once this is true, `play` raises `StoppedError`.
    cancelled: Cancelled = never
    #: The learner stands for this many agents, side by side. Each of them meets the same runs.
    stacked: int = 1

    def __post_init__(self) -> None:
        self.learner.heed(self.cancelled)

    def play(self, stretch: Stretch, luck: Reals | None) -> Block:
        """`luck` is that of the pulled arms, ``(step, run)``. None leaves it to `every_arm`."""
        problem, learner = self.problem, self.learner
        runs, stacked = stretch.means.shape[2], self.stacked > 1
        pulled, *paid = spare_arrays.empty(3, stretch.length, runs * self.stacked)
        block = Block(stretch, pulled.view(np.intp), *paid)
        if stacked and luck is not None:
            luck = np.tile(luck, self.stacked)
        # A step is a few dozen NumPy calls, which take a plain number slower than an array.
        row_length, run = np.array(runs), np.concatenate([columns(runs)] * self.stacked)
        rows = zip(stretch.each_means(), block.cell, block.mean, strict=True)
        for offset, (means, cell, mean) in enumerate(rows):
            if not offset % _STEPS_UNHEEDING and self.cancelled():
                raise StoppedError
            if stretch.contexts is not None:
                context = stretch.contexts[offset]
                learner.see(np.tile(context, self.stacked) if stacked else context)
            arm, seen = learner.choose(stretch.start + offset + 1), None
            np.add(arm * row_length, run, cell)
            means.take(cell, None, mean, "wrap")  # any mode but the default writes in place
            if luck is not None:
                reward = problem.payout(mean, problem.on_arm(luck[offset], arm))
            if self.every_arm:
                thrown = problem.luck(self.every_arm, means.shape)
                seen = problem.payout(means, problem.on_arm(thrown, np.arange(len(means))[:, None]))
                if luck is None:
                    reward = seen.take(cell)
                store(seen, cell, reward)
            block.reward[offset] = reward
            learner.update(Pull(arm, cells(arm) if stacked else cell, reward, seen))
        return block


def follow(
    learner: Learner, outcome: Callable[[int], Outcome | None], contexts: Reals | None = None
) -> Iterator[None]:
    """Drive a single run, pausing after each step.

    `outcome` hears each choice and says what happened, or None to end with that choice made.
    `contexts` is ``(step, feature)``.
    """
    for t in count(1):
        if contexts is not None:
            learner.see(contexts[t - 1, :, None])
        pulled = learner.choose(t)
        if (happened := outcome(chosen := pulled.item(0))) is None:
            return
        arm, reward, seen = happened
        if arm != chosen:
            pulled = np.array([arm], np.intp)
        column = None if seen is None else seen[:, None].copy()
        learner.update(Pull(pulled, pulled, np.array([reward], float), column))
        yield


def next_decision(
    agent: Agent,
    learner: Learner,
    pulls: Iterable[tuple[int, float]],
    cancelled: Cancelled = never,
    contexts: Reals | None = None,
) -> Decision:
    """What a new learner decides once it has seen these arms and rewards. It is then closed."""
    history = [(arm, reward, None) for arm, reward in pulls]
    recorder, left = Recorder(agent, learner, since=len(history) + 1), iter(history)
    with closing(learner):
        learner.heed(cancelled)
        for _ in follow(recorder, lambda _: next(left, None), contexts):
            if cancelled():
                raise StoppedError
    return recorder.decision
