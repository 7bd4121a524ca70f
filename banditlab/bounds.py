"""Which bounds on expected regret hold for an experiment, and why the others do not."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import bound_formulas as formulas
from .agents import AGENTS
from .bound_formulas import gaps_of
from .experiment import Experiment
from .numerics.arrays import Reals
from .numerics.dice import Dice
from .problems import Adversarial, Bernoulli, Gaussian, Problem
from .problems.best_arms import best_throughout
from .text.words import brief

Formula = Callable[[ArrayLike], Reals]
#: A formula to draw, or the reason why there is none.
Verdict = Formula | str
#: So that √2 may be typed as 1.414.
_TYPING_ERROR = 5e-4
_AUER = "Auer, Cesa-Bianchi & Fischer (2002)"
_FIXED_ARM = "against the best fixed arm"
_ONE_REWARD = "it is about agents that see only the pulled arm’s reward"


@dataclass(frozen=True)
class Bound:
    name: str
    statement: str
    source: str
    note: str = ""
    lower: bool = False
    #: It limits only the slope, so its line is no floor and must not be called one.
    asymptotic: bool = False
    #: The place in the experiment, from 0, of the agent that it is about.
    agent: int | None = None
    #: Which assumption fails; None if the bound holds.
    refusal: str | None = None
    formula: Formula | None = field(default=None, repr=False, compare=False)

    def at(self, steps: ArrayLike) -> Reals:
        """The bound at each of these steps, counted from 1; NaN if it is refused."""
        return self.formula(steps) if self.formula else np.full(np.shape(steps), np.nan)


_UCB1 = Bound("UCB1", "regret ≤ 8·Σ ln t/Δ + (1 + π²/3)·ΣΔ", _AUER)
_GAP_FREE = Bound(
    "UCB1, gap-free", "regret ≤ √(32kt ln t) + (1 + π²/3)·ΣΔ", f"follows from {_AUER}"
)
_THOMPSON_RATE = Bound(
    "Thompson, Bernoulli",
    "regret = O(Σ ln t/Δ)",
    "Agrawal & Goyal (2013)",
    refusal="it is only a rate, with no constant to draw",
)
_LAI_ROBBINS = Bound(
    "Lai–Robbins",
    "lim inf regret/ln t ≥ Σ Δ/KL",
    "Lai & Robbins (1985)",
    "a limit on the slope against ln t: a curve may lie on either side",
    lower=True,
    asymptotic=True,
)
_MINIMAX = Bound(
    "Minimax",
    "some instance forces regret ≥ √(kt)/20",
    "Auer, Cesa-Bianchi, Freund & Schapire (2002)",
    "a worst case over instances: an easier one may cost less",
    lower=True,
)
_BAYESIAN = Bound(
    "Thompson, Bayesian",
    "regret ≤ √(kt ln k / 2)",
    "Russo & Van Roy (2016)",
    "on average over means drawn from the prior",
)
_EXP3 = Bound("Exp3", "regret ≤ ln k/η + ηkt/2", "Bubeck & Cesa-Bianchi (2012)", _FIXED_ARM)
_HEDGE = Bound("Hedge", "regret ≤ ln k/η + ηt/8", "Cesa-Bianchi & Lugosi (2006)", _FIXED_ARM)


def bounds(experiment: Experiment) -> list[Bound]:
    """Every bound: once for each agent that it covers, or else once with its refusal."""
    informed = all(agent.full_feedback for agent in experiment.agents)
    return [
        *_for_agents(_UCB1, experiment, "ucb", _ucb1),
        *_for_agents(_GAP_FREE, experiment, "ucb", _gap_free),
        _THOMPSON_RATE,
        _judged(_LAI_ROBBINS, _ONE_REWARD if informed else _lai_robbins(experiment)),
        _judged(_MINIMAX, _ONE_REWARD if informed else _minimax(experiment)),
        *_for_agents(_BAYESIAN, experiment, "thompson", _bayesian),
        *_for_agents(_EXP3, experiment, "exp3", partial(_weights, formulas.exp3)),
        *_for_agents(_HEDGE, experiment, "hedge", partial(_weights, formulas.hedge)),
    ]


def _judged(bound: Bound, verdict: Verdict, agent: int | None = None) -> Bound:
    if isinstance(verdict, str):
        return replace(bound, refusal=verdict)
    return replace(bound, formula=verdict, agent=agent)


def _for_agents(
    bound: Bound,
    experiment: Experiment,
    kind: str,
    judge: Callable[[Experiment, dict[str, Any]], Verdict],
) -> Iterator[Bound]:
    """All of these bounds need rewards in [0, 1]; `judge` is given an agent's parameters."""
    if not experiment.problem.bounded:
        yield _judged(bound, "it needs rewards in [0, 1]")
        return
    judged = [
        _judged(bound, judge(experiment, agent.resolved(experiment.conditions)), place)
        for place, agent in enumerate(experiment.agents)
        if agent.kind == kind
    ]
    absent = _judged(bound, f"the experiment has no {AGENTS[kind].name} agent")
    yield from [one for one in judged if not one.refusal] or judged[:1] or [absent]


