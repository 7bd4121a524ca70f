"""Linear ε-greedy: with probability ε any of the k arms, else argmax θ·φ."""

import numpy as np

from ...numerics.arrays import Indices
from ..base import State
from ..explain.contexts import LinearGreedyNarrator
from ..shared.parameters import exploration
from .ridge import RidgeAgent, RidgeLearner, ridge


class LinearGreedyLearner(RidgeLearner):
    epsilon: float

    def begin(self) -> None:
        super().begin()
        self.coin = np.full(self.runs, np.nan)

    def choose(self, t: int) -> Indices:
        self.coin = self.dice.coins((self.runs,), self.epsilon)
        exploit, explore = self.dice.highest(self.estimate()), self.dice.any_arm(self.k, self.runs)
        return np.where(self.coin < self.epsilon, explore, exploit)

    def state(self) -> State:
        return {**super().state(), "coin": self.coin, "noise": self.conditions.noise}


class LinearGreedy(RidgeAgent):
    kind = "linear-greedy"
    name = "Linear ε-greedy"
    idea = "Takes the {arm} whose line is best in this context, except now and then a random one."
    learner = LinearGreedyLearner
    narrator = LinearGreedyNarrator()

    epsilon: float = exploration()
    ridge: float | None = ridge()
