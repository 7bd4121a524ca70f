"""Narrators for the agents that give each arm a chance, and draw one."""

from ...numerics.arrays import Reals
from ...text.words import Words, difference, percent, sentence, tex
from ..base import Decision, Phase, State, Step
from ..shared.stochastic_policy import LEAST_CHANCE
from .narrator import Explanation, Line, Lines, Narrator
from .phrases import explain_average
from .pictures import Probabilities


class ChanceNarrator(Narrator):
    scoring, first_deed = "Spin", "spins a wheel of chances"
    #: The table of the state that the chances follow from, if any, and whether it holds rewards.
    behind, of_rewards = "", False

    def chances(self, decision: Decision) -> Reals:
        chances: Reals = decision.before["probability"]
        return chances

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        arm = decision.chosen
        chances, name = decision.before["probability"], words.arm(arm)
        chance, most = drawn_chance(chances[arm]), drawn_chance(chances.max())
        if drawn_chance(chances.min()) == most:
            told = f"Every {words.arm_noun} has a chance of {chance}. The wheel stops on {name}."
        elif chance == most:
            told = f"The wheel stops on {name}, whose chance of {chance} is the largest."
        else:
            told = (
                f"{sentence(words.arm(int(chances.argmax())))} is likelier, at {most}, but the "
                f"wheel stops on {name}, with its chance of {chance}."
            )
        return Explanation(told, rf"P(A = {arm + 1}) = {tex(chances[arm])}")

    def picture(self, state: State) -> Probabilities:
        """Only the ratios of plain weights matter, so the largest is shown as 1."""
        count, p = state["count"], state["probability"]
        name, weight = (self.behind, state[self.behind]) if self.behind else ("weight", p / p.max())
        return Probabilities(
            count=count, probability=p, weight=weight, name=name, of_rewards=self.of_rewards
        )


