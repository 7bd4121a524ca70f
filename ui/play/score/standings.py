"""The debrief's tables and histograms: who came where, by how much luck, and among many runs."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.review.outcome import place, split
from banditlab.play.review.ranking import Ranking
from banditlab.text.words import written

from ...charts import drawing as d
from ...charts.axes import bottom_axis
from ...charts.canvas import ChartWidget
from ...charts.scale import Scale, extent
from ...theme import YOU, theme
from ...widgets.labels import plain_tooltip
from .timeline import Player

_BINS = 48
_HEAD, _GAP = 24, 9


class PlayerTable(ChartWidget):
    """A row for each player, the best total first, as large as the room allows."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._rows: list[tuple[Player, dict[str, str]]] = []

    def cells(self, player: Player, stage: GameSnapshot) -> dict[str, str]:
        """By their headings."""
        raise NotImplementedError

    def show_players(self, players: list[Player], stage: GameSnapshot) -> None:
        self._rows = []
        for player in sorted(players, key=lambda player: -player.history.total):
            others = [other.history.total for other in players if other is not player]
            name = f"{place(player.history.total, others).replace('joint ', '=')}  {player.name}"
            self._rows.append((player, {"": name, **self.cells(player, stage)}))
        told = (", ".join(f"{k} {v}".strip() for k, v in cells.items()) for _, cells in self._rows)
        self.setAccessibleDescription(" ".join(f"{row}." for row in told))
        self.update()

    def draw(self, painter: QPainter) -> None:
        if not self._rows:
            return
        room, headings = self.room, list(self._rows[0][1])
        height = min(96.0, (room.height() - _HEAD) / len(self._rows))
        for size in range(
            max(10, min(int(0.5 * height), max(18, min(28, int(room.width() / 19))))), 9, -1
        ):
            widths = [self._width(heading, size) for heading in headings]
            if (spare := room.width() - sum(widths) - _GAP * (len(widths) + 1)) >= 0:
                break
        widths[0] += min(0, spare)
        extra = min(max(0, spare) / (len(widths) - 1), 110)
        width = sum(widths) + _GAP * (len(widths) + 1) + extra * (len(widths) - 1)
        left = (room.width() - width) / 2
        top = (room.height() - _HEAD - height * len(self._rows)) / 2 + _HEAD
        names = d.apart([cells[""] for _, cells in self._rows], widths[0], size, 600)
        for number, (player, cells) in enumerate(self._rows):
            x, y = left + _GAP, top + number * height
            if player.number == YOU:
                d.box(painter, QRectF(left, y + 1, width, height - 2), "sunken", 8)
            paint = theme.player_text(player.number)
            d.text(
                painter, QRectF(x, y, widths[0], height), names[number], paint, size, 600, d.LEFT
            )
            x += widths[0]
            for heading, wide in zip(headings[1:], widths[1:], strict=True):
                cell = QRectF(x, y, wide + extra + _GAP, height)
                weight = 600 if heading.endswith("Total") else 400
                d.text(painter, cell, cells[heading], "ink", size, weight, d.RIGHT)
                if not number:
                    above = QRectF(x, top - _HEAD, cell.width(), _HEAD)
                    d.text(painter, above, heading, size=min(14, size), align=d.RIGHT)
                x = cell.right()

    def _width(self, heading: str, size: int) -> float:
        cells = (d.text_width(cells[heading], size, 600) for _, cells in self._rows)
        return max(d.text_width(heading, min(14, size)), *cells) + 1


class Standings(PlayerTable):
    def cells(self, player: Player, stage: GameSnapshot) -> dict[str, str]:
        regret = stage.words.amount(player.history.regret)
        return {"Total": stage.total(player.history), "Regret": regret}


class LuckTable(PlayerTable):
    def cells(self, player: Player, stage: GameSnapshot) -> dict[str, str]:
        """Each row is a sum, in the story's units."""
        words = stage.words
        best, regret, luck = split(player.history, words.decimals)
        kind = "" if not luck else " (lucky)" if luck > 0 else " (unlucky)"
        return {
            f"Best {words.arm_noun}, on average": words.amount(words.shown(best)),
            f"{'+' if words.minimise else '−'} Regret": words.amount(regret),
            "+ Luck": written(words.shown(luck), words.decimals, signed=bool(luck)) + kind,
            "= Total": stage.total(player.history),
        }


class RankChart(ChartWidget):
    """For each agent, a histogram of its runs' regret, and a line at yours."""

    def __init__(self) -> None:
        super().__init__("Your rank")
        self.ranking = Ranking()

    def show_ranking(self, ranking: Ranking, stage: GameSnapshot, yours: float) -> None:
        self.ranking, self._rivals, self._yours = ranking, stage.rivals, yours
        self._least = stage.machine.problem.scale / 10
        pairs = zip(ranking.fields, stage.rivals, strict=False)
        self._sentences = [field.sentence(rival.name, yours) for field, rival in pairs]
        self.setAccessibleDescription(" ".join(self._sentences))
        self.setToolTip(plain_tooltip("\n".join(filter(None, (f.error for f in ranking.fields)))))
        self.update()

    def draw(self, painter: QPainter) -> None:
        if not (fields := self.ranking.fields):
            return
        plot = self.room.adjusted(4, 16, -4, -36)
        bulk = [np.percentile(s.regrets, (0, 99)) for s in fields if s.regrets.size]
        across = Scale(*extent([*bulk, [0, self._yours]], self._least), plot.left(), plot.right())
        height = plot.height() / len(self._rivals)
        edges, size = np.linspace(across.low, across.high, _BINS + 1), min(15, int(height / 2))
        x = across(self._yours)
        d.line(painter, d.pen("ink", 1.6), x, plot.top(), x, plot.bottom())
        d.text(painter, d.around(min(max(x, 14), plot.right() - 10), 7, 30), "you", "ink", 13, 600)
        told = d.apart(self._sentences, plot.width(), size, 600)
        for number, (field, rival) in enumerate(zip(fields, self._rivals, strict=False)):
            floor = plot.top() + (number + 1) * height
            counts = np.histogram(field.regrets.clip(across.low, across.high), edges)[0]
            for low, count in zip(edges, counts / max(1, counts.max()), strict=False):
                tall = count * (height - size - 10)
                bar = QRectF(across(low), floor - tall, plot.width() / _BINS - 1, tall)
                worse = low + (edges[1] - edges[0]) / 2 > self._yours
                painter.fillRect(bar, theme.player(rival.player, 0.9 if worse else 0.35))
            wide = d.text_width(told[number], size, 600) + 6
            left = plot.left() if x > plot.center().x() else plot.right() - wide
            words = QRectF(left, floor - height + 3, wide, size + 5)
            painter.fillRect(words, d.colour("surface"))
            d.text(painter, words, told[number], theme.player_text(rival.player), size, 600)
        bottom_axis(painter, plot, across, across.ticks(70), self.room.right())
        below = QRectF(plot.left(), plot.bottom() + 20, plot.width(), 16)
        d.text(painter, below, "Regret of a whole game (less is better)")
