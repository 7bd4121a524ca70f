"""An agent's pseudocode, with the lines of this phase lit and the values so far."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from banditlab.agents.base import Phase
from banditlab.agents.explain.narrator import Line

from ...charts import drawing as d
from ...charts.canvas import Canvas
from ...theme import theme

_INDENT, _SMALLEST = 12, 11


class Pseudocode(Canvas):
    def __init__(self) -> None:
        super().__init__("Pseudocode")
        self.lines: list[Line] = []
        self._phase: Phase | None = None
        self._player = 0

    def show_lines(self, lines: list[Line], phase: Phase | None, player: int) -> None:
        """With no `phase`, nothing has been run, and nothing may be given away."""
        reached = -1 if phase is None else phase
        self.lines = [
            line if line.phase is not None and line.phase <= reached else line._replace(value="")
            for line in lines
        ]
        # Room is kept for values still to come, so that lines hold still through a step.
        self._in_full = lines
        self._phase, self._player = phase, player
        told = (f"{line.text} ({line.value})" if line.value else line.text for line in self.lines)
        self.redraw("; ".join(told))

    def draw(self, painter: QPainter) -> None:
        room = self.room
        d.box(painter, room, "window", 8)
        if not self.lines:
            d.text(painter, room, "No pseudocode to show")
            return
        width, room_height = room.width() - 2 * _INDENT, room.height() - 8
        for size in range(min(22, max(13, round(width / 27))), _SMALLEST - 1, -1):
            blocks = [_rows(line.text, line.value, size, width) for line in self._in_full]
            needed = sum(len(rows) * (size + 3) + 4 for rows in blocks)
            if needed <= room_height:
                break
        padding = 4 + min(2.0 * size, max(0, room_height - needed) / len(blocks))
        heights = [len(rows) * (size + 3) + padding for rows in blocks]
        lit = [line.phase is not None and line.phase is self._phase for line in self.lines]
        # If there is no room for all of it, it scrolls to the first line that is lit.
        above = sum(heights[: lit.index(True)]) if any(lit) else 0
        top = 4 - min(above, max(0, needed - room_height))
        painter.setClipRect(room.adjusted(0, 2, 0, -2))
        for line, rows, height, on in zip(self.lines, blocks, heights, lit, strict=True):
            if on:
                place = QRectF(4, top + 0.5, room.width() - 8, height - 1)
                d.box(painter, place, theme.player_tint(self._player), 5)
                d.box(painter, QRectF(4, top + 3, 3, height - 6), theme.player(self._player), 1)
            for number, words in enumerate(rows):
                row = QRectF(_INDENT, top + padding / 2 + number * (size + 3), width, size + 3)
                d.text(painter, row, words, "ink" if on else "muted", size, align=d.LEFT)
            d.text(painter, row, line.value, theme.player_text(self._player), size, 600, d.RIGHT)
            top += height


def _rows(code: str, value: str, size: int, width: float) -> list[str]:
    """A line of code, broken so that each row fits and the last leaves room for the value."""
    first, *others = code.split(" ")
    rows = [first]
    for word in others:
        if d.text_width(f"{rows[-1]} {word}", size) <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(f"    {word}")
    crowded = value and d.text_width(rows[-1], size) + d.text_width(value, size, 600) + 8 > width
    return [*rows, ""] if crowded else rows
