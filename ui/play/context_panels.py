"""Each arm's column as a small plot of its own, with the context along the bottom."""

from collections.abc import Sequence

import numpy as np

from banditlab.numerics.arrays import Reals
from banditlab.play.machine import History
from banditlab.plot import TRUTH, Axis, Line, Patch, Plot
from banditlab.problems.best_arms import reigns
from banditlab.text.words import Words

from ..theme import YOU

ENDS = np.array([-1.0, 1.0])
CONTEXTS = Axis("", -1, 1)
#: For a key.
TRUE_LINES = (
    Line("true mean", YOU, style="pinned", width=1.4),
    Line("the best there", TRUTH, width=3),
)
_MOST_DOTS = 150


def context_panel(
    words: Words, now: float | None, slot: float, lines: Sequence[Line], *patches: Patch
) -> Plot:
    """With a mark at this step's context, whose value takes the place of any tick there."""
    ticks = tuple((x, words.context.tick(x)) for x in (-1.0, 0.0, 1.0)[:: 1 if slot > 130 else 2])
    x = Axis("", -1, 1, ticks=ticks)
    if now is not None:
        # One end alone would make this step's context look like the other.
        stressed = ((now, words.context.value(now)),)
        x = Axis("", -1, 1, ticks=ticks * (slot > 130), stressed=stressed)
        lines = Line("", YOU, np.array([now]), np.zeros(1), "mark", opacity=0.55, width=1), *lines
    return Plot("", x, CONTEXTS, tuple(lines), patches)


def pulls_of(history: History, arm: int, words: Words, opacity: float, radius: float) -> Line:
    """What each of an arm's pulls paid, at its own context."""
    assert history.machine.contexts is not None
    steps = np.flatnonzero(history.arms == arm)[-_MOST_DOTS:]
    x, y = history.machine.contexts[steps, 0], words.shown(1) * history.rewards[steps]
    return Line("", YOU, x, y, "dots", opacity=opacity, width=radius)


def best_stretches(weights: Reals, words: Words, width: float) -> list[tuple[int, Line]]:
    """Each arm that is the best in some contexts, with its true line there in gold."""
    ends = words.shown(1) * true_ends(weights)
    stretches = [(arm, np.array(x)) for arm, *x in reigns(weights)]
    return [
        (arm, Line("", TRUTH, x, np.interp(x, ENDS, ends[arm]), width=width))
        for arm, x in stretches
    ]


def true_lines(weights: Reals | None, words: Words, arms: int) -> list[list[Line]]:
    """For each arm's panel; none while the truth is hidden."""
    if weights is None:
        return [[]] * arms
    ends = words.shown(1) * true_ends(weights)
    lines = [[Line("", YOU, ENDS, pair, "pinned", width=1.4)] for pair in ends]
    for arm, gold in best_stretches(weights, words, 5):
        lines[arm].insert(0, gold)
    return lines


def true_ends(weights: Reals) -> Reals:
    """``(arm, 2)``: each arm's true mean at the two ends of the contexts."""
    ends: Reals = weights[0][:, None] + weights[1][:, None] * ENDS
    return ends
