"""An agent's own random draws, noted so that a saved game or a what-if can repeat them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..agents.base import Step
from ..numerics.arrays import Indices, Reals
from ..numerics.dice import Dice, Shape

Number = TypeVar("Number", bound=np.generic)
Thrown = TypeVar("Thrown")


@dataclass(frozen=True, eq=False)
class Record:
    """What an agent did at each step: the arm that it pulled, and what its dice showed."""

    arms: Sequence[int] = ()
    draws: Sequence[Sequence[float]] = ()
    #: The steps themselves, if they are at hand, so that a branch can show its past at once.
    steps: Sequence[Step] = ()

    def until(self, steps: int) -> "Record":
        return Record(self.arms[:steps], self.draws[:steps], self.steps[:steps])


class RecordedDraws(Dice):
    """Dice for one run. They always throw, to keep their place, but prefer what was cued."""

    def __init__(self, seed: int, *key: str | int) -> None:
        super().__init__(seed, *key)
        self._leader: RecordedDraws | None = None
        self.cue(())

    def cue(self, draws: Sequence[float]) -> None:
        """Begin a step, with the draws that it had before, if any."""
        self._cued = draws
        self.shown: list[float] = []
        self._throws: dict[str, list[Any]] = {}

    def copy_from(self, leader: "RecordedDraws") -> None:
        """Repeat the throws that `leader` has just made for the same step."""
        if not self._leader:
            # A throw that the leader did not need must not be one that it makes at another step.
            self._leader, self.stable = leader, self.branch("what-if").stable

    def uniform(self, shape: Shape) -> Reals:
        return self._note(self._throw("uniform", super().uniform, shape))

    def normal(self, shape: Shape) -> Reals:
        return self._note(self._throw("normal", super().normal, shape))

    def beta(self, a: Reals, b: Reals) -> Reals:
        """From another distribution than the leader's, the draw is at the same quantile."""
        throw = super().beta
        draw, old_a, old_b = self._throw("beta", lambda: (throw(a, b), a.copy(), b.copy()))
        if self._leader and (moved := (a != old_a) | (b != old_b)).any():
            from scipy import special

            # A draw that has rounded to 0 or 1 stands for a whole range of quantiles.
            low, high = (special.betainc(old_a, old_b, np.nextafter(draw, end)) for end in (0, 1))
            draw = np.where(moved, special.betaincinv(a, b, self.stable.uniform(low, high)), draw)
        return self._note(draw)

    def any_arm(self, arms: int, runs: int) -> Indices:
        arm = self._note(self._throw("any arm", super().any_arm, arms, runs))
        return arm % arms if self._cued else arm  # a file may hold anything

    def highest(self, scores: Reals) -> Indices:
        """A cued arm settles a tie, but cannot make a worse arm the highest."""
        thrown = super().highest(scores)
        if not self._cued:
            self.shown.append(thrown.item())
            return thrown
        if (cued := self._note(thrown)) is thrown:
            return thrown
        cued %= len(scores)
        tied = cued[0] == thrown[0] or np.isclose(scores[cued[0], 0], scores[thrown[0], 0])
        return cued if tied else thrown

    def _tie_breaks(self, tied: Indices) -> Reals:
        return self._throw("tie", super()._tie_breaks, tied)

    def _throw(self, kind: str, throw: Callable[..., Thrown], *arguments: object) -> Thrown:
        led = self._leader and self._leader._throws.get(kind)
        thrown: Thrown = led.pop(0) if led else throw(*arguments)
        self._throws.setdefault(kind, []).append(thrown)
        return thrown

    def _note(self, thrown: NDArray[Number]) -> NDArray[Number]:
        if self._cued and len(self._cued) >= len(self.shown) + thrown.size:
            cued = self._cued[len(self.shown) :][: thrown.size]
            thrown = np.array(cued).astype(thrown.dtype).reshape(thrown.shape)
        self.shown += thrown.ravel().tolist()
        return thrown
