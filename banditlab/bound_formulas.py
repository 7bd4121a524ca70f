"""Bounds on expected regret, as plain formulas. `t` is a step or an array of steps."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .numerics.arrays import Reals

_UCB1_CONSTANT = 1 + math.pi**2 / 3


def gaps_of(means: Sequence[float]) -> list[float]:
    """Δ for each arm that is worse than the best."""
    best = max(means)
    return [best - mean for mean in means if mean < best]


def bernoulli_kl(p: float, q: float) -> float:
    """The divergence of a coin with chance `p` from one with chance `q`."""
    sides = [(mine, other) for mine, other in ((p, q), (1 - p, 1 - q)) if mine]
    return sum(mine * math.log(mine / other) if other else math.inf for mine, other in sides)


def ucb1(means: Sequence[float], t: ArrayLike) -> Reals:
    """8·Σ ln t/Δ + (1 + π²/3)·ΣΔ"""
    gaps = gaps_of(means)
    return 8 * sum(1 / gap for gap in gaps) * np.log(_steps(t)) + _UCB1_CONSTANT * sum(gaps)


def ucb1_gap_free(arms: int, total_gap: float, t: ArrayLike) -> Reals:
    """√(32kt ln t) + (1 + π²/3)·ΣΔ"""
    growth: Reals = np.sqrt(32 * arms * _steps(t) * np.log(_steps(t)))
    return growth + _UCB1_CONSTANT * total_gap


def lai_robbins_bernoulli(means: Sequence[float], t: ArrayLike) -> Reals:
    """ln t·Σ Δ/KL. Where rounding hides a tiny KL, Pinsker's 2Δ² stands in."""
    best = max(means)
    rate = sum(gap / max(bernoulli_kl(best - gap, best), 2 * gap**2) for gap in gaps_of(means))
    return rate * np.log(_steps(t))


def lai_robbins_gaussian(means: Sequence[float], noise: ArrayLike, t: ArrayLike) -> Reals:
    """ln t·Σ Δ/KL, where KL = Δ²/(2σ²), with one σ for all arms or one for each."""
    gaps = max(means) - np.array(means)
    variances = np.broadcast_to(np.square(noise), gaps.shape)
    return float((2 * variances[gaps > 0] / gaps[gaps > 0]).sum()) * np.log(_steps(t))


def minimax(arms: int, t: ArrayLike) -> Reals:
    """√(kt)/20 from step k on, and t/20 before."""
    growth: Reals = np.minimum(np.sqrt(arms * _steps(t)), _steps(t))
    return growth / 20


def thompson_bayesian(arms: int, t: ArrayLike) -> Reals:
    """√(kt ln k / 2)"""
    return math.sqrt(arms * math.log(arms) / 2) * _steps(t) ** 0.5


def exp3(arms: int, eta: float, t: ArrayLike) -> Reals:
    """ln k/η + ηkt/2"""
    return math.log(arms) / eta + eta * arms * _steps(t) / 2


def hedge(arms: int, eta: float, t: ArrayLike) -> Reals:
    """ln k/η + ηt/8"""
    return math.log(arms) / eta + eta * _steps(t) / 8


def _steps(t: ArrayLike) -> Reals:
    return np.asarray(t, float)
