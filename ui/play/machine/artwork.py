"""The faces of the arms: slot machines, pages, medicines, adverts and road signs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from ...charts import drawing as d
from ...theme import YOU, theme

#: Colours of things in the pictures, which are no player's.
HUES = ("#5b6ee1", "#e0607e", "#2a9d8f", "#d98a1f", "#8e5bd0", "#3a93c9", "#7d9a2d", "#b5654a")
_LAMP = "#f2b632"
#: Draws the picture for an arm.
_Picture = Callable[[QPainter, int], None]


@dataclass(frozen=True)
class Face:
    arm: int
    #: The last reward, the mean and the count, as text.
    last: str = "?"
    mean: str = "not tried"
    count: str = ""
    #: The mean and the count in very few characters.
    brief: str = ""
    #: It was the last one pulled.
    lit: bool = False
    #: Its last reward was a success, in a story that has them.
    won: bool = False
    #: Whose colour it lights up in.
    player: int = YOU
    #: It is the best arm, and that is known.
    best: bool = False


def draw_slot_machine(painter: QPainter, face: Face, moment: float, small: bool) -> None:
    """`moment` runs from 0 to 1 through a pull."""
    _draw_lever(painter, moment)
    _draw_cabinet(painter, QRectF(4, 4, 92, 128), face, moment, 17 if small else 14)
    _draw_reel(painter, QRectF(12, 41, 76, 43), face, moment, 21)
    size = 16 if small else 13
    d.text(painter, QRectF(6, 91, 88, 18), face.mean, "#ffffff", size, 500)
    d.text(painter, QRectF(6, 109, 88, 18), face.count, "#c5cce0", size)


def draw_squat_machine(painter: QPainter, face: Face, moment: float, small: bool) -> None:
    with d.moved(painter, 0, 0):
        painter.scale(1, 0.8)
        _draw_lever(painter, moment)
    _draw_cabinet(painter, QRectF(4, 4, 92, 96), face, moment, 20)
    _draw_reel(painter, QRectF(10, 38, 80, 33), face, moment, 24)
    d.text(painter, QRectF(6, 75, 88, 22), face.brief or face.mean, "#ffffff", 19)


def _draw_cabinet(painter: QPainter, body: QRectF, face: Face, moment: float, size: int) -> None:
    if face.lit:
        d.box(painter, body.adjusted(-3.5, -3.5, 3.5, 3.5), theme.player(face.player, 0.6), 13)
    _shaded(painter, body, 10, (0, "#465272"), (1, "#2c3349" if theme.dark else "#232838"))
    plate = QRectF(31, 11, 38, 22)
    d.box(painter, plate, "gold" if face.best else "#ffffff" if face.lit else d.NIGHT, 11)
    paint = d.NIGHT if face.lit or face.best else "#f7d484"
    d.text(painter, plate, str(face.arm + 1), paint, size, 600)
    for place, x in enumerate((16, 23, 77, 84)):
        on = face.lit and (moment >= 1 or int(moment * 8 + place) % 2)
        d.dot(painter, x, 22, 2, _LAMP if on else "#8a7a58")


def _draw_lever(painter: QPainter, moment: float) -> None:
    knob = QPointF(106, 32 + 82 * math.sin(math.pi * min(1, moment * 1.4)) ** 2)
    d.line(painter, d.pen("#9aa2b5", 3.5), 103, 74, knob.x(), knob.y())
    d.box(painter, QRectF(94, 66, 11, 17), "#7f889d", 3)
    d.dot(painter, knob.x(), knob.y(), 6.5, "#d63a3a")
    d.dot(painter, knob.x() - 2, knob.y() - 2, 1.8, "#f59a9a")


def _draw_reel(painter: QPainter, window: QRectF, face: Face, moment: float, size: int) -> None:
    """Symbols roll past and the reward lands. No number goes by that was not paid."""
    d.box(painter, window.adjusted(-2, -2, 2, 2), d.NIGHT, 7)
    _shaded(
        painter, window, 5, (0, "#b9bdc9"), (0.28, "#ffffff"), (0.72, "#ffffff"), (1, "#b9bdc9")
    )
    offset = (1 - d.eased(moment)) * 4 * window.height()
    with d.clipped(painter, window):
        for place, symbol in enumerate((face.last, "◆", "★", "●", "★")):
            cell = window.translated(0, place * window.height() - offset)
            if cell.intersects(window):
                paint = ("#d63a3a", "#d99a12")[place % 2] if place else d.NIGHT
                d.text(painter, cell.adjusted(3, 0, -3, 0), symbol, paint, size, 500)


def _shaded(painter: QPainter, rect: QRectF, radius: float, *stops: tuple[float, str]) -> None:
    shading = QLinearGradient(rect.topLeft(), rect.bottomLeft())
    for place, name in stops:
        shading.setColorAt(place, QColor(name))
    d.ink(painter, None)
    painter.setBrush(shading)
    painter.drawRoundedRect(rect, radius, radius)


def _draw_card(painter: QPainter, card: QRectF, face: Face) -> None:
    if face.lit:
        d.box(painter, card.adjusted(-3, -3, 3, 3), theme.player(face.player, 0.6), 12)
    d.box(painter, card, "window", 9, "border")


def draw_badge(painter: QPainter, x: float, y: float, arm: int) -> None:
    d.dot(painter, x, y, 10, QColor(HUES[arm % len(HUES)]).darker(135), "surface")
    d.text(painter, d.around(x, y, 20), str(arm + 1), "#ffffff", 12, 600)


def _draw_picture_card(
    picture: _Picture, painter: QPainter, face: Face, moment: float, small: bool
) -> None:
    _draw_card(painter, QRectF(5, 4, 104, 128), face)
    with d.moved(painter, 57, 42 - 5 * math.sin(math.pi * moment)):
        picture(painter, face.arm)
    draw_badge(painter, 18, 17, face.arm)
    painter.setOpacity(d.eased(moment))
    d.text(painter, QRectF(9, 77, 96, 20), face.last, "success" if face.won else "ink", 14, 600)
    painter.setOpacity(1)
    d.text(painter, QRectF(9, 97, 96, 15), face.mean, "ink", 14 if small else 11)
    d.text(painter, QRectF(9, 112, 96, 15), face.count, "muted", 14 if small else 11)


def _draw_token(
    picture: _Picture, painter: QPainter, face: Face, moment: float, small: bool
) -> None:
    """A card with one line of words: what it has just paid, or else `brief`."""
    _draw_card(painter, QRectF(5, 4, 104, 96), face)
    with d.moved(painter, 59, 41 - 5 * math.sin(math.pi * moment)):
        picture(painter, face.arm)
    with d.moved(painter, 0, 0, zoom=1.4):
        draw_badge(painter, 14, 13, face.arm)
    if face.best:
        d.diamond(painter, 98, 15, 8)
    paid = face.last not in ("", "?")
    words, paint = face.last if paid else face.brief, "success" if face.won else "ink"
    d.text(painter, QRectF(8, 75, 98, 22), words, paint, 19, 600 if paid else 400)


def _road(painter: QPainter, arm: int) -> None:
    """A road that runs to the horizon."""
    d.box(painter, QRectF(-40, -28, 80, 59), QColor(HUES[arm]).lighter(150), 5)
    d.polygon(painter, [-5, 5, 30, -30], [-28, -28, 31, 31], "#465272")
    for top, length in ((-24, 6), (-11, 11), (8, 17)):
        d.line(painter, d.pen("#ffffff", length / 5), 0, top, 0, top + length)


def _page(painter: QPainter, arm: int) -> None:
    """A browser window, whose layout differs from one variant to the next."""
    d.box(painter, QRectF(-40, -28, 80, 59), "#ffffff", 4, "#8992a5")
    d.box(painter, QRectF(-39.5, -27.5, 79, 10), "#dce0e8", 3.5)
    for x, light in zip((22, 28, 34), ("#e0607e", _LAMP, "#2a9d8f"), strict=True):
        d.dot(painter, x, -22.5, 1.8, light)
    tint = QColor(HUES[arm]).lighter(150)
    photo, left, top = (
        (QRectF(-35, -13, 30, 39), 0, -10),
        (QRectF(5, -13, 30, 39), -34, -10),
        (QRectF(-35, -13, 70, 14), -17, 2),
    )[arm % 3]
    d.box(painter, photo, tint, 2)
    d.dot(painter, photo.right() - 8, photo.top() + 7, 3.5, "#ffffff")
    for row, length in enumerate((32, 26, 30)[: 3 if top < 0 else 2]):
        d.box(painter, QRectF(left, top + 2 + 6 * row, length, 2.5), "#b4bbca", 1)
    d.box(painter, QRectF(left, 16, 33, 10), HUES[arm], 5 if arm % 2 else 2)
    d.box(painter, QRectF(left + 8, 20, 17, 2), "#ffffff", 1)


def _medicine(painter: QPainter, arm: int) -> None:
    """A bottle, and a capsule or a tablet."""
    hue = QColor(HUES[arm])
    d.box(painter, QRectF(-22, -20, 36, 51), hue.lighter(135), 7)
    d.box(painter, QRectF(-19, -30, 30, 11), hue.darker(125), 3)
    d.box(painter, QRectF(-22, -6, 36, 25), "#ffffff", 0)
    d.box(painter, QRectF(-6.5, -1, 5, 15), hue, 1)
    d.box(painter, QRectF(-11.5, 4, 15, 5), hue, 1)
    painter.translate(27, 19)
    painter.rotate(-40)
    if arm % 2:
        d.dot(painter, 0, 2, 9, "#ffffff", hue)
        d.line(painter, d.pen(hue, 1.3), -6, 2, 6, 2)
    else:
        d.box(painter, QRectF(-13, -5.5, 26, 11), "#ffffff", 5.5, hue)
        d.box(painter, QRectF(-13, -5.5, 14, 11), hue, 5)


def _advert(painter: QPainter, arm: int) -> None:
    """A billboard with a slogan."""
    for x in (-22, 22):
        d.line(painter, d.pen("#8992a5", 3), x, 18, x, 31)
    d.box(painter, QRectF(-42, -27, 84, 47), QColor(HUES[arm]).darker(125), 4)
    angles, reach = np.arange(20) * math.pi / 10, np.tile([11, 15], 10)
    d.polygon(painter, 24 + reach * np.cos(angles), -4 + reach * np.sin(angles), "#f7d484")
    d.text(painter, d.around(24, -4, 22), "%!★+?♥%★"[arm], d.NIGHT, 14, 600)
    slogan = ("SALE", "NEW", "BEST", "MORE", "WHY", "LOVE", "SAVE", "TOP")[arm]
    d.text(painter, QRectF(-38, -13, 45, 18), slogan, "#ffffff", 15, 600)
    d.box(painter, QRectF(-32, 8, 33, 3), "#ffffff", 1.5)


def draw_road_sign(painter: QPainter, face: Face, moment: float, small: bool) -> None:
    _draw_card(painter, QRectF(4, 4, 106, 60), face)
    draw_badge(painter, 20, 20, face.arm)
    painter.setOpacity(d.eased(moment))
    d.text(painter, QRectF(32, 10, 74, 20), face.last, "ink", 16, 600)
    painter.setOpacity(1)
    d.text(painter, QRectF(8, 32, 98, 15), face.mean, "ink", 14 if small else 12)
    d.text(painter, QRectF(8, 46, 98, 15), face.count, "muted", 14 if small else 12)


@dataclass(frozen=True)
class Artwork:
    draw: Callable[[QPainter, Face, float, bool], None]
    #: The space that `draw` fills.
    width: float = 114
    height: float = 136

    def zoom(self, room: QSizeF) -> float:
        return min(room.width() / self.width, room.height() / self.height)


#: Takes the place of slot machines that would be too small to read.
SQUAT_MACHINE = Artwork(draw_squat_machine, height=104)
#: Each is drawn about the origin, within 88 × 64.
PICTURES = {"pages": _page, "trial": _medicine, "adverts": _advert}
ARTWORK = {
    "slots": Artwork(draw_slot_machine),
    "routes": Artwork(draw_road_sign, height=68),
    **{story: Artwork(partial(_draw_picture_card, one)) for story, one in PICTURES.items()},
}
#: The arms that an agent pulls, under the columns of its chart.
TOKENS = {"slots": SQUAT_MACHINE} | {
    story: Artwork(partial(_draw_token, picture), height=104)
    for story, picture in {"routes": _road, **PICTURES}.items()
}
