"""Narrators for the UCBs whose estimates withstand moving means or wild rewards."""

import numpy as np

from ...text.words import Words, brief, counted, tex
from ..base import Decision, Phase, Step
from .bonuses import Bonus, IndexNarrator, ucb_bonus
from .narrator import Explanation, Line, Lines
from .phrases import averaged, explain_average

_MOST_SHOWN = 7


class DiscountedNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        return ucb_bonus(decision, r"\Sigma N", decision.before["remembered"], "ΣN")

    def explain_update(self, step: Step, words: Words) -> Explanation:
        fading = f"Every count shrinks by γ = {brief(step.after['discount'])}."
        (old, new), count = step.change("estimate"), tex(step.learnt("count"))
        if np.isinf(old):
            told, formula = explain_average(step, words)
            return Explanation(f"{fading} {told}", formula)
        change = "stays at" if old == new else f"moves from {words.value(old)} to"
        return Explanation(
            f"{fading} The estimate of {words.arm(step.arm)} {change} {words.value(new)}.",
            rf"N \leftarrow \gamma N + 1 = {count}, \qquad {averaged(step, words, 'N', count)}",
        )

    def update_lines(self, step: Step, words: Words) -> list[Line]:
        reward, *average = super().update_lines(step, words)
        fading = Line("every a: N(a) ← γ·N(a)", Phase.UPDATE, brief(step.after["discount"]))
        return [reward, fading, *average]


class SlidingWindowNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        span = min(decision.t, decision.before["window"])
        return ucb_bonus(decision, r"\min(t, \tau)", span, "min(t, τ)")

    def explain_update(self, step: Step, words: Words) -> Explanation:
        count, mean = step.learnt("count"), step.learnt("estimate")
        told = f"Its estimate is now {words.value(mean)}, "
        told += f"from its {words.pulls_of(count)} in the window."
        if (dropped := _dropped(step)) is not None:
            told += f" The oldest {words.pull}, of {words.arm(dropped)}, is forgotten."
        return Explanation(
            told,
            rf"Q \leftarrow \frac{{\Sigma r}}{{N}} = "
            rf"\frac{{{words.tex(mean * count)}}}{{{count:.0f}}} = {words.tex(mean)}",
        )

    def update_lines(self, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        dropped = _dropped(step)
        forgetting = (None, "") if dropped is None else (Phase.UPDATE, words.arm(dropped))
        return [
            lines.reward(),
            Line(f"if t > τ: forget the oldest {words.pull}", *forgetting),
            lines.number("N(A) ← its count in the window"),
            lines.value("Q(A) ← Σr / N(A)"),
        ]


class MedianOfMeansNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        state, count = decision.before, decision.held("count")
        return Bonus(
            r"s\,\sigma\sqrt{\frac{192(1/8 + 2\ln t)}{N}}",
            rf"{tex(state['scale'])} \cdot {tex(state['noise'])}"
            rf"\sqrt{{\frac{{192(1/8 + 2\ln {decision.t})}}{{{count:.0f}}}}}",
            "s·σ·√(192·(⅛ + 2 ln t) / N(a))",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        means, median = step.after["block_means"], step.learnt("estimate")
        listed = [words.tex(mean) for mean in means[np.isfinite(means)]]
        told = (
            f"That joins block {_block(step)} of {len(means)}. Its estimate is the median "
            f"of {counted(len(listed), 'block mean')}: {words.value(median)}."
        )
        if (hidden := (len(listed) - _MOST_SHOWN + 1) // 2) > 0:
            listed = [r"\ldots", *listed[hidden:-hidden], r"\ldots"]
        return Explanation(
            told, rf"Q \leftarrow \text{{median}}({', '.join(listed)}) = {words.tex(median)}"
        )

    def update_lines(self, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        return [
            lines.reward(),
            lines.number("N(A) ← N(A) + 1"),
            Line("add r to A’s next block", Phase.UPDATE, f"block {_block(step)}"),
            lines.value("Q(A) ← median of its block means"),
        ]


def _dropped(step: Step) -> int | None:
    """The arm whose pull left the window at this step."""
    lost = step.after["forgotten"] - step.before["forgotten"]
    return int(lost.argmax()) if lost.any() else None


def _block(step: Step) -> int:
    return int(step.before["count"][step.arm] % step.before["blocks"]) + 1
