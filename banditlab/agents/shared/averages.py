"""Sample averages, which most algorithms keep."""

import numpy as np

from ...numerics.arrays import ONE, Indices, Reals, add_at, store
from ..base import Pull, State, TableLearner


class AveragingLearner(TableLearner):
    """Q is each arm's mean reward, and ∞ until it has one.

    Q is the total over N. That equals Q + (r − Q)/N, but keeps equal averages exactly tied.
    """

    def begin(self) -> None:
        self.Q, self.total = self.table(np.inf), self.table(0)

    def update(self, pull: Pull) -> None:
        self.average(pull.cell, pull.reward)

    def average(self, A: Indices, r: Reals) -> Reals:
        """Take in the rewards, and return the pulled arms' new N."""
        N = add_at(self.N, A, ONE)
        store(self.Q, A, add_at(self.total, A, r) / N)
        return N

    def state(self) -> State:
        return {**super().state(), "estimate": self.Q}
