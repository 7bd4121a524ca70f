"""Narrators for the agents that give each arm a chance, and draw one."""

from ...numerics.arrays import Reals
from ...text.latex import difference, tex
from ...text.words import Words, brief, percent, sentence
from ..base import Decision, Phase, State, Step
from ..shared.stochastic_policy import LEAST_CHANCE
from .narrator import Explanation, Line, Narrator
from .phrases import every_reward_line, reward_line
from .pictures import Probabilities


class ChanceNarrator(Narrator):
    scoring = "Spin"

    def deed(self, decision: Decision, phase: Phase, words: Words) -> str:
        if phase is Phase.SCORE:
            return "spins a wheel of chances"
        return super().deed(decision, phase, words)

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
        """Only the ratios of the weights matter, so the largest is shown as 1."""
        chance = state["probability"]
        return Probabilities(
            count=state["count"], probability=chance, weight=chance / chance.max(), name="weight"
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
        return [
            Line("p(a) ← 1/k", Phase.SCORE, f"1/{len(step.before['count'])}"),
            Line("A ← draw from p", Phase.CHOOSE, words.arm(step.chosen)),
            reward_line(step, words),
            Line("change nothing", Phase.UPDATE),
        ]


class GradientNarrator(ChanceNarrator):
    def picture(self, state: State) -> Probabilities:
        return Probabilities(
            count=state["count"],
            probability=state["probability"],
            weight=state["preference"],
            name="preference",
        )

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
        baseline = f"mean {words.reward_noun} so far" if step.after["uses_baseline"] else "0"
        change = f"α·({' − '.join(_in_order('r', 'b', words))})"
        preference = brief(step.after["preference"][step.arm])
        return [
            *_draw_lines("softmax(H)", "π", step, words),
            reward_line(step, words),
            Line(f"b ← {baseline}", Phase.UPDATE, words.value(step.after["baseline"])),
            Line(f"H(A) ← H(A) + {change}·(1 − π(A))", Phase.UPDATE, preference),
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


class Exp3Narrator(WeightsNarrator):
    def explain_update(self, step: Step, words: Words) -> Explanation:
        arm = step.arm
        chance = max(step.before["probability"][arm], LEAST_CHANCE)
        told = "That is no loss, so no weight changes."
        if step.reward < 1:
            told = (
                f"That loss is divided by its chance, to stand for the steps when it goes unseen. "
                f"Its chance {_chance_change(step)}."
            )
        return Explanation(
            told,
            rf"L \leftarrow L + \frac{{{_loss_of('r', words)}}}{{p}} = "
            rf"{tex(step.before['loss'][arm])} + "
            rf"\frac{{{_loss_of(words.tex(step.reward), words)}}}{{{tex(chance)}}} = "
            f"{tex(step.after['loss'][arm])}",
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        update = f"L(A) ← L(A) + ({_loss_of('r', words)}) / p(A)"
        return [
            *_draw_lines("softmax(−η·L)", "p", step, words),
            reward_line(step, words),
            Line(update, Phase.UPDATE, brief(step.after["loss"][step.arm])),
        ]


class HedgeNarrator(WeightsNarrator):
    def explain_update(self, step: Step, words: Words) -> Explanation:
        arm = step.arm
        return Explanation(
            f"It sees every {words.arm_noun}’s {words.reward_noun} and adds up all their losses. "
            f"The chance of {words.arm(arm)} {_chance_change(step)}.",
            rf"L \leftarrow L + {_loss_of('r', words)} = {tex(step.before['loss'][arm])} + "
            f"{_loss_of(words.tex(step.reward), words)} = {tex(step.after['loss'][arm])}",
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        update = f"every a: L(a) ← L(a) + {_loss_of('r(a)', words)}"
        return [
            *_draw_lines("softmax(−η·L)", "p", step, words),
            every_reward_line(step, words),
            Line(update, Phase.UPDATE, brief(step.after["loss"][step.arm])),
        ]


def _chance_change(step: Step) -> str:
    """What the update did to the pulled arm's chance."""
    old, new = (drawn_chance(state["probability"][step.arm]) for state in (step.before, step.after))
    return f"stays at {old}" if old == new else f"goes from {old} to {new}"


def _draw_lines(rule: str, symbol: str, step: Step, words: Words) -> list[Line]:
    """The pseudocode up to the choice, for probabilities called `symbol`."""
    likeliest = drawn_chance(step.before["probability"].max())
    return [
        Line(f"{symbol} ← {rule}", Phase.SCORE, f"largest {likeliest}"),
        Line(f"A ← draw from {symbol}", Phase.CHOOSE, words.arm(step.chosen)),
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
