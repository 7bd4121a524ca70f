"""Everyone's total: as curves with a table, and in one line."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from banditlab.numerics.arrays import Reals
from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.machine import History

from ...charts import drawing as d
from ...charts.axes import over_steps
from ...charts.canvas import Canvas, ChartWidget
from ...charts.scale import extent
from ...charts.thinning import thin
from ...theme import theme
from .timeline import Player

_GAP = 28


@dataclass(frozen=True)
class _Entry:
    player: Player
    total: str
    regret: str

    @classmethod
    def of(cls, player: Player, stage: GameSnapshot) -> "_Entry":
        if player.stopped:
            return cls(player, "stopped", "–" if stage.revealed else "")
        regret = stage.words.amount(player.history.regret) if stage.revealed else ""
        return cls(player, stage.total(player.history), regret)


class TotalsChart(ChartWidget):
    def __init__(self) -> None:
        super().__init__("Totals")
        self._entries: list[_Entry] = []
        self._sign, self._regret = 1.0, False

    def show_players(self, players: list[Player], stage: GameSnapshot, regret: bool) -> None:
        self._sign, self._regret = stage.words.shown(1), regret
        self._least = 3 * stage.machine.problem.scale
        self._entries = [_Entry.of(player, stage) for player in players]
        self.setAccessibleDescription(
            " ".join(
                f"{entry.player.name}: total {entry.total} after {len(entry.player.history)} steps"
                + (f", regret {entry.regret}" if entry.regret else "")
                + (f"; first line {stage.total(ghost)}." if (ghost := entry.player.ghost) else ".")
                for entry in self._entries
            )
        )
        self.update()

    def draw(self, painter: QPainter) -> None:
        if not self._entries:
            return
        players = [entry.player for entry in self._entries]
        lines = [(p, history, self._sums(history)) for p in players for history in p.lines]
        ends = extent([sums for *_, sums in lines], self._least)
        room = self.room.adjusted(0, 4, -self._draw_table(painter) - 12, 0)
        steps = max(10, *(len(history) for _, history, _ in lines))
        across, up = over_steps(painter, room, steps, *ends)
        for player, history, sums in reversed(lines):
            ghost = history is player.ghost
            x, y = thin(np.arange(float(len(sums))), sums, across, smooth=ghost)
            look = (1.2, d.DASHES) if ghost else (2, None)
            d.curve(
                painter, theme.player(player.number, 0.6 if ghost else 1), across(x), up(y), *look
            )

    def _sums(self, history: History) -> Reals:
        gains = history.gaps if self._regret else self._sign * history.rewards
        return np.concatenate([[0], gains.cumsum()])

    def _draw_table(self, painter: QPainter) -> float:
        """Names and figures down the right-hand side; returns their width."""
        entries, room = self._entries, self.room
        columns = [("", [e.player.name for e in entries]), ("total", [e.total for e in entries])]
        if headed := bool(entries[0].regret):
            columns.append(("regret", [e.regret for e in entries]))
        height = min(22.0, room.height() / (len(entries) + headed))
        type_size, right = min(13, int(height) - 2), room.right()
        for heading, cells in reversed(columns):
            widest = max(d.text_width(cell, type_size, 600) for cell in (*cells, "+00.00"))
            width, align = min(widest + 1, 0.24 * room.width()), d.RIGHT if heading else d.LEFT
            place = QRectF(right - width, 0, width, height)
            if headed:
                d.text(painter, place, heading, size=min(11, type_size), align=align)
            cells = cells if heading else d.apart(cells, width, type_size, 600)
            for number, (entry, cell) in enumerate(zip(entries, cells, strict=True), headed):
                paint, at = (
                    theme.player_text(entry.player.number),
                    place.translated(0, number * height),
                )
                d.text(painter, at, cell, paint, type_size, 600, align)
            right -= width + 8
        return room.right() - right - 8


class TotalsLine(Canvas):
    """The race when it is folded."""

    def __init__(self) -> None:
        super().__init__("Totals in short")
        self._entries: list[_Entry] = []
        self._note = ""

    def show_players(self, players: list[Player], stage: GameSnapshot, note: str) -> None:
        self._entries = [_Entry.of(player, stage) for player in players]
        last = f"Your rivals are covered until your last {stage.words.pull}."
        self._note = last if stage.covered else note
        told = (f"{entry.player.name} {entry.total}." for entry in self._entries)
        self.setAccessibleDescription(" ".join([self._note, *told]).strip())
        self.update()

    def draw(self, painter: QPainter) -> None:
        room, entries = self.room, self._entries
        if not entries:
            return
        # Names hold still while the figures beside them change.
        figure = max(d.text_width(f"{'0' * max(6, len(e.total))} ", 14, 600) for e in entries)
        widths = [d.text_width(entry.player.name, 14, 600) + 6 for entry in entries]
        spare = room.width() / len(entries) - figure
        gap = max(4, min(_GAP, spare - sum(widths) / len(entries)))
        if sum(widths) > (spare - gap) * len(entries):
            widths = [min(width, spare - gap) for width in widths]
        names = d.apart([entry.player.name for entry in entries], max(widths), 12, 600)
        x = room.right() - sum(widths) - (figure + gap) * len(entries) + gap
        if d.text_width(self._note, 13) < x - 12:
            d.text(painter, room, self._note, size=13, align=d.LEFT)
        for entry, name, width in zip(entries, names, widths, strict=True):
            paint = theme.player_text(entry.player.number)
            d.text(painter, QRectF(x, 0, width - 5, room.height()), name, paint, 14, 600, d.RIGHT)
            place = QRectF(x + width, 0, figure, room.height())
            d.text(painter, place, entry.total, paint, 14, 600, d.LEFT)
            x += width + figure + gap
