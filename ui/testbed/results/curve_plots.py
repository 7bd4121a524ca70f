"""The plots of a measure against steps, and of a parameter study."""

import functools
import math
from dataclasses import replace

import numpy as np

from banditlab.bounds import Bound, bounds
from banditlab.numerics.arrays import Indices, Reals
from banditlab.plot import Axis, Band, Line, Plot, Style, Ticks
from banditlab.testbed.results import FIGURE_NAMES, SHARES, AgentResult, Measure, measure_name
from banditlab.testbed.reuse import same_luck
from banditlab.testbed.study import StudyResult
from banditlab.text.words import brief

from ...charts.thinning import spaced
from ...theme import YOU
from ..view_state import ViewState

_FEWEST_BANDED = 20
#: A bound may stretch the axis to this many times the data's height; a higher one is cut off.
_ROOM_FOR_BOUNDS = {False: 3, True: 100}
_AXIS_TITLES = {"reward": "Mean reward", "average": "Mean reward", "optimal": "Optimal pulls"}


@functools.lru_cache(maxsize=2)
def _steps(count: int) -> Reals:
    return np.arange(1.0, count + 1)


def curves(scene: ViewState, measure: Measure) -> Plot:
    experiment, display = scene.experiment, scene.experiment.display
    steps = _steps(max([experiment.steps, *(pin.result.steps for pin in scene.pins)]))

    def line(tag: str, player: int, agent: AgentResult) -> Line:
        return Line(tag, player, steps[: agent.steps], agent.curves[measure].mean)

    lines = [
        replace(line(f"Before: {ghost.label}", scene.players[place], ghost), style="ghost")
        for place, ghost in scene.ghosts.items()
        if place not in scene.hidden and not any(pin.result is ghost for pin in scene.pins)
    ]
    for pin in scene.pins:
        tag = pin.result.label + ("" if same_luck(pin.experiment, experiment) else ", as set then")
        lines.append(replace(line(tag, pin.player, pin.result), style="pinned"))
    for place, agent in scene.agents.items():
        band = _band(agent, measure, percentiles=display.percentiles) if banded(scene) else None
        lines.append(replace(line(scene.tags[place], scene.players[place], agent), band=band))

    title = measure_name(measure, experiment)
    last = max(2, experiment.steps)
    x = Axis("Step", 1 if display.log_steps else 0, last, log=display.log_steps, whole=True)
    if measure == "optimal":
        return Plot(title, x, Axis(_AXIS_TITLES[measure], 0, 1, percent=True), tuple(lines))
    if measure != "regret":
        return Plot(title, x, Axis.around(_AXIS_TITLES[measure], _extremes(lines)), tuple(lines))
    heights = [np.zeros(1), *_extremes(lines)]
    y = Axis.around(title, heights, log=display.log_regret)
    if scene.agents and display.bounds:
        overlays = [_overlay(scene, bound) for bound in drawn_bounds(scene)]
        ceiling = max(part.max() for part in heights) * _ROOM_FOR_BOUNDS[y.log]
        heights += [overlay.y[-1:] for overlay in overlays if (overlay.y[-1:] <= ceiling).all()]
        y, lines = Axis.around(title, heights, log=y.log), overlays + lines
    heading = "regret" if experiment.problem.stationary else title.lower()
    return Plot(f"Cumulative {heading}", x, y, tuple(lines))


def banded(scene: ViewState) -> bool:
    """Slow motion's first few runs go without bands, which would dwarf the curves."""
    return scene.runs > 1 and scene.runs >= min(_FEWEST_BANDED, scene.experiment.runs)


def drawn_bounds(scene: ViewState) -> list[Bound]:
    return [
        bound
        for bound in bounds(scene.experiment)
        if not bound.refusal
        and bound_title(scene, bound) not in scene.hidden_bounds
        and bound.agent not in scene.hidden
    ]


def bound_title(scene: ViewState, bound: Bound) -> str:
    """Its name, and whose it is where several agents have one of that name."""
    namesakes = sum(other.name == bound.name for other in bounds(scene.experiment))
    noun = "slope" if bound.asymptotic else "lower bound" if bound.lower else "bound"
    name = f"{bound.name} {noun}"
    if bound.agent is None or namesakes == 1:
        return name
    return f"{name} for {scene.tags[bound.agent]}"


