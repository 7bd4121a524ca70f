"""Words at given places in a plot: its notes, its badges and the names of its rows."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from banditlab.plot import PLAIN, TRUTH

from ...theme import theme
from .. import drawing as d
from ..marks import Frame

_BADGE = 20


def words_colour(player: int) -> d.Paint:
    """Gold and grey are too faint for words."""
    return {TRUTH: "ink", PLAIN: "muted"}.get(player) or theme.player_text(player)


def paint_notes(painter: QPainter, frame: Frame) -> None:
    for note in frame.plot.notes:
        if note.height and frame.y(note.y) - frame.y(note.y + note.height) < 12:
            continue
        at, room = frame.point(note.x, note.y), frame.x(note.x + note.width) - frame.x(note.x)
        size, weight = (note.heading, 600) if note.heading else (12, 500)
        width = d.text_width(note.text, size, weight)
        if width < room and frame.area.adjusted(-1, 0, 1, 0).contains(at):
            x, y = at.x() + note.side * (width / 2 + 3), at.y() - 8 * (not note.height)
            place = d.around(x, y, width + 6, size + 5)
            if note.heading:
                painter.fillRect(place, d.colour("surface"))
            paint = d.NIGHT if note.player == TRUTH else words_colour(note.player)
            d.text(painter, place, note.text, paint, size, weight)


def paint_badges(painter: QPainter, frame: Frame) -> None:
    taken: list[tuple[float, float]] = []
    for badge in frame.plot.badges:
        xs = frame.x(badge.x).clip(max=frame.area.right() - _BADGE / 2)
        for at in zip(xs.tolist(), frame.y(badge.y).tolist(), strict=True):
            if all(math.dist(at, other) > _BADGE for other in taken):
                taken.append(at)
                fill, paint = ("gold", d.NIGHT) if badge.best else ("sunken", "ink")
                d.dot(painter, *at, _BADGE / 2, fill)
                d.text(painter, d.around(*at, _BADGE), str(badge.arm + 1), paint, 12, 600)
                break


def paint_row_names(painter: QPainter, frame: Frame) -> None:
    """A compact plot's tags, left of its frame."""
    tags, width = frame.plot.tags, frame.area.left() - 6
    size = max(1, min(12, int(frame.area.height() / max(1, len(tags))) - 1))
    for tag, name in zip(tags, d.apart([tag.text for tag in tags], width, size, 500), strict=True):
        place = QRectF(0, frame.y(tag.y) - 8, width, 16)
        d.text(painter, place, name, words_colour(tag.player), size, 500, d.LEFT)
