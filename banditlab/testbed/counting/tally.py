"""Running statistics for one agent on one batch. Memory does not grow with runs × steps."""

import functools

import numpy as np

from ...agents import Agent
from ...driving import Block
from ...experiment import Experiment
from ...numerics import spare_arrays
from ...numerics.arrays import Indices, Reals
from ..results import MEASURES, AgentResult, Measure, Spread
from .arm_pulls import PullCounter
from .statistics import Curve, percentiles
from .totals import Totals

_SAMPLED: tuple[Measure, ...] = ("reward", "average", "regret")


@functools.lru_cache(maxsize=4)
def checkpoints(steps: int, most: int = 200) -> Indices:
    """Up to `most` steps: most evenly spread, some crowded at the start for a log axis."""
    even, early = np.linspace(1, steps, most * 4 // 5), np.geomspace(1, steps, most // 5 + 2)
    return np.unique(np.rint(np.r_[even, early]).astype(np.intp))


class Tally:
    """Takes in blocks. It writes each step once, so the results it hands out share its arrays."""

    def __init__(
        self, experiment: Experiment, agent: Agent, label: str, runs: int, *, sampled: bool = True
    ) -> None:
        self._experiment, self._agent, self._label, self._runs = experiment, agent, label, runs
        steps = experiment.steps
        self._curves = {measure: Curve(runs, *spare_arrays.empty(2, steps)) for measure in MEASURES}
        self._checkpoints = checkpoints(steps)[: None if sampled else 0]
        self._percentiles = {m: np.empty((len(self._checkpoints), 2)) for m in _SAMPLED}
        self._pulls = PullCounter(experiment.problem, runs, checkpoints(steps, 100))
        self._totals, self._reached = Totals(experiment, runs, self._pulls), 0

    def add(self, block: Block) -> None:
        """Uses the block up: its arrays are large, and new ones would cost page faults."""
        stretch = block.stretch
        part = slice(stretch.start, stretch.stop)
        t = np.arange(stretch.start + 1.0, stretch.stop + 1)
        due = slice(self._reached, int(self._checkpoints.searchsorted(stretch.stop, "right")))
        rows, self._reached = self._checkpoints[due] - (stretch.start + 1), due.stop

        hits = block.mean == stretch.best
        share = hits.view(np.uint8).sum(axis=1, dtype=np.uint16) / self._runs
        reward, reward_scatter = _moments(block.reward)
        self._sample("reward", due, block.reward, rows)

        self._totals.add(block, running=True)
        total, regret = block.reward, block.mean
        self._sample("regret", due, regret, rows)
        self._sample("average", due, total, rows)
        self._percentiles["average"][due] /= t[rows, None]
        mean, scatter = _moments(total)
        if not self._experiment.problem.finite_variance:
            # No sample can tell an infinite variance. Regret counts true means, and keeps its own.
            scatter = reward_scatter = np.full(len(t), np.nan)
        self._write("reward", part, reward, reward_scatter)
        self._write("average", part, mean / t, scatter / t**2)
        self._write("optimal", part, share, self._runs * share * (1 - share))
        self._write("regret", part, *_moments(regret))

    def result(self, winners: Indices | None = None) -> AgentResult:
        so_far = {measure: rows[: self._reached] for measure, rows in self._percentiles.items()}
        regret_by_rank, pulls_by_rank = self._totals.by_rank()
        return AgentResult(
            self._agent,
            self._label,
            {measure: curve[: self._totals.done] for measure, curve in self._curves.items()},
            (self._totals.result(winners),),
            Spread(self._runs, self._checkpoints[: self._reached], so_far),
            regret_by_rank,
            pulls_by_rank,
            self._pulls.result(),
        )

    def _sample(self, measure: Measure, due: slice, values: Reals, rows: Indices) -> None:
        if rows.size:
            self._percentiles[measure][due] = percentiles(values.take(rows, 0))

    def _write(self, measure: Measure, part: slice, mean: Reals, scatter: Reals) -> None:
        self._curves[measure].mean[part], self._curves[measure].scatter[part] = mean, scatter


def _moments(values: Reals) -> tuple[Reals, Reals]:
    """Each row's mean and scatter."""
    sums, squares = np.einsum("ij->i", values), np.vecdot(values, values)
    mean = sums / values.shape[1]
    scatter = squares - sums * mean
    if (rough := (scatter < 1e-6 * squares).nonzero()[0]).size:  # too many digits have cancelled
        centred = values[rough] - mean[rough, None]
        scatter[rough] = np.vecdot(centred, centred)
    return mean, scatter
