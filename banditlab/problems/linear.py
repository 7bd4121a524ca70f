"""Contexts: before each step the player sees x, and each arm's mean is linear in it."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np

from ..numerics.arrays import Reals
from ..numerics.dice import Dice, Shape
from ..settings import parameter
from ..text.words import counted
from .base import Conditions, Distribution, Problem, Stretch
from .gaussian import Gaussian

MOST_FEATURES = 20


class Linear(Problem):
    """With φ = (1, x), arm a has the mean θ(a)·φ. Each entry of x is drawn from U(−1, 1)."""

    rewards = "linear"
    name = "linear"
    shuffled: ClassVar[bool] = True

    arms: int = parameter(
        5,
        "Arms",
        "How many arms there are to choose from.",
        symbol="k",
        minimum=2,
        maximum=100,
        typical=(2, 20),
    )
    features: int = parameter(
        1,
        "Features",
        "How many numbers the context has. Each is drawn afresh for every step, from −1 to 1.",
        symbol="d",
        minimum=0,
        maximum=MOST_FEATURES,
        typical=(1, 10),
    )
    noise: float = parameter(
        1.0, "Noise", "Standard deviation of a reward.", symbol="σ", minimum=0, typical=(0, 4)
    )
    centre: float = parameter(
        0.0,
        "Centre",
        "The means at x = 0 are drawn around this value.",
        typical=(-5, 5),
        advanced=True,
    )
    spread: float = parameter(
        1.0,
        "Spread",
        "Standard deviation of each arm’s random intercept and slopes.",
        minimum=0,
        typical=(0, 4),
        advanced=True,
    )

    @property
    def context_size(self) -> int:
        return self.features

    @property
    def stationary(self) -> bool:
        return not self.features

    @property
    def regret_name(self) -> str:
        return "Regret against each context’s best arm" if self.features else "Regret"

    @property
    def summary(self) -> str:
        return f"{self.arms} arms, linear in {counted(self.features, 'feature')}"

    @property
    def scale(self) -> float:
        return max(self.noise, self.spread)

    def conditions(self, steps: int) -> Conditions:
        scales = self.centre, self.spread or 1.0, self.noise or 1.0
        return Conditions(self.arms, steps, self.bounded, *scales, features=self.features)

    def unfold(self, dice: Dice, runs: int, steps: int, longest: int) -> Iterator[Stretch]:
        shape = (1 + self.features, self.arms, runs)
        theta = self.spread * dice.branch("means").normal(shape).astype(float)
        theta[0] += self.centre
        arrivals = dice.branch("contexts")
        for start in range(0, steps, longest):
            length = min(longest, steps - start)
            means, x = theta[:1], None
            if self.features:
                x = 2 * arrivals.uniform((length, self.features, runs)).astype(float) - 1
                means = np.einsum("tir,iar->tar", x, theta[1:])
                means += theta[0]
            best = means.max(axis=1)
            yield Stretch(start, length, means, best, best, x, theta)

    def luck(self, dice: Dice, shape: Shape) -> Reals:
        return np.multiply(dice.normal(shape), self.noise, dtype=float)

    def distribution(self, mean: float, arm: int) -> Distribution:
        return Gaussian(noise=self.noise).distribution(mean, 0)
