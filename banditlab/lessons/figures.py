"""The small interactive figures: their controls, and what they show for a setting."""

import math
from abc import abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import PrivateAttr

from .. import bound_formulas
from ..agents.explain.pictures import Posteriors
from ..numerics.arrays import Reals
from ..plot import PLAIN, Axis, Line, Plot, ends
from ..settings import Settings, choose_class, parameter
from ..text.words import brief, counted, percent
from .expressions import theory
from .format import prose


def _mark(name: str, x: float, y: float) -> Line:
    """One point, which is drawn as an upright line through it."""
    return Line(name, PLAIN, np.array([x]), np.array([y]), "mark")


def _plot(x: Axis, y: Axis, lines: tuple[Line, ...], caption: str) -> Plot:
    return Plot("", x, y, lines, legend=True, caption=caption)


def _up(title: str, lines: tuple[Line, ...], *, log: bool = False) -> Axis:
    """With a little room above the lines."""
    low, high = ends([0, *(line.y for line in lines)], log=log)
    return Axis(title, low, high * ((high / low) ** 0.06 if log else 1.06), log)


class Figure(Settings):
    """Parameters that are not `advanced` get a slider, or a button if they are `clicked` in."""

    kind: ClassVar[str]
    clicked: ClassVar[dict[str, str]] = {}
    #: By parameter: the expressions that were written as ``{{…}}`` in place of starting values.
    _expressions: dict[str, str] = PrivateAttr(default_factory=dict)

    @abstractmethod
    def chart(self) -> Plot: ...

    @property
    def expressions(self) -> dict[str, str]:
        return self._expressions

    def filled(self, number: Callable[[str], float]) -> Self:
        """With the values of its expressions, so that it can show a question's own numbers."""
        return self.edit(**{name: number(text) for name, text in self._expressions.items()})


def _pulls(default: int, symbol: str, most: int, **details: Any) -> Any:
    meaning = "How often the arm has been pulled."
    return parameter(default, "Pulls", meaning, symbol=symbol, minimum=1, maximum=most, **details)


def _share(default: float, title: str, meaning: str, symbol: str, **details: Any) -> Any:
    limits = {"minimum": 0.01, "maximum": 1} | details
    return parameter(default, title, meaning, symbol=symbol, **limits)


def _coin() -> Any:
    return _share(0.5, "True mean", "The chance that the arm pays 1.", "q", maximum=0.99)


class Recency(Figure):
    kind = "recency"
    step_size: float = _share(0.2, "Step size", "How far an estimate moves.", "α")
    pulls: int = _pulls(15, "n", 40)

    def chart(self) -> Plot:
        weights, n = theory.recency_weights(self.step_size, self.pulls), np.arange(self.pulls + 1.0)
        lines = (
            Line("Q₁", 1, n[:1], weights[:1], "bars"),
            Line("rewards", 2, n[1:], weights[1:], "bars"),
            Line("1/n", 0, np.array([0.5, n[-1] + 0.5]), np.full(2, 1 / n[-1]), "dashes"),
        )
        caption = (
            f"The newest reward weighs {weights[-1]:.2f}, and Q₁ still {weights[0]:.3f}. "
            f"The weights add up to {weights.sum():.2f}."
        )
        x = Axis("Pull i (0 stands for Q₁)", -0.5, n[-1] + 0.5, whole=True)
        return _plot(x, _up("Weight in the estimate", lines), lines, caption)


class StepSums(Figure):
    kind = "step-sums"
    step_size: float = _share(1.0, "First step", "The step size at the first pull.", "α")
    power: float = parameter(
        1.0,
        "Power",
        "Steps shrink as 1/nᵖ; 0 keeps them constant.",
        symbol="p",
        minimum=0,
        maximum=2,
    )

    def chart(self) -> Plot:
        sums, squares = theory.step_sums(self.step_size, self.power, 1000)
        n = np.arange(1.0, len(sums) + 1)
        fates = ["grows for ever" if self.power <= edge else "stays finite" for edge in (1, 0.5)]
        verdict = "Both conditions hold" if 0.5 < self.power <= 1 else "One condition fails"
        lines = (Line("Σα", 2, n, sums), Line("Σα²", 1, n, squares, "dashes"))
        caption = f"With steps α/nᵖ, Σα {fates[0]} and Σα² {fates[1]}. {verdict}."
        return _plot(Axis("Pulls n", 1, n[-1], log=True), _up("Sum so far", lines), lines, caption)


class BetaPosterior(Figure):
    kind = "beta"
    clicked: ClassVar = {"successes": "Success", "failures": "Failure"}
    successes: int = parameter(0, "Successes", "Pulls that paid 1.", minimum=0, maximum=1000)
    failures: int = parameter(0, "Failures", "Pulls that paid 0.", minimum=0, maximum=1000)
    a: float = parameter(1.0, "Prior a", "The prior’s a.", minimum=1, maximum=1000, advanced=True)
    b: float = parameter(1.0, "Prior b", "The prior’s b.", minimum=1, maximum=1000, advanced=True)

    def chart(self) -> Plot:
        a, b = self.a + self.successes, self.b + self.failures
        prior, posterior = _beta(self.a, self.b), _beta(a, b)
        mean, deviation = float(posterior.mean[0]), float(posterior.deviation[0])
        q, density = _outline(posterior)
        lines = (
            Line("posterior", 3, q, density, "area"),
            Line("prior", 0, *_outline(prior), "dashes"),
            _mark("mean", mean, float(np.interp(mean, q, density))),
        )
        caption = (
            f"{counted(self.successes, 'success', 'successes')} and "
            f"{counted(self.failures, 'failure')} give Beta({brief(a)}, {brief(b)}): "
            f"mean {mean:.2f}, standard deviation {deviation:.2f}."
        )
        top = max(3.0, 1.08 * max(one.y.max() for one in lines))  # still, over the first clicks
        return _plot(Axis("The arm’s mean q", 0, 1), Axis("Density", 0, top), lines, caption)


