"""Everyone's total: as curves with a table, and in one line."""

import numpy as np
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.machine import History
from banditlab.plot import Axis, Line, Plot

from ...charts import drawing as d
from ...charts.canvas import Canvas, ChartWidget
from ...charts.painting import Layout
from ...charts.scale import extent
from ...theme import theme
from .table import Table
from .timeline import Player

_GAP = 28


def _total(player: Player, stage: GameSnapshot) -> str:
    return "stopped" if player.stopped else stage.total(player.history)


class TotalsChart(ChartWidget):
    def __init__(self) -> None:
        super().__init__("Totals")
        self._players: list[Player] = []

    def show_players(self, players: list[Player], stage: GameSnapshot, regret: bool) -> None:
        self._players, self._stage, self._regret = players, stage, regret
        self.redraw(" ".join(map(self._describe, players)))

    def described(self) -> Plot:
        lines = [self._line(p, history) for p in self._players for history in p.lines]
        x = Axis.of_steps(0, max(10, *(line.x[-1] for line in lines)))
        y = Axis("", *extent([line.y for line in lines], 3 * self._stage.machine.problem.scale))
        return Plot("", x, y, tuple(reversed(lines)), compact=True)

    def draw(self, painter: QPainter) -> None:
        if not self._players:
            return
        room, headed = self.room, self._stage.revealed
        rows = [(player.number, self._cells(player)) for player in self._players]
        height = min(22.0, room.height() / (len(rows) + headed))
        table = Table(rows, max(1, min(13, int(height) - 2)), "total")
        width = min(table.width, 0.6 * room.width())
        beside = QRectF(room.right() - width, 0, width, height * (len(rows) + headed))
        table.paint(painter, beside, height * headed, mark_you=False)
        Layout(self.described(), QSizeF(beside.left() - 18, room.height())).paint(painter)

    def _line(self, player: Player, history: History) -> Line:
        gains = history.gaps if self._regret else self._stage.words.shown(1) * history.rewards
        points = np.arange(len(gains) + 1.0), np.concatenate([[0], gains.cumsum()])
        if history is player.ghost:
            return Line("", player.number, *points, "dashes", opacity=0.6, width=1.2)
        return Line(player.name, player.number, *points)

    def _cells(self, player: Player) -> dict[str, str]:
        stage = self._stage
        cells = {"": player.name, "total": _total(player, stage)}
        if stage.revealed:
            cells["regret"] = "–" if player.stopped else stage.words.amount(player.history.regret)
        return cells

    def _describe(self, player: Player) -> str:
        cells = self._cells(player)
        told = f"{player.name}: total {cells['total']} after {len(player.history)} steps"
        told += f", regret {cells['regret']}" if "regret" in cells else ""
        return told + (f"; first line {self._stage.total(player.ghost)}." if player.ghost else ".")


class TotalsLine(Canvas):
    """The race when it is folded."""

    def __init__(self) -> None:
        super().__init__("Totals in short")
        self._entries: list[tuple[Player, str]] = []
        self._note = ""

    def show_players(self, players: list[Player], stage: GameSnapshot, note: str) -> None:
        self._entries = [(player, _total(player, stage)) for player in players]
        last = f"Your rivals are covered until your last {stage.words.pull}."
        self._note = last if stage.covered else note
        told = (f"{player.name} {total}." for player, total in self._entries)
        self.redraw(" ".join([self._note, *told]).strip())

    def draw(self, painter: QPainter) -> None:
        room, entries = self.room, self._entries
        if not entries:
            return
        # Names hold still while the figures beside them change.
        figure = max(d.text_width(f"{'0' * max(6, len(total))} ", 14, 600) for _, total in entries)
        widths = [d.text_width(player.name, 14, 600) + 6 for player, _ in entries]
        spare = room.width() / len(entries) - figure
        gap = max(4, min(_GAP, spare - sum(widths) / len(entries)))
        if sum(widths) > (spare - gap) * len(entries):
            widths = [min(width, spare - gap) for width in widths]
        names = d.apart([player.name for player, _ in entries], max(widths), 12, 600)
        x = room.right() - sum(widths) - (figure + gap) * len(entries) + gap
        if d.text_width(self._note, 13) < x - 12:
            d.text(painter, room, self._note, size=13, align=d.LEFT)
        for (player, total), name, width in zip(entries, names, widths, strict=True):
            paint = theme.player_text(player.number)
            d.text(painter, QRectF(x, 0, width - 5, room.height()), name, paint, 14, 600, d.RIGHT)
            place = QRectF(x + width, 0, figure, room.height())
            d.text(painter, place, total, paint, 14, 600, d.LEFT)
            x += width + figure + gap
