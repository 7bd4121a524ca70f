"""What an expression may call without a scene: arithmetic, theory, and draws from the seed."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from ... import bound_formulas
from ...agents.base import State
from ...any_agent import read_agent
from ...driving import next_decision
from ...errors import InputError
from ...numerics.dice import Dice
from ...problems import Bernoulli, Gaussian
from ...settings import unknown
from ..format.scenes import runs_code
from . import theory
from .evaluator import Value, index_from

LONGEST_LIST = 10_000
LONGEST_HISTORY = 500
MOST_ARMS = 100
CONSTANTS = {"pi": math.pi, "true": True, "false": False}


def _size(count: Value, most: int = LONGEST_LIST, what: str = "the length of a list") -> int:
    return index_from(count, most, what) + 1


def _shares(values: Value, what: str) -> Value:
    if not np.all(np.greater_equal(values, 0) & np.less_equal(values, 1)):
        raise InputError(f"{what} must lie between 0 and 1")
    return values


def _joined(*values: Value) -> Value:
    _size(sum(np.size(value) for value in values), 100 * LONGEST_LIST)
    return np.hstack(values).astype(float)


def _means(means: Value) -> list[float]:
    """The bounds that take means hold only for rewards in [0, 1]."""
    _size(len(means))
    return [float(mean) for mean in _shares(means, "this bound’s means")]


def _kl(p: Value, q: Value) -> float:
    return bound_formulas.bernoulli_kl(*map(float, _shares([p, q], "the chances in kl")))


def rounded(x: Value, decimals: Value = 0) -> Value:
    """As taught at school: a half goes away from zero, even where binary holds it as 0.4999…"""
    return np.round(np.multiply(x, 1 + 1e-14), int(decimals))


def state_entry(state: State, name: str) -> Value:
    if name not in state:
        raise InputError(unknown("quantity", str(name), list(state)))
    return np.asarray(state[name], float)[()]


def learnt(kind: str, quantity: str, arms: Value, rewards: Value, **parameters: Value) -> Value:
    """What a real agent holds as it makes its next choice, once it has seen these pulls."""
    _size(np.size(rewards), LONGEST_HISTORY, "the number of rewards")
    arms, rewards = np.broadcast_arrays(np.atleast_1d(arms), np.atleast_1d(rewards))
    family = Bernoulli if parameters.pop("bernoulli", False) else Gaussian
    if family is Bernoulli:
        _shares(rewards, "with bernoulli=true, rewards")
    problem = family(arms=_size(parameters.pop("k", max(2, arms.max())), MOST_ARMS, "k"))
    steps = _size(parameters.pop("T", 1000), what="T")
    agent = read_agent({**parameters, "kind": kind})
    if runs_code(agent) or agent.full_feedback or agent.refusal(problem, steps):
        raise InputError(f"learnt cannot teach {agent.name} from these pulls")
    pulled = [index_from(arm, problem.arms, "an arm") for arm in arms]
    learner = agent.start(problem.conditions(steps), 1, Dice(0))
    decision = next_decision(agent, learner, zip(pulled, rewards, strict=True))
    if quantity == "chance":
        return agent.narrator.chances(decision)
    return state_entry(decision.before, quantity)


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "sqrt": lambda x: np.sqrt(x),
    "ln": lambda x: np.log(x),
    "exp": lambda x: np.exp(x),
    "abs": lambda x: np.abs(x),
    "floor": lambda x: np.floor(x),
    "ceil": lambda x: np.ceil(x),
    "round": rounded,
    "near": lambda x, y, within: np.abs(np.subtract(x, y)) <= within,
    "min": lambda *values: _joined(*values).min(),
    "max": lambda *values: _joined(*values).max(),
    "sum": lambda values: _joined(values).sum(),
    "mean": lambda values: _joined(values).mean(),
    "median": lambda values: np.median(_joined(values)),
    "all": lambda values: _joined(values).all(),
    "any": lambda values: _joined(values).any(),
    "length": lambda values: float(np.size(values)),
    "argmax": lambda values: _joined(values).argmax() + 1.0,
    "argmin": lambda values: _joined(values).argmin() + 1.0,
    "where": lambda truths: np.flatnonzero(truths) + 1.0,
    "sorted": lambda values: np.sort(values),
    "cumulative": lambda values: _joined(values).cumsum(),
    "part": lambda values, first, last: values[
        index_from(first, len(values), "first") : index_from(last, len(values), "last") + 1
    ],
    "join": _joined,
    "upto": lambda n: np.arange(_size(n)) + 1.0,
    "repeat": lambda x, n: np.full(_size(n), float(x)),
    "normal_cdf": lambda z: np.vectorize(NormalDist().cdf, [float])(z)[()],
    "kl": _kl,
    "regret_of": lambda means, counts: np.dot(np.max(means) - means, counts),
    "ucb1_bound": lambda means, t: bound_formulas.ucb1(_means(means), t),
    "gap_free_bound": lambda means, t: theory.gap_free_bound(_means(means), t),
    "lai_robbins": lambda means, t: bound_formulas.lai_robbins_bernoulli(_means(means), t),
    "minimax_bound": lambda k, t: bound_formulas.minimax(k, t),
    "bayesian_bound": lambda k, t: bound_formulas.thompson_bayesian(k, t),
    "exp3_bound": lambda k, eta, t: bound_formulas.exp3(k, eta, t),
    "hedge_bound": lambda k, eta, t: bound_formulas.hedge(k, eta, t),
    "recency_weights": lambda alpha, n: theory.recency_weights(alpha, _size(n)),
    "hoeffding_width": lambda n, failure: theory.hoeffding_width(n, _shares(failure, "a risk")),
    "hoeffding_failures": lambda mean, n, width: theory.failure_share(mean, _size(n), width),
    "learnt": learnt,
}


def draws(dice: Dice) -> dict[str, Callable[..., Value]]:
    """Draws are rounded, so that the numbers on the page are the ones that are worked with."""

    def shape(count: Value) -> tuple[int, ...]:
        return () if count is None else (_size(count),)

    def whole(low: Value, high: Value, count: Value = None) -> Value:
        if np.any(np.mod([low, high], 1)) or low > high:
            raise InputError("whole needs two whole numbers, the lower one first")
        return np.floor(low + dice.uniform(shape(count)) * (high - low + 1))

    def uniform(low: Value, high: Value, decimals: Value = 2, count: Value = None) -> Value:
        return np.round(low + dice.uniform(shape(count)) * (high - low), int(decimals))

    def normal(mean: Value, deviation: Value, decimals: Value = 1, count: Value = None) -> Value:
        return np.round(mean + deviation * dice.normal(shape(count)), int(decimals))

    def shuffled(values: Value) -> Value:
        return values[dice.uniform((len(values),)).argsort()]

    def pick(*values: Value) -> Value:
        return shuffled(_joined(*values))[0]

    return {draw.__name__: draw for draw in (whole, uniform, normal, shuffled, pick)}


DRAWS = frozenset(draws(Dice(0)))
