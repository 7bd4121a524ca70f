"""Where values go along an axis, and which of them are round enough to label."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from banditlab.plot import Axis, Ticks, ends, round_step

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Scale:
    """Values from `low` to `high`, laid along the screen from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    log: bool = False
    #: How many lengths beyond an end a value may go. By default it stops at the edge.
    overshoot: float = 0

    @classmethod
    def of(cls, axis: Axis, start: float, end: float, overshoot: float = 0) -> "Scale":
        return cls(axis.low, axis.high, start, end, axis.log, overshoot)

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    def __call__(self, value: Any) -> Any:
        low, slope, least, most = self._terms
        place = self.start + (warped(value, self.log) - low) * slope
        if isinstance(place, np.ndarray):
            return np.minimum(most, np.maximum(least, place))
        return min(most, max(least, float(place)))

    @cached_property
    def _terms(self) -> tuple[float, float, float, float]:
        """Worked out once, since a frame places hundreds of values."""
        low, high = warped(self.low, self.log), warped(self.high, self.log)
        beyond, (first, last) = self.overshoot * self.length, sorted((self.start, self.end))
        return low, (self.end - self.start) / (high - low), first - beyond, last + beyond

    def value_at(self, place: Any) -> Any:
        """The value at a place; beyond an end, the value at that end."""
        ends = warped(self.low, self.log), warped(self.high, self.log)
        value = Scale(self.start, self.end, *ends)(place)
        return 10.0**value if self.log else value

    def ticks_of(self, axis: Axis, spacing: float) -> Ticks:
        if axis.ticks is None:
            return self.ticks(spacing, whole=axis.whole, percent=axis.percent)
        return tuple(tick for tick in axis.ticks if self.low <= tick[0] <= self.high)

    def ticks(self, spacing: float, *, whole: bool = False, percent: bool = False) -> Ticks:
        """Round values about `spacing` or more apart on the screen."""
        most = max(2.5, self.length / spacing)
        if self.log and (decades := math.log10(self.high / self.low)) >= 1:
            low, high = self.low * 0.999999, self.high * 1.000001
            inside = range(math.ceil(math.log10(low)), math.floor(math.log10(high)) + 1)
            values = [10.0**power for power in inside[:: math.ceil(len(inside) / (most + 1))]]
            if 3 * decades <= most or len(values) < 2:
                values = [lead * power for power in (values[0] / 10, *values) for lead in (1, 2, 5)]
                values = [value for value in values if low <= value <= high]
        else:
            step = max(round_step((self.high - self.low) / most), whole)
            if self.high // step + -self.low // step < 1:  # one tick gives no scale
                step = max(round_step(step / 2.5), whole)
            first, last = math.ceil(self.low / step - 1e-6), math.floor(self.high / step + 1e-6)
            values = [step * multiple for multiple in range(first, last + 1)]
        return tuple(
            (v, f"{_label(100 * v)} %" if percent else _label(v, self.log)) for v in values
        )


def warped(value: Any, log: bool) -> Any:
    """A value in the terms in which its axis is even. On a log axis, 0 and below lie far down."""
    return np.log10(np.maximum(value, 1e-300)) if log else value


def extent(parts: Iterable[Any], least: float) -> tuple[float, float]:
    """A range at least `least` wide that holds the finite values with a little to spare."""
    low, high = ends(parts)
    spare = max(0.06 * (high - low), (least - (high - low)) / 2, 1e-9 * abs(high)) or 0.5
    return low - spare, high + spare


def _label(value: float, log: bool = False) -> str:
    if log and abs(power := round(math.log10(value), 9)) >= 4 and power.is_integer():
        return "10" + f"{power:.0f}".translate(_SUPERSCRIPTS)
    if 1e-9 < abs(value) < 1e-4:  # Python would turn to an exponent in the middle of an axis
        return f"{value:.15f}".rstrip("0").replace("-", "−")
    return f"{value:z{',' if abs(value) >= 1e4 else ''}.10g}".replace("-", "−")
