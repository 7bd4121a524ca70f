"""Running a parameter study: each point has the figures of a plain experiment with the seed."""

import itertools
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace

import numpy as np

from ..agents import Agent
from ..errors import Cancelled, never
from ..experiment import Experiment
from ..numerics.arrays import Reals
from ..settings import Parameter
from ..sweep import Sweep
from .batch import split
from .counting.statistics import Figure, interval_factor
from .results import Outcome, PerRun, figures_of, joined
from .reuse import same_luck, same_play
from .work import parts
from .work.scheduler import Scheduler


@dataclass(frozen=True)
class StudyLine:
    """One agent's figures along the swept values. An agent that is not varied has one point."""

    label: str
    parameter: Parameter | None
    runs: int
    #: Every planned value (NaN if not varied); `figures` covers those done so far.
    values: tuple[float, ...]
    figures: tuple[Mapping[str, Figure], ...] = ()

    def along(self, measure: str) -> tuple[Reals, Reals, Reals]:
        """The values done, the measure at each, and the half-width of its 95 % interval."""
        done = [point.get(measure, (np.nan, np.nan)) for point in self.figures]
        mean, error = np.array(done, float).reshape(-1, 2).T
        return np.array(self.values[: len(done)]), mean, interval_factor(self.runs) * error


@dataclass(frozen=True)
class StudyResult(Outcome):
    """A line for each agent, in the experiment's order."""

    lines: tuple[StudyLine, ...]

    def __iter__(self) -> Iterator[StudyLine]:
        return iter(self.lines)

    @property
    def axis_name(self) -> str:
        varied = [line.parameter for line in self.lines if line.parameter]
        if len({parameter.title for parameter in varied}) == 1:
            return f"{varied[0].title} {varied[0].symbol}".strip()
        return ", ".join(dict.fromkeys(parameter.symbol or parameter.title for parameter in varied))


def study(
    experiment: Experiment,
    sweep: Sweep,
    report: Callable[[StudyResult], object] | None = None,
    cancelled: Cancelled = never,
    earlier: StudyResult | None = None,
) -> StudyResult:
    """Run every point, and `report` as it goes. If `cancelled`, return the whole points.

    Lines that an `earlier` study already holds are not run again.
    """
    started = time.perf_counter()
    experiment = experiment.pinned()
    result = head_start(experiment, sweep, earlier)
    lines = list(result.lines)
    missing = [place for place, line in enumerate(lines) if not line.figures]
    if earlier and not missing:
        return replace(result, progress=1, seconds=earlier.seconds)
    jobs = _jobs(experiment, sweep, missing)
    growing = _GrowingLines(lines, jobs)
    scheduler = Scheduler(parts.of_figures([point for point, _ in jobs], len(lines)))
    with closing(scheduler.play(cancelled)) as news:
        for part, results in news:
            for place, per_run in results.items():
                growing.add(part, place, per_run)
            progress = scheduler.progress if any(growing.due) else 1
            result = StudyResult(experiment, progress, time.perf_counter() - started, tuple(lines))
            if report:
                report(result)
    return result


def head_start(experiment: Experiment, sweep: Sweep, earlier: StudyResult | None) -> StudyResult:
    """The study's lines: whole where an earlier study already holds them, and otherwise empty."""
    lines = [StudyLine(label, None, experiment.runs, (np.nan,)) for label in experiment.labels]
    for vary in sweep.vary:
        varied = experiment.varied(vary)
        values = tuple(vary.grid(sweep.scale, whole=varied.type == "whole"))
        for place in [vary.agent - 1] if vary.agent else range(len(lines)):
            lines[place] = replace(lines[place], parameter=varied, values=values)
    if earlier and same_luck(earlier.experiment, experiment):
        for place, (agent, line) in enumerate(zip(experiment.agents, lines, strict=True)):
            for old_agent, old in zip(earlier.experiment.agents, earlier.lines, strict=True):
                same_grid = old.parameter == line.parameter and (
                    line.parameter is None or old.values == line.values
                )
                unchanged = same_play(old_agent, agent) and not agent.paths
                if unchanged and same_grid and len(old.figures) == len(old.values):
                    lines[place] = replace(line, figures=old.figures)
    return StudyResult(experiment, 0, 0, tuple(lines))


#: A plain experiment, and the line that each of its agents extends.
_Job = tuple[Experiment, list[int]]


class _GrowingLines:
    """Extends the lines point by point, whichever batch of whichever point is done first."""

    def __init__(self, lines: list[StudyLine], jobs: list[_Job]) -> None:
        self._lines, self._jobs = lines, jobs
        #: Each line's points to come, as a job's number and an agent's place.
        self.due = [deque[tuple[int, int]]() for _ in lines]
        for job, (_, owners) in enumerate(jobs):
            for place, owner in enumerate(owners):
                self.due[owner].append((job, place))
        self._batches: dict[tuple[int, int], dict[int, PerRun]] = defaultdict(dict)

    def add(self, part: parts.Part, place: int, per_run: PerRun) -> None:
        self._batches[part.point, place][part.runs.start] = per_run
        owner = self._jobs[part.point][1][place]
        due = self.due[owner]
        while due and len(self._batches[due[0]]) == len(split(point := self._jobs[due[0][0]][0])):
            batches = sorted(self._batches.pop(due.popleft()).items())
            all_runs = joined([batch for _, batch in batches])
            figures = figures_of(all_runs, finite_variance=point.problem.finite_variance)
            line, in_order = self._lines[owner], {"optimal": figures["optimal"], **figures}
            self._lines[owner] = replace(line, figures=(*line.figures, in_order))


def _jobs(experiment: Experiment, sweep: Sweep, owners: list[int]) -> list[_Job]:
    """What there is to run for these lines."""
    if sweep.of_problem:
        points = experiment.points(sweep.vary[0], sweep.scale).values()
        return [(_with_agents(one, [one.agents[o] for o in owners]), owners) for one in points]
    settings = [[agent] if n in owners else [] for n, agent in enumerate(experiment.agents)]
    for vary in sweep.vary:
        if (owner := (vary.agent or 1) - 1) in owners:
            points = experiment.points(vary, sweep.scale).values()
            settings[owner] = [point.agents[0] for point in points]
    # One point of every line in turn, so that the lines grow together.
    rounds = itertools.zip_longest(*settings)
    turns = [(owner, agent) for agents in rounds for owner, agent in enumerate(agents) if agent]
    return [(_with_agents(experiment, [a for _, a in turns]), [o for o, _ in turns])]


def _with_agents(experiment: Experiment, agents: list[Agent]) -> Experiment:
    """Each has been checked as a point, and together they may pass the limits on curves."""
    return experiment.model_copy(update={"sweep": None, "agents": tuple(agents)})
