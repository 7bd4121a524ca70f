"""A plot as plain data. `ui/charts` draws it: on screen, on paper and in a file."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from .io.files import spreadsheet_cell
from .numerics.arrays import Indices, Reals
from .text.words import brief, percent

#: Values, and their labels.
Ticks = tuple[tuple[float, str], ...]
#: A ``mark`` is an upright line through its one point, and ``points`` are joined markers.
Style = Literal[
    "solid",
    "ghost",
    "pinned",
    "bound",
    "level",
    "points",
    "dashes",
    "area",
    "bars",
    "dots",
    "mark",
    "sketch",
]
#: Given some indices of a line's points: x, and the band's lower and upper edge there.
Band = Callable[[Indices], tuple[Reals, Reals, Reals]]


def round_step(least: float) -> float:
    """The first of …, 1, 2, 5, 10, … that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(lead * power for lead in (1, 2, 5, 10) if lead * power >= least * (1 - 1e-9))


def ends(parts: Iterable[Any], *, log: bool = False) -> tuple[float, float]:
    """The least and the greatest of the values that an axis can show."""
    values = np.concatenate([np.empty(0), *(np.ravel(part) for part in parts)])
    values = values[np.isfinite(values) & ((values > 0) | (not log))]
    return (float(values.min()), float(values.max())) if values.size else (log, log)


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    log: bool = False
    percent: bool = False
    whole: bool = False
    #: In place of round numbers.
    ticks: Ticks | None = None

    @classmethod
    def around(cls, title: str, parts: Iterable[Reals], *, log: bool = False) -> "Axis":
        """Round limits that hold these values, and so seldom move as more arrive."""
        low, high = ends(parts, log=log)
        if log:
            top = 10.0 ** math.ceil(math.log10(high) + 1e-9)
            return cls(title, max(10.0 ** math.floor(math.log10(low)), top / 1e6), top, log=True)
        if high - low <= 1e-9 * abs(high):
            low, high = (low - 1, high + 1) if low else (0, 1)
        step = round_step((high - low) / 14)
        return cls(title, step * math.floor(low / step), step * math.ceil(high / step + 0.05))

    def text(self, value: float) -> str:
        return percent(value, 1) if self.percent else brief(value)


@dataclass(frozen=True)
class Line:
    #: Written at its end or in the legend; empty for none.
    tag: str
    player: int
    x: Reals
    y: Reals
    style: Style = "solid"
    #: With the style ``points`` it is drawn as error bars.
    band: Band | None = None


@dataclass(frozen=True)
class Patch:
    """A filled outline."""

    player: int
    x: Reals
    y: Reals
    opacity: float = 0.85
    #: It shows the truth, which is gold, in place of a player.
    true: bool = False


@dataclass(frozen=True)
class Note:
    """Text centred above a point, if it fits in `width` along the x axis."""

    x: float
    y: float
    text: str
    width: float
    #: If given, it is centred on the point, and must fit in this along the y axis.
    height: float = 0


@dataclass(frozen=True)
class Spot:
    """A region that explains itself under the pointer, and may open a run when clicked."""

    left: float
    right: float
    bottom: float
    top: float
    text: str
    #: An agent's place in the experiment, and the run, both from 0.
    run: tuple[int, int] | None = None


@dataclass(frozen=True)
class Tag:
    """A direct label, right of the plot, at a height."""

    text: str
    player: int
    y: float


@dataclass(frozen=True)
class Plot:
    title: str
    x: Axis
    y: Axis
    lines: tuple[Line, ...] = ()
    patches: tuple[Patch, ...] = ()
    notes: tuple[Note, ...] = ()
    spots: tuple[Spot, ...] = ()
    tags: tuple[Tag, ...] = ()
    #: True means, as x and y, on a plot with a column for each arm.
    truths: tuple[tuple[float, float], ...] = ()
    #: Shown in the middle, when there is nothing to draw.
    message: str = ""
    #: For a small plot with no title: a legend names the lines, and y's title lies level under it.
    legend: bool = False
    #: What it shows, in words, to go under it.
    caption: str = ""

    @classmethod
    def blank(cls, title: str, message: str) -> "Plot":
        bare = Axis("", 0, 1, ticks=())
        return cls(title, bare, bare, message=message)

    def readings(self, x: float) -> list[tuple[Line, float, float]]:
        """Each labelled line that reaches `x`, with the x and y of its nearest point."""
        found = []
        for line in self.lines:
            if line.style == "level":
                found.append((line, x, float(line.y[0])))
            elif line.tag and len(line.x):
                at = min(int(np.searchsorted(line.x, x - 1e-9 * abs(x))), len(line.x) - 1)
                if line.style == "bound":
                    found.append((line, x, float(np.interp(x, line.x, line.y))))
                elif math.isclose(line.x[at], x):
                    found.append((line, x, float(line.y[at])))
        return found

    def stops(self) -> Reals:
        """The values of x at which there is something to read."""
        grids = [line.x for line in self.lines if line.style == "points"]
        if grids:
            return np.unique(np.concatenate(grids))
        curves = [line.x for line in self.lines if line.style in ("solid", "pinned")]
        return max(curves, key=len, default=np.empty(0))

    @property
    def description(self) -> str:
        """Its numbers as text."""
        parts = [spot.text.replace("\n", ": ", 1) for spot in self.spots]
        for line in self.lines:
            if line.tag and len(line.x):
                count = len(line.x) if line.style == "points" else 6 if self.legend else 1
                shown = np.unique(np.linspace(len(line.x) - 1, 0, count).round().astype(int))
                points = zip(line.x[shown], line.y[shown], strict=True)
                values = (f"{self.y.text(y)} at {self.x.text(x)}" for x, y in points)
                parts.append(f"{line.tag}: {', '.join(values)}")
        return self.message or f"{self.y.title} against {self.x.title}. " + "; ".join(parts)

    def as_columns(self) -> str:
        """Every point of its lines, to paste into a spreadsheet."""
        rows: list[tuple[Any, ...]] = [("series", self.x.title, self.y.title)]
        for line in self.lines:
            rows += [(line.tag, *xy) for xy in zip(line.x.tolist(), line.y.tolist(), strict=True)]
        return "".join("\t".join(str(spreadsheet_cell(v)) for v in row) + "\n" for row in rows)
