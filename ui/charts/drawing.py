"""Shapes and text in the theme's colours, cached so that a frame is cheap."""

import functools
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPaintEngine,
    QPainter,
    QPen,
    QPolygonF,
    QStaticText,
    QTransform,
)
from PySide6.QtWidgets import QWidget
from shiboken6 import VoidPtr

from banditlab.numerics.arrays import Reals
from banditlab.plot import ALERT, GROUND, PLAIN, TRUTH
from banditlab.text.elision import elided_apart

from ..theme import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
Paint = QColor | str
_Places = Sequence[float] | Reals
_Pixels = tuple[int, int]
#: For words on gold, in either theme.
NIGHT = "#1c2230"
_NEUTRALS = {TRUTH: "gold", PLAIN: "outline", ALERT: "error", GROUND: "window"}
_TOP_LEFT, _WRAP = Qt.AlignmentFlag.AlignLeft, Qt.TextFlag.TextWordWrap
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()


def use_units(painter: QPainter) -> None:
    """Make a widget's painter draw smoothly, in units that grow with the theme's scale."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setTransform(QTransform.fromScale(theme.scale, theme.scale))


def on_screen(painter: QPainter) -> bool:
    return isinstance(painter.device(), QWidget)


@contextmanager
def clipped(painter: QPainter, rect: QRectF) -> Iterator[None]:
    painter.save()
    painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    yield
    painter.restore()
    if painter.paintEngine().type() is QPaintEngine.Type.SVG:  # it keeps a clip until the next
        painter.setClipRect(QRectF(-1e4, -1e4, 2e4, 2e4))


@contextmanager
def moved(painter: QPainter, x: float, y: float, zoom: float = 1) -> Iterator[None]:
    """With the origin there for a while. Any further turning or scaling is undone too."""
    before = painter.transform()
    painter.setTransform(QTransform(zoom, 0, 0, zoom, x, y), combine=True)
    yield
    painter.setTransform(before)


def eased(share: float) -> float:
    return 1 - (1 - share) ** 3


def colour(paint: Paint) -> QColor:
    """A colour, a name from the palette, or ``#rrggbb``. It is shared: do not change it."""
    return _named(paint, theme.dark) if isinstance(paint, str) else paint


@functools.cache
def _named(name: str, dark: bool) -> QColor:
    return QColor(name) if name[0] == "#" else theme.colour(name)


def player(number: int, opacity: float = 1) -> QColor:
    """The colour of a player, or of one of `banditlab.plot`'s stand-ins. It is shared too."""
    return _player(number, opacity, theme.dark)


@functools.lru_cache(maxsize=256)
def _player(number: int, opacity: float, dark: bool) -> QColor:
    name = _NEUTRALS.get(number)
    return theme.colour(name, opacity) if name else theme.player(number, opacity)


