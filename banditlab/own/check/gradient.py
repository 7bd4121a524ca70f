"""The gradient bandit: π = softmax(H), and H moves by α·(r − baseline)·(1[a = A] − π)."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...agents.explain.pictures import Probabilities
from ...numerics.arrays import Reals, softmax
from ...text.words import brief, written
from ..child.inspection import SWITCHED_OFF
from .estimates import step_sizes
from .evidence import SURE, SUSPECT, first, likelihood, misfit, parting_by_shares, rounded
from .report import Finding, Parting, Side
from .subject import Record, Subject

_EXACT = 1e-4
_RULE = "Every arm moves, by α·(r − baseline)·(1[a = A] − π(a))."


class Fit(NamedTuple):
    #: α at each step, and the baseline at each step of each run.
    sizes: Reals
    baseline: Reals
    name: str
    start: Reals | float = 0.0

    @property
    def falls(self) -> bool:
        return bool(self.sizes[1, 0] >= self.sizes[-2, 0] * 1.001)


def examine(subject: Subject, effort: int) -> Finding:
    record = subject.play(4, 100, 88 * effort, watched=8)
    baselines = list(_baselines(record))
    # A baseline without this step's reward equals one with it and an α that falls.
    likely = itertools.islice(_read_from_tables(record, baselines), 4)
    exact = min(likely, key=lambda fit: fit.falls, default=None)
    best = exact or _fitted(record, baselines)
    preferences = _preferences(record, best)
    chances = softmax(preferences)
    if not exact and (finding := _wrong_table(record, best, preferences)):
        return finding
    found = misfit(record, chances, preferences)
    learns = likelihood(record, chances) - likelihood(record, np.full(chances.shape, 1 / 4))
    if found.strength < SUSPECT and learns < 5:
        if exact or effort == 1:
            return Finding("unsure", "it learns too slowly to be told from a random agent")
        chances = softmax(_preferences(record, Fit(0.1 + 0 * record.t, *baselines[0][::-1])))
        parting = parting_by_shares(subject, record, chances, misfit(record, chances, chances))
        return Finding("fail", "its choices do not lean towards better rewards", "", parting)
    if found.strength > SURE:
        parting = parting_by_shares(subject, record, chances, found)
        return Finding("fail", str(found), _explain(record, preferences) if exact else "", parting)
    if found.strength > SUSPECT:
        return found.doubt
    if not exact and _own_preferences(record, preferences):
        return Finding("unsure", "its preferences move the right way, but by an unknown amount")
    subject.play(10, 1000, 4)  # a softmax that overflows on ordinary rewards fails here
    size = f"α {'falling to' if best.falls else '≈'} {rounded(best.sizes[-2, 0])}"
    summary = f"a gradient bandit, {size}, with {best.name}"
    if not best.baseline.any() and (doubt := _idle_baseline(record)):
        return Finding("unsure", f"it is {summary}, but it may mean to have one", doubt)
    return Finding("pass", summary)


def _idle_baseline(record: Record) -> str:
    """What it keeps that could be a baseline, unless it has a switch that is off."""
    before, after = record.played.numbers, record.played.final_numbers
    if any(name.startswith(SWITCHED_OFF) for name in before):
        return ""
    rewards, held = record.rewards[:, 0], {n: x for n, x in after.items() if n[0] != "#"}
    for name, value in held.items():
        if np.isclose(value, rewards.mean()):
            return f"It keeps the average reward in {name}, but never subtracts that from r."
    idle = " or ".join(name for name, value in held.items() if value == 0 == before.get(name))
    return idle and f"If {idle} is meant as the baseline, it is never updated: it stays at 0."


def _running(record: Record, size: Any, start: Any) -> Iterator[Reals]:
    """A running average of all rewards: with each step's own reward, and without it."""
    after, now = np.empty(record.rewards.shape), start + 0 * record.rewards[0]
    begun = now
    for step, reward in enumerate(record.rewards):
        after[step] = now = now + size(step + 1) * (reward - now)
    yield after
    yield np.vstack([begun, after[:-1]])


def _baselines(record: Record) -> Iterator[tuple[str, Reals]]:
    for start in (0.0, record.rewards[0]):
        for each in _running(record, lambda t: 1 / t, start):
            yield "the average reward as its baseline", each
    yield "no baseline", 0 * record.rewards
    for size in step_sizes(record.fractions[:4]):
        for start in (0.0, record.rewards[0]):
            moving = _running(record, lambda _, size=size: size, start)
            yield from ((f"a baseline that moves by {brief(size)}", each) for each in moving)
    for name, level in record.played.numbers.items():
        if name[0] != "#" and level and record.played.final_numbers.get(name) == level:
            yield f"a fixed baseline of {brief(level)}", 0 * record.rewards + level


