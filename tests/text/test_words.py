import pytest

from banditlab.play.setup import Setup
from banditlab.problems import Adversarial, Bernoulli, Gaussian
from banditlab.testbed.counting.statistics import Figure
from banditlab.testbed.tables import figure_text
from banditlab.text.words import (
    Words,
    brief,
    first_few,
    listed,
    percent,
    sentence,
    shortened,
    significant,
    with_article,
)


@pytest.mark.parametrize(
    ("setup", "shown"),
    [
        ({"story": "adverts", "problem": {"means": [1e-4, 4e-4, 2e-3]}}, "0.0001 0.0004 0.0020"),
        ({"story": "trial", "problem": {"means": [0.9999, 0.998]}}, "0.9999 0.9980"),
        ({"story": "pages", "problem": {"means": [0.9, 0.95]}}, "0.90 0.95"),
        ({"problem": {"means": [0.001, 0.004], "noise": 0}}, "+0.0010 +0.0040"),
        ({"story": "routes", "problem": {"means": [30, 34]}}, "30.0 34.0"),
        ({"story": "routes", "problem": {"means": [1, 1.04], "noise": 0.01}}, "1.000 1.040"),
    ],
)
def test_digits_follow_the_scale(setup, shown):
    setup = Setup(**setup)
    assert " ".join(map(setup.words.number, setup.for_engine(setup.problem).means)) == shown


@pytest.mark.parametrize("problem", [Gaussian(), Bernoulli(), Adversarial(), Gaussian(noise=0)])
def test_usual_problems_have_two_decimals(problem):
    assert Words.of(problem).decimals == Words.of(problem, revealed=True).decimals == 2


@pytest.mark.parametrize(
    ("problem", "decimals"),
    [
        (Bernoulli(means=[0.5, 0.501]), 3),
        (Bernoulli(means=[0.5, 0.0001]), 4),
        (Bernoulli(gap=0.001), 3),
        (Gaussian(means=[1, 1.0001]), 4),
        (Gaussian(means=[0.3, 0.1 + 0.2]), 2),
    ],
)
def test_a_close_race_shows_only_once_it_is_revealed(problem, decimals):
    assert Words.of(problem).decimals == 2
    assert Words.of(problem, revealed=True).decimals == decimals


def test_a_small_exact_figure_is_not_written_as_zero():
    assert figure_text("reward", Figure(0.0004, 0)) == "0.00040 ± 0"


def test_a_parameter_just_under_one_is_not_written_as_one():
    assert [brief(value) for value in (0.99999, 0.99995, 1, 1 / 3)] == [
        "0.99999",
        "0.99995",
        "1",
        "0.3333",
    ]


def test_a_symbol_gets_no_capital():
    assert [*map(sentence, ("ε-greedy", "α is 0", "état"))] == ["ε-greedy", "α is 0", "État"]


def test_a_list_ends_in_and_or_in_or():
    assert [listed("abc"), listed("abc", "or")] == ["a, b and c", "a, b or c"]


@pytest.mark.parametrize(
    ("share", "usual", "short"),
    [
        (0, "0 %", "0 %"),
        (1e-12, "under 0.01 %", "<1 %"),
        (1 / 2000, "0.05 %", "<1 %"),
        (0.004, "0.4 %", "<1 %"),
        (0.773, "77 %", "77 %"),
        (0.996, "99.6 %", ">99 %"),
        (1999 / 2000, "99.95 %", ">99 %"),
        (1 - 1e-12, "over 99.99 %", ">99 %"),
        (1, "100 %", "100 %"),
    ],
)
def test_only_all_and_none_are_called_so(share, usual, short):
    assert (percent(share), percent(share, short=True)) == (usual, short)


def test_decimals_are_shown_where_they_say_something():
    assert (percent(0.7734, 1), percent(0.5, 1)) == ("77.3 %", "50 %")


def test_small_phrases():
    routes, trial = Setup(story="routes").words, Setup(story="trial").words
    assert (routes.pulls_of(1), trial.pulls_of(2.5)) == ("1 trip", "2.5 patients")
    assert (routes.gain(-31.26), trial.gain(12.0)) == ("31.3 min", "12")
    assert (routes.with_unit("Time"), trial.with_unit("Outcome")) == ("Time (min)", "Outcome")
    assert routes.news(1, -20) == "Route 2 took 20.0 min."
    assert (significant(-0.12345, 3), significant(-0.0, 3)) == ("−0.123", "0")
    assert (first_few("abc", 3), first_few("abcd", 3)) == ("a, b, c", "a, b, c, …")
    assert (shortened("abc", 3), shortened("abcd", 3)) == ("abc", "abc…")
    assert (with_article("advert"), with_article("route")) == ("an advert", "a route")
