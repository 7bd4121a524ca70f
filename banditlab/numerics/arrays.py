"""Array helpers for batches of runs. A table is ``(arms, runs)``, so reductions go along rows."""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

#: Double precision, except for the single-precision draws of `BulkDice`.
Reals = NDArray[Any]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

#: NumPy adds this to a short row in half the time that it takes over a plain 1.
ONE = np.ones(())
#: From this many runs on, the work in a NumPy call outweighs the call itself.
_WIDE = 200
#: 0 + 1 + … + 22 is under 256, so a run with every arm flagged cannot spill into its neighbour.
_MOST_ARMS_IN_A_BYTE = 23


@functools.lru_cache(maxsize=16)
def columns(runs: int) -> Indices:
    return np.arange(runs)


@functools.lru_cache(maxsize=16)
def arm_numbers(arms: int) -> NDArray[np.unsignedinteger[Any]]:
    """A column 0, 1, 2, … in the narrowest type, which makes sums over flags cheap."""
    return np.arange(arms, dtype=np.min_scalar_type(arms))[:, None]


def flagged_arm(flags: Flags) -> Indices:
    """Each run's flagged arm, wherever it has only one. `argmax` is slow down wide tables."""
    arms, runs = flags.shape
    if runs < _WIDE:
        arm: Indices = flags.argmax(0)
    elif arms > _MOST_ARMS_IN_A_BYTE or runs % 4 or not flags.flags.c_contiguous:
        arm = np.maximum.reduce(flags.view(np.uint8) * arm_numbers(arms)).astype(np.intp)
    else:  # a word holds the flags of four or eight runs, and a product adds up their arms' numbers
        numbers = _words(arms, 4 if runs % 8 else 8)
        arm = numbers.dot(flags.view(numbers.dtype)).view(np.uint8).astype(np.intp)
    return arm


@functools.lru_cache(maxsize=16)
def _words(arms: int, size: int) -> NDArray[Any]:
    return np.arange(arms, dtype=f"u{size}")


def cells(arm: Indices) -> Indices:
    """For each run, the index of its `arm` in a flattened table."""
    cell = arm * arm.size
    cell += columns(arm.size)
    return cell


def store(table: NDArray[Any], cell: Indices, values: NDArray[Any] | float) -> None:
    """The counterpart of ``table.take(cell)``, and faster than ``table.put``."""
    table.ravel()[cell] = values


def add_at(table: Reals, cell: Indices, amounts: Reals | float) -> Reals:
    """Add to one cell of each run, and return the cells' new values."""
    flat = table.ravel()
    values: Reals = flat[cell] + amounts  # for one run, += would take twice as long
    flat[cell] = values
    return values


def by_cell(table: Reals) -> Callable[[Indices], Reals]:
    """``table.take`` for a table that never changes, at no cost if all its arms are alike."""
    row = table[0]
    return (lambda _: row) if (table == row).all() else table.take


def accumulate(rows: Reals) -> Reals:
    """Add up down the rows, in place. For wide rows the loop is six times faster than `cumsum`."""
    if rows[0].size < _WIDE:
        # `cumsum` waits for each sum before the next. As complex numbers, it does two at a time.
        paired = rows.dtype == float and rows.shape[-1] % 2 == 0 and rows.strides[-1] == 8
        lanes = rows.view(complex) if paired else rows
        lanes.cumsum(axis=0, out=lanes)
    else:
        for above, row in itertools.pairwise(rows):
            row += above
    return rows


def softmax(preferences: Reals) -> Reals:
    weights: Reals = preferences - np.maximum.reduce(preferences)
    np.exp(weights, out=weights)
    weights *= np.reciprocal(np.add.reduce(weights))
    return weights


def equal_shares(scores: Reals) -> Reals:
    """The chance that each arm is taken as the highest when ties are broken at random."""
    best = scores == scores.max(axis=0)
    shares: Reals = best / best.sum(axis=0)
    return shares


def beta_moments(a: Any, b: Any) -> tuple[Any, Any]:
    """The mean and standard deviation of Beta(a, b), for numbers or arrays."""
    mean = a / (a + b)
    return mean, np.sqrt(mean * (1 - mean) / (a + b + 1))
