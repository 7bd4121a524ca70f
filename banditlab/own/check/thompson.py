"""Thompson sampling: each arm is taken as often as its belief would give the highest draw."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Reals
from ..faults import AgentError
from . import beliefs
from .beliefs import Belief
from .estimates import parting_by_estimates
from .evidence import (
    SURE,
    SUSPECT,
    Misfit,
    Situation,
    climb,
    likelihood,
    misfit,
    parting_by_shares,
    rounded,
    strongest,
)
from .report import Finding
from .subject import BERNOULLI, GAUSSIAN, Problem, Record, Subject


class Fit(NamedTuple):
    belief: Belief
    point: Reals
    score: float

    def chances(self, record: Record) -> Reals:
        return self.belief.chances(record, self.point)


def examine(subject: Subject, effort: int) -> Finding:
    """Beta beliefs are tried on rewards of 0 and 1, and then Gaussian ones on real rewards."""
    binary = subject.play(2, 40, 400 * effort, [BERNOULLI], watched=4)
    beta = _best(binary, [beliefs.beta(lambda r: (r.total, r.count - r.total))])
    if finding := _miscounted(binary, beta):
        return finding
    as_beta = cache(lambda: _judge(subject, binary, beta, beliefs.beta_mistakes(), effort))
    could_be_beta = beta.score > _best(binary, list(beliefs.gaussians())[:2]).score - 3
    if could_be_beta and as_beta().verdict == "pass":
        return as_beta()
    if subject.tosses_coins(binary):
        return Finding("unsure", "it turns even a reward of 0 or 1 into a random win or loss")
    try:
        if not subject.reads_sizes():
            return as_beta()
        real = subject.play(2, 60, 240 * effort, _at_its_scale(subject), watched=4)
    except AgentError as failed:
        beta_draw = re.search("(?i)beta|gamma", f"{failed.code} {failed.failure.message}")
        if failed.failure.fatal or not (could_be_beta or beta_draw or failed.refuses):
            raise
        return as_beta()
    if finding := _mean_out_of_step(real):
        return finding
    gaussian = _best(real, beliefs.gaussians())
    finding = _judge(subject, real, gaussian, beliefs.gaussian_mistakes(), effort)
    unexplained = finding.verdict == "fail" and not finding.explanation
    return as_beta() if unexplained and could_be_beta and as_beta().explanation else finding


def _miscounted(record: Record, accepted: Fit) -> Finding | None:
    """Counting each win twice hardly shows in choices, but a tally of its own may show it."""
    tallies = {"successes": record.total, "failures": record.count - record.total}
    for what, due in tallies.items():
        weights, seen = {}, due[..., : record.watched.choices.shape[1]]
        for name, table in record.played.tables.items():
            rise = table - table[:, :1]
            if (weight := rise.sum() / seen.sum()) > 0 and np.allclose(rise, weight * seen):
                weights[round(float(weight), 6)] = name, table
        if not weights or 1 in weights:
            continue
        weight, (name, table) = weights.popitem()
        scaled = tuple(each * (weight if each is due else 1) for each in tallies.values())
        if _best(record, [beliefs.beta(lambda _, scaled=scaled: scaled)]).score > accepted.score:  # type: ignore[misc]
            ours = table[:, :1] + seen
            parting = parting_by_estimates(record, name, table, ours, f"tally of {what}")
            return Finding("fail", f"each of its {what} counts for {weight:g}, not 1", "", parting)
    return None


def _mean_out_of_step(record: Record) -> Finding | None:
    """The prior must count for as many pulls in the mean as in the width. Choices hardly tell."""
    means, widths, n, total = {}, [], record.watched.count, record.watched.total
    for name, table in record.played.tables.items():
        moved = table - table[:, :1]
        weight = np.sum((total - table * n) * moved) / np.sum(moved**2)
        if weight > 0.01 and np.allclose(table * (n + weight), total + weight * table[:, :1]):
            means[name] = float(weight)
        for precision in (table, 1 / table, table**-2.0):
            rise = np.sum(precision - precision[:, :1]) / n.sum()
            shape = np.isclose(rise, 0.5)  # of a gamma belief about the noise
            if rise > 0 and not shape and np.allclose(precision, precision[:, :1] + rise * n):
                widths += [pulls] if (pulls := precision[0, 0, 0] / rise) > 0.01 else []
    if len(means) != 1 or not widths:
        return None
    [(name, weight)], pulls = means.items(), widths[0]
    if np.isclose(widths, weight, rtol=0.01).any():
        return None
    own = record.played.tables[name]
    due = (total + pulls * own[:, :1]) / (n + pulls)
    told = f"its prior has the weight {weight:.3g} in the mean, but {pulls:.3g} in the width"
    parting = parting_by_estimates(record, name, own, due, "posterior mean")
    why = "In a posterior, the old mean is weighed by the precision from before this pull."
    return Finding("fail", told, why if np.isclose(weight, pulls + 1) else "", parting)


def _at_its_scale(subject: Subject) -> list[Problem]:
    """Ordinary problems, and calm ones whose gaps are as wide as its beliefs seem to be."""
    trial = subject.play(2, 30, 60, [Problem("", 0, scale, scale) for scale in (1, 0.2, 0.04)])
    width = float(np.clip(np.exp(_best(trial, list(beliefs.gaussians())[:2]).point[0]), 0.01, 3))
    calm = (
        Problem(f"calm rewards, gaps near {rounded(width * gap)}", 0, width * gap, width * gap / 3)
        for gap in (0.05, 0.15, 0.4)
    )
    return [*GAUSSIAN, *calm]


def _sane(record: Record, fit: Fit) -> bool:
    """A prior that drowns all rewards, or a belief with no width, fits only in name."""
    chances = fit.chances(record)
    learns = fit.score > likelihood(record, 0 * chances + 1 / record.arms) + 2 * SURE
    draws = (chances.min(axis=0) > 0.05)[record.count.min(axis=0) > 0].sum() > 100
    if record.problems == [BERNOULLI] and (strongest := np.exp(fit.point).max()) > 12:
        return any(0.6 < number / strongest < 1.6 for number in record.numbers)
    return bool(learns and draws)


def _judge(
    subject: Subject, record: Record, best: Fit, mistakes: Iterator[Belief], effort: int
) -> Finding:
    usual = _at(record, best.belief, np.array(best.belief.start, float))
    shown, best = record, _tidied(record, best) if _sane(record, best) else usual
    told, found = best.belief.told(best.point), _misfit(record, best)
    if found.strength < SURE and not best.belief.rough:
        found = max(found, _beyond(record, best), key=lambda each: each.strength)
    if found.strength < SUSPECT:
        shown = subject.play(5, 50, 40 * effort, record.problems)
        shown.allow_warm_up_of(record)
        found = _misfit(shown, best)
        if found.strength < SUSPECT + 2:
            parts = [f"Thompson sampling with {told}", *record.warm_up_told]
            return Finding("pass", ", ".join(parts))
    rival = _best(record, mistakes)
    named = rival.score > best.score + SUSPECT and _misfit(record, rival).strength < SUSPECT
    if found.strength < SURE and not (named and rival.score > best.score + 2 * SURE):
        return found.doubt
    parting = parting_by_shares(subject, shown, best.chances(shown), found)
    explanation = rival.belief.told(rival.point) if named else ""
    note = f"The nearest accepted definition has {told}."
    finding = Finding("fail", str(found), explanation, parting, (note,))
    rough = best.belief.rough and not named and abs(found.observed - found.expected) < 0.03
    return replace(finding, verdict="unsure") if rough else finding


def _beyond(record: Record, fit: Fit) -> Misfit:
    """How much better a belief does that may narrow at another rate, which a prior can mask."""
    chances = fit.chances(record)
    start = (*fit.point, 0.0, 0.0) if record.problems == [BERNOULLI] else (*fit.point, 0.0)
    wider = _best(record, [fit.belief._replace(start=start)])
    favoured = wider.chances(record) > chances
    situation = "the arm that a belief narrowing at another rate favours"
    found = strongest(record, chances, [Situation(situation, favoured)], record.in_earnest)
    marked = np.abs(wider.point[len(fit.point) :]).max() > 0.2
    return replace(found, strength=(wider.score - fit.score - 1) * marked)


def _tidied(record: Record, fit: Fit) -> Fit:
    """The fit with a whole number as its prior mean, if that does about as well."""
    tidied = _at(record, fit.belief, np.append(fit.point[:2], np.round(fit.point[2:]) + 0))
    return tidied if tidied.score > fit.score - 5 else fit


def _at(record: Record, belief: Belief, point: Reals) -> Fit:
    return Fit(belief, point, likelihood(record, belief.chances(record, point)))


def _misfit(record: Record, fit: Fit) -> Misfit:
    return misfit(record, fit.chances(record), record.average)


def _best(record: Record, families: Iterable[Belief]) -> Fit:
    """Later families must do clearly better than earlier ones."""
    best = None
    for belief in families:

        def score(point: Reals, belief: Belief = belief) -> float:
            inside = np.abs(point[:2]).max() < belief.reach
            return _at(record, belief, point).score if inside else -np.inf

        fit = Fit(belief, *climb(score, belief.start))
        best = fit if best is None or fit.score > best.score + 4 else best
    assert best
    return best
