"""Rewards written down in advance to defeat a particular kind of agent."""

from collections.abc import Iterator
from typing import ClassVar, Literal

import numpy as np

from ..numerics.arrays import Reals
from ..numerics.dice import Dice, Shape
from ..settings import parameter
from .base import Conditions, Distribution, Problem, Stretch


class Adversarial(Problem):
    """An oblivious adversary. It uses arms 1 and 2; any further arms pay nothing."""

    rewards = "adversarial"
    name = "adversarial"
    bounded = True
    stationary: ClassVar[bool] = False
    regret_name: ClassVar[str] = "Regret against the best fixed arm"

    arms: int = parameter(
        2, "Arms", "Arms past the second pay nothing.", symbol="k", minimum=2, maximum=100
    )
    sequence: Literal["bait-and-switch", "alternating"] = parameter(
        "bait-and-switch",
        "Sequence",
        "Bait and switch pays arm 1 early and arm 2 afterwards. Alternating pays ½, 0, 1, 0, 1, … "
        "on arm 1 and 0, 1, 0, 1, 0, … on arm 2.",
    )
    switch_after: int | None = parameter(
        None,
        "Switch after",
        "The last step at which arm 1 pays.",
        minimum=1,
        automatic="a quarter of the steps",
        typical=(10, 500),
    )

    def unused(self) -> frozenset[str]:
        return frozenset({"switch_after"} if self.sequence == "alternating" else ())

    def conditions(self, steps: int) -> Conditions:
        return Conditions(self.arms, steps, self.bounded, centre=0.5, spread=0.5, noise=0.5)

    def unfold(self, dice: Dice, runs: int, steps: int, longest: int) -> Iterator[Stretch]:
        script = self._script(steps)
        # What the best fixed arm so far gains at each step; these sum to its total in hindsight.
        gains = np.diff(script.cumsum(axis=0).max(axis=1), prepend=0)
        for start in range(0, steps, longest):
            part = slice(start, start + longest)
            means = np.zeros((len(script[part]), self.arms, runs))
            means[:, :2] = script[part, :, None]
            benchmark = np.repeat(gains[part, None], runs, axis=1)
            yield Stretch(start, len(means), means, means.max(axis=1), benchmark)

    def luck(self, dice: Dice, shape: Shape) -> Reals:
        return np.zeros(shape)

    def distribution(self, mean: float, arm: int) -> Distribution:
        return Distribution(np.array([mean]), np.ones(1), discrete=True)

    def _script(self, steps: int) -> Reals:
        t = np.arange(1, steps + 1)
        alternating = self.sequence == "alternating"
        first_pays = t % 2 == 1 if alternating else t <= (self.switch_after or max(1, steps // 4))
        script = np.column_stack([first_pays, ~first_pays]).astype(float)
        if alternating:
            script[0, 0] = 0.5
        return script
