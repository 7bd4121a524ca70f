"""Narrators for the UCBs whose estimates withstand moving means or wild rewards."""

import numpy as np

from ...text.latex import tex
from ...text.words import Words, brief, counted
from ..base import Decision, Phase, Step
from .bonuses import Bonus, IndexNarrator
from .narrator import Explanation, Line
from .phrases import explain_average, moved, reward_line

_MOST_SHOWN = 7


class DiscountedNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        state = decision.before
        total, count = tex(state["remembered"]), tex(state["count"][decision.chosen])
        worked = rf"{tex(state['c'])}\sqrt{{\frac{{\ln {total}}}{{{count}}}}}"
        return Bonus(r"c\sqrt{\frac{\ln \Sigma N}{N}}", worked, "c·√(ln ΣN / N(a))")

    def explain_update(self, step: Step, words: Words) -> Explanation:
        before, after, arm = step.before, step.after, step.arm
        fading = f"Every count shrinks by γ = {brief(after['discount'])}."
        old, new, count = before["estimate"][arm], after["estimate"][arm], tex(after["count"][arm])
        if np.isinf(old):
            told, formula = explain_average(step, words)
            return Explanation(f"{fading} {told}", formula)
        change = "stays at" if old == new else f"moves from {words.value(old)} to"
        return Explanation(
            f"{fading} The estimate of {words.arm(arm)} {change} {words.value(new)}.",
            rf"N \leftarrow \gamma N + 1 = {count}, \qquad "
            r"Q \leftarrow Q + \frac{1}{N}(r - Q) = "
            + moved(old, rf"\frac{{1}}{{{count}}}", step.reward, new, words),
        )

    def update_lines(self, step: Step, words: Words) -> list[Line]:
        reward, *average = super().update_lines(step, words)
        fading = Line("every a: N(a) ← γ·N(a)", Phase.UPDATE, brief(step.after["discount"]))
        return [reward, fading, *average]


class SlidingWindowNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        state = decision.before
        span, count = min(decision.t, state["window"]), state["count"][decision.chosen]
        worked = rf"{tex(state['c'])}\sqrt{{\frac{{\ln {span}}}{{{count:.0f}}}}}"
        return Bonus(r"c\sqrt{\frac{\ln \min(t, \tau)}{N}}", worked, "c·√(ln min(t, τ) / N(a))")

    def explain_update(self, step: Step, words: Words) -> Explanation:
        count, mean = step.after["count"][step.arm], step.after["estimate"][step.arm]
        told = (
            f"Its estimate is now {words.value(mean)}, from its "
            f"{words.pulls_of(count)} in the window."
        )
        if (dropped := _dropped(step)) is not None:
            told += f" The oldest {words.pull}, of {words.arm(dropped)}, is forgotten."
        return Explanation(
            told,
            rf"Q \leftarrow \frac{{\Sigma r}}{{N}} = "
            rf"\frac{{{words.tex(mean * count)}}}{{{count:.0f}}} = {words.tex(mean)}",
        )

    def update_lines(self, step: Step, words: Words) -> list[Line]:
        after, dropped = step.after, _dropped(step)
        forgetting = (None, "") if dropped is None else (Phase.UPDATE, words.arm(dropped))
        return [
            reward_line(step, words),
            Line(f"if t > τ: forget the oldest {words.pull}", *forgetting),
            Line("N(A) ← its count in the window", Phase.UPDATE, brief(after["count"][step.arm])),
            Line("Q(A) ← Σr / N(A)", Phase.UPDATE, words.value(after["estimate"][step.arm])),
        ]


class MedianOfMeansNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        state, count = decision.before, decision.before["count"][decision.chosen]
        return Bonus(
            r"s\,\sigma\sqrt{\frac{192(1/8 + 2\ln t)}{N}}",
            rf"{tex(state['scale'])} \cdot {tex(state['noise'])}"
            rf"\sqrt{{\frac{{192(1/8 + 2\ln {decision.t})}}{{{count:.0f}}}}}",
            "s·σ·√(192·(⅛ + 2 ln t) / N(a))",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        means, median = step.after["block_means"], step.after["estimate"][step.arm]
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
        count, median = step.after["count"][step.arm], step.after["estimate"][step.arm]
        return [
            reward_line(step, words),
            Line("N(A) ← N(A) + 1", Phase.UPDATE, brief(count)),
            Line("add r to A’s next block", Phase.UPDATE, f"block {_block(step)}"),
            Line("Q(A) ← median of its block means", Phase.UPDATE, words.value(median)),
        ]


def _dropped(step: Step) -> int | None:
    """The arm whose pull left the window at this step."""
    lost = step.after["forgotten"] - step.before["forgotten"]
    return int(lost.argmax()) if lost.any() else None


def _block(step: Step) -> int:
    return int(step.before["count"][step.arm] % step.before["blocks"]) + 1
