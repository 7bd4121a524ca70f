from functools import partial

import numpy as np
import pytest

from banditlab import Experiment, InputError, run
from banditlab.bounds import bounds
from banditlab.numerics.dice import Dice
from banditlab.play.machine import Machine
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import code_of, read_code
from banditlab.problems import Bernoulli, Gaussian
from banditlab.testbed.single_runs.replay import replay

TWICE = [{"after": 3, "means": [5, 2]}, {"after": 4, "means": [0, 7]}]


def means_of(problem, steps, longest=100):
    stretches = problem.unfold(Dice(0), 1, steps, longest)
    return [means[:, 0].tolist() for part in stretches for means in part.each_means()]


@pytest.mark.parametrize("longest", [1, 2, 3, 100])
def test_new_means_hold_from_the_next_step(longest):
    means = means_of(Gaussian(means=[0, 1], changes=TWICE), 6, longest)
    assert means == [[0, 1]] * 3 + [[5, 2]] + [[0, 7]] * 2


def test_switches_and_drift_go_on_from_the_new_means():
    switching = Gaussian(means=[0, 1], changes="2: 5, 2", switch_every=2)
    assert means_of(switching, 6)[::2] == [[0, 1], [5, 2], [2, 5]]
    *_, new, later = means_of(Gaussian(arms=2, changes="2: 5, 2", drift=0.01), 4)
    assert new == [5, 2] != later == pytest.approx(new, abs=0.05)


def test_regret_is_against_each_steps_best_arm_and_replays():
    first = {"kind": "epsilon-greedy", "epsilon": 0, "initial": [0, -9]}
    problem = {"means": [0, 1], "noise": 0, "changes": TWICE}
    experiment = Experiment(problem=problem, agents=[first], runs=2, steps=6)
    (agent,) = run(experiment).agents
    assert list(agent.curves["regret"].mean) == [1, 2, 3, 3, 10, 17]
    assert list(agent.curves["optimal"].mean) == [0, 0, 0, 1, 0, 0]
    assert list(replay(experiment, 0, 1).regret) == [1, 2, 3, 3, 10, 17]


@pytest.mark.parametrize(
    "typed", ["3: 5, 2; 4: 0, 7", "3:5;2;4:0;7;", " 3: [5, 2] | 4: 0,0 7,0", "3: 5 2\n4: 0 7"]
)
def test_changes_can_be_typed_on_a_line(typed):
    assert Gaussian(arms=2, changes=typed) == Gaussian(arms=2, changes=TWICE)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("5: 1, 0, 1", r"changes\[1\].means: lists 3 numbers, but there are 2 arms"),
        ("5: 1, 0; 5: 0, 1", r"changes\[2\].after: must be later than the change before it"),
        ("0: 1, 0", r"changes\[1\].after: must be a whole number from 1"),
        ("1000: 1, 0", r"changes\[1\].after: is 1000, but the last step is 1000"),
        ("5: 1, 2", r"changes\[1\].means: must be a list of numbers from 0 to 1"),
        ("0.9, 0.6", "must be steps with their means"),
        ("5: 1, 0, 8: 0, 1", "must be steps with their means"),
        ([{"means": [1, 0]}], r"changes\[1\].after: is missing"),
        ([{"after": 5, "mean": [1, 0]}], "did you mean means"),
        ({"after": 5, "means": [1, 0]}, "two brackets"),
        ([5], "must be a table"),
    ],
)
def test_mistakes_are_named(changes, message):
    with pytest.raises(InputError, match=message):
        Experiment(problem={"rewards": "bernoulli", "arms": 2, "changes": changes})


def test_a_file_keeps_them(tmp_path):
    experiment = Experiment(problem={"means": [0, 1], "noise": [1, 2], "changes": TWICE})
    experiment.save(path := tmp_path / "changes.toml")
    assert "[[problem.changes]]" in path.read_text("utf-8")
    assert Experiment.load(path) == experiment


def test_bounds_for_fixed_means_are_refused():
    problem = Bernoulli(means=[0.2, 0.5], changes="9: 0.9, 0.5")
    assert {one.name for one in bounds(Experiment(problem=problem)) if one.formula} == {"Minimax"}


def test_defaults_cover_later_means_without_telling_the_arms_apart():
    one, other = (Gaussian(means=[0, 0], changes=c).conditions(9) for c in ("5: 0, 50", "5: 49, 3"))
    assert one == other
    assert one.centre + 2 * one.spread > 50


def test_a_story_takes_them_in_minutes_and_a_code_carries_them():
    problem = {"means": [30, 35], "changes": "2: 50, 35", "noise": [0, 3]}
    agents = [{"kind": "softmax", "initial": [28, 40]}]
    setup = Setup(story="routes", problem=problem, agents=agents, budget=4, challenge=True)
    assert np.array_equal(Machine.of(setup).history([0] * 4).rewards, [-30, -30, -50, -50])
    assert setup.for_engine(setup.agents[0]).initial == (-28, -40)
    assert read_code(code_of(setup)) == setup


def test_the_largest_game_fits_in_a_code():
    numbers = partial(np.random.default_rng(0).lognormal, 0, 2, 20)
    changes = [{"after": step, "means": numbers()} for step in range(1, 52)]
    names = ("prior_mean", "prior_sd", "noise", "a", "b")
    agents = [{"kind": "thompson", **{name: numbers() for name in names}} for _ in range(6)]
    problem = {"means": numbers(), "noise": numbers(), "changes": changes[:50]}
    setup = Setup(problem=problem, agents=agents, challenge=True)
    assert read_code(code_of(setup)) == setup
    with pytest.raises(InputError, match="at most 50 in a game"):
        setup.edit(problem=problem | {"changes": changes})


def test_changes_outside_the_problem_are_pointed_there():
    with pytest.raises(InputError, match="belongs to the problem"):
        Experiment.from_table({"changes": TWICE})
