"""Who chose which arm when: numbered cells for recent steps, or marks for the whole game."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent

from banditlab.numerics.arrays import Flags, Indices, Reals
from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.machine import History
from banditlab.play.review.debrief import habits, motives
from banditlab.plot import ALERT, GROUND, PLAIN, Axis, Boxes, Line, Note, Plot, Tag

from ...charts import drawing as d
from ...charts.canvas import Canvas, ChartWidget
from ...charts.marks import Frame
from ...charts.painting import Layout
from ...charts.parts.axes import NUMBERS
from ...charts.parts.legend import Legend
from ...theme import YOU, theme

_CELL = 21
_SPOKEN_STEPS = 20
#: The opacity of your colour where you explored. Gold is kept for the truth.
_EXPLORED = 0.3
_KEY = (
    Line("explored", YOU, style="bars", opacity=_EXPLORED),
    Line("costliest habit", ALERT, width=2.5),
)
#: About what the names and the key take of the room.
_NAMES, _KEY_ROW = 90, 22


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

    def __init__(self) -> None:
        super().__init__("Filled: you explored. Underlined: your costliest habit")

    def draw(self, painter: QPainter) -> None:
        Legend(_KEY, self.room.translated(0, self.room.center().y() - 8), title="").paint(painter)


class Timeline(ChartWidget):
    """A `large` one has taller rows, and its own key."""

    step_clicked = Signal(int)

    def __init__(self, *, large: bool = False) -> None:
        super().__init__("Arms chosen")
        self._large = large
        self._rows: list[tuple[Player, History]] = []
        self._judged: History | None = None
        #: For each of your pulls, once the game is over.
        self.explored: Flags | None = None
        self.costly: Flags | None = None

    def show_players(
        self, players: list[Player], stage: GameSnapshot, step: int, *, whole: bool, marked: bool
    ) -> None:
        self._rows = [(player, history) for player in players for history in player.lines]
        self._step, self._whole = step, whole
        you = stage.you if marked else None
        if you is not self._judged:
            self._judged, self.explored, self.costly = you, None, None
            if you is not None:
                self.explored = motives(you).explored
                self.costly = next((habit.pulls for habit in habits(you, stage.story)), None)
        self.redraw(" ".join(map(self._describe, players)))

    def laid_out(self) -> Layout:
        plot, height = self.described(), self._row_height * len(self._rows) + self._margins
        return Layout(plot, QSizeF(self.room.width(), height))

    def described(self) -> Plot:
        """Row n lies between −n and −n − 1, and step t is centred on t."""
        self._measure()
        (first, last), rows = self._steps_shown, self._rows
        boxes, numbers, names = list[Boxes](), list[Note](), []
        for row, (player, history) in enumerate(rows):
            own, first_line = (player.name, player.number), ("  first line", PLAIN)
            names.append(Tag(*(first_line if history is player.ghost else own), -row - 0.5))
            boxes += self._boxes(-row, player, history)
            if not self._in_cells and self._row_height > 42:
                numbers += self._numbers(-row, history)
        now = Line("", YOU, np.array([self._step + 0.5]), np.zeros(1), "mark", width=1)
        return Plot(
            "",
            Axis.of_steps(first + 0.5, last + 0.5),
            Axis("", -len(rows), 0, ticks=()),
            (now,) * (first < self._step < self._longest),
            notes=tuple(numbers),
            tags=tuple(names),
            boxes=tuple(boxes),
            compact=True,
            key=_KEY * self._large,
        )

    def draw(self, painter: QPainter) -> None:
        if self._rows:
            (layout := self.laid_out()).paint(painter)
            for row in range(len(self._rows) * self._in_cells):
                self._draw_cells(painter, layout.frame, row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._large:  # in its usual corner, the button would cover the latest steps
            self.picture_menu.keep_clear_of(self.width() - round(72 * theme.scale))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._rows and event.button() == Qt.MouseButton.LeftButton:
            across, x = self.laid_out().frame.x, self.pointed_at(event).x()
            if x >= across.start:
                self.step_clicked.emit(round(across.value_at(x)))

    def _measure(self) -> None:
        """Which steps there is room for, and whether as cells; and how tall a row can be."""
        self._longest = longest = max(len(history) for _, history in self._rows)
        cells = max(1, int((self.room.width() - _NAMES) / _CELL))
        first = max(0, min(longest, (self._step or longest) + 3) - cells)
        self._in_cells = not self._whole or longest <= cells
        self._steps_shown = (first, first + cells) if self._in_cells else (0, longest)
        self._margins = NUMBERS + _KEY_ROW * self._large
        free = max(1, self.room.height() - self._margins)
        self._row_height = min(240 if self._large else 34, free / len(self._rows))

    def _boxes(self, top: int, player: Player, history: History) -> Iterator[Boxes]:
        pixel, steps, yours = 1 / self._row_height, np.arange(len(history)), player.number == YOU
        if yours and self.costly is not None:
            spans = self._spans(steps[self.costly])
            yield Boxes(ALERT, *spans, top - 1, top - 1 + 2 * pixel)
        if self._in_cells:
            return
        # A gap stays above the underline, since the dark theme's red is as light as the fill.
        inside = top - 1 + (3 if yours and self.costly is not None else 1) * pixel, top - pixel
        yield Boxes(GROUND, 0.5, self._longest + 0.5, *inside, rounded=True)
        if yours and self.explored is not None:
            yield Boxes(YOU, *self._spans(steps[self.explored]), *inside, _EXPLORED)
        opacity = 0.5 if history is player.ghost else 1
        for left, right, y, _ in self._runs(top, history):
            yield Boxes(player.number, left, right, y - 2.5 * pixel, y, opacity)

    def _numbers(self, top: int, history: History) -> Iterator[Note]:
        """Beside the runs that are long enough, on the side where the row has room."""
        least = 24 * self._longest / self.room.width()
        for lefts, rights, y, arm in self._runs(top, history):
            y += (-19 if y > top - 0.5 else -1) / self._row_height
            for x in ((lefts + rights) / 2)[rights - lefts > least].tolist():
                yield Note(x, y, str(arm + 1))

    def _runs(self, top: int, history: History) -> Iterator[tuple[Reals, Reals, float, int]]:
        """For each arm, its spans and their height in the row, with arm 1 at the top."""
        pixel, last = 1 / self._row_height, history.machine.arms - 1
        for arm in np.flatnonzero(history.counts).tolist():
            y = top - 2 * pixel - (1 - 7 * pixel) * arm / last
            yield *self._spans(np.flatnonzero(history.arms == arm)), y, arm

    def _spans(self, steps: Indices) -> tuple[Reals, Reals]:
        """Where each run of steps begins and ends. Those that would touch are joined."""
        first, last = self._steps_shown
        pixel = (last - first) / self.room.width()
        apart = np.diff(steps, prepend=-np.inf, append=np.inf) > 1 + pixel
        return steps[apart[:-1]] + 0.5, steps[apart[1:]] + 1.5

    def _draw_cells(self, painter: QPainter, frame: Frame, row: int) -> None:
        """Up close the chart is a table, and its cells are drawn from copies."""
        (player, history), (first, last) = self._rows[row], self._steps_shown
        yours, arms = player.number == YOU, history.arms[first:last].tolist()
        pitch, top = frame.area.width() / (last - first), round(frame.y(-row)) + 1
        height = self._row_height - (4 if yours and self.costly is not None else 2)
        usual = "ghost" if history is player.ghost else player.number
        marks = self.explored if yours else None
        for place, step in enumerate(range(first, last)):
            cell = QRectF(round(frame.area.x() + place * pitch) + 1, top, int(pitch) - 2, height)
            arm = arms[place] if place < len(arms) else None
            explored = arm is not None and marks is not None and marks[step]
            d.stamp(painter, cell, _draw_cell, arm, "explored" if explored else usual)

    def _describe(self, player: Player) -> str:
        steps = range(len(player.history))[-_SPOKEN_STEPS:]
        explored = self.explored if player.number == YOU else None
        arms = [
            f"{player.history.arms[step] + 1}"
            + (" (explored)" if explored is not None and explored[step] else "")
            for step in steps
        ]
        return f"{player.name}, from step {steps.start + 1}: {', '.join(arms) or 'nothing yet'}."


def _draw_cell(painter: QPainter, cell: QRectF, arm: int | None, look: int | str) -> None:
    """`look` is a player's number, ``explored`` or ``ghost``."""
    if arm is None:
        d.box(painter, cell, "window", 4)
        return
    if look == "ghost":
        d.box(painter, cell.adjusted(0.5, 0.5, -0.5, -0.5), None, 4, "border")
    elif isinstance(look, int):
        d.box(painter, cell, theme.player_tint(look), 4)
    else:
        d.box(painter, cell, theme.player(YOU, 1.4 * _EXPLORED), 4)
    paint = "muted" if look == "ghost" else "ink"
    d.text(painter, cell, str(arm + 1), paint, min(11, int(cell.height())))
