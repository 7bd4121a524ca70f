"""Discounted UCB: argmax Q + c·√(ln ΣN / N), where every N and Σr shrinks by γ at each step.

See Garivier & Moulines (2011), who also give the default γ.
"""

import math

import numpy as np

from ...numerics.arrays import Reals, add_at, store
from ...settings import parameter
from ..base import Agent, Pull, State
from ..explain.robust import DiscountedNarrator
from ..shared.assumptions import light_tails
from ..shared.index_policy import IndexLearner
from ..shared.parameters import optimism

#: Counts fade no further than this, which keeps the bonus finite.
_FAINTEST = 1e-12


class DiscountedUCBLearner(IndexLearner):
    """Shrinking N and Σr alike leaves Q as it is, so only N needs to fade."""

    discount: float
    c: float

    def begin(self) -> None:
        super().begin()
        self.N, self.pulls = self.table(_FAINTEST), self.table(0)
        self.sum_N = 0.0

    def index(self, t: int) -> Reals:
        return self.Q + self.c * math.sqrt(math.log(max(self.sum_N, 1))) / np.sqrt(self.N)

    def update(self, pull: Pull) -> None:
        A, r = pull.cell, pull.reward
        self.sum_N = self.discount * self.sum_N + 1
        self.N = np.maximum(self.discount * self.N, _FAINTEST)
        tried = add_at(self.pulls, A, 1) > 1
        N, Q = np.where(tried, self.N.take(A), 0) + 1, np.where(tried, self.Q.take(A), 0)
        store(self.N, A, N)
        store(self.Q, A, Q + (r - Q) / N)

    def state(self) -> State:
        count = np.minimum(self.N, self.pulls)
        memory = {"count": count, "forgotten": self.pulls - count, "remembered": self.sum_N}
        return {**super().state(), **memory}


class DiscountedUCB(Agent):
    kind = "discounted-ucb"
    name = "Discounted UCB"
    idea = "UCB whose memories fade, so that it notices when the {arm}s change."
    learner = DiscountedUCBLearner
    narrator = DiscountedNarrator()
    stackable = ("c",)
    assumes = (light_tails,)

    discount: float | None = parameter(
        None,
        "Discount",
        "The share of every memory that survives each step.",
        symbol="γ",
        minimum=0,
        exclusive=True,
        maximum=1,
        automatic="1 − 1/(4√T)",
        follows=lambda problem: 1 - 1 / (4 * math.sqrt(problem.steps)),
        typical=(0.9, 1),
    )
    c: float | None = optimism()
