"""Binned UCB: cut each feature into equal bins, and play a separate bandit in every cell.

It is LinUCB with a φ that only says which cell x is in, so the two differ in one thing: here a
pull teaches nothing about any other cell. The score is Q + α/√(λ + N).
"""

import numpy as np

from ...numerics.arrays import Indices, Reals, add_at, columns
from ...problems import Problem
from ...settings import parameter
from ..base import Pull, State, TableLearner
from ..explain.contexts import BinnedNarrator
from .ridge import RidgeAgent, ridge, width_bonus

MOST_ESTIMATES = 5000


class BinnedLearner(TableLearner):
    bins: int
    alpha: float
    ridge: float

    def begin(self) -> None:
        shape = (self.bins**self.conditions.features, self.k, self.runs)
        self.Q, self.n = np.full(shape, float(self.conditions.centre)), np.zeros(shape)
        self.see(np.zeros((self.conditions.features, self.runs)))

    def see(self, context: Reals) -> None:
        self.x = context
        which = ((context + 1) / 2 * self.bins).astype(np.intp).clip(0, self.bins - 1)
        self.first = self.bins ** np.arange(len(context)) @ which * self.N.size
        #: Where this context's estimates and counts are, for every arm.
        self.here = self.first + columns(self.N.size).reshape(self.N.shape)

    def width(self) -> Reals:
        width: Reals = 1 / np.sqrt(self.ridge + self.n.take(self.here))
        return width

    def index(self) -> Reals:
        index: Reals = self.Q.take(self.here) + self.alpha * self.width()
        return index

    def choose(self, t: int) -> Indices:
        return self.dice.highest(self.index())

    def update(self, pull: Pull) -> None:
        A, r = self.first + pull.cell, pull.reward
        add_at(self.N, pull.cell, 1)
        add_at(self.Q, A, (r - self.Q.take(A)) / (self.ridge + add_at(self.n, A, 1)))

    def state(self) -> State:
        state = {"context": self.x, "estimate": self.Q.take(self.here), "width": self.width()}
        state |= {"index": self.index(), "count_here": self.n.take(self.here)}
        if self.conditions.features == 1:
            state |= {"estimates": self.Q, "counts": self.n}
        return {**super().state(), **state}


class BinnedUCB(RidgeAgent):
    kind = "binned-ucb"
    name = "Binned UCB"
    idea = "Cuts the contexts into bins, and learns about each {arm} afresh in every bin."
    learner = BinnedLearner
    narrator = BinnedNarrator()

    bins: int = parameter(
        12,
        "Bins",
        "How many equal parts each feature is cut into.",
        minimum=1,
        maximum=100,
        typical=(1, 24),
    )
    alpha: float | None = width_bonus()
    ridge: float | None = ridge()

    def refusal(self, problem: Problem, steps: int) -> str | None:
        if (estimates := self.bins**problem.context_size * problem.arms) > MOST_ESTIMATES:
            return (
                f"{self.bins} bins for each of {problem.context_size} features and {problem.arms} "
                f"arms make {estimates:,} estimates; the limit is {MOST_ESTIMATES:,}"
            )
        return super().refusal(problem, steps)
