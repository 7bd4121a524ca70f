"""Explore-then-commit: m pulls of each arm, then the best mean for good.

See Lattimore & Szepesvári, Bandit Algorithms, chapter 6.
"""

from ..numerics.arrays import Flags
from .base import Agent
from .explain.trials import CommitNarrator
from .shared.assumptions import fixed_means
from .shared.parameters import pulls_each
from .shared.trial import TrialLearner


class ExploreThenCommitLearner(TrialLearner):
    def judge(self, finished_round: Flags) -> None:
        due = (finished_round & (self.rounds == self.pulls)).nonzero()[0]
        if due.size:
            self.winner[due] = self.dice.highest(self.Q.take(due, axis=1))


class ExploreThenCommit(Agent):
    kind = "explore-then-commit"
    name = "Explore-then-commit"
    idea = "Tries every {arm} equally, then keeps to the one that looked best."
    winner_rule = "best mean on committing"
    learner = ExploreThenCommitLearner
    narrator = CommitNarrator()
    assumes = (fixed_means,)

    pulls: int | None = pulls_each("Pulls of each arm before it commits.", parts=10)
