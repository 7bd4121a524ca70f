"""Whether random choices could have come from a definition's chances.

Choices are grouped by situation, such as "the runner-up, early on". In each group the likelihood
of the definition's chances is set against that of the same chances with their odds shifted. Were
the definition true, that ratio would pass eˣ with a probability below e⁻ˣ.
"""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from ...agents.explain.pictures import Probabilities
from ...numerics.arrays import Reals
from ...text.words import brief, percent
from ..faults import AgentError
from .report import Finding, Parting, Side
from .subject import Record, Subject

#: Logarithms of that ratio: enough to look closer, and enough to be sure.
SUSPECT, SURE = 11.0, 19.0
_SHIFTS = np.array([-4, -1.6, -0.8, -0.4, -0.2, 0.2, 0.4, 0.8, 1.6, 4], np.float32)
_PERIODS = np.array([1, 5, 20, 80])
#: The least chance that any choice is granted, so that one oddity decides nothing.
_FLOOR = 1e-4
_COPIES, _STEPS_REPEATED = 200, 40


class Situation(NamedTuple):
    """A kind of choice, and the `arms` that are of that kind at each step of each run."""

    name: str
    arms: Any
    about: Literal["", "one arm", "ties"] = ""


@dataclass(frozen=True)
class Misfit:
    """The situation in which choices stray furthest from their chances."""

    strength: float
    situation: Situation
    expected: float
    observed: float
    #: The choices that strayed that way, ``(step, run)``.
    strays: Any

    def __str__(self) -> str:
        seen, due = (percent(x, 1 if x < 0.1 else 0) for x in (self.observed, self.expected))
        taken = self.situation.name
        return f"it takes {taken} in {seen} of its choices, where the definition gives {due}"

    @property
    def doubt(self) -> Finding:
        return Finding("unsure", f"{self}, which may be chance")


def likelihood(record: Record, chances: Reals, counted: Any = None) -> float:
    """The logarithm of the chance of all its choices."""
    counted = record.in_earnest if counted is None else counted
    return float(np.log(np.nan_to_num(record.at_choice(chances)[counted]) + _FLOOR).sum())


def misfit(record: Record, chances: Reals, values: Reals, counted: Any = None) -> Misfit:
    """`values` rank the arms, as estimates do."""
    counted = record.in_earnest if counted is None else counted
    return strongest(record, chances, _situations(record, chances, values), counted)


def strongest(
    record: Record, chances: Reals, situations: Iterable[Situation], counted: Any
) -> Misfit:
    period = np.searchsorted(_PERIODS, record.t)
    problem = np.arange(record.choices.shape[1]) % len(record.problems)
    cell = period * len(record.problems) + problem
    groups, names = _groups(record)
    worst = Misfit(0, Situation("", None), 0, 0, counted)
    for situation in situations:
        arms = np.broadcast_to(situation.arms, chances.shape)
        arises = counted & arms.any(axis=0) & ~arms.all(axis=0)
        expected, hit = (chances * arms).sum(axis=0), record.at_choice(arms)
        chance = np.clip(expected[arises], _FLOOR, 1 - _FLOOR).astype(np.float32)
        gains = _SHIFTS[:, None] * hit[arises] - np.log1p(np.expm1(_SHIFTS)[:, None] * chance)
        cells = cell[arises]
        sums = np.array([np.bincount(cells, gain, groups.shape[1]) for gain in gains]) @ groups.T
        shift, group = np.unravel_index(sums.argmax(), sums.shape)
        if sums.max() > worst.strength:
            among = arises & groups[group][cell]
            shares = float(expected[among].mean()), float(hit[among].mean())
            strays = among & (hit == (_SHIFTS[shift] > 0))
            placed = situation._replace(name=situation.name + names[group])
            worst = Misfit(sums.max(), placed, *shares, strays)
    return worst


def _groups(record: Record) -> tuple[Any, list[str]]:
    """Every period and problem, alone and together, as masks over their combinations."""
    count, kinds = len(_PERIODS) + 1, len(record.problems)
    spans = [f" in steps {a + 1} to {b}" for a, b in itertools.pairwise(_PERIODS)]
    times = ["", " at step 1", *spans, f" after step {_PERIODS[-1]}"]
    places = ["", *(f" on {problem.name}" for problem in record.problems)]
    periods, problems = (
        np.vstack([np.ones(n, bool), np.eye(n, dtype=bool)]) for n in (count, kinds)
    )
    return np.kron(periods, problems), [time + place for time in times for place in places]


