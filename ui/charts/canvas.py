"""The widgets that charts are painted on."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QGuiApplication, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from banditlab.plot import Plot

from ..theme import theme
from .export import Picture
from .painting import Layout
from .picture_menu import PictureMenu

_MOST_MAGNIFIED = 1.4


def room_of(widget: QWidget) -> QRectF:
    """Its whole area, in the units that `drawing` uses."""
    return QRectF(0, 0, widget.width() / theme.scale, widget.height() / theme.scale)


class Canvas(QWidget):
    """Drawn in units that grow with the theme's scale."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        theme.changed.connect(self.update)

    @property
    def unit(self) -> float:
        """Pixels to a unit of the drawing."""
        return theme.scale

    @property
    def room(self) -> QRectF:
        return QRectF(0, 0, self.width() / self.unit, self.height() / self.unit)

    def pointed_at(self, event: QMouseEvent) -> QPointF:
        return event.position() / self.unit

    def redraw(self, description: str) -> None:
        """There is something new to show, which a screen reader says in these words."""
        self.setAccessibleDescription(description)
        self.update()

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.unit, self.unit)
            self.draw(painter)


class ChartWidget(Canvas):
    """Shows the plot that is `described`. Its menu saves or copies it, under the `heading`."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.heading = name
        self.picture_menu = PictureMenu(self, self.picture)

    def described(self) -> Plot:
        """It is asked for at each painting, so it may suit itself to the `room`."""
        return Plot.blank("", "")

    def laid_out(self) -> Layout:
        return Layout(self.described(), self.room.size())

    def draw(self, painter: QPainter) -> None:
        self.laid_out().paint(painter)

    def picture(self) -> Picture:
        return Picture(self.room.size(), self.draw, self.heading)


class ChartView(ChartWidget):
    """In a large pane it is magnified whole, so that its words and lines keep their weight."""

    #: It is magnified until it has no more than this room one way or the other.
    least_room = QSizeF(720, 400)

    def __init__(self) -> None:
        super().__init__("")
        self.chart = Plot.blank("", "")
        self.addAction("Copy the Numbers").triggered.connect(self._copy)

    @property
    def unit(self) -> float:
        times = min(
            self.width() / self.least_room.width(), self.height() / self.least_room.height()
        )
        return min(max(theme.scale, times), _MOST_MAGNIFIED * theme.scale)

    def show_chart(self, chart: Plot) -> None:
        self.chart = chart
        self.setAccessibleName(f"Chart: {chart.y.title} against {chart.x.title}")
        self.redraw(chart.description)

    def described(self) -> Plot:
        return self.chart

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.chart.as_columns())
