"""Which arm can be called the best of a whole run."""

import numpy as np

from ..numerics.arrays import Flags, Indices, Reals
from .adversarial import Adversarial
from .base import Problem


def best_throughout(problem: Problem, means: Reals) -> Indices:
    """The arms that final regret is counted against; none if the best one changes.

    `means` is ``(step, arm)``. Against an adversary they are the best in hindsight.
    """
    if isinstance(problem, Adversarial):
        totals = means.sum(axis=0)
        return np.flatnonzero(np.isclose(totals, totals.max(), rtol=1e-12))
    return np.flatnonzero((means == means.max(axis=1, keepdims=True)).all(axis=0))


def best_at_each_step(problem: Problem, means: Reals) -> Flags:
    """``(step, arm)``: the arms that are best throughout or, if none is, the best of each step."""
    best: Flags = means == means.max(axis=1, keepdims=True)
    if len(throughout := best_throughout(problem, means)):
        best[:] = np.isin(np.arange(means.shape[1]), throughout)
    return best


def reigns(weights: Reals) -> list[tuple[int, float, float]]:
    """The best arm along a single feature, from −1 to 1: each arm, and where it leads from and to.

    `weights` holds the arms' intercepts and then their slopes.
    """
    intercept, slope = weights
    arm, start, found = int((intercept - slope).argmax()), -1.0, []
    while True:
        steeper = np.flatnonzero(slope > slope[arm])
        meetings = (intercept[arm] - intercept[steeper]) / (slope[steeper] - slope[arm])
        end = float(meetings.min(initial=1))
        found.append((arm, start, end))
        if end == 1:
            return found
        arm, start = int(steeper[meetings.argmin()]), end
