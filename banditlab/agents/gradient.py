"""Gradient bandit: π = softmax(H), H(a) += α(r − b)(1[a = A] − π(a)) (Sutton & Barto, 2.8).

The baseline b is the mean reward including this step's, as in the book's figures, or else 0.
"""

import numpy as np

from ..numerics.arrays import ONE, Reals, add_at, softmax
from ..settings import parameter
from .base import Agent, Pull, State
from .explain.chances import GradientNarrator
from .shared.assumptions import fixed_means
from .shared.stochastic_policy import StochasticLearner


class GradientLearner(StochasticLearner):
    step_size: float
    baseline: bool

    def begin(self) -> None:
        super().begin()
        self.H: Reals = self.table(0).astype(self.dice.precision)
        self.b: Reals = np.zeros(self.runs)
        self.seen = 0

    def update(self, pull: Pull) -> None:
        A, r = pull.cell, pull.reward
        add_at(self.N, A, ONE)
        if self.baseline:
            self.seen += 1
            self.b += (r - self.b) / self.seen
        change = (self.step_size * (r - self.b)).astype(self.H.dtype)
        self.H -= change * self.p
        add_at(self.H, A, change)
        self.p = softmax(self.H)

    def state(self) -> State:
        baseline = {"baseline": self.b, "uses_baseline": self.baseline}
        return {**super().state(), **baseline, "preference": self.H}


class Gradient(Agent):
    kind = "gradient"
    name = "Gradient"
    idea = "Learns which {arm}s to prefer, without estimating their {reward}s."
    learner = GradientLearner
    narrator = GradientNarrator()
    effort = 2
    stackable = ("step_size",)
    assumes = (fixed_means,)

    step_size: float = parameter(
        0.1,
        "Step size",
        "How far each reward moves the preferences.",
        symbol="α",
        minimum=0,
        exclusive=True,
        typical=(1 / 32, 4),
        logarithmic=True,
    )
    baseline: bool = parameter(
        True, "Baseline", "Judge each reward against the mean so far, not against 0."
    )
