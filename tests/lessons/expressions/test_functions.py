"""Every function of a lesson's expressions, against values worked out by other means."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from banditlab.errors import InputError
from banditlab.lessons.expressions import theory
from banditlab.lessons.expressions.functions import FUNCTIONS
from banditlab.lessons.expressions.seeded_lesson import Scope, SeededLesson
from banditlab.lessons.format.lesson import Context, Lesson
from banditlab.numerics.dice import Dice

CONSTANT = 1 + math.pi**2 / 3
VALUES = {
    "sqrt([4, 2.25])": [2, 1.5],
    "ln(100)": 4.605170186,
    "exp(1)": 2.718281828,
    "abs([-2, 3])": [2, 3],
    "floor([1.7, -1.2])": [1, -2],
    "ceil([1.2, -1.7])": [2, -1],
    "round([0.5, 2.5, -2.5, 2.49])": [1, 3, -3, 2],
    "round([0.125, 1.005, 1.0049], 2)": [0.13, 1.01, 1],
    "round(2250, -2)": 2300,
    "near([1, 1.5, 2], 1, 0.5)": [1, 1, 0],
    "min([3, 5], 2, [4])": 2,
    "max([3, 5], 2, [4])": 5,
    "sum([1, 2, 4])": 7,
    "mean([1, 2, 6])": 3,
    "mean([1, 2, 6, 7] > 1)": 0.75,
    "median([9, 1, 2, 4])": 3,
    "[all([1, 2] > 0), all([1, 2] > 1)]": [1, 0],
    "[any([1, 2] > 1), any([1, 2] > 2)]": [1, 0],
    "length([7, 8, 9])": 3,
    "argmax([1, 9, 3])": 2,
    "argmin([4, 9, 3])": 3,
    "where([5, 1, 5] == 5)": [1, 3],
    "sorted([3, 1, 2])": [1, 2, 3],
    "cumulative([1, 2, 4])": [1, 3, 7],
    "part([5, 6, 7, 8], 2, 3)": [6, 7],
    "join(1, [2, 3], 4)": [1, 2, 3, 4],
    "upto(3)": [1, 2, 3],
    "repeat(0.5, 2)": [0.5, 0.5],
    "normal_cdf(1.959963985)": 0.975,
    "normal_cdf([0, -1])": [0.5, 0.158655254],
    "kl(0.5, 0.7)": stats.entropy([0.5, 0.5], [0.7, 0.3]),
    "kl(0, 0.5)": math.log(2),
    "regret_of([0.7, 0.5, 0.3], [0, 0, 10000])": 4000,
    "regret_of([0.5, 0.7, 0.3], [10, 100, 5])": 4,
    "ucb1_bound([0.7, 0.5, 0.3], 10000)": 60 * math.log(10_000) + 0.6 * CONSTANT,
    "ucb1_bound([1, 0.5], [1, exp(1)])": [CONSTANT / 2, 16 + CONSTANT / 2],
    "gap_free_bound([1, 0.5], 100)": 80 * math.log(100) ** 0.5 + CONSTANT / 2,
    "lai_robbins([0.7, 0.5], exp(2))": 0.4 / stats.entropy([0.5, 0.5], [0.7, 0.3]),
    "minimax_bound(10, 1000)": 5,
    "bayesian_bound(2, 100)": 10 * math.log(2) ** 0.5,
    "exp3_bound(4, 0.1, 100)": 10 * math.log(4) + 20,
    "hedge_bound(4, 0.1, 100)": 10 * math.log(4) + 1.25,
    "recency_weights(0.5, 3)": [0.125, 0.125, 0.25, 0.5],
    "recency_weights(1, 2)": [0, 0, 1],
    "hoeffding_width(50, 3^-4)": (2 * math.log(3) / 50) ** 0.5,
    "hoeffding_failures(0.5, 10, 0.6)": 0,
    'learnt("epsilon-greedy", "estimate", [1, 2, 1], [1, 5, 2])': [1.5, 5],
    'learnt("epsilon-greedy", "estimate", 1, [4, 0], step_size=0.5, initial=2)': [1.5, 2],
    'learnt("epsilon-greedy", "chance", 2, 1, epsilon=0.2, k=4)': [0.05, 0.85, 0.05, 0.05],
    'learnt("ucb", "index", [1, 2, 2], [1, 0, 1], c=2)': [
        1 + 2 * math.log(4) ** 0.5,
        0.5 + 2 * (math.log(4) / 2) ** 0.5,
    ],
    'learnt("thompson", "b", 1, [1, 0, 0], bernoulli=true)': [3, 1],
    'learnt("thompson", "mean", 1, [3, 5], prior_mean=1, prior_sd=1, noise=1)': [3, 1],
    'learnt("thompson", "deviation", 1, [3, 5, 1])': [0.5, 1],
    'learnt("gradient", "preference", 1, 2, step_size=0.1, baseline=false)': [0.1, -0.1],
    'learnt("exp3", "loss", 2, 0.25, bernoulli=true, T=50)': [0, 1.5],
    'learnt("explore-then-commit", "chance", [1, 2], [0, 1], pulls=1)': [0, 1],
}


def work_out(expression, seed=0):
    seeded = SeededLesson(Lesson(Path("none.md"), "None", "", ()), seed)
    return Scope(seeded, Context(), Dice(seed)).work_out(expression)


@pytest.mark.parametrize(("expression", "expected"), VALUES.items())
def test_values(expression, expected):
    value = work_out(expression)
    assert np.shape(value) == np.shape(expected)
    np.testing.assert_allclose(np.asarray(value, float), expected, rtol=1e-8, atol=1e-12)


def test_no_function_goes_untested():
    assert set(FUNCTIONS) <= set(re.findall(r"(\w+)\(", " ".join(VALUES)))


@pytest.mark.parametrize(
    ("expression", "complaint"),
    [
        ("upto(10001)", "from 1 to 10000"),
        ("repeat(1, 2.5)", "whole number"),
        ("part([1, 2], 1, 3)", "last must be"),
        ("kl(2, 3)", "between 0 and 1"),
        ("ucb1_bound([4, 5, 6], 100)", "between 0 and 1"),
        ("hoeffding_width(10, 5)", "between 0 and 1"),
        ("hoeffding_failures(2, 10, 0.1)", "cannot work out"),
        ("whole(5, 1)", "the lower one first"),
        ("whole(0.5, 3)", "two whole numbers"),
        ('sqrt("four")', "cannot work out"),
        ('learnt("ucb", "indx", 1, 1)', "did you mean index"),
        ('learnt("ucb", "index", 3, 1, k=2)', "an arm must be"),
        ('learnt("ucb", "index", 1, 1, k=101)', "k must be"),
        ('learnt("ucb", "index", [1, 2], [1, 2, 3])', "lengths of lists"),
        ('learnt("ucb", "index", 1, repeat(1, 501))', "number of rewards"),
        ('learnt("thompson", "a", 1, 5, bernoulli=true)', "between 0 and 1"),
        ('learnt("hedge", "loss", 1, 1, bernoulli=true)', "cannot teach"),
        ('learnt("exp3", "loss", 1, 1)', "cannot teach"),
    ],
)
def test_misuse_is_named(expression, complaint):
    with pytest.raises(InputError, match=complaint):
        work_out(expression)


def test_draws_have_their_distributions():
    values, counts = np.unique(work_out("whole(-1, 2, count=8000)"), return_counts=True)
    assert values.tolist() == [-1, 0, 1, 2]
    assert stats.chisquare(counts).pvalue > 0.001
    flat, bell = work_out("uniform(2, 5, 6, 4000)"), work_out("normal(3, 2, 6, 4000)")
    assert stats.kstest(flat, stats.uniform(2, 3).cdf).pvalue > 0.001
    assert stats.kstest(bell, stats.norm(3, 2).cdf).pvalue > 0.001


def test_draws_are_the_numbers_that_get_printed():
    for expression, decimals in (("uniform(0, 1, count=50)", 2), ("normal(0, 1, count=50)", 1)):
        assert all(float(f"{value:.{decimals}f}") == value for value in work_out(expression))


def test_every_order_and_every_pick_turns_up():
    orders = {tuple(work_out("shuffled([1, 2, 3])", seed)) for seed in range(60)}
    assert len(orders) == 6
    assert {work_out("pick(1, [2, 3])", seed) for seed in range(30)} == {1, 2, 3}


def test_a_seed_gives_the_same_draws_on_every_computer():
    drawn = "join(whole(1, 100), uniform(0, 1), normal(0, 1), pick(1, 2, 3), shuffled([1, 2, 3]))"
    assert work_out(drawn, 7).tolist() == [5.0, 0.59, 1.4, 2.0, 3.0, 1.0, 2.0]


@pytest.mark.parametrize(("mean", "pulls", "most"), [(0.5, 50, 19), (0.3, 10, 1), (0.9, 20, 16)])
def test_simulated_failures_follow_the_binomial(mean, pulls, most):
    exact = stats.binom.cdf(most, pulls, mean)
    seen = theory.failure_share(mean, pulls, mean - most / pulls)
    assert seen == pytest.approx(exact, abs=4 * (exact / theory.TRIALS) ** 0.5)


def test_step_sums():
    sums, squares = theory.step_sums(0.5, 1, 3)
    np.testing.assert_allclose(sums, [1 / 2, 3 / 4, 11 / 12])
    np.testing.assert_allclose(squares, [1 / 4, 5 / 16, 49 / 144])
    assert theory.step_sums(0.1, 0, 10)[0][-1] == pytest.approx(1)
