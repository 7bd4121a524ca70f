"""The accepted ways to estimate an arm's value, and the mistaken ones that have a name."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ...agents.explain.pictures import Estimates
from ...numerics.arrays import Reals
from ...text.words import brief, written
from .evidence import first
from .report import Parting, Side
from .subject import Record

#: The new estimate from the old, the reward, the arm's count including this pull, and the step.
Rule = Callable[[Any, Any, Any, int], Any]
#: Estimates closer than this may be a tie to the agent, through rounding or a tie-breaking jitter.
CLOSE = 2e-4
#: Stands for an infinite first estimate.
_ENDLESS = 1e9
_OFF_BY_ONE = "N must be the number of rewards seen: start it at 0, and add 1 just before dividing."

CLIPS = "It clips rewards to [0, 1], which is right only if they cannot lie outside."
MISTAKES: dict[str, Rule] = {
    f"It divides by one more than the arm’s count. {_OFF_BY_ONE}": (
        lambda q, r, n, t: q + (r - q) / (n + 1)
    ),
    f"It divides by one less than the arm’s count. {_OFF_BY_ONE}": (
        lambda q, r, n, t: q + (r - q) / np.maximum(n - 1, 1)
    ),
    "It divides by the number of steps, not by the pulls of that arm.": (
        lambda q, r, n, t: q + (r - q) / t
    ),
    "It adds r − Q/N, not (r − Q)/N: brackets are missing.": lambda q, r, n, t: q + r - q / n,
    "It compares totals. Divide each arm’s total by its count.": lambda q, r, n, t: q + r,
    "It keeps only each arm’s last reward.": lambda q, r, n, t: r,
    "It adds r/N, not (r − Q)/N.": lambda q, r, n, t: q + r / n,
    "It sets Q to (r − Q)/N, instead of adding that to Q.": lambda q, r, n, t: (r - q) / n,
    "It moves each estimate away from the reward.": lambda q, r, n, t: q - (r - q) / n,
    "It averages the old estimate and the reward as (Q + r)/N.": lambda q, r, n, t: (q + r) / n,
    "Its estimates are cut to whole numbers. An array made from integers, such as "
    "np.full(arms, 0), drops the fraction of whatever is stored in it: write 0.0.": (
        lambda q, r, n, t: np.trunc(q + (r - q) / n)
    ),
    "Its estimates are cut to whole numbers by //. Write /.": lambda q, r, n, t: q + (r - q) // n,
    CLIPS: lambda q, r, n, t: q + (np.clip(r, 0, 1) - q) / n,
    "Its estimates never change.": lambda q, r, n, t: q,
}
#: Accepted step sizes, from the arm's count and a number that the agent holds.
_SIZES: dict[str, Callable[[Any, float], Any]] = {
    "a constant step size of {}": lambda n, a: a,
    "a step size of {} without initial bias": lambda n, a: a / (1 - (1 - a) ** n),
    "a step size of 1/N, down to {}": lambda n, a: np.maximum(1 / n, a),
    "a step size of {} after the first reward": lambda n, a: np.where(n > 1, a, 1),
}
#: These serve only with a number above a half.
_POWERS: dict[str, Callable[[Any, float], Any]] = {"a step size of 1/N^{}": lambda n, a: n**-a}


class Estimator(NamedTuple):
    name: str
    rule: Rule
    #: A first estimate, or the name of the agent's own table of random ones.
    start: float | str = 0.0
    #: The number that its step size follows from.
    step: float | None = None

    @property
    def told(self) -> list[str]:
        if isinstance(self.start, str):
            return [self.name, "random first estimates"]
        if abs(self.start) == _ENDLESS:
            return [self.name, f"untried arms {'first' if self.start > 0 else 'left to chance'}"]
        return [self.name, *[f"first estimates of {brief(self.start)}"] * (self.start != 0)]

    def first_estimates(self, record: Record) -> Reals:
        own, zeros = record.played.starts, np.zeros(record.count[:, 0].shape)
        return zeros + (own.get(self.start, 0) if isinstance(self.start, str) else self.start)

    def on(self, record: Record) -> Reals:
        if self.rule is _average:
            return np.where(record.count > 0, record.average, self.first_estimates(record)[:, None])
        now, runs = self.first_estimates(record), np.arange(record.choices.shape[1])
        table, pulls = np.empty(record.count.shape), record.at_choice(record.count) + 1
        for step, arm in enumerate(record.choices):
            table[:, step] = now
            now[arm, runs] = self.rule(now[arm, runs], record.rewards[step], pulls[step], step + 1)
        return table


def _average(q: Any, r: Any, n: Any, t: int) -> Any:
    return q + (r - q) / n


def _stepping(size: Callable[[Any, float], Any], a: float) -> Rule:
    return lambda q, r, n, t: q + size(n, a) * (r - q)


AVERAGES = Estimator("sample averages", _average)


def accepted(record: Record) -> Iterator[tuple[Estimator, Reals]]:
    """Each estimator that the agent's own numbers suggest, plainest first, with its estimates.

    If a table that it keeps is exactly one of them, then that one alone.
    """
    watched = list(_candidates(record.watched))
    for table in record.played.tables.values():
        for estimator, values in watched:
            if agree(table, values).all():
                yield estimator, estimator.on(record)
                if estimator.rule is _average:  # untried arms may still get other treatment
                    yield from islice(_candidates(record), 3)
                return
    yield from _candidates(record)


def _candidates(record: Record) -> Iterator[tuple[Estimator, Reals]]:
    """Estimates are linear in the first one, so two replays of a rule serve for every start."""
    for rule in _rules(record):
        plain = rule.on(record)
        weight = rule._replace(start=1.0).on(record) - plain
        for start in _starts(record):
            if rule is AVERAGES or start not in (_ENDLESS, -_ENDLESS):
                each = rule._replace(start=start)
                yield each, plain + weight * each.first_estimates(record)[:, None]


def _rules(record: Record) -> Iterator[Estimator]:
    yield AVERAGES
    for a in (a for a in step_sizes(record.fractions[:5]) if a >= 1e-3):
        for name, size in (_SIZES | _POWERS if a > 0.5 else _SIZES).items():
            yield Estimator(name.format(brief(a)), _stepping(size, a), step=a)


def step_sizes(held: list[float]) -> list[float]:
    """A number near 1 may be the weight of the old value."""
    return list(dict.fromkeys([*held, *(round(1 - x, 12) for x in held if x > 0.5)]))


def _starts(record: Record) -> list[float | str]:
    tables = {name: t for name, t in record.played.starts.items() if np.isfinite(t).all()}
    level = [float(table[0, 0]) for table in tables.values() if not np.ptp(table)]
    drawn = [name for name, table in tables.items() if np.ptp(table[:, 0])]
    held = [number for number in record.numbers if number >= 1 or number < 0][:4]
    return list(dict.fromkeys([0.0, _ENDLESS, -_ENDLESS, *level, *drawn, *held]))


def agree(own: Reals, due: Reals) -> Any:
    return (np.abs(own - due) < CLOSE) | ((np.abs(due) == _ENDLESS) & ~(np.abs(own) < 1e6))


def mistaken(record: Record) -> Iterator[tuple[str, Reals]]:
    """Each named mistake's estimates, from the first estimates that the agent may have."""
    tables = record.played.starts.values()
    starts = dict.fromkeys([0.0, *(float(t[0, 0]) for t in tables if np.ptp(t) == 0)])
    for explanation, rule in MISTAKES.items():
        for start in starts:
            yield explanation, Estimator("", rule, start).on(record)