def _situations(record: Record, chances: Reals, values: Reals) -> Iterator[Situation]:
    top = chances.max(axis=0)
    best = chances >= top - 1e-9
    yield Situation("the likeliest arm", best)
    for low, high in ((0, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1)):
        span = f"{percent(low)} to {percent(high)}"
        yield Situation(
            f"the likeliest arm (at chances of {span})", best & (low < top) & (top <= high)
        )
    for arm, this in enumerate(np.eye(record.arms, dtype=bool)[..., None, None]):
        yield Situation(f"arm {arm + 1}", this, "one arm")
        yield Situation(f"arm {arm + 1}, when another is likelier,", this & ~best, "one arm")
    second = _highest_but(best, values)
    yield Situation("the runner-up", second)
    behind = values.max(axis=0) - values
    for gap in (0.01, 0.1):
        yield Situation(f"a runner-up within {gap} of the best", second & (behind < gap))
    yield Situation("the arm that looks worst", values == values.min(axis=0))
    yield Situation("an untried arm", record.count == 0)
    for name, ranks in (("least", -record.count), ("most", record.count)):
        yield Situation(f"the {name} pulled arm", ranks == ranks.max(axis=0))
        yield Situation(f"the {name} pulled of the less likely arms", _highest_but(best, ranks))
    last, odd = _earlier(record.taken), ~record.at_choice(best)
    paid_well = _earlier(record.rewards > record.at_choice(record.average))
    yield Situation("the same arm again after a good reward", last & paid_well)
    yield Situation("the same arm again after a poor reward", last & ~paid_well)
    yield Situation("the same unlikely arm twice running", last & ~best)
    yield Situation("an unlikely arm straight after another", ~best & _earlier(odd))
    beside = np.roll(odd, 1, axis=1) & (np.arange(odd.shape[1]) > 0)
    yield Situation("an unlikely arm just when another run does", ~best & beside)


def _highest_but(best: Any, values: Reals) -> Any:
    others = np.where(best, -np.inf, values)
    return ~best & (others == others.max(axis=0))


def _earlier(flags: Any) -> Any:
    """What was so one step before."""
    moved = np.roll(flags, 1, axis=-2)
    moved[..., 0, :] = False
    return moved


def first(flags: Any) -> tuple[int, int]:
    """The earliest step, and its run, among those flagged."""
    step, run = np.argwhere(flags)[0]
    return int(step), int(run)


def parting_by_shares(subject: Subject, record: Record, chances: Reals, found: Misfit) -> Parting:
    """The first step at which many copies of it, given the same pulls, leave the chances."""

    def definition(step: int, run: int) -> Side:
        count = record.count[:, step, run]
        return shares_side("the definition’s chances", chances[:, step, run], count)

    early = found.strays[:_STEPS_REPEATED]
    surprise = (-np.log(record.at_choice(chances)[:_STEPS_REPEATED] + _FLOOR) * early).sum(axis=0)
    run, steps = int(surprise.argmax()), min(_STEPS_REPEATED, len(early))
    with contextlib.suppress(AgentError):  # not every agent can be overruled
        if subject.affords(steps * _COPIES) and _can_be_led(subject, record):
            choices = subject.repeat(record, run, steps, _COPIES).choices
            seen = (np.arange(record.arms)[:, None, None] == choices).mean(axis=2)
            due = np.clip(chances[:, :steps, run], _FLOOR, 1)
            strength = _COPIES * (seen * np.log(np.maximum(seen, _FLOOR) / due)).sum(axis=0)
            for step in np.flatnonzero((strength > SURE) & record.in_earnest[:steps, 0])[:1]:
                arm, count = int((seen - due)[:, step].argmax()), record.count[:, step, run]
                told = (
                    f"Given these pulls {_COPIES} times, it takes arm {arm + 1} next in "
                    f"{percent(seen[arm, step])} of them; the definition gives that arm "
                    f"{percent(chances[arm, step, run])}."
                )
                own = shares_side("your agent’s shares", seen[:, step], count)
                return Parting(*record.place(int(step), run), told, definition(step, run), own)
    step, run = first(found.strays)
    chosen = record.choices[step, run]
    told = f"It takes arm {chosen + 1}: the first of the choices that add up to that difference."
    return Parting(*record.place(step, run), told, definition(step, run))


def _can_be_led(subject: Subject, record: Record) -> bool:
    """Whether what it keeps follows the pulls that it is given, rather than its own choices."""
    steps = min(12, len(record.choices))
    led = subject.repeat(record, 0, steps, 1)
    own = np.cumsum(np.arange(record.arms)[:, None] == led.choices[:-1, 0], axis=1)
    moved = (table[:, 1:, 0] - table[:, :1, 0] for table in led.tables.values())
    overruled = (led.choices[:-1, 0] != record.choices[: steps - 1, 0]).any()
    return not (overruled and any(np.array_equal(each, own) for each in moved))


def shares_side(caption: str, shares: Reals, count: Reals) -> Side:
    picture = Probabilities(count=count, probability=shares, weight=shares * np.nan, name="")
    return Side(caption, shares, picture, shares=True)


def climb(score: Callable[[Reals], float], start: Sequence[float]) -> tuple[Reals, float]:
    """The nearby point with the highest score, found by ever smaller steps along each axis."""
    point, stride = np.array(start, float), 0.64
    best, tries = score(point), 0
    while stride >= 0.04 and tries < 40:
        before, tries = best, tries + 1
        for move in np.eye(len(point)) * stride:
            for moved in (point + move, point - move):
                if (value := score(moved)) > best + 0.01:
                    point, best = moved, value
                    break
        stride /= 2 if best == before else 1
    return point, best


def rounded(value: float) -> str:
    """A fitted value, to the two digits that the fit can vouch for."""
    return brief(float(f"{value:.2g}"))
