"""All that decides what the charts show."""

import functools
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from banditlab.experiment import Experiment
from banditlab.own.agent import PythonAgent
from banditlab.players import Colours, players
from banditlab.testbed.results import AgentResult, Result
from banditlab.testbed.reuse import placed, whole
from banditlab.testbed.study import StudyResult
from banditlab.text.labels import numbered


@dataclass(frozen=True)
class Pin:
    """A curve that stays as the experiment changes."""

    result: AgentResult
    experiment: Experiment
    player: int


@dataclass(frozen=True)
class ViewState:
    """Agents are known by their places in the experiment, from 0."""

    experiment: Experiment
    result: Result | StudyResult | None = None
    hidden: frozenset[int] = frozenset()
    #: What agents did before their last change.
    ghosts: Mapping[int, AgentResult] = field(default_factory=dict)
    pins: tuple[Pin, ...] = ()
    #: The names of bounds that hold but are switched off.
    hidden_bounds: frozenset[str] = frozenset()
    colours: Colours = ()

    @functools.cached_property
    def agents(self) -> dict[int, AgentResult]:
        """The results to draw."""
        found = placed(self.result) if isinstance(self.result, Result) else {}
        return {place: agent for place, agent in found.items() if place not in self.hidden}

    @functools.cached_property
    def whole_agents(self) -> dict[int, AgentResult]:
        """The results that are complete, hidden or not."""
        return whole(self.result) if isinstance(self.result, Result) else {}

    @property
    def runs(self) -> int:
        """How many runs the curves average."""
        return max((agent.runs for agent in self.agents.values()), default=0)

    @functools.cached_property
    def players(self) -> list[int]:
        return players(self.experiment.agents, self.colours)

    @functools.cached_property
    def labels(self) -> list[str]:
        if isinstance(self.result, StudyResult):
            return [line.label for line in self.result.lines]
        return list(self.experiment.labels)

    @functools.cached_property
    def tags(self) -> list[str]:
        return short_labels(self.experiment)


def needs_result(experiment: Experiment) -> bool:
    """Every chart does, but for the one of the arms themselves."""
    return bool(experiment.sweep) or experiment.display.chart != "arms"


def short_labels(experiment: Experiment) -> list[str]:
    """Just enough of each label to tell the agents apart."""
    kinds = Counter(agent.kind for agent in experiment.agents)
    titles, labels = experiment.titles(experiment.agents), []
    for agent, title in zip(experiment.agents, titles, strict=True):
        if agent.label or isinstance(agent, PythonAgent):
            labels.append(str(title))
        elif kinds[agent.kind] == 1:
            labels.append(title.name)
        else:
            details = ", ".join(title.details)
            labels.append(details if details and len(kinds) == 1 else str(title))
    return list(numbered(labels))
