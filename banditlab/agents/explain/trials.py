"""Narrators for the agents that try all arms equally, and then name a winner."""

from abc import abstractmethod

import numpy as np

from ...numerics.arrays import Reals, equal_shares
from ...text.words import Words, sentence, tex
from ..base import Decision, Phase, State, Step
from ..shared.trial import NO_WINNER
from .narrator import Explanation, Line, Lines, Narrator
from .phrases import explain_average, explain_lead, known
from .pictures import Estimates


class TrialNarrator(Narrator):
    scoring, first_deed = "Plan", "follows its plan"

    def takes_the_best(self, decision: Decision) -> bool:
        return False

    def picture(self, state: State) -> Estimates:
        return Estimates(count=state["count"], estimate=known(state["estimate"]))

    def chances(self, decision: Decision) -> Reals:
        count, winner = decision.before["count"], decision.before["winner"]
        return equal_shares(-count if winner == NO_WINNER else np.arange(len(count)) == winner)

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        state = decision.before
        if (winner := state["winner"]) != NO_WINNER:
            return Explanation(
                f"It has named {words.arm(winner)} the winner, and no longer compares estimates.",
                rf"\text{{winner}} = {winner + 1}",
            )
        fewest, pulls = int(state["count"].min()), state["pulls"]
        if fewest >= pulls:
            return Explanation(
                f"The test named no winner, so every {words.arm_noun} keeps its equal share.",
                r"\text{no winner}",
            )
        return Explanation(
            f"It is still exploring: each {words.arm_noun} is due "
            f"{words.pulls_of(pulls)}, whatever its estimate.",
            rf"\min N = {fewest} < m = {pulls}",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        count, arm = decision.before["count"], decision.chosen
        if decision.before["winner"] != NO_WINNER:
            return Explanation(
                f"It has named {words.arm(arm)} the winner, and keeps to it whatever happens.",
                rf"A = \text{{winner}} = {arm + 1}",
            )
        fewest = f"the fewest {words.pulls} ({count[arm]:.0f})"
        told = f"Whatever the estimates, it is the turn of {words.arm(arm)}, with {fewest}."
        if (tied := np.count_nonzero(count == count[arm])) > 1:
            told = f"{sentence(words.arm(arm))} is picked at random from the {tied} with {fewest}."
        return Explanation(told, rf"A = \text{{argmin}}\; N(a) = {arm + 1}")

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        winner = step.before["winner"]
        named = winner != NO_WINNER
        return [
            Line("W ← the winner, if named", Phase.SCORE, words.arm(winner) if named else "none"),
            lines.choice("if there is one: A ← W").only_if(named),
            lines.choice("else: A ← argmin N(a)").only_if(not named),
            *lines.average(),
            self.verdict_line(step, words),
        ]

    @abstractmethod
    def verdict_line(self, step: Step, words: Words) -> Line:
        """The line of pseudocode that names the winner."""


class CommitNarrator(TrialNarrator):
    def explain_update(self, step: Step, words: Words) -> Explanation:
        told, formula = explain_average(step, words)
        if _just_named(step):
            lead = explain_lead(step.after["estimate"], step.after["winner"], "estimate", words)
            told += f" {sentence(lead)}, and is the winner from now on."
        return Explanation(told, formula)

    def verdict_line(self, step: Step, words: Words) -> Line:
        text = f"once every N(a) ≥ m: winner ← {words.argmax} Q(a)"
        return Line(text, Phase.UPDATE, words.arm(step.after["winner"])).only_if(_just_named(step))


class ABTestNarrator(TrialNarrator):
    def explain_update(self, step: Step, words: Words) -> Explanation:
        average, after = explain_average(step, words), step.after
        if not _looked(step):
            return average
        if _just_named(step):
            verdict = f"{sentence(words.arm(after['winner']))} leads significantly, and wins."
        elif after["count"].min() < after["pulls"]:
            verdict = "The lead is not significant, so the test goes on."
        else:
            verdict = "The lead is not significant: there is no winner."
        lead = "corrected lead" if after["corrected"] else "lead"
        return Explanation(
            f"{average.sentence} It tests the best {words.arm_noun} against the next. {verdict}",
            rf"z = \frac{{\text{{{lead}}}}}{{\text{{standard error}}}} = "
            rf"\frac{{{tex(after['lead'])}}}{{{tex(after['error'])}}} = {tex(_z(after))} "
            + (">" if _just_named(step) else r"\leq")
            + f" {tex(after['critical'])}",
        )

    def verdict_line(self, step: Step, words: Words) -> Line:
        when = "at each peek" if step.after["peek_every"] else "once every N(a) ≥ m"
        text = f"{when}: if z > {step.after['critical']:.2f}, the leader wins"
        z = f"z = {words.amount(_z(step.after))}"
        return Line(text, Phase.UPDATE, z).only_if(_looked(step))


def _just_named(step: Step) -> bool:
    return bool(step.before["winner"] != step.after["winner"])


def _z(state: State) -> float:
    return float(state["lead"] / state["error"]) if state["lead"] else 0.0


def _looked(step: Step) -> bool:
    return bool(step.after["looks"] > step.before["looks"])
