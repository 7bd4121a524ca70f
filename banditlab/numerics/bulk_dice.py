"""Dice for wide batches: the same distributions, drawn in single precision and ahead of need."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Self

import numpy as np

from . import spare_arrays
from .arrays import Indices, Reals
from .dice import Dice, Shape, arm_at

# Each hand-over of the GIL costs the main thread time, so the helper works in large lots.
_DRAWS_AHEAD = 1_000_000
_STEPS_AHEAD = 100
#: A smaller lot is made sooner than it is handed over.
_FEWEST_HELPED = 50_000
#: For stacked agents, draws are repeated for several steps at once: as many as stay in the cache.
_MOST_REPEATED = 25_000
_FEWEST_BULK_BETAS = 2000
#: Single-precision uniforms lie this far apart. That misstates a chance under `_RARE` by 0.1 %
#: or more, so those get draws that are filled in to 46 bits.
_GRID = 2.0**-23
_RARE = 2.0**-13
#: A belief whose deviation is a smaller share of its mean than this needs double precision.
_NARROW = 3e-5


def rare(chance: float) -> bool:
    """Whether coins for this chance need more than single precision."""
    return 0 < chance < _RARE or 0 < 1 - chance < _RARE


@contextmanager
def helper_thread() -> Iterator[Executor]:
    """Tune NumPy for batches, and start a thread for bulk work that runs without the GIL."""
    helper = ThreadPoolExecutor(1, thread_name_prefix="testbed-helper")
    try:
        with np.errstate():  # restores the buffer size
            np.setbufsize(1024)  # rows longer than this are broadcast without being copied
            yield helper
    finally:
        helper.shutdown(cancel_futures=True)


class BulkDice(Dice):
    """`Dice` whose draws `helper` prepares on another thread; results do not depend on when."""

    precision = np.float32
    _stacked = 1

    def __init__(self, helper: Executor, seed: int, *key: str | int) -> None:
        super().__init__(seed, *key)
        self._helper = helper
        self._uniforms = _Stock(helper, _uniforms, Dice(seed, *key, "uniform").bits)
        self._normals = _Stock(helper, _normals, Dice(seed, *key, "normal").bits)
        self._low_bits = _Stock(helper, _uniforms, Dice(seed, *key, "low bits").bits)

    def branch(self, *key: str | int) -> Self:
        return type(self)(self._helper, self._seed, *self._key, *key)

    def stacked(self, agents: int) -> "BulkDice":
        """New dice for agents side by side: each gets the throws that these would give it."""
        return StackedDice(agents, self._helper, self._seed, *self._key)

    def uniform(self, shape: Shape) -> Reals:
        return self._uniforms.take(shape)

    def coins(self, shape: Shape, chance: float) -> Reals:
        coarse = self._uniforms.take(shape)
        return self._refined(coarse) if rare(chance) else coarse

    def normal(self, shape: Shape) -> Reals:
        return self._normals.take(shape)

    def any_arm(self, arms: int, runs: int) -> Indices:
        return (self._uniforms.take((runs,)) * _single(arms)).astype(np.intp)

    def sample(self, probabilities: Reals) -> Indices:
        """Once one arm holds nearly all the probability, the others lie at the very ends."""
        uniform = self._uniforms.take(probabilities.shape[1:])
        arm, end = arm_at(uniform, probabilities, self._stacked), _RARE / 8
        if uniform[uniform.argmin()] < end or uniform[uniform.argmax()] >= 1 - end:
            again = ((uniform < end) | (uniform >= 1 - end)).nonzero()[0]
            exact = probabilities[:, again].astype(float)
            arm[again] = arm_at(self._refined(uniform[again]), exact / exact.sum(axis=0))
        return arm

    def beta(self, a: Reals, b: Reals) -> Reals:
        shapes = np.array((a, b), np.float32)
        if a.size < _FEWEST_BULK_BETAS or shapes.min() < 1 or _too_narrow(*shapes):
            return super().beta(a, b)
        first, second = self._gamma(shapes.ravel()).reshape(shapes.shape)
        share: Reals = first / (first + second)
        return share

    def _refined(self, coarse: Reals) -> Reals:
        fine: Reals = np.multiply(self._low_bits.take(coarse.shape), _GRID, dtype=float)
        fine += coarse
        return fine

    def _gamma(self, shape: Reals) -> Reals:
        """Gamma draws for shapes of at least 1, by the method of Marsaglia and Tsang (2000).

        The proposal d·(1 + x/√(9d))³ fails if u is below its chance of rejection. Their squeeze
        puts that chance under y = 0.0331·x⁴ at d = ⅔, and so under ⅔·y/(d·(1 − y)) at any d.
        """
        d, x, u = shape - 1 / 3, self.normal(shape.shape), self._uniforms.take(shape.shape)
        draws = _proposal(d, x)
        y = 0.0331 * np.square(x * x)
        unsure = (u * d * (1 - y) <= 2 / 3 * y).nonzero()[0]
        d, x, u = (values.take(unsure).astype(float) for values in (d, x, u))
        v = np.maximum(_proposal(d, x) / d, 1e-300)
        rejected = unsure[np.log1p(-u) >= x * x / 2 + d * (1 - v + np.log(v))]
        draws[rejected] = self.stable.standard_gamma(shape.take(rejected))
        return draws


class FineDice(BulkDice):
    """For a student's batch of runs, whose code may compare a uniform with any chance at all."""

    def uniform(self, shape: Shape) -> Reals:
        return self.coins(shape, _GRID)