def _ucb1(experiment: Experiment, agent: dict[str, Any]) -> Verdict:
    means = _not_ucb1(experiment, agent) or _fixed_means(experiment)
    return means if isinstance(means, str) else partial(formulas.ucb1, means)


def _gap_free(experiment: Experiment, agent: dict[str, Any]) -> Verdict:
    if refusal := _not_ucb1(experiment, agent):
        return refusal
    arms, means = experiment.problem.arms, _fixed_means(experiment)
    # The best of k uniform means is k/(k + 1) on average, and any one of them ½.
    total = arms * (arms / (arms + 1) - 0.5) if isinstance(means, str) else sum(gaps_of(means))
    return partial(formulas.ucb1_gap_free, arms, total)


def _not_ucb1(experiment: Experiment, agent: dict[str, Any]) -> str | None:
    if abs(agent["c"] - math.sqrt(2)) > _TYPING_ERROR:
        return f"it needs c = √2 (1.414), not {brief(agent['c'])}"
    return _moving(experiment.problem)


def _lai_robbins(experiment: Experiment) -> Verdict:
    problem, means = experiment.problem, _fixed_means(experiment)
    if isinstance(means, str):
        return means
    if isinstance(problem, Bernoulli):
        formula = partial(formulas.lai_robbins_bernoulli, means)
    elif type(problem) is Gaussian:
        formula = partial(formulas.lai_robbins_gaussian, means, problem.noises)
    else:
        return "it needs Gaussian or Bernoulli rewards"
    if not formula(2):
        return "it is 0 here: no worse arm can be mistaken for the best"
    if formula(experiment.steps) > experiment.steps * (max(means) - min(means)):
        return "it is about far longer runs: here it exceeds what any agent can lose"
    return formula


def _minimax(experiment: Experiment) -> Verdict:
    problem = experiment.problem
    if experiment.steps < problem.arms:
        return "it needs at least as many steps as arms"
    # The proof is for coins near ½; it carries over to Gaussian arms that are at least as noisy.
    if not (problem.bounded or (type(problem) is Gaussian and min(problem.noises) >= 0.5)):
        return "it needs rewards in [0, 1], or Gaussian noise of at least ½"
    return partial(formulas.minimax, problem.arms)


def _bayesian(experiment: Experiment, agent: dict[str, Any]) -> Verdict:
    if refusal := _moving(experiment.problem):
        return refusal
    if not _drawn(experiment.problem):
        return "it needs means drawn from the agent’s prior, and these are set"
    if (agent["belief"], agent["a"], agent["b"]) != ("beta", 1, 1):
        return "it needs the prior that the means are drawn from, Beta(1, 1)"
    return partial(formulas.thompson_bayesian, experiment.problem.arms)


def _weights(
    formula: Callable[..., Reals], experiment: Experiment, agent: dict[str, Any]
) -> Verdict:
    problem = experiment.problem
    if not (isinstance(problem, Adversarial) or _one_arm_stays_best(problem)):
        return f"it bounds regret {_FIXED_ARM}, not against each step’s best arm"
    return partial(formula, problem.arms, agent["eta"])


def _one_arm_stays_best(problem: Problem) -> bool:
    """Then regret against each step's best arm is regret against the best fixed arm."""
    if problem.stationary:
        return True
    if not isinstance(problem, Bernoulli) or problem.drift or problem.switch_every:
        return False
    if not (problem.means and problem.changes):
        return False
    means = np.array([problem.means, *(change.means for change in problem.changes)])
    return best_throughout(problem, means).size > 0


def _moving(problem: Problem) -> str | None:
    return None if problem.stationary else "it needs means that never move"


def _drawn(problem: Problem) -> bool:
    return not (problem.set_means or getattr(problem, "hard", False))


def _fixed_means(experiment: Experiment) -> list[float] | str:
    """The means that every run has in some order, or why there are none."""
    problem = experiment.problem
    if refusal := _moving(problem):
        return refusal
    if _drawn(problem):
        return "it needs the same gaps in every run, and these means are drawn afresh"
    first = next(problem.unfold(Dice(0), 1, experiment.steps, 1))
    return [float(mean) for mean in first.means[0, :, 0]]
