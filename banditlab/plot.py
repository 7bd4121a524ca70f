"""A plot as plain data. `ui/charts` draws it: on screen, on paper and in a file."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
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
#: Marks that are not lines, as a key shows them.
Sample = Literal["diamond", "violin", "hollow"]
#: Colours that are no player's, to go in place of one: gold, grey, red and the window's own.
TRUTH, PLAIN, ALERT, GROUND = -1, -2, -3, -4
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
    #: Along the bottom, these are bold, and take the place of any tick that they would touch.
    stressed: Ticks = ()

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

    @classmethod
    def of_steps(cls, first: float, last: float) -> "Axis":
        """For a compact plot."""
        return cls("step", first, last, whole=True)

    def text(self, value: float) -> str:
        return percent(value, 1) if self.percent else brief(value)


@dataclass(frozen=True)
class Line:
    #: Written at its end or in the legend; empty for none.
    tag: str
    player: int
    #: A line that only stands in a key has no points.
    x: Reals = field(default_factory=partial(np.empty, 0))
    y: Reals = field(default_factory=partial(np.empty, 0))
    style: Style | Sample = "solid"
    #: With the style ``points`` it is drawn as error bars.
    band: Band | None = None
    opacity: float = 1
    #: Of the stroke, or the radius of dots, in place of the style's own.
    width: float = 0


@dataclass(frozen=True)
class Patch:
    """A filled outline."""

    player: int
    x: Reals
    y: Reals
    opacity: float = 0.85

    @classmethod
    def between(cls, player: int, x: Reals, low: Reals, high: Reals, opacity: float) -> "Patch":
        return cls(player, np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]), opacity)


@dataclass(frozen=True)
class Boxes:
    """Filled rectangles. Each side is an array, or one number for them all."""

    player: int
    left: Reals | float
    right: Reals | float
    bottom: Reals | float
    top: Reals | float
    opacity: float = 1
    rounded: bool = False


@dataclass(frozen=True)
class Note:
    """Text centred above a point, if it fits in `width` along the x axis."""

    x: float
    y: float
    text: str
    width: float = math.inf
    #: If given, it is centred on the point, and must fit in this along the y axis.
    height: float = 0
    #: −1 puts it left of the point, and 1 right of it.
    side: int = 0
    #: With `TRUTH` it stands on gold.
    player: int = 0
    #: A heading has this size of type, is bold, and hides what lies behind it.
    heading: int = 0


@dataclass(frozen=True)
class Badge:
    """An arm's number in a disc, at the first of these points that no other badge has taken."""

    arm: int
    best: bool
    x: Reals
    y: Reals


@dataclass(frozen=True)
class Row:
    """A few characters for each arm's column."""

    name: str
    cells: Sequence[str]
    bold: Sequence[int] = ()
    size: int = 12
    #: The cells are on their sides, to fit narrow columns.
    turned: bool = False


@dataclass(frozen=True)
class Arms:
    """Numbered columns in place of an x axis's ticks. They count from 0 here, and from 1 on it."""

    count: int
    best: Sequence[int] = ()
    above: Row | None = None
    below: Row | None = None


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
    """A direct label, at a height: right of the plot, left of a compact one, above a panel."""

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
    boxes: tuple[Boxes, ...] = ()
    badges: tuple[Badge, ...] = ()
    arms: Arms | None = None
    #: Plots side by side in its frame, which share its y axis.
    panels: tuple["Plot", ...] = ()
    #: For Play, where room is short: thin margins, and no names at the ends of lines.
    compact: bool = False
    #: One row above a compact plot, after y's title: what the marks mean, the chief ones first.
    key: tuple[Line, ...] = ()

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
