"""A moment's chart: a column for each arm, with the story's arms under them."""

from typing import Any

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from banditlab.agents.base import Phase
from banditlab.agents.explain.pictures import Bonuses, Estimates, Picture, Posteriors, Probabilities
from banditlab.numerics.arrays import Reals
from banditlab.play.moment import Moment, wins
from banditlab.play.stories import StoryName
from banditlab.plot import Row
from banditlab.text.words import percent

from ....charts import drawing as d
from ....charts.painting import paint_panels
from ....charts.parts import axes
from ....charts.parts.columns import NUMBERS, paint_numbers, paint_row
from ....charts.parts.legend import Legend
from ....charts.scale import Scale
from ....theme import theme
from ...arm_chart import Columns, best_arms
from ...machine.artwork import TOKENS, Face
from .bars import BonusMarks, ChanceMarks, EstimateMarks
from .beliefs import BeliefMarks
from .fitted_lines import AtContext, fitted_lines
from .keys import Span, axis_title, count_text, key_of, rows_of, span_of
from .labeller import BAND, Labeller
from .marks import Marks
from .wheel import has_wheel, paint_wheel

_MARKS: dict[type[Picture], type[Marks[Any]]] = {
    Estimates: EstimateMarks,
    Bonuses: BonusMarks,
    Probabilities: ChanceMarks,
    Posteriors: BeliefMarks,
}
_ROW, _KEY, _TALLY, _LONG_KEY = 15, 20, 46, 900
#: An arm drawn smaller than this could not be read, so its number stands in for it.
_SMALLEST_ZOOM = 0.5


