"""ε-greedy: with a chance ε that never grows any arm, and otherwise one with the best estimate."""

import math
from collections.abc import Iterator
from dataclasses import replace
from statistics import NormalDist
from typing import Any

from ...numerics.arrays import Reals
from ...text.words import brief
from ..faults import AgentError
from . import estimates
from .epsilon_shadow import Shadow
from .estimates import Estimator
from .evidence import SURE, SUSPECT, Misfit, Situation, parting_by_shares, rounded, strongest
from .report import Finding
from .subject import HORIZON, Record, Subject

_TIES = (
    "argmax and max take the same one of equal values every time. Pick among them at random: "
    "rng.choice(np.flatnonzero(values == values.max()))."
)


def examine(subject: Subject, effort: int) -> Finding:
    record = subject.play(5, 200, 60 * effort, watched=4)
    estimator, shadow = _nearest(record)
    if effort == 1 and 0 < shadow.epsilon < 0.03:
        return Finding("unsure", "it explores too seldom to be measured")
    if (found := shadow.misfit()).strength > SUSPECT:
        return _difference(subject, shadow, found)
    notes = []
    if (found := shadow.tie_misfit()).strength > SUSPECT:
        finding = _difference(subject, shadow, found)
        if isinstance(estimator.start, str):
            notes.append(f"On rewards of 0 or 1 estimates can tie, and it favours one arm. {_TIES}")
        elif record.warm_up or (estimator.start > 1e6 and shadow.strays.any()):
            return replace(finding, verdict="unsure")
        else:
            return finding
    pair = subject.play(2, 200, 24 * effort)
    long = subject.play(10, HORIZON, 4)
    for each in (pair, long):
        each.allow_warm_up_of(record)
    others = [Shadow(each, estimator.on(each)) for each in (pair, long)]
    for other in others:
        if (found := other.misfit()).strength > SUSPECT + 3:
            return _difference(subject, other, found)
    finding = _exploration(subject, estimator, shadow, *others)
    if finding.verdict == "pass":
        parts = ["ε-greedy", finding.summary, *estimator.told, *record.warm_up_told]
        return Finding("pass", ", ".join(parts), notes=(*finding.notes, *notes))
    return finding


def _nearest(record: Record) -> tuple[Estimator, Shadow]:
    """A less plain estimator must do clearly better."""
    shadows = ((each, Shadow(record, values)) for each, values in estimates.accepted(record))
    estimator, shadow = next(shadows)
    best = shadow.score()
    for each, other in shadows:
        if (score := other.score()) > best + 5:
            estimator, shadow, best = each, other, score
    return estimator, shadow


def _exploration(
    subject: Subject, estimator: Estimator, shadow: Shadow, pair: Shadow, long: Shadow
) -> Finding:
    """Whether ε itself makes sense, given that the choices follow some ε."""
    record, schedule, falls = shadow.record, shadow.schedule, shadow.falls
    if not shadow.strays[10:].any() and not long.strays[20:].any():
        return _never_explores(subject, estimator, shadow)
    late = long.rate(slice(-300, None))
    if late > 0.93:
        told = "it chooses at random, however much it has learnt"
        if _falls_late(subject, estimator):
            return Finding("pass", f"ε falling from 1 only after {HORIZON} steps")
        if not falls and not _is_falling(long.record, shadow.epsilon):
            return _against(subject, shadow, told, 0.1, _misread(record, shadow.epsilon, 0.02)[1])
        return Finding("unsure", f"after {HORIZON} steps it still explores nearly always")
    seen, due = pair.strays.sum(), float(pair.room @ schedule[:, 0])
    # Over 2 arms, not 5, a worse arm gets 1.6 times as much.
    gain = seen * math.log(1.6) - 0.6 * due
    if gain > 4 and seen < 2 * due and (falls or not _holds(record, shadow.epsilon, 0.04)):
        told = "it never takes the greedy arm when it explores"
        skips = "It explores only among the other arms. With chance ε, any arm may be taken."
        finding = _against(subject, pair, told, schedule * 0.8, skips)
        return finding if gain > SUSPECT else replace(finding, verdict="unsure")
    if falls or long.falls or _is_falling(long.record, shadow.epsilon):
        start = shadow.rate(slice(20)) or shadow.epsilon
        return Finding("pass", f"ε falling from about {rounded(start)} to {rounded(late)}")
    told = f"it explores with ε ≈ {rounded(shadow.epsilon)}"
    if seen > 1.8 * due + 20 and (meant := _holds(record, shadow.epsilon * record.arms, 0.15)):
        why = f"That is {brief(meant)}/k. ε is the chance of exploring at all, not of each arm."
        return _against(subject, shadow, told, meant, why)
    return _constant(subject, shadow, told)


def _falls_late(subject: Subject, estimator: Estimator) -> bool:
    """A schedule such as min(1, ck/d²t) explores for thousands of steps before it gives way."""
    try:
        record = subject.play(2, 8000, 2, subject.problems[:1])
    except AgentError as failed:  # it was promised fewer steps
        if failed.failure.fatal:
            raise
        return False
    shadow = Shadow(record, estimator.on(record))
    return shadow.falls and shadow.misfit().strength < SUSPECT


