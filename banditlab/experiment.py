"""An experiment: the one value that files, presets, the window and the terminal all hold."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from .agents import UCB, Agent, EpsilonGreedy, Thompson
from .agents.base import Title
from .any_agent import AnyAgent, pinned
from .display import Display
from .errors import InputError
from .io import files
from .io.paths import given_path
from .problems import Conditions, Gaussian, Problem, read_problem
from .settings import FieldError, Parameter, Settings, field_name, parameter, unknown, within
from .sweep import Scale, Sweep, Vary
from .text.labels import numbered
from .text.typed import quoted
from .text.words import counted

MOST_AGENTS = 32
MOST_CELLS = 100_000_000_000
#: Each agent keeps a few numbers for each step and each run.
MOST_KEPT = 4_000_000
#: Typed numbers pass through a float, which would round a larger seed to another one.
LARGEST_SEED = 2**53 - 1

AnyProblem = Annotated[Problem, BeforeValidator(read_problem)]


class Experiment(Settings):
    """Agents on a problem, averaged over runs. The default is the full testbed."""

    title: str = parameter("", "Title", "A heading for figures and tables.", lettering=True)
    caption: str = parameter(
        "", "Caption", "What to notice in the result.", advanced=True, lettering=True
    )
    seed: int = parameter(
        0, "Seed", "Fixes the problems and all the luck.", minimum=0, maximum=LARGEST_SEED
    )
    runs: int = parameter(2000, "Runs", "How many independent runs to average.", minimum=1)
    steps: int = parameter(1000, "Steps", "Pulls in each run.", symbol="T", minimum=1)
    problem: AnyProblem = Field(default_factory=Gaussian)
    agents: tuple[AnyAgent, ...] = Field(
        default_factory=lambda: (EpsilonGreedy(), UCB(), Thompson())
    )
    sweep: Sweep | None = None
    display: Display = Field(default_factory=Display)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        path = given_path(path)
        if path.suffix.lower() == ".py":
            raise InputError(
                f"{path.name} is Python, not an experiment. To race it, write a .toml file "
                f'with the lines\n[[agents]]\nkind = "python"\nfile = "{path.name}"'
            )
        kind, table = files.read_document(path)
        with files.naming(path):
            if kind != "experiment":
                raise InputError(f"type: this file holds a {quoted(kind)}, not an experiment")
            return cls.from_table(table)

    @classmethod
    def from_table(cls, table: dict[str, Any]) -> Self:
        if not table:
            raise InputError("the file is empty: it needs a [problem] or some [[agents]]")
        if {"setup", "code", "pulls"} & set(map(field_name, table)):
            raise InputError('this looks like a game: make its first line type = "game"')
        if "changes" in map(field_name, table):
            raise FieldError(("changes",), "belongs to the problem: write [[problem.changes]]")
        return cls(**table)

    def save(self, path: str | Path) -> None:
        files.write_document(given_path(path), self.as_table())

    def edit(self, /, **changes: Any) -> Self:
        """A label that a new problem makes untrue goes."""
        edited = super().edit(**changes)
        if "problem" not in changes or "agents" in changes:
            return edited
        agents = (agent.moved(self.conditions, edited.conditions) for agent in self.agents)
        return edited.model_copy(update={"agents": tuple(agents)})

    def pinned(self, *, afresh: bool = False, allow: bool = False) -> Self:
        """An equal experiment whose Python agents keep their files' text, whatever is saved."""
        return self.model_copy(update={"agents": pinned(self.agents, afresh=afresh, allow=allow)})

    @property
    def conditions(self) -> Conditions:
        return self.problem.conditions(self.steps)

    @property
    def cells(self) -> int:
        """A measure of the work for one agent."""
        return self.runs * self.steps * self.problem.arms

    @property
    def labels(self) -> tuple[str, ...]:
        """A different name for each agent, which holds all along a sweep. Repeats are numbered."""
        return numbered([str(title) for title in self.titles(self.agents)])

    def titles(self, agents: Iterable[Agent]) -> list[Title]:
        """What these agents would be called all along the sweep, in place of its own."""
        conditions, varied = [self.conditions], {}
        if self.sweep and self.sweep.of_problem:
            points = self.points(self.sweep.vary[0], self.sweep.scale)
            conditions = [point.conditions for point in points.values()]
        elif self.sweep:
            varied = {vary.agent: self.varied(vary).name for vary in self.sweep.vary}
        return [
            one.title(*conditions, varying=varied.get(n, "")) for n, one in enumerate(agents, 1)
        ]

    @property
    def asks_for_winners(self) -> bool:
        """Whether it is about naming the best arm, so that most-pulled arms are worth showing."""
        measure = self.sweep.measure if self.sweep else ""
        tested = any(agent.kind == "ab-test" for agent in self.agents)
        return tested or self.display.chart == "winners" or measure.endswith("winner")

    @property
    def summary(self) -> str:
        """The settings in one line, for a caption."""
        size = f"{counted(self.runs, 'run')} × {counted(self.steps, 'step')}"
        return f"{self.problem.summary}; {size}; seed {self.seed}"

    def as_table(self) -> dict[str, Any]:
        table = super().as_table() | {"display": self.display.model_dump(exclude_defaults=True)}
        return {name: value for name, value in table.items() if value not in ("", {})}

    def sweepable(self, agent: int | None) -> dict[str, Parameter]:
        """The numeric parameters of an agent (counted from 1), or else of the problem."""
        if agent is None:
            declared = {**self.problem.parameters(), "steps": self.parameters()["steps"]}
            hidden = self.problem.unused() | ({"arms"} if self._lists_arms else set())
        else:
            declared = dict(self.agents[agent - 1].parameters())
            hidden = self.agents[agent - 1].irrelevant(self.conditions)
        return {
            name: details
            for name, details in declared.items()
            if details.type in ("whole", "real") and name not in hidden
        }

    @property
    def _lists_arms(self) -> bool:
        """Whether a list with a value for each arm fixes their number."""
        parts = (self.problem, *self.agents)
        listed = (
            getattr(part, name)
            for part in parts
            for name, declared in part.parameters().items()
            if declared.per_arm or declared.type in ("reals", "tables")
        )
        return any(isinstance(value, tuple) for value in listed)

    def varied(self, vary: Vary) -> Parameter:
        if vary.agent is not None and vary.agent > len(self.agents):
            raise FieldError(("agent",), f"must be from 1 to {len(self.agents)}, not {vary.agent}")
        allowed = self.sweepable(vary.agent)
        if vary.agent is None and field_name(vary.name) == "arms" and self._lists_arms:
            raise FieldError(("name",), "arms cannot vary while a list gives a value for each arm")
        if field_name(vary.name) not in allowed:
            raise FieldError(("name",), unknown("parameter", vary.name, list(allowed)))
        return allowed[field_name(vary.name)]

    def points(self, vary: Vary, scale: Scale) -> dict[float, "Experiment"]:
        """For each value of a swept parameter, the plain experiment that measures it."""
        varied = self.varied(vary)

        def at(value: float) -> Experiment:
            change = {varied.name: value}
            if vary.agent is not None:
                return self.edit(sweep=None, agents=[self.agents[vary.agent - 1].edit(**change)])
            if varied.name == "steps":
                return self.edit(sweep=None, **change)
            return self.edit(sweep=None, problem=self.problem.edit(**change), agents=self.agents)

        return {value: at(value) for value in vary.grid(scale, whole=varied.type == "whole")}

    @field_validator("agents", mode="before")
    @classmethod
    def _count_before_reading(cls, given: Any) -> Any:
        if isinstance(given, Iterable) and not isinstance(given, str | Mapping):
            given = tuple(given)
        if isinstance(given, tuple) and not 1 <= len(given) <= MOST_AGENTS:
            raise InputError(f"must list from 1 to {MOST_AGENTS} agents, not {len(given)}")
        return given

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        agents, cells = len(self.agents), self.cells
        if cells > MOST_CELLS:
            raise InputError(f"runs × steps × arms is {cells:,}; the limit is {MOST_CELLS:,}")
        for name, size in (("steps", self.steps), ("runs", self.runs)):
            if size * agents > MOST_KEPT:
                raise FieldError(
                    (name,), f"must be at most {MOST_KEPT // agents} for {agents} agents"
                )
        return self

    @model_validator(mode="after")
    def _check_fit(self) -> Self:
        with within("problem"):
            self.problem.check_horizon(self.steps)
        for number, agent in enumerate(self.agents):
            if reason := agent.refusal(self.problem, self.steps):
                raise FieldError(("agents", number), f"{agent.name} cannot run here: {reason}")
        return self

    @model_validator(mode="after")
    def _check_sweep(self) -> Self:
        if self.sweep is None:
            return self
        cells = 0
        for number, vary in enumerate(self.sweep.vary):
            with within("sweep", "vary", number):
                self.__dict__["agents"] = tuple(
                    agent.expecting(vary.name) if place == vary.agent else agent
                    for place, agent in enumerate(self.agents, 1)
                )
                cells += sum(point.cells for point in self.points(vary, self.sweep.scale).values())
        if cells > MOST_CELLS:
            raise FieldError(
                ("sweep",), f"runs × steps × arms adds up to {cells:,}; the limit is {MOST_CELLS:,}"
            )
        return self
