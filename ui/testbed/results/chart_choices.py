"""The charts that can be chosen, and the plots that make up each."""

from collections.abc import Callable
from functools import partial

from banditlab.display import Chart
from banditlab.experiment import Experiment
from banditlab.plot import Plot
from banditlab.testbed.counting.statistics import PERCENTILES
from banditlab.testbed.results import REWARDS, Measure, interval_caveat

from ..view_state import ViewState
from . import bar_plots, curve_plots, share_plot

CHART_NAMES: dict[Chart, str] = {
    "overview": "Overview",
    "reward": "Reward",
    "optimal": "Optimal",
    "regret": "Regret",
    "shares": "Shares",
    "by-rank": "By rank",
    "histogram": "Histogram",
    "arms": "Arms",
    "winners": "Winners",
}
CHART_PURPOSES = (
    "Reward, optimal pulls and regret together",
    "The reward at each step, or its running average",
    "How often the best arm is pulled",
    "What has been lost so far against always pulling the best arm",
    "Each arm’s share of the pulls over time",
    "Which arms the regret comes from",
    "How final regret differs from run to run",
    "The rewards that each arm pays in the first run",
    "How often each agent names the right arm as the best",
)
#: The charts of the overview, in its order.
CURVES: tuple[Chart, ...] = ("reward", "optimal", "regret")
_FIXED_KEYS: dict[Chart, str] = {
    "by-rank": "Each bar is a gap times its pulls; an agent’s bars add up to its regret.",
    "shares": "One band for each arm, in order from the bottom: its mean share over the runs.",
}
Maker = Callable[[ViewState], Plot]


def makers(experiment: Experiment) -> list[Maker]:
    """For each plot of the chosen chart, the function that makes it."""
    if experiment.sweep:
        return [curve_plots.study]
    display = experiment.display
    measures: tuple[Measure, ...] = (
        "average" if display.running_average else "reward",
        "optimal",
        "regret",
    )
    reward, optimal, regret = (partial(curve_plots.curves, measure=m) for m in measures)
    if display.chart == "winners":  # among equal arms there is no regret to show
        return [bar_plots.winners, *([] if bar_plots.equal_arms(experiment) else [regret])]
    charts: dict[Chart, list[Maker]] = {
        "overview": [reward, optimal, regret],
        "reward": [reward],
        "optimal": [optimal],
        "regret": [regret],
        "shares": [share_plot.shares],
        "by-rank": [bar_plots.by_rank],
        "histogram": [bar_plots.final_regrets],
        "arms": [bar_plots.arms],
    }
    return charts[display.chart]


def key(scene: ViewState) -> str:
    """What the bands, bars and shapes stand for."""
    experiment = scene.experiment
    overlaid = (
        experiment.display.chart in ("overview", "regret", "winners") and not experiment.sweep
    )
    drawn = curve_plots.drawn_bounds(scene) if overlaid and experiment.display.bounds else []
    notes = dict.fromkeys(f"{bound.name} bound – {bound.note}." for bound in drawn if bound.note)
    return " ".join(filter(None, (_shading(scene), *notes)))


def _shading(scene: ViewState) -> str:
    display, sweep = scene.experiment.display, scene.experiment.sweep
    rewards = (sweep.measure if sweep else display.chart) in {"overview", *REWARDS}
    caveat = f" {interval_caveat(scene.experiment)}".rstrip() if rewards else ""
    if sweep:
        return f"Error bars: 95 % confidence interval of the mean.{caveat}"
    if display.chart == "arms":
        return "Width: how likely a reward is. ◆ The true mean. Strongest gold: the best arm."
    if display.chart == "shares" and scene.experiment.problem.context_size:
        return "From the bottom: pulls of the best arm for their context, the 2nd best, and so on."
    if display.chart in _FIXED_KEYS:
        return _FIXED_KEYS[display.chart]
    if display.chart == "winners" and bar_plots.equal_arms(scene.experiment):
        return "No arm is better than another, so every winner is a false positive."
    if display.chart == "histogram" or not curve_plots.banded(scene):
        return ""
    ghosts = " Faint: before the last change." if scene.ghosts else ""
    if not display.percentiles:
        return f"Bands: 95 % confidence interval of the mean.{caveat}{ghosts}"
    if display.chart == "optimal":
        return f"No percentiles: a single pull is optimal or not.{ghosts}"
    runs = max(agent.spread.runs for agent in scene.agents.values())
    low, high = PERCENTILES
    return (
        f"Bands: {low}th to {high}th percentile of single runs "
        f"(the first {runs}, at up to 200 steps).{ghosts}"
    )
