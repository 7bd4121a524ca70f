"""MOSS: argmax Q + √(4σ²·max(0, ln(t/(kN)))/N) (Audibert & Bubeck, 2009).

Their theorem has the horizon T in place of t; the form with t is Degenne & Perchet's (2016).
"""

import numpy as np

from ...numerics.arrays import Reals
from ...settings import parameter
from ..base import Agent, State
from ..explain.bonuses import MOSSNarrator
from ..shared.assumptions import fixed_means, light_tails
from ..shared.index_policy import IndexLearner
from ..shared.parameters import assumed_noise


class MOSSLearner(IndexLearner):
    horizon: bool
    noise: float

    def index(self, t: int) -> Reals:
        N = np.maximum(self.N, 1)
        shortfall = np.maximum(self.clock(t) / self.k / N, 1)
        return self.Q + 2 * self.noise * np.sqrt(np.log(shortfall) / N)

    def clock(self, t: int) -> int:
        return self.T if self.horizon else t

    def state(self) -> State:
        return {**super().state(), "clock": self.clock(self.t)}


class MOSS(Agent):
    kind = "moss"
    name = "MOSS"
    idea = "UCB with no bonus for any {arm} that has had its fair share of {pulls}."
    learner = MOSSLearner
    narrator = MOSSNarrator()
    stackable = ("noise",)
    assumes = (fixed_means, light_tails)

    horizon: bool = parameter(
        False, "Known horizon", "Use the number of steps T in place of t, as the theorem does."
    )
    noise: float | None = assumed_noise()
