"""Median-of-means UCB: argmax Q + s·σ·√(192(⅛ + 2 ln t)/N), Q being a median of block means.

The theorem (Lattimore & Szepesvári, exercise 7.7) has s = 1 and up to 1 + 16 ln t blocks, which
means keeping every reward. Here an arm's rewards are dealt in turn to a fixed number of blocks.
"""

import math

import numpy as np

from ...numerics.arrays import Reals, add_at, columns, store
from ...settings import parameter
from ..base import Agent, Pull, State
from ..explain.robust import MedianOfMeansNarrator
from ..shared.assumptions import finite_variance, fixed_means
from ..shared.index_policy import IndexLearner
from ..shared.parameters import assumed_noise


class MedianOfMeansUCBLearner(IndexLearner):
    blocks: int
    scale: float
    noise: float

    def begin(self) -> None:
        super().begin()
        # A row of blocks for each cell. Empty blocks have an infinite mean, which sorts last.
        self.totals = np.zeros((self.N.size, self.blocks))
        self.means = np.full_like(self.totals, np.inf)
        self.in_order = np.full((self.runs, self.blocks), np.inf)

    def index(self, t: int) -> Reals:
        width = self.scale * self.noise * math.sqrt(192 * (1 / 8 + 2 * math.log(t)))
        return self.Q + width / np.sqrt(np.maximum(self.N, 1))

    def update(self, pull: Pull) -> None:
        A, r = pull.cell, pull.reward
        N = add_at(self.N, A, 1).astype(np.intp)
        laps, block = np.divmod(N - 1, self.blocks)
        place = A * self.blocks + block
        store(self.means, place, add_at(self.totals, place, r) / (laps + 1))
        self.in_order = np.sort(self.means.take(A, axis=0))
        used, run = np.minimum(N, self.blocks), columns(self.runs)
        store(self.Q, A, (self.in_order[run, (used - 1) // 2] + self.in_order[run, used // 2]) / 2)

    def state(self) -> State:
        return {**super().state(), "block_means": self.in_order.T}


class MedianOfMeansUCB(Agent):
    kind = "median-of-means-ucb"
    name = "Median-of-means UCB"
    idea = "UCB with an estimate that a few wild {reward}s cannot drag away."
    learner = MedianOfMeansUCBLearner
    narrator = MedianOfMeansNarrator()
    effort = 2
    stackable = ("scale", "noise")
    assumes = (fixed_means, finite_variance)

    blocks: int = parameter(
        5,
        "Blocks",
        "The fixed number of blocks that an arm’s rewards are dealt to; the theorem lets it grow.",
        minimum=1,
        maximum=50,
        typical=(1, 25),
    )
    scale: float = parameter(
        0.1,
        "Bonus scale",
        "The share of the theorem’s very wide bonus to use; 0.1 is about UCB’s c = 2σ.",
        symbol="s",
        minimum=0,
        typical=(0.02, 1),
        logarithmic=True,
    )
    noise: float | None = assumed_noise()