def _overlay(scene: ViewState, bound: Bound) -> Line:
    last = scene.experiment.steps
    steps = np.union1d(spaced(0, last, 100), spaced(0, last, 60, log=True)) + 1
    player = YOU if bound.agent is None else scene.players[bound.agent]
    values = np.asarray(bound.at(steps), float)
    known = np.isfinite(values)
    return Line(bound_title(scene, bound), player, steps[known], values[known], "bound")


def _band(agent: AgentResult, measure: Measure, *, percentiles: bool) -> Band | None:
    if percentiles and measure == "optimal":
        return None
    if percentiles:
        return _fixed(agent.spread.steps, *agent.spread.percentiles[measure].T)

    def confidence(indices: Indices) -> tuple[Reals, Reals, Reals]:
        return indices + 1, *agent.curves[measure][indices].band()

    return confidence


def _extremes(lines: list[Line]) -> list[Reals]:
    parts = [np.array([line.y.min(), line.y.max(), line.y[0]]) for line in lines]
    for line in lines:
        if line.band:
            _, low, high = line.band(spaced(0, len(line.y), 50))
            # The wide bands of a handful of runs would squash the curves.
            reach = 2 * max(np.ptp(line.y), abs(line.y).max())
            parts += [np.maximum(low, line.y.min() - reach).min(keepdims=True, initial=np.inf)]
            parts += [np.minimum(high, line.y.max() + reach).max(keepdims=True, initial=-np.inf)]
    return parts


def study(scene: ViewState) -> Plot:
    result, sweep = scene.result, scene.experiment.sweep
    if not isinstance(result, StudyResult) or sweep is None:
        return Plot.blank("Parameter study", "")
    x = _swept_axis(result, log=sweep.scale == "log")
    lines, heights = [], []
    for place, found in enumerate(result.lines):
        values, mean, half = found.along(sweep.measure)
        if place in scene.hidden or not np.isfinite(mean).any():
            continue
        if found.parameter is None:
            values, mean, half = np.array([x.low, x.high]), mean.repeat(2), half.repeat(2)
        edges = values, mean - half, mean + half
        heights += [mean, *edges[1:]]
        style: Style = "points" if found.parameter else "level"
        lines.append(Line(found.label, scene.players[place], values, mean, style, _fixed(*edges)))
    name = FIGURE_NAMES[sweep.measure]
    title = scene.experiment.problem.regret_name if sweep.measure == "regret" else name
    log = sweep.measure == "regret" and scene.experiment.display.log_regret
    y = replace(Axis.around(title, heights, log=log), percent=sweep.measure in SHARES)
    absent = not lines and not result.partial and sweep.measure.endswith("winner")
    message = "When the means move, bandits name no winner: choose another measure." * absent
    varied = result.axis_name
    varied = (
        varied[0].lower() + varied[1:] if varied[:2].isascii() and varied[:2].istitle() else varied
    )
    return Plot(f"{name} against {varied}", x, y, tuple(lines), message=message)


def _fixed(x: Reals, low: Reals, high: Reals) -> Band:
    return lambda _: (x, low, high)


def _swept_axis(result: StudyResult, *, log: bool) -> Axis:
    values = sorted({v for line in result.lines if line.parameter for v in line.values})
    low, high = values[0], values[-1]
    if log:
        margin = (high / low) ** 0.03 if high > low else 2
        return Axis(result.axis_name, low / margin, high * margin, True, ticks=_halvings(values))
    margin = (high - low) * 0.03 or 1
    whole = all(value == round(value) for value in values)
    return Axis(result.axis_name, low - margin, high + margin, whole=whole)


def _halvings(values: list[float]) -> Ticks | None:
    """Ticks such as 1/128, if the values are powers of two."""
    if len(values) > 14 or any(abs(math.remainder(math.log2(v), 1)) > 1e-6 for v in values):
        return None
    return tuple((value, f"1/{1 / value:.0f}" if value < 1 else brief(value)) for value in values)