def _mistaken_baselines(record: Record) -> Iterator[tuple[str, Reals]]:
    right = "The baseline is the average of all rewards so far."
    own, pulls = record.at_choice(record.total), record.at_choice(record.count)
    for each in (own / np.maximum(pulls, 1), (own + record.rewards) / (pulls + 1)):
        yield f"Its baseline is the pulled arm’s own average. {right}", each
    for each in _running(record, lambda t: 1 / (t + 1), 0.0):
        yield f"Its baseline divides by one more than the number of rewards. {right}", each
    for each in (total := np.cumsum(record.rewards, axis=0), total - record.rewards):
        yield f"Its baseline is the sum of the rewards. {right}", each
    yield f"Its baseline is the last reward. {right}", list(_running(record, lambda _: 1, 0.0))[1]
    for _, each in list(_baselines(record))[:2]:
        yield "It adds the baseline to the reward, where it should subtract it.", -each


def _preferences(record: Record, fit: Fit, runs: int | None = None) -> Reals:
    """Sizes and baselines may have an axis of candidates before that of the runs."""
    rewards, taken = record.rewards[:, :runs], record.taken[..., :runs]
    if fit.baseline.ndim > 2:
        rewards, taken = rewards[:, None], taken[:, :, None]
    pushes = fit.sizes * rewards - fit.sizes * fit.baseline[..., :runs]
    table = np.empty((record.arms, *pushes.shape))
    now = np.zeros(table[:, 0].shape) + fit.start
    for step, push in enumerate(pushes):
        table[:, step] = now
        now = now + push * (taken[:, step] - softmax(now))
    return table


def _pushes(record: Record, table: Reals) -> Reals | None:
    """How far each step moves the table along the gradient; None if it moves any other way."""
    moves, towards = np.diff(table, axis=1), (record.watched.taken - softmax(table))[:, :-1]
    moves -= moves.mean(axis=0)
    pushes: Reals = (moves * towards).sum(axis=0) / ((towards**2).sum(axis=0) + 1e-30)
    return pushes if moves.any() and (np.abs(moves - pushes * towards) < _EXACT).all() else None


def _sizes(record: Record, table: Reals, baseline: Reals) -> Reals | None:
    """α at each step, if this baseline and the same α in every run give the table."""
    if (pushes := _pushes(record, table)) is None:
        return None
    runs = table.shape[2]
    weight = np.abs(record.watched.taken - softmax(table)).max(axis=0)[:-1]
    surplus, pushes = (record.rewards - baseline)[:-1, :runs] * weight, pushes * weight
    sizes = (pushes * surplus).sum(axis=1) / ((surplus**2).sum(axis=1) + 1e-30)
    if not (np.abs(pushes - sizes[:, None] * surplus) < _EXACT).all():
        return None
    return np.append(sizes, sizes[-1])[:, None]


def _read_from_tables(record: Record, baselines: list[tuple[str, Reals]]) -> Iterator[Fit]:
    """The definitions that give a table of its own exactly, at any temperature that it holds."""
    held = [y for x in record.numbers if 0.01 <= x <= 100 for y in (1 / x, x)]
    for key, table in record.played.tables.items():
        for scale in dict.fromkeys([1.0, *held]):
            if _pushes(record, table * scale) is None:
                continue
            for name, baseline in baselines:
                sizes = _sizes(record, table * scale, baseline)
                if sizes is not None and sizes[1:].min() > 0 and np.diff(sizes[1:, 0]).max() < 1e-3:
                    yield Fit(sizes, baseline, name, record.played.starts.get(key, 0.0) * scale)


def _fitted(record: Record, baselines: list[tuple[str, Reals]]) -> Fit:
    """The likeliest definition, from its choices alone."""

    def likeliest(fits: list[Fit], runs: int | None) -> Fit:
        sizes = np.stack([fit.sizes for fit in fits], axis=1)
        levels = np.stack([fit.baseline for fit in fits], axis=1)
        chances = softmax(_preferences(record, Fit(sizes, levels, ""), runs))
        own = (chances * record.taken[:, :, None, :runs]).sum(axis=0)
        scores = np.log(own + 1e-4).sum(axis=(0, 2))
        return fits[int((scores > scores.max() - (0.5 if runs else 0.1)).argmax())]

    def scaled(fit: Fit, factors: Any) -> list[Fit]:
        return [fit._replace(sizes=fit.sizes * factor) for factor in factors]

    shapes = [record.t**-power for power in (0, 0.5, 1)]
    plain = [Fit(shape, baselines[i][1], baselines[i][0]) for shape in shapes for i in (0, 4)]
    best = likeliest([f for fit in plain for f in scaled(fit, np.geomspace(0.005, 2.56, 10))], 24)
    others = [best._replace(baseline=level, name=name) for name, level in baselines]
    best = likeliest([f for fit in others for f in scaled(fit, (1, 0.75, 1.33))], 32)
    held = [x / best.sizes[0, 0] for x in record.fractions if 0.7 < x / best.sizes[0, 0] < 1.4]
    return likeliest(scaled(best, [*held, *np.geomspace(0.75, 1.33, 13)]), None)


