"""Direct labels: each curve's name at its end, clear of the others."""

import itertools
from statistics import fmean

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from banditlab.numerics.arrays import Reals
from banditlab.plot import Line, Plot, Tag

from ...theme import theme
from .. import drawing as d
from ..marks import Frame
from ..scale import Scale
from ..thinning import visible
from .notes import words_colour

_SIZE = 12
_GAP = 9
#: Ink is counted in squares of this many pixels, and a label is tried at this many points.
_CELL, _ANCHORS = 2, 12
_UNBROKEN = "\N{NO-BREAK SPACE}"


def tag_width(plot: Plot, width: float) -> float:
    """The room that the labels need, right of the frame of a plot this wide."""
    texts = [tag.text for tag in plot.tags]
    texts += [line.tag for line in plot.lines if _named(line) and not _stays_inside(plot, line)]
    words = [word for text in texts for word in _breakable(text).replace("-", "- ").split(" ")]
    whole, longest = (
        max((d.text_width(part, _SIZE, 600) for part in parts), default=0) + _GAP + 4
        for parts in (texts, words)
    )
    return min(whole, max(0.27 * width, longest), 0.4 * width, 190)


def paint_end_tags(painter: QPainter, frame: Frame, whole: QRectF) -> None:
    """The labels right of the frame, moved apart just enough not to overlap."""
    tags = sorted(_end_tags(frame), key=lambda tag: tag.y)
    left, top = frame.area.right() + _GAP, frame.area.top() - 6
    # Lower down, they would run into the last number of the axis.
    width, room = whole.right() - left, frame.area.bottom() + 6 - top
    size = round(min(_SIZE, max(10, room / (len(tags) or 1) / 1.25)))
    texts, row = [_breakable(tag.text) for tag in tags], d.paragraph_size("x", 99, size).height()
    boxes = [d.paragraph_size(text, width, size, 600) for text in texts]
    crowded = sum(box.height() for box in boxes) > room
    heights = [box.height() for box in boxes]
    for index, short in enumerate(d.apart(texts, width - 1, size, 600)):
        if crowded or boxes[index].width() > width or heights[index] > 3.5 * row:
            texts[index], heights[index] = short, row
    if sum(heights) > room + 4:
        return
    tops = spread([tag.y for tag in tags], heights, top, top + room)
    for tag, text, y, height in zip(tags, texts, tops, heights, strict=True):
        if abs(y + height / 2 - tag.y) > 3:
            leader = d.pen(d.player(tag.player, 0.6))
            d.line(painter, leader, frame.area.right() + 1, tag.y, left - 2, y + height / 2)
        place = QRectF(left, y, width, height + 1)
        d.paragraph(painter, place, text, words_colour(tag.player), size, 600)


def paint_inner_tags(painter: QPainter, frame: Frame) -> None:
    """A line that never reaches the right edge is labelled beside it, where there is room."""
    inner = [line for line in frame.plot.lines if _stays_inside(frame.plot, line)]
    if not inner:
        return
    area, taken = frame.area, list[QRectF]()
    ink = _ink(frame)
    # A summed-area table: the ink in any box is then four look-ups.
    across, down = (np.arange(-_CELL, edge + 40, _CELL) for edge in area.bottomRight().toTuple())
    sums = np.histogram2d(ink[:, 0], ink[:, 1], (across, down))[0].cumsum(0).cumsum(1)

    def clutter(box: QRectF) -> float:
        """How much of the plot the box would cover."""
        if not area.adjusted(0, -1, 30, 0).contains(box) or any(map(box.intersects, taken)):
            return np.inf
        edges = box.left() - 2, box.top() - 2, box.right() + 2, box.bottom() + 2
        left, top, right, bottom = (max(0, round(edge / _CELL)) for edge in edges)
        return float(sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top])

    texts = [
        line.tag + f" ↑ ends at {frame.plot.y.text(line.y[-1])}" * (line.style == "bound")
        for line in inner
    ]
    for line, text in zip(inner, d.apart(texts, area.width() - 2 * _GAP, _SIZE, 600), strict=True):
        places = _places(frame, line, QSizeF(d.text_width(text, _SIZE, 600) + 2, 15))
        if clutter(box := min(places, key=clutter)) < np.inf:
            taken.append(box)
            painter.fillRect(box, theme.colour("surface", 0.7))
            d.text(painter, box, text, words_colour(line.player), _SIZE, 600)