class Drawing(Columns):
    """Laid out in a room whose corner is at the origin.

    Without `labels` there is no key and no row of numbers but the counts; without `numbers`, the
    marks have none beside them; without `machines`, there is no artwork.
    """

    def __init__(
        self,
        moment: Moment,
        size: QSizeF,
        *,
        machines: bool = True,
        labels: bool = True,
        numbers: bool = True,
        span: Span | None = None,
    ) -> None:
        self.moment, self.words, self.arms = moment, moment.words, len(moment.picture.count)
        width, self._height = size.width(), size.height()
        self._numbers = numbers
        low, high = span or span_of([moment])
        self._wheel, above = _wheel_room(size) if has_wheel(moment.picture) else (QRectF(), 0)
        left = axes.value_margin(Scale(low, high, 0.7 * self._height, 0).ticks(24))
        if labels and isinstance(moment.picture, Probabilities) and moment.picture.name:
            left = max(left, d.text_width(moment.picture.name, 11) + 6)
        right = width - 2 - (0 if above else 1.06 * self._wheel.width())
        slot, art = (right - left) / self.arms, TOKENS[moment.story]
        zoom = min(art.zoom(QSizeF(0.94 * slot, 0.2 * self._height)), 1.15)
        self._zoom = zoom if machines and zoom >= _SMALLEST_ZOOM else 0
        self._labelled, self._rows = labels, rows_of(moment, slot > 36) if labels else []
        if (labels or (numbers and self._height > 190)) and not self._zoom and slot > 13:
            name = d.fitting((self.words.pulls, "N"), left - 3, 11)
            self._rows.insert(0, Row(name, list(map(count_text, moment.picture.count))))
        self._keyed = labels and self._height > 190
        self.key_room = QRectF(0, above + 1, int(width), 16)
        # The true lines make the longest key.
        self._key_rows = 2 if moment.fits and moment.truth is not None and width < _LONG_KEY else 1
        top = above + _KEY * self._keyed * self._key_rows + 4
        top += 0 if moment.samples is None else _TALLY
        top += 0 if moment.chances is None else 18
        under = _ROW * len(self._rows) + (art.height * zoom + 8 if self._zoom else NUMBERS)
        under += 8 * bool(self._zoom and self._rows)
        #: How far under the plot the arms' numbers begin.
        self._drop = axes.NUMBERS if moment.fits else 0
        under += self._drop
        self.plot = QRectF(left, top, right - left, max(10, self._height - top - under))
        self._type = 12 + sum(slot > 30 * n and self.plot.height() > 85 * n for n in (2, 3, 5, 6))
        # The labels of the highest and lowest marks need room beyond them.
        beyond = min(0.1, 19 / self.plot.height()) * (high - low)
        chances = isinstance(moment.picture, Probabilities)
        low, high = (0, high + 2 * beyond) if chances else (low - beyond, high + beyond)
        self.scale = Scale(low, high, self.plot.bottom(), self.plot.top())

    def paint(self, painter: QPainter, blend: float = 1) -> None:
        """`blend` runs from 0 to 1 as the moment's phase glides in."""
        moment, plot, eased = self.moment, self.plot, d.eased(blend)
        arm = moment.arm if moment.samples is None else None
        if arm is not None:
            width = self.slot if moment.fits else min(self.slot, 11 * self._type)
            band = QRectF(self.x_of(arm) - width / 2, plot.top() - 4, width, 0)
            band.setBottom(self._height)
            shown = eased if moment.phase is Phase.CHOOSE else 1
            d.box(painter, band, theme.player(moment.player, BAND * shown), 8)
        chances = isinstance(moment.picture, Probabilities)
        ticks = self.scale.ticks(max(24, plot.height() / 8), percent=chances)
        if chances:
            ticks = tuple(tick for tick in ticks if tick[0] <= 1)
        if self._keyed and len(ticks) > 2 and self.scale(ticks[-1][0]) < plot.top() + 7:
            ticks = ticks[:-1]  # its number would touch the key
        named_rows = self._rows and not (self._zoom or self._drop or chances)
        if named_rows and len(ticks) > 2 and self.scale(ticks[0][0]) > plot.bottom() - 4:
            ticks = ticks[1:]  # and this one the name of the first row
        axes.value_axis(painter, plot, self.scale, ticks)
        self._draw_marks(painter, blend)
        if self._wheel.isValid():
            paint_wheel(painter, self._wheel, moment, eased if moment.phase is Phase.SCORE else 1)
        self._draw_under(painter, arm, blend)
        if moment.chances is not None:
            told = [percent(chance, short=self.slot < 75) for chance in moment.chances]
            paint_row(painter, plot, plot.top() - 13, Row("chance", told, bold=range(self.arms)))
        if moment.samples is not None:
            self._draw_tally(painter, moment.samples, blend)
        if self._keyed:
            title = axis_title(moment)
            Legend(key_of(moment), self.key_room, title=title, rows=self._key_rows).paint(painter)

    def _draw_marks(self, painter: QPainter, blend: float) -> None:
        moment, eased = self.moment, d.eased(blend)
        sparse = not self._labelled and self.slot < 48
        at: Columns = self
        if moment.fits:
            paint_panels(painter, fitted_lines(moment, self, eased), self.plot, self.scale)
            at = AtContext(self, moment.context)
            at.mark_width *= 1 if moment.samples is None else 4
        labeller = Labeller(painter, at, self._type, moment.player, sparse=sparse)
        labeller.silent = not self._numbers
        labeller.backed = at is not self or isinstance(moment.picture, Posteriors)
        kind = _MARKS[type(moment.picture)]
        if moment.step or not moment.fits:  # before the first step there is no context to mark
            kind(painter, at, moment, eased if moment.samples is None else blend, labeller).paint()

    def _draw_under(self, painter: QPainter, pulled: int | None, blend: float) -> None:
        """The arms or their numbers, and the rows of figures."""
        area = self.plot.adjusted(0, 0, 0, self._drop)
        if self._zoom:
            self._draw_machines(painter, pulled, blend)
        else:
            paint_numbers(painter, area, self.arms, best_arms(self.moment.truth), pulled)
            if self._rows:  # or the numbers could not be told from the figures under them
                name = d.fitting((self.words.arm_noun, "arm"), area.left() - 3, 11)
                paint_row(painter, area, area.bottom() + 11, Row(name, ()))
        first = area.bottom() + _ROW / 2 + (10 if self._zoom else NUMBERS - 1)
        for number, row in enumerate(self._rows):
            paint_row(painter, area, first + _ROW * number, row)

    def _draw_machines(self, painter: QPainter, pulled: int | None, blend: float) -> None:
        moment, art = self.moment, TOKENS[self.moment.story]
        width, height = round(art.width * self._zoom), round(art.height * self._zoom)
        for arm in range(self.arms):
            # A slot machine's lever stands out to its right.
            middle = 0.44 if moment.story == "slots" else 0.5
            left, top = round(self.x_of(arm) - middle * width), round(self._height) - height - 3
            place, face = QRectF(left, top, width, height), _face(moment, arm, arm == pulled)
            if arm == pulled and moment.phase is Phase.REWARD and blend < 1:
                with d.moved(painter, left, top):
                    _draw_token(painter, place, moment.story, face, blend)
            else:
                d.stamp(painter, place, _draw_token, moment.story, face, 1.0)

    def _draw_tally(self, painter: QPainter, samples: Reals, blend: float) -> None:
        most, floor = wins(samples).max(), self.plot.top() - 4
        d.text(painter, QRectF(0, floor - 16, self.plot.left() - 4, 16), "wins", align=d.RIGHT)
        d.line(painter, d.pen("border"), self.plot.left(), floor, self.plot.right(), floor)
        for arm, won in enumerate(wins(samples[:, : round(blend * samples.shape[1])]).tolist()):
            x, height = self.x_of(arm), (_TALLY - 17) * won / most
            bar = d.around(x, floor - height / 2, min(0.5 * self.slot, 56), height)
            painter.fillRect(bar, d.colour("ink"))
            place = d.around(x, floor - height - 9, self.slot + 6)
            d.text(painter, place, str(won), "ink" if won else "muted", self._type, 600)


def _wheel_room(size: QSizeF) -> tuple[QRectF, float]:
    """Beside the columns or, in a narrow chart, above them; and the height that it takes there."""
    if size.width() < 320 and size.height() > size.width():
        height = min(130, 0.36 * size.height())
        return QRectF(size.width() / 2 - 36, 0, 108, height), height
    width = max(54, min(0.15 * size.width(), 0.45 * size.height(), 230))
    return QRectF(size.width() - width, 0, width, size.height() - NUMBERS), 0


def _face(moment: Moment, arm: int, pulled: bool) -> Face:
    words, count = moment.words, count_text(moment.picture.count[arm])
    results, reward = moment.tale.results, moment.reward if pulled else None
    last = "?" if pulled else ""
    if reward is not None:
        last = results[int(reward)] if results else words.gain(reward)
    tried = f"{count} {words.pull if count == '1' else words.pulls}"
    won, best = bool(results and reward), arm in best_arms(moment.truth)
    return Face(arm, last, brief=tried, lit=pulled, won=won, player=moment.player, best=best)


def _draw_token(
    painter: QPainter, place: QRectF, story: StoryName, face: Face, moment: float
) -> None:
    art = TOKENS[story]
    painter.scale(place.width() / art.width, place.height() / art.height)
    art.draw(painter, face, moment, False)
