"""An algorithm comes in two parts: a `Learner` runs it, and an `Agent` declares it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np

from ..numerics import spare_arrays
from ..numerics.arrays import Indices, Reals
from ..numerics.dice import Dice
from ..problems import Conditions, Problem
from ..settings import PerArm, Settings, parameter
from ..text.labels import judges, states
from ..text.words import Words, brief

if TYPE_CHECKING:
    from .explain.narrator import Narrator

#: What a learner knows, by name. An array's last axis is the runs; a record holds one run of it.
State = Mapping[str, Any]
#: Says which property a problem lacks, or gives None.
Assumption = Callable[[Problem], str | None]
MOST_PULLED = "most-pulled arm"


class Pull(NamedTuple):
    """What each run of a batch did at one step, and what it saw."""

    arm: Indices
    #: Where that arm is in a flattened ``(arms, runs)`` table.
    cell: Indices
    reward: Reals
    #: Every arm's reward, for agents with full feedback alone.
    all_rewards: Reals | None


class Learner(ABC):
    """An algorithm at work on a batch of runs: 2000 in the testbed, one in Play."""

    def see(self, context: Reals) -> None:  # noqa: B027 - most are blind to it
        """Take in the context of the next step, ``(feature, run)``, if the problem has one."""

    @abstractmethod
    def choose(self, t: int) -> Indices:
        """Each run's arm at step t = 1, 2, …"""

    @abstractmethod
    def update(self, pull: Pull) -> None:
        """Learn from the pull, which may not be the one chosen: a user can overrule it."""

    @abstractmethod
    def state(self) -> State:
        """All that pictures and explanations need. It must work before the first step too."""

    def winners(self) -> Indices | None:
        """The arm that each run names as best, or −1, if the algorithm gives such a verdict."""
        return None

    def heed(self, cancelled: Callable[[], bool]) -> None:  # noqa: B027 - few calls take long
        """From now on, give up a long call with `StoppedError` once `cancelled`."""

    def focus(self, run: int) -> None:  # noqa: B027 - most play a batch as fast as one run
        """Learn, before any other call, that only this run's choices and state will be used."""

    def generators(self, states: Any = None) -> Any:  # noqa: B027 - most throw only their dice
        """The states of any generators of its own. Given another learner's, it takes those on."""

    def close(self) -> None:  # noqa: B027 - few learners hold anything to release
        """Release what it holds, such as a child process. Whoever started it calls this."""


class TableLearner(Learner):
    """A built-in learner: k arms, T steps, and the count N of each arm's pulls.

    Its agent's parameters become attributes, which a subclass lists with their types. Those that
    the agent lists as `stackable` may come as arrays, with a value for each run.
    """

    def __init__(self, conditions: Conditions, runs: int, dice: Dice, **parameters: Any) -> None:
        self.k, self.T, self.runs, self.dice = conditions.arms, conditions.steps, runs, dice
        self.conditions, self.t, self.N = conditions, 1, self.table(0)
        vars(self).update(parameters)
        self._numbers = {name: v for name, v in parameters.items() if not isinstance(v, str)}
        self.begin()

    @abstractmethod
    def begin(self) -> None:
        """Set up what it knows before the first step."""

    def table(self, value: Reals | PerArm) -> Reals:
        """A number for each arm in each run, from a number, a tuple by arm or an array by run."""
        table = spare_arrays.empty(self.k, self.runs)
        table[:] = np.reshape(value, (-1, 1)) if isinstance(value, tuple) else value
        return table

    def state(self) -> State:
        return {**self._numbers, "count": self.N}


@dataclass(slots=True)  # not frozen, which would make it four times as slow to build
class Decision:
    """One run's choice as recorded, with the state that it was made from."""

    agent: "Agent"
    t: int
    chosen: int
    before: State

    def held(self, name: str) -> Any:
        """The chosen arm's entry in a table of the state."""
        return self.before[name][self.chosen]


@dataclass(slots=True)
class Step(Decision):
    """A decision and what followed. `arm` differs from `chosen` only if it was overruled."""

    arm: int
    reward: float
    all_rewards: Reals | None
    after: State

    def learnt(self, name: str) -> Any:
        """The pulled arm's entry in a table of the new state."""
        return self.after[name][self.arm]

    def change(self, name: str) -> tuple[Any, Any]:
        """That entry, before and after."""
        return self.before[name][self.arm], self.learnt(name)


class Phase(IntEnum):
    SCORE = 0
    CHOOSE = 1
    REWARD = 2
    UPDATE = 3


class Title(NamedTuple):
    """What an agent is called. A label has no details."""

    name: str
    details: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.details)})" if self.details else self.name


