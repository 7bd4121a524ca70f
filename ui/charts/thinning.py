"""Fewer points for drawing, with every spike kept. Taking every n-th point would alias."""

import functools

import numpy as np

from banditlab.numerics.arrays import Indices, Reals

from .scale import Scale

#: The width of a column, which is that of a line: no gap shows between two of them.
_COLUMN = 2


def visible(x: Reals, across: Scale) -> slice:
    """The rising values of `x` that are on the scale, and one more each side."""
    first, stop = np.searchsorted(x, (across.low, across.high)).tolist()
    return slice(max(0, first - 1), min(len(x), stop + 1))


def thin(x: Reals, y: Reals, across: Scale, *, smooth: bool = False) -> tuple[Reals, Reals]:
    """Points that look like the curve on this scale: each column's lowest and highest.

    Dashes cannot be seen on a jagged line, so a `smooth` one takes the means of wider columns.
    """
    part, width = visible(x, across), min(_COLUMN, across.length / 100)
    x, y = x[part], y[part]
    if width <= 0 or len(x) <= 2 * across.length / width:
        return x, y
    edges = across.start + np.arange(0, across.length, width * (1 + smooth))
    firsts = np.r_[0, np.searchsorted(x, across.value_at(edges[1:])), len(x)]
    filled = np.flatnonzero(np.diff(firsts))
    starts, ends = firsts[filled], firsts[filled + 1] - 1
    if smooth:
        counts = ends + 1 - starts
        x, y = (np.r_[v[0], np.add.reduceat(v, starts) / counts, v[-1]] for v in (x, y))
        return x, y
    low, high = (pick.reduceat(y, starts) for pick in (np.minimum, np.maximum))
    trend = np.diff(low + high, prepend=2 * y[0])  # twice the rise of the columns' middles
    # A jagged stretch is hatched evenly. At its own steps it would beat against the columns.
    even = across.value_at(edges[filled] + np.array([[0.25], [0.75]]) * width)
    xs = np.where(high - low > np.abs(trend), even, (x[starts], x[ends]))
    return xs.T.ravel(), np.where(trend >= 0, (low, high), (high, low)).T.ravel()


@functools.lru_cache(maxsize=32)  # every curve of every plot asks for the same ones
def spaced(first: int, stop: int, count: int, *, log: bool = False) -> Indices:
    """For what is smooth: about `count` indices below `stop`, even on an axis of index + 1."""
    space = np.geomspace if log else np.linspace
    indices = np.unique(np.rint(space(first + 1, stop, count)).astype(np.intp)) - 1
    indices.flags.writeable = False
    return indices
