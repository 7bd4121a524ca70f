"""UCB: argmax Q + c·√(ln t / N) (Sutton & Barto, section 2.7).

With c = √2 and rewards in [0, 1] it is UCB1 (Auer, Cesa-Bianchi & Fischer, 2002).
"""

import math

import numpy as np

from ..numerics.arrays import Reals, store
from .base import Agent, Pull
from .explain.bonuses import UCBNarrator
from .shared.assumptions import fixed_means, light_tails
from .shared.index_policy import IndexLearner
from .shared.parameters import optimism


class UCBLearner(IndexLearner):
    c: float

    def begin(self) -> None:
        super().begin()
        #: 1/√N is kept, since a step changes it for one arm alone and roots are slow.
        self.one_over_root_N = self.table(0)

    def index(self, t: int) -> Reals:
        return self.Q + self.c * math.sqrt(math.log(t)) * self.one_over_root_N

    def update(self, pull: Pull) -> None:
        N = self.average(pull.cell, pull.reward)
        store(self.one_over_root_N, pull.cell, np.reciprocal(np.sqrt(N)))


class UCB(Agent):
    kind = "ucb"
    name = "UCB"
    idea = "Gives each {arm} the benefit of the doubt, and takes the one that could be best."
    learner = UCBLearner
    narrator = UCBNarrator()
    stackable = ("c",)
    assumes = (fixed_means, light_tails)

    c: float | None = optimism()
