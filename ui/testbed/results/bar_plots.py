"""The plots that look inside the average. Each agent has a row, and all rows share a scale."""

import functools
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from banditlab.agents.base import MOST_PULLED
from banditlab.experiment import Experiment
from banditlab.numerics.arrays import Reals
from banditlab.plot import TRUTH, Axis, Note, Patch, Plot, Spot, Tag
from banditlab.testbed.single_runs.run_distributions import (
    first_means,
    grouped,
    histogram,
    verdicts,
)
from banditlab.text.words import Words, brief, counted, decimals_for, percent

from ...charts.scale import Scale
from ..view_state import ViewState

MOST_BARS = 50
#: The part of a row's height that its tallest bar may take.
_FILL = 0.74
#: The top row needs no gap above it, only room for its numbers.
_UNUSED = 0.14
_UNFINISHED = "The bars appear when the runs reach their last step."


@dataclass(frozen=True)
class _Row:
    place: int
    heights: Reals
    explanations: list[str]
    notes: list[str] = field(default_factory=list)
    runs: list[int] = field(default_factory=list)
    #: Follows the agent's name beside the row.
    suffix: str = ""


def _rows(scene: ViewState, title: str, x: Axis, y: Axis, edges: Reals, rows: list[_Row]) -> Plot:
    """Bars between `edges`; `y` is the axis of one row."""
    patches, notes, spots, tags, ticks = [], [], [], [], []
    gaps = np.diff(edges) * (0.14 if rows[0].notes else 0.05)
    left, right, scale = edges[:-1] + gaps, edges[1:] - gaps, _FILL / y.high
    corners = np.column_stack([left, left, right, right]).ravel()
    marks = Scale.of(y, 0, 5 if len(rows) == 1 else 3).ticks_of(y, 1)
    if len(rows) > 6 or (rows[0].notes and len(rows) > 1):
        marks = marks[:1]
    elif len(rows) > 3:
        marks = marks[:: len(marks) - 1 or 1]
    for base, row in enumerate(reversed(rows)):
        player = scene.players[row.place]
        # However rare, a bar stays tall enough to be seen and clicked.
        tops = np.where(row.heights > 0, np.maximum(row.heights * scale, 0.005 * len(rows)), 0)
        patches.append(Patch(player, corners, base + np.outer(tops, (0, 1, 1, 0)).ravel()))
        tags.append(Tag(scene.tags[row.place] + row.suffix, player, base + _FILL / 2))
        ticks += [(base + at * scale, text) for at, text in marks]
        for bar, explanation in enumerate(row.explanations):
            low, high = edges[bar : bar + 2]
            run = row.runs[bar] if row.runs else None
            text = f"{scene.tags[row.place]}\n{explanation}"
            if explanation:
                opens = None if run is None else (row.place, run)
                spots.append(Spot(low, high, base, base + 0.95, text, opens))
            if row.notes:
                notes.append(Note((low + high) / 2, base + tops[bar], row.notes[bar], high - low))
    stacked = Axis(y.title, 0, len(rows) - _UNUSED, ticks=tuple(ticks))
    spots.sort(key=lambda spot: -spot.bottom)
    return Plot(title, x, stacked, (), tuple(patches), tuple(notes), tuple(spots), tuple(tags))


def final_regrets(scene: ViewState) -> Plot:
    title = "Final regret of single runs"
    agents = {
        p: agent for p, agent in scene.agents.items() if agent.steps == scene.experiment.steps
    }
    if not agents:
        return Plot.blank(title, _UNFINISHED)
    edges, parts = histogram(list(agents.values()))
    rows = []
    for (place, agent), (counts, examples) in zip(agents.items(), parts, strict=True):
        explanations = [
            f"{counted(count, 'run')} with regret from {brief(low)} to {brief(high)}" * bool(count)
            for count, low, high in zip(counts, edges[:-1], edges[1:], strict=True)
        ]
        rows.append(_Row(place, counts / agent.runs, explanations, runs=examples.tolist()))
    name = f"{scene.experiment.problem.regret_name} at step {scene.experiment.steps}"
    y = Axis("Share of runs", 0, max(row.heights.max() for row in rows), percent=True)
    return _rows(scene, title, Axis(name, edges[0], edges[-1]), y, edges, rows)


