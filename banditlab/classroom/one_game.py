"""One student's game, as it stood after any of its pulls."""

import numpy as np

from ..play.machine import History
from ..play.review.debrief import motives
from ..play.review.outcome import how_earned
from ..plot import TRUTH, Axis, Boxes, Line, Note, Plot
from ..text.words import Words, sentence
from .comparison import Comparison
from .slides import CLASS, GREY, Slide

_MOTIVES = (
    "a first try",
    "exploiting what looked best",
    "staying, though another looked better",
    "exploring one that was behind",
)
_MOST_DOTS = 400


def after_pull(seen: Comparison, student: int, pull: int, named: bool) -> Slide:
    """`pull` counts from 1."""
    whole, words, contexts = seen.games[student], seen.words, seen.machine.contexts
    game, sign = seen.machine.history(whole.arms[:pull].tolist()), words.shown(1)
    arm, reward, aids = int(game.arms[-1]), float(game.rewards[-1]), seen.students[student].aids
    why = _MOTIVES[[flags[pull - 1] for flags in motives(whole)].index(True)]
    title = words.with_unit(sentence(words.reward_noun))
    heights = sign * np.r_[whole.rewards, seen.machine.means.ravel()]
    if (weights := seen.machine.weights) is not None:  # the lines' ends, and room for the numbers
        heights = np.r_[heights, sign * (weights[0] - weights[1]), sign * (weights[0] + weights[1])]
        heights = np.r_[heights, heights.max() + np.ptp(heights) / 12]
    y = Axis.around(title, [heights])
    if contexts is None:
        plot, when = _by_arm(game, words, y), ""
        key = "Bars are the averages so far, and diamonds the true means."
    else:
        plot, when = _by_context(game, words, y), f" {words.context.at(contexts[pull - 1])}"
        key = f"Numbers name the {words.arm_noun}s, and gold dashes are their true means."
    return Slide(
        f"{seen.called(student, named=named)}, {words.pull} {pull}{when}: "
        f"{words.arm(arm)} {words.payment(reward)}.",
        f"This was {why}. Regret so far: {seen.size(game.regret)}; by the end, "
        f"{words.amount(whole.regret)}. {key}" + f" {how_earned(aids, watched=True)}" * bool(aids),
        plot,
        np.array([[plot.lines[0].x[-1], sign * reward]]),
    )


def _by_arm(game: History, words: Words, y: Axis) -> Plot:
    """Within an arm's column, time runs from left to right."""
    machine, sign, pulls = game.machine, words.shown(1), np.arange(len(game))[-_MOST_DOTS:]
    xs = game.arms[pulls] + 0.7 + 0.55 * pulls / machine.steps
    lines = [Line("", GREY, xs, sign * game.rewards[pulls], "dots")]
    for arm in np.flatnonzero(game.counts):
        lines.append(Line("", CLASS, arm + np.r_[0.65, 1.3], np.full(2, sign * game.averages[arm])))
    counts = [f" (×{count})" * (machine.arms <= 10) for count in game.counts]
    ticks = tuple((arm + 1.0, f"{arm + 1}{count}") for arm, count in enumerate(counts))
    x = Axis(sentence(words.arm_noun), 0.5, machine.arms + 0.5, ticks=ticks)
    lane = Boxes(GREY, game.arms[-1] + 0.5, game.arms[-1] + 1.5, y.low, y.high, 0.16)
    truths = tuple(enumerate(sign * machine.means[len(game) - 1], 1))
    return Plot("", x, y, tuple(lines), truths=truths, boxes=(lane,))


def _by_context(game: History, words: Words, y: Axis) -> Plot:
    machine, sign, ends = game.machine, words.shown(1), np.array([-1.0, 1.0])
    assert machine.contexts is not None
    assert machine.weights is not None
    pulls = np.arange(len(game))[-_MOST_DOTS:]
    xs, ys = machine.contexts[pulls, 0], sign * game.rewards[pulls]
    true = (
        Line(sentence(words.arm(arm)), TRUTH, ends, sign * (level + slope * ends), "dashes")
        for arm, (level, slope) in enumerate(machine.weights.T)
    )
    lift = (y.high - y.low) / 60
    names = (
        Note(x, y + lift, str(a + 1), 1) for x, y, a in zip(xs, ys, game.arms[pulls], strict=True)
    )
    ticks = tuple((x, words.context.tick(x)) for x in (-1, -0.5, 0, 0.5, 1))
    x = Axis(words.context.title, -1, 1, ticks=ticks)
    return Plot("", x, y, (Line("", GREY, xs, ys, "dots"), *true), notes=tuple(names))
