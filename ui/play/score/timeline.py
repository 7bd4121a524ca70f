"""Who chose which arm when: numbered cells for recent steps, or marks for the whole game."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from banditlab.numerics.arrays import Flags, Indices
from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.machine import History
from banditlab.play.review.debrief import habits, motives

from ...charts import drawing as d
from ...charts.axes import step_axis
from ...charts.canvas import Canvas, ChartWidget
from ...charts.scale import Scale
from ...theme import YOU, theme

_CELL = 21
_SPOKEN_STEPS = 20
#: The opacity of your colour where you explored. Gold is kept for the truth.
_EXPLORED = 0.3


@dataclass(frozen=True)
class Player:
    name: str
    number: int
    history: History
    #: The first line of play, after a what-if.
    ghost: History | None = None
    #: It failed before the step in view, so its total is no match for the others'.
    stopped: bool = False

    @property
    def lines(self) -> tuple[History, ...]:
        return (self.history,) if self.ghost is None else (self.history, self.ghost)


class TimelineKey(Canvas):
    """What the marks on your own row mean."""

    def __init__(self, height: int = 0) -> None:
        super().__init__("Filled: you explored. Underlined: your costliest habit")
        self._height = height
        if height:
            self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, round(self._height * theme.scale))

    def draw(self, painter: QPainter) -> None:
        x, y = 0.0, self.room.center().y()
        long = self.room.width() > 340
        for paint, height, words in (
            (theme.player(YOU, _EXPLORED), 12, "you explored" if long else "explored"),
            (theme.colour("error"), 3, "costliest habit" if self.room.width() > 270 else "habit"),
        ):
            d.box(painter, d.around(x + 6, y, 12, height), paint, 3)
            d.text(painter, QRectF(x + 16, y - 8, 100, 16), words, align=d.LEFT)
            x += d.text_width(words) + 27


class Timeline(ChartWidget):
    step_clicked = Signal(int)

    def __init__(self, tallest: float = 34) -> None:
        super().__init__("Arms chosen")
        self._tallest = tallest
        self._players: list[Player] = []
        self._across = Scale(0, 1, 0, 1)
        self._judged: History | None = None
        #: For each of your pulls, once the game is over.
        self.explored: Flags | None = None
        self.costly: Flags | None = None

    def show_players(
        self, players: list[Player], stage: GameSnapshot, step: int, *, whole: bool, marked: bool
    ) -> None:
        self._players, self._step, self._whole = players, step, whole
        you = stage.you if marked else None
        if you is not self._judged:
            self._judged, self.explored, self.costly = you, None, None
            if you is not None:
                self.explored = motives(you).explored
                self.costly = next((habit.pulls for habit in habits(you, stage.story)), None)
        self.setAccessibleDescription(" ".join(map(self._describe, players)))
        self.update()

    def draw(self, painter: QPainter) -> None:
        if not self._players:
            return
        room = self.room
        names = min(110, max(d.text_width(player.name, 12, 500) for player in self._players) + 10)
        plot = room.adjusted(max(names, 72), 0, 0, -15)
        longest = max(len(player.history) for player in self._players)
        cells = max(1, int(plot.width() / _CELL))
        whole = self._whole and longest > cells
        first = 0 if whole else max(0, min(longest - cells, (self._step or longest) - cells + 3))
        self._across = Scale(first, longest if whole else first + cells, plot.left(), plot.right())
        rows = [(player, history) for player in self._players for history in player.lines]
        height = min(self._tallest, plot.height() / len(rows))
        size = max(1, min(12, int(height) - 1))
        labels = d.apart([player.name for player, _ in rows], plot.left() - 6, size, 500)
        for number, (player, history) in enumerate(rows):
            place = QRectF(plot.left(), number * height + 1, plot.width(), height - 2)
            name, paint = labels[number], theme.player_text(player.number)
            if history is player.ghost:
                name, paint = "  first line", theme.colour("muted")
            label = QRectF(0, place.top(), plot.left() - 6, place.height())
            d.text(painter, label, name, paint, size, 500, d.LEFT)
            (self._draw_marks if whole else self._draw_cells)(painter, place, player, history)
        plot.setBottom(len(rows) * height - 2)
        middles = Scale(first + 0.5, self._across.high + 0.5, plot.left(), plot.right())
        step_axis(painter, plot, middles)
        if first < self._step < longest:
            x = self._across(self._step)
            d.line(painter, d.pen("ink"), x, 0, x, plot.bottom() + 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = event.position().x() / theme.scale
        if x >= self._across.start and event.button() == Qt.MouseButton.LeftButton:
            self.step_clicked.emit(int(self._across.value_at(x)) + 1)

    def _draw_cells(self, painter: QPainter, row: QRectF, player: Player, history: History) -> None:
        first, last, yours = int(self._across.low), int(self._across.high), player.number == YOU
        pitch, arms = row.width() / (last - first), history.arms[first:last].tolist()
        usual = "ghost" if history is player.ghost else player.number
        for place, step in enumerate(range(first, last)):
            cell = QRectF(
                round(row.x() + place * pitch) + 1, round(row.y()), int(pitch) - 2, row.height()
            )
            arm = arms[place] if place < len(arms) else None
            judged = yours and arm is not None
            explored = judged and self.explored is not None and self.explored[step]
            d.stamp(painter, cell, _draw_cell, arm, "explored" if explored else usual)
            if judged and self.costly is not None and self.costly[step]:
                _underline(painter, row, cell.left() - 1, pitch)

    def _draw_marks(self, painter: QPainter, row: QRectF, player: Player, history: History) -> None:
        """A mark's height in the row is its arm, with arm 1 at the top."""
        d.box(painter, row, "window", 3)
        steps = np.arange(len(history))
        if player.number == YOU and self.explored is not None:
            for x, width in self._spans(steps[self.explored]):
                painter.fillRect(
                    QRectF(x, row.top(), width, row.height()), theme.player(YOU, _EXPLORED)
                )
            for x, width in self._spans(steps[self.costly]) if self.costly is not None else ():
                _underline(painter, row, x, width)
        down = Scale(0, history.machine.arms - 1, row.top() + 1, row.bottom() - 4)
        paint = theme.player(player.number, 0.5 if history is player.ghost else 1)
        for arm in np.flatnonzero(history.counts).tolist():
            for x, width in self._spans(steps[history.arms == arm]):
                painter.fillRect(QRectF(x, down(arm), width, 2.5), paint)
                if width > 24 and row.height() > 40:
                    y = down(arm) + (10 if down(arm) < row.center().y() else -7)
                    d.text(painter, d.around(x + width / 2, y, 24), str(arm + 1), "ink", 11)

    def _spans(self, steps: Indices) -> list[tuple[float, float]]:
        """The left edge and width of each run of steps, joined where they would touch."""
        if not len(steps):
            return []
        lefts, rights = self._across(steps), self._across(steps + 1)
        apart = lefts[1:] - rights[:-1] > 1
        lefts, rights = lefts[np.r_[True, apart]], rights[np.r_[apart, True]]
        return list(zip(lefts.tolist(), np.maximum(rights - lefts, 1).tolist(), strict=True))

    def _describe(self, player: Player) -> str:
        steps = range(len(player.history))[-_SPOKEN_STEPS:]
        explored = self.explored if player.number == YOU else None
        arms = [
            f"{player.history.arms[step] + 1}"
            + (" (explored)" if explored is not None and explored[step] else "")
            for step in steps
        ]
        return f"{player.name}, from step {steps.start + 1}: {', '.join(arms) or 'nothing yet'}."


def _underline(painter: QPainter, row: QRectF, x: float, width: float) -> None:
    """With a gap above it, since the dark theme's red is as light as the fill."""
    painter.fillRect(QRectF(x, row.bottom() - 2, width, 1), d.colour("surface"))
    painter.fillRect(QRectF(x, row.bottom() - 1, width, 2), d.colour("error"))


def _draw_cell(painter: QPainter, cell: QRectF, arm: int | None, look: int | str) -> None:
    """`look` is a player's number, ``explored`` or ``ghost``."""
    if arm is None:
        d.box(painter, cell, "window", 4)
        return
    if look == "ghost":
        d.box(painter, cell.adjusted(0.5, 0.5, -0.5, -0.5), None, 4, "border")
    else:
        d.box(
            painter,
            cell,
            theme.player_tint(look)
            if isinstance(look, int)
            else theme.player(YOU, 1.4 * _EXPLORED),
            4,
        )
    paint = "muted" if look == "ghost" else "ink"
    d.text(painter, cell, str(arm + 1), paint, min(11, int(cell.height())))
