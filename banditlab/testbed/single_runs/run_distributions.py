"""What an average hides: single runs, their spread, and where the regret came from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...experiment import Experiment
from ...numerics.arrays import Indices, Reals
from ..batch import Batch, split
from ..results import AgentResult


class Bins(NamedTuple):
    """One agent's part of a histogram."""

    counts: Indices
    #: Each bin's middle run, counted from 0; of no meaning where the bin is empty.
    examples: Indices


def histogram(agents: Sequence[AgentResult], bins: int = 40) -> tuple[Reals, list[Bins]]:
    """The edges of bins of final regret, which the agents share, and what falls in them."""
    regrets = [agent.per_run["regret"] for agent in agents]
    low = min(0.0, *(float(regret.min()) for regret in regrets))
    high = max(float(regret.max()) for regret in regrets)
    edges = np.linspace(low, high if high > low else low + 1, bins + 1)
    parts = []
    for regret in regrets:
        counts = np.histogram(regret, edges)[0]
        middles = np.minimum(counts.cumsum() - (counts + 1) // 2, len(regret) - 1)
        parts.append(Bins(counts, regret.argsort()[middles]))
    return edges, parts


def notable_runs(regrets: Reals) -> dict[str, int]:
    """The runs, counted from 0, with the worst, median and best final regret."""
    order = regrets.argsort()
    return {"worst": int(order[-1]), "median": int(order[len(order) // 2]), "best": int(order[0])}


def first_means(experiment: Experiment) -> Reals:
    """Each arm's true mean at the first step of the first run."""
    with Batch(experiment, split(experiment)[0]) as batch:
        stretch, _ = next(batch.stretches())
    return stretch.means[0, :, 0].copy()


def verdicts(agent: AgentResult) -> tuple[float, float, float] | None:
    """The shares of runs that name the right winner, a wrong one and none, if it names any."""
    if "named-winner" not in agent.figures:
        return None
    named, right = (agent.figures[name].mean for name in ("named-winner", "right-winner"))
    return right, named - right, 1 - named


def grouped(by_rank: Reals, most: int) -> tuple[Indices, Reals]:
    """Sums over at most `most` groups of neighbouring ranks, and the groups' edges from 0."""
    starts = np.arange(0, len(by_rank), -(-len(by_rank) // most))
    return np.r_[starts, len(by_rank)], np.add.reduceat(by_rank, starts)
