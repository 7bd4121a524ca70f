"""Narrators for the agents that add a bonus to each estimate: UCB, MOSS and KL-UCB."""

import math
from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Reals, equal_shares
from ...text.latex import tex
from ...text.words import Words, brief, sentence
from ..base import Decision, Phase, State, Step
from .narrator import Explanation, Line, Narrator
from .phrases import average_lines, explain_average, explain_lead, known, looks_better
from .pictures import Bonuses


class Bonus(NamedTuple):
    #: In symbols, as LaTeX; the same with the chosen arm's numbers; and as text, for pseudocode.
    formula: str
    worked: str
    text: str


class IndexNarrator(Narrator):
    @abstractmethod
    def bonus(self, decision: Decision) -> Bonus: ...

    def picture(self, state: State) -> Bonuses:
        return Bonuses(
            count=state["count"],
            forgotten=state.get("forgotten"),
            estimate=known(state["estimate"]),
            index=state["index"],
        )

    def chances(self, decision: Decision) -> Reals:
        return equal_shares(decision.before["index"])

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"Each {words.arm_noun} scores its estimate {words.plus} a bonus for uncertainty: "
            f"the fewer its {words.pulls}, the larger the bonus.",
            rf"\text{{score}} = Q {words.plus_sign} {self.bonus(decision).formula}",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        arm, index = decision.chosen, decision.before["index"]
        if np.isinf(index[arm]):
            untried = np.count_nonzero(np.isinf(index))
            among = f" It is picked at random from the {untried} like it." if untried > 1 else ""
            return Explanation(
                f"{sentence(words.arm(arm))} has no {words.pulls} to go by, so its bonus is "
                f"unbounded.{among}",
                rf"N = 0 \quad\Rightarrow\quad \text{{score}} = {words.plus_sign}\infty",
            )
        estimate = decision.before["estimate"][arm]
        bonus = self.bonus(decision)
        return Explanation(
            _why_it_leads(decision, words),
            rf"\text{{score}} = Q {words.plus_sign} {bonus.formula} = "
            f"{words.tex(estimate)} {words.plus_sign} "
            f"{bonus.worked} = {words.tex(index[arm])}",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        told, formula = explain_average(step, words)
        return Explanation(told + _bonus_change(step, words), formula)

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        score = f"score(a) ← Q(a) {words.plus_sign} {self.bonus(step).text}"
        best = f"{words.highest} {words.number(step.before['index'][step.chosen])}"
        return [
            Line(score, Phase.SCORE, best),
            Line(f"A ← {words.argmax} score(a)", Phase.CHOOSE, words.arm(step.chosen)),
            *self.update_lines(step, words),
        ]

    def update_lines(self, step: Step, words: Words) -> list[Line]:
        return average_lines(step, words)


class UCBNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        c, count = decision.before["c"], decision.before["count"][decision.chosen]
        worked = rf"{brief(c)}\sqrt{{\frac{{\ln {decision.t}}}{{{count:.0f}}}}}"
        return Bonus(r"c\sqrt{\frac{\ln t}{N}}", worked, "c·√(ln t / N(a))")


class MOSSNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        state, clock = decision.before, "T" if decision.before["horizon"] else "t"
        arms, count = len(state["count"]), tex(state["count"][decision.chosen])
        noise = rf"\cdot {tex(state['noise'])}"
        return Bonus(
            _moss(r"\sigma", clock, "kN", "N"),
            _moss(noise, state["clock"], rf"{arms} \cdot {count}", count),
            f"2σ·√(max(0, ln({clock} / (k·N(a)))) / N(a))",
        )


class KLUCBNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        index, mean = (float(decision.before[of][decision.chosen]) for of in ("index", "estimate"))
        return Bonus("B", tex(round(index - mean, 4)), "B(a)")

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"Each {words.arm_noun} scores the {words.highest} mean that its {words.pulls} so far "
            "leave plausible.",
            rf"\text{{score}} = Q {words.plus_sign} B, \qquad B \text{{ largest with }} "
            rf"N\,\text{{kl}}({_coins(words)}) \leq \ln t",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        told, formula = super().explain_choice(decision, words)
        count, mean, index = (
            decision.before[name][decision.chosen] for name in ("count", "estimate", "index")
        )
        if mean < 1:
            formula += (
                rf", \qquad {count:.0f}\,\text{{kl}}({tex(mean)}, {_short_of_one(index)}) "
                rf"\approx \ln {decision.t}"
            )
        return Explanation(told, formula)

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        score, *rest = super().pseudocode(step, words)
        bonus = f"B(a) ← largest B with N·kl({_coins(words)}) ≤ ln t"
        return [Line(bonus, score.phase), score, *rest]


def _why_it_leads(decision: Decision, words: Words) -> str:
    state, arm = decision.before, decision.chosen
    index, count, name = state["index"], state["count"], words.arm(arm)
    if np.count_nonzero(index == index[arm]) > 1:
        return f"{sentence(explain_lead(index, arm, 'score', words))}."
    if (leader := looks_better(state["estimate"], arm, words)) is None:
        return f"Nothing looks better than {name} so far, and no bonus is large enough to pass it."
    doubt = "with its larger bonus"
    if (pulls := round(count[arm], 1)) < round(count[leader], 1):
        doubt = f"after only {words.pulls_of(pulls)}"
        doubt += " that it remembers" if np.any(state.get("forgotten", 0)) else ""
    return (
        f"{sentence(words.arm(leader))} looks better so far, but {doubt}, {name} could still be "
        "the best."
    )


def _bonus_change(step: Step, words: Words) -> str:
    if np.isinf(step.before["estimate"][step.arm]):
        return ""
    old, new = (
        state["index"][step.arm] - state["estimate"][step.arm]
        for state in (step.before, step.after)
    )
    if words.amount(old) == words.amount(new):
        return ""
    return f" Its bonus {'shrinks' if new < old else 'grows'} to {words.amount(new)}."


def _moss(noise: str, clock: str, share: str, count: str) -> str:
    return rf"2{noise}\sqrt{{\frac{{\max(0, \ln({clock}/({share})))}}{{{count}}}}}"


def _coins(words: Words) -> str:
    """The two chances that kl compares, in terms of Q as people see it."""
    return "−Q, B − Q" if words.minimise else "Q, Q + B"


def _short_of_one(chance: float) -> str:
    """Enough digits to show the distance from 1, on which kl depends."""
    return f"{chance:.{2 - math.floor(math.log10(max(1 - chance, 1e-12)))}f}"
