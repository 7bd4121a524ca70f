"""Formulas that sit in running text, or on lines of their own."""

import functools
import re
from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from banditlab.errors import InputError
from banditlab.lessons.format.lesson import Derivation
from banditlab.text.latex_lines import BREAKS, RELATIONS, aligned, pieces
from banditlab.text.typeset import TYPESET_SIZE

from ...widgets.formula import renderer

#: The mathematics font is smaller than Inter at the same size.
_MATCH = 1.16
#: A displayed formula is broken into lines rather than shrunk below this.
_SMALLEST = 0.86
#: Layouts try out widths, in ems, below this. Breaking a formula for them would be wasted.
_NARROWEST = 16
_GAP = 0.45


@functools.lru_cache(maxsize=512)
def extent(latex: str, size: float, *, inline: bool) -> QRectF:
    """The box of a formula beside text of `size` pixels, with the baseline at y = 0."""
    box, scale = renderer(latex, "black", inline).viewBoxF(), _MATCH * size / TYPESET_SIZE
    return QRectF(box.topLeft() * scale, box.size() * scale)


def lines_of(derivation: Derivation) -> list[tuple[str, str]]:
    """The Markdown of each formula and of its reason."""
    formulas, reasons = zip(*derivation.lines, strict=True)
    return list(zip((f"$${latex}$$" for latex in aligned(formulas)), reasons, strict=True))


def broken(latex: str, size: float, room: float, level: int = 0) -> list[str]:
    """As few lines as fit the room."""

    def fits(line: str) -> bool:
        return _SMALLEST * extent(line, size, inline=False).width() <= room

    if level == len(BREAKS) or fits(latex):
        return [latex]
    # Room matters more than alignment.
    if latex.startswith(r"\hphantom") and (rest := pieces(latex, RELATIONS)[1:]):
        return broken("".join(rest), size, room, level)
    lines: list[str] = []
    for piece in pieces(latex, BREAKS[level]):
        if lines and fits(lines[-1] + piece):
            lines[-1] += piece
        else:
            lines.append(re.sub(r"^\\q?quad\b", "", piece))
    parts = (broken(line, size, room, level + 1) for line in lines if line.strip())
    return [part for line in parts for part in line]


@dataclass(frozen=True)
class InlineFormula:
    latex: str
    ink: str
    font: QFont
    #: Punctuation that follows it, in the text's own font.
    tail: str = ""

    @property
    def type_size(self) -> int:
        return self.font.pixelSize()

    @property
    def x_height(self) -> float:
        return QFontMetricsF(self.font).xHeight()

    @property
    def tail_width(self) -> float:
        return QFontMetricsF(self.font).horizontalAdvance(self.tail)

    @property
    def deep(self) -> bool:
        """Whether it hangs lower than the space between lines allows."""
        return extent(self.latex, self.type_size, inline=True).bottom() > 0.42 * self.type_size

    def size(self, room: float) -> QSizeF:
        box = extent(self.latex, self.type_size, inline=True)
        height = -box.top()
        if self.deep:  # Qt can only centre it, and on a quarter of the x-height
            height = max(2 * height - self.x_height / 2, 2 * box.bottom() + self.x_height / 2)
        return QSizeF(min(room, box.width() + self.tail_width), max(1.0, height))

    def paint(self, painter: QPainter, place: QRectF) -> None:
        box = extent(self.latex, self.type_size, inline=True)
        shrink = (place.width() - self.tail_width) / max(1e-6, box.width())
        baseline = place.center().y() + self.x_height / 4 if self.deep else place.bottom()
        corner = QPointF(place.left(), baseline + shrink * box.top())
        renderer(self.latex, self.ink, True).render(painter, QRectF(corner, box.size() * shrink))
        painter.setFont(self.font)
        painter.setPen(QColor(self.ink))
        painter.drawText(QPointF(place.right() - self.tail_width, baseline), self.tail)


@dataclass(frozen=True)
class DisplayFormula:
    """It takes the whole width, which puts it on a line of its own."""

    latex: str
    ink: str
    type_size: float
    centred: bool = True

    def size(self, room: float) -> QSizeF:
        heights = [size.height() + _GAP * self.type_size for _, size in self._lines(room)]
        return QSizeF(room, sum(heights))

    def paint(self, painter: QPainter, place: QRectF) -> None:
        top = place.top() + (0.45 * _GAP) * self.type_size
        for index, (line, size) in enumerate(self._lines(place.width())):
            spare = place.width() - size.width()
            indent = spare / 2 if self.centred else min(spare, self.type_size) * bool(index)
            corner = QPointF(place.left() + indent, top)
            renderer(line, self.ink, False).render(painter, QRectF(corner, size))
            top += size.height() + _GAP * self.type_size

    def _lines(self, room: float) -> list[tuple[str, QSizeF]]:
        lines = [self.latex]
        if room >= _NARROWEST * self.type_size:
            with suppress(InputError):  # a piece may make no sense by itself
                lines = broken(self.latex, self.type_size, room)
        sizes = [extent(line, self.type_size, inline=False).size() for line in lines]
        shrink = room / max(room, *(size.width() for size in sizes))
        return [(line, size * shrink) for line, size in zip(lines, sizes, strict=True)]