def own_estimates(record: Record, leads: Callable[[Reals], float]) -> tuple[str, Reals] | None:
    """The table that follows rewards and `leads` its choices best, unless it is only a tally."""
    found, seen = {}, record.watched
    tallies = seen.count, seen.total, seen.count - seen.total
    for name, table in record.played.tables.items():
        moves = np.diff(table, axis=1)
        one_arm = ((moves != 0) & ~np.isnan(moves)).sum(axis=0).max() <= 1
        counting = (np.nan_to_num(moves) >= 0).all() and (np.nan_to_num(moves) % 1 == 0).all()
        tallying = any(agree(table - table[:, :1], tally).all() for tally in tallies)
        if one_arm and not counting and not tallying:
            found[name] = table
    return max(found.items(), key=lambda item: leads(item[1]), default=None)


def parting_by_estimates(
    record: Record, name: str, own: Reals, due: Reals, what: str = "estimate"
) -> Parting | None:
    """The first step before which its table holds another number for a tried arm."""
    differs = ~agree(own, due[..., : own.shape[2]]) & (record.watched.count > 0)
    if not differs.any():
        return None
    step, run = first(differs.any(axis=0))
    arm, count = int(differs[:, step, run].argmax()), record.count[:, step, run]
    theirs, ours = own[:, step, run], shown(due[:, step, run])
    told = (
        f"Its {what} for arm {arm + 1} is {written(theirs[arm], 3)}; "
        f"the definition’s is {written(ours[arm], 3)}."
    )
    definition, agent = (
        Side(caption, values, Estimates(count=count, estimate=shown(values), name=what))
        for caption, values in ((f"the definition’s {what}", ours), (f"your {name}", theirs))
    )
    return Parting(*record.place(step, run), told, definition, agent)


def shown(estimates: Reals) -> Reals:
    return np.where(np.abs(estimates) < _ENDLESS / 2, estimates, np.nan)


def named_by_table(record: Record, own: Reals) -> str:
    """The mistake that gives exactly these estimates."""
    return next((told for told, due in mistaken(record.watched) if agree(own, due).all()), "")
