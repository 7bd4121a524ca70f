"""Published relatives of UCB whose index is no estimate plus c·√(ln t / N)."""

import contextlib
from collections.abc import Iterator
from itertools import chain
from statistics import NormalDist

import numpy as np

from ...numerics.arrays import Reals
from ...text.words import brief
from ..faults import AgentError
from .subject import BERNOULLI, HORIZON, Record, Subject
from .ucb_indices import TINY, accepted_bonuses, fit

#: A name, and the two parts of an index: a centre, and a bonus to be scaled by some c.
Relative = tuple[str, Reals, Reals]


def fitting_relative(subject: Subject) -> str:
    """The name of a published relative that gives every one of its choices."""
    with contextlib.suppress(AgentError):
        record = subject.play(3, 150, 12, [BERNOULLI])  # which all of them accept
        if _is_kl_ucb(record):
            return "KL-UCB, on rewards of 0 or 1"
        usual = (fit(record, record.average, bonus.table) for bonus in accepted_bonuses(record))
        relatives = chain(_with_variance(record), _bayesian(record), _forgetting(record))
        for name, centre, bonus in relatives if all(each.misses for each in usual) else ():
            if not (found := fit(record, centre, bonus)).misses and 0.01 < found.c < 200:
                return f"{name}, on rewards of 0 or 1"
        if record.warm_up > 20 and _is_ucb1_normal(subject.play(3, 400, 8)):
            return "UCB1-Normal"
    return ""


def _with_variance(record: Record) -> Iterator[Relative]:
    n, mean = record.count + TINY, record.average
    variance = np.maximum(record.squares / n - mean**2, 0)
    held = [x for x in record.numbers if 0 < x <= 10][:6]
    weights = dict.fromkeys([3.0, 7 / 3, *held, *(3 * x for x in held)])
    for log in (np.log(np.maximum(record.t - shift, 1)) for shift in (0, 1)):
        for spread in (variance, variance * n / np.maximum(n - 1, 1)):
            for weight in weights:
                yield "UCB-V", mean + weight * log / n, np.sqrt(spread * log / n)


def _bayesian(record: Record) -> Iterator[Relative]:
    from scipy.special import betaincinv

    times = [np.maximum(record.t + shift, 2) for shift in (0, -1, 1)]
    for prior in (1, 0.5):
        a, b = record.total + prior, record.count - record.total + prior
        mean = a / (a + b)
        deviation = np.sqrt(mean * (1 - mean) / (a + b + 1))
        yield "Bayesian UCB, the mean of a Beta belief plus c deviations", mean, deviation
        for level in (*(1 - 1 / t for t in times), 1 - 1 / HORIZON, 0.95, 0.975, 0.99):
            yield "Bayes-UCB with Beta beliefs", mean, betaincinv(a, b, level) - mean
    for t in times:
        quantile = np.vectorize(NormalDist().inv_cdf)(1 - 1 / t)
        for n in (record.count + TINY, record.count + 1):
            yield "Bayes-UCB with Gaussian beliefs", record.total / n, quantile / np.sqrt(n)


def _forgetting(record: Record) -> Iterator[Relative]:
    age = record.t - record.t.T - 1  # of each column's pull, at each row's step
    memories = {
        f"discounted UCB, γ = {brief(x)}": x ** np.abs(age) for x in record.fractions if x >= 0.8
    }
    windows = (x for x in record.numbers if x >= 10 and x % 1 == 0)
    memories |= {f"sliding-window UCB, τ = {brief(x)}": (age < x) * 1.0 for x in windows}
    for name, weights in memories.items():
        past = weights * (age >= 0)
        n = past @ record.taken
        mean = past @ (record.taken * record.rewards) / (n + TINY)
        steps = n.sum(axis=0)
        for span in (steps, steps + 1, np.minimum(record.t, steps.max())):
            yield name, mean, np.sqrt(np.log(np.maximum(span, 1)) / (n + TINY))


def _is_kl_ucb(record: Record) -> bool:
    q, t = np.clip(record.average, 1e-9, 1 - 1e-9), np.maximum(record.t, 3)
    for level in (np.log(u) + c * np.log(np.log(u)) for u in (t, t - 1) for c in (0, 2, 3)):
        low, high = q, np.ones_like(q)
        for _ in range(14):
            p = (low + high) / 2
            kl = q * np.log(q / p) + (1 - q) * np.log((1 - q) / (1 - p))
            low, high = np.where(record.count * kl <= level, (p, high), (low, p))
        if (record.at_choice(low) > low.max(axis=0) - 0.002)[6:].all():
            return True
    return False


def _is_ucb1_normal(record: Record) -> bool:
    """It tops up any arm that has fewer than 8 ln t pulls, and otherwise goes by its variance."""
    n, t = record.count + TINY, np.maximum(record.t, 3)
    variance = np.maximum(record.squares - n * record.average**2, 0) / np.maximum(n - 1, 1)
    for u in (t, t - 1):
        short = record.count < np.ceil(8 * np.log(u))
        for log in (np.log(u - 1), np.log(u)):
            index = record.average + np.sqrt(16 * variance * log / n)
            best = record.at_choice(index) > index.max(axis=0) - 1e-6
            if np.where(short.any(axis=0), record.at_choice(short), best).all():
                return True
    return False
