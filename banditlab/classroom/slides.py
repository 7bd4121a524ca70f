"""Five pictures of a class, each led by a sentence that says what it shows."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from ..numerics.arrays import Indices, Reals
from ..play.review.ranking import RUNS
from ..plot import TRUTH, Axis, Boxes, Line, Note, Patch, Plot, Tag
from ..problems.best_arms import best_at_each_step, best_throughout
from ..text.words import listed, percent, sentence
from .comparison import Comparison

#: Players' colours: the class has the user's, and arms that are not the best are grey.
CLASS, GREY = 0, 11
_TIE = 1e-9
_COLUMNS, _MOST_STRETCHES = 70, 25


@dataclass(frozen=True)
class Slide:
    headline: str
    note: str
    plot: Plot
    #: Each student's x and y, if students are dots here; and the words beside some of them.
    dots: Reals = field(default_factory=lambda: np.empty((0, 2)))
    labels: dict[int, str] = field(default_factory=dict)


def among_the_agents(seen: Comparison, named: bool) -> Slide:
    rivals, regrets, rows = seen.rivals, seen.regrets, len(seen.rivals)
    medians = [float(np.median(rival.runs.regrets)) for rival in rivals]
    ends = [np.quantile(rival.runs.regrets, (0.002, 0.99)) for rival in rivals]
    x = _from_zero(f"{_regret(seen)}: less is better", [regrets, *ends])
    patches, middle = [], rows + 0.5
    bars = [_median_bar(CLASS, regrets, x, middle, 0.95)]
    tags = [Tag("The class", CLASS, middle)]
    for row, rival in enumerate(reversed(rivals)):
        counts, edges = np.histogram(rival.runs.regrets, _COLUMNS, (x.low, x.high))
        heights = np.r_[0, 0.8 * counts.repeat(2) / counts.max(), 0]
        patches.append(Patch(rival.player, edges.repeat(2), row - 0.4 + heights, 0.5))
        bars.append(_median_bar(rival.player, rival.runs.regrets, x, row, 0.42))
        tags.append(Tag(rival.name, rival.player, row))
    y = Axis("", -0.5, middle + 1, ticks=())
    plot = Plot("", x, y, patches=tuple(patches), boxes=tuple(bars), tags=tuple(tags))
    top = int(np.argmin(medians))
    ahead = int((regrets < medians[top] - _TIE).sum())
    headline = (
        f"{_of_class(ahead, len(regrets))} had less regret than a typical {rivals[top].name} run."
    )
    note = (
        f"A dot is a student: click one. A heap is an agent’s {RUNS} runs on this machine, "
        "each with fresh luck. A bar is the median."
    )
    return Slide(headline, note, plot, np.c_[regrets, middle + 0.85 * _swarm(regrets, x)])


def regret_curves(seen: Comparison, named: bool) -> Slide:
    steps = np.arange(seen.setup.budget + 1.0)
    curves = np.array([np.r_[0, game.gaps.cumsum()] for game in seen.games])
    mean, (low, high) = curves.mean(axis=0), np.quantile(curves, (0.25, 0.75), axis=0)
    lines = [Line(r.name, r.player, steps, np.r_[0, r.runs.curve]) for r in seen.rivals]
    lines.append(
        Line("The class", CLASS, steps, mean, band=lambda at: (at * 1.0, low[at], high[at]))
    )
    y = _from_zero(_regret(seen), [low, high, *(line.y for line in lines)])
    sides: dict[str, list[str]] = {"less than": [], "the same as": [], "more than": []}
    for rival in seen.rivals:
        lead = mean[-1] - rival.runs.curve[-1]
        sides[list(sides)[1 + int(lead > _TIE) - int(lead < -_TIE)]].append(rival.name)
    told = ", ".join(f"{side} {listed(names)}" for side, names in sides.items() if names)
    same_luck = listed([f"{r.name} {seen.words.amount(r.game.regret)}" for r in seen.rivals])
    return Slide(
        f"The class’s average regret was {seen.size(mean[-1])}: {told} over {RUNS} runs.",
        "The band holds the middle half of the class. The class shared the luck of a single run, "
        f"which can be far from average. In that one, the regrets were {same_luck}.",
        Plot("", _steps(seen, 0), y, tuple(lines)),
    )


def finding_the_best(seen: Comparison, named: bool) -> Slide:
    machine, words, budget = seen.machine, seen.words, seen.setup.budget
    pulls = np.array([game.arms for game in seen.games])
    hits = best_at_each_step(machine.problem, machine.means)[np.arange(budget), pulls]
    best, noun = best_throughout(machine.problem, machine.means), words.arm_noun
    name = f"the best {noun} of the moment"
    if len(best):
        name = f"{words.arm(best[0])}, the best," if len(best) == 1 else f"the best {noun}s"
    # A best arm that keeps changing makes single pulls too uneven to read.
    length = -(-budget // (_MOST_STRETCHES if len(best) else 10))
    stretches = np.array_split(np.arange(budget), budget // length)
    xs = np.r_[1, [part.mean() + 1 for part in stretches], max(2, budget)]

    def smoothed(shares: Reals) -> Reals:
        return np.pad([shares[part].mean() for part in stretches], 1, "edge")

    others = [arm for arm in (-machine.means.mean(axis=0)).argsort() if arm not in best]
    bands = [(sentence(name.rstrip(",")), hits)]
    bands += [
        (sentence(words.arm(arm)), (pulls == arm) & ~hits) for arm in others * bool(len(best))
    ]
    lines = [Line(r.name, r.player, xs, smoothed(r.runs.on_best)) for r in seen.rivals]
    crossing = np.array([line.y for line in lines])
    lines.append(Line("The class", CLASS, xs, smoothed(hits.mean(axis=0))))
    patches, notes, floor = [], [], np.zeros(len(xs))
    for number, (label, flags) in enumerate(bands):
        top = floor + smoothed(flags.mean(axis=0))
        opacity = (0.12, 0.28)[number % 2] if number else 0.35
        patches.append(Patch.between(GREY if number else TRUTH, xs, floor, top, opacity))
        notes.append(_in_band(label, xs, floor, top, crossing))
        floor = top
    few = max(1, budget // 10)
    first, last = (percent(float(part.mean())) for part in (hits[:, :few], hits[:, -few:]))
    some, span = f" {few}" * (few > 1), words.pulls if few > 1 else words.pull
    headline = (
        f"{sentence(name)} got {first} of the first{some} {span} and {last} of the last{some}."
    )
    y = Axis(f"Share of {words.pulls}", 0, 1, percent=True)
    return Slide(
        f"All {noun}s were equally good." if len(best) == machine.arms else headline,
        f"Gold is the share of the class’s {words.pulls} that went to the best"
        + f"; the other {noun}s lie above it, the worst on top" * (0 < len(best) < machine.arms)
        + f". Each coloured line is that share in an agent’s {RUNS} runs.",
        Plot("", _steps(seen, 1), y, tuple(lines), tuple(patches), tuple(notes)),
    )


def exploring(seen: Comparison, named: bool) -> Slide:
    explored, regrets, words = seen.explored, seen.regrets, seen.words
    thirds = np.searchsorted(np.quantile(explored, (1 / 3, 2 / 3)), explored)
    groups = [thirds == third for third in np.unique(thirds)]
    means = np.array([regrets[group].mean() for group in groups])
    spans = [np.array([explored[group].min(), explored[group].max()]) for group in groups]
    x = _from_zero(f"{sentence(words.pulls)} that explored", [explored + 0.5])
    lines = [
        Line("", CLASS, span + np.r_[-0.5, 0.5], mean.repeat(2), "dashes")
        for span, mean in zip(spans, means, strict=True)
    ]
    low, high = spans[int(means.argmin())]
    how_often = f"{low:.0f} to " * bool(low < high) + words.pulls_of(high)
    if np.ptp(means) > _TIE:
        headline = f"Those who explored on {how_often} did best on average"
        worst = groups[int(means.argmin())][regrets >= regrets.max() - _TIE].all()
        headline += ", but had the worst game too." if worst else "."
        told = listed([words.amount(mean) for mean in means])
        note = (
            f"Dashes group the class by how much they explored, at average regrets of {told}. "
            "Students chose that themselves, so this is no proof of cause."
        )
    else:
        headline = f"Average regret was {seen.size(means[0])}, with {explored.mean():.0f} of "
        headline += f"{words.pulls_of(seen.setup.budget)} spent exploring."
        note = "There is too little difference between students to compare groups."
    defined = f"To explore is to try any {words.arm_noun} that is new, or behind and little known."
    plot = Plot("", replace(x, whole=True), _from_zero(_regret(seen), [regrets]), tuple(lines))
    return Slide(headline, f"{defined} {note}", plot, np.c_[explored, regrets])


def earned_against_decided(seen: Comparison, named: bool) -> Slide:
    regrets, totals, words = seen.regrets, seen.totals, seen.words
    richest, wisest = (np.flatnonzero(v >= v.max() - _TIE) for v in (totals, -regrets))
    most = f"took the least {words.reward_noun}" if words.minimise else "earned the most"

    def who(students: Indices) -> str:
        names = [seen.called(student, named=named) for student in students]
        return listed(names) if len(names) <= 2 else f"{len(names)} students"

    if len(both := np.intersect1d(richest, wisest)):
        shared = len(both) < max(len(richest), len(wisest))
        headline = f"{who(both)} both {most} and decided best{', with ties' * shared}."
        labels = {int(both[0]): who(both)}
    else:
        headline = f"{who(richest)} {most}, but {who(wisest)} decided best."
        labels = {int(richest[0]): who(richest), int(wisest[0]): who(wisest)}
    x, sign = _from_zero(f"{_regret(seen)}: less is a better decision", [regrets]), words.shown(1)
    ends = np.array([x.low, x.high])
    usual = Line("Average luck", GREY, ends, sign * (seen.machine.benchmark.sum() - ends), "dashes")
    y = Axis.around(seen.setup.tale.total_name, [sign * totals, usual.y])
    luck = totals + regrets - seen.machine.benchmark.sum()
    lopsided = len(luck) > 1 and max((luck > _TIE).mean(), (luck < -_TIE).mean()) > 0.75
    return Slide(
        headline,
        "Regret judges the choices alone; a total also holds luck. "
        f"Students {'below' if words.minimise else 'above'} the line were lucky: they did better "
        "than the same choices do on average."
        + " Most are on one side, as they all met the same luck."
        * bool(lopsided),
        Plot("", x, y, (usual,)),
        np.c_[regrets, sign * totals],
        labels,
    )


SLIDES: dict[str, Callable[[Comparison, bool], Slide]] = {
    "The field": among_the_agents,
    "Regret": regret_curves,
    "Best arm": finding_the_best,
    "Exploring": exploring,
    "Luck": earned_against_decided,
}


def _of_class(count: int, size: int) -> str:
    if size == 1:
        return "The one student" if count else "No student"
    return f"{count or 'None'} of {size} students"


def _regret(seen: Comparison) -> str:
    return f"Regret ({unit})" if (unit := seen.words.unit or seen.setup.tale.counting) else "Regret"


def _from_zero(title: str, parts: list[Reals]) -> Axis:
    return Axis.around(title, [np.zeros(1), *parts])


def _steps(seen: Comparison, first: int) -> Axis:
    return Axis(sentence(seen.words.pull), first, max(first + 1, seen.setup.budget), whole=True)


def _median_bar(player: int, values: Reals, x: Axis, level: float, reach: float) -> Boxes:
    median, half = float(np.median(values)), (x.high - x.low) / 500
    return Boxes(player, median - half, median + half, level - reach, level + reach)


def _in_band(label: str, xs: Reals, floor: Reals, top: Reals, crossing: Reals) -> Note:
    """A label in the tallest part of a band that no line crosses."""
    reach = xs[-1] * max(0.055, 0.007 * len(label))
    best = Note(0, -1, label, 4 * reach, 1e-9)
    for x in xs[(xs > xs[0] + reach) & (xs < xs[-1] - reach)]:
        near = np.linspace(x - reach, x + reach, 5)
        low, high = np.interp(near, xs, floor).max(), np.interp(near, xs, top).min()
        lines = np.array([np.interp(near, xs, line) for line in crossing])
        for under, over in ((low, min(high, lines.min())), (max(low, lines.max()), high)):
            if over - under > best.height:
                best = replace(best, x=x, y=(under + over) / 2, height=over - under)
    return best


def _swarm(values: Reals, x: Axis) -> Reals:
    """Heights from −1 to 1 that keep students with nearly the same value apart."""
    columns = ((values - x.low) / (x.high - x.low) * _COLUMNS).astype(int)
    heights = np.zeros(len(values))
    for column in np.unique(columns):
        count = np.count_nonzero(columns == column)
        heights[columns == column] = np.arange(count) - (count - 1) / 2
    return heights / max(3.5, float(heights.max()))
