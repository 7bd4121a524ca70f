"""Grid lines, and the numbers along a chart's two sides."""

import itertools

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from banditlab.plot import Ticks

from .. import drawing as d
from ..marks import Frame
from ..scale import Scale

#: The height of the numbers along the bottom.
NUMBERS = 19


def value_margin(ticks: Ticks, least: float = 38) -> float:
    """The room that a `value_axis` needs on its left."""
    return max([least, *(d.text_width(label) + 7 for _, label in ticks)])


def value_axis(painter: QPainter, area: QRectF, up: Scale, ticks: Ticks) -> None:
    """Grid lines across the area, labelled to its left."""
    for value, label in ticks[:: 2 if area.height() < 12 * (len(ticks) - 1) else 1]:
        y = round(up(value)) + 0.5
        d.line(painter, d.pen("grid" if value else "border"), area.left(), y, area.right(), y)
        d.text(painter, QRectF(0, y - 8, area.left() - 5, 16), label, align=d.RIGHT)


def bottom_axis(
    painter: QPainter, frame: Frame, ticks: Ticks, within: QRectF, name: str = ""
) -> None:
    """A line under the frame, with ticks, whose labels stay `within`, and a `name` at its end."""
    stroke, area, taken = d.pen("outline"), frame.area, list[QRectF]()
    d.line(painter, stroke, area.left(), y := area.bottom(), area.right(), y)
    if name:
        taken.append(QRectF(area.right() - (width := d.text_width(name) + 6), y + 4, width, 16))
        d.text(painter, taken[0], name, align=d.RIGHT)
    kinds = (frame.plot.x.stressed, "ink", 600), (uncrowded(ticks, frame.x), "muted", 400)
    for some, paint, weight in kinds:
        for value, label in some:
            x, half = frame.x(value), d.text_width(label, 12, weight) / 2 + 1
            middle = min(max(x, within.left() + half), within.right() - half)
            place = d.around(middle, y + 12, 2 * half)
            if half < within.width() / 2 and not any(map(place.intersects, taken)):
                taken.append(place.adjusted(-1, 0, 1, 0))
                d.line(painter, stroke, x, y, x, y + 3)
                d.text(painter, place, label, paint, 12, weight)


def uncrowded(ticks: Ticks, across: Scale) -> Ticks:
    """Every tick of a horizontal axis, or every second or third, so that no labels touch."""
    for stride in range(1, len(ticks)):
        if all(
            across(right) - across(left) >= (d.text_width(one) + d.text_width(other)) / 2 + 5
            for (left, one), (right, other) in itertools.pairwise(ticks[::stride])
        ):
            return ticks[::stride]
    return ticks[-1:]
