"""Rewards that are a mean plus noise."""

import math

import numpy as np

from ..numerics.arrays import Indices, Reals
from ..numerics.dice import Dice, Shape
from ..settings import PerArm, parameter
from .base import Conditions, Distribution
from .stochastic import StochasticProblem


class Gaussian(StochasticProblem):
    """Normal rewards around normal means: the testbed of Sutton & Barto, section 2.3."""

    rewards = "gaussian"
    name = "Gaussian"

    noise: PerArm = parameter(
        1.0, "Noise", "Standard deviation of a reward.", symbol="σ", minimum=0, typical=(0, 4)
    )
    centre: float = parameter(
        0.0, "Centre", "Random means are drawn around this value.", typical=(-5, 5), advanced=True
    )
    spread: float = parameter(
        1.0,
        "Spread",
        "Standard deviation of random means.",
        minimum=0,
        typical=(0, 4),
        advanced=True,
    )

    @property
    def noises(self) -> tuple[float, ...]:
        """One for each arm."""
        return self.noise if isinstance(self.noise, tuple) else (self.noise,) * self.arms

    @property
    def scale(self) -> float:
        means = self.set_means or (0,)
        drawn = 0 if "spread" in self.unused() else self.spread
        return max(*self.noises, (max(means) - min(means)) / 2, drawn)

    def unused(self) -> frozenset[str]:
        if self.means:
            return super().unused() | {"centre", "spread"}
        return frozenset(() if self.gap is None else {"spread"})

    def conditions(self, steps: int) -> Conditions:
        noise = max(self.noises) or 1.0
        centre, spread = self.centre, self.spread or 1.0
        if self.means:
            low, high = min(self.set_means), max(self.set_means)
            spread = _coarse((high - low) / 2, noise)
            centre = spread * round((low + high) / 2 / spread)
        elif self.gap is not None:
            spread = _coarse(self.gap, noise)
        own = tuple(one or noise for one in self.noise) if isinstance(self.noise, tuple) else ()
        return Conditions(self.arms, steps, self.bounded, centre, spread, noise, own)

    def luck(self, dice: Dice, shape: Shape) -> Reals:
        return np.multiply(dice.normal(shape), self._shared_noise, dtype=float)

    def on_arm(self, luck: Reals, arm: Indices) -> Reals:
        return luck * np.take(self.noise, arm) if isinstance(self.noise, tuple) else luck

    def distribution(self, mean: float, arm: int) -> Distribution:
        if not (noise := self.noises[arm]):
            return Distribution(np.array([mean]), np.ones(1), discrete=True)
        offsets = np.linspace(-3.5, 3.5, 141)
        density = self._density(offsets) / noise
        return Distribution(mean + noise * offsets, density, discrete=False)

    @property
    def _shared_noise(self) -> float:
        """The part of the noise that can be applied before the arm is known."""
        return 1.0 if isinstance(self.noise, tuple) else self.noise

    def _density(self, offsets: Reals) -> Reals:
        """The density of the luck when the noise is 1."""
        density: Reals = np.exp(-(offsets**2) / 2) / math.sqrt(math.tau)
        return density

    def _draw_means(self, dice: Dice, runs: int) -> Reals:
        means: Reals = self.centre + self.spread * dice.normal((self.arms, runs)).astype(float)
        return means


def _coarse(distance: float, noise: float) -> float:
    """Round up to the noise times a power of two: enough for defaults, too little to play by."""
    return noise * 2.0 ** math.ceil(math.log2(max(1, distance / noise)))