class StackedDice(BulkDice):
    """Draws that every step needs are made once and repeated. Each agent makes its other ones."""

    def __init__(self, agents: int, helper: Executor, seed: int, *key: str | int) -> None:
        super().__init__(helper, seed, *key)
        self._stacked, self._own = agents, [BulkDice(helper, seed, *key) for _ in range(agents)]
        for stock in (self._uniforms, self._normals, self._low_bits):
            stock.copies = agents

    def coins(self, shape: Shape, chance: float) -> Reals:
        """A chance for each run is never a `rare` one."""
        return super().coins(shape, chance if isinstance(chance, float) else 0)

    def highest(self, scores: Reals) -> Indices:
        self._runs = scores.shape[1] // self._stacked
        return super().highest(scores)

    def beta(self, a: Reals, b: Reals) -> Reals:
        parts = zip(
            self._own, np.hsplit(a, self._stacked), np.hsplit(b, self._stacked), strict=True
        )
        return np.hstack([dice.beta(own_a, own_b) for dice, own_a, own_b in parts])

    def _tie_breaks(self, tied: Indices) -> Reals:
        counts = zip(self._own, np.bincount(tied // self._runs).tolist(), strict=False)
        return np.concatenate([dice.stable.random_sample(n) for dice, n in counts if n])


@lru_cache(maxsize=16)
def _single(number: int) -> Reals:
    """NumPy would convert a plain number at every step, which takes as long as the product."""
    return np.array(number, np.float32)


def _too_narrow(a: Reals, b: Reals) -> bool:
    """Beta(a, b) has a deviation of about √(b / (a(a + b))) times its mean: 1/a at the least."""
    return bool(a.max() > 1 / _NARROW and (b < _NARROW**2 * a * (a + b)).any())


def _proposal(d: Reals, x: Reals) -> Reals:
    root = x / np.sqrt(9 * d)
    root += 1
    cube: Reals = root * root
    cube *= root
    cube *= d
    return cube


class _Stock:
    """Draws of one kind, handed out from one lot while the next is being made."""

    def __init__(
        self, helper: Executor, make: Callable[[np.random.SFC64, int], Reals], bits: np.random.SFC64
    ) -> None:
        self._helper, self._make, self._bits = helper, make, bits
        self._lot: Reals = np.empty(0, np.float32)
        #: The rest of the lot, cut to the shape that was last asked for.
        self._shape: Shape | None = None
        self._cut: Iterator[Reals] = iter(())
        self._next: Callable[[], Reals] | None = None
        self._lot_size = self._used = self._count = 0
        #: How often the draws repeat along the last axis.
        self.copies = 1

    def take(self, shape: Shape) -> Reals:
        if shape != self._shape or (taken := next(self._cut, None)) is None:
            self._cut_to(shape)
            taken = next(self._cut)
        self._used += self._count
        return taken

    def _cut_to(self, shape: Shape) -> None:
        self._shape, self._count = shape, (count := math.prod(shape) // self.copies)
        while self._used + count > len(self._lot):
            self._restock(count)
        times = (len(self._lot) - self._used) // count if count else 1
        if self.copies > 1:
            times = min(times, 1 + _MOST_REPEATED // (count * self.copies or 1))
        rest = self._lot[self._used : self._used + times * count]
        rest = rest.reshape(times, *shape[:-1], shape[-1] // self.copies)
        self._cut = iter(rest if self.copies == 1 else np.concatenate([rest] * self.copies, -1))

    def _restock(self, count: int) -> None:
        # Lots grow from small, so that a short or narrow run does not pay for unused draws.
        ahead = min(4 * self._lot_size, _STEPS_AHEAD * count, _DRAWS_AHEAD)
        self._lot_size = count * max(1, ahead // count)
        self._lot, self._used = self._next() if self._next else self._make(self._bits, count), 0
        self._next = partial(self._make, self._bits, self._lot_size)
        if self._lot_size >= _FEWEST_HELPED:
            self._next = self._helper.submit(self._next).result


def _uniforms(bits: np.random.SFC64, count: int) -> Reals:
    # Random bits under the exponent of 1.0 make a number in [1, 2).
    pairs = (count + 1) // 2
    words = spare_arrays.empty(pairs).view(np.uint32)
    np.right_shift(bits.random_raw(pairs).view(np.uint32), 9, out=words)
    words |= 0x3F800000
    values = words.view(np.float32)
    values -= 1
    return values[:count]


def _normals(bits: np.random.SFC64, count: int) -> Reals:
    """The Box–Muller transform, which NumPy vectorises where its own sampler cannot."""
    pairs = (count + 1) // 2
    words, values = bits.random_raw(pairs), spare_arrays.empty(pairs).view(np.float32)
    values[:] = words.view(np.int32)
    radius, angle = values.reshape(2, pairs)
    np.abs(radius, out=radius)
    radius += 0.5
    radius *= 2.0**-31
    np.log(radius, out=radius)
    radius *= -2
    np.sqrt(radius, out=radius)
    angle *= math.pi * 2.0**-31
    cosine = np.cos(angle, out=words.view(np.float32)[:pairs])
    np.sin(angle, out=angle)
    angle *= radius
    radius *= cosine
    return values[:count]
