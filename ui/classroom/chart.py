"""A slide's plot, large enough for the back row, with a dot to click for each student."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from banditlab.classroom.slides import CLASS, Slide
from banditlab.numerics.arrays import Reals
from banditlab.plot import Line, Plot

from ..charts import drawing as d
from ..charts.canvas import ChartView
from ..widgets.labels import plain_tooltip

_REACH = 10


class ClassChart(ChartView):
    least_room = QSizeF(640, 270)
    student_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.slide = Slide("", "", Plot.blank("", ""))
        self._describe: Callable[[int], str] | None = None
        self._hovered: int | None = None
        self.setMouseTracking(True)

    def show_slide(self, slide: Slide, describe: Callable[[int], str] | None = None) -> None:
        """Dots can be clicked if there is a way to `describe` them."""
        self.slide, self._describe, self.heading = slide, describe, slide.headline
        self._hover(None)
        xs, ys = slide.dots.T
        self._radius = min(5, max(2.2, 34 / math.sqrt(len(xs) + 1)))
        dots = Line(
            "", CLASS, xs, ys, "dots", opacity=0.62 if len(xs) > 1 else 1, width=self._radius
        )
        self.show_chart(replace(slide.plot, lines=(*slide.plot.lines, dots)))
        self.setAccessibleName(f"Chart: {slide.headline}")

    def places(self) -> Reals:
        """Where the dots are, in the drawing's units."""
        frame, (xs, ys) = self.laid_out().frame, self.slide.dots.T
        return np.column_stack([frame.x(xs), frame.y(ys)])

    def plates(self) -> dict[int, QRectF]:
        """Where the labels are: above the x axis, right of the labelled dots, and apart."""
        places, floor = self.places(), self.laid_out().frame.area.bottom() - 2
        plates: dict[int, QRectF] = {}
        for student in sorted(self.slide.labels, key=lambda student: places[student, 1]):
            (x, y), words = places[student].tolist(), self.slide.labels[student]
            top = max(0, y + (-26 if y < self.room.center().y() else 8))
            plate = QRectF(x + 14, top, min(220, d.text_width(words, 12, 600) + 12), 18)
            plate.moveRight(min(plate.right(), self.room.right()))
            plate.moveBottom(min(plate.bottom(), floor))
            for other in filter(plate.intersects, plates.values()):
                plate.moveBottom(min(other.bottom() + 3 + plate.height(), floor))
                other.moveBottom(plate.top() - 3)
            plates[student] = plate
        for plate in plates.values():
            for x, y in sorted(places[list(plates)].tolist()):
                if plate.adjusted(-8, -8, 8, 8).contains(x, y) and x + 14 > plate.left():
                    plate.moveLeft(min(x + 14, self.room.right() - plate.width()))
        return plates

    def draw(self, painter: QPainter) -> None:
        super().draw(painter)
        places = self.places().tolist()
        for student in {*self.slide.labels, self._hovered}:
            if student is not None:
                x, y = places[student]
                d.dot(painter, x, y, self._radius + 1.5, "ink", "surface")
        for student, plate in self.plates().items():
            x, y = places[student]
            d.line(painter, d.pen("ink"), x, y, plate.left() + 3, plate.center().y())
            d.box(painter, plate, "ink", 5)
            d.text(painter, plate, self.slide.labels[student], "surface", 12, 600)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._student_at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        student = self._student_at(event)
        if student is not None and event.button() == Qt.MouseButton.LeftButton:
            self.student_clicked.emit(student)

    def _student_at(self, event: QMouseEvent) -> int | None:
        if not (self._describe and len(self.slide.dots)):
            return None
        at = self.pointed_at(event)
        distances = np.hypot(*(self.places() - (at.x(), at.y())).T)
        return int(distances.argmin()) if distances.min() < _REACH else None

    def _hover(self, student: int | None) -> None:
        if student != self._hovered:
            self._hovered = student
            told = self._describe(student) if self._describe and student is not None else ""
            self.setToolTip(plain_tooltip(told))
            self.setCursor(Qt.CursorShape.PointingHandCursor) if told else self.unsetCursor()
            self.update()
