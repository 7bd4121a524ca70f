"""What stands over and under the columns of a chart of arms: their numbers, and rows of figures."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from banditlab.plot import Row

from .. import drawing as d

#: The height of the arms' numbers.
NUMBERS = 21


def row_height(row: Row | None) -> float:
    if row is None:
        return 0
    return max(d.text_width(cell, row.size, 600) for cell in row.cells) + 6 if row.turned else 18


def paint_row(painter: QPainter, area: QRectF, y: float, row: Row, paint: str = "muted") -> None:
    """Its name goes left of the area. A cell that cannot be made to fit is left out."""
    d.text(painter, QRectF(0, y - 8, area.left() - 3, 16), row.name, size=11, align=d.RIGHT)
    slot = area.width() / max(1, len(row.cells))
    for arm, cell in enumerate(row.cells):
        x, bold = area.left() + (arm + 0.5) * slot, arm in row.bold
        look = "ink" if bold else paint, row.size, 600 if bold else 400
        if row.turned:
            with d.moved(painter, x, y):
                painter.rotate(-90)
                d.text(painter, d.around(0, 0, 60), cell, *look)
            continue
        cell = d.fitting((cell, cell.replace(" ", ""), cell.removesuffix(" %")), slot - 4)
        if d.text_width(cell, 9, look[-1]) <= slot:
            d.text(painter, d.around(x, y, slot), cell, *look)


def paint_numbers(
    painter: QPainter, area: QRectF, arms: int, best: Sequence[int], bold: int | None = None
) -> None:
    """Under the area: as many as fit, and always the `best`, on gold, and the `bold` one."""
    strip = QRectF(round(area.left()) - 8, round(area.bottom()) + 2, area.width() + 16, 18)
    d.stamp(painter, strip, _draw_numbers, arms, tuple(best), bold)


def _draw_numbers(
    painter: QPainter, strip: QRectF, arms: int, best: tuple[int, ...], bold: int | None
) -> None:
    slot, marked = (strip.width() - 16) / arms, [*best, *(() if bold is None else (bold,))]
    every = math.ceil((d.text_width(str(arms)) + 4) / max(1, slot))
    for arm in range(arms):
        place = d.around(8 + (arm + 0.5) * slot, 9, 22)
        if arm in best:
            d.box(painter, place, "gold", 8)
        if arm in marked:
            d.text(painter, place, str(arm + 1), d.NIGHT if arm in best else "ink", 12, 600)
        elif arm % every == 0 and all(abs(arm - other) >= every for other in marked):
            d.text(painter, place, str(arm + 1), "ink")
