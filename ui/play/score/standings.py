"""The debrief's tables and histograms: who came where, by how much luck, and among many runs."""

from collections.abc import Callable

import numpy as np
from PySide6.QtGui import QPainter

from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.machine import History
from banditlab.play.review.outcome import place, split
from banditlab.play.review.ranking import Ranking
from banditlab.plot import Axis, Boxes, Line, Note, Plot
from banditlab.text.words import written

from ...charts import drawing as d
from ...charts.canvas import ChartWidget
from ...charts.scale import extent
from ...theme import YOU
from ...widgets.labels import plain_tooltip
from .table import Rows, Table
from .timeline import Player

#: A player's figures, by their headings.
_Cells = Callable[[History, GameSnapshot], dict[str, str]]
_BINS = 48
_HEAD, _MARGINS = 24, 18
#: The most that a row may measure, and that a column may have to spare.
_TALLEST, _AIRIEST = 96, 110


class PlayerTable(ChartWidget):
    """A row for each player, the best total first, as large as the room allows.

    The total is in the column `bold`, counting the names as 0.
    """

    def __init__(self, name: str, cells: _Cells, bold: int) -> None:
        super().__init__(name)
        self._cells, self._bold = cells, bold
        self._rows: Rows = []

    def show_players(self, players: list[Player], stage: GameSnapshot) -> None:
        self._rows = []
        for player in sorted(players, key=lambda player: -player.history.total):
            others = [other.history.total for other in players if other is not player]
            name = f"{place(player.history.total, others).replace('joint ', '=')}  {player.name}"
            self._rows.append((player.number, {"": name, **self._cells(player.history, stage)}))
        told = (", ".join(f"{k} {v}".strip() for k, v in cells.items()) for _, cells in self._rows)
        self.redraw(" ".join(f"{row}." for row in told))

    def draw(self, painter: QPainter) -> None:
        if not self._rows:
            return
        room, headings = self.room, list(self._rows[0][1])
        width = room.width() - _MARGINS
        height = min(_TALLEST, (room.height() - _HEAD) / len(self._rows))
        largest = min(int(0.5 * height), max(18, min(28, int(room.width() / 19))))
        for size in range(max(10, largest), 9, -1):
            if (table := Table(self._rows, size, headings[self._bold])).width <= width:
                break
        width = min(width, table.width + _AIRIEST * (len(headings) - 1))
        middle = d.around(*room.center().toTuple(), width, _HEAD + height * len(self._rows))
        table.paint(painter, middle, _HEAD, mark_you=True)


def total_and_regret(history: History, stage: GameSnapshot) -> dict[str, str]:
    return {"Total": stage.total(history), "Regret": stage.words.amount(history.regret)}


def regret_and_luck(history: History, stage: GameSnapshot) -> dict[str, str]:
    """Each row is a sum, in the story's units."""
    words = stage.words
    best, regret, luck = split(history, words.decimals)
    kind = "" if not luck else " (lucky)" if luck > 0 else " (unlucky)"
    return {
        f"Best {words.arm_noun}, on average": words.amount(words.shown(best)),
        f"{'+' if words.minimise else '−'} Regret": words.amount(regret),
        "+ Luck": written(words.shown(luck), words.decimals, signed=bool(luck)) + kind,
        "= Total": stage.total(history),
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
        self.setToolTip(plain_tooltip("\n".join(filter(None, (f.error for f in ranking.fields)))))
        self.redraw(" ".join(self._sentences))

    def described(self) -> Plot:
        if not (fields := self.ranking.fields):
            return super().described()
        rows, yours, room = len(self._rivals), self._yours, self.room
        bulk = [np.percentile(s.regrets, (0, 99)) for s in fields if s.regrets.size]
        low, high = extent([*bulk, [0, yours]], self._least)
        edges, height = np.linspace(low, high, _BINS + 1), max(1, room.height() - 36) / rows
        lefts, rights = edges[:-1], edges[1:] - (high - low) / room.width()
        worse, size = (lefts + rights) / 2 > yours, max(1, min(15, int(height / 2)))
        told = d.apart(self._sentences, room.width() - 12, size, 600)
        # Each sentence stands on the side that is away from your line.
        end, side = (low, 1) if yours > (low + high) / 2 else (high, -1)
        bars, notes = [], []
        for number, (field, rival) in enumerate(zip(fields, self._rivals, strict=False)):
            floor, player = rows - 1 - number, rival.player
            counts = np.histogram(field.regrets.clip(low, high), edges)[0]
            tops = floor + counts / max(1, counts.max()) * (1 - (size + 10) / height)
            for some, opacity in (worse, 0.9), (~worse, 0.35):
                bars.append(Boxes(player, lefts[some], rights[some], floor, tops[some], opacity))
            top = floor + 1 - (size + 5) / height
            notes.append(Note(end, top, told[number], side=side, player=player, heading=size))
        x = Axis("Regret of a whole game (less is better)", low, high, stressed=((yours, "you"),))
        you = Line("", YOU, np.array([yours]), np.zeros(1), "mark")
        y = Axis("", 0, rows, ticks=())
        return Plot("", x, y, (you,), notes=tuple(notes), boxes=tuple(bars), compact=True)
