"""The accepted ways to estimate an arm's value, and the mistaken ones that have a name."""

from collections.abc import Callable, Iterator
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


class Estimator(NamedTuple):
    name: str
    rule: Rule
    #: A first estimate, or the name of the agent's own table of random ones.
    start: float | str = 0.0

    @property
    def told(self) -> list[str]:
        if isinstance(self.start, str):
            return [self.name, "random first estimates"]
        if abs(self.start) == _ENDLESS:
            return [self.name, f"untried arms {'first' if self.start > 0 else 'left to chance'}"]
        return [self.name, *[f"first estimates of {brief(self.start)}"] * (self.start != 0)]

    def first_estimates(self, record: Record) -> Reals:
        start = (
            record.played.starts.get(self.start, 0) if isinstance(self.start, str) else self.start
        )
        return np.zeros(record.count[:, 0].shape) + start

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


def _stepping(size: Callable[[Any], Any]) -> Rule:
    return lambda q, r, n, t: q + size(n) * (r - q)


AVERAGES = Estimator("sample averages", _average)


def accepted(record: Record) -> Iterator[tuple[Estimator, Reals]]:
    """Each estimator that the agent's own numbers suggest, plainest first, with its estimates.

    If a table that it keeps is exactly one of them, then that one alone.
    """
    candidates = [
        (rule._replace(start=start), plain, weight)
        for rule in _rules(record)
        for plain in [rule.on(record)]
        for weight in [rule._replace(start=1.0).on(record) - plain]
        for start in _starts(record)
        if rule is AVERAGES or start not in (_ENDLESS, -_ENDLESS)
    ]

    def estimates(each: Estimator, plain: Reals, weight: Reals, runs: int | None = None) -> Reals:
        start = each.first_estimates(record)[:, None, :runs]
        return np.asarray(plain[..., :runs] + weight[..., :runs] * start)

    for table in record.played.tables.values():
        for candidate in candidates:
            if agree(table, estimates(*candidate, table.shape[2])).all():
                yield candidate[0], estimates(*candidate)
                if candidate[0].name == AVERAGES.name:  # untried arms may still get other treatment
                    yield from ((c[0], estimates(*c)) for c in candidates[:3])
                return
    yield from ((candidate[0], estimates(*candidate)) for candidate in candidates)


def _rules(record: Record) -> Iterator[Estimator]:
    yield AVERAGES
    held = record.fractions[:5]
    for a in dict.fromkeys([*held, *(round(1 - x, 12) for x in held if x > 0.5)]):
        if a < 1e-3:
            continue
        sizes: dict[str, Callable[[Any], Any]] = {
            f"a constant step size of {brief(a)}": lambda n, a=a: a,  # type: ignore[misc]
            f"a step size of {brief(a)} without initial bias": lambda n, a=a: (
                a / (1 - (1 - a) ** n)
            ),  # type: ignore[misc]
            f"a step size of 1/N, down to {brief(a)}": lambda n, a=a: np.maximum(1 / n, a),  # type: ignore[misc]
            f"a step size of {brief(a)} after the first reward": lambda n, a=a: np.where(
                n > 1, a, 1
            ),  # type: ignore[misc]
        }
        if a > 0.5:
            sizes[f"a step size of 1/N^{brief(a)}"] = lambda n, a=a: n**-a  # type: ignore[misc]
        yield from (Estimator(name, _stepping(size)) for name, size in sizes.items())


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
    found = {}
    for name, table in record.played.tables.items():
        runs = table.shape[2]
        tallies = [
            each[..., :runs] for each in (record.count, record.total, record.count - record.total)
        ]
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
    runs = own.shape[2]
    differs = ~agree(own, due[..., :runs]) & (record.count[..., :runs] > 0)
    if not differs.any():
        return None
    step, run = first(differs.any(axis=0))
    arm, count = int(differs[:, step, run].argmax()), record.count[:, step, run]
    theirs, ours = own[:, step, run], shown(due[:, step, run])
    told = (
        f"Its {what} for arm {arm + 1} is {written(theirs[arm], 3)}; "
        f"the definition’s is {written(ours[arm], 3)}."
    )
    sides = (
        Side(caption, values, Estimates(count=count, estimate=shown(values), name=what))
        for caption, values in ((f"the definition’s {what}", ours), (f"your {name}", theirs))
    )
    return Parting(*record.place(step, run), told, next(sides), next(sides))


def shown(estimates: Reals) -> Reals:
    return np.where(np.abs(estimates) < _ENDLESS / 2, estimates, np.nan)


def named_by_table(record: Record, own: Reals) -> str:
    """The mistake that gives exactly these estimates."""
    runs = own.shape[2]
    return next((told for told, due in mistaken(record) if agree(own, due[..., :runs]).all()), "")
