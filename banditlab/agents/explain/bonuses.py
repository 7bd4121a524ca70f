"""Narrators for the agents that add a bonus to each estimate: UCB and its relatives."""

import math
from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Reals, equal_shares
from ...text.words import Words, brief, sentence, tex
from ..base import Decision, Phase, State, Step
from .narrator import Explanation, Line, Lines, Narrator
from .phrases import explain_average, explain_lead, known, looks_better
from .pictures import Bonuses


class Bonus(NamedTuple):
    #: In symbols, as LaTeX; the same with the chosen arm's numbers; and as text, for pseudocode.
    formula: str
    worked: str
    text: str


class IndexNarrator(Narrator):
    #: The estimate, as LaTeX.
    Q = "Q"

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
            rf"\text{{score}} = {self.Q} {words.plus_sign} {self.bonus(decision).formula}",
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
        estimate, bonus, plus = decision.held("estimate"), self.bonus(decision), words.plus_sign
        return Explanation(
            self.why_it_leads(decision, words),
            rf"\text{{score}} = {self.Q} {plus} {bonus.formula} = "
            f"{words.tex(estimate)} {plus} {bonus.worked} = {words.tex(index[arm])}",
        )

    def why_it_leads(self, decision: Decision, words: Words) -> str:
        state, arm = decision.before, decision.chosen
        index, count, name = state["index"], state["count"], words.arm(arm)
        if np.count_nonzero(index == index[arm]) > 1:
            return f"{sentence(explain_lead(index, arm, 'score', words))}."
        if (leader := looks_better(state["estimate"], arm, words)) is None:
            return (
                f"Nothing looks better than {name} so far, and no bonus is large enough to pass it."
            )
        doubt = "with its larger bonus"
        if (pulls := round(count[arm], 1)) < round(count[leader], 1):
            doubt = f"after only {words.pulls_of(pulls)}"
            doubt += " that it remembers" if np.any(state.get("forgotten", 0)) else ""
        return (
            f"{sentence(words.arm(leader))} looks better so far, but {doubt}, {name} could still "
            "be the best."
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        told, formula = explain_average(step, words)
        return Explanation(told + _bonus_change(step, words), formula)

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        score = f"score(a) ← Q(a) {words.plus_sign} {self.bonus(step).text}"
        choice = Lines(step, words).argmax(score, "index", "A ← {} score(a)")
        return choice + self.update_lines(step, words)

    def update_lines(self, step: Step, words: Words) -> list[Line]:
        return Lines(step, words).average()


class UCBNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        return ucb_bonus(decision, "t", decision.t, "t")


class TunedNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        count, bound = f"{decision.held('count'):.0f}", tex(_variance_bound(decision))
        return Bonus(
            _tuned("t", "N", "V"), _tuned(decision.t, count, bound), "√(ln t / N(a) · min(¼, V(a)))"
        )

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        told, formula = super().explain_scores(decision, words)
        guess = f"V is a generous guess at the variance of its {words.reward_noun}s"
        return Explanation(f"{told} {guess}: below ¼, it shrinks the bonus.", formula)

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        value = brief(_variance_bound(step)) if step.held("count") else ""
        bound = Line("V(a) ← variance(a) + √(2 ln t / N(a))", Phase.SCORE, value)
        return [bound, *super().pseudocode(step, words)]


class MOSSNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        state, clock = decision.before, "T" if decision.before["horizon"] else "t"
        arms, count = len(state["count"]), tex(decision.held("count"))
        noise = rf"\cdot {tex(state['noise'])}"
        return Bonus(
            _moss(r"\sigma", clock, "kN", "N"),
            _moss(noise, state["clock"], rf"{arms} \cdot {count}", count),
            f"2σ·√(max(0, ln({clock} / (k·N(a)))) / N(a))",
        )


class KLUCBNarrator(IndexNarrator):
    def bonus(self, decision: Decision) -> Bonus:
        bonus = float(decision.held("index")) - float(decision.held("estimate"))
        return Bonus("B", tex(round(bonus, 4)), "B(a)")

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"Each {words.arm_noun} scores the {words.highest} mean that its {words.pulls} so far "
            "leave plausible.",
            rf"\text{{score}} = Q {words.plus_sign} B, \qquad B \text{{ largest with }} "
            rf"N\,\text{{kl}}({_coins(words)}) \leq \ln t",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        told, formula = super().explain_choice(decision, words)
        count, mean, index = map(decision.held, ("count", "estimate", "index"))
        if mean < 1:
            formula += (
                rf", \qquad {count:.0f}\,\text{{kl}}({tex(mean)}, {_short_of_one(index)}) "
                rf"\approx \ln {decision.t}"
            )
        return Explanation(told, formula)

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        bonus = f"B(a) ← largest B with N·kl({_coins(words)}) ≤ ln t"
        return [Line(bonus, Phase.SCORE), *super().pseudocode(step, words)]


def ucb_bonus(decision: Decision, clock: str, worked: float, text: str) -> Bonus:
    """c·√(ln t / N), with another `clock` for t."""
    c, count = tex(decision.before["c"]), tex(decision.held("count"))
    return Bonus(
        rf"c\sqrt{{\frac{{\ln {clock}}}{{N}}}}",
        rf"{c}\sqrt{{\frac{{\ln {tex(worked)}}}{{{count}}}}}",
        f"c·√(ln {text} / N(a))",
    )


def _bonus_change(step: Step, words: Words) -> str:
    if np.isinf(step.before["estimate"][step.arm]):
        return ""
    old, new = np.subtract(step.change("index"), step.change("estimate"))
    if words.amount(old) == words.amount(new):
        return ""
    return f" Its bonus {'shrinks' if new < old else 'grows'} to {words.amount(new)}."


def _variance_bound(decision: Decision) -> float:
    doubt = 2 * math.log(decision.t) / max(decision.held("count"), 1)
    return float(decision.held("variance") + math.sqrt(doubt))


def _tuned(t: str | int, count: str, bound: str) -> str:
    return rf"\sqrt{{\frac{{\ln {t}}}{{{count}}}\min(1/4, {bound})}}"


def _moss(noise: str, clock: str, share: str, count: str) -> str:
    return rf"2{noise}\sqrt{{\frac{{\max(0, \ln({clock}/({share})))}}{{{count}}}}}"


def _coins(words: Words) -> str:
    """The two chances that kl compares, in terms of Q as people see it."""
    return "−Q, B − Q" if words.minimise else "Q, Q + B"


def _short_of_one(chance: float) -> str:
    """Enough digits to show the distance from 1, on which kl depends."""
    return f"{chance:.{2 - math.floor(math.log10(max(1 - chance, 1e-12)))}f}"
