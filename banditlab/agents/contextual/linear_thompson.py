"""Linear Thompson sampling: draw from N(θ·φ, σ²·φᵀA⁻¹φ) for each arm, and take the highest.

That is the height, at this context, of a line drawn from the posterior (Agrawal & Goyal, 2013).
"""

import numpy as np

from ...numerics.arrays import Indices
from ...problems import Linear, Problem
from ..base import State
from ..explain.contexts import LinearThompsonNarrator
from ..shared.assumptions import gaussian_noise
from ..shared.parameters import assumed_noise
from .ridge import RidgeAgent, RidgeLearner, ridge


class LinearThompsonLearner(RidgeLearner):
    noise: float

    def begin(self) -> None:
        super().begin()
        self.draw, self.tilt = self.table(np.nan), self.table(np.nan)

    def choose(self, t: int) -> Indices:
        self.draw = self.estimate() + self.noise * self.width() * self.dice.normal(self.N.shape)
        if self.conditions.features == 1:
            # The rest of the draw turns the line about that point. It is shown, and no more.
            self.tilt = self.dice.normal(self.N.shape)
        return self.dice.highest(self.draw)

    def state(self) -> State:
        return {**super().state(), "draw": self.draw, "tilt": self.tilt}


class LinearThompson(RidgeAgent):
    kind = "linear-thompson"
    name = "Linear Thompson"
    idea = "Draws one plausible line for each {arm}, and takes the best of them in this context."
    learner = LinearThompsonLearner
    narrator = LinearThompsonNarrator()

    noise: float | None = assumed_noise("the problem’s noise")
    ridge: float | None = ridge()

    def broken_assumption(self, problem: Problem) -> str | None:
        return gaussian_noise(problem, self.noise) if isinstance(problem, Linear) else None
