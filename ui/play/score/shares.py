"""For each player, the share of its pulls so far that each arm has had."""

import numpy as np

from banditlab.play.game_snapshot import GameSnapshot
from banditlab.plot import TRUTH, Axis, Note, Patch, Plot, Tag
from banditlab.text.words import percent

from ...charts.canvas import ChartWidget
from ...charts.thinning import spaced
from ...theme import YOU
from .timeline import Player

_MOST_POINTS = 80
_SHADES = (0.2, 0.42)
_SHARES = Axis("", 0, 1, ticks=tuple((share, percent(share)) for share in (0, 0.5, 1)))


class SharesChart(ChartWidget):
    """Bands are stacked in the arms' order, arm 1 on top. Once revealed, the best is gold."""

    def __init__(self) -> None:
        super().__init__("Share of the pulls so far")
        self._players: list[Player] = []

    def show_players(self, players: list[Player], stage: GameSnapshot) -> None:
        self._players, self._words, means = players, stage.words, stage.machine.means[0]
        self._best = (means == means.max()) & (stage.revealed and stage.machine.still)
        self.redraw(" ".join(map(self._describe, players)))

    def described(self) -> Plot:
        x = Axis.of_steps(1, max([2, *(len(player.history) for player in self._players)]))
        panels = tuple(self._panel(player, x) for player in self._players)
        return Plot("", x, _SHARES, panels=panels, compact=True)

    def _panel(self, player: Player, x: Axis) -> Plot:
        name = Tag(player.name, player.number, 1)
        if not len(player.history):
            return Plot("", x, _SHARES, tags=(name,))
        steps = spaced(0, len(player.history), _MOST_POINTS)
        shares, xs, bands, numbers = player.history.shares(steps), steps + 1.0, [], []
        edges = 1 - np.c_[np.zeros(len(steps)), shares.cumsum(axis=1)]
        for order, arm in enumerate(np.flatnonzero(shares[-1]).tolist()):
            top, bottom, best = edges[:, arm], edges[:, arm + 1], self._best[arm]
            colour, opacity = (TRUTH, 1) if best else (player.number, _SHADES[order % 2])
            bands.append(Patch.between(colour, xs, bottom, top, opacity))
            middle, size = (top[-1] + bottom[-1]) / 2, (xs[-1] - 1, shares[-1, arm])
            numbers.append(Note(xs[-1], middle, str(arm + 1), *size, -1, TRUTH if best else YOU))
        return Plot("", x, _SHARES, patches=tuple(bands), notes=tuple(numbers), tags=(name,))

    def _describe(self, player: Player) -> str:
        counts = player.history.counts
        parts = (
            f"{self._words.arm(arm)} {percent(counts[arm] / counts.sum())}"
            for arm in np.flatnonzero(counts).tolist()
        )
        return f"{player.name}: {', '.join(parts) or 'nothing yet'}."