def pen(paint: Paint, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return _pen(colour(paint).rgba(), width, style)


@functools.lru_cache(maxsize=256)
def _pen(rgba: int, width: float, style: Qt.PenStyle) -> QPen:
    ends = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    return QPen(QColor.fromRgba(rgba), width, style, *ends)


def ink(painter: QPainter, fill: Paint | None, edge: Paint | None = None, width: float = 1) -> None:
    painter.setBrush(_NO_BRUSH if fill is None else _brush(colour(fill).rgba()))
    painter.setPen(_NO_PEN if edge is None else pen(edge, width))


@functools.lru_cache(maxsize=256)
def _brush(rgba: int) -> QBrush:
    return QBrush(QColor.fromRgba(rgba))


def box(
    painter: QPainter, rect: QRectF, fill: Paint | None, radius: float, edge: Paint | None = None
) -> None:
    ink(painter, fill, edge)
    painter.drawRoundedRect(rect, radius, radius)


def dot(
    painter: QPainter, x: float, y: float, radius: float, fill: Paint, edge: Paint | None = None
) -> None:
    ink(painter, fill, edge, 1.3)
    painter.drawEllipse(QPointF(x, y), radius, radius)


def dots(painter: QPainter, xs: Reals, ys: Reals, radius: float, fill: QColor) -> None:
    """On screen, as copies of one: Qt fills a smooth circle several times more slowly."""
    side, zoom = 2 * math.ceil(radius) + 2, painter.deviceTransform().m11()
    if on_screen(painter):
        details, size = (round(radius, 1), fill.rgba()), round(side * zoom)
        image = _stamp(_draw_dot, details, (size, size), zoom, theme.dark)
        for corner in map(QPointF, (xs - side / 2).tolist(), (ys - side / 2).tolist()):
            painter.drawImage(corner, image)
    else:
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
            dot(painter, x, y, radius, fill)


def _draw_dot(painter: QPainter, square: QRectF, radius: float, rgba: int) -> None:
    dot(painter, square.center().x(), square.center().y(), radius, QColor.fromRgba(rgba))


def diamond(painter: QPainter, x: float, y: float, radius: float) -> None:
    """The mark of the truth."""
    ink(painter, "gold", "ink")
    painter.drawPolygon(points([x - radius, x, x + radius, x], [y, y - radius, y, y + radius]))


def true_mean(painter: QPainter, x: float, y: float, slot: float) -> None:
    """An arm's true mean, across its column."""
    half = min(0.44 * slot, 46)
    line(painter, pen("ink", 1, Qt.PenStyle.DotLine), x - half, y, x + half, y)
    diamond(painter, x + half - 2, y, 3 if slot <= 20 else 4.5 if slot < 70 else 6)


def line(painter: QPainter, stroke: QPen, x1: float, y1: float, x2: float, y2: float) -> None:
    painter.setPen(stroke)
    painter.drawLine(QPointF(x1, y1), QPointF(x2, y2))


def points(xs: _Places, ys: _Places) -> QPolygonF:
    made = QPolygonF()
    if count := len(xs):
        made.resize(count)
        memory = np.frombuffer(VoidPtr(made.data(), 16 * count, True))  # type: ignore
        memory[::2], memory[1::2] = xs, ys
    return made


def polygon(painter: QPainter, xs: _Places, ys: _Places, fill: Paint) -> None:
    ink(painter, fill)
    painter.drawPolygon(points(xs, ys))


def violin(painter: QPainter, x: float, half_widths: Reals, ys: Reals) -> None:
    xs = np.concatenate([x - half_widths, x + half_widths[::-1]])
    painter.drawPolygon(points(xs, np.concatenate([ys, ys[::-1]])))


@functools.cache
def _font(size: int, weight: int) -> tuple[QFont, QFontMetricsF]:
    font = theme.font(size / theme.scale, weight)
    return font, QFontMetricsF(font)


@functools.lru_cache(maxsize=2048)
def text_width(words: str, size: int = 12, weight: int = 400) -> float:
    return _font(size, weight)[1].horizontalAdvance(words)


def text(
    painter: QPainter,
    rect: QRectF,
    words: str,
    paint: Paint = "muted",
    size: int = 12,
    weight: int = 400,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """One line, made smaller and at last cut short if it would not fit."""
    font, shaped, width, height = _shaped(words, size, weight, int(rect.width() + 0.5))
    spare = 0 if align is LEFT else (rect.width() - width) / (1 if align is RIGHT else 2)
    painter.setFont(font)
    painter.setPen(pen(paint))
    painter.drawStaticText(QPointF(rect.x() + spare, rect.center().y() - height / 2), shaped)


@functools.lru_cache(maxsize=2048)
def _shaped(
    words: str, size: int, weight: int, room: int
) -> tuple[QFont, QStaticText, float, float]:
    smallest = min(size, max(9, size // 2))
    while size > smallest and text_width(words, size, weight) > room:
        size -= 1
    font, metrics = _font(size, weight)
    if text_width(words, size, weight) > room:
        words = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room)
    shaped = QStaticText(words)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return font, shaped, text_width(words, size, weight), metrics.height()


def apart(labels: Sequence[str], width: float, size: int = 12, weight: int = 400) -> list[str]:
    """The labels, cut to this width where they must be, yet different where they differ."""
    if all(text_width(label, size, weight) <= width for label in labels):
        return list(labels)
    metrics = _font(size, weight)[1]
    return elided_apart(labels, lambda s: metrics.elidedText(s, Qt.TextElideMode.ElideRight, width))


def paragraph(
    painter: QPainter,
    rect: QRectF,
    words: str,
    paint: Paint = "muted",
    size: int = 12,
    weight: int = 400,
    align: Qt.AlignmentFlag = _TOP_LEFT,
) -> None:
    painter.setFont(_font(size, weight)[0])
    painter.setPen(pen(paint))
    painter.drawText(rect, align | _WRAP, words)


def paragraph_size(words: str, width: float, size: int = 12, weight: int = 400) -> QSizeF:
    return _font(size, weight)[1].boundingRect(QRectF(0, 0, width, 1e4), _WRAP, words).size()


def stamp(painter: QPainter, rect: QRectF, draw: Callable[..., None], *details: Hashable) -> None:
    """``draw(painter, rect, *details)``, from a copy, for what is drawn again and again."""
    if not on_screen(painter):
        with moved(painter, rect.x(), rect.y()):
            draw(painter, QRectF(QPointF(), rect.size()), *details)
        return
    zoom = painter.deviceTransform().m11()
    size = round(rect.width() * zoom), round(rect.height() * zoom)
    painter.drawImage(rect.topLeft(), _stamp(draw, details, size, zoom, theme.dark))


def rendered(
    draw: Callable[..., None], details: Sequence[Hashable], size: _Pixels, zoom: float, dark: bool
) -> QImage:
    """What `stamp` would draw, as an image. `dark` is there to tell a cache the themes apart."""
    image = QImage(max(1, size[0]), max(1, size[1]), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(zoom)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw(painter, QRectF(0, 0, size[0] / zoom, size[1] / zoom), *details)
    return image


_stamp = functools.lru_cache(maxsize=512)(rendered)


def fitting(wordings: Sequence[str], width: float, size: int = 12) -> str:
    """The first wording that fits, or else the last."""
    return next((words for words in wordings if text_width(words, size) <= width), wordings[-1])


def around(x: float, y: float, width: float, height: float = 16) -> QRectF:
    return QRectF(x - width / 2, y - height / 2, width, height)
