"""Any arm with the same chance: the floor that every algorithm should beat."""

from ..numerics.arrays import Indices, add_at
from .base import Agent, Pull
from .explain.chances import UniformNarrator
from .shared.stochastic_policy import StochasticLearner


class UniformLearner(StochasticLearner):
    def choose(self, t: int) -> Indices:
        return self.dice.any_arm(self.k, self.runs)

    def update(self, pull: Pull) -> None:
        add_at(self.N, pull.cell, 1)


class Uniform(Agent):
    kind = "random"
    name = "Random"
    idea = "Picks any {arm}, and learns nothing."
    learner = UniformLearner
    narrator = UniformNarrator()
