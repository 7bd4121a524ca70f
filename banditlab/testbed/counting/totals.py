"""Each run's own figures, which are all that a study needs."""

import numpy as np

from ...driving import Block
from ...experiment import Experiment
from ...numerics.arrays import Indices, Reals, accumulate, cells
from ...problems.base import Stretch
from ..results import PerRun, last_part
from .arm_pulls import PullCounter


class Totals:
    """Takes in blocks, and keeps only what each run's own figures need."""

    def __init__(self, experiment: Experiment, runs: int, pulls: PullCounter | None = None) -> None:
        self._steps, self._runs, self.done = experiment.steps, runs, 0
        self._stationary = experiment.problem.stationary
        self._pulls = pulls or PullCounter(experiment.problem, runs, np.empty(0, np.intp))
        self._counting = self._stationary or pulls is not None
        self._reward, self._regret, self._early_reward, self._late_hits = np.zeros((4, runs))
        #: For fixed means, the first stretch, whose arms may have been ranked already.
        self._truth: Stretch

    def add(self, block: Block, *, running: bool = False) -> None:
        """Uses the block up. If `running`, its rewards and means become total reward and regret."""
        stretch, steps = block.stretch, self._steps
        if self._counting:
            self._pulls.add(block)
        if (late := steps - last_part(steps, 10) - stretch.start) < stretch.length:
            self._late_hits += (block.mean == stretch.best)[max(late, 0) :].sum(axis=0)
        early = steps - last_part(steps, 2) - stretch.start
        halfway = 0 < early <= stretch.length
        gaps = np.subtract(stretch.benchmark, block.mean, out=block.mean)
        self._regret = _carried_on(self._regret, gaps, running=running)
        self._reward = _carried_on(self._reward, block.reward, running=running or halfway)
        if halfway:
            self._early_reward = block.reward[early - 1].copy()
        if not (self._stationary and self.done):
            self._truth = stretch
        self.done = stretch.stop

    def result(self, winners: Indices | None = None) -> PerRun:
        steps = self._steps
        per_run = {"reward": self._reward / self.done, "regret": self._regret}
        if self.done == steps:
            per_run["optimal"] = self._late_hits / last_part(steps, 10)
            per_run["late-reward"] = (self._reward - self._early_reward) / last_part(steps, 2)
            if winners is None and self._stationary:
                winners = self._most_pulled()
            if winners is not None:
                per_run |= self._judge(winners[: self._runs])
        return per_run

    def by_rank(self) -> tuple[Reals, Reals] | tuple[None, None]:
        """Mean Δ(a)·N(a) and N(a), from the best arm to the worst."""
        if self.done < self._steps or not self._stationary:
            return None, None
        means, pulls = (t.take(self._truth.ranked) for t in (self._truth.means, self._pulls.table))
        return ((means[0] - means) * pulls).mean(axis=1), pulls.mean(axis=1)

    def _most_pulled(self) -> Indices:
        """Each run's most-pulled arm, or −1 where there is a tie."""
        pulls = self._pulls.table
        most = pulls == pulls.max(axis=0)
        return np.where(most.sum(axis=0) == 1, most.argmax(axis=0), -1)

    def _judge(self, winners: Indices) -> dict[str, Reals]:
        means = self._truth.means[-1]
        named, claimed = winners >= 0, means.take(cells(np.maximum(winners, 0)))
        unrivalled = (means >= claimed).sum(axis=0) == 1
        return {"named-winner": named * 1.0, "right-winner": (named & unrivalled) * 1.0}


def _carried_on(carried: Reals, values: Reals, *, running: bool) -> Reals:
    """Each run's new total, added up step after step. If `running`, `values` keep all those."""
    values[0] += carried
    # NumPy would add up a single column in another order, and so with other rounding.
    total: Reals = accumulate(values)[-1].copy() if running or len(carried) == 1 else values.sum(0)
    return total
