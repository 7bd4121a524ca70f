"""A `Plot` in a pyqtgraph view, which holds its curves, and zooms and pans."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QResizeEvent

from banditlab.display import FIGURE_FORMATS
from banditlab.plot import Axis, Line, Plot

from ...theme import theme
from ...widgets.messages import errors_shown
from .. import drawing as d
from .. import marks
from ..export import Picture
from ..lettering import can_letter, lettered
from ..marks import Frame
from ..painting import Layout
from ..picture_menu import PictureMenu
from ..scale import warped

_DEEPEST_ZOOM = 1e-5


class _Curve(pg.PlotCurveItem):  # type: ignore[misc]
    """Painted as every other curve is: pyqtgraph's wide pens are many times slower."""

    def show_line(self, line: Line, frame: Frame) -> None:
        x, y = marks.thinned(line, frame)
        self._shown = frame, line, x, y
        self.setData(warped(x, frame.x.log), warped(y, frame.y.log), name=line.tag)

    def boundingRect(self) -> QRectF:
        return QRectF(self.getViewBox().viewRect()) if self.getViewBox() else QRectF()

    def paint(self, painter: QPainter, *_: Any) -> None:
        d.use_units(painter)
        marks.paint_in_frame(painter, *self._shown)


class ZoomablePlot(pg.PlotWidget):  # type: ignore[misc]
    """The wheel zooms, and dragging pans."""

    def __init__(self) -> None:
        # PlotWidget passes unknown attributes on to its item, so these must exist first.
        self.shown, self._built = Plot.blank("", ""), False
        super().__init__(enableMenu=False)
        self.box = self.plotItem.getViewBox()
        self._curves: list[_Curve] = []
        self._home = QRectF(0, 0, 1, 1)
        self._labelled = True
        # Every change ends in `_fit`, which asks for one repaint; the scene would ask for another.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.plotItem.hideButtons()
        self.plotItem.showAxes(False)
        for side in self.plotItem.axes:  # hidden, they would still rewrite their labels
            self.plotItem.getAxis(side).unlinkFromView()
        self.box.disableAutoRange()
        self.reset_zoom()
        self.box.sigRangeChanged.connect(self._fit)
        theme.changed.connect(self._fit)
        self.picture_menu = PictureMenu(self, self.picture)
        self._for_exam = self.addAction("Save for an Exam, with Curves A, B, C…")
        self._for_exam.triggered.connect(self._save_for_exam)
        self._built = True
        self._fit()

    @property
    def zoomed(self) -> bool:
        view, home = self.box.viewRect(), self._home
        return bool(view.width() < 0.999 * home.width() or view.height() < 0.999 * home.height())

    @property
    def room(self) -> QSizeF:
        return QSizeF(self.width(), self.height()) / theme.scale

    @property
    def frame(self) -> Frame:
        return self._layout.frame

    def picture(self) -> Picture:
        """Of the part that shows. With no legend beside it, its curves always have their names."""
        return Picture(self.room, Layout(self.frame.plot, self.room).paint)

    def show_plot(self, plot: Plot) -> None:
        """A zoom outlasts new data on the same axes."""
        old, self.shown = self.shown, plot
        self._for_exam.setVisible(can_letter(plot))
        stay = self.zoomed and (old.x, old.y.title, old.y.log) == (plot.x, plot.y.title, plot.y.log)
        (left, right), (bottom, top) = (
            warped(np.r_[a.low, a.high], a.log) for a in (plot.x, plot.y)
        )
        home = QRectF(left, bottom, right - left, top - bottom)
        if not stay and (home != self._home or self.zoomed):
            self._home = home
            self.box.sigRangeChanged.disconnect(self._fit)
            least = home.size() * _DEEPEST_ZOOM
            edges = {"xMin": left, "xMax": right, "yMin": bottom, "yMax": top}
            self.box.setLimits(**edges, minXRange=least.width(), minYRange=least.height())
            self.reset_zoom()
            self.box.sigRangeChanged.connect(self._fit)
        self._fit()

    def set_labelled(self, labelled: bool) -> None:
        """Whether curves have their names at their ends."""
        if labelled != self._labelled:
            self._labelled = labelled
            self._fit()

    def reset_zoom(self) -> None:
        self.box.setRange(self._home, padding=0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._built:
            self._fit()

    def drawBackground(self, painter: QPainter, exposed: QRectF) -> None:
        painter.fillRect(exposed, d.colour("surface"))
        painter.save()
        d.use_units(painter)
        self._layout.paint_under(painter)
        painter.restore()

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        d.use_units(painter)
        self._layout.paint_over(painter)

    def _save_for_exam(self) -> None:
        picture = Picture(self.room, Layout(lettered(self.frame.plot), self.room).paint)
        with errors_shown(self):
            picture.save_as(self, *FIGURE_FORMATS)

    def _fit(self) -> None:
        """Suit the ticks, margins and curves to the part that shows."""
        plot, (across, up) = self.shown, self.box.viewRange()
        if self.zoomed:
            plot = replace(plot, x=_part(plot.x, *across), y=_part(plot.y, *up))
        self._layout = Layout(plot, room := self.room, labelled=self._labelled)
        area = self.frame.area
        margins = (
            area.left(),
            area.top(),
            room.width() - area.right(),
            room.height() - area.bottom(),
        )
        self.plotItem.layout.setContentsMargins(*(theme.scale * margin for margin in margins))
        self.plotItem.layout.activate()
        while len(self._curves) > len(plot.lines):
            self.plotItem.removeItem(self._curves.pop())
        while len(self._curves) < len(plot.lines):
            self._curves.append(_Curve())
            self.plotItem.addItem(self._curves[-1], ignoreBounds=True)
        for curve, line in zip(self._curves, plot.lines, strict=True):
            curve.show_line(line, self.frame)
        self.viewport().update()


def _part(axis: Axis, start: float, end: float) -> Axis:
    low, high = (10.0**start, 10.0**end) if axis.log else (start, end)
    return replace(axis, low=low, high=high)
