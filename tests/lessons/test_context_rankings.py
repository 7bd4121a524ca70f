"""What the lesson on contexts says beyond its claims, with each loser at its best."""

import numpy as np
import pytest

from banditlab import run
from banditlab.agents.base import Pull
from banditlab.any_agent import read_agent
from banditlab.lessons.course import find_lesson
from banditlab.lessons.format.reader import read_lesson
from banditlab.numerics.arrays import cells
from banditlab.numerics.dice import Dice
from banditlab.play.machine import Machine
from banditlab.problems import Linear
from banditlab.problems.best_arms import reigns

from ..rankings import best, scene, variants

pytestmark = pytest.mark.statistical


def regret_by(agent, step):
    return agent.curves["regret"].mean[step - 1]


def test_the_fastest_route_changes_shortly_before_one():
    setup = read_lesson(find_lesson("14"))[0].pages[0].blocks[-1].context.scene.subject
    (morning, _, change), (afternoon, _, _) = reigns(Machine.of(setup).weights)
    assert (morning + 1, afternoon + 1) == (2, 3)
    assert 12.75 < setup.words.context.shown(change) < 13


def test_no_optimism_stops_a_blind_agents_steady_loss():
    agents = variants("ucb", c=[0, 0.5, 1, 2, 4])
    for agent in run(scene("14", "ignore-the-clock"), agents=agents).agents:
        assert regret_by(agent, 1000) - regret_by(agent, 750) > 0.16 * 250


def test_a_bin_for_each_hour_starts_behind_however_it_is_tuned():
    agents = [{"kind": "ucb", "c": 1}, *variants("binned-ucb", bins=[12], alpha=[0, 0.5, 1, 2, 3])]
    blind, *binned = run(scene("14", "one-bandit-for-each-hour"), agents=agents, steps=200).agents
    assert min(agent.regret.mean for agent in binned) > 1.3 * blind.regret.mean


def test_a_few_bins_beat_one_or_many_at_any_optimism():
    one, few, many = (
        best(
            scene("14", "how-many-bins"), variants("binned-ucb", bins=[bins], alpha=[1, 1.5, 2, 3])
        )
        for bins in (1, 3, 8)
    )
    assert 1.3 * few.regret.mean < min(one.regret.mean, many.regret.mean)


def late_loss_in_a_rush_hour(agent, steps=1500, runs=40):
    """A step's regret in the last third. Arm 1 is the better, but for a jam around x = 0."""
    conditions = Linear(arms=2, features=1).conditions(steps)
    learner, luck = read_agent(agent).start(conditions, runs, Dice(0)), np.random.default_rng(0)
    losses = []
    for t in range(1, steps + 1):
        x = luck.uniform(-1, 1, runs)
        means = np.array([1 - 3 * np.exp(-((x / 0.3) ** 2)), np.zeros(runs)])
        learner.see(x[None])
        arm = learner.choose(t)
        mean = means[arm, np.arange(runs)]
        learner.update(Pull(arm, cells(arm), mean + luck.normal(size=runs), None))
        losses.append((means.max(axis=0) - mean).mean())
    return np.mean(losses[-steps // 3 :])


def test_where_the_truth_bends_a_line_stays_wrong_and_fine_bins_do_not():
    lines = [*variants("linucb", alpha=[0.5, 2, 8]), {"kind": "linear-thompson"}]
    bins = late_loss_in_a_rush_hour({"kind": "binned-ucb", "bins": 12, "alpha": 2})
    assert bins < 0.05 < 0.25 < min(map(late_loss_in_a_rush_hour, lines))
