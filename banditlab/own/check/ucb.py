"""UCB: an arm with the highest Q + c·bonus. Each choice confines c; one c must suit them all."""

import math
from typing import Any

import numpy as np

from ...agents.explain.pictures import Bonuses
from ...numerics.arrays import Reals
from ...text.words import percent, written
from ..faults import AgentError
from . import estimates
from .estimates import CLOSE, Estimator
from .evidence import first, rounded, shares_side
from .report import Finding, Parting, Side
from .subject import HORIZON, Record, Subject
from .ucb_indices import BOUNDLESS, TINY, Bonus, Fit, accepted_bonuses, fit, mistaken_indices
from .ucb_relatives import fitting_relative


def examine(subject: Subject, effort: int) -> Finding:
    try:
        finding = _examine(subject)
    except AgentError as failed:  # some relatives have no index for rewards outside [0, 1]
        if failed.failure.fatal or not (name := fitting_relative(subject)):
            raise
        return Finding("pass", name)
    name = "" if finding.verdict == "pass" else fitting_relative(subject)
    return Finding("pass", name) if name else finding


def _examine(subject: Subject) -> Finding:
    record = subject.play(5, 150, 24, watched=4)
    estimator, bonus, best = _nearest(record)
    if not best.misses:  # so far; now with other numbers of arms, and for longer
        for other in (subject.play(2, 100, 12, watched=4), subject.play(10, HORIZON, 4)):
            other.allow_warm_up_of(record)
            values = estimator.on(other)
            fits = (fit(other, values, each.table) for each in accepted_bonuses(other))
            if (again := min(fits, key=lambda each: each.misses)).misses:
                return _difference(other, estimator, bonus, again)
    if best.misses:
        return _difference(record, estimator, bonus, best)
    if best.c < 0.01 or not fit(record, best.values, 0 * best.bonus).misses:
        told = "it takes the best estimate, with no bonus at all"
        return _shown_against_textbook(record, told, "", best._replace(c=0))
    if best.c > 200:
        return _shown_against_textbook(record, "its estimates have no say in its choices")
    parts = [f"UCB with the bonus {bonus.name}", f"c ≈ {rounded(best.c)}", *estimator.told]
    summary = ", ".join(parts + record.warm_up_told * (record.warm_up > 1))
    if bonus.form == "constant" and not _is_confidence_level(record, best.c):
        why = "Without ln t, an arm that was unlucky at first may never be tried again."
        return _shown_against_textbook(record, "its bonus does not grow with t", why, best)
    if bonus.form == "ln t" and (why := _other_base(record, best.c)):
        return Finding("unsure", f"it is {summary}, but that c is no number that it holds", why)
    fixed = ("Its bonus has a fixed confidence level in place of ln t, as in UCB(δ).",)
    return Finding("pass", summary, notes=fixed if bonus.form == "constant" else ())


def _nearest(record: Record) -> tuple[Estimator, Bonus, Fit]:
    """The first accepted definition that suits every choice, or else the one that suits most."""
    bonuses, candidates = list(accepted_bonuses(record)), estimates.accepted(record)
    plain, values = next(candidates)
    estimator, bonus = plain, bonuses[0]
    best = fit(record, values, bonus.table)
    for _ in range(2):
        for rival in bonuses:
            if best.misses and _nearer(other := fit(record, best.values, rival.table), best):
                if other.misses and rival.form == "ln ln t":  # no student was aiming for that
                    continue
                bonus, best = rival, other
        for each, values in candidates if best.misses else ():
            if best.misses and _nearer(other := fit(record, values, best.bonus), best):
                estimator, best = each, other
        if estimator is plain:
            break
    return estimator, bonus, best


def _nearer(other: Fit, best: Fit) -> bool:
    return other.misses < 0.8 * best.misses and (other.c > 0.01 or not other.misses)


def _is_confidence_level(record: Record, c: float) -> bool:
    """Whether c is √(a·ln(1/δ)) for a δ, or a number of steps, that it holds."""
    sizes = [max(x, 1 / x) for x in (*record.numbers, HORIZON) if x >= 20 or 1e-30 < x <= 0.1]
    factors = {0.5, 1, 1.5, 2, 3, 4, 6, 8}
    factors |= {m * x**p for x in record.numbers if 0 < x < 20 for p in (1, 2) for m in (1, 2)}
    logs = [math.log(size * m) for size in sizes for m in (1, 2, record.arms, 2 * record.arms)]
    levels = (math.isclose(c * c, a * x, rel_tol=0.004) for a in factors for x in logs)
    return not _holds(record, c, 0.002) and any(levels)


def _holds(record: Record, c: float, tolerance: float) -> bool:
    """Whether c is a number of its own, outside the root or under it."""
    held = (x**power for x in record.numbers if x > 0 for power in (1, 0.5))
    return any(math.isclose(c, x, rel_tol=tolerance) for x in held)


