import itertools
import math

import numpy as np
import pytest
from scipy import stats

from banditlab.errors import InputError
from banditlab.lessons.figures import FIGURES, read_figure
from banditlab.plot import Axis, Line, Plot


def chart_of(kind, **values):
    chart = read_figure({"kind": kind, **values}).chart()
    return chart, {series.tag: series for series in chart.lines}


@pytest.mark.parametrize("kind", FIGURES)
def test_every_corner_of_the_controls_gives_finite_points(kind):
    limits = FIGURES[kind].parameters()
    for corner in itertools.product(*((one.minimum, one.maximum) for one in limits.values())):
        chart, _ = chart_of(kind, **dict(zip(limits, corner, strict=True)))
        assert "nan" not in chart.caption + chart.description
        for series in chart.lines:
            assert len(series.x) == len(series.y)
            assert np.isfinite([series.x, series.y]).all()
            assert not chart.y.log or (series.y > 0).all()


def test_recency_weights_are_those_of_the_unrolled_average():
    chart, series = chart_of("recency", step_size=0.5, pulls=3)
    assert series["Q₁"].y == pytest.approx([0.125])
    assert series["rewards"].y == pytest.approx([0.125, 0.25, 0.5])
    assert series["1/n"].y == pytest.approx([1 / 3] * 2)
    assert "weighs 0.50, and Q₁ still 0.125. The weights add up to 1.00" in chart.caption


@pytest.mark.parametrize(
    ("power", "told"),
    [
        (0, "Σα grows for ever and Σα² grows for ever. One condition fails"),
        (0.5, "Σα grows for ever and Σα² grows for ever. One condition fails"),
        (0.51, "Σα grows for ever and Σα² stays finite. Both conditions hold"),
        (1, "Σα grows for ever and Σα² stays finite. Both conditions hold"),
        (1.01, "Σα stays finite and Σα² stays finite. One condition fails"),
    ],
)
def test_step_sums_are_judged_as_p_series(power, told):
    assert told in chart_of("step-sums", power=power)[0].caption


def test_the_sample_averages_sums_are_the_harmonic_and_basel_series():
    _, series = chart_of("step-sums")
    assert series["Σα"].y[-1] == pytest.approx(math.log(1000) + np.euler_gamma, abs=1e-3)
    assert series["Σα²"].y[-1] == pytest.approx(math.pi**2 / 6, abs=1e-3)


@pytest.mark.parametrize(("successes", "failures"), [(0, 0), (3, 1), (0, 9), (400, 100)])
def test_the_posterior_is_the_beta_density(successes, failures):
    chart, series = chart_of("beta", successes=successes, failures=failures, b=2)
    truth = stats.beta(1 + successes, 2 + failures)
    assert series["posterior"].y == pytest.approx(truth.pdf(series["posterior"].x), abs=1e-3)
    assert series["mean"].x == pytest.approx([truth.mean()])
    assert f"mean {truth.mean():.2f}, standard deviation {truth.std():.2f}" in chart.caption
    assert chart.y.high > series["posterior"].y.max()


@pytest.mark.parametrize(("pulls", "mean"), [(1, 0.5), (20, 0.5), (50, 0.9), (500, 0.1)])
def test_simulated_coverage_is_binomial_and_keeps_hoeffdings_promise(pulls, mean):
    _, series = chart_of("hoeffding", pulls=pulls, mean=mean, failure=0.1)
    seen = series["simulated"]
    exact = 100 * stats.binom.sf(pulls * (mean - seen.x), pulls, mean)
    assert seen.y == pytest.approx(exact, abs=0.6)
    assert (seen.y >= series["promised"].y).all()
    assert series["w for this δ"].x == pytest.approx([math.sqrt(math.log(10) / (2 * pulls))])


def test_ucbs_width_fails_less_often_than_its_bound_allows():
    chart, series = chart_of("ucb-failures", pulls=50)
    seen = series["simulated"]
    exact = stats.binom.cdf(25 - np.sqrt(100 * np.log(seen.x)), 50, 0.5)
    assert seen.y == pytest.approx(exact, abs=1e-3)
    assert (seen.y < seen.x**-4).all()
    assert f"at most {100 * (seen.y * seen.x**4).max():.0f} % of what" in chart.caption


def test_the_tighter_bound_changes_where_the_two_formulas_meet():
    meeting = 8 * 2 * math.log(10_000) / math.sqrt(32 * 3 * 10_000 * math.log(10_000))
    assert "first is tighter" in chart_of("gap-bounds", gap=1.01 * meeting)[0].caption
    assert "second is tighter" in chart_of("gap-bounds", gap=0.99 * meeting)[0].caption
    dependent = 2 * (8 * math.log(10_000) / 0.2 + (1 + math.pi**2 / 3) * 0.2)
    caption = chart_of("gap-bounds", gap=0.2)[0].caption
    assert f"Gap-dependent {dependent:.0f}," in caption
    assert "ΔT = 2000." in caption


def test_a_charts_numbers_can_be_read_and_pasted_as_text():
    line = Line("=1+1", 1, np.array([1.0, 2]), np.array([0.5, -3]))
    chart = Plot("", Axis("x", 0, 2), Axis("y", -3, 1), (line,), legend=True)
    assert chart.description == "y against x. =1+1: 0.5 at 1, −3 at 2"
    assert chart.as_columns() == "series\tx\ty\n'=1+1\t1.0\t0.5\n'=1+1\t2.0\t-3.0\n"


def test_an_unknown_figure_is_refused_with_the_nearest_name():
    with pytest.raises(InputError, match="recency"):
        read_figure({"kind": "recensy"})


def test_a_figure_starts_from_the_pages_numbers(end_of, mistakes_of):
    page = '```numbers\nn = "whole(5, 9)"\n```\n'
    page += '```figure\nkind = "recency"\npulls = "{{n}}"\n```'
    figure, scope = end_of(page)
    assert figure.filled(scope.number).pulls == scope.number("n")
    assert mistakes_of(page) == []
    assert "40" in str(mistakes_of(page.replace("{{n}}", "{{10 * n}}"))[0])
    assert "puls" in str(mistakes_of(page.replace("pulls", "puls"))[0])
