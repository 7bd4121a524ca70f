"""A `Plot` laid out in a rectangle and painted: the same on screen, on paper and in a file."""

from collections.abc import Sequence

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from banditlab.plot import TRUTH, Arms, Axis, Plot

from . import drawing as d
from . import marks
from .marks import Frame
from .parts import axes, columns, labels, notes
from .parts.legend import Legend
from .scale import Scale

_LINE = 16
_CENTRED = Qt.AlignmentFlag.AlignHCenter


class Layout:
    """Titles, ticks and labels around a `frame`. Unless it is `labelled`, curves have no names."""

    def __init__(self, plot: Plot, size: QSizeF, *, labelled: bool = True) -> None:
        self.plot, self._whole = plot, QRectF(QPointF(), size)
        self._labelled = labelled and not (plot.legend or plot.compact)
        if plot.compact:
            self._legend = Legend(plot.key, self._whole, title=plot.y.title)
        else:
            self._legend = Legend(plot.lines if plot.legend else (), self._whole, gap=9)
        #: A short title stands at the end of the x axis; a longer one needs a line, and so room.
        self._x_name = plot.x.title if plot.compact and d.text_width(plot.x.title) < 34 else ""
        self._x_titled = not plot.compact or (size.height() > 190 and plot.x.title != self._x_name)
        margins, least = self._margins()
        top, small = margins.top(), plot.legend or plot.compact
        height = max(1, size.height() - top - margins.bottom())
        # Lines run on to points out of sight. Qt slows down if those are very far up or down.
        up = Scale.of(plot.y, top + height, top, overshoot=40)
        self._y_ticks = up.ticks_of(plot.y, max(24 if small else 27, height / 9))
        left = margins.left() + axes.value_margin(self._y_ticks, least)
        area = QRectF(left, top, max(1, size.width() - left - margins.right()), height)
        across = Scale.of(plot.x, area.left(), area.right(), overshoot=1e6)
        self._x_ticks = across.ticks_of(plot.x, max(44 if plot.legend else 60, area.width() / 14))
        self.frame = Frame(plot, area, across, up)

    def _margins(self) -> tuple[QMarginsF, float]:
        """Around the frame, leaving out the y axis's numbers; and the least room for those."""
        plot, whole, below = self.plot, self._whole, 2.0 * _LINE + 5
        if plot.legend:
            return QMarginsF(0, self._legend.bottom + 27, 14, below), 7
        if not plot.compact:
            left = _LINE * upright_title(plot.y.title, whole.height())[1] + 2
            right = max(labels.tag_width(plot, whole.width()) if self._labelled else 0, 1.4 * _LINE)
            return QMarginsF(left, 1.9 * _LINE if plot.title else 10, right, below), 1.6 * _LINE + 7
        above = self._legend.bottom + 5 * bool(self._legend.bottom) + 4 * (plot.y.ticks != ())
        above += 13 * any(panel.tags for panel in plot.panels)
        below = axes.NUMBERS * bool(plot.panels or not plot.arms) + _LINE * self._x_titled
        if plot.arms:
            above += columns.row_height(plot.arms.above)
            below += columns.NUMBERS + columns.row_height(plot.arms.below)
        names = [min(110, d.text_width(tag.text, 12, 500) + 10) for tag in plot.tags]
        return QMarginsF(0, above, 2, below), max([4 if plot.y.ticks == () else 38, *names])

    def paint(self, painter: QPainter) -> None:
        self.paint_under(painter)
        marks.paint_lines(painter, self.frame)
        self.paint_over(painter)

    def paint_under(self, painter: QPainter) -> None:
        """What lies under the lines."""
        plot, frame = self.plot, self.frame
        axes.value_axis(painter, frame.area, frame.y, self._y_ticks)
        if plot.arms:
            self._paint_arms(painter, plot.arms)
        elif not plot.panels and (self._x_ticks or self._y_ticks):
            axes.bottom_axis(painter, frame, self._x_ticks, self._whole, self._x_name)
        with d.clipped(painter, frame.area):
            marks.paint_fills(painter, frame)
        paint_panels(painter, plot.panels, frame.area, frame.y)

    def paint_over(self, painter: QPainter) -> None:
        with d.clipped(painter, self.frame.area.adjusted(-5, -5, 5, 5)):
            marks.paint_markers(painter, self.frame)
        self._paint_titles(painter)
        self._legend.paint(painter)
        notes.paint_notes(painter, self.frame)
        notes.paint_badges(painter, self.frame)
        if self.plot.compact:
            notes.paint_row_names(painter, self.frame)
        elif self._labelled:
            labels.paint_end_tags(painter, self.frame, self._whole)
            labels.paint_inner_tags(painter, self.frame)

    def _paint_arms(self, painter: QPainter, arms: Arms) -> None:
        area, above = self.frame.area, columns.row_height(arms.above)
        slot, top = area.width() / arms.count, area.top() - above - 2
        for arm in arms.best:
            lane = QRectF(area.left() + arm * slot, top, slot, area.bottom() - top)
            d.box(painter, lane, d.player(TRUTH, 0.13), 8)
        area = area.adjusted(0, 0, 0, axes.NUMBERS * bool(self.plot.panels))
        columns.paint_numbers(painter, area, arms.count, arms.best)
        if arms.above:
            columns.paint_row(painter, area, top + above / 2, arms.above, "ink")
        if arms.below:
            columns.paint_row(painter, area, area.bottom() + columns.NUMBERS + 9, arms.below)

    def _paint_titles(self, painter: QPainter) -> None:
        """They are painted, so that a label is never read as HTML."""
        plot, area, whole = self.plot, self.frame.area, self._whole
        if self._x_titled:
            below = QRectF(area.left(), whole.bottom() - _LINE, area.width(), _LINE)
            d.text(painter, below, plot.x.title)
        if plot.compact:
            return
        d.text(painter, QRectF(0, 0, whole.width() - 30, 22), plot.title, "ink", 14, 600, d.LEFT)
        d.paragraph(painter, area.adjusted(20, 0, -20, 0), plot.message, size=14, align=d.CENTRE)
        if plot.legend:
            above = QRectF(0, self._legend.bottom + 2, whole.width(), _LINE)
            d.text(painter, above, plot.y.title, align=d.LEFT)
            return
        with d.moved(painter, 0, area.center().y()):
            painter.rotate(-90)
            box = d.around(0, _LINE, _upright_room(whole.height()), 2 * _LINE)
            title = upright_title(plot.y.title, whole.height())[0]
            d.paragraph(painter, box, title, align=_CENTRED)


