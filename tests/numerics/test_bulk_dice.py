"""Chances too small for single precision. Rare draws are put in place rather than waited for."""

import numpy as np
import pytest
from scipy import stats

from banditlab.agents import EpsilonGreedy
from banditlab.numerics import bulk_dice
from banditlab.numerics.bulk_dice import BulkDice, FineDice, helper_thread
from banditlab.problems import Bernoulli

RUNS, GRID, LEVEL = 200_000, 2.0**-23, 1e-4


@pytest.fixture
def helper():
    with helper_thread() as helper:
        yield helper


@pytest.fixture
def stuck(helper):
    """Dice whose 23-bit uniform is always `value`: the one draw in 2²³ that decides."""

    def make(value, kind=BulkDice):
        dice = kind(helper, 1)
        dice._uniforms = bulk_dice._Stock(helper, lambda _, n: np.full(n, value, "f4"), dice.bits)
        return dice

    return make


def fits(hits, chance):
    return stats.binomtest(int(hits.sum()), RUNS, chance / GRID).pvalue > LEVEL


@pytest.mark.parametrize("chance", [1e-7, 1e-8, 1e-10])
def test_an_arm_pays_as_rarely_or_as_surely_as_it_says(stuck, chance):
    rare, sure = Bernoulli(means=[chance, 0.5]), Bernoulli(gap=0.5 - chance)
    assert fits(rare.payout(chance, rare.luck(stuck(0), (RUNS,))), chance)
    assert fits(1 - sure.payout(1 - chance, sure.luck(stuck(1 - GRID), (RUNS,))), chance)


def test_a_tiny_epsilon_explores_as_rarely_as_it_says(stuck):
    learner = EpsilonGreedy(epsilon=1e-8).start(Bernoulli().conditions(1), RUNS, stuck(0))
    learner.choose(1)
    assert fits(learner.state()["coin"] < 1e-8, 1e-8)


def test_a_students_batch_may_compare_a_uniform_with_any_chance(stuck):
    assert fits(stuck(0, FineDice).uniform((RUNS,)) < 1e-8, 1e-8)


@pytest.mark.parametrize("precision", [np.float32, float])
def test_an_unlikely_arm_is_sampled_as_rarely_as_it_says(stuck, precision):
    table = np.tile(np.array([[1e-8], [1 - 3e-8], [2e-8]], precision), RUNS)
    assert fits(stuck(0).sample(table) == 0, 1e-8)
    assert fits(stuck(1 - GRID).sample(table) == 2, 2e-8)


def test_finer_coins_are_the_same_coins(helper):
    plain, ordinary, fine = (BulkDice(helper, 1) for _ in range(3))
    uniforms = plain.uniform((1000,))
    assert np.array_equal(ordinary.coins((1000,), 0.001), uniforms)
    assert np.array_equal(fine.coins((1000,), 1e-6) // GRID * GRID, uniforms)


@pytest.mark.parametrize(("a", "b"), [(1e6, 1), (1, 1e6), (1e5, 2), (3e4, 1), (1e6, 1e6)])
def test_narrow_beliefs_keep_their_shape(helper, a, b):
    draws = BulkDice(helper, 1).beta(np.full((2, RUNS // 2), a), np.full((2, RUNS // 2), b))
    assert stats.kstest(draws.ravel().astype(float), stats.beta(a, b).cdf).pvalue > LEVEL
