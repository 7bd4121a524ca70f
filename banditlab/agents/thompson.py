"""Thompson sampling: draw a mean for each arm from its posterior, and take the highest.

Rewards in [0, 1]: Beta(a + Σr, b + N − Σr). Others: a Gaussian with variance
v = 1/(1/σ₀² + N/σ²) and mean v·(μ₀/σ₀² + Σr/σ²). See Russo et al., A Tutorial on Thompson Sampling.
"""

from typing import Any, Literal

import numpy as np

from ..numerics.arrays import ONE, Indices, Reals, add_at, beta_moments, by_cell, store
from ..numerics.dice import Dice
from ..problems import Conditions, Problem
from ..settings import PerArm, parameter
from .base import Agent, Learner, Pull, State, TableLearner
from .explain.beliefs import ThompsonNarrator
from .shared.assumptions import fixed_means, gaussian_noise, plausible_means
from .shared.parameters import assumed_noise


class BetaLearner(TableLearner):
    #: They start as the prior's.
    a: Reals
    b: Reals

    def begin(self) -> None:
        self.a, self.b, self.theta = self.table(self.a), self.table(self.b), self.table(np.nan)

    def choose(self, t: int) -> Indices:
        self.theta = self.dice.beta(self.a, self.b)
        return self.dice.highest(self.theta)

    def update(self, pull: Pull) -> None:
        A, r = pull.cell, pull.reward
        add_at(self.N, A, ONE)
        add_at(self.a, A, r)
        add_at(self.b, A, ONE - r)

    def state(self) -> State:
        return {**super().state(), "a": self.a, "b": self.b, "draw": self.theta}


class GaussianLearner(TableLearner):
    """The belief is N(m, s²). The prior counts as σ²/σ₀² pulls that paid μ₀, so m is an average."""

    prior_mean: PerArm
    prior_sd: PerArm
    noise: PerArm

    def begin(self) -> None:
        self.m, self.s = self.table(self.prior_mean), self.table(self.prior_sd)
        self.theta, sigma = self.table(np.nan), self.table(self.noise)
        self.prior_pulls = (sigma / self.s) ** 2
        self.sigma_of, self.prior_pulls_of = by_cell(sigma), by_cell(self.prior_pulls)

    def choose(self, t: int) -> Indices:
        self.theta = self.dice.gaussian(self.m, self.s)
        return self.dice.highest(self.theta)

    def update(self, pull: Pull) -> None:
        A, r = pull.cell, pull.reward
        m, share = self.m.take(A), np.reciprocal(add_at(self.N, A, ONE) + self.prior_pulls_of(A))
        store(self.m, A, m + share * (r - m))
        store(self.s, A, self.sigma_of(A) * np.sqrt(share))

    def state(self) -> State:
        belief = {"mean": self.m, "deviation": self.s, "prior_pulls": self.prior_pulls}
        return {**super().state(), **belief, "draw": self.theta}


_BETA, _GAUSSIAN = frozenset({"a", "b"}), frozenset({"prior_mean", "prior_sd", "noise"})


def _positive(title: str, description: str, symbol: str, automatic: str, least: float) -> Any:
    details = {"typical": (0.1, 10), "logarithmic": True, "advanced": True, "minimum": least}
    return parameter(None, title, description, symbol=symbol, automatic=automatic, **details)


class Thompson(Agent):
    kind = "thompson"
    name = "Thompson"
    idea = "Chooses each {arm} exactly as often as it believes that {arm} to be the best."
    narrator = ThompsonNarrator()
    stackable = ("a", "b", "prior_mean", "prior_sd", "noise")

    belief: Literal["beta", "gaussian"] | None = parameter(
        None,
        "Belief",
        "The shape of the prior and the posterior.",
        automatic="Beta for rewards in [0, 1], else Gaussian",
        advanced=True,
    )
    a: PerArm | None = _positive("Prior successes", "The a of the Beta prior.", "a", "1", 0.01)
    b: PerArm | None = _positive("Prior failures", "The b of the Beta prior.", "b", "1", 0.01)
    prior_mean: PerArm | None = parameter(
        None,
        "Prior mean",
        "Where the Gaussian prior expects the means to be.",
        symbol="μ₀",
        automatic="the problem’s centre",
        typical=(-5, 5),
        advanced=True,
    )
    prior_sd: PerArm | None = _positive(
        "Prior spread",
        "The Gaussian prior’s standard deviation.",
        "σ₀",
        "the problem’s spread",
        1e-9,
    )
    noise: PerArm | None = assumed_noise("the problem’s noise")

    def automatic(self, conditions: Conditions) -> dict[str, Any]:
        if self._belief(conditions.bounded) == "beta":
            return {"belief": "beta", "a": 1.0, "b": 1.0}
        centre, spread = conditions.centre, conditions.spread
        noise = conditions.noises or conditions.noise
        return {"belief": "gaussian", "prior_mean": centre, "prior_sd": spread, "noise": noise}

    def unused(self) -> frozenset[str]:
        return {"beta": _GAUSSIAN, "gaussian": _BETA, None: frozenset[str]()}[self.belief]

    def irrelevant(self, conditions: Conditions) -> frozenset[str]:
        """The other belief's parameters; one that is set stays in view, to be cleared."""
        others = _GAUSSIAN if self._belief(conditions.bounded) == "beta" else _BETA
        return frozenset(name for name in others if getattr(self, name) is None) | self.unused()

    def refusal(self, problem: Problem, steps: int) -> str | None:
        if self._belief(problem.bounded) == "beta" and not problem.bounded:
            return "a Beta belief (a, b) needs rewards in [0, 1]"
        if self.belief is None and self._given(_BETA) and self._given(_GAUSSIAN):
            return (
                "it has both a Beta prior (a, b) and a Gaussian one: leave one out, or set belief"
            )
        return super().refusal(problem, steps)

    def broken_assumption(self, problem: Problem) -> str | None:
        if self.miscount(problem.arms):
            return None
        gaussian = self._belief(problem.bounded) == "gaussian"
        noise = gaussian_noise(problem, self.noise) if gaussian else None
        return fixed_means(problem) or noise or self._wrong_prior(problem)

    def start(self, conditions: Conditions, runs: int, dice: Dice) -> Learner:
        values = self.resolved(conditions)
        beta = values["belief"] == "beta"
        prior = {name: values[name] for name in (_BETA if beta else _GAUSSIAN)}
        return (BetaLearner if beta else GaussianLearner)(conditions, runs, dice, **prior)

    def _wrong_prior(self, problem: Problem) -> str | None:
        if not self._given(_BETA | _GAUSSIAN - {"noise"}):
            return None
        values = self.resolved(problem.conditions(steps=1))
        if values["belief"] == "gaussian":
            return plausible_means(problem, values["prior_mean"], values["prior_sd"])
        return plausible_means(problem, *beta_moments(*(np.array(values[n]) for n in "ab")))

    def _given(self, names: frozenset[str]) -> bool:
        return any(getattr(self, name) is not None for name in names)

    def _belief(self, bounded: bool) -> str:
        beta = self._given(_BETA) or (bounded and not self._given(_GAUSSIAN))
        return self.belief or ("beta" if beta else "gaussian")
