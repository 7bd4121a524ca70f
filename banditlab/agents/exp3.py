"""Exp3: p = softmax(−ηL), L(A) += (1 − r)/p(A) (Lattimore & Szepesvári, chapter 11)."""

from math import log, sqrt

import numpy as np

from ..numerics.arrays import add_at, softmax
from .base import Agent, Pull
from .explain.chances import Exp3Narrator
from .shared.assumptions import unit_rewards
from .shared.parameters import learning_rate
from .shared.stochastic_policy import LEAST_CHANCE, WeightsLearner


class Exp3Learner(WeightsLearner):
    def update(self, pull: Pull) -> None:
        A, r = pull.cell, pull.reward
        add_at(self.N, A, 1)
        add_at(self.L, A, (1 - r) / np.maximum(self.p.take(A), LEAST_CHANCE))
        self.p = softmax(-self.eta * self.L)


class Exp3(Agent):
    kind = "exp3"
    name = "Exp3"
    idea = "Keeps its choices random, so that no sequence of {reward}s can trap it."
    learner = Exp3Learner
    narrator = Exp3Narrator()
    effort = 2
    stackable = ("eta",)
    needs = (unit_rewards,)

    eta: float | None = learning_rate("√(2 ln k / (kT))", lambda k, T: sqrt(2 * log(k) / (k * T)))
