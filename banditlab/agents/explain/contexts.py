"""Narrators for the agents that see a context. Their pictures are the arms' values at it."""

from dataclasses import replace

import numpy as np

from ...numerics.arrays import Reals, equal_shares
from ...text.latex import tex
from ...text.words import Words, brief, first_few, sentence, written
from ..base import Decision, Phase, State, Step
from . import fits
from .beliefs import ThompsonNarrator
from .greedy import EpsilonGreedyNarrator
from .narrator import Explanation, Line, Narrator
from .phrases import explain_lead, looks_better, moved, reward_line
from .pictures import Bonuses, Posteriors

_MOST_FEATURES = 3
_ESTIMATE = r"\hat{\theta} \cdot \varphi"
_WIDTH = r"\sqrt{\varphi^T A^{-1} \varphi}"


class RidgeNarrator(Narrator):
    """The lines and the update, which the three linear agents share."""

    def fits(self, state: State) -> fits.Fits | None:
        return fits.lines(state)

    def explain_update(self, step: Step, words: Words) -> Explanation:
        before, after, arm = step.before, step.after, step.arm
        old, new = before["estimate"][arm], after["estimate"][arm]
        share = _rounded(1 - 1 / (1 + before["width"][arm] ** 2))
        shape = "fitted line" if len(before["context"]) == 1 else "fit"
        return Explanation(
            f"The {shape} moves toward that {words.reward_noun}: "
            f"{_here(step, words)}, from {words.value(old)} to {words.value(new)}.",
            rf"{_ESTIMATE} \leftarrow {_ESTIMATE} + \frac{{w^2}}{{1 + w^2}}(r - {_ESTIMATE}) = "
            + moved(old, rf"{share}\,", step.reward, new, words),
        )

    def first_line(self, step: Step, words: Words) -> Line:
        shown = first_few([written(x, 2) for x in step.before["context"]], _MOST_FEATURES)
        return Line("x ← the context;  φ ← (1, x)", Phase.SCORE, shown and f"x = {shown}")

    def last_lines(self, step: Step, words: Words) -> list[Line]:
        width, estimate = (step.after[name][step.arm] for name in ("width", "estimate"))
        return [
            _reward_line(step, words),
            Line("A(a) ← A(a) + φφᵀ", Phase.UPDATE, f"w = {width:.2f}"),
            Line("θ(a) ← θ(a) + A(a)⁻¹φ·(r − θ(a)·φ)", Phase.UPDATE, words.value(estimate)),
        ]


