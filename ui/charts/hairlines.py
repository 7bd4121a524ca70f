"""Curves that are quick to paint."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPen

from banditlab.numerics.arrays import Reals

from ..theme import theme
from .drawing import Paint, on_screen, pen, points

#: A dash and a gap, in line widths.
DASHES = (4.0, 3.0)
#: A curve this many times as long as it is wide is mostly noise, and is drawn thin.
_NOISY = 2


def curve(
    painter: QPainter,
    paint: Paint,
    xs: Reals,
    ys: Reals,
    width: float = 2,
    dashes: Sequence[float] | None = None,
) -> None:
    """On screen, as hairlines side by side: Qt strokes one wide line many times more slowly."""
    if len(xs) < 2:
        return
    noisy = not dashes and np.abs(np.diff(ys)).sum() > _NOISY * (xs[-1] - xs[0] + 100)
    path, stroke = points(xs, ys), QPen(pen(paint, width / 2 if noisy else width))
    stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
    zoom, pixels, offsets = painter.deviceTransform().m11(), 1.0, [(0.0, 0.0)]
    if on_screen(painter):
        pixels = theme.line_width(stroke.widthF()) / theme.scale * zoom
        offsets = _offsets(round(min(pixels, 2) if noisy else pixels, 1))
        stroke.setWidth(0)
    if dashes:
        stroke.setDashPattern([length * pixels for length in dashes])
    painter.setPen(stroke)
    for dx, dy in offsets:
        painter.drawPolyline(path.translated(dx / zoom, dy / zoom))


@functools.cache
def _offsets(pixels: float) -> list[tuple[float, float]]:
    """Shifts that make hairlines look this many device pixels wide in every direction."""
    if pixels < 1.3:
        return [(0, 0)]
    radius, count = (pixels - 1) / 2, 3 if pixels <= 2 else math.ceil(pixels * 1.5)
    angles = (math.tau * (turn + 0.25) / count for turn in range(count))
    ring = [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
    return ring + [(0.0, 0.0)] * (pixels > 3)
