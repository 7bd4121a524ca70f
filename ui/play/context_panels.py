"""Each arm's column as a small chart of its own, with the context along the bottom."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from banditlab.numerics.arrays import Reals
from banditlab.play.machine import History
from banditlab.problems.best_arms import reigns

from ..charts import drawing as d
from ..charts.scale import Scale
from ..theme import theme
from .arm_chart import Columns

#: The height of the contexts' numbers under the panels.
AXIS = 18
ENDS = np.array([-1.0, 1.0])
_MOST_DOTS = 150


class Panels(Columns):
    """Here `x_of` is the place of this step's context, where the arms are compared."""

    def __init__(self, columns: Columns, context: float | None) -> None:
        self.words, self.arms, self.context = columns.words, columns.arms, context
        self.plot, self.scale = columns.plot, columns.scale
        self._gap = min(14, 0.07 * self.slot + 1)
        self.mark_width = min(10, self.slot / 14 + 2)

    def across(self, arm: int) -> Scale:
        left = self.plot.left() + arm * self.slot
        return Scale(-1, 1, left + self._gap, left + self.slot - self._gap)

    def x_of(self, arm: int) -> float:
        return float(self.across(arm)(self.context or 0))

    def ys_of(self, rewards: Reals) -> Reals:
        ys: Reals = self.scale(self.words.shown(1) * rewards)
        return ys

    def draw_axes(self, painter: QPainter) -> None:
        """With a marker at this step's context, whose value takes the place of any tick there."""
        plot, names, y = self.plot, self.words.context, self.plot.bottom() + AXIS / 2 + 1
        for arm in range(self.arms):
            across, taken = self.across(arm), list[QRectF]()
            frame = QRectF(across.start, plot.top(), across.length, plot.height())
            d.box(painter, frame, None, 0, "grid")
            d.line(
                painter, d.pen("outline"), across.start, plot.bottom(), across.end, plot.bottom()
            )
            labels = [(x, names.tick(x), 400) for x in (-1.0, 1.0, 0.0)]
            if self.context is not None:
                x = self.x_of(arm)
                d.line(
                    painter, d.pen(theme.colour("ink", 0.55)), x, plot.top(), x, plot.bottom() + 3
                )
                # One end alone would make this step's context look like the other.
                labels = [
                    (self.context, names.value(self.context), 600),
                    *labels * (self.slot > 130),
                ]
            for value, label, weight in labels:
                half = d.text_width(label, 11, weight) / 2 + 1
                middle = min(max(across(value), across.start + half), across.end - half)
                place = d.around(middle, y, 2 * half + 5)
                if 2 * half < self.slot and not any(map(place.intersects, taken)):
                    taken.append(place)
                    d.text(painter, place, label, "muted" if weight == 400 else "ink", 11, weight)

    def draw_pulls(self, painter: QPainter, history: History, paint: d.Paint) -> None:
        """What each pull paid, at its own context."""
        assert history.machine.contexts is not None
        radius = min(max(3, self.plot.height() / 90), 5, self.slot / 30 + 1)
        d.ink(painter, paint)
        for arm in range(self.arms):
            steps = np.flatnonzero(history.arms == arm)[-_MOST_DOTS:]
            xs = self.across(arm)(history.machine.contexts[steps, 0])
            for centre in map(QPointF, xs.tolist(), self.ys_of(history.rewards[steps]).tolist()):
                painter.drawEllipse(centre, radius, radius)

    def draw_true_lines(self, painter: QPainter, weights: Reals) -> None:
        """Dotted, and on gold in the contexts where that arm is the best."""
        ends = self.ys_of(true_ends(weights))
        for arm, start, end in reigns(weights):
            xs = np.array([start, end])
            d.curve(painter, "gold", self.across(arm)(xs), np.interp(xs, ENDS, ends[arm]), 5)
        stroke = d.pen("ink", 1.4, Qt.PenStyle.DotLine)
        for arm, (first, last) in enumerate(ends.tolist()):
            d.line(painter, stroke, self.across(arm).start, first, self.across(arm).end, last)

    def draw_means(self, painter: QPainter, means: Reals) -> None:
        for arm, mean in enumerate(means.tolist()):
            d.diamond(painter, self.x_of(arm), self.y_of(mean), 3 if self.slot < 70 else 4.5)


def true_ends(weights: Reals) -> Reals:
    """``(arm, 2)``: each arm's true mean at the two ends of the contexts."""
    ends: Reals = weights[0][:, None] + weights[1][:, None] * ENDS
    return ends
