"""A result as a figure for a report: on white, with a legend and the settings in a caption."""

from dataclasses import replace

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from banditlab.plot import Line
from banditlab.testbed.results import Result
from banditlab.testbed.study import StudyResult

from ...charts import drawing as d
from ...charts.export import Picture
from ...charts.painting import Layout
from ...charts.parts.legend import Legend
from ..results.chart_choices import makers
from ..view_state import ViewState, needs_result
from .caption import caption

_WIDTH = 860
_HALF = _WIDTH / 2 - 8
#: For one, two and three plots: where each goes.
_PLACES = {
    1: [QRectF(0, 0, _WIDTH, 450)],
    2: [QRectF(0, 0, _HALF, 400), QRectF(_HALF + 16, 0, _HALF, 400)],
    3: [QRectF(0, 0, _HALF, 290), QRectF(_HALF + 16, 0, _HALF, 290), QRectF(0, 304, _WIDTH, 290)],
}


class Report(Picture):
    """The chart that the experiment's `display` asks for.

    Given the view's state instead of a result, it also has the pins, but no ghosts and no hidden
    curves.
    """

    def __init__(self, shown: Result | StudyResult | ViewState) -> None:
        state = shown if isinstance(shown, ViewState) else ViewState(shown.experiment, shown)
        state = replace(state, ghosts={})
        self.caption = caption(state)
        self._plots = [make(state) for make in makers(state.experiment)]
        below = QRectF(0, _PLACES[len(self._plots)][-1].bottom() + 10, _WIDTH, 0)
        self._legend = Legend(self._keys(state), below, size=13, gap=24)
        height = self._legend.bottom + 8 + d.paragraph_size(self.caption, _WIDTH).height()
        super().__init__(QSizeF(_WIDTH, round(height)), self._draw, state.experiment.title)

    def _keys(self, state: ViewState) -> list[Line]:
        keys = [
            Line(label, state.players[place])
            for place, label in enumerate(state.labels)
            if place not in state.hidden and needs_result(state.experiment)
        ]
        if any(line.style == "pinned" for plot in self._plots for line in plot.lines):
            keys += [
                Line(f"Pinned: {pin.result.label}", pin.player, style="pinned")
                for pin in state.pins
            ]
        return keys

    def _draw(self, painter: QPainter) -> None:
        for plot, place in zip(self._plots, _PLACES[len(self._plots)], strict=True):
            with d.moved(painter, place.x(), place.y()):
                Layout(plot, place.size()).paint(painter)
        self._legend.paint(painter)
        d.paragraph(painter, QRectF(0, self._legend.bottom + 8, _WIDTH, 1e4), self.caption)
