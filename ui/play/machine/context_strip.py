"""What you see before a pull, where there is a context."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from banditlab.play.game_snapshot import GameSnapshot

from ...charts import drawing as d
from ...charts.canvas import Canvas
from ...charts.scale import Scale
from ...theme import theme

HEIGHT = 44


class ContextStrip(Canvas):
    """The context of your next pull, in words and as a place between its two ends."""

    def __init__(self) -> None:
        super().__init__("Context")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_stage(self, stage: GameSnapshot) -> None:
        self._stage, self.news = stage, ""
        if stage.next_context is not None:
            self.news = stage.words.context.told(stage.next_context)
        elif stage.machine.contexts is not None:
            self.news = f"No {stage.words.pulls} are left"
        self.setFixedHeight(round(HEIGHT * theme.scale))
        self.setVisible(stage.machine.contexts is not None)
        self.redraw(self.news)

    def draw(self, painter: QPainter) -> None:
        names, x = self._stage.words.context, self._stage.next_context
        room = self.room.adjusted(0, 2, 0, -2)
        d.box(painter, room, "window", 8)
        left, y = 12, room.center().y()
        if x is not None and names.clock:
            _draw_clock(painter, 23, y, names.shown(x))
            left = 46
        width = min(room.width() - left - 8, 215)
        d.text(painter, QRectF(left, y - 12, width, 24), self.news, "ink", 17, 600, d.LEFT)
        track = Scale(-1, 1, left + width + 22, room.right() - 26)
        if x is None or track.end - track.start < 60:
            return
        d.line(painter, d.pen("border", 4), track.start, y - 6, track.end, y - 6)
        for tick in (-1, 0, 1) if track.length > 130 else (-1, 1):
            d.text(painter, d.around(track(tick), y + 10, 44), names.tick(tick), size=11)
        d.dot(painter, track(x), y - 6, 6.5, "ink", "window")


def _draw_clock(painter: QPainter, x: float, y: float, hour: float) -> None:
    d.dot(painter, x, y, 15, "surface", "ink")
    for turns, length, width in ((hour / 12, 7.5, 2.2), (hour % 1, 11.5, 1.4)):
        angle = math.tau * turns
        tip = x + length * math.sin(angle), y - length * math.cos(angle)
        d.line(painter, d.pen("ink", width), x, y, *tip)
