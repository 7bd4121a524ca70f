"""The step at which an agent leaves its definition: the two pictures, side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from banditlab.agents.explain.pictures import Picture
from banditlab.agents.explain.recording import Narration
from banditlab.own.check.report import Parting, Report, Side
from banditlab.play.moment import Moment
from banditlab.play.setup import Setup
from banditlab.text.words import Words, sentence

from ..charts import drawing as d
from ..charts.canvas import ChartWidget
from ..play.agent.stage.drawing import Drawing
from ..play.agent.stage.headline import Headline
from ..play.agent.stage.keys import describe, span_of
from ..theme import theme
from ..widgets.buttons import button
from ..widgets.labels import wrapped
from ..widgets.layouts import Column, row

_TITLE, _GAP = 28, 28


@dataclass(frozen=True)
class _Still(Moment):
    """A moment whose picture is given, in place of the state that it would be drawn from."""

    record: Any

    @cached_property
    def before(self) -> Picture:
        return cast(Picture, self.record)


class PartingChart(ChartWidget):
    def __init__(self, parting: Parting) -> None:
        super().__init__("The definition beside your agent")
        self.heading, usual = parting.heading, Setup()
        calm = usual.problem.edit(noise=0.1)  # so that the axis closes in on the numbers
        sides: list[Side] = [parting.definition, *filter(None, [parting.own])]
        self.moments = [
            _Still(sentence(s.caption), player, usual.agents[0], calm, Words(), s.picture)
            for player, s in enumerate(sides)
        ]
        self.setAccessibleDescription(" ".join(f"{m.name}. {describe(m)}" for m in self.moments))

    def draw(self, painter: QPainter) -> None:
        count, room = len(self.moments), self.room
        size = QSizeF((room.width() + _GAP) / count - _GAP, room.height() - _TITLE)
        alike = len({type(moment.picture) for moment in self.moments}) == 1
        painter.save()
        for moment in self.moments:
            title = QRectF(0, 0, size.width(), _TITLE)
            d.text(painter, title, moment.name, theme.player_text(moment.player), 16, 600)
            painter.translate(0, _TITLE)
            span = span_of(self.moments if alike else [moment])
            Drawing(moment, size, machines=False, span=span).paint(painter)
            painter.translate(size.width() + _GAP, -_TITLE)
        painter.restore()


class PartingView(Column):
    def __init__(self, report: Report, parting: Parting, leave: Callable[[], object]) -> None:
        self.headline, self.chart = Headline("parting"), PartingChart(parting)
        self.headline.say(Narration(parting.heading, parting.difference))
        told = wrapped(f"{parting.story} {report.explanation}".strip())
        self.back = button("Back to the game", leave)
        foot = row(told, self.back, stretch=told)
        super().__init__(self.headline, self.chart, foot, spacing=8)
        self.body.setStretchFactor(self.chart, 1)
