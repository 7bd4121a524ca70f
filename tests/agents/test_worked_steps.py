"""A few steps of each further agent, worked out by hand."""

import math

import numpy as np
import pytest
from scipy import stats

from banditlab import Experiment, InputError
from banditlab.agents.ucb_variants.kl_ucb import upper_mean
from banditlab.agents.ucb_variants.sliding_window_ucb import LONGEST_WINDOW
from banditlab.numerics.bulk_dice import BulkDice, helper_thread

approx = pytest.approx


def both(*rewards):
    """Two arms that pay the same at each step."""
    return [[reward, reward] for reward in rewards]


def test_gradient_counts_this_reward_in_its_baseline(drive):
    agent = {"kind": "gradient", "step_size": 0.5}
    first, second = drive(agent, both(1, 3), [0, 1], "gaussian").steps
    assert list(first.after["preference"]) == [0, 0]
    assert second.after["preference"] == approx([-0.25, 0.25])  # 0.5·(3 − 2)·(1 − ½)
    assert second.after["probability"][1] == approx(1 / (1 + math.exp(-0.5)))


def test_gradient_without_a_baseline_likes_any_positive_reward(drive):
    agent = {"kind": "gradient", "step_size": 0.5, "baseline": False}
    (step,) = drive(agent, both(4), [0], "gaussian").steps
    assert step.after["preference"] == approx([1, -1])


def test_exp3_divides_a_loss_by_its_chance(drive):
    steps = drive({"kind": "exp3", "eta": math.log(2) / 2}, both(0, 0), [0, 0]).steps
    assert steps[0].after["probability"] == approx([1 / 3, 2 / 3])
    assert steps[1].after["loss"] == approx([2 + 3, 0])


def test_exp3_survives_being_forced_on_to_an_arm_with_no_chance(drive):
    steps = drive({"kind": "exp3", "eta": 1000}, both(0, 0, 0), [0, 0, 0]).steps
    assert list(steps[1].before["probability"]) == [0, 1]
    assert np.isfinite(steps[-1].after["loss"]).all()


def test_hedge_counts_every_arms_loss(drive):
    steps = drive({"kind": "hedge", "eta": math.log(2)}, [[1, 0, 0], [1, 1, 0]]).steps
    assert steps[-1].after["probability"] == approx([4 / 7, 2 / 7, 1 / 7])


def test_follow_the_leader_takes_the_best_total(drive):
    steps = drive({"kind": "follow-the-leader"}, [[0.5, 0], [0, 1], [1, 0], [0, 1]]).steps
    assert [step.chosen for step in steps[1:]] == [0, 1, 0]


def test_explore_then_commit_never_thinks_again(drive):
    rewards = [[1, 0]] * 4 + [[-9, 9]] * 4
    steps = drive({"kind": "explore-then-commit", "pulls": 2}, rewards, family="gaussian").steps
    arms = [step.arm for step in steps]
    assert sorted(arms[:2]) == sorted(arms[2:4]) == [0, 1]
    assert arms[4:] == [0] * 4


@pytest.mark.parametrize(("lead", "winner"), [(0.97, -1), (0.99, 1)])
def test_ab_test_needs_z_above_1_96(drive, lead, winner):
    # With 8 pulls each and σ = 1, the standard error is ½.
    steps = drive({"kind": "ab-test", "pulls": 8}, [[0, lead]] * 24, family="gaussian").steps
    assert [step.after["winner"] for step in steps] == [-1] * 15 + [winner] * 9
    assert list(steps[-1].after["count"]) == ([12, 12] if winner < 0 else [8, 16])


def test_ab_test_uses_its_full_level_however_many_arms(drive):
    critical = drive({"kind": "ab-test"}, [[0] * 5]).start["critical"]
    assert critical == approx(stats.norm.isf(0.05 / 2))


def test_ab_test_on_coins_is_the_chi_squared_test(drive):
    rewards = both(*[1] * 30, *[0] * 20, *[1] * 18, *[0] * 32)
    after = drive({"kind": "ab-test", "pulls": 50}, rewards, [0] * 50 + [1] * 50).steps[-1].after
    expected = stats.chi2_contingency([[30, 20], [18, 32]]).statistic
    assert (after["lead"] / after["error"]) ** 2 == approx(expected)
    assert after["winner"] == 0


