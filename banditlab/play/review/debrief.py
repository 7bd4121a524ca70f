"""How a player decided: which pulls explored, and which habit cost the most."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...agents.contextual.linear_greedy import LinearGreedy
from ...numerics.arrays import Flags, Reals
from ...text.words import Words, counted, with_article
from ..machine import History
from ..stories import Story

#: An arm left after at most this many pulls was dropped on thin evidence.
THIN_EVIDENCE = 3
#: It counts as dropped if it is then left for good, or for this share of the game.
LONG_ABSENCE = 0.25
#: An arm with more than this many times the pulls of the leader is not being explored.
WELL_KNOWN = 2


@dataclass(frozen=True)
class Habit:
    sentence: str
    #: The regret of the pulls that it marks.
    cost: float
    pulls: Flags


class Motives(NamedTuple):
    """Every pull is flagged in exactly one."""

    #: The arm had not been tried.
    first: Flags
    #: It had the best average so far or, with a context, the best fitted line there.
    exploited: Flags
    #: It was behind, but far better known than the leader, or the one settled on for good.
    stayed: Flags
    #: It was behind, and got another chance.
    retried: Flags

    @property
    def explored(self) -> Flags:
        return self.first | self.retried


def motives(history: History) -> Motives:
    counts, totals = _before_each_pull(history)
    pulls = np.arange(len(history)), history.arms
    blind = history.machine.contexts is None
    averages = totals / np.maximum(counts, 1) if blind else _fitted_before_each_pull(history)
    averages = np.where(counts > 0, averages, -np.inf)
    leading = np.isclose(averages, averages.max(axis=1, keepdims=True), rtol=1e-12, atol=0)
    first = counts[pulls] == 0
    behind = ~(first | leading[pulls])
    known = counts[pulls] > WELL_KNOWN * (counts * leading).max(axis=1)
    stayed = behind & (known | _settled(history))
    return Motives(first, ~(first | behind), stayed, behind & ~stayed)


def exploring(history: History, story: Story) -> str:
    found, words = motives(history), _words(history, story)
    first, exploited, stayed, retried = (int(flags.sum()) for flags in found)
    arm, average = words.arm_noun, _evidence(history, words)
    how = counted(first, "first try", "first tries")
    if retried:
        how += f", and {counted(retried, 'return')} to {with_article(arm)} that was behind"
    kept = np.unique(history.arms[found.stayed])
    which = words.arm(kept[0]) if len(kept) == 1 else with_article(arm)
    parts = [
        f"You explored on {first + retried} of {words.pulls_of(len(history))}: {how}.",
        f"On {exploited} you exploited: you took the best {average} so far." * bool(exploited),
        f"On {stayed} you stuck with {which} although another had a better {average}."
        * bool(stayed),
    ]
    return " ".join(filter(None, parts))


def costliest_habit(history: History, story: Story) -> str:
    worst = [f"Your costliest habit was {habit.sentence}" for habit in habits(history, story)]
    return worst[0] if worst else "No choice of yours added any regret."


def habits(history: History, story: Story) -> list[Habit]:
    """Every pull that lost something, sorted under one habit; the costliest comes first."""
    words, pulled, left = _words(history, story), motives(history), history.gaps > 0
    arm, average = words.arm_noun, _evidence(history, words)
    trusted = "was not the best" if history.machine.still else "was not the best at the time"
    suspects = [
        (f"trying {arm}s for the first time, which is the price of finding out", pulled.first),
        *_neglect(history, words),
        (f"trusting the {arm} with the best {average} when it {trusted}", pulled.exploited),
        (f"sticking with {with_article(arm)} while another had a better {average}", pulled.stayed),
        (f"going back to {arm}s that already looked worse", pulled.retried),
    ]
    found = []
    for name, marked in suspects:
        pulls, left = marked & left, left & ~marked
        if pulls.any():
            cost = float(history.gaps[pulls].sum())
            misses = f"{words.pulls_of(int(pulls.sum()))} that missed the best {arm}"
            told = f"{name}: a regret of {story.size(cost, words)}, from {misses}."
            found.append(Habit(told, cost, pulls))
    return sorted(found, key=lambda habit: -habit.cost)


def _words(history: History, story: Story) -> Words:
    return story.words(history.machine.problem, revealed=True)


def _evidence(history: History, words: Words) -> str:
    return "average" if history.machine.contexts is None else f"fit for the {words.context.noun}"


def _settled(history: History) -> Flags:
    """The unbroken run of pulls that ends the game, if its arm was pulled more than any other."""
    last, counts = history.arms[-1], history.counts
    ending: Flags = np.logical_and.accumulate(history.arms[::-1] == last)[::-1]
    return ending if np.count_nonzero(counts >= counts[last]) == 1 else np.zeros_like(ending)


def _neglect(history: History, words: Words) -> list[tuple[str, Flags]]:
    """The pulls made while the best arm was left aside without a fair trial."""
    means, steps = history.machine.means[0], np.arange(len(history))
    best = int(means.argmax())
    if not history.machine.still or np.count_nonzero(means == means[best]) > 1:
        return []
    name, tried = f"{words.arm(best)}, the best one", np.flatnonzero(history.arms == best)
    if not len(tried):
        return [(f"never trying {name}", steps >= 0)]
    returns = np.r_[tried[1:], len(history)]
    last = int((returns - tried)[:THIN_EVIDENCE].argmax())
    away = (tried[last] < steps) & (steps < returns[last])
    if returns[last] < len(history) and away.mean() < LONG_ABSENCE:
        return []
    paid = history.paid_by(best)[: last + 1]
    bad = "unlucky " if (average := float(paid.mean())) < means[best] else ""
    evidence = counted(len(paid), bad + words.pull, bad + words.pulls)
    return [(f"dropping {name}, after {evidence} (average {words.value(average)})", away)]


def _before_each_pull(history: History) -> tuple[Reals, Reals]:
    """Each arm's count and total, ``(step, arm)``, as they stood before that step."""
    pulled = np.zeros((len(history) + 1, history.machine.arms))
    pulled[np.arange(1, len(history) + 1), history.arms] = 1
    paid = pulled * np.r_[0, history.rewards][:, None]
    return pulled.cumsum(axis=0)[:-1], paid.cumsum(axis=0)[:-1]


def _fitted_before_each_pull(history: History) -> Reals:
    """``(step, arm)``: the linear agents' estimates at each step's context, had they played so."""
    machine, conditions = history.machine, history.machine.problem.conditions(1)
    assert machine.contexts is not None
    phi = np.c_[np.ones(len(history)), machine.contexts[: len(history)]]
    pulled = np.eye(machine.arms)[history.arms]
    squares = np.einsum("ta,ti,tj->taij", pulled, phi, phi)
    products = np.einsum("ta,ti,t->tai", pulled, phi, history.rewards - conditions.centre)
    gram, b = (added.cumsum(axis=0) - added for added in (squares, products))
    gram += LinearGreedy().resolved(conditions)["ridge"] * np.eye(phi.shape[1])
    theta = np.linalg.solve(gram, b[..., None])[..., 0]
    fitted: Reals = conditions.centre + np.einsum("tai,ti->ta", theta, phi)
    return fitted
