"""Sentences, formulas and lines of pseudocode that several narrators use."""

import numpy as np

from ...numerics.arrays import Reals
from ...text.latex import difference
from ...text.words import Words, brief
from ..base import Phase, Step
from .narrator import Explanation, Line


def known(estimate: Reals) -> Reals:
    """The estimates, with NaN for the infinity that stands for an untried arm."""
    return np.where(np.isinf(estimate), np.nan, estimate)


def explain_average(step: Step, words: Words, step_size: float | None = None) -> Explanation:
    """The update of the pulled arm, from states that hold ``count`` and ``estimate``."""
    count = step.after["count"][step.arm]
    old, new = step.before["estimate"][step.arm], step.after["estimate"][step.arm]
    if np.isinf(old):
        return Explanation(
            f"This first {words.reward_noun} becomes its estimate.",
            rf"N \leftarrow 1, \qquad Q \leftarrow r = {words.tex(new)}",
        )
    if step_size is None:
        symbol, size = r"\frac{1}{N}", rf"\frac{{1}}{{{count:.0f}}}"
        share = "all" if count == 1 else f"1/{count:.0f} of"
    else:
        symbol, size = r"\alpha ", f"{brief(step_size)}\\,"
        share = f"{brief(100 * step_size)} % of"
    told = (
        f"Its estimate moves {share} the way to that {words.reward_noun}, "
        f"from {words.value(old)} to {words.value(new)}"
    )
    averaged = step_size is None and count > 1
    told += f": the average of its {count:.0f} {words.pulls}." if averaged else "."
    if step.reward == old:
        told = f"That equals its estimate, which stays at {words.value(new)}."
    elif words.number(old) == words.number(new):
        told = (
            f"Its estimate moves {share} the way to that {words.reward_noun}, which leaves it "
            f"at about {words.value(new)}."
        )
    return Explanation(
        told,
        rf"N \leftarrow {count:.0f}, \qquad Q \leftarrow Q + {symbol}(r - Q) = "
        + moved(old, size, step.reward, new, words),
    )


def moved(old: float, size: str, target: float, new: float, words: Words) -> str:
    """LaTeX for old + size·(target − old) = new."""
    error = difference(words.tex(target), words.tex(old))
    return f"{words.tex(old)} + {size}({error}) = {words.tex(new)}"


def reward_line(step: Step, words: Words) -> Line:
    return Line(f"r ← {words.reward_noun} of A", Phase.REWARD, words.value(step.reward))


def every_reward_line(step: Step, words: Words) -> Line:
    text = f"r(a) ← {words.reward_noun} of every {words.arm_noun}"
    return Line(text, Phase.REWARD, words.value(step.reward))


def average_lines(step: Step, words: Words, step_size: float | None = None) -> list[Line]:
    """The pseudocode from the reward to the new estimate."""
    rule = "(r − Q(A)) / N(A)" if step_size is None else "α·(r − Q(A))"
    return [
        reward_line(step, words),
        Line("N(A) ← N(A) + 1", Phase.UPDATE, brief(step.after["count"][step.arm])),
        Line(f"Q(A) ← Q(A) + {rule}", Phase.UPDATE, words.value(step.after["estimate"][step.arm])),
    ]


def explain_lead(scores: Reals, arm: int, what: str, words: Words) -> str:
    """Say that `arm` has the best of `scores`, or that it wins a tie."""
    best = f"the {words.highest} {what} ({words.value(scores[arm])})"
    if (tied := np.count_nonzero(scores == scores[arm])) > 1:
        return f"{words.arm(arm)} is picked at random from the {tied} tied for {best}"
    return f"{words.arm(arm)} has {best}"


def looks_better(estimates: Reals, arm: int, words: Words) -> int | None:
    """The arm with the best estimate, if that reads as better than this arm's."""
    leader = int(np.nan_to_num(known(estimates), nan=-np.inf).argmax())
    return None if words.number(estimates[leader]) == words.number(estimates[arm]) else leader
