"""What all index rules share: pull the arm with the highest estimate plus bonus."""

from abc import abstractmethod

from ...numerics.arrays import Indices, Reals
from ..base import State
from .averages import AveragingLearner


class IndexLearner(AveragingLearner):
    """An untried arm has Q = ∞, so it comes first whatever its bonus."""

    @abstractmethod
    def index(self, t: int) -> Reals:
        """Every arm's optimistic value."""

    def choose(self, t: int) -> Indices:
        self.t = t
        return self.dice.highest(self.index(t))

    def state(self) -> State:
        return {**super().state(), "index": self.index(self.t)}
