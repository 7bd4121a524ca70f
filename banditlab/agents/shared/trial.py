"""What algorithms share that try all arms equally, name a winner, and then keep to it."""

from abc import abstractmethod

import numpy as np

from ...numerics.arrays import Flags, Indices
from ..base import Pull, State
from .averages import AveragingLearner

NO_WINNER = -1


class TrialLearner(AveragingLearner):
    """Takes the arms in turn: always one with the fewest pulls, so each round is shuffled."""

    pulls: int

    def begin(self) -> None:
        super().begin()
        self.winner: Indices = np.full(self.runs, NO_WINNER)
        self.rounds = np.zeros(self.runs)

    @abstractmethod
    def judge(self, finished_round: Flags) -> None:
        """Name winners, if it is time to, in the undecided runs that have just ended a round."""

    def choose(self, t: int) -> Indices:
        arm, undecided = self.winner.copy(), (self.winner == NO_WINNER).nonzero()[0]
        if undecided.size:
            arm[undecided] = self.dice.highest(-self.N.take(undecided, axis=1))
        return arm

    def update(self, pull: Pull) -> None:
        super().update(pull)
        before, self.rounds = self.rounds, self.N.min(axis=0)
        self.judge((self.rounds > before) & (self.winner == NO_WINNER))

    def winners(self) -> Indices:
        return self.winner

    def state(self) -> State:
        return {**super().state(), "winner": self.winner}