def _outline(belief: Posteriors) -> tuple[Reals, Reals]:
    values, density = belief.shapes(201)
    return values[0], density[0]


def _beta(a: float, b: float) -> Posteriors:
    mean = np.array([a / (a + b)])
    deviation = np.sqrt(mean * (1 - mean) / (a + b + 1))
    return Posteriors(count=mean * 0, family="beta", mean=mean, deviation=deviation, draw=mean)


class Hoeffding(Figure):
    kind = "hoeffding"
    pulls: int = _pulls(20, "N", 500, logarithmic=True)
    failure: float = _share(0.1, "Risk", "The allowed chance of failure.", "δ", maximum=0.5)
    mean: float = _coin()

    def chart(self) -> Plot:
        width = float(theory.hoeffding_width(self.pulls, self.failure))
        widths = np.linspace(0, theory.hoeffding_width(self.pulls, 0.005), 201)[1:]
        covered = 100 * (1 - theory.failure_share(self.mean, self.pulls, widths))
        promised = 100 * (1 - np.exp(-2 * self.pulls * widths**2))
        seen = float(100 * (1 - theory.failure_share(self.mean, self.pulls, width)))
        lines = (
            Line("simulated", 2, widths, covered),
            Line("promised", 1, widths, promised, "dashes"),
            _mark("w for this δ", width, seen),
        )
        caption = (
            f"A width of {width:.2f} promises to cover q at least {100 * (1 - self.failure):.0f} % "
            f"of the time. In {theory.TRIALS:,} trials it did so in {seen:.1f} %."
        )
        x = Axis("Width w", widths[0], widths[-1])
        return _plot(x, Axis("Q + w is above q (%)", 0, 100), lines, caption)


class UCBFailures(Figure):
    kind = "ucb-failures"
    pulls: int = _pulls(50, "N", 500, logarithmic=True)
    mean: float = _coin()

    def chart(self) -> Plot:
        t = np.arange(2.0, 6)
        seen = theory.failure_share(
            self.mean, self.pulls, theory.hoeffding_width(self.pulls, t**-4)
        )
        lines = (
            Line("simulated", 2, t[seen > 0], seen[seen > 0], "dots"),
            Line("the bound t⁻⁴", 1, t, t**-4, "dashes"),
        )
        failed = ", ".join(f"{share * theory.TRIALS:.0f}" for share in seen)
        # What the bound allows stays unsaid: the page asks for it.
        caption = (
            f"Failures in {theory.TRIALS:,} trials at t = 2 to 5: {failed}. "
            f"That is at most {percent(float((seen * t**4).max()))} of what the bound allows."
        )
        y = Axis("Share that fail", 1 / theory.TRIALS, 0.1, log=True)
        return _plot(Axis("Step t", 1.7, 5.2, whole=True), y, lines, caption)


class GapBounds(Figure):
    kind = "gap-bounds"
    gap: float = _share(0.2, "Gap", "Each worse arm’s gap.", "Δ", minimum=0.002, logarithmic=True)
    arms: int = parameter(3, "Arms", "How many arms.", symbol="k", minimum=2, maximum=20)
    steps: int = parameter(
        10_000, "Steps", "The horizon.", symbol="T", minimum=100, logarithmic=True
    )

    def bounds_at(self, gap: float) -> tuple[float, float, float]:
        """UCB1's gap-dependent and gap-free bounds, and the regret of never taking the best arm."""
        means = [1.0] + [1 - gap] * (self.arms - 1)
        dependent = float(bound_formulas.ucb1(means, self.steps))
        return dependent, float(theory.gap_free_bound(means, self.steps)), gap * self.steps

    def chart(self) -> Plot:
        gaps = np.geomspace(self.parameters()["gap"].minimum, 1, 80)
        dependent, free, most = np.array([self.bounds_at(gap) for gap in gaps]).T
        here = self.bounds_at(self.gap)
        lines = (
            Line("gap-dependent", 2, gaps, dependent),
            Line("worst-case", 1, gaps, free),
            Line("ΔT", 0, gaps, most, "dashes"),
            _mark("Δ", self.gap, min(here[:2])),
        )
        caption = (
            f"Gap-dependent {here[0]:.0f}, worst-case {here[1]:.0f}: the "
            f"{'first' if here[0] < here[1] else 'second'} is tighter. "
            f"No agent can lose more than ΔT = {math.ceil(here[2] - 1e-9)}."
        )
        y = _up("Bound on regret", lines, log=True)
        return _plot(Axis("Gap Δ", gaps[0], 1, log=True), y, lines, caption)


FIGURES: dict[str, type[Figure]] = {
    figure.kind: figure
    for figure in (Recency, StepSums, BetaPosterior, Hoeffding, UCBFailures, GapBounds)
}


def read_figure(table: dict[str, Any]) -> Figure:
    inserts = {key: next(prose.inserts(str(value)), None) for key, value in table.items()}
    plain = {key: value for key, value in table.items() if not inserts[key]}
    figure: Figure = choose_class(FIGURES, "kind", plain)
    figure._expressions = {key: one.expression for key, one in inserts.items() if one}
    return figure
