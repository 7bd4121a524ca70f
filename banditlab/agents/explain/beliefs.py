"""The narrator for Thompson sampling, with Beta or Gaussian beliefs."""

from ...numerics.arrays import Reals, beta_moments
from ...text.words import Words, brief, sentence
from ..base import Decision, Phase, State, Step
from .narrator import Explanation, Line, Narrator
from .phrases import looks_better, moved, reward_line
from .pictures import Posteriors


class ThompsonNarrator(Narrator):
    scoring = "Draw"

    def deed(self, decision: Decision, phase: Phase, words: Words) -> str:
        if phase is Phase.SCORE:
            return "draws once from each belief"
        return super().deed(decision, phase, words)

    def picture(self, state: State) -> Posteriors:
        count, draw = state["count"], state["draw"]
        if "a" not in state:
            mean, deviation = state["mean"], state["deviation"]
            return Posteriors(
                family="gaussian", count=count, mean=mean, deviation=deviation, draw=draw
            )
        mean, deviation = beta_moments(state["a"], state["b"])
        return Posteriors(family="beta", count=count, mean=mean, deviation=deviation, draw=draw)

    def chances(self, decision: Decision) -> Reals:
        return self.picture(decision.before).chances_of_best()

    def explain_scores(self, decision: Decision, words: Words) -> Explanation:
        belief = r"\text{Beta}(a, b)" if "a" in decision.before else r"\mathcal{N}(m, s^2)"
        return Explanation(
            f"Each draw is one plausible mean for its {words.arm_noun}. The more spread out the "
            "belief, the farther a draw can stray.",
            rf"\theta \sim {belief}",
        )

    def explain_choice(self, decision: Decision, words: Words) -> Explanation:
        state, arm = decision.before, decision.chosen
        if "a" in state:
            belief = rf"\text{{Beta}}({brief(state['a'][arm])}, {brief(state['b'][arm])})"
        else:
            deviation = words.amount(state["deviation"][arm])
            belief = rf"\mathcal{{N}}({words.tex(state['mean'][arm])}, {deviation}^2)"
        return Explanation(
            _why_it_leads(self.picture(state), arm, words),
            rf"\theta_{{{arm + 1}}} \sim {belief}, \qquad "
            rf"\theta_{{{arm + 1}}} = {words.tex(state['draw'][arm])}",
        )

    def explain_update(self, step: Step, words: Words) -> Explanation:
        before, after, arm = step.before, step.after, step.arm
        old, new = (self.picture(state) for state in (before, after))
        change = _belief_change(old, new, arm, words)
        if "a" in before:
            a, b, new_a, new_b = (
                brief(state[key][arm]) for state in (before, after) for key in "ab"
            )
            reward = brief(step.reward)
            return Explanation(
                f"{change} It is now Beta({new_a}, {new_b}).",
                rf"a \leftarrow a + r = {a} + {reward} = {new_a}, \qquad "
                rf"b \leftarrow b + 1 - r = {b} + 1 - {reward} = {new_b}",
            )
        count, prior_pulls = after["count"][arm], after["prior_pulls"][arm]
        share = rf"\frac{{1}}{{{brief(count + prior_pulls)}}}"
        return Explanation(
            change,
            rf"N \leftarrow {count:.0f}, \qquad "
            rf"m \leftarrow m + \frac{{1}}{{N + {brief(prior_pulls)}}}(r - m) = "
            + moved(before["mean"][arm], share, step.reward, after["mean"][arm], words),
        )

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        after, arm = step.after, step.arm
        if "a" in after:
            belief = "Beta(a(i), b(i))"
            updates = [
                ("a(A) ← a(A) + r", brief(after["a"][arm])),
                ("b(A) ← b(A) + 1 − r", brief(after["b"][arm])),
            ]
        else:
            belief = "Normal(m(i), s(i)²)"
            updates = [
                (
                    "N(A) ← N(A) + 1;  n ← N(A) + σ²/σ₀²",
                    "n = " + brief(after["count"][arm] + after["prior_pulls"][arm]),
                ),
                ("m(A) ← m(A) + (r − m(A)) / n", words.value(after["mean"][arm])),
                ("s(A) ← σ / √n", words.amount(after["deviation"][arm])),
            ]
        best = f"{words.highest} {words.number(step.before['draw'][step.chosen])}"
        return [
            Line(f"θ(i) ← draw from {belief}", Phase.SCORE, best),
            Line(f"A ← {words.argmax} θ(i)", Phase.CHOOSE, words.arm(step.chosen)),
            reward_line(step, words),
            *(Line(text, Phase.UPDATE, value) for text, value in updates),
        ]


def _why_it_leads(beliefs: Posteriors, arm: int, words: Words) -> str:
    name, highest = words.arm(arm), words.highest
    if beliefs.mean.min() == beliefs.mean.max():
        return f"Nothing sets one mean above another yet. By luck, {name} has the {highest} draw."
    if (leader := looks_better(beliefs.mean, arm, words)) is None:
        return f"Nothing looks better than {name} so far, and its random draw is the {highest} too."
    ahead = f"{sentence(words.arm(leader))} looks better so far, but"
    if beliefs.deviation[arm] > beliefs.deviation[leader]:
        return f"{ahead} it is less sure of {name}, whose random draw is the {highest} this time."
    return f"{ahead} the random draw for {name} is the {highest} this time."


def _belief_change(old: Posteriors, new: Posteriors, arm: int, words: Words) -> str:
    """A Beta belief can spread out, after a result that it thought unlikely.

    Its deviation can also fall while its peak does, which no eye would take for tightening.
    """
    was, now = (words.amount(beliefs.deviation[arm]) for beliefs in (old, new))
    told = f"The belief moves toward that {words.reward_noun}"
    surer = new.deviation[arm] < old.deviation[arm]
    old_peak, new_peak = (beliefs.shapes()[1][arm, 1:-1].max() for beliefs in (old, new))
    if was == now or surer != (new_peak > old_peak):
        return f"{told}."
    verb = "tightens" if surer else "spreads out"
    return f"{told} and {verb}, from ± {was} to ± {now}."
