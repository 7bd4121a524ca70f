"""What the testbed reports. Results never change, so they can cross threads."""

import functools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..agents import Agent
from ..experiment import Experiment
from ..numerics.arrays import Indices, Reals
from .counting.arm_pulls import ArmPulls
from .counting.statistics import Curve, Figure

#: Reward at each step, its running average, the share of optimal pulls, and cumulative regret.
Measure = Literal["reward", "average", "optimal", "regret"]
MEASURES: tuple[Measure, ...] = ("reward", "average", "optimal", "regret")
#: The names of `AgentResult.figures`, for axes and table heads.
FIGURE_NAMES = {
    "reward": "Mean reward",
    "late-reward": "Mean reward, last half",
    "regret": "Final regret",
    "optimal": "Optimal, last tenth",
    "named-winner": "Names a winner",
    "right-winner": "Names the right winner",
}
SHARES = frozenset({"optimal", "named-winner", "right-winner"})
#: The measures and figures that have no standard error where rewards have infinite variance.
REWARDS = frozenset({"reward", "average", "late-reward"})
#: Each run's own figures, by name.
PerRun = Mapping[str, Reals]


def joined(batches: Sequence[PerRun]) -> PerRun:
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def figures_of(per_run: PerRun, *, finite_variance: bool) -> dict[str, Figure]:
    figures = {name: Figure.of(values) for name, values in per_run.items()}
    unknown = () if finite_variance else REWARDS & set(figures)
    return figures | {name: Figure(figures[name].mean, math.nan) for name in unknown}


def measure_name(measure: Measure, experiment: Experiment) -> str:
    return {
        "reward": "Reward at each step",
        "average": "Average reward so far",
        "optimal": "Share of optimal pulls",
        "regret": experiment.problem.regret_name,
    }[measure]


def interval_caveat(experiment: Experiment) -> str:
    """Why rewards are shown without bands or errors; empty if they have them."""
    problems = [experiment.problem]
    if (sweep := experiment.sweep) and sweep.of_problem:
        problems = [p.problem for p in experiment.points(sweep.vary[0], sweep.scale).values()]
    if all(problem.finite_variance for problem in problems):
        return ""
    return "Rewards get no error or interval where their variance is infinite."


def last_part(steps: int, parts: int) -> int:
    """How many steps make up the last tenth, or half, of a run."""
    return max(1, steps // parts)


@dataclass(frozen=True)
class Spread:
    """How the first batch's single runs differ, at some steps."""

    runs: int
    steps: Indices
    #: The `PERCENTILES`, ``(checkpoint, 2)``. There are none for "optimal", which is 0 or 1.
    percentiles: Mapping[Measure, Reals]


@dataclass(frozen=True)
class AgentResult:
    """One agent's statistics over the runs and steps done so far."""

    agent: Agent
    label: str
    curves: Mapping[Measure, Curve]
    #: Each run's own figures, by name, in one array for each batch.
    batches: tuple[PerRun, ...]
    spread: Spread
    #: Mean Δ(a)·N(a) and N(a), from the best arm to the worst; None if means move or runs are cut.
    regret_by_rank: Reals | None
    pulls_by_rank: Reals | None
    #: Each arm's share of the pulls over time; None where there are too many arms to follow.
    pulls: ArmPulls | None

    @property
    def runs(self) -> int:
        return self.curves["regret"].runs

    @property
    def steps(self) -> int:
        return len(self.curves["regret"].mean)

    @functools.cached_property
    def per_run(self) -> PerRun:
        """Each run's ``reward`` (mean per step) and ``regret``.

        Runs that reached the last step add ``optimal`` (share in the last tenth) and
        ``late-reward`` (mean in the last half), and by the agent's `winner_rule`,
        ``named-winner`` and ``right-winner`` (0 or 1; a right winner beats every other arm).
        """
        return joined(self.batches)

    @functools.cached_property
    def figures(self) -> Mapping[str, Figure]:
        """The means of `per_run`. Runs that were cut short give ``optimal`` no standard error."""
        share = self.curves["optimal"].mean[-last_part(self.steps, 10) :].mean()
        finite = not np.isnan(self.curves["reward"].scatter[0])
        figures = figures_of(self.per_run, finite_variance=finite)
        return {"optimal": Figure(float(share), math.nan), **figures}

    @property
    def reward(self) -> Figure:
        return self.figures["reward"]

    @property
    def regret(self) -> Figure:
        return self.figures["regret"]

    @property
    def optimal(self) -> Figure:
        return self.figures["optimal"]

    def __repr__(self) -> str:
        """Short, since a notebook shows it."""
        figures = (f"{name} {figure.mean:.4g}" for name, figure in self.figures.items())
        return f"<{self.label}: {', '.join(figures)}>"

    def __add__(self, later: "AgentResult") -> "AgentResult":
        """The result over these runs and a later batch."""

        def pooled(mine: Reals | None, theirs: Reals | None) -> Reals | None:
            if mine is None or theirs is None:
                return None
            return np.average([mine, theirs], axis=0, weights=[self.runs, later.runs])

        return AgentResult(
            self.agent,
            self.label,
            {measure: curve + later.curves[measure] for measure, curve in self.curves.items()},
            self.batches + later.batches,
            self.spread,
            pooled(self.regret_by_rank, later.regret_by_rank),
            pooled(self.pulls_by_rank, later.pulls_by_rank),
            self.pulls and later.pulls and self.pulls.pooled(later.pulls, (self.runs, later.runs)),
        )


@dataclass(frozen=True)
class Outcome:
    """How far an experiment has come."""

    experiment: Experiment
    #: From 0 to 1.
    progress: float
    seconds: float

    @property
    def partial(self) -> bool:
        return self.progress < 1

    @property
    def seconds_left(self) -> float:
        return self.seconds * (1 / self.progress - 1) if self.progress else math.inf


@dataclass(frozen=True)
class Result(Outcome):
    """A plain experiment's statistics. `agents` is empty until the first steps are done."""

    agents: tuple[AgentResult, ...] = ()

    def __iter__(self) -> Iterator[AgentResult]:
        return iter(self.agents)

    def __contains__(self, wanted: object) -> bool:
        return any(wanted is agent or wanted == agent.label for agent in self.agents)

    def __getitem__(self, key: str | int) -> AgentResult:
        """An agent by its label, or by its place from 0."""
        return {a.label: a for a in self.agents}[key] if isinstance(key, str) else self.agents[key]
