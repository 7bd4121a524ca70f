"""One value for each arm: first estimates, priors and noise."""

import math
import random
from statistics import fmean, stdev

import numpy as np
import pytest

from banditlab import Experiment, InputError, run
from banditlab.agents import EpsilonGreedy, Thompson
from banditlab.bounds import bounds
from banditlab.play.machine import Machine
from banditlab.play.setup import Setup
from banditlab.problems import Gaussian
from banditlab.testbed.script import as_python
from banditlab.testbed.single_runs.replay import replay

MEANS, NOISE = [1, 0.5, 0], [3, 0.5, 1]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0,5", 0.5),
        ("1 000", 1000),
        ("0, 5", (0, 5)),
        ("0,5; 1,5", (0.5, 1.5)),
        ("0.5,0.7", (0.5, 0.7)),
        ("1,20,1", (1, 20, 1)),
        ("100 100 100", (100, 100, 100)),
        ("[1/2, −1]", (0.5, -1)),
        (np.array([1, 2]), (1, 2)),
    ],
)
def test_what_can_be_one_number_is_one(typed, value):
    assert EpsilonGreedy(initial=typed).initial == value


@pytest.mark.parametrize("typed", ["4,000", "4,500", "2 000 000", "1, x", [1, [2]], [True, 1]])
def test_doubtful_entries_are_refused(typed):
    with pytest.raises(InputError):
        EpsilonGreedy(initial=typed)


@pytest.mark.parametrize(
    "settings",
    [
        {"problem": {"noise": [1, 2]}},
        {"agents": [{"kind": "softmax", "initial": [1, 2]}]},
        {"agents": [{"kind": "thompson", "prior_sd": [1, 2]}]},
        {"agents": [{"kind": "thompson", "b": [1, 2]}], "problem": {"rewards": "bernoulli"}},
    ],
)
def test_a_list_must_fit_the_arms(settings):
    with pytest.raises(InputError, match="lists 2 numbers, but there are 10 arms"):
        Experiment(**settings)


def test_the_number_of_arms_cannot_be_swept_beside_a_list():
    sweep = {"vary": [{"name": "arms", "values": [2, 3]}]}
    with pytest.raises(InputError, match="arms cannot vary"):
        Experiment(problem={"arms": 2, "noise": [1, 2]}, sweep=sweep)


@pytest.mark.parametrize("rewards", ["gaussian", "heavy-tailed"])
def test_a_list_of_equal_values_plays_like_one_number(rewards):
    def regrets(spell):
        agents = [
            {"kind": "epsilon-greedy", "initial": spell(2)},
            {"kind": "thompson", "prior_mean": spell(1), "prior_sd": spell(3)},
            {"kind": "follow-the-leader"},
        ]
        problem = {"rewards": rewards, "arms": 3, "noise": spell(2)}
        return [one.regret.mean for one in run(problem=problem, agents=agents, runs=3, steps=80)]

    assert regrets(lambda value: [value] * 3) == pytest.approx(regrets(lambda value: value))


def test_each_arm_has_its_own_noise_in_play_and_under_full_feedback():
    problem = {"means": MEANS, "noise": NOISE}
    luck = Machine.of(Setup(problem=problem, budget=2000)).luck
    watcher = Experiment(problem=problem, agents=[{"kind": "follow-the-leader"}], runs=3)
    seen = np.array([step.all_rewards for step in replay(watcher, 0, 1).steps])
    assert luck.std(axis=0) == pytest.approx(NOISE, rel=0.1)
    assert seen.std(axis=0) == pytest.approx(NOISE, rel=0.1)


def test_gaussian_thompson_agrees_with_a_plain_loop():
    prior_mean, prior_sd, draw = [0, 1, 0], [2, 0.3, 1], random.Random(1).gauss

    def regret():
        precision = [sd**-2 for sd in prior_sd]
        weighted, lost = [m * p for m, p in zip(prior_mean, precision, strict=True)], 0
        for _ in range(100):
            arm = max(
                range(3), key=lambda a: draw(weighted[a] / precision[a], precision[a] ** -0.5)
            )
            weighted[arm] += draw(MEANS[arm], NOISE[arm]) / NOISE[arm] ** 2
            precision[arm] += NOISE[arm] ** -2
            lost += 1 - MEANS[arm]
        return lost

    plain, agent = (
        [regret() for _ in range(600)],
        Thompson(prior_mean=prior_mean, prior_sd=prior_sd),
    )
    ours = run(problem={"means": MEANS, "noise": NOISE}, agents=[agent], steps=100).agents[0].regret
    assert abs(ours.mean - fmean(plain)) < 4 * math.hypot(ours.error, stdev(plain) / 600**0.5)


def test_a_prior_is_judged_arm_by_arm():
    problem = Gaussian(means=[0, 9], noise=[1, 2])
    assert Thompson(prior_mean=[0, 9], prior_sd=1, noise=[1, 2]).caveat(problem) is None
    assert "prior" in Thompson(prior_mean=[9, 0], prior_sd=1).caveat(problem)
    assert "noise" in Thompson(noise=2).caveat(problem)


def test_lai_robbins_takes_each_worse_arms_noise():
    found = {one.name: one for one in bounds(Experiment(problem={"means": MEANS, "noise": NOISE}))}
    assert found["Lai–Robbins"].at(100) == pytest.approx((2 * 0.25 / 0.5 + 2) * math.log(100))


def test_labels_and_scripts_show_the_lists(capsys):
    problem = {"means": MEANS, "noise": NOISE, "changes": "5: 0, 0, 1"}
    agents = [EpsilonGreedy(initial=[0, -0.5, 0])]
    experiment = Experiment(problem=problem, agents=agents, runs=5, steps=9)
    assert experiment.labels == ("ε-greedy (ε = 0.1, Q₁ = [0, −0.5, 0])",)
    exec(as_python(experiment), {})
    assert str(run(experiment).agents[0].regret.mean) in capsys.readouterr().out