def panel_scale(axis: Axis, area: QRectF, number: int, count: int) -> Scale:
    """The x scale of one of `count` panels."""
    slot = area.width() / count
    left, gap = area.left() + number * slot, min(14, 0.05 * slot + 2)
    return Scale.of(axis, left + gap, left + slot - gap, overshoot=1)


def paint_panels(painter: QPainter, panels: Sequence[Plot], area: QRectF, up: Scale) -> None:
    tags = [tag for panel in panels for tag in panel.tags]
    names = iter(d.apart([tag.text for tag in tags], area.width() / (len(tags) or 1) - 12, 12, 600))
    for number, panel in enumerate(panels):
        across = panel_scale(panel.x, area, number, len(panels))
        own = QRectF(across.start, area.top(), across.length, area.height())
        frame, ticks = Frame(panel, own, across, up), across.ticks_of(panel.x, 60)
        d.box(painter, own, None, 0, "grid")
        axes.bottom_axis(painter, frame, ticks, own.adjusted(-2, 0, 2, 0), panel.x.title)
        marks.paint_fills(painter, frame)
        marks.paint_lines(painter, frame)
        notes.paint_notes(painter, frame)
        for tag in panel.tags:
            above = QRectF(own.left(), own.top() - 17, own.width(), _LINE)
            d.text(painter, above, next(names), notes.words_colour(tag.player), 12, 600, d.LEFT)


def upright_title(text: str, height: float) -> tuple[str, int]:
    """The vertical axis's title and its lines: only its first word if two lines are too few."""
    lines = round(d.paragraph_size(text, _upright_room(height)).height() / 15)
    return (text, max(1, lines)) if lines <= 2 else (text.split()[0], 1)


def _upright_room(height: float) -> float:
    return max(1, height - 44)