def spread(middles: list[float], heights: list[float], top: float, bottom: float) -> list[float]:
    """The tops of boxes, in their order, as near their rising `middles` as they can be."""
    stacked = [0, *itertools.accumulate(heights)]
    # Each box wishes for a place for the whole stack. Those that would overlap share their mean.
    groups: list[list[float]] = []
    for middle, height, above in zip(middles, heights, stacked, strict=False):
        groups.append([middle - height / 2 - above])
        while len(groups) > 1 and fmean(groups[-2]) > fmean(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    starts = [max(top, min(fmean(group), bottom - stacked[-1])) for group in groups for _ in group]
    return [start + above for start, above in zip(starts, stacked, strict=False)]


def _breakable(text: str) -> str:
    """Spaces around an equals sign are no place to break a line."""
    return " ".join(text.split()).replace(" = ", f"{_UNBROKEN}={_UNBROKEN}")


def _end_tags(frame: Frame) -> list[Tag]:
    """The labels that go right of the frame, with their heights in pixels."""
    top, bottom = frame.area.top(), frame.area.bottom()
    tags = [Tag(tag.text, tag.player, float(frame.y(tag.y))) for tag in frame.plot.tags]
    tags = [tag for tag in tags if top <= tag.y <= bottom]
    for line in frame.plot.lines:
        first, stop, _ = visible(line.x, frame.x).indices(len(line.x))
        if _named(line) and stop > first and not _stays_inside(frame.plot, line):
            ending = 1 + (stop - first) // 100 * (line.style != "bound")  # smooths out noise
            height = float(frame.y(line.y[stop - ending : stop].mean()))
            tags.append(Tag(line.tag, line.player, min(max(height, top), bottom)))
    return tags


def _named(line: Line) -> bool:
    """A ghost gives its name only to the crosshair."""
    return bool(line.tag) and line.style != "ghost"


def _stays_inside(plot: Plot, line: Line) -> bool:
    """A bound that leaves by the top, or a study's line that stops short."""
    if line.style == "bound":
        return bool((line.y[-1:] > plot.y.high).any())
    return line.style == "points" and Scale.of(plot.x, 0, 16)(line.x[-1]) < 15


def _places(frame: Frame, line: Line, size: QSizeF) -> list[QRectF]:
    """Where the label of such a line might go, the best first."""
    area, width, height = frame.area, size.width(), size.height()
    if line.style == "bound":
        leaves = frame.x(line.x[np.argmax(line.y > frame.plot.y.high)])
        left = max(area.left(), min(leaves + _GAP, area.right() - width))
        return [QRectF(QPointF(left, area.top() + row * height), size) for row in range(6)]
    corners = [QPointF(_GAP, -height / 2) + frame.point(line.x[-1], line.y[-1])]
    some = slice(None, None, -1 - (len(line.x) - 1) // _ANCHORS)
    for x, y in zip(frame.x(line.x[some]), frame.y(line.y[some]), strict=True):
        corners += [
            QPointF(x + across, y + down)
            for across in (_GAP, -_GAP - width)
            for down in (-height / 2, -height - 3, 3)
        ]
    return [QRectF(corner, size) for corner in corners]


def _ink(frame: Frame) -> Reals:
    """Pixels along every line and error bar, ``(point, 2)``."""
    parts = []
    for line in frame.plot.lines:
        some = slice(None, None, 1 + len(line.x) // 200)
        x, y = frame.x(line.x[some]), frame.y(line.y[some])
        if len(x):
            across = np.linspace(x[0], x[-1], 200)
            parts.append(np.column_stack([across, np.interp(across, x, y)]))
        if line.style == "points" and line.band:
            at, low, high = line.band(np.arange(len(line.x)))
            bars = np.linspace(frame.y(low), frame.y(high), 8)
            parts.append(np.column_stack([np.tile(frame.x(at), 8), bars.ravel()]))
    return np.concatenate(parts)
