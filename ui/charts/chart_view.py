"""A `Plot` on screen, without zoom."""

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QGuiApplication

from banditlab.plot import Plot

from ..theme import theme
from .canvas import ChartWidget

_MOST_MAGNIFIED = 1.4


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
        self.setAccessibleDescription(chart.description)
        self.update()

    def described(self) -> Plot:
        return self.chart

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.chart.as_columns())
