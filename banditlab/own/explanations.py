"""Pictures and words for a student's agent. They report what it holds, and never guess why."""

import numpy as np

from ..agents.base import Decision, Phase, State, Step
from ..agents.explain.narrator import Explanation, Line, Lines, Narrator
from ..agents.explain.phrases import known
from ..agents.explain.pictures import Bonuses, Estimates, Picture
from ..numerics.arrays import Reals
from ..text.words import Words


class OwnNarrator(Narrator):
    first_deed = "is asked to choose"

    def picture(self, state: State) -> Picture:
        count, estimates, scores = state["count"], state.get("estimates"), state.get("scores")
        if scores is None:
            blank = np.full(len(count), np.nan)
            return Estimates(count=count, estimate=blank if estimates is None else known(estimates))
        if estimates is not None and np.all(scores >= np.nan_to_num(known(estimates), nan=-np.inf)):
            return Bonuses(count=count, estimate=known(estimates), index=scores)
        if estimates is None or state["deciding"]:
            return Estimates(count=count, estimate=known(scores), name="score")
        return Estimates(count=count, estimate=known(estimates))

    def chances(self, decision: Decision) -> Reals:
        """NaN: only the code knows."""
        return np.full(len(decision.before["count"]), np.nan)

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        if held := [name for name in ("estimates", "scores") if name in decision.before]:
            return Explanation(
                f"Your code holds these {' and '.join(held)}, one for each {words.arm_noun}.", ""
            )
        return Explanation(
            "Your code shows no numbers. To have them drawn, keep one for each "
            f"{words.arm_noun} in self.estimates or self.scores.",
            "",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        arm, name = decision.chosen, "score" if "scores" in decision.before else "estimate"
        told, values = f"Your code chose {words.arm(arm)}", decision.before.get(f"{name}s")
        if values is not None and not np.isnan(values[arm]):
            rank = f"the {words.highest}"
            if np.any(values > values[arm]):
                rank = f"not {rank}"
            elif np.count_nonzero(values == values[arm]) > 1:
                rank = f"tied for {rank}"
            told += f", whose {name} ({words.value(values[arm])}) is {rank}"
        return Explanation(f"{told}.", f"A = {arm + 1}")

    def explain_update(self, step: Step, words: Words) -> Explanation:
        old, new = (_estimate(state, step.arm) for state in (step.before, step.after))
        if not np.isfinite(new):
            return Explanation(f"Your code was given that {words.reward_noun}.", "")
        change = f"went from {words.value(old)} to" if np.isfinite(old) else "is now"
        return Explanation(
            f"Its estimate {'stayed at' if old == new else change} {words.value(new)}.",
            rf"Q \leftarrow {words.tex(new)}",
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        lines, new = Lines(step, words), _estimate(step.after, step.arm)
        return [
            lines.choice("A ← agent.choose()"),
            lines.reward(),
            Line("agent.update(A, r)", Phase.UPDATE, words.value(new) if np.isfinite(new) else ""),
        ]


def _estimate(state: State, arm: int) -> float:
    return float(state["estimates"][arm]) if "estimates" in state else np.nan
