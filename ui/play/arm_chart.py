"""A chart with a column for each arm, on which the truth can be shown and dragged."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from banditlab.numerics.arrays import Reals
from banditlab.plot import round_step
from banditlab.text.words import Words

from ..charts import drawing as d
from ..charts.canvas import ChartWidget
from ..charts.scale import Scale

_GRIP = 9


class Columns:
    """A column for each arm, on any device. The scale is in values as people see them."""

    words, arms = Words(), 0
    plot, scale = QRectF(), Scale(0, 1, 1, 0)
    #: The most that a bar may measure across.
    mark_width = math.inf

    @property
    def slot(self) -> float:
        return self.plot.width() / self.arms

    def x_of(self, arm: int) -> float:
        return self.plot.left() + (arm + 0.5) * self.slot

    def y_of(self, reward: float) -> float:
        return float(self.scale(self.words.shown(reward)))

    def draw_means(self, painter: QPainter, means: Reals) -> None:
        for arm, mean in enumerate(means.tolist()):
            d.true_mean(painter, self.x_of(arm), self.y_of(mean), self.slot)


class ArmChart(ChartWidget, Columns):
    """Subclasses set `arms`, `plot` and `scale`."""

    arm_clicked = Signal(int)
    #: The arm, and its new true mean as a reward.
    mean_dragged = Signal(int, float)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        #: The true means, as rewards, if they are to be marked.
        self.truth: Reals | None = None
        self.draggable = False
        self._held: tuple[int, float] | None = None
        self._cursor = 0
        self.setMouseTracking(True)

    @property
    def truth_in_hand(self) -> Reals | None:
        """The truth, with a mean that is being dragged where the pointer has it."""
        if self.truth is None or self._held is None:
            return self.truth
        moved = self.truth.copy()
        moved[self._held[0]] = self._held[1]
        return moved

    def set_truth(self, truth: Reals | None, *, draggable: bool) -> None:
        self.truth, self.draggable = truth, draggable and truth is not None
        policy = Qt.FocusPolicy.TabFocus if self.draggable else Qt.FocusPolicy.NoFocus
        self.setFocusPolicy(policy)
        self._cursor = min(self._cursor, self.arms - 1)
        if not self.draggable:
            self._held = None

    def draw_grip(self, painter: QPainter) -> None:
        """A ring round the true mean that the pointer or the keys would move."""
        means = self.truth_in_hand
        if means is not None and (self._held or (self.hasFocus() and d.on_screen(painter))):
            arm = self._held[0] if self._held else self._cursor
            x, y = self.x_of(arm), self.y_of(means[arm])
            d.box(painter, d.around(x, y, min(0.88 * self.slot, 92) + 10, 14), None, 7, "focus")
            self._draw_tag(painter, x, y - 18, self.words.value(means[arm]))

    def _draw_tag(self, painter: QPainter, x: float, y: float, words: str) -> None:
        width = d.text_width(words, 11, 600) + 10
        x = min(max(x, width / 2), self.room.right() - width / 2)
        place = d.around(x, min(max(y, 9), self.room.bottom() - 9), width, 17)
        d.box(painter, place, "ink", 5)
        d.text(painter, place, words, "surface", 11, 600)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self.pointed_at(event)
        arm = self._arm_at(at)
        if arm is None or event.button() != Qt.MouseButton.LeftButton:
            return
        if self.truth is not None and self._grips(at):
            self._held = arm, float(self.truth[arm])
            self.update()
        else:
            self.arm_clicked.emit(arm)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self.pointed_at(event)
        if self._held:
            self._held = self._held[0], self.words.shown(self.scale.value_at(at.y()))
            self.update()
        elif self._grips(at):
            self.setCursor(Qt.CursorShape.SizeVerCursor)
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held = self._held, None
        if held and self.truth is not None:
            if held[1] == self.truth[held[0]]:
                self.arm_clicked.emit(held[0])
            else:
                self.mean_dragged.emit(held[0], round(held[1], self.words.decimals))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        across = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        up = {Qt.Key.Key_Down: -1, Qt.Key.Key_Up: 1}.get(Qt.Key(event.key()))
        if across:
            self._cursor = (self._cursor + across) % self.arms
            self.update()
        elif up and self.truth is not None:
            nudge = self.words.shown(up * round_step((self.scale.high - self.scale.low) / 30))
            self.mean_dragged.emit(self._cursor, float(self.truth[self._cursor]) + nudge)
        else:
            super().keyPressEvent(event)

    def _arm_at(self, at: QPointF) -> int | None:
        inside = self.arms and self.plot.left() <= at.x() < self.plot.right()
        return int((at.x() - self.plot.left()) / self.slot) if inside else None

    def _grips(self, at: QPointF) -> bool:
        arm = self._arm_at(at)
        if arm is None or self.truth is None or not self.draggable:
            return False
        return abs(self.y_of(self.truth[arm]) - at.y()) <= _GRIP


def best_arms(means: Reals | None) -> list[int]:
    return [] if means is None else list((means == means.max()).nonzero()[0].tolist())
