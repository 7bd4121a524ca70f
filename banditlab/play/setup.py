"""All that is fixed before a game begins."""

import secrets
from typing import Any, Self, TypeVar, cast

from pydantic import Field, ValidationInfo, field_validator, model_validator

from ..agents import AGENTS, Agent
from ..any_agent import AnyAgent
from ..experiment import LARGEST_SEED, AnyProblem, Experiment
from ..problems import Conditions, Gaussian, Linear, Problem
from ..problems.linear import MOST_FEATURES
from ..settings import FieldError, Settings, field_name, parameter, within
from ..text.labels import numbered
from ..text.typed import plain_name
from ..text.words import Words, counted
from .stories import CONTEXT_STORIES, SLOTS, STORIES, Story, StoryName, story_for

LONGEST_BUDGET = 10_000
MOST_AGENTS = 6
#: More would not fit in a challenge code.
MOST_CHANGES = 50
_FRESH_SEEDS = 100_000
#: The parameters of problems and agents that are places on the scale of rewards.
_LEVELS = ("means", "changes", "centre", "initial", "prior_mean")

S = TypeVar("S", bound=Settings)


class Setup(Settings):
    """Values are as people see them; `for_engine` turns minutes into rewards.

    What is left out, of the whole or of a problem's or an agent's table, is the story's own.
    """

    story: StoryName = parameter(SLOTS, "Story", "The picture, words and units.")
    seed: int = parameter(
        11, "Seed", "Fixes the machine and all the luck.", minimum=0, maximum=LARGEST_SEED
    )
    budget: int = parameter(
        100,
        "Budget",
        "How many pulls each player gets.",
        symbol="T",
        minimum=1,
        maximum=LONGEST_BUDGET,
    )
    challenge: bool = parameter(
        False, "Challenge", "Cover the agents’ moves until you have finished."
    )
    problem: AnyProblem = Field(default_factory=Gaussian)
    agents: tuple[AnyAgent, ...] = Field(default_factory=tuple)

    @property
    def tale(self) -> Story:
        return story_for(self.story, self.problem.rewards)

    @property
    def words(self) -> Words:
        return self.tale.words(self.problem)

    @property
    def conditions(self) -> Conditions:
        return self.problem.conditions(self.budget)

    @property
    def luck_by_step(self) -> bool:
        """Whether luck belongs to a step, rather than to the n-th pull of an arm."""
        return not self.problem.stationary or any(agent.full_feedback for agent in self.agents)

    @property
    def summary(self) -> str:
        if self.story == SLOTS:
            return self.problem.summary
        return f"{self.tale.title}: {counted(self.problem.arms, self.words.arm_noun)}"

    @property
    def names(self) -> tuple[str, ...]:
        """A short name for each agent; repeats are numbered."""
        return numbered([agent.label or agent.name for agent in self.agents], taken=["You"])

    @property
    def experiment(self) -> Experiment:
        """This problem, these agents and this many steps, for the testbed to run many times."""
        fresh = "the means and the luck are" if self.problem.shuffled else "the luck is"
        caption = f"The problem and agents of your game. In each run {fresh} drawn afresh."
        if self.words.minimise:
            caption += f" A reward here is minus the {self.words.reward_noun}."
        return Experiment(
            title=self.summary,
            caption=caption,
            seed=self.seed,
            steps=self.budget,
            problem=self.for_engine(self.problem),
            agents=tuple(map(self.for_engine, self.agents)),
        )

    def for_engine(self, value: S) -> S:
        """A problem or an agent as the engine, which always maximises, needs it."""
        return cast(S, _negated(value)) if self.words.minimise else value

    def with_problem(self, problem: Problem) -> Self:
        """The story's own agents follow the problem, as it gains or loses a context."""
        usual = self.agents == self.tale.agents
        old, new = (each.conditions(self.budget) for each in (self.problem, problem))
        kept = tuple(agent.moved(old, new) for agent in self.agents)
        agents = story_for(self.story, problem.rewards).agents if usual else kept
        return self.edit(problem=problem, agents=agents)

    def with_agent(self, index: int, agent: Agent) -> Self:
        return self.edit(agents=(*self.agents[:index], agent, *self.agents[index + 1 :]))

    @field_validator("problem", mode="before")
    @classmethod
    def _follow_story_problem(cls, given: Any, info: ValidationInfo) -> Any:
        story = info.data.get("story", SLOTS)
        if story == SLOTS or not isinstance(given, dict):
            return given
        typed = _by_field(given)
        rewards = plain_name(str(typed.get("rewards", STORIES[story].problem.rewards)))
        if (usual := story_for(story, rewards).problem).rewards != rewards:
            return given
        settled = {*typed, "arms"} if "means" in typed else set(typed)
        return {key: value for key, value in usual.as_table().items() if key not in settled} | given

    @field_validator("agents", mode="before")
    @classmethod
    def _follow_story_agents(cls, given: Any, info: ValidationInfo) -> Any:
        tale = story_for(info.data.get("story", SLOTS), info.data.get("problem", Gaussian).rewards)
        listed = isinstance(given, list | tuple)
        return [_introduced(agent, tale) for agent in given] if listed else given

    @model_validator(mode="after")
    def _fill_in_and_check(self) -> Self:
        tale = self.tale
        for name in {"problem", "agents"} - self.model_fields_set:
            self.__dict__[name] = getattr(tale, name)
        if self.story != SLOTS and self.problem.rewards != tale.problem.rewards:
            allowed = tale.problem.rewards + " or linear" * (self.story in CONTEXT_STORIES)
            raise FieldError(("problem", "rewards"), f"must be {allowed} in this story")
        if isinstance(self.problem, Linear) and self.problem.features != 1:
            raise FieldError(
                ("problem", "features"),
                f"must be 1 in a game, which draws the context, not {self.problem.features}; "
                f"the testbed takes up to {MOST_FEATURES}",
            )
        if self.problem.arms > tale.most_arms:
            raise FieldError(
                ("problem", "arms"), f"must be from 2 to {tale.most_arms}, not {self.problem.arms}"
            )
        if not 1 <= len(self.agents) <= MOST_AGENTS:
            raise FieldError(("agents",), f"a game has room for 1 to {MOST_AGENTS} agents")
        if len(getattr(self.problem, "changes", None) or ()) > MOST_CHANGES:
            raise FieldError(("problem", "changes"), f"must be at most {MOST_CHANGES} in a game")
        with within("problem"):
            self.problem.check_horizon(self.budget)
        return self


def fresh_seed(old: int) -> int:
    """Another seed, short enough to read out to a class."""
    return (old + 1 + secrets.randbelow(_FRESH_SEEDS - 1)) % _FRESH_SEEDS


def _by_field(table: dict[str, Any]) -> dict[str, Any]:
    return {field_name(key): value for key, value in table.items()}


def _introduced(agent: Any, tale: Story) -> Any:
    typed = _by_field(agent) if isinstance(agent, dict) else {}
    if (kind := AGENTS.get(plain_name(str(typed.get("kind"))))) is None:
        return agent
    return {key: value for key, value in tale.defaults(kind).items() if key not in typed} | agent


def _negated(level: Any) -> Any:
    if isinstance(level, Settings):
        given = {name: part for name, part in level if name in _LEVELS and part is not None}
        negated = {name: _negated(part) for name, part in given.items()}
        return level.edit(**negated) if negated else level
    return tuple(map(_negated, level)) if isinstance(level, tuple) else -level
