"""The mathematics behind the small figures."""

import functools
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ... import bound_formulas
from ...numerics.arrays import Reals
from ...numerics.dice import Dice

TRIALS = 100_000


def recency_weights(step_size: float, pulls: int) -> Reals:
    """The weights of Q₁, r₁, …, rₙ in Qₙ₊₁ = (1−α)ⁿ·Q₁ + Σᵢ α(1−α)ⁿ⁻ⁱ·rᵢ."""
    weights: Reals = (1.0 - step_size) ** np.arange(pulls, -1, -1)
    weights[1:] *= step_size
    return weights


def step_sums(first: float, power: float, pulls: int) -> tuple[Reals, Reals]:
    """Σα and Σα² up to each n, for αₙ = first/n^power."""
    sizes = first / np.arange(1.0, pulls + 1) ** power
    return sizes.cumsum(), (sizes**2).cumsum()


def hoeffding_width(n: ArrayLike, failure: ArrayLike) -> Reals:
    """The w at which exp(−2Nw²), the one-sided bound for rewards in [0, 1], equals `failure`."""
    width: Reals = np.sqrt(-np.log(np.asarray(failure, float)) / (2 * np.asarray(n, float)))
    return width


def failure_share(mean: float, pulls: int, width: ArrayLike) -> Reals:
    """How often a coin's mean is at least `width` above the average of `pulls` simulated tosses."""
    reached = np.searchsorted(_averages(mean, pulls), mean - np.asarray(width) + 1e-12, "right")
    share: Reals = reached / TRIALS
    return share


def gap_free_bound(means: Sequence[float], t: ArrayLike) -> Reals:
    return bound_formulas.ucb1_gap_free(len(means), sum(bound_formulas.gaps_of(means)), t)


@functools.lru_cache(maxsize=8)
def _averages(mean: float, pulls: int) -> Reals:
    return np.sort(Dice(0, "hoeffding").stable.binomial(pulls, mean, TRIALS)) / pulls
