"""The algorithms, by their names in files."""

from .ab_test import ABTest
from .base import Agent
from .contextual.binned_ucb import BinnedUCB
from .contextual.linear_greedy import LinearGreedy
from .contextual.linear_thompson import LinearThompson
from .contextual.linucb import LinUCB
from .epsilon_greedy import EpsilonGreedy
from .exp3 import Exp3
from .explore_then_commit import ExploreThenCommit
from .follow_the_leader import FollowTheLeader
from .gradient import Gradient
from .hedge import Hedge
from .softmax import Softmax
from .thompson import Thompson
from .ucb import UCB
from .ucb_variants.discounted_ucb import DiscountedUCB
from .ucb_variants.kl_ucb import KLUCB
from .ucb_variants.median_of_means_ucb import MedianOfMeansUCB
from .ucb_variants.moss import MOSS
from .ucb_variants.sliding_window_ucb import SlidingWindowUCB
from .ucb_variants.ucb1_tuned import UCB1Tuned
from .uniform import Uniform

__all__ = [
    "AGENTS",
    "BLIND_AGENTS",
    "LINEAR_AGENTS",
    "MAIN_AGENTS",
    "UCB",
    "Agent",
    "EpsilonGreedy",
    "Thompson",
]

MAIN_AGENTS: tuple[type[Agent], ...] = (EpsilonGreedy, UCB, Thompson)
#: Their counterparts where there is a context.
LINEAR_AGENTS: tuple[type[Agent], ...] = (LinearGreedy, LinUCB, LinearThompson)
_SEEING_AGENTS: tuple[type[Agent], ...] = (*LINEAR_AGENTS, BinnedUCB)
_FURTHER_AGENTS: tuple[type[Agent], ...] = (
    Gradient,
    Softmax,
    ExploreThenCommit,
    ABTest,
    UCB1Tuned,
    KLUCB,
    MOSS,
    DiscountedUCB,
    SlidingWindowUCB,
    MedianOfMeansUCB,
    Exp3,
    Hedge,
    FollowTheLeader,
    Uniform,
)
#: Those that need no context, and take no notice of one.
BLIND_AGENTS = {agent.kind: agent for agent in MAIN_AGENTS + _FURTHER_AGENTS}
AGENTS = BLIND_AGENTS | {agent.kind: agent for agent in _SEEING_AGENTS}