class LinUCBNarrator(RidgeNarrator):
    def picture(self, state: State) -> Bonuses:
        return Bonuses(count=state["count"], estimate=state["estimate"], index=state["index"])

    def chances(self, decision: Decision) -> Reals:
        return equal_shares(decision.before["index"])

    def deed(self, decision: Decision, phase: Phase, words: Words) -> str:
        deed = super().deed(decision, phase, words)
        return f"{deed} {_here(decision, words)}" if phase is Phase.SCORE else deed

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"Each scores its fitted {words.reward_noun} {words.plus} a bonus, which is larger "
            f"away from the {words.context.noun}s that it was tried with.",
            rf"\text{{score}} = {_ESTIMATE} {words.plus_sign} \alpha w, \qquad w = {_WIDTH}",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        state, arm, sign = decision.before, decision.chosen, words.plus_sign
        return Explanation(
            _why_it_scores_best(decision, words),
            rf"\text{{score}} = {_ESTIMATE} {sign} \alpha w = {words.tex(state['estimate'][arm])} "
            rf"{sign} {tex(state['alpha'])} \cdot {_rounded(state['width'][arm])} = "
            f"{words.tex(state['index'][arm])}",
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        score = f"score(i) ← θ(i)·φ {words.plus_sign} α·√(φᵀA(i)⁻¹φ)"
        choice = _choice_lines(step, words, score, "score", "index")
        return [self.first_line(step, words), *choice, *self.last_lines(step, words)]


class BinnedNarrator(LinUCBNarrator):
    def fits(self, state: State) -> fits.Fits | None:
        return fits.stairs(state)

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"Each scores its estimate {words.plus} a bonus. Only the {words.pulls} in this bin "
            "count toward either.",
            rf"\text{{score}} = Q {words.plus_sign} \frac{{\alpha}}{{\sqrt{{\lambda + N}}}}",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        state, arm, sign = decision.before, decision.chosen, words.plus_sign
        root = rf"\sqrt{{{tex(state['ridge'])} + {state['count_here'][arm]:.0f}}}"
        return Explanation(
            _why_it_scores_best(decision, words),
            f"{self.explain_scores(decision, words).formula} = {words.tex(state['estimate'][arm])} "
            rf"{sign} \frac{{{tex(state['alpha'])}}}{{{root}}} = {words.tex(state['index'][arm])}",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        old, new = (state["estimate"][step.arm] for state in (step.before, step.after))
        count = step.after["count_here"][step.arm]
        share = rf"\frac{{1}}{{{tex(step.after['ridge'] + count)}}}"
        return Explanation(
            f"After {words.pulls_of(count)} in this bin, its estimate moves from "
            f"{words.value(old)} to {words.value(new)}. The other bins learn nothing.",
            r"Q \leftarrow Q + \frac{1}{\lambda + N}(r - Q) = "
            + moved(old, share, step.reward, new, words),
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        count, estimate = (step.after[name][step.arm] for name in ("count_here", "estimate"))
        score = f"score(i) ← Q(b, i) {words.plus_sign} α / √(λ + N(b, i))"
        return [
            self.first_line(step, words)._replace(text="b ← the bin of the context x"),
            *_choice_lines(step, words, score, "score", "index"),
            _reward_line(step, words),
            Line("N(b, a) ← N(b, a) + 1", Phase.UPDATE, brief(count)),
            Line(
                "Q(b, a) ← Q(b, a) + (r − Q(b, a)) / (λ + N(b, a))",
                Phase.UPDATE,
                words.value(estimate),
            ),
        ]


class LinearThompsonNarrator(RidgeNarrator, ThompsonNarrator):
    def picture(self, state: State) -> Posteriors:
        belief = {"mean": state["estimate"], "deviation": state["noise"] * state["width"]}
        return Posteriors(family="gaussian", count=state["count"], draw=state["draw"], **belief)

    def fits(self, state: State) -> fits.Fits | None:
        lines = fits.lines(state)
        return lines and replace(lines, drawn=fits.drawn_lines(state))

    def deed(self, decision: Decision, phase: Phase, words: Words) -> str:
        if phase is Phase.SCORE and len(decision.before["context"]) == 1:
            return f"draws a line for each {words.arm_noun}"
        return super().deed(decision, phase, words)

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"Each draw is one plausible truth about its {words.arm_noun}. They are compared "
            f"{_here(decision, words)}.",
            rf"\text{{draw}} \;\sim\; \mathcal{{N}}({_ESTIMATE}, \sigma^2 w^2), "
            rf"\qquad w = {_WIDTH}",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        belief, arm = self.picture(decision.before), decision.chosen
        here, name = sentence(_here(decision, words)), words.arm(arm)
        told = f"{here}, nothing looks better than {name}, and its draw is the {words.highest} too."
        if (leader := looks_better(belief.mean, arm, words)) is not None:
            told = (
                f"{here}, {words.arm(leader)} looks better, but the draw for {name} is the "
                f"{words.highest} this time."
            )
        return Explanation(
            told,
            rf"\text{{draw}} \;\sim\; \mathcal{{N}}({words.tex(belief.mean[arm])}, "
            rf"{words.amount(belief.deviation[arm])}^2), \qquad "
            rf"\text{{draw}} = {words.tex(belief.draw[arm])}",
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        draw = "draw(i) ← from Normal(θ(i)·φ, σ²·φᵀA(i)⁻¹φ)"
        choice = _choice_lines(step, words, draw, "draw", "draw")
        return [self.first_line(step, words), *choice, *self.last_lines(step, words)]


class LinearGreedyNarrator(RidgeNarrator, EpsilonGreedyNarrator):
    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        told, formula = super().explain_choice(decision, words)
        if self.takes_the_best(decision):
            told = f"{told[:-1]} {_here(decision, words)}."
        rule = formula.replace("A = ", "a = ").replace("Q(a)", _ESTIMATE)
        return Explanation(told, rule)

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        spin, explore, exploit = self.choice_lines(step, words)
        return [
            self.first_line(step, words),
            spin,
            explore._replace(text=f"if u < ε: a ← any {words.arm_noun}"),
            exploit._replace(text=f"else: a ← {words.argmax} θ(i)·φ"),
            *self.last_lines(step, words),
        ]


def _reward_line(step: Step, words: Words) -> Line:
    """Here A is the matrix, so the arm is a."""
    return reward_line(step, words)._replace(text=f"r ← {words.reward_noun} of a")


def _here(decision: Decision, words: Words) -> str:
    return words.context.at(decision.before["context"])


def _rounded(factor: float) -> str:
    return tex(float(f"{factor:.3g}"))


def _choice_lines(step: Step, words: Words, scoring: str, name: str, key: str) -> list[Line]:
    best = f"{words.highest} {words.number(step.before[key][step.chosen])}"
    return [
        Line(scoring, Phase.SCORE, best),
        Line(f"a ← {words.argmax} {name}(i)", Phase.CHOOSE, words.arm(step.chosen)),
    ]


def _why_it_scores_best(decision: Decision, words: Words) -> str:
    state, arm, here = decision.before, decision.chosen, sentence(_here(decision, words))
    if np.count_nonzero(state["index"] == state["index"][arm]) > 1:
        return f"{here}, {explain_lead(state['index'], arm, 'score', words)}."
    if (leader := looks_better(state["estimate"], arm, words)) is None:
        return f"{here}, nothing looks better than {words.arm(arm)}, even with a bonus."
    return (
        f"{here}, {words.arm(leader)} looks better, but it knows less of {words.arm(arm)} there, "
        "which could still be the best."
    )
