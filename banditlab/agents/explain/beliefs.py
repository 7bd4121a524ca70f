"""The narrator for Thompson sampling, with Beta or Gaussian beliefs."""

from ...numerics.arrays import Reals, beta_moments
from ...text.words import Words, brief, sentence
from ..base import Decision, Phase, State, Step
from .narrator import Explanation, Line, Lines, Narrator
from .phrases import averaged, looks_better
from .pictures import Posteriors


class ThompsonNarrator(Narrator):
    scoring, first_deed = "Draw", "draws once from each belief"

    def picture(self, state: State) -> Posteriors:
        common = {"count": state["count"], "draw": state["draw"]}
        if "a" in state:
            mean, deviation = beta_moments(state["a"], state["b"])
            return Posteriors(family="beta", mean=mean, deviation=deviation, **common)
        mean, deviation = state["mean"], state["deviation"]
        return Posteriors(family="gaussian", mean=mean, deviation=deviation, **common)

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
        change = _belief_change(
            self.picture(step.before), self.picture(step.after), step.arm, words
        )
        if "a" in step.before:
            a, new_a, b, new_b, r = map(brief, (*step.change("a"), *step.change("b"), step.reward))
            return Explanation(
                f"{change} It is now Beta({new_a}, {new_b}).",
                rf"a \leftarrow a + r = {a} + {r} = {new_a}, \qquad "
                rf"b \leftarrow b + 1 - r = {b} + 1 - {r} = {new_b}",
            )
        count, prior = step.learnt("count"), step.learnt("prior_pulls")
        mean = averaged(step, words, f"N + {brief(prior)}", brief(count + prior), Q="m", of="mean")
        return Explanation(change, rf"N \leftarrow {count:.0f}, \qquad {mean}")

    def pseudocode(self, step: Step, words: Words) -> list[Line]:
        lines = Lines(step, words)
        if "a" in step.after:
            belief = "Beta(a(i), b(i))"
            updates = [
                lines.number("a(A) ← a(A) + r", "a"),
                lines.number("b(A) ← b(A) + 1 − r", "b"),
            ]
        else:
            belief = "Normal(m(i), s(i)²)"
            n = brief(step.learnt("count") + step.learnt("prior_pulls"))
            updates = [
                Line("N(A) ← N(A) + 1;  n ← N(A) + σ²/σ₀²", Phase.UPDATE, f"n = {n}"),
                lines.value("m(A) ← m(A) + (r − m(A)) / n", "mean"),
                Line("s(A) ← σ / √n", Phase.UPDATE, words.amount(step.learnt("deviation"))),
            ]
        choice = lines.argmax(f"θ(i) ← draw from {belief}", "draw", "A ← {} θ(i)")
        return [*choice, lines.reward(), *updates]


def _why_it_leads(beliefs: Posteriors, arm: int, words: Words) -> str:
    name, highest = words.arm(arm), words.highest
    if beliefs.mean.min() == beliefs.mean.max():
        return f"Nothing sets one mean above another yet. By luck, {name} has the {highest} draw."
    if (leader := looks_better(beliefs.mean, arm, words)) is None:
        return f"Nothing looks better than {name} so far, and its random draw is the {highest} too."
    ahead = f"{sentence(words.arm(leader))} looks better so far, but"
    if beliefs.deviation[arm] > beliefs.deviation[leader]:
        unsure = f"the agent is less sure of {name}"
        return f"{ahead} {unsure}, whose random draw is the {highest} this time."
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
