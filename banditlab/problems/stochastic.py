"""Problems whose rewards scatter around means: how those means are set, and how they move."""

from abc import abstractmethod
from collections import deque
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from pydantic import model_validator

from ..numerics import spare_arrays
from ..numerics.arrays import Reals, accumulate, cells, store
from ..numerics.dice import Dice
from ..settings import FieldError, lists, parameter, within
from .base import MOST_ARMS, Problem, Stretch
from .changes import Change, read_changes


class StochasticProblem(Problem):
    means: tuple[float, ...] | None = parameter(
        None, "True means", "Fixed means, one for each arm.", automatic="drawn at random"
    )
    gap: float | None = parameter(
        None,
        "Gap",
        "All arms share one mean, but for one, placed at random, that is better by this much.",
        symbol="Δ",
        minimum=0,
        automatic="not used",
        typical=(0.01, 0.5),
        logarithmic=True,
        advanced=True,
    )
    drift: float = parameter(
        0.0,
        "Drift",
        "Standard deviation of the random step that each mean takes after every pull.",
        minimum=0,
        typical=(0, 0.1),
        advanced=True,
    )
    switch_every: int | None = parameter(
        None,
        "Switch every",
        "After each stretch of this many steps, every arm takes over another arm’s mean.",
        minimum=1,
        automatic="never",
        typical=(50, 1000),
        logarithmic=True,
        advanced=True,
    )
    changes: tuple[Change, ...] | None = parameter(
        None,
        "Changes",
        "A step, then the means that hold after it. Put “;” between changes.",
        automatic="none, or 50: 0.9, 0.6",
        reader=read_changes,
        advanced=True,
    )

    @property
    def stationary(self) -> bool:
        return not self.drift and self.switch_every is None and not self.changes

    @property
    def summary(self) -> str:
        moves = {"drifting": self.drift, "switching": self.switch_every, "changing": self.changes}
        return ", ".join([super().summary, *(word for word, used in moves.items() if used)])

    @property
    def shuffled(self) -> bool:
        return not (self.means or self.changes)

    @property
    def set_means(self) -> tuple[float, ...]:
        later = tuple(mean for change in self.changes or () for mean in change.means)
        if self.gap is None:
            return (self.means or ()) + later
        centre = self.conditions(steps=1).centre
        return centre, centre + self.gap, *later

    def check_horizon(self, steps: int) -> None:
        for number, change in enumerate(self.changes or ()):
            if change.after >= steps:
                late = f"is {change.after}, but the last step is {steps}: it would never happen"
                raise FieldError(("changes", number, "after"), late)

    def unused(self) -> frozenset[str]:
        return frozenset({"arms", "gap"} if self.means else ())

    def edit(self, **changes: Any) -> Self:
        values = dict(self)
        if changes.get("means") is not None:
            del values["arms"], values["gap"]
        return type(self)(**{**values, **changes})

    def unfold(self, dice: Dice, runs: int, steps: int, longest: int) -> Iterator[Stretch]:
        position = self._first_means(dice.branch("means"), runs, steps)
        walk, switches = dice.branch("drift"), dice.branch("switch")
        period, start = self.switch_every or steps, 0
        changes = deque(self.changes or ())
        while start < steps:
            if switched := start and start % period == 0:
                position = _pass_round(position, switches)
            if changed := bool(changes) and changes[0].after == start:
                position = _in_every_run(changes.popleft().means, runs)
            stop = min(changes[0].after, steps) if changes else steps
            length = min(longest, stop - start, period - start % period)
            if self.drift:
                path = spare_arrays.empty(length + 1, *position.shape)
                moves = np.array([walk.normal(position.shape) for _ in range(length)])
                path[0], path[1:] = position, np.multiply(moves, self.drift, out=moves)
                accumulate(path)
                means, position = self._confine(path[:-1]), path[-1]
                best = means.max(axis=1)
            elif switched or changed or not start:
                means = position[None]
                best = means.max(axis=1)
            yield Stretch(start, length, means, best, best)
            start += length

    @abstractmethod
    def _draw_means(self, dice: Dice, runs: int) -> Reals: ...

    def _lead(self, steps: int) -> float | None:
        return self.gap

    def _confine(self, means: Reals) -> Reals:
        return means

    def _first_means(self, dice: Dice, runs: int, steps: int) -> Reals:
        if self.means:
            return _in_every_run(self.means, runs)
        if (lead := self._lead(steps)) is None:
            return self._draw_means(dice, runs)
        centre = self.conditions(steps).centre
        means = np.full((self.arms, runs), centre)
        store(means, cells(dice.any_arm(self.arms, runs)), centre + lead)
        return means

    @model_validator(mode="after")
    def _count_arms(self) -> Self:
        if self.means is None:
            return self
        count = len(self.means)
        if not 2 <= count <= MOST_ARMS:
            raise FieldError(("means",), f"must list from 2 to {MOST_ARMS} numbers, not {count}")
        if "arms" in self.model_fields_set and self.arms != count:
            raise FieldError(("arms",), f"is {self.arms}, but means lists {count}: leave one out")
        if self.gap is not None:
            raise FieldError(("gap",), "cannot be combined with means: leave one out")
        self.__dict__["arms"] = count
        return self

    @model_validator(mode="after")
    def _check_lists(self) -> Self:
        for number, change in enumerate(self.changes or ()):
            with within("changes", number, "means"):
                self.parameters()["means"].read(change.means)
                if len(change.means) != self.arms:
                    raise FieldError((), lists(change.means, self.arms))
        if mistake := self.miscount(self.arms):
            raise mistake
        return self


def _in_every_run(means: tuple[float, ...], runs: int) -> Reals:
    return np.repeat(np.array(means)[:, None], runs, axis=1)


def _pass_round(means: Reals, dice: Dice) -> Reals:
    """Move the means along a random cycle through all arms, so that none keeps its own."""
    cycle = dice.stable.random_sample(means.shape).argsort(axis=0)
    moved = np.empty_like(means)
    np.put_along_axis(moved, cycle, np.take_along_axis(means, np.roll(cycle, 1, 0), 0), 0)
    return moved
