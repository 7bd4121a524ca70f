"""Running only the agents that changed: no agent's result depends on the others."""

from collections.abc import Callable
from dataclasses import replace

from ..agents import Agent
from ..errors import Cancelled, never
from ..experiment import Experiment
from .results import AgentResult, Result
from .runner import simulate


def same_luck(one: Experiment, other: Experiment) -> bool:
    """Whether an agent would meet the same runs in both."""
    return all(getattr(one, n) == getattr(other, n) for n in ("problem", "runs", "steps", "seed"))


def same_play(one: Agent, other: Agent) -> bool:
    """Whether they differ in their labels at most. A Python file may have been saved since."""
    return not one.outdated and one.model_copy(update={"label": other.label}) == other


def whole(result: Result) -> dict[int, AgentResult]:
    """The agents that have done all their runs and steps, by their places in the experiment."""
    planned = result.experiment.runs, result.experiment.steps
    return {place: a for place, a in placed(result).items() if (a.runs, a.steps) == planned}


def placed(result: Result) -> dict[int, AgentResult]:
    """The agents that have figures so far, by their places in the experiment."""
    if len(result.agents) in (0, len(result.experiment.agents)):
        return dict(enumerate(result.agents))
    labels = result.experiment.labels
    return {labels.index(agent.label): agent for agent in result.agents}


def carried_over(earlier: Result, experiment: Experiment) -> Result:
    """As much of the experiment's result as an earlier one already holds."""
    known = whole(earlier).values() if same_luck(earlier.experiment, experiment) else ()
    kept = []
    for agent, label in zip(experiment.agents, experiment.labels, strict=True):
        if found := next((old for old in known if same_play(old.agent, agent)), None):
            relabelled = found.agent.model_copy(update={"label": agent.label})
            kept.append(replace(found, agent=relabelled, label=label))
    if len(kept) == len(experiment.agents):
        return Result(experiment, 1, earlier.seconds, tuple(kept))
    return Result(experiment, 0, 0, tuple(kept))


def complete(
    start: Result, report: Callable[[Result], object] | None = None, cancelled: Cancelled = never
) -> Result:
    """Run the agents that `start` lacks, and merge them into it."""
    experiment, kept = start.experiment.pinned(), whole(start)
    labels = experiment.labels
    missing = [place for place in range(len(labels)) if place not in kept]
    if not missing:
        return start

    def merged(part: Result) -> Result:
        agents = kept | {
            place: replace(agent, label=labels[place])
            for place, agent in zip(missing, part.agents, strict=False)
        }
        in_order = tuple(agents[place] for place in sorted(agents))
        return Result(experiment, part.progress, part.seconds, in_order)

    rest = experiment.edit(agents=[experiment.agents[place] for place in missing])
    return merged(simulate(rest, report and (lambda part: report(merged(part))), cancelled))