def _other_base(record: Record, c: float) -> str:
    """Why c is not its own number, if another logarithm's base accounts for that."""
    bases = (b for b in (math.e, 10, 2) if _holds(record, c * math.sqrt(math.log(b)), 0.004))
    told = "That is what a logarithm to base 10 gives. ln is the natural one: np.log."
    return told if next(bases, None) == 10 else ""


def _explain(record: Record, best: Fit) -> tuple[str, Fit | None]:
    """A named mistake and, if that gives every one of its choices, the indices that follow."""
    for told, values, bonus in mistaken_indices(record):
        if not (rival := fit(record, values, bonus)).misses and rival.c > 0.01:
            return told, rival
    index = best.indices.max(axis=0)
    if (record.count.min(axis=0)[best.wrong] == 0).all():
        return "It goes wrong only while an arm is untried. Such arms come first.", None
    if (index[best.wrong] <= 0).all():
        told = "It goes wrong only when no index is above 0: start the search for the best at −∞."
        return told, None
    return "", None


def _difference(record: Record, estimator: Estimator, bonus: Bonus, best: Fit) -> Finding:
    (explanation, rival), share = _explain(record, best), best.misses / record.in_earnest.sum()
    average = record.watched.average
    own = estimates.own_estimates(record, lambda q: -np.nan_to_num(abs(q - average), nan=9).mean())
    if own and (named := estimates.named_by_table(record, own[1])):
        parting = estimates.parting_by_estimates(record, *own, record.average)
        return Finding("fail", "its estimates follow no accepted rule", named, parting)
    if rival or best.c < 0.01 or share > 0.5:
        told = "no bonus that is accepted gives its choices"
        return _shown_against_textbook(record, told, explanation, rival)
    told = (
        f"the nearest one, with the bonus {bonus.name}, c ≈ {rounded(best.c)} and "
        f"{estimator.name}, takes another arm in {percent(share, 1)} of its steps"
    )
    slight = (best.indices.max(axis=0) - record.at_choice(best.indices))[best.wrong].max() < 0.02
    verdict: Any = "unsure" if slight and not explanation else "fail"
    return Finding(verdict, told, explanation, _parting(record, best))


def _shown_against_textbook(
    record: Record, told: str, explanation: str = "", rival: Fit | None = None
) -> Finding:
    """The `rival` gives all of its choices. Both get the same c, so that one thing differs."""
    bonus = np.sqrt(np.log(record.t) / (record.count + TINY))
    c = (rival or fit(record, record.average, bonus)).c
    textbook = Fit(c if 0.1 < c < 10 else 2.0, None, record.average, bonus)
    lags = record.at_choice(textbook.indices) < textbook.indices.max(axis=0) - CLOSE
    wrong = record.in_earnest & lags
    parting = _parting(record, textbook._replace(wrong=wrong), rival) if wrong.any() else None
    return Finding("fail", told, explanation, parting)


def _own_indices(record: Record) -> tuple[str, Reals] | None:
    """A table whose highest entry it always takes, filled in before it chooses or as it does."""
    for name, table in record.played.tables.items():
        for index in (table[:, :-1], table[:, 1:]):
            steps, runs = index.shape[1:]
            taken = np.where(record.taken[:, :steps, :runs], index, -np.inf).max(axis=0)
            late = slice(2 * record.arms, None)
            if (taken >= index.max(axis=0))[late].all() and (index % 1 > 0).any():
                return f"your {name}", index
    return None


def _parting(record: Record, best: Fit, rival: Fit | None = None) -> Parting:
    own, wrong = _own_indices(record), best.wrong
    if own and (watched := wrong[: own[1].shape[1], : own[1].shape[2]]).any():
        wrong = watched
    else:
        own = rival and ("indices that give your choices", rival.indices)
    step, run = first(wrong)
    count, chosen = record.count[:, step, run], int(record.choices[step, run])

    def side(caption: str, indices: Reals, values: Reals) -> Side:
        index = indices[:, step, run]
        index = np.where(np.abs(index) > BOUNDLESS, np.copysign(np.inf, index), index)
        estimate = np.where(np.isinf(index), np.nan, estimates.shown(values[:, step, run]))
        return Side(caption, index, Bonuses(count=count, estimate=estimate, index=index))

    ours = side("the definition’s indices", best.indices, best.values)
    told = (
        f"It takes arm {chosen + 1}. With c = {rounded(best.c)}, the definition gives that arm "
        f"{written(ours.values[chosen], 3)}, and takes arm {ours.values.argmax() + 1}, "
        f"at {written(ours.values.max(), 3)}."
    )
    theirs = shares_side("your agent’s choice", (np.arange(record.arms) == chosen) * 1.0, count)
    if own and own[1][:, step, run].min() > -BOUNDLESS:  # −∞ has no picture
        theirs = side(*own, (rival or best).values)
    return Parting(*record.place(step, run), told, ours, theirs)
