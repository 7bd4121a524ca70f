"""A legend or key: for each line a sample of it and its name."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from banditlab.plot import Line

from .. import drawing as d
from ..marks import paint_line

_ROW = 17
#: Styles whose sample is one point, and those whose sample stands on the floor.
_LONE, _UPRIGHT = ("bars", "dots", "mark", "diamond"), ("bars", "area", "mark")


class Legend:
    """In as many rows as it needs or, given a `title` (even an empty one), in `rows` after it.

    If one row is too short, names lose what follows a comma, and the last ones may go.
    """

    def __init__(
        self,
        lines: Sequence[Line],
        room: QRectF,
        size: int = 12,
        gap: float = 14,
        title: str | None = None,
        rows: int = 1,
    ) -> None:
        self._size, self._entries = size, list[tuple[Line, str, QRectF]]()
        self._title, self._first_row = title, QRectF(room.left(), room.top(), room.width(), _ROW)
        corner = room.topLeft() + QPointF(d.text_width(title, size, 600) + 20 if title else 0, 0)
        names = [line.tag for line in lines]
        if title is None:
            names = d.apart(names, room.width() - 24, size)
        elif corner.x() + sum(map(self._width, lines, names)) + gap * len(lines) > room.right():
            names, gap = [name.partition(",")[0] for name in names], min(gap, 10)
        for line, name in zip(lines, names, strict=True):
            width = self._width(line, name)
            if corner.x() + width > room.right():
                if title is not None and corner.y() >= room.top() + _ROW * (rows - 1):
                    break
                corner = QPointF(room.left(), corner.y() + _ROW * bool(self._entries))
            self._entries.append((line, name, QRectF(corner.x(), corner.y(), width, _ROW)))
            corner += QPointF(width + gap, 0)
        self.bottom = corner.y() + _ROW * bool(lines or title)

    def paint(self, painter: QPainter) -> None:
        if self._title:
            d.text(painter, self._first_row, self._title, "ink", self._size, 600, d.LEFT)
        paint = "ink" if self._title is None else "muted"
        for line, name, place in self._entries:
            _paint_sample(painter, line, place.left(), place.center().y())
            d.text(painter, place, name, paint, self._size, align=d.RIGHT)

    def _width(self, line: Line, name: str) -> float:
        return (15 if line.style in _LONE else 23) + d.text_width(name, self._size)


def _paint_sample(painter: QPainter, line: Line, left: float, y: float) -> None:
    if line.style == "diamond":
        d.diamond(painter, left + 6, y, 4.5)
    elif line.style == "hollow":
        d.box(painter, d.around(left + 10, y, 16, 4), "surface", 0, d.player(line.player))
    elif line.style == "violin":
        d.ink(painter, d.player(line.player, 0.3), d.player(line.player))
        along = np.linspace(-2.6, 2.6, 15)
        d.violin(painter, left + 10, 7 * np.exp(-(along**2) / 2), y + 2.9 * along)
    else:
        xs = np.array([6.0] if line.style in _LONE else [1.0, 18.0])
        xs = xs.clip(4, 15) if line.style == "sketch" else xs  # its ends are broad
        ys = np.full(len(xs), y - 5 * (line.style in _UPRIGHT))
        paint_line(painter, line, left + xs, ys, y + 5, 5)
