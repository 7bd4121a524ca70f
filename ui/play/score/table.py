"""A table with a row for each player."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ...charts import drawing as d
from ...theme import YOU, theme

#: A player's colour, and its cells by their headings. Its name comes first, under none.
Rows = list[tuple[int, dict[str, str]]]
_GAP = 9


class Table:
    """In type of this `size`. The figures under the heading `bold` are the ones that count."""

    def __init__(self, rows: Rows, size: int, bold: str) -> None:
        self._rows, self._size, self._bold = rows, size, bold
        self._widths = {
            heading: self._widest(heading) + _GAP * bool(heading) for heading in rows[0][1]
        }
        self.width = sum(self._widths.values())

    def paint(self, painter: QPainter, room: QRectF, head: float, *, mark_you: bool) -> None:
        """The headings take `head` of the room. Names are cut if it is narrow."""
        widths, size, spare = dict(self._widths), self._size, room.width() - self.width
        height = (room.height() - head) / len(self._rows)
        names_width = widths.pop("") + min(0, spare)
        names = d.apart([cells[""] for _, cells in self._rows], names_width, size, 600)
        for number, (player, cells) in enumerate(self._rows):
            row = QRectF(room.left(), room.top() + head + number * height, room.width(), height)
            if mark_you and player == YOU:
                d.box(painter, row.adjusted(-_GAP, 1, _GAP, -1), "sunken", 8)
            row.setWidth(names_width)
            d.text(painter, row, names[number], theme.player_text(player), size, 600, d.LEFT)
            for heading, width in widths.items():
                row = QRectF(row.right(), row.top(), width + max(0, spare) / len(widths), height)
                weight = 600 if heading == self._bold else 400
                d.text(painter, row, cells[heading], "ink", size, weight, d.RIGHT)
                if head and not number:
                    above = QRectF(row.left(), room.top(), row.width(), head)
                    d.text(painter, above, heading, size=min(14, size), align=d.RIGHT)

    def _widest(self, heading: str) -> float:
        """With room for a usual figure, so that columns hold still as the figures change."""
        cells = "+00.00", *(cells[heading] for _, cells in self._rows)
        widths = (d.text_width(cell, self._size, 600) for cell in cells)
        return max(d.text_width(heading, min(14, self._size)), *widths) + 1
