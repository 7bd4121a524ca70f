"""What the marks of every kind of picture share: the winner's line, the reward and the truth."""

from dataclasses import fields, replace
from typing import Generic, TypeVar, cast

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from banditlab.agents.base import Phase
from banditlab.agents.explain.pictures import Picture, Probabilities
from banditlab.numerics.arrays import Reals
from banditlab.play.moment import Moment
from banditlab.text.words import brief

from ....charts import drawing as d
from ....charts.hairlines import DASHES, curve
from ....theme import theme
from ...arm_chart import Columns
from .labeller import Labeller

P = TypeVar("P", bound=Picture)
_LEAST_ARROW = 9


class Marks(Generic[P]):
    """Draws a moment's picture in its columns. `blend` is how far the phase has glided in."""

    def __init__(
        self, painter: QPainter, columns: Columns, moment: Moment, blend: float, labels: Labeller
    ) -> None:
        self.painter, self.at, self.moment, self.blend = painter, columns, moment, blend
        self.words, self.labels = moment.words, labels
        self.chosen = moment.arm if moment.samples is None else None
        self.updating = self.chosen is not None and moment.phase is Phase.UPDATE
        self.grown = blend if moment.phase is Phase.SCORE else 1.0
        self.solid, self.words_paint = theme.player(moment.player), theme.player_text(moment.player)
        self.half = min(0.33 * columns.slot, 3.1 * labels.size, columns.mark_width / 2)
        self.radius = min(labels.size / 3, 0.15 * columns.slot + 1, columns.plot.height() / 20 + 1)
        #: The way up the screen in which values are better.
        self.better = 1 if self.words.minimise else -1
        #: The chosen arm first, so that its labels get the best places.
        self.arms = sorted(range(columns.arms), key=lambda arm: arm != self.chosen)
        self.labelled = [arm for arm in self.arms if arm == self.chosen or not labels.sparse]

    def paint(self) -> None:
        moment = self.moment
        picture = _between(moment.before, moment.picture, self.blend if self.updating else 1)
        truth = None if isinstance(picture, Probabilities) else moment.truth
        for arm, mean in enumerate([] if truth is None else truth.tolist()):
            self.labels.keep_clear(self.at.x_of(arm), self.at.y_of(mean), 2 * self.half, 7)
        self.draw(cast(P, picture))
        if truth is not None:
            self.at.draw_means(self.painter, truth)
        self._draw_reward(picture)

    def draw(self, picture: P) -> None:
        raise NotImplementedError

    def _winning_line(self, values: Reals, name: str) -> None:
        """Across the chart, at the value that has just won, if it won by being the best."""
        step, arm, plot = self.moment.step, self.chosen, self.at.plot
        if arm is None or step is None or self.moment.phase is not Phase.CHOOSE:
            return
        if arm != step.chosen or not self.moment.agent.narrator.takes_the_best(step):
            return
        if not np.isfinite(values[arm]) or (values > values[arm]).any():
            return
        x, y = self.at.x_of(arm), self.at.y_of(values[arm])
        ends = x + (np.array([plot.left(), plot.right()]) - x) * self.blend
        curve(self.painter, "ink", ends, np.full(2, y), 1.2, DASHES)
        self.labels.keep_clear(plot.center().x(), y, plot.width(), 1)
        self.labels.barred = QRectF(0, y, 1, self.better * plot.height()).normalized()
        words = f"{self.words.highest} {name}"
        width = d.text_width(words) + 2
        if plot.width() > 4 * width and self.blend == 1:
            left = plot.left() if x > plot.center().x() else plot.right() - width
            place = QRectF(left, y - 8 + 11 * self.better, width, 16)
            d.box(self.painter, place.adjusted(0, 1, 0, -1), "surface", 3)
            d.text(self.painter, place, words, "ink")
            self.labels.keep_clear(place.center().x(), place.center().y(), width, 14)

    def _reserve_reward(self) -> None:
        if self.chosen is not None and (reward := self.moment.reward) is not None:
            self.labels.keep_clear(self.at.x_of(self.chosen), self.at.y_of(reward), 10, 10)

    def _draw_reward(self, picture: Picture) -> None:
        if (arm := self.chosen) is None or (reward := self.moment.reward) is None:
            return
        landed = self.blend if self.moment.phase is Phase.REWARD else 1.0
        self.painter.setOpacity(landed)
        heights = self.labels.beside(self.at.plot.top() - 6, 1)
        if not isinstance(picture, Probabilities):
            y = self.at.y_of(reward)
            d.dot(self.painter, self.at.x_of(arm), y - 14 * (1 - landed), 5, "surface", "ink")
            level = getattr(picture, "mean", getattr(picture, "estimate", None))
            away = 1 if level is not None and y > self.at.y_of(level[arm]) else -1
            heights = self.labels.around(y, away)
        value = brief(reward) if self.words.outcomes else self.words.number(reward)
        self.labels.named(arm, heights, self.words.reward_noun, value, "surface", "ink")
        self.painter.setOpacity(1)

    def _trace(self, before: Reals, now: Reals) -> None:
        """How the update has moved the pulled arm's estimate."""
        if self.updating and (arm := self.chosen) is not None and np.isfinite(before[arm]):
            self._move(arm, self.at.y_of(before[arm]), self.at.y_of(now[arm]))

    def _move(self, arm: int, old: float, new: float) -> None:
        """Dashes where a level was, and an arrow to where it is. No label may cover them."""
        painter, x, reach = self.painter, self.at.x_of(arm), self.half + 6
        d.line(painter, d.pen(self.solid, 1, Qt.PenStyle.DashLine), x - reach, old, x + reach, old)
        self.labels.keep_clear(x, (old + new) / 2, 2 * reach, abs(new - old) + 1)
        if abs(new - old) >= _LEAST_ARROW and self.half > 12:
            x, back = x - 0.6 * self.half, 1 if old > new else -1
            tip, neck = new + 2 * back, new + 8 * back
            d.line(painter, d.pen("ink", 1.3), x, old, x, neck)
            d.polygon(painter, [x - 3.5, x, x + 3.5], [neck, tip, neck], "ink")

    def _name_level(self, arm: int, heights: list[float], name: str, value: str) -> None:
        """On a ground of its own, since it may stand on a bar of its colour."""
        self.labels.named(arm, heights, name, value, self.words_paint, self.labels.ground)

    def _fill(self, arm: int, strength: float = 1) -> d.Paint:
        alpha = 0.24 if self.chosen is None else 0.42 if arm == self.chosen else 0.16
        return d.player(self.moment.player, alpha * strength)

    def _edge(self, arm: int) -> d.Paint:
        return d.player(self.moment.player, 1 if self.chosen in (None, arm) else 0.65)

    def _bar(self, arm: int, start: float, end: float, strength: float = 1) -> None:
        place = d.around(self.at.x_of(arm), (start + end) / 2, 2 * self.half, abs(end - start))
        self.painter.fillRect(place, self._fill(arm, strength))

    def _unknown(self, arm: int) -> None:
        d.text(self.painter, d.around(self.at.x_of(arm), self.at.plot.center().y(), 20), "?")

    def _level(self, arm: int, y: float) -> None:
        self.painter.fillRect(d.around(self.at.x_of(arm), y, 2 * self.half, 3.5), self._edge(arm))
        self.labels.keep_clear(self.at.x_of(arm), y, 2 * self.half, 3)

    def _dot(self, arm: int, y: float) -> None:
        x, radius = self.at.x_of(arm), self.radius * (1.6 if arm == self.chosen else 1)
        fill = "ink" if self.chosen in (None, arm) else "muted"
        d.dot(self.painter, x, y, radius, fill, "surface")
        self.labels.keep_clear(x, y, radius, radius)


def _between(old: Picture, new: Picture, share: float) -> Picture:
    """The picture part of the way through an update."""
    if share >= 1 or type(old) is not type(new):
        return new
    blended = {}
    for name in {field.name for field in fields(new)} - {"count", "forgotten"}:
        start, end = getattr(old, name), getattr(new, name)
        if isinstance(end, np.ndarray):
            known = np.isfinite(start) & np.isfinite(end)
            start = np.where(known, start, 0)
            blended[name] = np.where(known, start + share * (np.where(known, end, 0) - start), end)
    return replace(new, **blended)
