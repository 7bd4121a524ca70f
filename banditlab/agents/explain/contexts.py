"""Narrators for the agents that see a context. Their pictures are the arms' values at it."""

from dataclasses import replace

import numpy as np

from ...text.words import Words, first_few, sentence, tex, written
from ..base import Decision, Phase, State, Step
from . import fits
from .beliefs import ThompsonNarrator
from .bonuses import Bonus, IndexNarrator
from .greedy import EpsilonGreedyNarrator
from .narrator import Explanation, Line, Lines, Narrator
from .phrases import averaged, explain_lead, looks_better, moved
from .pictures import Posteriors

_MOST_FEATURES = 3
_WIDTH = r"\sqrt{\varphi^T A^{-1} \varphi}"


class RidgeNarrator(Narrator):
    """The lines and the update, which the three linear agents share."""

    #: Here A is the matrix, so the arm is a.
    A, Q = "a", r"\hat{\theta} \cdot \varphi"

    def fits(self, state: State) -> fits.Fits | None:
        return fits.lines(state)

    def explain_update(self, step: Step, words: Words) -> Explanation:
        old, new = map(words.value, step.change("estimate"))
        share = _rounded(1 - 1 / (1 + step.before["width"][step.arm] ** 2))
        shape = "fitted line" if len(step.before["context"]) == 1 else "fit"
        return Explanation(
            f"The {shape} moves toward that {words.reward_noun}: "
            f"{_here(step, words)}, from {old} to {new}.",
            moved(step, words, r"\frac{w^2}{1 + w^2}", rf"{share}\,", self.Q),
        )

    def lines_around(self, choice: list[Line], step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        return [
            _context_line("x ← the context;  φ ← (1, x)", step),
            *choice,
            lines.reward(self.A),
            Line("A(a) ← A(a) + φφᵀ", Phase.UPDATE, f"w = {step.learnt('width'):.2f}"),
            lines.value("θ(a) ← θ(a) + A(a)⁻¹φ·(r − θ(a)·φ)"),
        ]


class LinUCBNarrator(RidgeNarrator, IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        worked = rf"{tex(decision.before['alpha'])} \cdot {_rounded(decision.held('width'))}"
        return Bonus(r"\alpha w", worked, "α·√(φᵀA(i)⁻¹φ)")

    def deed(self, decision: Decision, phase: Phase, words: Words) -> str:
        deed = super().deed(decision, phase, words)
        return f"{deed} {_here(decision, words)}" if phase is Phase.SCORE else deed

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"Each scores its fitted {words.reward_noun} {words.plus} a bonus, which is larger "
            f"away from the {words.context.noun}s that it was tried with.",
            rf"{super().explain_scores(decision, words).formula}, \qquad w = {_WIDTH}",
        )

    def why_it_leads(self, decision: Decision, words: Words) -> str:
        state, arm, here = decision.before, decision.chosen, sentence(_here(decision, words))
        if np.count_nonzero(state["index"] == state["index"][arm]) > 1:
            return f"{here}, {explain_lead(state['index'], arm, 'score', words)}."
        if (leader := looks_better(state["estimate"], arm, words)) is None:
            return f"{here}, nothing looks better than {words.arm(arm)}, even with a bonus."
        return (
            f"{here}, {words.arm(leader)} looks better, but the agent knows less of "
            f"{words.arm(arm)} there, which could still be the best."
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        return self.lines_around(self.choice_lines("θ(i)·φ", step, words), step, words)

    def choice_lines(self, estimate: str, step: Step, words: Words) -> list[Line]:
        score = f"score(i) ← {estimate} {words.plus_sign} {self.bonus(step).text}"
        return Lines(step, words).argmax(score, "index", "a ← {} score(i)")


class BinnedNarrator(LinUCBNarrator):
    Q = "Q"

    def fits(self, state: State) -> fits.Fits | None:
        return fits.stairs(state)

    def bonus(self, decision: Decision) -> Bonus:
        alpha, ridge = tex(decision.before["alpha"]), tex(decision.before["ridge"])
        worked = rf"\frac{{{alpha}}}{{\sqrt{{{ridge} + {decision.held('count_here'):.0f}}}}}"
        return Bonus(r"\frac{\alpha}{\sqrt{\lambda + N}}", worked, "α / √(λ + N(b, i))")

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"Each scores its estimate {words.plus} a bonus. Only the {words.pulls} in this bin "
            "count toward either.",
            IndexNarrator.explain_scores(self, decision, words).formula,
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        (old, new), count = step.change("estimate"), step.learnt("count_here")
        return Explanation(
            f"After {words.pulls_of(count)} in this bin, its estimate moves from "
            f"{words.value(old)} to {words.value(new)}. The other bins learn nothing.",
            averaged(step, words, r"\lambda + N", tex(step.after["ridge"] + count)),
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        return [
            _context_line("b ← the bin of the context x", step),
            *self.choice_lines("Q(b, i)", step, words),
            lines.reward(self.A),
            lines.number("N(b, a) ← N(b, a) + 1", "count_here"),
            lines.value("Q(b, a) ← Q(b, a) + (r − Q(b, a)) / (λ + N(b, a))"),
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
            rf"\text{{draw}} \;\sim\; \mathcal{{N}}({self.Q}, \sigma^2 w^2), "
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
        choice = Lines(step, words).argmax(draw, "draw", "a ← {} draw(i)")
        return self.lines_around(choice, step, words)


class LinearGreedyNarrator(RidgeNarrator, EpsilonGreedyNarrator):
    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        return self.lines_around(self.choice_lines("θ(i)·φ", step, words), step, words)


def _context_line(text: str, step: Step) -> Line:
    shown = first_few([written(x, 2) for x in step.before["context"]], _MOST_FEATURES)
    return Line(text, Phase.SCORE, shown and f"x = {shown}")


def _here(decision: Decision, words: Words) -> str:
    return words.context.at(decision.before["context"])


def _rounded(factor: float) -> str:
    return tex(float(f"{factor:.3g}"))
