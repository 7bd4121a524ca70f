"""The bonuses that UCB may have, right and wrong, and the c that fits one to an agent's choices."""

import itertools
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from ...numerics.arrays import Reals
from ...text.words import brief
from . import estimates
from .estimates import CLOSE
from .subject import HORIZON, Record

TINY = 1e-12
#: An index beyond this is shown as infinite.
BOUNDLESS = 1e4


class Bonus(NamedTuple):
    """What c multiplies."""

    name: str
    table: Reals
    #: What it has under the root, where that makes a difference to the verdict.
    form: Literal["", "ln t", "ln ln t", "constant"] = ""


class Fit(NamedTuple):
    """The c that suits most choices, and those that it does not suit."""

    c: float
    wrong: Any
    values: Reals
    bonus: Reals

    @property
    def misses(self) -> int:
        return int(self.wrong.sum())

    @property
    def indices(self) -> Reals:
        return self.values + self.c * self.bonus


def fit(record: Record, values: Reals, bonus: Reals) -> Fit:
    lead, extra = record.at_choice(values) - values + CLOSE, record.at_choice(bonus) - bonus
    edge = -lead / np.where(extra == 0, 1, extra)
    low = np.where(extra > 0, edge, np.where((extra == 0) & (lead < 0), np.inf, 0)).max(axis=0)
    high = np.where(extra < 0, edge, np.inf).min(axis=0)
    low = np.maximum(low, 0)
    possible = record.in_earnest & (low <= high) & (low < np.inf)
    lows, highs, c = np.sort(low[possible]), np.sort(high[possible]), 0.0
    if len(lows):
        ended = np.searchsorted(highs, lows)
        best = int((np.arange(len(lows)) - ended).argmax())
        c = float(lows[best] + min(highs[ended[best]], lows[best] + 1)) / 2
    return Fit(c, record.in_earnest & ~((low <= c) & (c <= high)), values, bonus)


def _logarithms(record: Record) -> Iterator[Bonus]:
    """What may stand over N."""
    t, k = record.t, record.arms
    for shift in (0, -1, 1):
        yield Bonus("ln t", np.log(np.maximum(t + shift, 1)), "ln t")
    for u in (t, t - 1):
        yield Bonus("ln(1 + t ln²t)", np.log(1 + u * np.log(np.maximum(u, 1)) ** 2))
    for u, m in itertools.product((np.maximum(t, 3), np.maximum(t - 1, 3)), (2, 3)):
        yield Bonus(f"(ln t + {m} ln ln t)", np.log(u) + m * np.log(np.log(u)), "ln ln t")
    yield Bonus("", np.ones_like(t), "constant")
    deltas = [x for x in record.fractions if 1e-9 < x <= 0.2][:2]
    for delta, m, power, shift in itertools.product(deltas, (1, 2, k, 2 * k), (1, 2), (0, 1)):
        yield Bonus("ln(t/δ)", np.log(m * np.maximum(t - shift, 1) ** power / delta))


def accepted_bonuses(record: Record) -> Iterator[Bonus]:
    t, k, count, logs = record.t, record.arms, record.count, list(_logarithms(record))
    pads = {"N": count + TINY, "(N + 1)": count + 1}
    pads |= {f"(N + {brief(x)})": count + x for x in record.fractions if 1e-7 < x <= 0.1}
    for index, (under, n) in enumerate(pads.items()):
        for over, log, form in logs if index < 2 else logs[:3]:
            name = f"c·√({over} / {under})" if over else f"c/√{under}"
            yield Bonus(name, np.sqrt(log / n), form)
    n = count + TINY
    variance = np.maximum(record.squares / n - record.average**2, 0)
    for _, log, _ in logs[:2]:
        tuned = np.minimum(0.25, variance + np.sqrt(2 * log / n))
        yield Bonus("of UCB1-Tuned", np.sqrt(log / n * tuned))
    spans: list[Any] = [t, t - 1, HORIZON, *(x for x in record.numbers if x >= 100)]
    for span in spans:
        yield Bonus("of MOSS", np.sqrt(np.log(np.maximum(span / (k * n), 1)) / n))


def _mistaken_bonuses(record: Record) -> Iterator[tuple[str, Reals]]:
    n = record.count + TINY
    for t in (record.t, np.maximum(record.t - 1, 1), record.t + 1):
        log, right = np.log(t), "The bonus is c·√(ln t / N)."
        yield "It subtracts the bonus, where it should add it.", -np.sqrt(log / n)
        yield f"N is outside the root. {right}", np.sqrt(log) / n
        yield f"The root is missing. {right}", log / n
        yield f"ln t is outside the root. {right}", log / np.sqrt(n)
        yield f"The logarithm is missing. {right}", np.sqrt(t / n)
        yield f"The logarithm is of t/N. {right}", np.sqrt(np.log(np.maximum(t / n, 1)))
        yield f"t and N have changed places. {right}", np.sqrt(np.log(np.maximum(n, 1)) / t)
        yield f"It multiplies by N. {right}", np.sqrt(log * n)
        yield f"t grows by two at each step. {right}", np.sqrt(np.log(2 * t - (t is record.t)) / n)
        later = np.maximum(t - record.arms, 1) * record.arms + np.arange(record.arms)[:, None, None]
        yield f"t grows once for each arm. {right}", np.sqrt(np.log(later - record.arms + 1) / n)
        at_pulls = np.roll(record.taken * log, 1, axis=1) * (record.t > 1)
        stale = np.maximum.accumulate(at_pulls, axis=1)
        yield "Only the pulled arm’s bonus is renewed, but ln t grows for all.", np.sqrt(stale / n)
    for more in (0, 1):
        yield f"The logarithm is of N, not t. {right}", np.sqrt(np.log(np.maximum(n + more, 1)) / n)


def mistaken_indices(record: Record) -> Iterator[tuple[str, Reals, Reals]]:
    """Each named mistake, with the estimates and the bonus that it leads to."""
    yield from ((told, record.average, bonus) for told, bonus in _mistaken_bonuses(record))
    right = [bonus.table for bonus in accepted_bonuses(record) if bonus.form == "ln t"][:6]
    for told, values in itertools.chain(_blind_spots(record), estimates.mistaken(record)):
        yield from ((told, values, bonus) for bonus in right)


def _blind_spots(record: Record) -> Iterator[tuple[str, Reals]]:
    for arm, place in ((0, "first"), (-1, "last")):
        values = record.average.copy()
        values[arm] -= 2 * BOUNDLESS
        yield f"It leaves the {place} arm out when it compares indices.", values
