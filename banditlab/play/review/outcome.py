"""How a finished game came out, in sentences: the best arm, your place, regret and luck."""

from collections.abc import Collection, Sequence

from ...problems.best_arms import best_throughout, reigns
from ...text.words import Words, counted, listed, ordinal, sentence, times
from ..game import Aid
from ..machine import History, Machine
from ..stories import Story

_TIE = 1e-9
_AIDS: dict[Aid, str] = {
    "rivals": "in sight of {your} rivals",
    "advice": "with advice",
    "undo": "with Undo",
    "truth": "after seeing the truth",
    "restart": "on a machine that {you} had played before",
}


def place(score: float, others: Sequence[float]) -> str:
    """Such as 3rd or joint 1st, where a higher score is better."""
    ahead = sum(other > score + _TIE for other in others)
    return "joint " * any(abs(other - score) <= _TIE for other in others) + ordinal(ahead + 1)


def headline(you: History, rivals: Sequence[History], words: Words) -> str:
    machine, best = you.machine, best_throughout(you.machine.problem, you.machine.means)
    came = f"came {place(you.total, [r.total for r in rivals])} of {len(rivals) + 1}"
    if len(best) == machine.arms:
        return f"All {words.arm_noun}s were equally good." + f" You {came}." * bool(rivals)
    if len(best):
        hits, them = int(you.counts[best].sum()), "it" if len(best) == 1 else "them"
        named = f"{words.arm_noun}s {listed([str(arm + 1) for arm in best])} were"
        truth = f"{words.arm(best[0])} was" if len(best) == 1 else named
        truth += " best" if machine.movable else " best overall"
    elif machine.contexts is not None:
        hits, them = int((you.gaps <= 0).sum()), "the best one"
        truth = f"the best {words.arm_noun} depended on the {words.context.noun}"
    else:
        hits, them = int((you.gaps <= 0).sum()), "the best of the moment"
        truth = f"the best {words.arm_noun} changed as you played"
    did = f"{words.pulled} {them} {times(hits)}" if hits else f"never {words.pulled} {them}"
    return f"{sentence(truth)}. You {did}{f' and {came}' * bool(rivals)}."


def best_by_context(machine: Machine, words: Words) -> str:
    """Where each arm leads, on a machine with one feature."""
    assert machine.weights is not None
    names, found = words.context, reigns(machine.weights)
    if len(found) == 1:
        return f"{sentence(words.arm(found[0][0]))} is best whatever the {names.noun}."
    spans = [
        f"{words.arm(arm)} from {names.value(start)} to {names.value(end)}"
        for arm, start, end in found
    ]
    return f"The best is {listed(spans)}."


def price_of_blindness(you: History, story: Story, words: Words) -> str:
    """What the context was worth: the regret of the best single arm. Empty if there is none."""
    machine = you.machine
    regrets = (machine.benchmark[:, None] - machine.means)[: len(you)].sum(axis=0)
    if machine.contexts is None or regrets.min() <= _TIE:
        return ""
    return (
        f"Ignoring the {words.context.noun}, even the best single {words.arm_noun} "
        f"({regrets.argmin() + 1}) has a regret of {story.size(regrets.min(), words)}."
    )


def regret_defined(you: History, story: Story, words: Words) -> str:
    yours, s = f"your {counted(len(you), 'choice')}", "s" * (len(you) == 1)
    worse = f"longer {yours} take{s}" if words.minimise else f"less {yours} earn{s}"
    regret = round(you.regret, words.decimals)
    told = (
        f"Your regret is {story.size(regret, words)}: how much {worse}, "
        f"on average, than choosing {_ideal(you.machine, words)}."
    )
    return told + f" It is below 0: you beat every single {words.arm_noun}." * (regret < 0)


def place_by_regret(you: History, rivals: Sequence[History]) -> str:
    """Only where luck has changed your place."""
    by_regret = place(-you.regret, [-rival.regret for rival in rivals])
    same = by_regret == place(you.total, [rival.total for rival in rivals])
    return "" if same else f"By regret, which leaves luck out, you came {by_regret}."


def how_earned(aids: Collection[Aid], *, watched: bool = False) -> str:
    """Told to the player or, if `watched`, to whoever looks at their game."""
    had = listed([told for aid, told in _AIDS.items() if aid in aids])
    you, your = ("they", "their") if watched else ("you", "your")
    how = (had or "unaided, with {your} rivals covered").format(you=you, your=your)
    return f"{sentence(you)} played {how}."


def split(history: History, decimals: int) -> tuple[float, float, float]:
    """The best arm's average total, regret and good luck, rounded so as to make the total."""
    best = round(float(history.machine.benchmark[: len(history)].sum()), decimals)
    regret = round(history.regret, decimals)
    return best, regret, round(round(history.total, decimals) - best + regret, decimals)


def luck_told(you: History, story: Story, words: Words) -> str:
    luck, arm = split(you, words.decimals)[2], words.arm_noun
    told = "Luck played no part in your total."
    if luck:
        told = (
            f"You were {'lucky' if luck > 0 else 'unlucky'}: your total is "
            f"{story.size(abs(luck), words)} {'better' if luck > 0 else 'worse'} "
            "than the same choices give on average."
        )
    shared = f"At any one step, each {arm} is the same for all players"
    if not you.machine.by_step:
        shared = f"Each {arm} gives all players the same {words.reward_noun}s in the same order"
    return f"{told} {shared}, so luck differs only where choices do."


def _ideal(machine: Machine, words: Words) -> str:
    best = best_throughout(machine.problem, machine.means)
    if not len(best):
        when = "at every step" if machine.contexts is None else f"for each {words.context.noun}"
        return f"the best {words.arm_noun} {when}"
    return f"{words.arm(best[0]) if len(best) == 1 else f'a best {words.arm_noun}'} every time"
