"""Means over runs, with their uncertainty."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Reals

PERCENTILES = (10, 90)
#: Fewer runs are sorted in less time.
_FEWEST_PARTITIONED = 500
_Z = NormalDist().inv_cdf(0.975)


def interval_factor(runs: int) -> float:
    """Standard errors from the middle of a 95 % interval to its edge: Student's t quantile."""
    if runs >= 200:  # the series is good to four decimals here, and spares importing SciPy
        return _Z + (_Z**3 + _Z) / (4 * (runs - 1))
    from scipy import special

    return float(special.stdtrit(runs - 1, 0.975)) if runs > 1 else math.nan


def percentiles(rows: Reals) -> Reals:
    """Each row's `PERCENTILES`, sooner than `np.percentile` finds them. It reorders the rows."""
    found, runs, settled = np.empty((len(rows), len(PERCENTILES))), rows.shape[1], 0
    if runs < _FEWEST_PARTITIONED:
        rows.sort()
    for column, percent in enumerate(PERCENTILES):
        share, below = math.modf(percent / 100 * (runs - 1))
        rank = int(below)
        if runs >= _FEWEST_PARTITIONED:
            rows[:, settled:].partition(rank - settled)
        low, high = rows[:, rank], rows[:, min(rank + 1, runs - 1) :].min(axis=1)
        found[:, column], settled = low + share * (high - low), rank
    return found


class Figure(NamedTuple):
    """A mean over runs and its standard error, which is NaN where it cannot be known."""

    mean: float
    error: float

    @classmethod
    def of(cls, values: Reals) -> "Figure":
        runs = len(values)
        error = values.std(ddof=1) / math.sqrt(runs) if runs > 1 else math.nan
        return cls(float(values.mean()), float(error))


@dataclass(frozen=True)
class Curve:
    """A mean over runs at each step; ``mean[0]`` belongs to step 1."""

    runs: int
    mean: Reals
    #: The sum of squared distances from the mean; NaN if the true variance is infinite.
    scatter: Reals

    @property
    def error(self) -> Reals:
        """The standard error of the mean; NaN for a single run or an infinite variance."""
        return np.sqrt(self.scatter / (self.runs * (self.runs - 1) or math.nan))

    def band(self) -> tuple[Reals, Reals]:
        """The 95 % confidence interval of the mean at each step."""
        half_width = interval_factor(self.runs) * self.error
        return self.mean - half_width, self.mean + half_width

    def __getitem__(self, steps: slice | np.ndarray) -> "Curve":
        return Curve(self.runs, self.mean[steps], self.scatter[steps])

    def __add__(self, other: "Curve") -> "Curve":
        """The curve over both sets of runs (Chan, Golub & LeVeque's pairwise update)."""
        runs, distance = self.runs + other.runs, other.mean - self.mean
        between = distance**2 * (self.runs * other.runs / runs)
        mean = self.mean + distance * (other.runs / runs)
        return Curve(runs, mean, self.scatter + other.scatter + between)
