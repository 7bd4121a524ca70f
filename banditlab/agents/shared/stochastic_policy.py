"""What algorithms share that give each arm a probability, and draw one."""

from ...numerics.arrays import Indices
from ..base import State, TableLearner

#: A user can force an arm that had no chance at all; dividing by its chance must stay finite.
LEAST_CHANCE = 1e-12


class StochasticLearner(TableLearner):
    def begin(self) -> None:
        self.p = self.table(1 / self.k)

    def choose(self, t: int) -> Indices:
        return self.dice.sample(self.p)

    def state(self) -> State:
        return {**super().state(), "probability": self.p}


class WeightsLearner(StochasticLearner):
    """Exponential weights: p = softmax(−ηL), where L adds up each arm's losses 1 − r."""

    eta: float

    def begin(self) -> None:
        super().begin()
        self.L = self.table(0)

    def state(self) -> State:
        return {**super().state(), "loss": self.L}
