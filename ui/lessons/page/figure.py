"""An interactive figure: a chart, its controls, and what it shows in words."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEasingCurve, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from banditlab.lessons.figures import Figure
from banditlab.plot import Plot
from banditlab.settings import Parameter
from banditlab.text.words import brief

from ...charts.canvas import ChartView
from ...theme import theme
from ...widgets.buttons import button
from ...widgets.forms.field import RangeSlider
from ...widgets.labels import LEFT, RIGHT, label, plain_tooltip
from ...widgets.layouts import column, row
from ...widgets.timing import animation

_GLIDE_MILLISECONDS = 350
#: A caption less wide than this gets one more line.
_NARROW = 540


def _between(old: Plot, new: Plot, share: float) -> Plot:
    """A click changes the values of a figure's lines, and never their number or length."""
    if share >= 1:
        return new
    lines = tuple(
        replace(line, x=was.x + share * (line.x - was.x), y=was.y + share * (line.y - was.y))
        for was, line in zip(old.lines, new.lines, strict=True)
    )
    top = old.y.high + share * (new.y.high - old.y.high)
    return replace(new, lines=lines, y=replace(new.y, high=top))


class _Caption(QLabel):
    """A few lines in a fixed space, so that the layout holds still as they change."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=LEFT)
        self.setObjectName("caption")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme.changed.connect(self._fit)

    def say(self, words: str) -> None:
        self.setText(words)
        self._fit()

    def sizeHint(self) -> QSize:
        return QSize(0, round((66 if self.width() < _NARROW * theme.scale else 52) * theme.scale))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.updateGeometry()
        for size in range(18, 9, -1):
            self.setFont(theme.font(size))
            if fits := self.heightForWidth(self.width()) <= self.height():
                break
        self.setToolTip("" if fits else plain_tooltip(self.text()))


class FigureView(QWidget):
    def __init__(self, figure: Figure) -> None:
        super().__init__()
        self.figure = figure
        self.view, self.caption = ChartView(), _Caption()
        self._ends = self.view.chart, self.view.chart
        self._glide = animation(self, self._show_between)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.sliders: dict[str, RangeSlider] = {}
        self._values: dict[str, QLabel] = {}
        self.buttons = {
            name: button(f"+ {text}", partial(self._count, name), "primary")
            for name, text in figure.clicked.items()
        }
        layout, grid = column(self, self.caption, self.view, stretch=self.view), QGridLayout()
        grid.setVerticalSpacing(2)
        for name, parameter in figure.parameters().items():
            if not (parameter.advanced or name in figure.clicked):
                self._add_slider(grid, parameter)
        layout.addLayout(grid)
        if self.buttons:
            self.reset = button("Start again", partial(self._show, figure, glide=True), "quiet")
            layout.addLayout(row(None, *self.buttons.values(), self.reset, None))
        self._show(figure)

    def _add_slider(self, grid: QGridLayout, parameter: Parameter) -> None:
        name, ends = parameter.name, (parameter.minimum, parameter.maximum)
        self.sliders[name] = slider = RangeSlider(parameter, ends)
        if parameter.type == "whole" and not parameter.logarithmic:
            slider.setSingleStep(max(1, round(slider.STOPS / (ends[1] - ends[0]))))
        slider.show_number(getattr(self.figure, name))
        slider.setToolTip(plain_tooltip(parameter.description))
        slider.valueChanged.connect(partial(self._slide, name))
        self._values[name] = value = label(role="heading")
        value.setAlignment(RIGHT)
        widest = max(len("0.000"), len(brief(ends[1])))
        value.setMinimumWidth(value.fontMetrics().horizontalAdvance("0" * widest) + 6)
        caption = label(f"{parameter.title} {parameter.symbol}")
        for place, part in enumerate((caption, slider, value)):
            grid.addWidget(part, len(self.sliders), place)

    def _slide(self, name: str, _stop: int) -> None:
        self._show(self.figure.edit(**{name: self.sliders[name].number()}))

    def _count(self, name: str) -> None:
        most = self.figure.parameters()[name].maximum
        count = min(most, getattr(self.figure, name) + 1)
        self._show(self.figure.edit(**{name: count}), glide=True)

    def _show_between(self, share: float) -> None:
        self.view.show_chart(_between(*self._ends, share))

    def _show(self, figure: Figure, *, glide: bool = False) -> None:
        self.figure, chart = figure, figure.chart()
        self._ends = self.view.chart if glide else chart, chart
        self._glide.stop()
        self._glide.setDuration(theme.duration(_GLIDE_MILLISECONDS) if glide else 0)
        self._glide.start()
        self._show_between(self._glide.currentValue())
        self.caption.say(chart.caption)
        for name, value in self._values.items():
            value.setText(brief(getattr(figure, name)))
            self.sliders[name].setAccessibleDescription(value.text())
