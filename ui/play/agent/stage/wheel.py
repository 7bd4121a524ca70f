"""A wheel of fortune: ε-greedy's choice between exploring and exploiting, or a draw of an arm."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from banditlab.agents.base import Phase
from banditlab.agents.explain.pictures import Coin, Estimates, Picture, Probabilities
from banditlab.numerics.arrays import Reals
from banditlab.play.moment import Moment
from banditlab.text.words import percent

from ....charts import drawing as d
from ....theme import theme

_TURNS = 2


def has_wheel(picture: Picture) -> bool:
    if isinstance(picture, Probabilities):
        return bool(np.isfinite(picture.probability).all())
    return isinstance(picture, Estimates) and picture.coin is not None


def paint_wheel(painter: QPainter, room: QRectF, moment: Moment, spun: float) -> None:
    """`spun` runs from 0 to 1 as the needle comes to rest. It shows only around the choice."""
    picture, step = moment.picture, moment.step
    deciding = step is not None and moment.phase <= Phase.CHOOSE and not moment.veil
    radius = min(room.width() / 2 - 6, max(9, room.height() / 2 - 24))
    centre = room.center()
    disc = d.around(centre.x(), centre.y(), 2 * radius, 2 * radius)
    painter.setOpacity(1 if moment.reward is None else 0.55)
    stop = math.nan
    if isinstance(picture, Estimates) and picture.coin:
        _draw_epsilon(painter, disc, room.width(), picture.coin, moment)
        stop = picture.coin.value
    elif isinstance(picture, Probabilities):
        chosen = step.chosen if step and deciding else None
        lit = chosen if moment.phase is Phase.CHOOSE else None
        _draw_chances(painter, disc, picture.probability, moment.player, lit)
        if chosen is not None:  # only the slice is recorded, so the needle stops in its middle
            stop = picture.probability.cumsum()[chosen] - picture.probability[chosen] / 2
    d.ink(painter, None, "ink", 2)
    painter.drawEllipse(centre, radius, radius)
    if deciding:
        reach = 0.9 * radius if isinstance(picture, Estimates) else 0.78 * radius - 10
        _draw_needle(painter, centre, max(reach, 0.6 * radius), stop - _TURNS * (1 - spun))
    d.dot(painter, centre.x(), centre.y(), max(2.5, radius / 11), "ink", "surface")
    painter.setOpacity(1)


def _draw_epsilon(
    painter: QPainter, disc: QRectF, width: float, coin: Coin, moment: Moment
) -> None:
    """Each slice's name is on its side of the wheel: exploring begins at the top."""
    centre, radius = disc.center(), disc.width() / 2
    _slice(painter, disc, 0, 1, theme.player_tint(moment.player))
    _slice(painter, disc, 0, coin.threshold, theme.player(moment.player))
    decided = moment.step is not None and moment.phase is Phase.CHOOSE
    for side, name, share, hit in (
        (-1, "explore", coin.threshold, coin.value < coin.threshold),
        (1, "exploit", 1 - coin.threshold, coin.value >= coin.threshold),
    ):
        size, lit = 13 if width > 110 else 11, decided and hit
        words = d.fitting((f"{name} {percent(share)}", name), width - 14, size)
        reach = d.text_width(words, size, 600) + 10
        place = d.around(centre.x(), centre.y() + side * (radius + 14), reach, 19)
        paint = theme.player_text(moment.player) if side < 0 else d.colour("ink")
        if lit:
            d.box(painter, place, paint, 6)
        d.text(painter, place, words, "surface" if lit else paint, size, 600 if lit else 500)
    if decided and width > 110:
        place = d.around(centre.x(), centre.y() + radius + 35, width)
        d.text(painter, place, f"u = {coin.texts()[0]} of a turn")


def _draw_chances(
    painter: QPainter, disc: QRectF, chances: Reals, player: int, lit: int | None
) -> None:
    centre, radius = disc.center(), disc.width() / 2
    for arm, (end, chance) in enumerate(zip(chances.cumsum(), chances, strict=True)):
        fill = theme.player(player, 0.65 if arm == lit else 0.16 + 0.14 * (arm % 2))
        _slice(painter, disc, end - chance, chance, fill)
        edge = centre + _towards(end) * radius
        d.line(painter, d.pen(theme.player(player)), centre.x(), centre.y(), edge.x(), edge.y())
        if chance * radius > 3 and radius > 36:
            at = centre + _towards(end - chance / 2) * (radius - 12)
            d.text(painter, d.around(at.x(), at.y(), 24), str(arm + 1), "ink", 11, 500)


def _slice(painter: QPainter, disc: QRectF, start: float, share: float, fill: d.Paint) -> None:
    """Shares of a turn, clockwise from the top. Qt counts sixteenths of a degree the other way."""
    d.ink(painter, fill)
    painter.drawPie(disc, round(5760 * (0.25 - start)), -max(round(5760 * share), 16))


def _draw_needle(painter: QPainter, centre: QPointF, length: float, turns: float) -> None:
    along, across = _towards(turns) * length, _towards(turns + 0.25) * max(2.5, length / 11)
    d.ink(painter, "ink", "surface")
    tip, tail = centre + along, centre - along * 0.22
    painter.drawPolygon([tip, centre + across, tail, centre - across])


def _towards(turns: float) -> QPointF:
    return QPointF(math.sin(math.tau * turns), -math.cos(math.tau * turns))
