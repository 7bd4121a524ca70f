import numpy as np
import pytest
from scipy import stats

from banditlab.numerics.bulk_dice import BulkDice, helper_thread
from banditlab.numerics.dice import Dice

DRAWS = 200_000
#: The seeds are fixed, so a sound sampler passes for good.
LEVEL = 1e-4


@pytest.fixture(params=["stable", "bulk"])
def dice(request):
    with helper_thread() as helper:
        yield Dice(1, "test") if request.param == "stable" else BulkDice(helper, 1, "test")


def test_uniform_draws(dice):
    draws = np.concatenate([dice.uniform((DRAWS // 8 + 1,)) for _ in range(8)])
    assert 0 <= draws.min() < draws.max() < 1
    assert stats.kstest(draws, "uniform").pvalue > LEVEL


def test_normal_draws_are_normal_into_the_tails_and_independent(dice):
    draws = dice.normal((2, 1_000_000)).astype(float)
    assert stats.kstest(draws[:, : DRAWS // 2].ravel(), "norm").pvalue > LEVEL
    assert stats.binomtest(np.sum(abs(draws) > 4), draws.size, 2 * stats.norm.sf(4)).pvalue > LEVEL
    for power in (1, 2):
        assert abs(np.corrcoef(draws**power)[0, 1]) < 0.004


@pytest.mark.parametrize(
    ("a", "b"), [(1, 1), (1, 30), (2, 3), (1.5, 1), (601, 401), (2e5, 1e5), (0.5, 0.5)]
)
def test_beta_draws(dice, a, b):
    shape = (10, DRAWS // 10)
    draws = dice.beta(np.full(shape, float(a)), np.full(shape, float(b)))
    assert stats.kstest(draws.ravel().astype(float), stats.beta(a, b).cdf).pvalue > LEVEL


@pytest.mark.parametrize("arms", [4, 300])
def test_ties_are_broken_evenly(dice, arms):
    scores = np.zeros((arms, 9000))
    scores[[0, 2, -1]] = np.inf
    scores[1, 0] = scores[0, 0] = scores[-1, 0] = -1
    chosen = dice.highest(scores)
    counts = np.bincount(chosen)
    assert chosen[0] == 2
    assert counts[[0, 2, -1]].sum() == 9000
    assert stats.chisquare(counts[[0, 2, -1]]).pvalue > LEVEL


@pytest.mark.parametrize("runs", [1, 3000])
def test_sampling_follows_the_probabilities(dice, runs):
    chances = np.array([0, 0.2, 0, 0.5, 0.3])
    table = np.repeat(chances[:, None], runs, axis=1)
    counts = np.bincount(np.concatenate([dice.sample(table) for _ in range(3000 // runs)]))
    assert counts[0] == counts[2] == 0
    assert stats.chisquare(counts[chances > 0], 3000 * chances[chances > 0]).pvalue > LEVEL


def test_gaussian_draws_equal_their_equation_to_the_last_bit(dice):
    mean, deviation = np.random.default_rng(0).random((2, 10, 300))
    plain = mean + deviation * dice.branch("a").normal(mean.shape)
    assert np.array_equal(dice.branch("a").gaussian(mean, deviation), plain)


def test_a_branch_is_its_own_stream(dice):
    first = dice.branch("a").normal((5,))
    dice.normal((5,))
    assert np.array_equal(first, dice.branch("a").normal((5,)))
    assert not np.array_equal(first, dice.branch("b").normal((5,)))


def test_few_runs_break_ties_as_many_do(monkeypatch):
    tables = np.random.default_rng(0).integers(6, size=(200, 4, 3)).astype(float)
    few = [dice.highest(scores) for dice in [Dice(1)] for scores in tables]
    monkeypatch.setattr("banditlab.numerics.dice._FEW", 0)
    assert np.array_equal(few, [dice.highest(scores) for dice in [Dice(1)] for scores in tables])
