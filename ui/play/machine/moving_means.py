"""True means that move, over time or with the context, with a dot on the arm that you pulled."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.review.outcome import best_by_context
from banditlab.text.words import sentence

from ...charts import drawing as d
from ...charts.axes import over_steps
from ...charts.canvas import ChartWidget
from ...charts.scale import extent
from ...charts.thinning import thin
from ...theme import theme
from .true_lines import paint_true_lines

_BADGE, _CELL = 22, 3


class MeansChart(ChartWidget):
    def __init__(self) -> None:
        super().__init__("True means over time")
        self._stage: GameSnapshot | None = None

    def show_means(self, stage: GameSnapshot | None) -> None:
        self._stage, told = stage, ""
        lines = stage is not None and stage.machine.contexts is not None
        self.heading = "True means " + ("against the context" if lines else "over time")
        self.setAccessibleName(self.heading)
        if stage and lines:
            told = best_by_context(stage.machine, stage.words)
        elif stage:
            words, means = stage.words, stage.machine.means
            told = " ".join(
                f"{sentence(words.arm(arm))}: from {words.value(first)} to {words.value(last)}."
                for arm, (first, last) in enumerate(zip(means[0], means[-1], strict=True))
            )
        self.setAccessibleDescription(told)
        self.update()

    def draw(self, painter: QPainter) -> None:
        if (stage := self._stage) is None:
            return
        if stage.machine.contexts is None:
            self._draw_over_time(painter, stage)
        else:
            paint_true_lines(painter, self.room, stage)

    def _draw_over_time(self, painter: QPainter, stage: GameSnapshot) -> None:
        machine, sign = stage.machine, stage.words.shown(1)
        steps, means = np.arange(1.0, machine.steps + 1), sign * machine.means
        best = machine.means.argmax(axis=1)
        ends = extent([means], machine.problem.scale / 10)
        across, up = over_steps(painter, self.room.adjusted(0, 20, -4, -2), machine.steps, *ends)
        yours = f"● your {stage.words.pulls}"
        keys = f"true means; gold: the best at the time    {yours}", f"true means    {yours}"
        if fast := (changes := np.count_nonzero(np.diff(best))) > across.length / _CELL:
            keys = f"true means; the best changes {changes} times    {yours}", keys[1]
        key = d.fitting(keys, across.length, 11)
        d.text(painter, QRectF(across.start, 0, across.length, 14), key, size=11, align=d.LEFT)
        leaders = np.unique(best).tolist()
        for arm in sorted(range(machine.arms), key=leaders.__contains__):
            x, y = thin(steps, means[:, arm], across)
            paint = theme.colour("outline", 1 if arm in leaders else 0.45)
            d.curve(painter, paint, across(x), up(y), 1.5 if arm in leaders else 1)
        if not fast:
            x, y = thin(steps, means[np.arange(machine.steps), best], across)
            d.curve(painter, "gold", across(x), up(y), 3)
        if stage.you:
            places = across(steps[: len(stage.you)]) + 1j * up(sign * stage.you.true_means)
            # One dot to a cell, so that none that can be told from its neighbours is left out.
            for place in places[np.unique((places / _CELL).round(), return_index=True)[1]].tolist():
                d.dot(painter, place.real, place.imag, 2, "ink")
        badges: list[tuple[float, float]] = []
        for arm in sorted(leaders, key=lambda arm: -np.count_nonzero(best == arm)):
            reign = np.flatnonzero(best == arm)
            for quarter in (2, 1, 3):
                step = reign[len(reign) * quarter // 4]
                at = min(across(step + 1), across.end - _BADGE / 2), up(means[step, arm])
                if all(math.dist(at, other) >= _BADGE for other in badges):
                    badges.append(at)
                    d.dot(painter, *at, 10, "gold")
                    d.text(painter, d.around(*at, 20), str(arm + 1), "#1c2230", 12, 600)
                    break
