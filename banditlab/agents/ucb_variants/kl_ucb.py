"""KL-UCB: an arm's index is the largest p with N·kl(Q, p) ≤ ln t (Garivier & Cappé, 2011).

kl(q, p) = q ln(q/p) + (1 − q) ln((1 − q)/(1 − p)) is the divergence between two coins.
"""

import math

import numpy as np

from ...numerics.arrays import Indices, Reals, columns, store
from ..base import Agent, Pull
from ..explain.bonuses import KLUCBNarrator
from ..shared.assumptions import fixed_means, unit_rewards
from ..shared.index_policy import IndexLearner

_TINY = 1e-12
_NEWTON_STEPS = 5
#: With fewer arms × runs, pruning costs more calls than it saves work.
WORTH_PRUNING = 3000


class KLUCBLearner(IndexLearner):
    watched = slice(None)

    def index(self, t: int) -> Reals:
        Q, N = self.Q[:, self.watched], np.maximum(self.N[:, self.watched], 1)
        return np.broadcast_to(upper_mean(Q, math.log(t) / N), self.Q.shape)

    def focus(self, run: int) -> None:
        """A replay shows one run, so only that run's indices need solving."""
        self.watched = slice(run, run + 1)


def upper_mean(mean: Reals, allowance: Reals) -> Reals:
    """The largest p with kl(mean, p) ≤ allowance; an infinite mean stays infinite.

    In y = −ln(1 − p), kl is convex and nearly straight, so Newton's method falls to the root
    quickly from any bound above it. A fixed number of steps keeps equal arms exactly tied.
    """
    q, allowance = np.clip(mean, _TINY, 1 - _TINY), np.maximum(allowance, _TINY)
    target = allowance + _entropy(q)
    width = np.sqrt(2 * allowance * np.minimum(np.minimum(1 - q, 0.25), 2 * (q + allowance)))
    y = np.minimum(target / (1 - q), -np.log(np.maximum(1 - q - width, 1e-300)))
    for _ in range(_NEWTON_STEPS):
        p = -np.expm1(-y)
        y -= ((1 - q) * y - q * np.log(p) - target) * p / np.maximum(p - q, _TINY)
    index: Reals = np.maximum(-np.expm1(-y), mean)
    return index


def _entropy(q: Reals) -> Reals:
    entropy: Reals = -q * np.log(q) - (1 - q) * np.log1p(-q)
    return entropy


class PrunedLearner(KLUCBLearner):
    """The same choices, faster: it solves only for the arms that can match the last one pulled."""

    def begin(self) -> None:
        super().begin()
        self.successes, self.failures, self.entropy = np.zeros((3, self.k, self.runs))
        self.last_pulled = columns(self.runs)

    def choose(self, t: int) -> Indices:
        self.t = t
        if self.Q.size < WORTH_PRUNING:
            return self.dice.highest(upper_mean(self.Q, math.log(t) / np.maximum(self.N, 1)))
        bar = np.clip(self._index_of(self.last_pulled) - 1e-6, _TINY, 1 - 1e-6)
        divergence = -self.entropy - self.successes * np.log(bar) - self.failures * np.log1p(-bar)
        rivals = np.flatnonzero((bar <= self.Q) | (divergence <= math.log(t) + 1e-6))
        scores = np.full(self.Q.shape, -1.0)
        store(scores, rivals, self._index_of(rivals))
        return self.dice.highest(scores)

    def update(self, pull: Pull) -> None:
        super().update(pull)
        if self.Q.size < WORTH_PRUNING:
            return
        A = self.last_pulled = pull.cell.copy()
        N, Q = self.N.take(A), np.clip(self.Q.take(A), _TINY, 1 - _TINY)
        store(self.successes, A, N * Q)
        store(self.failures, A, N * (1 - Q))
        store(self.entropy, A, N * _entropy(Q))

    def _index_of(self, cell: Indices) -> Reals:
        return upper_mean(self.Q.take(cell), math.log(self.t) / np.maximum(self.N.take(cell), 1))


class KLUCB(Agent):
    kind = "kl-ucb"
    name = "KL-UCB"
    idea = "UCB with a tighter bonus, made for {reward}s in [0, 1]."
    learner = PrunedLearner
    narrator = KLUCBNarrator()
    effort = 6
    needs = (unit_rewards,)
    assumes = (fixed_means,)
