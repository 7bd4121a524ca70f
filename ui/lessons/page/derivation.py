"""A derivation, a line at a time: among the text, or large in the pane."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from banditlab.lessons.format.lesson import Block, Derivation

from ...charts import drawing as d
from ...theme import theme
from ...widgets.layouts import Column, Scroller, column
from ..session import LessonSession
from .formulas import lines_of
from .markdown_label import BODY, MarkdownLabel

#: The height that a line and its reason take at their usual size, and a width that holds most.
_LINE_HEIGHT, _LINE_WIDTH = 66, 340


class DerivationView(QWidget):
    def __init__(self, block: Block, session: LessonSession) -> None:
        super().__init__()
        assert isinstance(block.content, Derivation)
        self._derivation, self._block, self._session = block.content, block, session
        self.lines = [
            (MarkdownLabel(centred=False), MarkdownLabel(session.folder, "muted", BODY - 1.5))
            for _ in self._derivation.lines
        ]
        self.pairs = [Column(*line, None, spacing=0) for line in self.lines]
        self.shown = 0
        self.body = column(self, *self.pairs, spacing=5, margins=(8, 0, 0, 0))

    def refresh(self) -> None:
        session, block = self._session, self._block
        self.shown = shown = session.reading.cursor.lines_of(block)
        for index, texts in enumerate(lines_of(self._derivation)):
            self.pairs[index].setVisible(index < shown)
            for text_label, text in zip(self.lines[index], texts, strict=True):
                text_label.say(session.fill(block, text) if index < shown else "")


class _Board(DerivationView):
    """A rail of numbered stops runs down its side, so that the lines to come have their places."""

    def __init__(self, block: Block, session: LessonSession) -> None:
        super().__init__(block, session)
        self.pitch = self.indent = 0
        self.body.addStretch(1)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # the stops follow their lines
            self.update()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.shown:
            return
        shown = zip(self.pairs[: self.shown], self.lines, strict=False)
        middles = [pair.y() + formula.geometry().center().y() for pair, (formula, _) in shown]
        while len(middles) < len(self.pairs):
            middles.append(middles[-1] + self.pitch)
        with QPainter(self) as painter:
            d.use_units(painter)
            painter.translate(self.indent / theme.scale, 0)
            heights = [middle / theme.scale for middle in middles]
            d.ink(painter, None, "border", 2)
            painter.drawLine(16, round(heights[0]), 16, round(heights[-1]))
            for number, y in enumerate(heights, 1):
                newest, place = number == self.shown, d.around(16, y, 26, 26)
                edge = "ink" if number <= self.shown else "border"
                d.ink(painter, "ink" if newest else "surface", edge, 1.5)
                painter.drawEllipse(place)
                d.text(painter, place, str(number), "surface" if newest else "muted", 13, 600)


class LargeDerivation(Scroller):
    """Its type is as large as lets all the lines fit."""

    def __init__(self, block: Block, session: LessonSession) -> None:
        super().__init__(board := _Board(block, session))
        self.board = board
        self.bar.rangeChanged.connect(lambda _, most: self.glide_to(most))

    def refresh(self) -> None:
        self.board.refresh()
        self.board.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        board, scale = self.board, theme.scale
        count, rail = len(board.pairs), round(48 * scale)
        tall = self.height() / (count * _LINE_HEIGHT * scale)
        times = round(max(1, min(tall, (self.width() - rail) / (_LINE_WIDTH * scale), 2.8)), 1)
        board.pitch = min(self.height() // count, round(1.3 * times * _LINE_HEIGHT * scale))
        for pair, (formula, reason) in zip(board.pairs, board.lines, strict=True):
            formula.magnify(times)
            reason.magnify(1 + 0.45 * (times - 1))
            pair.setMinimumHeight(board.pitch)
        board.body.setSpacing(0)
        board.indent = max(0, round((self.width() - rail - times * _LINE_WIDTH * scale) / 2))
        top = (self.height() - count * board.pitch) // 2
        board.body.setContentsMargins(board.indent + rail, top, 0, 0)