def _constant(subject: Subject, shadow: Shadow, told: str) -> Finding:
    """Any constant ε fits some definition, so it must also be the one that the code holds."""
    record, epsilon = shadow.record, shadow.epsilon
    slack = 4 * math.sqrt(epsilon / shadow.room.sum() * (1.25 - epsilon)) + 0.01 * epsilon
    if (held := _holds(record, epsilon, slack / epsilon)) and epsilon < 0.65:
        before, after = record.played.numbers, record.played.final_numbers
        for name in (n for n, x in before.items() if x == held and after.get(n, x) < x / 2):
            why = f"Its {name} falls from that value, but has no effect on how often it explores."
            return Finding("unsure", f"it explores with a constant ε ≈ {rounded(held)}", why)
        return Finding("pass", f"ε ≈ {rounded(held)}")
    meant, explanation = _misread(record, epsilon, slack)
    if explanation and not held:
        return _against(subject, shadow, told, meant, explanation)
    derived = [x for n in record.numbers if n > 0 for x in (1 - n, 1 / n, 1 / math.sqrt(n))]
    if epsilon < 0.35 and (not record.fractions or any(abs(x - epsilon) < slack for x in derived)):
        return Finding("pass", f"ε ≈ {rounded(epsilon)}")
    if held:
        return Finding("unsure", f"{told}, which is most of the time")
    told += ", which is no number that it holds"
    if epsilon < 0.35:
        return Finding("unsure", told)
    return _against(subject, shadow, told, min(record.fractions, default=0.1))


def _holds(record: Record, epsilon: float, share: float) -> float | None:
    """The number of its own that this ε is, as a fraction or in per cent."""
    held = record.fractions
    if 100 in record.numbers or 99 in record.numbers:
        held += [n / 100 for n in record.numbers if n in (1, 5, 10, 15, 20, 25, 30)]
    nearest = min(held, key=lambda x: abs(x - epsilon), default=math.inf)
    return nearest if abs(nearest - epsilon) <= share * epsilon else None


def _is_falling(record: Record, epsilon: float) -> bool:
    """Whether a number of its own starts near this ε and shrinks, too slowly to show in choices."""
    before, after = record.played.numbers, record.played.final_numbers
    near = (name for name, x in before.items() if 0.8 * epsilon < x <= min(1, 1.3 * epsilon))
    return any(0.5 < after.get(name, 0) / before[name] < 1 for name in near)


def _misreadings(record: Record) -> Iterator[tuple[float, float, str]]:
    """An ε that it holds, the rate at which a slip would have it explore, and that slip."""
    below = NormalDist().cdf
    for x in record.fractions:
        held = brief(x)
        normal = (
            f"That is what comes of testing {held} against a normal draw, such as randn(). "
            "It takes a uniform one: rng.random()."
        )
        yield from ((min(x, 1 - x), rate, normal) for rate in (below(x), below(-x), below(x - 1)))
        if x < 0.5:
            yield x, 1 - x, f"That is 1 − {held}: the test for exploring is the wrong way round."
            yield x, x * x, f"That is {held} squared, as if two draws both had to fall below it."


def _misread(record: Record, epsilon: float, slack: float) -> tuple[float, str]:
    """The ε that it meant and the slip that made this one of it, if any slip does."""
    near = [(abs(rate - epsilon), told, meant) for meant, rate, told in _misreadings(record)]
    miss, told, meant = min(near, default=(slack, "", 0))
    return meant, told if miss < slack else ""


def _never_explores(subject: Subject, estimator: Estimator, shadow: Shadow) -> Finding:
    record = shadow.record
    optimistic = not isinstance(estimator.start, str) and 1 <= estimator.start < 1e6
    if optimistic and not shadow.strays.any():
        settings = [x for name, x in record.played.numbers.items() if name[0] != "#" and 0 < x < 1]
        if len(settings) <= record.fractions.count(estimator.step or 0):
            return Finding("pass", "ε = 0", notes=("Only its optimistic start makes it explore.",))
    told = "it stops exploring within ten steps" if shadow.strays.any() else "it never explores"
    return _against(subject, shadow, told, 0.1)


def _against(subject: Subject, shadow: Shadow, told: str, epsilon: Any, why: str = "") -> Finding:
    """A failure, shown against the ε that it should have."""
    record, chances = shadow.record, shadow.chances(epsilon)
    found = strongest(record, chances, [Situation("a greedy arm", shadow.greedy)], shadow.counted)
    return Finding("fail", told, why, parting_by_shares(subject, record, chances, found))


def _difference(subject: Subject, shadow: Shadow, found: Misfit) -> Finding:
    if found.strength < SURE:
        return found.doubt
    record, explanation = shadow.record, ""
    if shadow.rises():
        return _against(subject, shadow, "it explores more as it goes on, not less", 0.1)

    def leads(table: Reals) -> float:
        return float((table.argmax(axis=0) == record.watched.choices).mean())

    own = estimates.own_estimates(record, leads)
    if own and leads(own[1]) >= leads(shadow.values[..., : own[1].shape[2]]):
        explanation = estimates.named_by_table(record, own[1])
        due = estimates.AVERAGES.on(record) if explanation else shadow.values
        if parting := estimates.parting_by_estimates(record, *own, due):
            return Finding("fail", "its estimates follow no accepted rule", explanation, parting)
    parting = parting_by_shares(subject, record, shadow.chances(), found)
    return Finding("fail", str(found), explanation or _explain(shadow, found), parting)


def _explain(shadow: Shadow, found: Misfit) -> str:
    record, best = shadow.record, shadow.score()
    if found.situation.about == "ties" and found.observed > 1 - shadow.epsilon - 0.1:
        return f"Ties are not broken at random. {_TIES}"
    if found.situation.about == "one arm" and found.observed == 0:
        return "One arm is never explored. randint and integers differ on including the upper end."
    rivals = [("It takes the lowest estimate, not the highest.", -record.average)]
    for told, values in (*rivals, *estimates.mistaken(record)):
        rival = Shadow(record, values)
        if rival.score() > best + SURE and rival.misfit().strength < SUSPECT:
            return told
    return ""
