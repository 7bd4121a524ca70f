"""Typeset mathematics."""

import functools

from PySide6.QtCore import QCoreApplication, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from banditlab.errors import InputError
from banditlab.text.latex_lines import halves
from banditlab.text.typeset import TYPESET_SIZE, formula_svg

from ..tasks import TaskRunner
from ..theme import theme

#: The type's size, as a share of the height that a formula is given, by its rows.
_TYPE_SHARES = {1: 0.41, 2: 0.26}
_APOLOGY = r"\text{(this formula cannot be typeset)}"


@functools.cache
def typesetter() -> TaskRunner:
    """Load the typesetter in the background, once; it is ready when no longer `running`."""
    loader = TaskRunner(QCoreApplication.instance())
    loader.start(lambda report, cancelled: formula_svg(r"Q_n + \sqrt{\frac{\ln t}{N}} = 0.5"))
    return loader


@functools.lru_cache(maxsize=128)  # more than a page shows; each takes up to 100 kB
def renderer(latex: str, ink: str, inline: bool) -> QSvgRenderer:
    # Qt's PDF writer outlines shapes that have no stroke, which would make every glyph bold.
    no_outline = b'<path stroke-dasharray="0.001 9999" d='
    return QSvgRenderer(formula_svg(latex, ink, inline=inline).replace(b"<path d=", no_outline))


def paint_formula(painter: QPainter, room: QRectF, latex: str, rows: int = 1) -> None:
    """In the middle of the room, shrunk if need be. With two `rows`, it is first broken in two."""
    scale, pictures = _TYPE_SHARES[rows] * room.height() / TYPESET_SIZE, [_picture(latex)]
    if rows > 1 and scale * pictures[0].viewBoxF().width() > room.width():
        pictures = list(map(_picture, halves(latex)))
    sizes = [picture.viewBoxF().size().expandedTo(QSizeF(1, 1)) for picture in pictures]
    height, gap = room.height() / len(sizes), 4 * (len(sizes) - 1)
    scale = min(scale, *(min(room.width() / s.width(), (height - gap) / s.height()) for s in sizes))
    for row, (picture, size) in enumerate(zip(pictures, sizes, strict=True)):
        place = QRectF(QPointF(), size * scale)
        place.moveCenter(room.center() + QPointF(0, height * (row - (len(sizes) - 1) / 2)))
        picture.render(painter, place)


def _picture(latex: str) -> QSvgRenderer:
    try:
        return renderer(latex, theme.palette.ink, False)
    except InputError:  # painting is no place to raise
        return renderer(_APOLOGY, theme.palette.ink, False)