def test_peeking_stops_at_the_first_significant_look(drive):
    agent = {"kind": "ab-test", "pulls": 20, "peek_every": 3}
    steps = drive(agent, [[0, 1]] * 40, family="gaussian").steps
    # z = √(N/2) passes 1.96 at N = 8, and the next look is at 9.
    assert next(step.t for step in steps if step.after["winner"] == 1) == 18


def test_moss_gives_no_bonus_past_a_fair_share(drive):
    rewards, forced = both(1, 0, 1, 0, 0), [0, 0, 0, 1]
    index = drive({"kind": "moss"}, rewards, forced).steps[-1].before["index"]
    assert index == approx([2 / 3, math.sqrt(math.log(5 / 2))])
    step = drive({"kind": "moss", "horizon": True}, rewards * 4, forced).steps[4]
    assert step.before["index"][1] == approx(math.sqrt(math.log(20 / 2)))


def test_kl_ucb_solves_its_equation_across_the_whole_range():
    mean, allowance = np.meshgrid(np.linspace(0, 0.999, 60), np.geomspace(1e-6, 15, 60))
    index = upper_mean(mean, allowance)

    def divergence(p):
        return stats.entropy([mean, 1 - mean], [p, 1 - p])

    assert (divergence(index - 1e-8) < allowance).all()
    assert (divergence(np.minimum(index + 1e-8, 1)) > allowance).all()
    assert list(upper_mean(np.array([1, np.inf]), np.ones(2))) == [1, np.inf]


def test_discounted_ucb_fades_every_arm(drive):
    agent = {"kind": "discounted-ucb", "discount": 0.5, "c": 1}
    state = drive(agent, both(1, 0, 0, 0), [0, 1, 0]).steps[-1].before
    assert state["count"] == approx([1.25, 0.5])
    assert state["forgotten"] == approx([0.75, 0.5])
    assert state["index"][0] == approx(0.25 / 1.25 + math.sqrt(math.log(1.75) / 1.25))


def test_a_forgotten_arm_is_untried_again(drive):
    agent = {"kind": "sliding-window-ucb", "window": 2, "c": 1}
    step = drive(agent, both(1, 1, 0, 0), [0, 1, 1]).steps[-1]
    assert step.before["index"] == approx([math.inf, 0.5 + math.sqrt(math.log(2) / 2)])
    assert list(step.agent.narrator.picture(step.before).forgotten) == [1, 0]


def test_a_window_is_refused_only_if_it_would_fill_past_the_limit():
    agents = [{"kind": "sliding-window-ucb", "window": 1_000_000}]
    assert Experiment(agents=agents, steps=LONGEST_WINDOW).steps == LONGEST_WINDOW
    with pytest.raises(InputError, match="at most 10000"):
        Experiment(agents=agents, steps=LONGEST_WINDOW + 1)


def test_median_of_means_ignores_an_outlier(drive):
    agent = {"kind": "median-of-means-ucb", "blocks": 3, "scale": 1}
    steps = drive(agent, both(1, 2, -900, 3, 4, 5, 0), [0] * 6, "gaussian").steps
    assert [step.after["estimate"][0] for step in steps[:6]] == [1, 1.5, 1, 2, 2, 2]
    bonus = math.sqrt(192 * (1 / 8 + 2 * math.log(7)) / 6)
    assert steps[6].before["index"][0] == approx(2 + bonus)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("gradient", {"step_size": 0.1, "baseline": True}),
        ("explore-then-commit", {"pulls": 10}),
        ("exp3", {"eta": 0.02146}),
        ("hedge", {"eta": 0.13572}),
        ("discounted-ucb", {"discount": 0.99209, "c": 1.41421}),
        ("sliding-window-ucb", {"window": 332, "c": 1.41421}),
        ("moss", {"horizon": False, "noise": 0.5}),
    ],
)
def test_defaults_on_ten_coins_and_1000_steps(kind, expected):
    experiment = Experiment(problem={"rewards": "bernoulli"}, agents=[{"kind": kind}])
    assert experiment.agents[0].resolved(experiment.conditions) == approx(expected, abs=1e-5)


def test_a_tiny_epsilon_gets_a_coin_fine_enough_for_it(drive):
    with helper_thread() as helper:
        agent, dice = {"kind": "epsilon-greedy", "epsilon": 1e-8}, BulkDice(helper, 1)
        steps = drive(agent, np.zeros((5, 2)), dice=dice).steps
    assert all(step.before["coin"] * 2**23 % 1 for step in steps)
