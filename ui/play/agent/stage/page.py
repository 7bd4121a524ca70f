"""Moments as pictures, each with its headline, its chart and its formula: alone, or as slides."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from banditlab.play.moment import Moment
from banditlab.play.slides import Slide

from ....charts import drawing as d
from ....charts.export import Picture
from ....theme import theme
from ....widgets.formula import paint_formula
from .drawing import Drawing
from .headline import headline_height, paint_headline
from .keys import Span, axis_title, span_of

_FORMULA, _GAP = 46, 6
#: In a narrower chart the name has a line of its own.
_ROOM_BESIDE_KEY = 900
#: With its margins a page is 16 : 9. Several agents have one that is larger, by `_SHARED`.
_WIDTH, _HEIGHT, _MARGIN = 1024, 576, 24
_SHARED, _BETWEEN = 1.5, 28


def paint_moment(
    painter: QPainter,
    room: QRectF,
    moment: Moment,
    *,
    caption: bool = True,
    labels: bool = True,
    span: Span | None = None,
) -> None:
    """The `caption` is the headline, the formula and the agent's name.

    Give pages one `span` to hold their axis.
    """
    chart = QRectF(room)
    if caption:
        above = QRectF(room.topLeft(), QSizeF(room.width(), headline_height(room.width())))
        chart.adjust(0, above.height() + _GAP, 0, -_FORMULA - _GAP)
        paint_headline(painter, above, moment.narration)
        if latex := moment.narration.formula:
            paint_formula(painter, room.adjusted(0, room.height() - _FORMULA, 0, 0), latex)
    corner = QRectF(chart.topLeft(), QSizeF(chart.width(), 18))
    if moment.step and caption:
        whose, paint = f"{moment.name}, step {moment.step.t}", theme.player_text(moment.player)
        d.text(painter, corner, whose, paint, 12, 600, d.RIGHT)
    elif moment.step:
        d.text(painter, corner, f"Step {moment.step.t}", "ink", 12, 600, d.RIGHT)
    if not labels:
        d.text(painter, corner, axis_title(moment), align=d.LEFT)
    if not labels or chart.width() < _ROOM_BESIDE_KEY:
        chart.setTop(corner.bottom() + 2)
    with d.moved(painter, chart.x(), chart.y()):
        Drawing(moment, chart.size(), labels=labels, numbers=labels, span=span).paint(painter)


def picture_of(moment: Moment, chart: QSizeF, span: Span) -> Picture:
    """For a file or the clipboard, with a chart of this size."""
    room = QRectF(0, 0, chart.width(), chart.height())
    room.adjust(0, 0, 0, headline_height(chart.width()) + _FORMULA + 2 * _GAP)
    return Picture(room.size(), lambda painter: paint_moment(painter, room, moment, span=span))


def pages_of(
    slides: Sequence[Slide], *, caption: bool = True, labels: bool = True
) -> list[Picture]:
    """Pictures of one kind share their axis, across a page and from each page to the next."""
    moments = [moment for slide in slides for moment in slide]
    spans = {
        kind: span_of([moment for moment in moments if type(moment.picture) is kind])
        for kind in {type(moment.picture) for moment in moments}
    }
    count = len(slides[0])
    columns = count if count < 4 else math.ceil(count / 2)
    rows, times = math.ceil(count / columns), 1 if count == 1 else _SHARED * max(1, columns / 3)
    room = QSizeF(_WIDTH * times - 2 * _MARGIN, _HEIGHT * times - 2 * _MARGIN)
    width, height = (room.width() + _BETWEEN) / columns, (room.height() + _BETWEEN) / rows

    def draw(slide: Slide, painter: QPainter) -> None:
        for index, moment in enumerate(slide):
            row, column = divmod(index, columns)
            cell = QRectF(column * width, row * height, width - _BETWEEN, height - _BETWEEN)
            span = spans[type(moment.picture)]
            paint_moment(painter, cell, moment, caption=caption, labels=labels, span=span)

    return [Picture(room, partial(draw, slide), margin=_MARGIN) for slide in slides]
