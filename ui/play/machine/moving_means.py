"""True means that move, over time or with the context, with a dot on the arm that you pulled."""

import numpy as np

from banditlab.numerics.arrays import Reals
from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.review.outcome import best_by_context
from banditlab.plot import PLAIN, TRUTH, Axis, Badge, Line, Plot
from banditlab.text.words import sentence

from ...charts.canvas import ChartWidget
from ...charts.scale import extent
from ...theme import YOU
from ..context_panels import ENDS, best_stretches, true_ends

#: The least width for each change of the best arm, if a gold line is to follow them.
_CHANGE = 3.5
_WIDE = 420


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
        self.redraw(told)

    def described(self) -> Plot:
        if (stage := self._stage) is None:
            return super().described()
        if stage.machine.contexts is None:
            return _over_time(stage, self.room.width())
        return _true_lines(stage, self.room.width())


def _over_time(stage: GameSnapshot, width: float) -> Plot:
    machine = stage.machine
    steps, means = np.arange(1.0, machine.steps + 1), stage.words.shown(1) * machine.means
    best = machine.means.argmax(axis=1)
    leads, changes = np.bincount(best, minlength=machine.arms), np.count_nonzero(np.diff(best))
    lines = [Line("", PLAIN, steps, y, opacity=0.45, width=1) for y in means.T[leads == 0]]
    lines += [Line("", PLAIN, steps, y, width=1.5) for y in means.T[leads > 0]]
    key, title = [Line("true means", PLAIN)], ""
    if _CHANGE * changes > width:
        title = f"The best changes {changes} times"
    else:
        highest = means[np.arange(machine.steps), best]
        lines.append(Line("best, at the time", TRUTH, steps, highest, width=3))
        key.append(lines[-1])
    badges = []
    for arm in sorted(np.flatnonzero(leads).tolist(), key=lambda arm: -leads[arm]):
        at = np.flatnonzero(best == arm)[leads[arm] * np.array([2, 1, 3]) // 4]
        badges.append(Badge(arm, True, steps[at], means[at, arm]))
    x = Axis.of_steps(0, machine.steps)
    y = Axis(title, *extent([means], machine.problem.scale / 10))
    dots = _your_pulls(stage, steps, 2)
    return Plot("", x, y, (*lines, dots), badges=tuple(badges), compact=True, key=(*key, dots))


def _true_lines(stage: GameSnapshot, width: float) -> Plot:
    """All on one pair of axes, where they can be seen to cross."""
    machine, words, names = stage.machine, stage.words, stage.words.context
    assert machine.weights is not None
    assert machine.contexts is not None
    ends = words.shown(1) * true_ends(machine.weights)
    low, high = extent([ends], machine.problem.scale / 10)
    best = best_stretches(machine.weights, words, 4)
    changes = [gold.x[0] for _, gold in best[1:]]
    dots = _your_pulls(stage, machine.contexts[:, 0], 2.5)
    lines = [Line("", YOU, np.full(2, x), np.r_[low, high], "dashes", width=1) for x in changes]
    lines += [Line("", PLAIN, ENDS, pair, width=1.5) for pair in ends]
    lines += [*(gold for _, gold in best), dots]
    # The number of an arm that leads stands where it does so; any other, as far right as is free.
    places = {arm: gold.x[0] + np.ptp(gold.x) * np.r_[0.5, 0.2, 0.8] for arm, gold in best}
    leaders = list(places)
    places |= {arm: np.linspace(1, -0.9, 20) for arm in range(machine.arms) if arm not in leaders}
    badges = tuple(
        Badge(arm, arm in leaders, x, np.interp(x, ENDS, ends[arm])) for arm, x in places.items()
    )
    count = 3 if names.span == (-1, 1) else 7 if width > _WIDE else 5
    ticks = tuple((x, names.tick(x)) for x in np.linspace(-1, 1, count))
    x = Axis(names.title, -1, 1, ticks=ticks, stressed=tuple((c, names.value(c)) for c in changes))
    title = words.with_unit(f"True mean {words.reward_noun}")
    y = Axis(title * (width > _WIDE), low, high)
    key = Line(f"the best {words.arm_noun}", TRUTH, width=3), dots
    return Plot("", x, y, tuple(lines), badges=badges, compact=True, key=key)


def _your_pulls(stage: GameSnapshot, along: Reals, radius: float) -> Line:
    """On the true mean of the arm that you pulled."""
    means = stage.words.shown(1) * (stage.you.true_means if stage.you else np.empty(0))
    return Line(f"your {stage.words.pulls}", YOU, along[: len(means)], means, "dots", width=radius)
