"""The map for the story of routes: home, work, and a road between them for each arm."""

import functools

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath

from ...charts import drawing as d
from ...charts.canvas import Canvas
from ...theme import theme
from .artwork import HUES, draw_badge

#: Ground, buildings, park, trees and river.
_DAY = ("#f1efe6", "#e0dccd", "#d3e7c5", "#9cc58a", "#b5d9ee")
_DUSK = ("#232a35", "#303948", "#263d33", "#3c654c", "#24465f")
#: Hundreds of buildings are painted once for a size, and not for each frame of a trip.
_land = functools.lru_cache(maxsize=1)(d.rendered)


class TownMap(Canvas):
    route_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__("Town map")
        self.routes = 0
        self._taken: int | None = None
        self._moment = 1.0
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_trip(self, route: int | None, moment: float) -> None:
        self._taken, self._moment = route, moment
        self.redraw(f"{self.routes} routes lead from home to work.")

    def draw(self, painter: QPainter) -> None:
        room, zoom = self.room, painter.deviceTransform().m11()
        size = round(room.width() * zoom), round(room.height() * zoom)
        frame = QPainterPath()
        frame.addRoundedRect(room, 9, 9)
        painter.setClipPath(frame)
        painter.drawImage(QPointF(), _land(_draw_land, (), size, zoom, theme.dark))
        roads = [self.road(route) for route in range(self.routes)]
        for road in roads:
            painter.strokePath(road, d.pen("surface", 8))
        for route, road in enumerate(roads):
            painter.strokePath(road, d.pen(HUES[route], 5 if route == self._taken else 2.2))
        for route, road in enumerate(roads):
            middle = road.pointAtPercent(0.42 + 0.16 * (route % 2))
            draw_badge(painter, middle.x(), middle.y(), route)
        _draw_home(painter, 30, room.center().y())
        _draw_office(painter, room.right() - 30, room.center().y())
        if self._taken is not None:
            _draw_car(painter, roads[self._taken], 0.05 + 0.85 * self._moment)

    def road(self, route: int) -> QPainterPath:
        room = self.room
        left, right, middle = 44, room.right() - 44, room.center().y()
        y = 15 + (room.height() - 30) * route / (self.routes - 1)
        span, sway = right - left, (-1) ** route * min(7, room.height() / 30)
        road = QPainterPath(QPointF(left, middle))
        road.cubicTo(left + 0.1 * span, middle, left + 0.06 * span, y, left + 0.25 * span, y)
        bends = left + 0.45 * span, y + 2 * sway, left + 0.55 * span, y - 2 * sway
        road.cubicTo(*bends, left + 0.75 * span, y)
        road.cubicTo(right - 0.06 * span, y, right - 0.1 * span, middle, right, middle)
        return road

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self.pointed_at(event)
        distance, route = min(
            ((road.pointAtPercent(along / 100) - at).manhattanLength(), route)
            for route, road in enumerate(map(self.road, range(self.routes)))
            for along in range(10, 91)
        )
        if distance < 16 and event.button() == Qt.MouseButton.LeftButton:
            self.route_clicked.emit(route)


def _draw_land(painter: QPainter, room: QRectF) -> None:
    ground, building, park, tree, water = _DUSK if theme.dark else _DAY
    width, height = room.width() + 1, room.height() + 1
    painter.fillRect(room, QColor(ground))
    for column in range(int(width / 24) + 1):
        for row in range(int(height / 20) + 1):
            if lot := (column * 7 + row * 11 + column * row) % 4:
                plan = QRectF(column * 24 + 4, row * 20 + 4, 10 + 2 * lot, 12)
                d.box(painter, plan, building, 2)
    green = QRectF(0.2 * width, 0.52 * height, 0.17 * width, 0.42 * height)
    d.box(painter, green, park, 12)
    for number in range(11):
        x, y = 0.12 + 0.76 * (number * 0.618 % 1), 0.14 + 0.072 * number
        d.dot(painter, green.left() + x * green.width(), green.top() + y * green.height(), 4, tree)
    river = QPainterPath(QPointF(0.72 * width, -8))
    river.cubicTo(0.58 * width, 0.35 * height, 0.76 * width, 0.6 * height, 0.64 * width, height + 8)
    painter.strokePath(river, d.pen(water, 17))


def _draw_home(painter: QPainter, x: float, y: float) -> None:
    d.box(painter, QRectF(x - 13, y - 7, 26, 19), "#fff7e0", 1, "#8992a5")
    d.box(painter, QRectF(x - 3, y + 1, 7, 11), "#7a5230", 1)
    d.polygon(painter, [x - 17, x, x + 17], [y - 6, y - 21, y - 6], "#c8513f")
    d.text(painter, d.around(x, y + 22, 50), "Home", "ink", 11, 600)


def _draw_office(painter: QPainter, x: float, y: float) -> None:
    d.box(painter, QRectF(x - 13, y - 26, 26, 38), "#56648a", 2)
    for window in range(12):
        place = QRectF(x - 9 + 7 * (window % 3), y - 22 + 8 * (window // 3), 4, 4.5)
        d.box(painter, place, "#f7d484", 0.5)
    d.text(painter, d.around(x, y + 22, 50), "Work", "ink", 11, 600)


def _draw_car(painter: QPainter, road: QPainterPath, along: float) -> None:
    painter.translate(road.pointAtPercent(along))
    painter.rotate(-road.angleAtPercent(along))
    d.box(painter, QRectF(-10, -5.5, 20, 11), "#f2b632", 4, d.NIGHT)
    d.box(painter, QRectF(2, -4, 3.5, 8), d.NIGHT, 1)
    d.box(painter, QRectF(-7, -3.5, 2.5, 7), d.NIGHT, 1)
