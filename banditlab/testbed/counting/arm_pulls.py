"""Each arm's share of the pulls over time.

Where means are drawn for each run, “arm 3” is another machine every time, and all arms would get
the same share. There the arms of a run are taken in the order of their true means at step 1;
with contexts, in their order at the step of each pull.
"""

from dataclasses import dataclass, replace

import numpy as np

from ...driving import Block
from ...numerics import spare_arrays
from ...numerics.arrays import Indices, Reals, columns, store
from ...problems import Problem
from ...text.words import ordinal

#: With more arms than this, no shares are kept.
MOST_FOLLOWED = 1000


@dataclass(frozen=True)
class ArmPulls:
    """Arrays are ``(arm, checkpoint)``, averaged over runs."""

    #: The checkpoints: at most 100 steps, counted from 1.
    steps: Indices
    #: Each arm's pulls up to and including them.
    counts: Reals
    #: The arms go from best to worst, at step 1 or in each context, not by their numbers.
    by_rank: bool
    #: The means move, so the best arm at step 1 may not stay the best.
    moving: bool

    @property
    def shares(self) -> Reals:
        """Of the pulls since the checkpoint before."""
        shares: Reals = np.diff(self.counts, prepend=0) / np.diff(self.steps, prepend=0)
        return shares

    @property
    def shares_so_far(self) -> Reals:
        return self.counts / self.steps

    @property
    def names(self) -> tuple[str, ...]:
        numbers = range(1, len(self.counts) + 1)
        if not self.by_rank:
            return tuple(f"Arm {number}" for number in numbers)
        ranks = ["Best arm", *(f"{ordinal(number)} best" for number in numbers[1:])]
        return tuple(rank + " at first" * self.moving for rank in ranks)

    def pooled(self, later: "ArmPulls", runs: tuple[int, int]) -> "ArmPulls":
        return replace(self, counts=np.average([self.counts, later.counts], axis=0, weights=runs))


class PullCounter:
    """Counts each run's pulls, and notes their means at the checkpoints."""

    def __init__(self, problem: Problem, runs: int, checkpoints: Indices) -> None:
        self._problem, self._runs = problem, runs
        self._steps = checkpoints if problem.arms <= MOST_FOLLOWED else checkpoints[:0]
        self._table = spare_arrays.empty(problem.arms, runs)
        self._table[:] = 0
        self._counts = np.empty((problem.arms, len(self._steps)))
        #: If the table goes by rank: for each arm of each run, its cell there.
        self._places: Indices | None = None
        self._reached = 0

    @property
    def table(self) -> Reals:
        """``(arm, run)``"""
        return self._table if self._places is None else self._table.take(self._places)

    def add(self, block: Block) -> None:
        stretch, counted = block.stretch, 0
        first = stretch.start == 0 and self._steps.size and not self._problem.context_size
        if first and self._problem.shuffled and np.ptp(stretch.means[0], axis=0).any():
            self._places = spare_arrays.empty(*self._table.shape).view(np.intp)
            store(self._places, stretch.ranked.ravel(), np.arange(self._table.size))
        cell = block.cell
        if self._problem.context_size:
            better = (stretch.means > block.mean[:, None]).sum(axis=1, dtype=np.uint8)
            cell = better.astype(np.intp) * self._runs + columns(self._runs)
        due = self._steps[self._reached : self._steps.searchsorted(stretch.stop, "right")]
        ones = np.ones(self._runs)  # a product adds up rows faster than `sum` does
        for row in (due - stretch.start).tolist():
            self._count(cell[counted:row])
            self._counts[:, self._reached] = np.vecdot(self._table, ones) / self._runs
            counted, self._reached = row, self._reached + 1
        self._count(cell[counted:])

    def _count(self, cell: Indices) -> None:
        place = cell if self._places is None else self._places.take(cell, mode="wrap")
        np.add.at(self._table.ravel(), place.ravel(), 1.0)

    def result(self) -> ArmPulls | None:
        if not self._reached:
            return None
        steps, counts = self._steps[: self._reached], self._counts[:, : self._reached]
        if self._problem.context_size:
            return ArmPulls(steps, counts, by_rank=True, moving=False)
        return ArmPulls(steps, counts, self._places is not None, not self._problem.stationary)
