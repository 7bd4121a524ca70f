"""Follow-the-leader: see every arm's reward, and take the best total so far.

All arms have been seen equally often, so the best total is the best average, which is shown.
"""

from ..numerics.arrays import Indices, add_at
from .base import Agent, Pull, State, TableLearner
from .explain.greedy import LeaderNarrator
from .shared.assumptions import fixed_means


class FollowTheLeaderLearner(TableLearner):
    def begin(self) -> None:
        self.Q, self.total = self.table(0), self.table(0)
        self.seen = 0

    def choose(self, t: int) -> Indices:
        return self.dice.highest(self.Q)

    def update(self, pull: Pull) -> None:
        assert pull.all_rewards is not None
        add_at(self.N, pull.cell, 1)
        self.seen += 1
        self.total += pull.all_rewards
        self.Q = self.total / self.seen

    def state(self) -> State:
        return {**super().state(), "estimate": self.Q, "seen": self.seen}


class FollowTheLeader(Agent):
    kind = "follow-the-leader"
    name = "Follow-the-leader"
    idea = "Sees every {arm}’s {reward}, and takes the one that has done best so far."
    full_feedback = True
    learner = FollowTheLeaderLearner
    narrator = LeaderNarrator()
    assumes = (fixed_means,)
