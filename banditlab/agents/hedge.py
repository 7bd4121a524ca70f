"""Hedge: p = softmax(−ηL), L(a) += 1 − r(a) for every arm (Freund & Schapire, 1997)."""

from math import log, sqrt

from ..numerics.arrays import add_at, softmax
from .base import Agent, Pull
from .explain.chances import HedgeNarrator
from .shared.assumptions import unit_rewards
from .shared.parameters import learning_rate
from .shared.stochastic_policy import WeightsLearner


class HedgeLearner(WeightsLearner):
    def update(self, pull: Pull) -> None:
        assert pull.all_rewards is not None
        add_at(self.N, pull.cell, 1)
        self.L += 1 - pull.all_rewards
        self.p = softmax(-self.eta * self.L)


class Hedge(Agent):
    kind = "hedge"
    name = "Hedge"
    idea = "Sees every {arm}’s {reward}, and shifts its weight toward those that lose least."
    full_feedback = True
    learner = HedgeLearner
    narrator = HedgeNarrator()
    effort = 2
    needs = (unit_rewards,)

    eta: float | None = learning_rate("√(8 ln k / T)", lambda k, T: sqrt(8 * log(k) / T))