def _own_preferences(record: Record, due: Reals) -> tuple[str, Reals] | None:
    """A table whose softmax accounts for its choices as well as the definition's does."""
    for name, table in record.played.tables.items():
        runs = table.shape[2]
        own, ours = (
            np.log((softmax(h) * record.taken[..., :runs]).sum(axis=0) + 1e-4).sum()
            for h in (table, due[..., :runs])
        )
        if own > ours - 4 and np.ptp(table) and not np.allclose(table[:, 1:].sum(axis=0), 1):
            return name, table
    return None


def _wrong_table(record: Record, best: Fit, due: Reals) -> Finding | None:
    """A failure, if the preferences that it chooses by are seen to move wrongly."""
    if not (own := _own_preferences(record, due)):
        return None
    name, table = own
    explanation = _named(record, table)
    along_the_gradient = _pushes(record, table) is not None and not explanation
    if along_the_gradient and misfit(record, softmax(due), due).strength < SURE:
        return None
    # Set beside the definition that agrees with it longest, so that the step shown is the fault.
    runs, centred, latest = table.shape[2], table - table.mean(axis=0), None
    for size in [*record.fractions[:3], 0.1]:
        for _, baseline in list(_baselines(record))[:5]:
            ours = _preferences(record, Fit(size + 0 * record.t, baseline, ""), runs)
            differs = ~(np.abs(centred - centred[:, :1] - ours) < _EXACT).all(axis=0)
            if differs.any() and (latest is None or first(differs)[0] > latest[0]):
                latest = *first(differs), ours + table[:, :1], size
    assert latest
    step, run, ours, size = latest
    count, values = record.count[:, step, run], (ours[:, step, run], table[:, step, run])
    arm = int(np.nan_to_num(np.abs(values[0] - values[1]), nan=np.inf).argmax())
    told = (
        f"Its preference for arm {arm + 1} is {written(values[1][arm], 3)}; with α = {brief(size)} "
        f"the definition’s is {written(values[0][arm], 3)}."
    )

    def side(caption: str, h: Reals) -> Side:
        picture = Probabilities(count=count, probability=softmax(h), weight=h, name="preference")
        return Side(caption, h, picture)

    sides = side("the definition’s preferences", values[0]), side(f"your {name}", values[1])
    parting = Parting(*record.place(step, run), told, *sides)
    return Finding("fail", "its preferences follow no accepted rule", explanation, parting)


def _named(record: Record, table: Reals) -> str:
    for _, baseline in _baselines(record):
        if (sizes := _sizes(record, table, baseline)) is not None and sizes[1:].max() < 0:
            return "It goes down the gradient: a better reward makes the arm less likely."
    for told, baseline in _mistaken_baselines(record):
        if _sizes(record, table, baseline) is not None:
            return told
    moves, taken = np.diff(table, axis=1), record.watched.taken[:, :-1]
    if not moves[~taken].any():
        return f"Only the pulled arm’s preference moves. {_RULE}"
    if np.abs(moves.sum(axis=0)).max() > _EXACT and _moves_in_turn(record, table):
        return "It works out π anew for each arm, after some have moved. Work it out once, first."
    if (table % 1 == 0).all():
        return "Its preferences are cut to whole numbers: make them from 0.0, not 0."
    if (moves * (moves * taken).sum(axis=0) >= 0).all():
        return f"The other arms move the same way as the pulled one. {_RULE}"
    return ""


def _moves_in_turn(record: Record, table: Reals) -> bool:
    """Whether each arm moves by the chances that hold once the arms before it have moved."""
    before, after = table[:, :-1], table[:, 1:]
    arms = np.arange(record.arms)
    chances = [softmax(np.where(arms[:, None, None] < arm, after, before))[arm] for arm in arms]
    towards = record.watched.taken[:, :-1] - np.array(chances)
    pushes = ((after - before) * towards).sum(axis=0) / ((towards**2).sum(axis=0) + 1e-30)
    return bool(np.abs(after - before - pushes * towards).max() < 1e-6)


def _explain(record: Record, preferences: Reals) -> str:
    """What is wrong with its choices, given that its preferences are right."""
    rivals = {
        "It applies softmax twice: once is enough to make chances.": softmax(softmax(preferences)),
        "It takes the highest preference, instead of drawing from π.": softmax(1e9 * preferences),
        "It draws from softmax(−H), not softmax(H).": softmax(-preferences),
        "It draws every arm equally often, instead of from π.": softmax(0 * preferences),
    }
    later = record.in_earnest & (np.ptp(preferences, axis=0) > 0)
    fits = (
        t for t, p in rivals.items() if misfit(record, p, preferences, later).strength < SUSPECT
    )
    return next(fits, "Its preferences are right, but it does not choose by their softmax.")
