"""UCB1-Tuned: argmax Q + √((ln t / N)·min(¼, V)), with V = mean of r² − Q² + √(2 ln t / N).

See Auer, Cesa-Bianchi & Fischer (2002), who prove no bound for it.
"""

import math

import numpy as np

from ...numerics.arrays import Reals, add_at, store
from ..base import Agent, Pull, State
from ..explain.bonuses import TunedNarrator
from ..shared.assumptions import fixed_means, unit_rewards
from ..shared.index_policy import IndexLearner


class UCB1TunedLearner(IndexLearner):
    def begin(self) -> None:
        super().begin()
        self.squares, self.variance = self.table(0), self.table(0)

    def index(self, t: int) -> Reals:
        doubt = math.log(t) / np.maximum(self.N, 1)
        V = self.variance + np.sqrt(2 * doubt)
        bonus: Reals = np.sqrt(doubt * np.minimum(1 / 4, V))
        return self.Q + bonus

    def update(self, pull: Pull) -> None:
        super().update(pull)
        A, r = pull.cell, pull.reward
        mean_square = add_at(self.squares, A, r**2) / self.N.take(A)
        store(self.variance, A, np.maximum(mean_square - self.Q.take(A) ** 2, 0))

    def state(self) -> State:
        return {**super().state(), "variance": self.variance}


class UCB1Tuned(Agent):
    kind = "ucb1-tuned"
    name = "UCB1-Tuned"
    idea = "UCB with a smaller bonus for any {arm} whose {reward}s hardly vary."
    learner = UCB1TunedLearner
    narrator = TunedNarrator()
    effort = 2
    needs = (unit_rewards,)
    assumes = (fixed_means,)