class Agent(Settings):
    """An algorithm's names and parameters, what runs it, and what explains it."""

    #: The algorithm's name in files, and for people.
    kind: ClassVar[str]
    name: ClassVar[str]
    #: One sentence. A story fills in {arm}, {pulls} and {reward}, so no "a" or "an" precedes them.
    idea: ClassVar[str]
    learner: ClassVar[type[TableLearner]]
    narrator: ClassVar["Narrator"]
    #: What it is refused without, and what it runs without, under a caveat.
    needs: ClassVar[tuple[Assumption, ...]] = ()
    assumes: ClassVar[tuple[Assumption, ...]] = ()
    #: It sees every arm's reward, not only the pulled one's.
    full_feedback: ClassVar[bool] = False
    #: How it names the best arm. An agent with no verdict of its own is judged by its pulls.
    winner_rule: ClassVar[str] = MOST_PULLED
    #: A step takes so long that the testbed should report every few of them.
    slow: ClassVar[bool] = False
    #: A step's time, roughly, in ε-greedy's. The testbed shares out its work by this.
    effort: ClassVar[int] = 1
    #: Agents that differ in these parameters alone can be played by one learner, side by side.
    stackable: ClassVar[tuple[str, ...]] = ()

    label: str | None = parameter(
        None,
        "Label",
        "The name shown in plots and tables.",
        automatic="name and parameters",
        lettering=True,
    )

    @property
    def sees_context(self) -> bool:
        return False

    @property
    def paths(self) -> tuple[Path, ...]:
        """The user's files that hold its code. Running them needs consent."""
        return ()

    @property
    def outdated(self) -> bool:
        """Whether those files may differ from the code that it ran."""
        return False

    def pinned(self, *, afresh: bool = False) -> Self:
        """An equal agent that keeps its files' present text, however often they are saved."""
        return self

    def expecting(self, name: str) -> Self:
        """With a parameter of this name, if it is of a kind whose parameters come and go."""
        return self

    def automatic(self, conditions: Conditions) -> dict[str, Any]:
        """Values for the parameters that follow the problem when they are left out."""
        declared = self.parameters().items()
        return {name: one.follows(conditions) for name, one in declared if one.follows}

    def irrelevant(self, conditions: Conditions) -> frozenset[str]:
        """Parameters that a form need not show for this problem."""
        return self.unused()

    def refusal(self, problem: Problem, steps: int) -> str | None:
        """Why it cannot run on this problem."""
        if mistake := self.miscount(problem.arms):
            return f"{mistake.path[0]} {mistake.problem}"
        return next(filter(None, (lack(problem) for lack in self.needs)), None)

    def caveat(self, problem: Problem) -> str | None:
        """Which of its assumptions the problem breaks, where it runs all the same."""
        blind = problem.context_size and not self.sees_context
        return "is blind to the context" if blind else self.broken_assumption(problem)

    def broken_assumption(self, problem: Problem) -> str | None:
        return next(filter(None, (lack(problem) for lack in self.assumes)), None)

    def start(self, conditions: Conditions, runs: int, dice: Dice) -> Learner:
        return self.learner(conditions, runs, dice, **self.resolved(conditions))

    def column(self, conditions: Conditions) -> dict[str, Any]:
        """Those of its `stackable` parameters that are single numbers."""
        values = self.resolved(conditions)
        return {n: values[n] for n in self.stackable if isinstance(values[n], float | int)}

    @classmethod
    def about(cls, words: Words | None = None) -> str:
        """Its `idea` in a story's words, or else the slot machines'."""
        words = words or Words()
        return cls.idea.format(arm=words.arm_noun, pulls=words.pulls, reward=words.reward_noun)

    def resolved(self, conditions: Conditions) -> dict[str, Any]:
        """Every parameter's value, with the automatic ones filled in."""
        given = {name: value for name, value in self if name != "label"}
        automatic = self.automatic(conditions).items()
        return given | {name: value for name, value in automatic if given[name] is None}

    def details(self, conditions: Conditions, varying: str = "") -> dict[str, str]:
        """The main parameter and any others that were changed, by name: "ε = 0.1"."""
        values, unused, details = self.resolved(conditions), self.unused(), {}
        for name, declared in self.parameters().items():
            value = values.get(name)
            changed = getattr(self, name) != declared.default
            symbol = declared.symbol or declared.title.lower()
            if name == varying:
                details[name] = f"varying {symbol}"
            elif value is None or name in unused or (declared.advanced and not changed):
                continue
            elif declared.type in ("whole", "real"):
                details[name] = f"{symbol} = {brief(value)}"
            elif changed and declared.type == "flag":
                details[name] = ("" if value else "no ") + declared.title.lower()
            elif changed:
                details[name] = str(value)
        return details

    def title(self, *conditions: Conditions, varying: str = "") -> Title:
        """The label, or else the name with those details that hold under all the `conditions`."""
        if self.label and not self._label_states(varying):
            return Title(self.label)
        first, *others = (self.details(each, varying).values() for each in conditions)
        details = [detail for detail in first if all(detail in other for other in others)]
        return self._titled(self.name, details, conditions)

    def _titled(self, name: str, details: list[str], conditions: tuple[Conditions, ...]) -> Title:
        blind = any(each.features for each in conditions) and not self.sees_context
        return Title(name, (*details, *["blind"] * blind))

    def edit(self, /, **changes: Any) -> Self:
        """A label that states a parameter, as “Greedy” does ε, goes when that parameter changes."""
        edited = super().edit(**changes)
        changed = (name for name, value in edited if value != getattr(self, name))
        if "label" not in changes and any(map(self._label_states, changed)):
            return edited.edit(label=None)
        return edited

    def moved(self, old: Conditions, new: Conditions) -> Self:
        """On another problem. A label goes if it speaks of a value that follows the problem."""
        before, after = self.automatic(old), self.automatic(new)
        if not self.label or before == after:
            return self
        declared = self.parameters()
        stale = judges(self.label) or any(
            states(self.label, name, declared[name].symbol, value)
            for name, value in before.items()
            if getattr(self, name) is None and after.get(name) != value
        )
        return self.edit(label=None) if stale else self

    def _label_states(self, name: str) -> bool:
        if not self.label or not (declared := self.parameters().get(name)):
            return False
        return states(self.label, name, declared.symbol, getattr(self, name))

    def as_table(self) -> dict[str, Any]:
        return {"kind": self.kind, **super().as_table()}