class UniformNarrator(ChanceNarrator):
    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        arms = len(decision.before["count"])
        return Explanation(
            f"Every {words.arm_noun} has the same chance.",
            rf"p(a) = \frac{{1}}{{k}} = \frac{{1}}{{{arms}}} = {tex(1 / arms)}",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        return Explanation("It learns nothing from that.", r"p(a) \leftarrow p(a)")

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        return [
            Line("p(a) ← 1/k", Phase.SCORE, f"1/{len(step.before['count'])}"),
            lines.choice("A ← draw from p"),
            lines.reward(),
            Line("change nothing", Phase.UPDATE),
        ]


class SoftmaxNarrator(ChanceNarrator):
    behind, of_rewards = "estimate", True

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        better, Q = ("lower", "-Q") if words.minimise else ("higher", "Q")
        return Explanation(
            f"The {better} its estimate, the greater each {words.arm_noun}’s chance. "
            "The temperature τ sets how much greater.",
            rf"p(a) = \frac{{e^{{{Q}(a)/\tau}}}}{{\Sigma_i\, e^{{{Q}(i)/\tau}}}}, \qquad "
            rf"\tau = {tex(decision.before['temperature'])}",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        state, arm, sign = decision.before, decision.chosen, "-" * words.minimise
        own, heat = words.tex(state["estimate"][arm]), tex(state["temperature"])
        own = f"-({own})" if words.minimise else own
        return Explanation(
            super().explain_choice(decision, words).sentence,
            rf"P(A = {arm + 1}) = \frac{{e^{{{own}/{heat}}}}}"
            rf"{{\Sigma_i\, e^{{{sign}Q(i)/{heat}}}}} = {tex(state['probability'][arm])}",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        told, formula = explain_average(step, words)
        return Explanation(f"{told} Its chance {_chance_change(step)}.", formula)

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        rule = "softmax(−Q / τ)" if words.minimise else "softmax(Q / τ)"
        return [*_draw_lines(rule, "p", step, words), *Lines(step, words).average()]


class GradientNarrator(ChanceNarrator):
    behind = "preference"

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        return Explanation(
            f"It has a preference for each {words.arm_noun}: the higher the preference, "
            "the greater the chance.",
            r"\pi(a) = \frac{e^{H(a)}}{\Sigma_i\, e^{H(i)}}",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        arm, baseline, size = step.arm, step.after["baseline"], step.after["step_size"]
        if step.reward == baseline:
            verdict = f"That equals the baseline ({words.value(baseline)}), so nothing changes."
        else:
            better = step.reward > baseline
            verdict = (
                f"That is {'better' if better else 'worse'} than the baseline "
                f"({words.value(baseline)}), so its preference {'rises' if better else 'falls'} "
                f"and its chance {_chance_change(step)}."
            )
        advantage = difference(*_in_order(words.tex(step.reward), words.tex(baseline), words))
        return Explanation(
            verdict,
            rf"H \leftarrow H + \alpha({difference(*_in_order('r', 'b', words))})(1 - \pi) = "
            rf"{tex(step.before['preference'][arm])} + {tex(size)}\,({advantage})"
            f"(1 - {tex(step.before['probability'][arm])}) = {tex(step.after['preference'][arm])}",
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        baseline = f"mean {words.reward_noun} so far" if step.after["uses_baseline"] else "0"
        change = f"α·({' − '.join(_in_order('r', 'b', words))})"
        return [
            *_draw_lines("softmax(H)", "π", step, words),
            lines.reward(),
            Line(f"b ← {baseline}", Phase.UPDATE, words.value(step.after["baseline"])),
            lines.number(f"H(A) ← H(A) + {change}·(1 − π(A))", "preference"),
            Line(f"others: H(a) ← H(a) − {change}·π(a)", Phase.UPDATE),
        ]


class WeightsNarrator(ChanceNarrator):
    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        losses = "losses" if decision.agent.full_feedback else "estimated losses"
        return Explanation(
            f"Each {words.arm_noun} has a weight that shrinks as its {losses} add up. "
            "Its chance is its share of all the weight.",
            r"p(a) = \frac{e^{-\eta L(a)}}{\Sigma_i\, e^{-\eta L(i)}}, \qquad "
            rf"\eta = {tex(decision.before['eta'])}",
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        update = f"L(A) ← L(A) + ({_loss_of('r', words)}) / p(A)"
        if step.agent.full_feedback:
            update = f"every a: L(a) ← L(a) + {_loss_of('r(a)', words)}"
        choice = _draw_lines("softmax(−η·L)", "p", step, words)
        return [*choice, lines.reward(), lines.number(update, "loss")]


class Exp3Narrator(WeightsNarrator):
    def explain_update(self, step: Step, words: Words) -> Explanation:
        chance = max(step.before["probability"][step.arm], LEAST_CHANCE)
        old, new = map(tex, step.change("loss"))
        told = "That is no loss, so no weight changes."
        if step.reward < 1:
            told = (
                f"That loss is divided by its chance, to stand for the steps when it goes unseen. "
                f"Its chance {_chance_change(step)}."
            )
        return Explanation(
            told,
            rf"L \leftarrow L + \frac{{{_loss_of('r', words)}}}{{p}} = {old} + "
            rf"\frac{{{_loss_of(words.tex(step.reward), words)}}}{{{tex(chance)}}} = {new}",
        )


class HedgeNarrator(WeightsNarrator):
    def explain_update(self, step: Step, words: Words) -> Explanation:
        old, new = map(tex, step.change("loss"))
        return Explanation(
            f"It sees every {words.arm_noun}’s {words.reward_noun} and adds up all their losses. "
            f"The chance of {words.arm(step.arm)} {_chance_change(step)}.",
            rf"L \leftarrow L + {_loss_of('r', words)} = {old} + "
            f"{_loss_of(words.tex(step.reward), words)} = {new}",
        )


def _chance_change(step: Step) -> str:
    """What the update did to the pulled arm's chance."""
    old, new = map(drawn_chance, step.change("probability"))
    return f"stays at {old}" if old == new else f"goes from {old} to {new}"


def _draw_lines(rule: str, symbol: str, step: Step, words: Words) -> list[Line]:
    """The pseudocode up to the choice, for probabilities called `symbol`."""
    likeliest = drawn_chance(step.before["probability"].max())
    return [
        Line(f"{symbol} ← {rule}", Phase.SCORE, f"largest {likeliest}"),
        Lines(step, words).choice(f"A ← draw from {symbol}"),
    ]


def drawn_chance(probability: float, decimals: int = 1, *, short: bool = False) -> str:
    """No arm is ever certain or ruled out here, though a float may round to that."""
    return percent(min(max(probability, 1e-9), 1 - 1e-9), decimals, short=short)


def _loss_of(reward: str, words: Words) -> str:
    """The loss 1 − r, for a reward written as people see it."""
    if not words.minimise:
        return f"1 − {reward}"
    return f"1 + ({reward})" if reward.startswith("{-}") else f"1 + {reward}"


def _in_order(reward: str, baseline: str, words: Words) -> tuple[str, str]:
    """The terms of the advantage, which swap where lower is better."""
    return (baseline, reward) if words.minimise else (reward, baseline)
