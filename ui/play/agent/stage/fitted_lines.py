"""The marks of an agent that sees the context: each arm's fitted line, in its band."""

from functools import partial

from PySide6.QtGui import QPainter

from banditlab.agents.base import Phase
from banditlab.numerics.arrays import Reals
from banditlab.play.moment import Moment
from banditlab.plot import Line, Patch, Plot

from ....charts import drawing as d
from ....charts.painting import panel_scale
from ....theme import YOU
from ...arm_chart import Columns
from ...context_panels import CONTEXTS, context_panel, pulls_of, true_lines


class AtContext(Columns):
    """Here `x_of` is the place of this step's context, where the arms are compared."""

    def __init__(self, columns: Columns, context: float | None) -> None:
        self.words, self.arms, self._context = columns.words, columns.arms, context or 0
        self.plot, self.scale = columns.plot, columns.scale
        self.mark_width = min(10, self.slot / 14 + 2)

    def x_of(self, arm: int) -> float:
        return float(panel_scale(CONTEXTS, self.plot, arm, self.arms)(self._context))

    def draw_means(self, painter: QPainter, means: Reals) -> None:
        for arm, mean in enumerate(means.tolist()):
            d.diamond(painter, self.x_of(arm), self.y_of(mean), 3 if self.slot < 70 else 4.5)


def fitted_lines(moment: Moment, columns: Columns, blend: float) -> list[Plot]:
    """A panel for each arm. The values at this step's context are then marked on top."""
    fits, before, past, words = moment.fits, moment.fits_before, moment.past, moment.words
    assert fits is not None
    assert before is not None
    assert past is not None
    updating, sign = moment.step is not None and moment.phase is Phase.UPDATE, words.shown(1)
    share, pulled = blend if updating else 1, moment.arm if moment.samples is None else None
    fit = sign * (before.estimate + share * (fits.estimate - before.estimate))
    reach = before.reach + share * (fits.reach - before.reach)
    weights = None if moment.truth is None else past.machine.weights
    radius = min(max(3, columns.plot.height() / 90), 5, columns.slot / 30 + 1)
    own, panels = partial(Line, "", moment.player, fits.x), []
    for arm, truth in enumerate(true_lines(weights, words, columns.arms)):
        lit = pulled in (None, arm)
        edges = fit[arm] - reach[arm], fit[arm] + reach[arm]
        band = Patch.between(moment.player, fits.x, *edges, 0.22 if lit else 0.14)
        lines = [*truth, pulls_of(past, arm, words, 0.28, radius)]
        lines.append(own(fit[arm], opacity=1 if lit else 0.7, width=2.5))
        if updating and arm == pulled:
            lines.append(own(sign * before.estimate[arm], "dashes", width=1))
        if fits.drawn is not None:
            grown = blend if moment.phase is Phase.SCORE else 1
            drawn = fit[arm] + grown * (sign * fits.drawn[arm] - fit[arm])
            lines.append(Line("", YOU, fits.x, drawn, opacity=1 if lit else 0.5, width=1.5))
        panels.append(context_panel(words, moment.context, columns.slot, lines, band))
    return panels
