"""A/B test: equal shares, then a two-sided z-test of the best arm against the second best.

z = (Q₁ − Q₂ − correction) / (σ·√(1/N₁ + 1/N₂)), at the full level: with equal samples, this one
comparison needs no correction for the other arms (Hung & Fithian, arXiv 1610.03944). For rewards
in [0, 1], σ² is p(1 − p) for the two arms pooled, and Yates's correction (1/N₁ + 1/N₂)/2 keeps
whole-number counts from pushing the test past its level.
"""

from statistics import NormalDist

import numpy as np

from ..numerics.arrays import Flags, Reals
from ..settings import parameter
from .base import Agent, State
from .explain.trials import ABTestNarrator
from .shared.assumptions import finite_variance, fixed_means
from .shared.parameters import assumed_noise, pulls_each
from .shared.trial import NO_WINNER, TrialLearner


class ABTestLearner(TrialLearner):
    peek_every: int | None
    level: float
    noise: float | None

    def begin(self) -> None:
        super().begin()
        self.critical = -NormalDist().inv_cdf(self.level / 2)
        self.looks, self.lead = np.zeros((2, self.runs))
        self.error = np.ones(self.runs)

    def judge(self, finished_round: Flags) -> None:
        due = (finished_round & (self.rounds <= self.pulls)).nonzero()[0]
        rounds = self.rounds[due]
        due = due[(rounds % (self.peek_every or self.pulls) == 0) | (rounds == self.pulls)]
        if due.size:
            pair = self.Q[:, due].argsort(axis=0)[-2:]
            lead, error = self.lead_and_error(self.Q[pair, due], self.N[pair, due])
            self.winner[due] = np.where(lead > self.critical * error, pair[1], NO_WINNER)
            self.lead[due], self.error[due] = lead, error
            self.looks[due] += 1

    def lead_and_error(self, Q: Reals, N: Reals) -> tuple[Reals, Reals]:
        """The top and bottom of z, from rows for the second-best arm and the best."""
        lead, spread = Q[1] - Q[0], (1 / N).sum(axis=0)
        if self.noise is not None:
            return lead, self.noise * np.sqrt(spread)
        p = (Q * N).sum(axis=0) / N.sum(axis=0)
        return np.maximum(lead - spread / 2, 0), np.sqrt(p * (1 - p) * spread)

    def state(self) -> State:
        test = {"lead": self.lead, "error": self.error, "critical": self.critical}
        return {**super().state(), **test, "looks": self.looks, "corrected": self.noise is None}


class ABTest(Agent):
    kind = "ab-test"
    name = "A/B test"
    idea = "Splits the {pulls} evenly, and commits only to a statistically significant lead."
    winner_rule = "significant lead"
    learner = ABTestLearner
    narrator = ABTestNarrator()
    effort = 2
    assumes = (fixed_means, finite_variance)

    pulls: int | None = pulls_each(
        "The sample size for each arm. With no winner by then, the even split goes on.", parts=2
    )
    peek_every: int | None = parameter(
        None,
        "Peek every",
        "Test after every so many pulls of each arm, and stop at the first significant look.",
        minimum=1,
        automatic="never: one test, at the full size",
        typical=(1, 100),
        logarithmic=True,
    )
    level: float = parameter(
        0.05,
        "Level",
        "The accepted chance that one test names a winner among equal arms.",
        minimum=1e-6,
        maximum=1,
        typical=(0.001, 0.2),
        logarithmic=True,
        advanced=True,
    )
    noise: float | None = assumed_noise(
        "the problem’s noise; estimated for rewards in [0, 1]",
        lambda problem: None if problem.bounded else problem.noise,
    )
