"""Every preset's caption is true, also with its losers tuned. Long ones have fewer runs here."""

import math
from statistics import NormalDist

import numpy as np
import pytest

from banditlab import load, run
from banditlab.bounds import bounds
from banditlab.presets import preset_paths
from banditlab.testbed.single_runs.replay import replay

from .rankings import best, regret_rises, variants

pytestmark = pytest.mark.statistical

approx = pytest.approx


def curve(agent, measure):
    return agent.curves[measure].mean


def late_growth(agent):
    """Regret in the last quarter over that in the third: 1 if linear, 0.71 if logarithmic."""
    half, three_quarters, whole = (
        curve(agent, "regret")[agent.steps * n // 4 - 1] for n in (2, 3, 4)
    )
    return (whole - three_quarters) / (three_quarters - half)


def spikes_at_step_11(values):
    return values[10] > 1.15 * max(values[9], values[11], values[12])


def bound_on(result, name):
    bound = next(bound for bound in bounds(result.experiment) if bound.name == name)
    return bound.at(np.arange(1, result.experiment.steps + 1))


@pytest.mark.parametrize("name", preset_paths())
def test_each_has_a_title_a_two_line_caption_and_a_test(name):
    experiment = load(name)
    assert experiment.title and len(experiment.caption.splitlines()) == 2
    assert "test_" + name.replace("-", "_").replace(".", "_") in globals()


def test_full_testbed():
    epsilon, ucb, thompson = run("full-testbed").agents
    assert regret_rises(thompson, ucb, epsilon)
    assert late_growth(epsilon) > 0.92
    assert regret_rises(best("full-testbed", variants("ucb", c=[1]), runs=2000), thompson)


def test_epsilon_schedules():
    greedy, constant, decaying, worst_case = run("epsilon-schedules", runs=500).agents
    assert regret_rises(decaying, constant, greedy, worst_case)
    constants = variants("epsilon-greedy", epsilon=[0.015, 0.03, 0.06])
    assert regret_rises(decaying, best("epsilon-schedules", constants, runs=500))
    small_gaps = run("ucb1-bound", agents=[decaying.agent], runs=1000, steps=2000).agents[0]
    assert late_growth(small_gaps) > 0.9 and (small_gaps.per_run["optimal"] < 0.1).mean() > 0.02


def test_bernoulli_shoot_out():
    epsilon, ucb1, kl_ucb, moss, thompson = run("bernoulli-shoot-out", runs=100).agents
    for runner_up in (kl_ucb, moss):
        assert regret_rises(thompson, runner_up, epsilon)
        assert ucb1.regret.mean > 2 * runner_up.regret.mean
    narrower = best("bernoulli-shoot-out", variants("ucb", c=[0.5]), runs=100)
    assert narrower.regret.mean < min(kl_ucb.regret.mean, moss.regret.mean)


def test_figure_2_1():
    experiment = load("figure-2.1").edit(steps=1)
    second, best = np.sort(replay(experiment, 0, 0).means[0])[-2:]
    assert experiment.problem == load("full-testbed").problem
    assert NormalDist(best - second, math.sqrt(2)).cdf(0) > 0.2


def test_figure_2_2():
    greedy, slow, quick = run("figure-2.2").agents
    assert curve(greedy, "reward")[-500:].mean() == approx(1, abs=0.07)
    assert greedy.optimal.mean == approx(1 / 3, abs=0.05)
    assert curve(slow, "optimal")[700] + 0.03 < slow.optimal.mean < quick.optimal.mean
    assert curve(quick, "optimal").max() < 0.91


def test_figure_2_3():
    optimistic, realistic = (curve(agent, "optimal") for agent in run("figure-2.3").agents)
    assert optimistic[20:100].mean() < realistic[20:100].mean()
    assert optimistic[-100:].mean() > realistic[-100:].mean() + 0.05
    assert spikes_at_step_11(optimistic)
    assert optimistic[:10] == approx(0.1, abs=0.03)
    tuned = variants("epsilon-greedy", epsilon=[0.05, 0.1, 0.2], step_size=[0.1, None])
    rivals = run("figure-2.3", agents=tuned, runs=500).agents
    assert all(rival.optimal.mean < optimistic[-100:].mean() for rival in rivals)


def test_figure_2_4():
    ucb, epsilon = run("figure-2.4").agents
    assert curve(ucb, "reward")[:10] == approx(0, abs=0.13)
    assert spikes_at_step_11(curve(ucb, "reward"))
    assert regret_rises(ucb, best("figure-2.4", variants("epsilon-greedy", epsilon=[0.03, 0.06])))
    assert regret_rises(ucb, epsilon)


def test_figure_2_5():
    shares = np.array([agent.optimal.mean for agent in run("figure-2.5", runs=500).agents])
    assert (shares[:2] > shares[2:] + 0.25).all()
    slower = variants("gradient", baseline=[False], step_size=[0.0125, 0.025, 0.05])
    rivals = run("figure-2.5", agents=slower, runs=500).agents
    assert all(rival.optimal.mean < shares[0] - 0.1 for rival in rivals)


def test_figure_2_6():
    lines = [line.along("reward")[1] for line in run("figure-2.6", runs=1000).lines]
    assert sum(map(len, lines)) == 25
    assert all(0 < line.argmax() < len(line) - 1 for line in lines)
    epsilon, gradient, ucb, optimistic = (line.max() for line in lines)
    assert epsilon < min(gradient, optimistic) and max(gradient, optimistic) < ucb


def test_exercise_2_5():
    others = variants("epsilon-greedy", epsilon=[0.03, 0.2])
    agents = [*others, *load("exercise-2.5").agents]
    *averages, constant = run("exercise-2.5", agents=agents, runs=100).agents
    assert all(constant.optimal.mean > one.optimal.mean + 0.15 for one in averages)


@pytest.mark.statistical
def test_exercise_2_11():
    """A quarter of the steps. Drift, c and α are scaled so that means, bonuses and H move as far.

    Shorter runs would not stand for it: ε-greedy's pulls would come too seldom to follow the means.
    """
    full, factors = load("exercise-2.11"), {"c": 1 / 2, "step_size": 4}
    assert (full.steps, full.problem.drift) == (200_000, 0.01)
    grids = [vary.grid("log", whole=False) for vary in full.sweep.vary]
    vary = [
        one.edit(values=[value * factors.get(one.name, 1) for value in grid])
        for one, grid in zip(full.sweep.vary, grids, strict=True)
    ]
    problem = full.problem.edit(drift=0.02)
    lines = run(full, runs=40, steps=50_000, problem=problem, sweep={"vary": vary}).lines
    rewards = [line.along("late-reward")[1] for line in lines]
    assert np.argsort([-line.max() for line in rewards])[:2].tolist() == [1, 3]
    peaks = [grid[line.argmax()] for grid, line in zip(grids, rewards, strict=True)]
    assert peaks[1] < 0.1 and peaks[3] >= 64
    assert all(grid[0] < peak < grid[-1] for grid, peak in zip(grids[:4], peaks, strict=False))


def test_ucb1_bound():
    result = run("ucb1-bound", runs=400)
    ucb1, epsilon = result.agents
    assert ucb1.regret.mean == approx(100, abs=4)
    assert bound_on(result, "UCB1")[-1] == approx(555, abs=0.5)
    assert (curve(epsilon, "regret") < curve(ucb1, "regret"))[200:2000].all()
    assert late_growth(epsilon) > 0.97 and late_growth(ucb1) < 0.8
    smaller = best("ucb1-bound", variants("epsilon-greedy", epsilon=[0.03]), runs=400)
    assert (curve(smaller, "regret") < curve(ucb1, "regret"))[1000:6000].all()
    assert late_growth(smaller) > 0.97


def test_regret_against_gap():
    lines = run("regret-against-gap", runs=200).lines
    epsilon, *learners = (line.along("regret")[1] for line in lines)
    assert all(regret.max() > 2.5 * max(regret[0], regret[-1]) for regret in learners)
    assert epsilon.argmax() == len(epsilon) - 1


def test_hard_instance():
    result = run("hard-instance", runs=300)
    floor, random = bound_on(result, "Minimax")[-1], result.agents[-1].regret.mean
    assert all(agent.regret.mean > max(floor, 0.9 * random) for agent in result.agents)
    tuned = best("hard-instance", variants("ucb", c=[0, 0.1, 0.25, 0.5]), runs=1000)
    assert tuned.regret.mean > 0.9 * random


def test_heavy_tails():
    *averaging, robust = run("heavy-tails").agents
    for agent in averaging:
        assert (agent.per_run["optimal"] == 0).mean() > 0.1
        assert robust.regret.mean / agent.regret.mean == approx(0.45, abs=0.1)
    rivals = [*variants("ucb", c=[3, 4, 6]), *variants("thompson", noise=[2, 3])]
    assert robust.regret.mean < 0.55 * best("heavy-tails", rivals, runs=500).regret.mean
    assert robust.agent.caveat(load("heavy-tails").problem)


def test_wrong_prior():
    fitting, narrow, wide = run("wrong-prior").agents
    assert (narrow.per_run["optimal"] < 0.1).mean() > 0.5
    assert wide.regret.mean < 1.2 * fitting.regret.mean


def test_abrupt_change():
    ucb, thompson, *forgetting = run("abrupt-change", runs=200).agents
    rivals = variants("thompson", noise=[0.3, 3])
    assert min(thompson.regret.mean, best("abrupt-change", rivals, runs=200).regret.mean) > (
        3 * ucb.regret.mean
    )
    for agent in forgetting:
        assert agent.regret.mean / ucb.regret.mean == approx(0.8, abs=0.08)
    for agent, others in zip(
        (ucb, *forgetting),
        (
            variants("ucb", c=[2, 4]),
            variants("discounted-ucb", discount=[0.98, 0.995], c=[0.35, 0.7]),
            variants("sliding-window-ucb", window=[100, 300], c=[0.35, 0.7]),
        ),
        strict=True,
    ):
        assert agent.regret.mean < 1.1 * best("abrupt-change", others, runs=200).regret.mean


def test_adversary():
    result = run("adversary")
    greedy, exp3, *stochastic = result.agents
    assert curve(greedy, "optimal")[250:].max() == 0
    assert (curve(exp3, "regret") < bound_on(result, "Exp3")).all()
    assert all(agent.regret.mean < -100 for agent in stochastic)
    bolder = run("adversary", agents=variants("exp3", eta=[0.3]), runs=200)
    assert bolder.agents[0].regret.mean < stochastic[1].regret.mean
    assert bound_on(bolder, "Exp3")[-1] > 5 * bound_on(result, "Exp3")[-1]


def test_late_start():
    result = run("late-start")
    *trapped, exp3 = result.agents
    assert [agent.regret.mean for agent in result.agents] == approx([425, 383, 70], rel=0.12)
    for agent in trapped:
        assert (agent.per_run["optimal"] == 0).mean() == approx(1 / 3, abs=0.06)
    assert (curve(exp3, "regret") < bound_on(result, "Exp3")).all()


def test_alternating_adversary():
    result = run("alternating-adversary", runs=200)
    leader, hedge = result.agents
    assert curve(leader, "reward")[1:].max() == 0
    assert leader.regret.mean == approx(500, abs=1)
    assert (curve(hedge, "regret") < bound_on(result, "Hedge")).all()


def test_full_information():
    result = run("full-information", runs=500)
    exp3, hedge, bold_exp3, cautious_hedge = (agent.regret.mean for agent in result.agents)
    assert cautious_hedge / exp3 == approx(5 / 6, abs=0.03)
    assert 2 * hedge < bold_exp3 < exp3 / 2
    agents, conditions = result.experiment.agents, result.experiment.conditions
    rates = [agent.resolved(conditions)["eta"] for agent in agents]
    assert rates == approx([0.021, 0.136, 0.136, 0.021], abs=0.0005)
    # A lesson that starts from the preset may claim the tuned bounds exactly.
    assert rates[:2] == [math.sqrt(2 * math.log(10) / 10_000), math.sqrt(8 * math.log(10) / 1000)]


def test_ab_test():
    fixed, _, thompson = run("ab-test").agents
    assert thompson.regret.mean < fixed.regret.mean / 2
    named, right = (fixed.figures[name].mean for name in ("named-winner", "right-winner"))
    assert thompson.figures["right-winner"].mean > 0.9 > named
    assert right / named > 0.99
    other_sizes = variants("ab-test", pulls=[50, 100, 150, 200, 400])
    assert thompson.regret.mean < best("ab-test", other_sizes, runs=500).regret.mean / 2


def test_ab_equal_arms():
    agents = run("ab-equal-arms").agents
    fixed, peeking, thompson = (agent.figures["named-winner"].mean for agent in agents)
    assert fixed == approx(0.05, abs=0.015) and peeking > 0.15 and thompson > 0.95
    assert all(agent.figures["right-winner"].mean == 0 for agent in agents)


def test_contexts():
    blind, binned, greedy, linucb, thompson = run("contexts").agents
    assert regret_rises(linucb, thompson, binned, greedy, blind)
    assert late_growth(blind) > 0.95
    assert linucb.regret.mean / binned.regret.mean == approx(0.5, abs=0.1)
    for agent, rivals in (
        (blind, variants("ucb", c=[0.5, 2])),
        (binned, variants("binned-ucb", bins=[2, 3, 4], alpha=[1.5, 2, 3])),
        (greedy, variants("linear-greedy", epsilon=[0.015, 0.06], ridge=[0.2, 1])),
        (linucb, variants("linucb", alpha=[1.5, 3])),
    ):
        assert best("contexts", rivals).regret.mean > 0.9 * agent.regret.mean


def test_more_features():
    blind, binned, linucb = (
        np.array([point["regret"][0] for point in line.figures])
        for line in run("more-features", runs=200).lines
    )
    assert (np.diff(binned / linucb) > 0).all() and (blind > binned).all()
    assert binned[0] / linucb[0] == approx(2, abs=0.3) and binned[-1] / linucb[-1] > 7
    six = load("more-features").edit(sweep=None, problem={"rewards": "linear", "features": 6})
    tuned = best(six, variants("binned-ucb", bins=[1, 2, 3], alpha=[1, 1.5, 3]), runs=200)
    assert tuned.regret.mean > 7 * linucb[-1]
