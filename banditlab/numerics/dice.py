"""Random streams, each fixed by a seed and a key, and the random choices made from them."""

import functools
import zlib
from typing import Any, Self

import numpy as np

from .arrays import Indices, Reals, arm_numbers, flagged_arm

Shape = tuple[int, ...]
#: Below this many runs, only the number of calls counts.
_FEW = 32


class Dice:
    """A stream that is the same on every computer and under every NumPy release.

    It draws through `RandomState`, whose results NumPy promises never to change.
    """

    #: The type of its draws, which a learner may use for speed.
    precision: type[np.floating[Any]] = np.float64

    def __init__(self, seed: int, *key: str | int) -> None:
        self._seed, self._key = seed, key
        numbers = [zlib.crc32(part.encode()) if isinstance(part, str) else part for part in key]
        self.bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=numbers))
        self.stable = np.random.RandomState(self.bits)

    def branch(self, *key: str | int) -> Self:
        """An independent stream, unaffected by what this one has drawn."""
        return type(self)(self._seed, *self._key, *key)

    def uniform(self, shape: Shape) -> Reals:
        """Draws from [0, 1)."""
        return self.stable.random_sample(shape)

    def coins(self, shape: Shape, chance: float) -> Reals:
        """Uniform draws that are fine enough to compare with `chance`, however near to 0 or 1."""
        return self.uniform(shape)

    def normal(self, shape: Shape) -> Reals:
        return self.stable.standard_normal(shape)

    def gaussian(self, mean: Reals, deviation: Reals) -> Reals:
        """mean + deviation·z. Widening z first takes a third less time than a mixed product."""
        draws: Reals = self.normal(mean.shape).astype(float)
        draws *= deviation
        draws += mean
        return draws

    def beta(self, a: Reals, b: Reals) -> Reals:
        return self.stable.beta(a, b)

    def any_arm(self, arms: int, runs: int) -> Indices:
        size = runs if runs > 1 else None  # the same draw, in half the time
        return np.array(self.stable.randint(arms, size=size, dtype=np.int32), np.intp, ndmin=1)

    def highest(self, scores: Reals) -> Indices:
        """Each run's best arm, with ties broken uniformly at random."""
        arms, runs = scores.shape
        if runs < _FEW:
            # Nothing is tied if a search from either end finds the same arms.
            first: Indices = scores.argmax(0)
            if first.tobytes() == _backwards(arms)[scores[::-1].argmax(0)].tobytes():
                return first
        best = scores == np.maximum.reduce(scores)
        arm = flagged_arm(best)
        if np.count_nonzero(best) > runs:
            rivals = np.add.reduce(best.view(np.uint8), dtype=arm_numbers(arms).dtype)
            tied = (rivals > 1).nonzero()[0]
            rivals = rivals[tied].astype(np.intp)
            # All tied arms in one list, run after run; each run picks from its own part.
            listed = best.T[tied].ravel().nonzero()[0]
            back = (self._tie_breaks(tied) * rivals).astype(np.intp)
            arm[tied] = listed[rivals.cumsum() - 1 - back] % arms
        return arm

    def sample(self, probabilities: Reals) -> Indices:
        """One arm for each run, drawn with that run's probabilities."""
        return arm_at(self.uniform(probabilities.shape[1:]), probabilities)

    def _tie_breaks(self, tied: Indices) -> Reals:
        """A uniform draw for each of these runs."""
        return self.stable.random_sample(tied.size)


@functools.lru_cache(maxsize=16)
def _backwards(arms: int) -> Indices:
    return np.arange(arms - 1, -1, -1)


def arm_at(uniform: Reals, probabilities: Reals, stacked: int = 1) -> Indices:
    """Lay each run's probabilities end to end, and find the arm on which its draw falls.

    The two ways round differently, so `stacked` agents take the way that each would take alone.
    """
    arms, runs = probabilities.shape
    left = uniform.astype(probabilities.dtype, copy=False)
    if arms * stacked > runs:
        passed = probabilities[:-1].cumsum(axis=0) <= left
    else:  # cumsum down the rows of a wide table is several times slower than this loop
        rests = np.empty((arms - 1, runs), left.dtype)
        for rest, probability in zip(rests, probabilities, strict=False):
            left = np.subtract(left, probability, rest)
        passed = rests >= 0
    arm: Indices = np.add.reduce(passed.view(np.uint8), dtype=arm_numbers(arms).dtype)
    return arm.astype(np.intp)