def by_rank(scene: ViewState) -> Plot:
    title = "Where the regret comes from"
    if not scene.experiment.problem.stationary:
        return Plot.blank(title, "Regret splits into Δ(a)·N(a) only while the means stay put.")
    rows = []
    for place, agent in scene.agents.items():
        if agent.regret_by_rank is None or agent.pulls_by_rank is None:
            continue
        edges, regrets = grouped(agent.regret_by_rank, MOST_BARS)
        pulls = grouped(agent.pulls_by_rank, MOST_BARS)[1]
        explanations = [
            f"Rank {low + 1}{f' to {high}' * bool(high > low + 1)}: regret {brief(regret)} "
            f"from {brief(count)} pulls"
            for low, high, regret, count in zip(edges[:-1], edges[1:], regrets, pulls, strict=True)
        ]
        decimals = decimals_for(regrets.max() / 10)
        rows.append(_Row(place, regrets, explanations, [f"{r:.{decimals}f}" for r in regrets]))
    if not rows:
        return Plot.blank(title, _UNFINISHED)
    x = _numbered("Rank of the arm (1 is the best)", scene.experiment.problem.arms)
    y = Axis("Mean Δ(a)·N(a)", 0, max(row.heights.max() for row in rows) or 1)
    return _rows(scene, title, x, y, edges + 0.5, rows)


def winners(scene: ViewState) -> Plot:
    title = "Which arm is named the winner"
    found = {p: shares for p, agent in scene.agents.items() if (shares := verdicts(agent))}
    if not found:
        still = scene.experiment.problem.stationary
        return Plot.blank(
            title, _UNFINISHED if still else "No arm is the best while the means move."
        )
    equal = equal_arms(scene.experiment)
    names = ("Right winner", "False positive" if equal else "Wrong winner", "No winner")[equal:]
    rules = {place: scene.agents[place].agent.winner_rule for place in found}
    rows = []
    for place, shares in found.items():
        # At an exact half the winners round up and "no winner" down, or they would make 100.1 %.
        notes = [_share(share) for share in np.add(shares, (1e-12, 1e-12, -1e-12))[equal:]]
        explanations = [
            f"{name} in {note} of runs, by {rules[place]}"
            for name, note in zip(names, notes, strict=True)
        ]
        suffix = f": {MOST_PULLED}" if rules[place] == MOST_PULLED else ""
        rows.append(_Row(place, np.array(shares[equal:]), explanations, notes, suffix=suffix))
    name = "Verdict, on arms that are all equal" if equal else "Verdict"
    x = Axis(name, -0.5, len(names) - 0.5, ticks=tuple(enumerate(names)))
    y = Axis("Share of runs", 0, 1, percent=True)
    return _rows(scene, title, x, y, np.arange(len(names) + 1) - 0.5, rows)


def arms(scene: ViewState) -> Plot:
    problem, means = scene.experiment.problem, _means(scene.experiment)
    words, shown = Words.of(problem, revealed=True), means[:MOST_BARS]
    patches, notes = [], []
    for arm, mean in enumerate(shown, 1):
        rewards = problem.distribution(mean, arm - 1)
        values, widths = rewards.values, 0.4 * rewards.weights
        if rewards.discrete:
            values = np.add.outer(values, (-0.02, -0.02, 0.02, 0.02)).ravel()
            widths = np.outer(widths, (0, 1, 1, 0)).ravel()
        else:
            widths = widths / rewards.weights.max()
        x, y = arm + np.r_[widths, -widths[::-1]], np.r_[values, values[::-1]]
        patches.append(Patch(TRUTH, x, y, 0.55 if mean == means.max() else 0.22))
        notes.append(Note(arm, mean, words.number(mean), 1))
    up = Axis.around("Reward", [patch.y for patch in patches])
    spots = []
    for arm, mean in enumerate(shown):
        best = ", the best" if mean == means.max() else ""
        text = f"Arm {arm + 1}\ntrue mean {words.number(mean)}{best}"
        spots.append(Spot(arm + 0.5, arm + 1.5, up.low, up.high, text))
    name = "Arm" if len(shown) == len(means) else f"Arm (the first {len(shown)} of {len(means)})"
    across = _numbered(name, len(shown))
    when = ", in its first context" if problem.context_size else ", at step 1"
    title = "Rewards and true means in run 1" + when * (not problem.stationary)
    truths = tuple(enumerate(shown.tolist(), 1))
    return Plot(title, across, up, (), tuple(patches), tuple(notes), tuple(spots), truths=truths)


def _share(share: float) -> str:
    """Never rounded to all or to none."""
    return percent(share) if 1e-9 < min(share, 1 - share) < 0.001 else f"{100 * share:z.1f} %"


def _numbered(title: str, count: int) -> Axis:
    ticks = tuple((n, str(n)) for n in range(1, count + 1)) if count <= 20 else None
    return Axis(title, 0.5, count + 0.5, whole=True, ticks=ticks)


def equal_arms(experiment: Experiment) -> bool:
    return experiment.problem.stationary and not np.ptp(_means(experiment))


def _means(experiment: Experiment) -> Reals:
    setting = {name: getattr(experiment, name) for name in ("problem", "runs", "steps", "seed")}
    return _cached_means(**setting)


@functools.lru_cache(maxsize=2)
def _cached_means(**setting: Any) -> Reals:
    return first_means(Experiment(**setting))
