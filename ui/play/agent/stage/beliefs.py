"""The marks of beliefs, and of the draws that come out of them."""

import numpy as np
from PySide6.QtCore import Qt

from banditlab.agents.explain.pictures import Posteriors
from banditlab.numerics.arrays import Reals

from ....charts import drawing as d
from ....theme import theme
from .marks import Marks

#: Steps of the golden ratio scatter dots evenly, and the same way every time.
_GOLDEN = 0.618034


class BeliefMarks(Marks[Posteriors]):
    def draw(self, picture: Posteriors) -> None:
        at, painter, labels, moment = self.at, self.painter, self.labels, self.moment
        halves, ys = self._outlines(picture)
        middles = [at.y_of(mean) for mean in picture.mean.tolist()]
        shaped = not moment.fits or moment.samples is not None  # a band shows the same
        for arm in range(at.arms * shaped):
            d.ink(painter, self._fill(arm), self._edge(arm))
            d.violin(painter, at.x_of(arm), halves[arm], ys[arm])
            painter.fillRect(d.around(at.x_of(arm), middles[arm], self.half, 2), self._edge(arm))
        pulled = self.chosen if self.updating else None
        if shaped and pulled is not None and isinstance(moment.before, Posteriors):
            old = [part[pulled] for part in self._outlines(moment.before)]
            d.ink(painter, None)
            painter.setPen(d.pen(self.solid, 1, Qt.PenStyle.DashLine))
            d.violin(painter, at.x_of(pulled), *old)
        if moment.samples is not None:
            self._scatter(moment.samples, halves, ys)
        # Each draw leaves the middle of its belief, and swings through it until it settles.
        swing = np.sin(9 * self.grown + np.arange(at.arms)) * 4 * self.grown * (1 - self.grown)
        draws = picture.mean + self.grown * (picture.draw - picture.mean)
        draws += 1.2 * picture.deviation * swing
        for arm in range(at.arms):
            bulk = abs(at.y_of(picture.mean[arm] + picture.deviation[arm]) - middles[arm])
            tall = min(2.4 * bulk, 40) if arm == self.chosen else 2
            labels.keep_clear(at.x_of(arm), middles[arm], self.half, tall)
        self._winning_line(picture.draw, "draw")
        drawn = np.flatnonzero(np.isfinite(draws)).tolist()
        for arm in drawn:
            x, y = at.x_of(arm), at.y_of(draws[arm])
            d.line(painter, d.pen(self._edge(arm)), x, middles[arm], x, y)
            self._dot(arm, y)
        self._reserve_reward()
        for arm in self.labelled:
            if arm == self.chosen:
                self._name(picture, arm)
            elif arm in drawn and self.grown == 1:
                y = at.y_of(draws[arm])
                away = -1 if y < middles[arm] else 1
                heights = [labels.beside(y, away)[0], *labels.beside(y, -self.better)[:6]]
                labels.plain(arm, heights, self.words.number(draws[arm]), "ink")
            elif moment.veil:
                heights = labels.beside(middles[arm], -1)
                labels.plain(arm, heights, self.words.number(picture.mean[arm]), "ink")

    def _name(self, beliefs: Posteriors, arm: int) -> None:
        """The belief's label goes on the far side from its draw, or from the reward."""
        labels, number, draw = self.labels, self.words.number, beliefs.draw[arm]
        mean, reward = self.at.y_of(beliefs.mean[arm]), self.moment.reward
        y = self.at.y_of(draw if reward is None else reward)
        away = -1 if y < mean else 1
        if reward is None:
            heights = labels.beside(y, away) + labels.beside(y, -away)
            labels.named(arm, heights, "draw", number(draw), ground=labels.ground)
        edges = beliefs.mean[arm] + beliefs.deviation[arm] * np.array([-2.2, 2.2])
        edges = edges.clip(0, 1) if beliefs.family == "beta" else edges
        far = (max if away < 0 else min)(map(self.at.y_of, edges))
        heights = [*labels.beside(far, -away), *labels.beside(mean, -away)]
        belief = f"{number(beliefs.mean[arm])} ± {self.words.amount(beliefs.deviation[arm])}"
        self._name_level(arm, heights + labels.beside(mean, away), "belief", belief)

    def _outlines(self, beliefs: Posteriors) -> tuple[Reals, Reals]:
        """Every belief is as broad at its peak, so a surer one is simply a smaller shape."""
        values, density = beliefs.shapes(41 if self.at.slot > 35 else 23)
        # A Beta density may be infinite at 0 or 1.
        breadth = (density / density[:, 1:-1].max(axis=1, keepdims=True)).clip(0, 1.15)
        return 1.1 * self.half * breadth, self.at.scale(self.words.shown(1) * values)

    def _scatter(self, samples: Reals, halves: Reals, ys: Reals) -> None:
        """The draws so far, inside their beliefs; those that won their round are in ink."""
        at, painter = self.at, self.painter
        samples = samples[:, : round(self.blend * samples.shape[1])]
        heights, order = at.scale(self.words.shown(1) * samples), slice(None, None, self.better)
        across = 2 * (np.arange(samples.shape[1]) * _GOLDEN % 1) - 1
        xs = np.array(
            [
                at.x_of(arm) + across * np.interp(heights[arm], ys[arm][order], halves[arm][order])
                for arm in range(at.arms)
            ]
        )
        won = samples == samples.max(axis=0)
        small = d.pen(theme.player(self.moment.player, 0.7), 0.55 * self.radius)
        for which, stroke in ((~won, small), (won, d.pen("ink", self.radius))):
            painter.setPen(stroke)
            painter.drawPoints(d.points(xs[which], heights[which]))
