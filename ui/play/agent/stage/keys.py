"""What stands around each kind of picture: its axis, its key, its rows of numbers, its reading."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from banditlab.agents.base import Phase
from banditlab.agents.explain.chances import drawn_chance
from banditlab.agents.explain.pictures import Bonuses, Estimates, Picture, Posteriors, Probabilities
from banditlab.numerics.arrays import Reals
from banditlab.play.moment import Moment, wins
from banditlab.plot import TRUTH, Line, Row
from banditlab.text.words import Words, brief, percent, sentence, written

from ....charts.scale import extent
from ....theme import YOU
from ...context_panels import TRUE_LINES, true_ends

Span = tuple[float, float]


def span_of(moments: Sequence[Moment], held: Span | None = None) -> Span:
    """An axis for moments with one kind of picture. One that is `held` stays if it can."""
    lows, highs = zip(*map(_own_span, moments), strict=True)
    low, high = min(lows), max(highs)
    if held and moments[0].step and not isinstance(moments[0].picture, Probabilities):
        spare = 0.04 * (high - low)
        inside = held[0] - spare <= low and high <= held[1] + spare
        if inside and high - low > 0.72 * (held[1] - held[0]):
            return held
    return low, high


def _own_span(moment: Moment) -> Span:
    """From what the agent has seen alone."""
    problem, pictures = moment.problem, (moment.before, moment.picture)
    if isinstance(moment.picture, Probabilities):
        most = max(p.probability.max() for p in pictures if isinstance(p, Probabilities))
        return 0.0, next((top for top in (0.25, 0.5) if most < top), 1.0)
    values = [part for picture in pictures for part in _rewards_in(picture, bool(moment.fits))]
    values += [np.arange(2.0)] if problem.bounded else []
    values += [part for part in (moment.truth, moment.samples) if part is not None]
    values += [] if moment.reward is None else [np.array([moment.reward])]
    values += _along_contexts(moment)
    least = 1.0 if problem.bounded else 4 * float(np.max(problem.conditions(1).noise))
    return extent([moment.words.shown(1) * part.ravel() for part in values], least)


def _along_contexts(moment: Moment) -> list[Reals]:
    """The bands, the pulls behind them, and the true lines if they are shown."""
    if not (moment.fits and moment.fits_before) or moment.past is None:
        return []
    both, weights = (moment.fits, moment.fits_before), moment.past.machine.weights
    truth = [] if moment.truth is None or weights is None else [true_ends(weights)]
    bands = [fits.estimate + side * fits.reach for fits in both for side in (-1, 1)]
    return [moment.past.rewards, *bands, *truth]


def axis_title(moment: Moment) -> str:
    if isinstance(moment.picture, Probabilities):
        return "Chance of being chosen"
    words = moment.words
    title, counting = sentence(words.reward_noun), moment.tale.counting
    if counting:
        title = sentence(f"{counting} per {words.pull}")
    elif words.unit:
        title += f" ({words.unit}{', lower is better' * words.minimise})"
    return title + f" {words.context.range}" * bool(moment.fits)


def key_of(moment: Moment) -> list[Line]:
    """What the marks mean, the most important first. It also names the formulas' letters."""
    picture, own = moment.picture, partial(Line, player=moment.player)
    level, bar = partial(own, width=3.5), partial(own, style="bars", opacity=0.3)
    dot = partial(Line, player=YOU, style="dots")
    match picture:
        case _ if moment.fits and moment.samples is None:
            key = [level("fit"), bar(moment.fits.band)]
            key += [dot("score")] if isinstance(picture, Bonuses) else []
            key += [] if moment.fits.drawn is None else [Line("one random draw", YOU, width=1.5)]
        case Probabilities():
            key = []
        case Bonuses():
            doubt = f"bonus, for doubt after N {moment.words.pulls}"
            key = [level(f"{picture.name} Q"), bar(doubt), dot("score")]
        case Estimates():
            key = [level(f"{picture.name} Q")]
            if guesses(moment).any():
                key.append(own("first guess, not yet tried", style="hollow"))
        case _:
            key = [own("belief about the mean, taller when less sure", style="violin")]
            if moment.samples is not None:
                key.append(dot("a draw that won"))
            elif np.isfinite(getattr(picture, "draw", np.nan)).any():
                key.append(dot("one random draw θ"))
    if moment.truth is not None and not isinstance(picture, Probabilities):
        where = "" if moment.context is None else f" {moment.words.context.at([moment.context])}"
        key += TRUE_LINES if moment.fits else [Line(f"true mean{where}", TRUTH, style="diamond")]
    if moment.step and moment.phase is Phase.UPDATE and moment.samples is None:
        key.append(own("before", style="dashes", width=1))
    pulls = dot(f"its {moment.words.pulls}", opacity=0.35, width=3.5)
    return [*key, pulls] if moment.fits and moment.past else key


