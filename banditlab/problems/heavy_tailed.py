"""Rewards with rare, huge outliers."""

import math
from typing import Literal

import numpy as np

from ..numerics.arrays import Reals
from ..numerics.dice import Dice, Shape
from ..settings import parameter
from .gaussian import Gaussian


class HeavyTailed(Gaussian):
    """The Gaussian problem with Student t or Pareto noise, centred so that the means hold."""

    rewards = "heavy-tailed"
    name = "heavy-tailed"

    tail: Literal["student-t", "pareto"] = parameter(
        "student-t", "Tail", "Student t has outliers on both sides, Pareto only above."
    )
    tail_index: float = parameter(
        2.5,
        "Tail index",
        "Smaller is heavier. At 2 or less the variance is infinite, and noise is only a scale.",
        minimum=1,
        exclusive=True,
        maximum=100,
        typical=(1.5, 10),
    )

    @property
    def finite_variance(self) -> bool:
        return self.tail_index > 2

    def luck(self, dice: Dice, shape: Shape) -> Reals:
        draw = dice.stable.standard_t if self.tail == "student-t" else dice.stable.pareto
        mean, scale = self._raw_mean_and_scale()
        return (draw(self.tail_index, shape) - mean) * (self._shared_noise / scale)

    def _raw_mean_and_scale(self) -> tuple[float, float]:
        index = self.tail_index
        deviation = math.sqrt(index / (index - 2)) if self.finite_variance else 1.0
        if self.tail == "student-t":
            return 0.0, deviation
        return 1 / (index - 1), deviation / (index - 1)

    def _density(self, offsets: Reals) -> Reals:
        index = self.tail_index
        mean, scale = self._raw_mean_and_scale()
        raw = mean + scale * offsets
        if self.tail == "pareto":
            return np.where(raw >= 0, scale * index * (1 + np.abs(raw)) ** -(index + 1), 0)
        peak = math.gamma((index + 1) / 2) / math.gamma(index / 2) / math.sqrt(index * math.pi)
        return scale * peak * (1 + raw**2 / index) ** (-(index + 1) / 2)
