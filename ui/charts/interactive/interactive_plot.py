"""A plot on screen, read by pointer or keyboard."""

from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent, QMouseEvent, QPainter

from banditlab.plot import Plot, Spot

from ...theme import YOU, theme
from ...widgets.buttons import button, icon_file
from ...widgets.labels import plain_tooltip
from .. import drawing as d
from ..scale import warped
from .zoomable_plot import ZoomablePlot

_Key = Qt.Key
_MOST_READINGS = 12
_POINTER = "On the plot, the wheel zooms and dragging pans."
KEYS = "Arrow keys read values, + and − zoom, 0 resets, Enter opens or enlarges."


class InteractivePlot(ZoomablePlot):
    """Adds a crosshair, clickable bars, and buttons to enlarge the plot and to reset its zoom."""

    #: An agent's place and one of its runs, both from 0.
    run_chosen = Signal(int, int)
    resize_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        #: The x under the crosshair, or the bar under the pointer.
        self.pointed: float | Spot | None = None
        self._pressed_at = QPointF()
        self.setAccessibleName("Chart")
        self.resize_button = button("", self.resize_wanted.emit, "quiet")
        self.reset_button = button("Reset zoom", self.reset_zoom, "chip")
        for corner in (self.resize_button, self.reset_button):
            corner.setParent(self)
            corner.setStyleSheet("QPushButton { padding: 1px 5px; border-radius: 6px; }")
            corner.hide()
        self.box.sigRangeChanged.connect(self._place_buttons)
        self.box.sigResized.connect(self._place_buttons)

    def show_plot(self, plot: Plot) -> None:
        if isinstance(self.pointed, Spot) or plot.x != self.shown.x:
            self.pointed = None
        super().show_plot(plot)
        self.setAccessibleName(plot.title or "Chart")
        self.resize_button.setAccessibleDescription(plot.title)
        self.setAccessibleDescription(f"{plot.description} {KEYS}")

    def offer_resize(self, action: str) -> None:
        """Show the button to "Enlarge" or to "Shrink" the plot, or neither."""
        if action != self.resize_button.accessibleName():
            self.resize_button.setAccessibleName(action)
            self.resize_button.setToolTip(plain_tooltip(f"{action}\n{_POINTER}\n{KEYS}"))
            if action:
                self.resize_button.setIcon(QIcon(icon_file(action.lower())))
            self.resize_button.setVisible(bool(action))
            self._place_buttons()

    def readout(self) -> list[tuple[str, str, int]]:
        """What the crosshair says: rows of a name, a value and a player."""
        plot = self.shown
        if isinstance(self.pointed, Spot):
            texts = self.pointed.text.split("\n")
            texts += ["Click to watch one of them"] if self.pointed.run else []
            return [(text, "", YOU) for text in texts]
        if self.pointed is None:
            return []
        readings = sorted(plot.readings(self.pointed), key=lambda reading: -reading[2])
        rows = [(line.tag, plot.y.text(y), line.player) for line, _, y in readings]
        return [(plot.x.title, plot.x.text(self.pointed), YOU), *rows[:_MOST_READINGS]]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._point(None if event.buttons() else self._under(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        if event.button() != Qt.MouseButton.RightButton:  # the context menu takes its release
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        still = (event.position() - self._pressed_at).manhattanLength() < 5
        spot = self._under(event.position())
        if (
            still
            and event.button() == Qt.MouseButton.LeftButton
            and isinstance(spot, Spot)
            and spot.run
        ):
            self.run_chosen.emit(*spot.run)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = QPointF(-99, -99)
        if self.zoomed:
            self.reset_zoom()
        elif self.resize_button.isVisible():
            self.resize_wanted.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point(None)
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (_Key.Key_Left, _Key.Key_Right):
            far = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._move(1 if key == _Key.Key_Right else -1, far=far)
        elif key in (_Key.Key_Plus, _Key.Key_Equal, _Key.Key_Minus):
            factor = 1.5 if key == _Key.Key_Minus else 1 / 1.5
            at, log = self.pointed, self.shown.x.log
            centre = QPointF(warped(at, log), 0) if isinstance(at, float) else None
            self.box.scaleBy(x=factor, y=1, center=centre)
        elif key == _Key.Key_0:
            self.reset_zoom()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            if isinstance(self.pointed, Spot) and self.pointed.run:
                self.run_chosen.emit(*self.pointed.run)
            elif self.resize_button.isVisible():
                self.resize_wanted.emit()
        else:
            event.ignore()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        super().drawForeground(painter, exposed)
        frame, area = self.frame, self.frame.area
        if self.hasFocus():
            d.ink(painter, None, "focus", 1.5)
            painter.drawRoundedRect(area.adjusted(-1, -3, 1, 1), 3, 3)
        if isinstance(spot := self.pointed, Spot):
            corners = frame.point(spot.left, spot.top), frame.point(spot.right, spot.bottom)
            region = QRectF(*corners).intersected(area)
            painter.fillRect(region, theme.colour("ink", 0.08))
            self._paint_readout(painter, region)
        elif spot is not None and area.left() - 1 <= (x := frame.x(spot)) <= area.right() + 1:
            d.line(painter, d.pen("outline"), x, area.top(), x, area.bottom())
            for line, at, y in self.shown.readings(spot):
                if area.adjusted(-1, -1, 1, 1).contains(point := frame.point(at, y)):
                    d.dot(painter, point.x(), point.y(), 4.5, theme.player(line.player), "surface")
            self._paint_readout(painter, QRectF(x, area.top(), 0, area.height()))

    def _paint_readout(self, painter: QPainter, beside: QRectF) -> None:
        rows, room = self.readout(), self.room
        width = max(d.text_width(f"{name}    {value}".strip(), 12, 500) for name, value, _ in rows)
        box = QRectF(beside.right() + 10, 0, min(width + 18, room.width() - 2), 17 * len(rows) + 10)
        if box.right() > room.width():
            box.moveLeft(max(1, beside.left() - 10 - box.width()))
        top = beside.center().y() - box.height() / 2
        box.moveTop(max(1, min(top, room.height() - box.height() - 1)))
        d.box(painter, box, theme.colour("surface", 0.95), 6, "outline")
        values = max(d.text_width(value, 12, 500) for _, value, _ in rows)
        names = d.apart([name for name, _, _ in rows], room.width() - 24 - values, 12, 500)
        for number, (_, value, player) in enumerate(rows):
            row = QRectF(box.left() + 8, box.top() + 5 + number * 17, box.width() - 16, 17)
            for words, side in ((names[number], d.LEFT), (value, d.RIGHT)):
                d.text(painter, row, words, theme.player_text(player), 12, 500, side)

    def _under(self, position: QPointF) -> float | Spot | None:
        frame, position = self.frame, position / theme.scale
        if not frame.area.contains(position):
            return None
        x, y = frame.x.value_at(position.x()), frame.y.value_at(position.y())
        for spot in self.shown.spots:
            if spot.left <= x <= spot.right and spot.bottom <= y <= spot.top:
                return spot
        stops = self.shown.stops()
        if self.shown.spots or not stops.size:
            return None
        after = int(np.searchsorted(stops, x))
        near = stops[max(0, after - 1) : after + 1]
        return float(near[np.abs(frame.x(near) - position.x()).argmin()])

    def _move(self, direction: int, *, far: bool) -> None:
        stops: Any = self.shown.spots or self.shown.stops()
        if not len(stops):
            return
        stride = direction * (max(1, len(stops) // 20) if far else 1)
        if self.pointed is None:
            index = 0 if direction > 0 else len(stops) - 1
        elif isinstance(self.pointed, Spot):
            index = stops.index(self.pointed) + stride
        else:
            index = int(np.searchsorted(stops, self.pointed)) + stride
        stop = stops[min(max(index, 0), len(stops) - 1)]
        self._point(stop if self.shown.spots else float(stop))
        self.setAccessibleDescription(", ".join(f"{a} {b}" for a, b, _ in self.readout()))

    def _point(self, pointed: float | Spot | None) -> None:
        if pointed != self.pointed:
            self.pointed = pointed
            opens = isinstance(pointed, Spot) and pointed.run
            shape = Qt.CursorShape.PointingHandCursor if opens else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            self.viewport().update()

    def _place_buttons(self) -> None:
        right = self.width()
        self.reset_button.setVisible(self.zoomed)
        for corner in (self.resize_button, self.reset_button):
            if not corner.isHidden():
                corner.adjustSize()
                right -= corner.width() + 2
                corner.move(right, 0)
        self.picture_menu.keep_clear_of(self.width() - right)
