"""The strip over a page."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from ...theme import theme
from ...widgets.buttons import Tile
from ...widgets.labels import plain_tooltip


class PageMark(Tile):
    """One page's part of the strip that shows how far the lesson has got."""

    def __init__(self, name: str, run: Callable[[], object]) -> None:
        super().__init__(run)
        self.ink = "border"
        self.setAccessibleName(name)
        self.setToolTip(plain_tooltip(name))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, 16)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_ground(painter, None, None)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour(self.ink))
            half = 3.5 if self.ink == "ink" else 2
            painter.drawRoundedRect(QRectF(2, 8 - half, self.width() - 4, 2 * half), half, half)
