"""The lines and shapes inside a plot's frame. Painting holds the GIL, so it has to be cheap."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from banditlab.numerics.arrays import Reals
from banditlab.plot import Boxes, Line, Plot

from ..palettes import mix
from ..theme import theme
from . import drawing as d
from .hairlines import DASHES, curve
from .scale import Scale
from .thinning import spaced, thin, visible

_BAND_POINTS = 120
_DASHES = {"pinned": (1.0, 1.6), "bound": DASHES, "level": DASHES, "dashes": DASHES}
#: On a line of more points, the caps of error bars would only run together.
_MOST_CAPPED = 40
_THIN = ("ghost", "bound", "level", "dashes", "mark")
#: Solid dots are thinned to one in a square of this side.
_CELL = 3


@dataclass(frozen=True)
class Frame:
    """Where on the screen a plot's values fall."""

    plot: Plot
    area: QRectF
    x: Scale
    y: Scale

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(self.x(x), self.y(y))


def paint_fills(painter: QPainter, frame: Frame) -> None:
    """Patches, boxes and bands."""
    for patch in frame.plot.patches:
        fill = d.player(patch.player, patch.opacity)
        d.polygon(painter, frame.x(patch.x), frame.y(patch.y), fill)
    for boxes in frame.plot.boxes:
        _paint_boxes(painter, frame, boxes)
    # Soft edges cost several times as much, and hardly show on a pale band.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for line in frame.plot.lines:
        part = visible(line.x, frame.x)
        if line.band and line.style != "points" and part.stop > part.start:
            x, low, high = line.band(spaced(part.start, part.stop, _BAND_POINTS, log=frame.x.log))
            if np.isfinite(low).all():
                around = frame.x(np.r_[x, x[::-1]]), frame.y(np.r_[low, high[::-1]])
                d.polygon(painter, *around, d.player(line.player, 0.17))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _paint_boxes(painter: QPainter, frame: Frame, boxes: Boxes) -> None:
    """None is too narrow to see."""
    left, top = frame.x(boxes.left), frame.y(boxes.top)
    sizes = np.maximum(frame.x(boxes.right) - left, 1), frame.y(boxes.bottom) - top
    colour = d.player(boxes.player, boxes.opacity)
    for sides in np.broadcast(left, top, *sizes):
        if boxes.rounded:
            d.box(painter, QRectF(*sides), colour, 3)
        else:
            painter.fillRect(QRectF(*sides), colour)


def paint_lines(painter: QPainter, frame: Frame) -> None:
    if not frame.plot.lines:
        return
    beyond = 5 if any(line.style == "dots" for line in frame.plot.lines) else 2
    with d.clipped(painter, frame.area.adjusted(-5, -beyond, 5, beyond)):
        for line in frame.plot.lines:
            paint_in_frame(painter, frame, line, *thinned(line, frame))


def thinned(line: Line, frame: Frame) -> tuple[Reals, Reals]:
    if line.style in ("bars", "dots") or len(line.x) <= 2:
        return line.x, line.y
    return thin(line.x, line.y, frame.x, smooth=line.style == "dashes")


def paint_in_frame(painter: QPainter, frame: Frame, line: Line, x: Reals, y: Reals) -> None:
    """A line, by its `thinned` values."""
    ys = np.array([frame.area.top()]) if line.style == "mark" else frame.y(y)
    half_bar = 0.38 * (frame.x(1.0) - frame.x(0.0)) if line.style == "bars" else 0
    paint_line(painter, line, frame.x(x), ys, frame.area.bottom(), half_bar)


def paint_line(
    painter: QPainter, line: Line, xs: Reals, ys: Reals, floor: float, half_bar: float
) -> None:
    """A line's style, through these places on the screen."""
    colour = d.player(line.player, line.opacity)
    width = line.width or (1.5 if line.style in _THIN else 2)
    if line.style == "bars":
        for x, y in zip(xs, ys, strict=True):
            painter.fillRect(QRectF(x - half_bar, y, 2 * half_bar, floor - y), colour)
    elif line.style == "dots":
        if line.opacity == 1:
            kept = np.unique(((xs + 1j * ys) / _CELL).round(), return_index=True)[1]
            xs, ys = xs[kept], ys[kept]
        d.dots(painter, xs, ys, line.width or 4, colour)
    elif line.style == "mark":
        d.line(painter, d.pen(colour, width), xs[0], ys[0], xs[0], floor)
    elif line.style == "sketch":  # broad and pale, so that it shows under a curve of any colour
        painter.setPen(d.pen(mix(theme.colour("surface"), colour, 0.26), 7))
        painter.drawPolyline(d.points(xs, ys))
    else:
        if line.style == "area":
            outline = np.r_[xs[0], xs, xs[-1]], np.r_[floor, ys, floor]
            d.polygon(painter, *outline, d.player(line.player, 0.2))
        colour = mix(theme.colour("surface"), colour, 0.35) if line.style == "ghost" else colour
        curve(painter, colour, xs, ys, width, _DASHES.get(line.style))


def paint_markers(painter: QPainter, frame: Frame) -> None:
    """A different shape for each line of points, with its error bars."""
    for arm, mean in frame.plot.truths:
        slot = frame.x(arm + 1) - frame.x(arm)
        d.true_mean(painter, frame.x(arm), frame.y(mean), slot)
    marked = [
        line
        for line in frame.plot.lines
        if line.style == "points" or (len(line.x) == 1 and line.style in ("solid", "pinned"))
    ]
    for number, line in enumerate(marked):
        sparse, colour = len(line.x) <= _MOST_CAPPED, d.player(line.player)
        painter.setPen(d.pen(colour, 1.2 if sparse else 1))  # a hairline is many times faster
        if line.band:
            at, low, high = line.band(np.arange(len(line.x)))
            known = np.isfinite(low)
            x, low, high = frame.x(at[known]), frame.y(low[known]), frame.y(high[known])
            capped = (low, high) if sparse else ()
            bars = np.hstack([(x, low, x, high), *((x - 4, y, x + 4, y) for y in capped)])
            painter.drawLines([QLineF(*ends) for ends in bars.T.tolist()])
        corners, turn = ((16, 0), (4, 0.5), (3, 0), (4, 0), (3, 0.5))[number % 5]
        angles, radius = math.tau * (np.arange(corners) + turn) / corners, 4 if corners > 4 else 5.2
        marker = d.points(radius * np.sin(angles), -radius * np.cos(angles))
        d.ink(painter, colour)
        for centre in zip(frame.x(line.x).tolist(), frame.y(line.y).tolist(), strict=True):
            painter.drawPolygon(marker.translated(*centre))
