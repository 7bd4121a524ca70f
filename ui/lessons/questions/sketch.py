"""The pad on which a curve is sketched, with the mouse or the arrow keys."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from banditlab.errors import InputError
from banditlab.lessons.homework.marking import SKETCH_POINTS, places_along
from banditlab.plot import Line, Plot
from banditlab.text.words import brief

from ...charts import drawing as d
from ...charts.canvas import ChartView
from ...charts.painting import Layout
from ...theme import YOU, theme
from ...widgets.timing import animation

_LAST = SKETCH_POINTS - 1
#: Points to a press of Left or Right, and presses of Up from the foot to the top.
_STRIDE, _RUNGS = 4, 20
_WIPE_MILLISECONDS = 1500
_NAME = "Sketch of the curve you expect"
_HINT = "Drag to draw,\nor use the arrow keys"


def _drawn_to(chart: Plot, share: float) -> Plot:
    """With its last line only this far across."""
    *others, last = chart.lines
    along = np.log(last.x) if chart.x.log else last.x
    reached = along <= along[0] + share * (along[-1] - along[0])
    return replace(chart, lines=(*others, replace(last, x=last.x[reached], y=last.y[reached])))


class SketchPad(ChartView):
    entered = Signal()
    #: The pen has been lifted, or moved by a key.
    stroked = Signal()

    def __init__(self) -> None:
        super().__init__()
        #: Heights by their place along the axis, from 0 to `SKETCH_POINTS` − 1.
        self.drawn: dict[int, float] = {}
        self.open = False
        self._pen = 0
        self._blank = self.chart
        #: The real curve, which is the chart's last line, is drawn from left to right.
        self._wipe = animation(self, lambda _: self.update())
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(_NAME)

    def offer(self, blank: Plot) -> None:
        """Let the user draw on this."""
        self._wipe.stop()
        self._blank, self.open = blank, True
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._show_sketch()

    def close_with(self, chart: Plot) -> None:
        if self.open:
            self._wipe.setDuration(theme.duration(_WIPE_MILLISECONDS))
            self._wipe.start()
        self.open = False
        self.unsetCursor()
        self.show_chart(chart)

    def sketch(self) -> tuple[float, ...]:
        if not self.drawn or min(self.drawn) > _STRIDE or max(self.drawn) < _LAST - _STRIDE:
            raise InputError("Draw the curve all the way from the left edge to the right")
        return tuple(self._heights(np.arange(SKETCH_POINTS)).tolist())

    def clear(self) -> None:
        self.drawn, self._pen = {}, 0
        self._show_sketch()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._follow(event, joined=False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._follow(event, joined=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.stroked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(key := Qt.Key(event.key()), 0)
        up = {Qt.Key.Key_Down: -1, Qt.Key.Key_Up: 1}.get(key, 0)
        if self.open and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif self.open and (across or up):
            bottom, top = self._blank.y.low, self._blank.y.high
            self.drawn.setdefault(self._pen, self._pen_height())
            self._pen = min(max(0, self._pen + across * _STRIDE), _LAST)
            height = min(max(bottom, self._pen_height() + up * (top - bottom) / _RUNGS), top)
            near = range(self._pen - _STRIDE + 1, self._pen + _STRIDE) if up else ()
            self.drawn = {at: y for at, y in self.drawn.items() if at not in near}
            self.drawn[self._pen] = height
            self._show_sketch()
            self.stroked.emit()
        else:
            event.ignore()

    def draw(self, painter: QPainter) -> None:
        layout = self.laid_out()
        if self._wipe.state() == QVariantAnimation.State.Running and d.on_screen(painter):
            layout = Layout(_drawn_to(self.chart, self._wipe.currentValue()), self.room.size())
        layout.paint(painter)
        if not (self.open and d.on_screen(painter)):
            return
        area = layout.frame.area
        if not self.drawn:
            painter.setBackground(theme.colour("surface"))
            painter.setBackgroundMode(Qt.BGMode.OpaqueMode)
            d.paragraph(painter, self.hint_place(), _HINT, size=14, align=d.CENTRE)
        if self.hasFocus():
            d.ink(painter, None, "focus", 2)
            painter.drawRoundedRect(area, 2, 2)
            x = area.left() + area.width() * self._pen / _LAST
            d.dot(painter, x, layout.frame.y(self._pen_height()), 5, theme.player(YOU), "focus")

    def hint_place(self) -> QRectF:
        """In the middle of the pad, or of the larger space that a given curve leaves there."""
        frame = self.laid_out().frame
        place = QRectF(frame.area)
        for line in self._blank.lines:
            y = frame.y(np.interp(places_along(self._blank.x)[_LAST // 2], line.x, line.y))
            (place.setTop if y < place.center().y() else place.setBottom)(y)
        return place.intersected(frame.area)

    def _follow(self, event: QMouseEvent, *, joined: bool) -> None:
        if not (self.open and event.buttons() & Qt.MouseButton.LeftButton):
            return
        frame, at = self.laid_out().frame, event.position() / self.unit
        share = (at.x() - frame.area.left()) / frame.area.width()
        place = min(max(0, round(share * _LAST)), _LAST)
        if joined:  # a quick stroke replaces all that it passes over
            for passed in range(min(place, self._pen) + 1, max(place, self._pen)):
                self.drawn.pop(passed, None)
        self._pen, self.drawn[place] = place, frame.y.value_at(at.y())
        self._show_sketch()

    def _pen_height(self) -> float:
        return float(self._heights(np.array([self._pen]))[0]) if self.drawn else self._blank.y.low

    def _heights(self, places: np.ndarray) -> np.ndarray:
        known = sorted(self.drawn)
        return np.asarray(np.interp(places, known, [self.drawn[place] for place in known]))

    def _show_sketch(self) -> None:
        blank = self._blank
        places = np.arange(min(self.drawn), max(self.drawn) + 1) if self.drawn else np.arange(0)
        along = places_along(blank.x)
        heights = self._heights(places) if self.drawn else np.empty(0)
        yours = Line("your sketch", YOU, along[places], heights, "sketch")
        self.show_chart(replace(blank, lines=(yours, *blank.lines)))
        self.setAccessibleName(_NAME)  # in place of the chart's
        pen = f"The pen is at {brief(along[self._pen])}, at height {brief(self._pen_height())}."
        self.setAccessibleDescription(f"{pen} Arrow keys move it; Enter hands the sketch in.")
