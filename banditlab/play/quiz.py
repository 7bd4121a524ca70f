"""Predict, then see: questions about a recorded step, and their marking."""

from dataclasses import dataclass

import numpy as np

from ..agents.base import Phase, State, Step
from ..agents.explain.pictures import Bonuses, Estimates, Posteriors, Probabilities
from ..agents.explain.recording import Narration, explain
from ..errors import InputError
from ..numerics.arrays import Reals
from ..text.typed import parse_number
from ..text.words import Words, percent, sentence, written

#: An arm this close to the likeliest one's chance is as good a prediction.
_NEARLY = 0.01


@dataclass(frozen=True)
class Verdict:
    right: bool
    narration: Narration
    #: Each arm's chance of being chosen, if the choice was random.
    chances: Reals | None = None


def ask_arm(words: Words) -> str:
    return f"Which {words.arm_noun} is it most likely to choose now?"


def mark_arm(step: Step, arm: int, words: Words) -> Verdict:
    """A random choice is marked against its probabilities, not against how the dice fell."""
    chose = f"chose {words.arm(step.chosen)}"
    chances, (why, formula) = _chances(step), step.agent.narrator.explain_choice(step, words)
    if chances is None or chances.max() > 1 - 1e-9:
        if arm == step.chosen:
            return Verdict(True, Narration(f"Right: it {chose}.", why, formula))
        why = why if chances is None else _why_not(step, arm, step.chosen, words) or why
        return Verdict(False, Narration(f"No: it {chose}.", why, formula))
    right = bool(chances[arm] >= chances.max() - _NEARLY)
    yours = f"{words.arm(arm)} had a chance of {percent(chances[arm])}"
    luck = f"This time it {chose}."
    if right:
        told = f"Right: {yours}.", f"None was clearly likelier. {luck}"
    else:
        likeliest = int(chances.argmax())
        against = f"against {percent(chances[likeliest])} for {words.arm(likeliest)}"
        reason = _why_not(step, arm, likeliest, words)
        told = f"No: {yours}, {against}.", f"{reason} {luck}" if reason else why
    return Verdict(right, Narration(*told, formula), chances)


def ask_estimate(step: Step, words: Words) -> str:
    """Empty if the agent shows no such number."""
    name, before = _tracked(step, step.before, words)
    if np.isnan(_tracked(step, step.after, words)[1]):
        return ""
    was = "" if np.isnan(before) else f" It was {written(before, words.decimals)}."
    return f"{words.news(step.arm, step.reward)} What will its {name} be now?{was}"


def mark_estimate(step: Step, typed: str, words: Words) -> Verdict:
    """Working from the rounded numbers on the screen may put the last digit out by one."""
    name, value = _tracked(step, step.after, words)
    answer = parse_number(typed.strip().removesuffix(words.unit), percent=True)
    right = abs(answer - value) <= 1.5 * 10**-words.decimals
    told = f"the new {name} is {written(value, words.decimals)}"
    headline = f"Right: {told}." if right else f"No: {told}, not {typed.strip()}."
    return Verdict(right, explain(step, Phase.UPDATE, words)._replace(headline=headline))


def _why_not(step: Step, arm: int, rather: int, words: Words) -> str:
    """What `rather` has that `arm` lacks; empty if the picture does not say."""
    yours, other = words.arm(arm), words.arm(rather)
    match picture := step.agent.narrator.picture(step.before):
        case Bonuses() if np.isinf(picture.index[rather]):
            return f"{sentence(other)} has no {words.pulls} to go by, so its bonus is unbounded."
        case Bonuses():
            score, estimate = picture.index, picture.estimate
            lacks = f"a worse estimate than {other}, and no bonus to make up for it"
            if estimate[arm] >= estimate[rather]:
                lacks = f"a smaller bonus than {other}, which outweighs its estimate"
            elif score[arm] - estimate[arm] > score[rather] - estimate[rather]:
                lacks = f"a larger bonus than {other}, but not enough to make up for its estimate"
            scores = f"{words.value(score[arm])}, against {words.value(score[rather])}"
            return f"{sentence(yours)} has {lacks}: it scores {scores}."
        case Estimates() if "epsilon" in step.before:
            unless = "Unless the wheel says to explore, it" if picture.coin else "It"
            return (
                f"{unless} takes the {words.highest} estimate: {other} has "
                f"{words.value(picture.estimate[rather])}, {yours} "
                f"{words.value(picture.estimate[arm])}."
            )
        case Posteriors():
            beliefs = [
                f"{words.number(picture.mean[one])} ± {words.amount(picture.deviation[one])}"
                for one in (rather, arm)
            ]
            return (
                f"A draw from {beliefs[0]} ({other}) is the {words.highest} more often than one "
                f"from {beliefs[1]} ({yours})."
            )
        case Probabilities():
            return f"The chances follow the {picture.name}s, and that of {other} is the best."
    return ""


def _chances(step: Step) -> Reals | None:
    """None if the agent cannot tell."""
    try:
        chances = step.agent.narrator.chances(step)
    except (InputError, NotImplementedError):
        return None
    return chances if np.isfinite(chances).all() else None


def _tracked(step: Step, state: State, words: Words) -> tuple[str, float]:
    """The name and the shown value of the number that the agent keeps for the pulled arm."""
    match picture := step.agent.narrator.picture(state):
        case Estimates() | Bonuses():
            return picture.name, words.shown(float(picture.estimate[step.arm]))
        case Posteriors():
            return "belief’s mean", words.shown(float(picture.mean[step.arm]))
        case Probabilities():
            return picture.name, float(picture.shown_weights(words)[step.arm])
    return "", np.nan
