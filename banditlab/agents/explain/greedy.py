"""Narrators for the agents that take the best estimate: ε-greedy and follow-the-leader."""

import numpy as np

from ...numerics.arrays import Reals, equal_shares
from ...text.words import Words, brief, sentence
from ..base import Decision, Phase, State, Step
from .narrator import Explanation, Line, Lines, Narrator
from .phrases import averaged, explain_average, explain_lead
from .pictures import Coin, Estimates


class EpsilonGreedyNarrator(Narrator):
    scoring = "Spin"
    #: The chosen arm and an arm's estimate, as LaTeX.
    A, Q = "A", "Q(a)"

    def first_phase(self, state: State | None) -> str:
        return "Compare" if state and not state["epsilon"] else self.scoring

    def deed(self, decision: Decision, phase: Phase, words: Words) -> str:
        state = decision.before
        if phase is Phase.SCORE:
            return "spins the wheel" if state["epsilon"] else "compares its estimates"
        verb = "exploits" if self.takes_the_best(decision) else "explores"
        return f"{verb} {words.arm(decision.chosen)}"

    def takes_the_best(self, decision: Decision) -> bool:
        return bool(decision.before["coin"] >= decision.before["epsilon"])

    def picture(self, state: State) -> Estimates:
        coin = Coin(state["coin"], state["epsilon"]) if state["epsilon"] else None
        return Estimates(count=state["count"], estimate=state["estimate"], coin=coin)

    def chances(self, decision: Decision) -> Reals:
        epsilon, estimate = decision.before["epsilon"], decision.before["estimate"]
        chances: Reals = epsilon / len(estimate) + (1 - epsilon) * equal_shares(estimate)
        return chances

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        epsilon = brief(decision.before["epsilon"])
        return Explanation(
            f"A slice of ε = {epsilon} says to explore at random. The rest says to exploit the "
            f"{words.highest} estimate."
            if decision.before["epsilon"]
            else "It is greedy: it always trusts them, and never explores.",
            rf"P(\text{{explore}}) = \varepsilon = {epsilon}",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        state, arm = decision.before, decision.chosen
        coin, epsilon = Coin(state["coin"], state["epsilon"]).texts()
        if not self.takes_the_best(decision):
            return Explanation(
                f"The wheel stops on explore, so it ignores its estimates: {words.arm(arm)} "
                f"is picked at random from all {len(state['count'])}.",
                rf"u = {coin} < \varepsilon = {epsilon} \quad\Rightarrow\quad {self.A} = {arm + 1}",
            )
        lead = explain_lead(state["estimate"], arm, "estimate", words)
        if "context" in state:
            lead += f" {words.context.at(state['context'])}"
        rule = rf"{self.A} = \text{{{words.argmax}}}\; {self.Q} = {arm + 1}"
        if not state["epsilon"]:
            return Explanation(f"It is greedy, and {lead}.", rule)
        return Explanation(
            f"The wheel stops on exploit, and {lead}.",
            rf"u = {coin} \geq \varepsilon = {epsilon} \quad\Rightarrow\quad {rule}",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        return explain_average(step, words, step.after["step_size"])

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        choice = self.choice_lines("Q(a)", step, words)
        return choice + Lines(step, words).average(step.after["step_size"])

    def choice_lines(self, estimate: str, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        coin, epsilon = Coin(step.before["coin"], step.before["epsilon"]).texts()
        A, exploits = self.A, self.takes_the_best(step)
        return [
            Line("u ← random number in [0, 1)", Phase.SCORE, f"{coin}, ε = {epsilon}"),
            lines.choice(f"if u < ε: {A} ← any {words.arm_noun}").only_if(not exploits),
            lines.choice(f"else: {A} ← {words.argmax} {estimate}").only_if(exploits),
        ]


class LeaderNarrator(Narrator):
    scoring, first_deed = "Compare", "compares the {arm}s"

    def picture(self, state: State) -> Estimates:
        average = np.where(state["seen"], state["estimate"], np.nan)
        return Estimates(count=state["count"], estimate=average, name="average")

    def chances(self, decision: Decision) -> Reals:
        return equal_shares(decision.before["estimate"])

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"It sees every {words.arm_noun}’s {words.reward_noun} at every step, so it has "
            "nothing to explore. It compares their averages.",
            r"Q(a) = \frac{1}{t - 1}\,\Sigma\, r(a)",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        state, arm = decision.before, decision.chosen
        if not state["seen"]:
            told = f"There is no leader yet, so {words.arm(arm)} is picked at random."
            return Explanation(told, f"A = {arm + 1}")
        return Explanation(
            f"{sentence(explain_lead(state['estimate'], arm, 'average', words))}.",
            rf"A = \text{{{words.argmax}}}\; Q(a) = {arm + 1}",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        return Explanation(
            f"Every {words.arm_noun}’s average takes in its own {words.reward_noun}; "
            f"that of {words.arm(step.arm)} is now {words.value(step.learnt('estimate'))}.",
            averaged(step, words, "t", str(step.after["seen"])),
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        compare, choose = lines.argmax("compare every Q(a)", "estimate", "A ← {} Q(a)")
        return [
            compare if step.before["seen"] else compare._replace(value=""),
            choose,
            lines.reward(),
            lines.value("every a: Q(a) ← Q(a) + (r(a) − Q(a)) / t"),
        ]
