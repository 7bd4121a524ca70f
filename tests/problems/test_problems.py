import numpy as np
import pytest
from scipy import stats

from banditlab import Experiment, run
from banditlab.numerics.dice import Dice
from banditlab.problems import Adversarial, Bernoulli, Gaussian, HeavyTailed


def means_over_time(problem, runs, steps, longest=7):
    stretches = problem.unfold(Dice(3), runs, steps, longest)
    return np.stack([means for part in stretches for means in part.each_means()])


def test_random_means_follow_centre_and_spread():
    means = means_over_time(Gaussian(centre=4, spread=2), 1000, 1).ravel()
    assert stats.kstest(means, stats.norm(4, 2).cdf).pvalue > 1e-3
    assert stats.kstest(means_over_time(Bernoulli(), 1000, 1).ravel(), "uniform").pvalue > 1e-3


def test_a_random_walk_starts_at_the_means_and_spreads_as_the_root_of_time():
    means = means_over_time(Gaussian(spread=0, drift=0.01), 500, 101)
    assert not means[0].any()
    assert means[100].std() == pytest.approx(0.1, rel=0.04)


def test_drifting_chances_stay_chances():
    means = means_over_time(Bernoulli(means=(0, 1), drift=0.3), 50, 200)
    assert 0 <= means.min() < means.max() <= 1
    assert means[100:].std() == pytest.approx(12**-0.5, rel=0.1)


def test_a_switch_gives_every_arm_the_mean_of_another():
    means = means_over_time(Gaussian(means=(1, 2, 3, 4), switch_every=10), 20, 25)
    assert list(np.diff(means, axis=0).all(axis=(1, 2)).nonzero()[0]) == [9, 19]
    assert np.count_nonzero(np.diff(means, axis=0).any(axis=(1, 2))) == 2
    assert (np.sort(means, axis=1) == means[0]).all()


def test_the_truth_does_not_depend_on_how_it_is_cut_up():
    problem = Gaussian(drift=0.1, switch_every=9)
    assert np.array_equal(
        means_over_time(problem, 1, 40, 3), means_over_time(problem, 1, 50, 50)[:40]
    )


def test_the_hard_instance():
    means = means_over_time(Bernoulli(arms=4, hard=True), 200, 100)[0]
    assert (np.sort(means, axis=0).T == [0.5, 0.5, 0.5, 0.55]).all()
    assert set(means.argmax(axis=0)) == {0, 1, 2, 3}


def test_the_adversaries_sequences():
    alternating = means_over_time(Adversarial(sequence="alternating"), 1, 5)[:, :, 0].T
    assert alternating.tolist() == [[0.5, 0, 1, 0, 1], [0, 1, 0, 1, 0]]
    bait = means_over_time(Adversarial(arms=3), 1, 8)[:, :, 0].T
    assert bait.tolist() == [[1, 1, 0, 0, 0, 0, 0, 0], [0, 0, 1, 1, 1, 1, 1, 1], [0] * 8]


def test_regret_against_an_adversary_is_against_the_best_fixed_arm():
    result = run(Experiment(problem=Adversarial(), runs=5, steps=400)).agents[0]
    assert result.per_run["regret"] == pytest.approx(300 - 400 * result.per_run["reward"])


@pytest.mark.parametrize(
    ("problem", "oracle"),
    [
        (Gaussian(noise=2), stats.norm(5, 2)),
        (HeavyTailed(noise=2, tail_index=3), stats.t(3, 5, 2 / 3**0.5)),
        (HeavyTailed(noise=2, tail_index=1.5), stats.t(1.5, 5, 2)),
        (
            HeavyTailed(noise=2, tail="pareto", tail_index=3),
            stats.lomax(3, 5 - 2 / 3**0.5, 4 / 3**0.5),
        ),
    ],
)
def test_rewards_have_the_distribution_that_is_drawn(problem, oracle):
    assert oracle.mean() == pytest.approx(5)
    assert oracle.std() in (pytest.approx(2), np.inf)
    rewards = problem.payout(np.full(20_000, 5.0), problem.luck(Dice(0), (20_000,)))
    assert stats.kstest(rewards, oracle.cdf).pvalue > 1e-3
    drawn = problem.distribution(5, 0)
    assert drawn.weights == pytest.approx(oracle.pdf(drawn.values))


def test_certain_arms_are_certain():
    luck = np.array([0, 1 - 1e-9])
    assert Bernoulli().payout(np.zeros(2), luck).tolist() == [0, 0]
    assert Bernoulli().payout(np.ones(2), luck).tolist() == [1, 1]


def test_public_facts_do_not_give_typed_means_away():
    facts = Gaussian(means=(4, 5, 6)).conditions(10)
    assert (facts.centre, facts.spread) == (5, 1)
    assert Gaussian(means=(5.3, 4.4, 5.1)).conditions(10) == facts


@pytest.mark.parametrize("means", [(4, 5, 6), (-500, -499, -498), (0, 50, 51)])
def test_default_thompson_finds_the_best_of_typed_means(means):
    result = run(Experiment(problem=Gaussian(means=means), runs=200, steps=400))
    assert result["Thompson"].optimal.mean > 0.95
