"""The marks of estimates, of estimates with bonuses, and of chances."""

import numpy as np
from PySide6.QtCore import Qt

from banditlab.agents.explain.chances import drawn_chance
from banditlab.agents.explain.pictures import Bonuses, Estimates, Probabilities
from banditlab.text.words import percent

from ....charts import drawing as d
from .keys import guesses
from .marks import Marks


class EstimateMarks(Marks[Estimates]):
    def draw(self, picture: Estimates) -> None:
        at, floor, values = self.at, float(self.at.scale(0)), picture.estimate.tolist()
        # A bar that did not start at zero would exaggerate the differences.
        from_zero = at.scale.low <= 0 <= at.scale.high
        guessed = guesses(self.moment).tolist()
        for arm, estimate in enumerate(values):
            if np.isnan(estimate):
                self._unknown(arm)
            elif self.moment.fits:
                self._dot(arm, at.y_of(estimate))
            elif guessed[arm]:
                y = at.y_of(estimate)
                self._bar(arm, floor if from_zero else y, y, 0.5)
                hollow = d.around(at.x_of(arm), y, 2 * self.half, 4)  # no reward is behind it
                d.box(self.painter, hollow, "surface", 0, self._edge(arm))
                self.labels.keep_clear(at.x_of(arm), y, 2 * self.half, 3)
            else:
                y = at.y_of(estimate)
                self._bar(arm, *((floor, y) if from_zero else (y - 5, y + 5)))
                self._level(arm, y)
        self._trace(getattr(self.moment.before, "estimate", picture.estimate), picture.estimate)
        self._winning_line(picture.estimate, picture.name)
        self._reserve_reward()
        for arm in self.labelled:
            if not np.isnan(values[arm]):
                y, value = at.y_of(values[arm]), self.words.number(values[arm])
                side = -1 if y <= floor else 1
                heights = self.labels.beside(y, side)[:1] + self.labels.beside(y, -side)
                if arm == self.chosen:
                    self._name_level(arm, self.labels.around(y, side), picture.name, value)
                elif values[arm] or not guessed[arm] or self.moment.veil:  # the axis marks a 0
                    self.labels.plain(arm, heights[:7], value)


class BonusMarks(Marks[Bonuses]):
    def draw(self, picture: Bonuses) -> None:
        at, ends = self.at, {}
        pairs = zip(picture.estimate.tolist(), picture.index.tolist(), strict=True)
        for arm, (estimate, index) in enumerate(pairs):
            if np.isinf(index):
                self._unbounded(arm)
            elif not np.isnan(estimate + index):
                base, tip = at.y_of(estimate), at.y_of(index)
                ends[arm] = base, base + (tip - base) * (0.7 + 0.3 * self.grown)
                self._bar(arm, *ends[arm])
                self._level(arm, base)
        self._trace(getattr(self.moment.before, "estimate", picture.estimate), picture.estimate)
        self._winning_line(picture.index, "score")
        for arm, (_, tip) in ends.items():
            self._dot(arm, tip)
        self._reserve_reward()
        labels, number, on = self.labels, self.words.number, self.better
        if self.chosen is not None and self.chosen in ends:
            arm = self.chosen
            (base, tip), estimate, index = ends.pop(arm), picture.estimate[arm], picture.index[arm]
            labels.named(
                arm, labels.beside(tip, on) + labels.beside(tip, -on), "score", number(index)
            )
            self._name_level(arm, labels.beside(base, -on), picture.name, number(estimate))
            inside = [base + (tip - base) * share for share in (0.5, 0.7, 0.3)]
            labels.named(arm, inside, "bonus", self.words.amount(index - estimate))
        for arm in filter(ends.__contains__, self.labelled):
            base, tip = ends[arm]
            heights = [labels.beside(tip, -on)[0] + 2 * on, labels.beside(tip, on)[0]]
            heights += labels.beside(tip, -on)[1:5]
            labels.plain(arm, heights, number(picture.index[arm]))
            if self.moment.veil:
                under = labels.beside(base, -on)[:1]
                labels.plain(arm, under, number(picture.estimate[arm]), "ink")

    def _unbounded(self, arm: int) -> None:
        painter, plot, x, back = self.painter, self.at.plot, self.at.x_of(arm), -self.better
        tail, tip = (plot.bottom(), plot.top())[::back]
        self._bar(arm, tail, tip, 0.45)
        head, wing, edge = tip + 22 * back, min(5.0, self.half), self._edge(arm)
        d.line(painter, d.pen(edge, 1.4, Qt.PenStyle.DotLine), x, tail - 4 * back, x, head)
        d.polygon(painter, [x - wing, x, x + wing], [head + 8 * back, head, head + 8 * back], edge)
        d.text(painter, d.around(x, tip + 10 * back, 30), "∞" if back > 0 else "−∞", "ink", 16)


class ChanceMarks(Marks[Probabilities]):
    def draw(self, picture: Probabilities) -> None:
        scale, before = self.at.scale, self.moment.before
        if np.isnan(picture.probability).any():
            for arm in self.arms:
                self._unknown(arm)
            return
        for arm, chance in enumerate(picture.probability.tolist()):
            self._bar(arm, scale(0), scale(chance))
            self._level(arm, scale(chance))
        if self.updating and (pulled := self.chosen) is not None:
            old = getattr(before, "probability", picture.probability)[pulled]
            self._move(pulled, scale(old), scale(picture.probability[pulled]))
        for arm in self.labelled:
            chance = picture.probability[arm]
            heights = self.labels.beside(scale(chance), -1)
            if arm == self.chosen:
                heights = self.labels.around(scale(chance), -1)
                self._name_level(arm, heights, "chance", drawn_chance(chance))
            else:
                # Chances with no weights behind them are counted shares, which can be all or none.
                told = drawn_chance if picture.name else percent
                wordings = told(chance, 1, short=True), told(chance, 0, short=True)
                self.labels.plain(arm, heights[:1], d.fitting(wordings, self.at.slot - 2))
