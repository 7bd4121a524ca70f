"""From lesson 9 on: each ranking with its loser tuned, and each "Try it" tried.

Where a ranking flips, the page shows the flip and claims it. Presets have their own tests.
"""

import numpy as np
import pytest

from banditlab import run
from banditlab.bound_formulas import lai_robbins_bernoulli

from ..rankings import best, regret_rises, scene, variants

approx = pytest.approx


def regrets(experiment, agents):
    return [agent.regret.mean for agent in run(experiment, agents=agents).agents]


def test_thompson_comes_close_to_the_best_ucb():
    experiment = scene("9", "bayesian-regret", runs=400)
    _, thompson, shown = run(experiment).agents
    tuned = best(experiment, variants("ucb", c=[0.1, 0.2, 0.4, 0.6]))
    assert shown.regret.mean < 1.1 * tuned.regret.mean
    assert thompson.regret.mean < 1.5 * min(shown.regret.mean, tuned.regret.mean)


def test_a_narrow_prior_that_is_too_high_does_little_harm():
    priors = variants("thompson", prior_sd=[1], prior_mean=[0, 10])
    low, high = regrets(scene("9", "a-wrong-prior", runs=200), priors)
    assert high < low / 10


def test_too_much_doubt_costs_in_every_run_but_never_locks_on():
    experiment = scene("9", "a-wrong-likelihood", runs=300)
    right, doubter = run(experiment, agents=variants("thompson", noise=[1, 5])).agents
    assert doubter.per_run["regret"].min() > 2 * right.regret.mean
    assert doubter.per_run["optimal"].min() > 0.4


def test_no_step_size_makes_up_for_the_baseline():
    experiment = scene("10", "does-the-baseline-matter", runs=300)
    slower = variants("gradient", baseline=[False], step_size=[0.0125, 0.025, 0.05, 0.2])
    with_baseline, *without = run(experiment, agents=[experiment.agents[0], *slower]).agents
    assert all(regret_rises(with_baseline, agent) for agent in without)
    assert all(agent.optimal.mean < with_baseline.optimal.mean - 0.1 for agent in without)


def test_the_centre_matters_only_without_a_baseline():
    experiment = scene("10", "does-the-baseline-matter", runs=200)
    results = (run(experiment, problem=experiment.problem.edit(centre=at)) for at in (0, 4, 20))
    shares = np.array([[agent.optimal.mean for agent in result.agents] for result in results])
    assert np.ptp(shares[:, 0]) < 0.01 and (np.diff(shares[:, 1]) < -0.1).all()


def test_a_shrinking_epsilon_rivals_the_best_gradient_bandit():
    experiment = scene("10", "a-fair-contest")
    gradient = best(experiment, variants("gradient", step_size=[0.125, 0.25, 0.5]))
    shrinking = best(experiment, variants("epsilon-greedy", schedule=["decaying"], c=[0.5, 1]))
    assert shrinking.regret.mean == approx(gradient.regret.mean, rel=0.25)


@pytest.mark.parametrize(("means", "close"), [([0.7, 0.5, 0.3], True), ([0.1, 0.05, 0.02], False)])
def test_a_narrower_ucb_nears_the_least_slope_only_on_middling_coins(means, close):
    experiment = scene("11", "the-limit-on-one-problem", runs=100)
    narrower = best(
        experiment, variants("ucb", c=[0.7]), problem=experiment.problem.edit(means=means)
    )
    regret = narrower.curves["regret"].mean
    ratio = (regret[-1] - regret[999]) / lai_robbins_bernoulli(means, 10)
    assert ratio < 1.6 if close else ratio > 3


def test_a_wider_bonus_does_not_save_ucb_from_wild_rewards():
    experiment = scene("12", "the-median-of-means", runs=300)
    robust = run(experiment).agents[1]
    assert regret_rises(robust, best(experiment, variants("ucb", c=[1, 3, 4, 6, 10])))


def test_no_value_of_c_between_those_shown_beats_forgetting():
    experiment = scene("12", "learning-to-forget", runs=300)
    window = best(experiment, [experiment.agents[1].edit(c=0.5)])
    assert regret_rises(window, best(experiment, variants("ucb", c=[1.5, 2, 2.5, 3])))


@pytest.mark.parametrize("c", [0.5, 1])
def test_a_window_can_be_too_short_or_too_long(c):
    windows = variants("sliding-window-ucb", c=[c], window=[30, 200, 1500])
    short, shown, long = regrets(scene("12", "learning-to-forget", runs=200), windows)
    assert 1.4 * shown < min(short, long)


def test_both_escape_at_their_best_until_the_trap_is_changed_for_them():
    agents = [{"kind": "ucb", "c": 8}, {"kind": "thompson", "a": 1000}, {"kind": "exp3"}]
    experiment = scene("12", "a-trap-for-the-clever", runs=200)
    *tuned, exp3 = regrets(experiment, agents)
    assert max(tuned) < exp3
    poorer = experiment.problem.edit(changes="1000: 0.3, 0.1")
    *tuned, exp3 = regrets(experiment.edit(problem=poorer), agents)
    assert min(tuned) > 2 * exp3


def test_no_size_of_split_beats_the_bandit():
    experiment = scene("13", "earning-while-learning", runs=1000)
    _, thompson, shown = run(experiment).agents
    tuned = best(experiment, variants("explore-then-commit", pulls=[50, 75, 125, 150]))
    assert regret_rises(thompson, tuned) and shown.regret.mean == approx(tuned.regret.mean, 0.1)


def test_peeking_more_often_names_more_false_winners():
    peekers = variants("ab-test", pulls=[250], peek_every=[10, 1])
    seldom, always = run(scene("13", "peeking"), agents=peekers).agents
    assert always.figures["named-winner"].mean > seldom.figures["named-winner"].mean + 0.03
