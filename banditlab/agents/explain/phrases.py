"""Sentences and formulas that several narrators use."""

import numpy as np

from ...numerics.arrays import Reals
from ...text.words import Words, brief, difference
from ..base import Step
from .narrator import Explanation


def known(estimate: Reals) -> Reals:
    """The estimates, with NaN for the infinity that stands for an untried arm."""
    return np.where(np.isinf(estimate), np.nan, estimate)


def explain_average(step: Step, words: Words, step_size: float | None = None) -> Explanation:
    """The update of the pulled arm, from states that hold ``count`` and ``estimate``."""
    count, (old, new) = f"{step.learnt('count'):.0f}", step.change("estimate")
    if np.isinf(old):
        return Explanation(
            f"This first {words.reward_noun} becomes its estimate.",
            rf"N \leftarrow 1, \qquad Q \leftarrow r = {words.tex(new)}",
        )
    if step_size is None:
        share = "all" if count == "1" else f"1/{count} of"
        formula = averaged(step, words, "N", count)
    else:
        share = f"{brief(100 * step_size)} % of"
        formula = moved(step, words, r"\alpha ", rf"{brief(step_size)}\,")
    told = f"Its estimate moves {share} the way to that {words.reward_noun}"
    if step.reward == old:
        told = f"That equals its estimate, which stays at {words.value(new)}"
    elif words.number(old) == words.number(new):
        told += f", which leaves it at about {words.value(new)}"
    else:
        told += f", from {words.value(old)} to {words.value(new)}"
        if step_size is None and count != "1":
            told += f": the average of its {count} {words.pulls}"
    return Explanation(f"{told}.", rf"N \leftarrow {count}, \qquad {formula}")


def moved(
    step: Step, words: Words, size: str, worked: str, Q: str = "Q", of: str = "estimate"
) -> str:
    """LaTeX for Q ← Q + size·(r − Q), and again with the numbers: the size as `worked` out."""
    old, new = map(words.tex, step.change(of))
    error = difference(words.tex(step.reward), old)
    return rf"{Q} \leftarrow {Q} + {size}(r - {Q}) = {old} + {worked}({error}) = {new}"


def averaged(step: Step, words: Words, count: str, worked: str, **names: str) -> str:
    """`moved`, by a size of one over the count."""
    return moved(step, words, rf"\frac{{1}}{{{count}}}", rf"\frac{{1}}{{{worked}}}", **names)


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
