"""Rewards of 0 or 1."""

import math
from typing import Self

import numpy as np
from pydantic import model_validator

from ..numerics.arrays import Reals
from ..numerics.dice import Dice, Shape
from ..settings import FieldError, parameter
from .base import Conditions, Distribution
from .stochastic import StochasticProblem


class Bernoulli(StochasticProblem):
    """An arm's mean is its chance of paying 1. Random means are uniform on [0, 1]."""

    rewards = "bernoulli"
    name = "Bernoulli"
    bounded = True

    means: tuple[float, ...] | None = parameter(
        None,
        "True means",
        "Fixed chances of paying 1, one for each arm.",
        minimum=0,
        maximum=1,
        automatic="drawn at random",
    )
    hard: bool = parameter(
        False,
        "Hard instance",
        "The instance behind the lower bound: all means ½, but for one of ½ + ¼√(k/T).",
        advanced=True,
    )

    @property
    def scale(self) -> float:
        """Small where every arm hardly ever pays, or hardly ever fails to."""
        if not self.means:
            return super().scale
        return min(max(self.set_means), round(1 - min(self.set_means), 12))

    def unused(self) -> frozenset[str]:
        if self.hard:
            return frozenset({"means", "gap"})
        return super().unused() | (set() if self.means is None and self.gap is None else {"hard"})

    def conditions(self, steps: int) -> Conditions:
        return Conditions(self.arms, steps, self.bounded, centre=0.5, spread=12**-0.5, noise=0.5)

    def check_horizon(self, steps: int) -> None:
        super().check_horizon(steps)
        if self.hard and steps < self.arms:
            raise FieldError(("hard",), f"needs at least as many steps as arms ({self.arms})")

    def luck(self, dice: Dice, shape: Shape) -> Reals:
        known = self.set_means or (0.5,)
        rarest = min((min(mean, 1 - mean) for mean in known if 0 < mean < 1), default=0)
        return dice.coins(shape, rarest).astype(float, copy=False)

    def payout(self, mean: Reals, luck: Reals) -> Reals:
        return (luck < mean).astype(float)

    def distribution(self, mean: float, arm: int) -> Distribution:
        return Distribution(np.array([0.0, 1.0]), np.array([1 - mean, mean]), discrete=True)

    def _draw_means(self, dice: Dice, runs: int) -> Reals:
        return dice.uniform((self.arms, runs)).astype(float)

    def _lead(self, steps: int) -> float | None:
        return math.sqrt(self.arms / steps) / 4 if self.hard else self.gap

    def _confine(self, means: Reals) -> Reals:
        """Reflect a random walk at 0 and 1."""
        reflected: Reals = np.abs(means - 2 * np.rint(means / 2))
        return reflected

    @model_validator(mode="after")
    def _check_lead(self) -> Self:
        if self.hard and (self.means or self.gap is not None):
            raise FieldError(("hard",), "sets the means itself: leave out means and gap")
        if self.gap is not None and self.gap > 0.5:
            raise FieldError(("gap",), "must be from 0 to 0.5, as the other arms have the mean 0.5")
        return self
