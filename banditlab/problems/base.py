"""What every problem provides, and what an agent may know about it."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, ClassVar

from ..numerics.arrays import Indices, Reals, columns
from ..numerics.dice import Dice, Shape
from ..settings import Settings, parameter

MOST_ARMS = 10_000


@dataclass(frozen=True)
class Conditions:
    """The public facts of a problem. They hold no arm's true mean."""

    arms: int
    steps: int
    #: Rewards lie in [0, 1].
    bounded: bool
    #: Where the means lie, roughly, and how far apart.
    centre: float
    spread: float
    #: The reward scale σ: the largest, if each arm has its own.
    noise: float
    #: Each arm's own, if they were given one by one.
    noises: tuple[float, ...] = ()
    #: How many numbers are seen before each step.
    features: int = 0


@dataclass(frozen=True)
class Stretch:
    """The truth over consecutive steps. An array's first axis is 1 long if nothing moves."""

    start: int
    length: int
    #: ``(step, arm, run)``
    means: Reals
    #: ``(step, run)``: the highest mean, which an optimal pull matches.
    best: Reals
    #: ``(step, run)``: what regret is counted against.
    benchmark: Reals
    #: ``(step, feature, run)``: what is seen before each step, if anything is.
    contexts: Reals | None = None
    #: ``(1 + feature, arm, run)``: the intercepts and slopes that make means of contexts.
    weights: Reals | None = None

    @property
    def stop(self) -> int:
        return self.start + self.length

    @cached_property
    def ranked(self) -> Indices:
        """``(rank, run)``: the cells of its first step's means, from the best arm to the worst."""
        runs = self.means.shape[2]
        cells: Indices = (-self.means[0]).argsort(axis=0, kind="stable") * runs + columns(runs)
        return cells

    def part(self, offset: int, longest: int) -> "Stretch":
        """At most `longest` of its steps, from `offset` on."""
        means, best, benchmark = (
            table[offset : offset + longest] if len(table) > 1 else table
            for table in (self.means, self.best, self.benchmark)
        )
        contexts = None if self.contexts is None else self.contexts[offset : offset + longest]
        length = min(longest, self.length - offset)
        return Stretch(self.start + offset, length, means, best, benchmark, contexts, self.weights)

    def each_means(self) -> Iterator[Reals]:
        """``(arm, run)`` at one step after another."""
        return iter(self.means) if len(self.means) > 1 else repeat(self.means[0], self.length)


@dataclass(frozen=True)
class Distribution:
    """An arm's rewards, for drawing: a density along `values`, or their probabilities."""

    values: Reals
    weights: Reals
    discrete: bool


class Problem(Settings):
    """A family of slot machines."""

    #: The family's name in files, and for people.
    rewards: ClassVar[str]
    name: ClassVar[str]
    bounded: ClassVar[bool] = False

    arms: int = parameter(
        10,
        "Arms",
        "How many arms there are to choose from.",
        symbol="k",
        minimum=2,
        maximum=MOST_ARMS,
        typical=(2, 64),
        logarithmic=True,
    )

    @property
    @abstractmethod
    def stationary(self) -> bool:
        """Whether the means stay put."""

    @property
    def context_size(self) -> int:
        """How many features are seen before each step."""
        return 0

    @property
    def finite_variance(self) -> bool:
        return True

    @property
    def shuffled(self) -> bool:
        """Whether the means are dealt afresh for each run, so that an arm's number says nothing."""
        return False

    @property
    def regret_name(self) -> str:
        """What regret is counted against, fit for an axis."""
        return "Regret" if self.stationary else "Regret against each step’s best arm"

    @property
    def summary(self) -> str:
        """A few words that give nothing away."""
        return f"{self.arms} arms, {self.name} rewards"

    @property
    def scale(self) -> float:
        """The size of the differences that matter. It says nothing of which arm is best."""
        return 0.5

    @property
    def set_means(self) -> tuple[float, ...]:
        """The values that the means take, where the settings fix them."""
        return ()

    @abstractmethod
    def conditions(self, steps: int) -> Conditions: ...

    @abstractmethod
    def unfold(self, dice: Dice, runs: int, steps: int, longest: int) -> Iterator[Stretch]:
        """The true means from first step to last, at most `longest` steps at a time."""

    @abstractmethod
    def luck(self, dice: Dice, shape: Shape) -> Reals:
        """The random part of rewards, which does not depend on the arm's mean."""

    def on_arm(self, luck: Reals, arm: Indices) -> Reals:
        """That luck once it is known which arm it falls on."""
        return luck

    def payout(self, mean: Reals, luck: Reals) -> Reals:
        return mean + luck

    @abstractmethod
    def distribution(self, mean: float, arm: int) -> Distribution:
        """The rewards of this arm, when it has this mean."""

    def check_horizon(self, steps: int) -> None:
        """Raise `FieldError` if the problem makes no sense over this many steps."""

    def as_table(self) -> dict[str, Any]:
        return {"rewards": self.rewards, **super().as_table()}