def guesses(moment: Moment) -> np.ndarray:
    """Which arms have an estimate that no reward has gone into."""
    picture = moment.picture
    untried = (picture.count == 0) & np.isfinite(getattr(picture, "estimate", np.nan))
    return np.asarray(untried & (not moment.agent.full_feedback and not moment.fits))


def rows_of(moment: Moment, wide: bool) -> list[Row]:
    """The rows of small numbers under the columns, apart from the counts."""
    picture, step, words, rows = moment.picture, moment.step, moment.words, []
    if picture.forgotten is not None:
        rows.append(Row("forgot", list(map(count_text, picture.forgotten))))
    if isinstance(picture, Probabilities) and picture.name:
        weights = picture.shown_weights(words)
        rows.append(Row(picture.name, [written(weight, 1 + wide) for weight in weights]))
    if isinstance(picture, Posteriors) and picture.family == "beta":
        pairs = np.hstack(picture.beta_parameters())
        rows.append(Row("Beta", [f"{brief(a)}, {brief(b)}" for a, b in pairs]))
    if moment.agent.full_feedback:
        told = brief if words.outcomes else words.number
        seen = step.all_rewards if step and moment.reward is not None else None
        rows.append(Row("", []) if seen is None else Row("saw", [told(reward) for reward in seen]))
    return rows


def count_text(count: float) -> str:
    return written(count, 0 if count >= 100 or abs(count - round(count)) < 1e-9 else 1)


def describe(moment: Moment) -> str:
    """The picture in words, for a screen reader."""
    picture, words = moment.picture, moment.words
    told = [] if moment.context is None else [f"{sentence(words.context.at([moment.context]))}."]
    for arm, count in enumerate(picture.count):
        facts = [_spoken(picture, arm, words), f"count {count_text(count)}"]
        if picture.forgotten is not None:
            facts.append(f"forgotten {count_text(picture.forgotten[arm])}")
        if moment.truth is not None:
            facts.append(f"true mean {words.value(moment.truth[arm])}")
        if moment.chances is not None:
            facts.append(f"chance of this choice {percent(moment.chances[arm])}")
        if moment.samples is not None:
            facts.append(f"won {wins(moment.samples)[arm]} draws")
        told.append(f"{sentence(words.arm(arm))}: {', '.join(facts)}.")
    return " ".join(told)


def _rewards_in(picture: Picture, banded: bool) -> list[Reals]:
    """The values that the axis must hold."""
    match picture:
        case Bonuses():
            return [picture.estimate, picture.index]
        case Estimates():
            return [picture.estimate]
        case Posteriors() if picture.family == "gaussian":
            reach = (1 if banded else 3) * picture.deviation
            return [picture.mean - reach, picture.mean + reach, picture.draw]
    return []


def _spoken(picture: Picture, arm: int, words: Words) -> str:
    def value(reward: float) -> str:
        return "none" if np.isnan(reward) else words.value(reward)

    match picture:
        case Bonuses():
            estimate, index = picture.estimate[arm], picture.index[arm]
            return f"{picture.name} {value(estimate)}, score {value(index)}"
        case Estimates():
            return f"{picture.name} {value(picture.estimate[arm])}"
        case Probabilities():
            chance, weight = picture.probability[arm], written(picture.shown_weights(words)[arm], 2)
            told = "" if np.isnan(chance) else f"chance {drawn_chance(chance)}, "
            return f"{told}{picture.name} {weight}" if picture.name else f"chance {percent(chance)}"
        case Posteriors():
            belief = f"{value(picture.mean[arm])} ± {words.amount(picture.deviation[arm])}"
            return f"belief {belief}, draw {value(picture.draw[arm])}"
    return ""
