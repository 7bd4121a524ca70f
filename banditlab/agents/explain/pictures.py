"""The few kinds of picture that all agents are drawn with. Values are rewards, one for each arm."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...numerics.arrays import Reals
from ...numerics.dice import Dice
from ...text.words import Words


@dataclass(frozen=True)
class Coin:
    """A uniform draw, which means "explore" if it falls below the threshold; NaN before it."""

    value: float
    threshold: float

    def texts(self) -> tuple[str, str]:
        """Both numbers, with as many digits as it takes for the comparison to read true."""
        for digits in range(2, 18):
            shown = f"{self.value:.{digits}f}", f"{self.threshold:.{digits + 2}g}"
            if (float(shown[0]) < float(shown[1])) == (self.value < self.threshold):
                break
        return shown


@dataclass(frozen=True, kw_only=True)
class Picture:
    #: The pulls that the agent counts; fractional if it discounts them.
    count: Reals
    #: The pulls that it has forgotten, if it forgets.
    forgotten: Reals | None = None


@dataclass(frozen=True, kw_only=True)
class Estimates(Picture):
    """A value for each arm; NaN where there is none yet."""

    estimate: Reals
    name: str = "estimate"
    coin: Coin | None = None


@dataclass(frozen=True, kw_only=True)
class Bonuses(Picture):
    """An estimate, and the index that a bonus lifts it to. Untried arms have NaN and infinity."""

    estimate: Reals
    index: Reals
    name: str = "estimate"


@dataclass(frozen=True, kw_only=True)
class Probabilities(Picture):
    """Each arm's chance of being chosen, and the weight behind it."""

    probability: Reals
    weight: Reals
    name: str
    #: The weights are in the units of rewards.
    of_rewards: bool = False

    def shown_weights(self, words: Words) -> Reals:
        return -self.weight if self.of_rewards and words.minimise else self.weight


@dataclass(frozen=True, kw_only=True)
class Posteriors(Picture):
    """A belief about each arm's mean, and the latest draw from it (NaN before the first)."""

    family: Literal["beta", "gaussian"]
    mean: Reals
    deviation: Reals
    draw: Reals

    def shapes(self, points: int = 61) -> tuple[Reals, Reals]:
        """Values and the density at each, both ``(arms, points)``, over each belief's bulk."""
        mean, deviation = self.mean[:, None], self.deviation[:, None]
        if self.family == "gaussian":
            offsets = np.linspace(-3.2, 3.2, points)
            return mean + deviation * offsets, np.exp(-(offsets**2) / 2) / deviation / math.tau**0.5
        low, high = (np.clip(mean + side * deviation, 1e-9, 1 - 1e-9) for side in (-5, 5))
        values = low + (high - low) * np.linspace(0, 1, points)
        a, b = self.beta_parameters()
        log_area = [[math.lgamma(x) + math.lgamma(y) - math.lgamma(x + y)] for x, y in np.c_[a, b]]
        return values, np.exp((a - 1) * np.log(values) + (b - 1) * np.log1p(-values) - log_area)

    def sample(self, draws: int, dice: Dice) -> Reals:
        """Fresh draws from every belief, ``(arms, draws)``."""
        if self.family == "gaussian":
            noise = dice.normal((len(self.mean), draws))
            drawn: Reals = self.mean[:, None] + self.deviation[:, None] * noise
            return drawn
        a, b = self.beta_parameters()
        return dice.beta(a.repeat(draws, axis=1), b)

    def chances_of_best(self) -> Reals:
        """How likely each arm is to give the highest draw, by numerical integration."""
        from scipy import special

        levels = special.ndtr(np.linspace(-5, 5, 101))
        if self.family == "gaussian":
            mean, deviation = self.mean[:, None], self.deviation[:, None]
            grid = np.unique(mean + deviation * special.ndtri(levels))
            below: Reals = special.ndtr((grid - mean) / deviation)
        else:
            a, b = self.beta_parameters()
            grid = np.unique(special.betaincinv(a, b, levels))
            below = special.betainc(a, b, grid)
        middle = np.maximum((below[:, 1:] + below[:, :-1]) / 2, 1e-300)
        chances: Reals = (np.diff(below) * middle.prod(axis=0) / middle).sum(axis=1)
        return chances / float(chances.sum())

    def beta_parameters(self) -> tuple[Reals, Reals]:
        strength = self.mean * (1 - self.mean) / self.deviation**2 - 1
        return (self.mean * strength)[:, None], ((1 - self.mean) * strength)[:, None]
