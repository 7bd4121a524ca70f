import numpy as np
import pytest

from banditlab import Experiment, run
from banditlab.agents import AGENTS, UCB, EpsilonGreedy, Thompson
from banditlab.numerics import bulk_dice
from banditlab.testbed.single_runs.replay import replay
from banditlab.testbed.work.stacking import stacks

COINS = {"rewards": "bernoulli", "arms": 9}
STACKABLE = [(kind, name) for kind, agent in AGENTS.items() for name in agent.stackable]


def assert_each_plays_as_alone(experiment):
    assert len(stacks(experiment, experiment.runs)) == 1
    for agent, together in zip(experiment.agents, run(experiment), strict=True):
        (alone,) = run(experiment, agents=[agent])
        np.testing.assert_equal(dict(together.per_run), dict(alone.per_run))
        np.testing.assert_equal(together.pulls.counts, alone.pulls.counts)
        for measure, curve in alone.curves.items():
            np.testing.assert_equal(vars(together.curves[measure]), vars(curve))


@pytest.mark.parametrize(("runs", "drift"), [(4, 0), (90, 0.02)])
@pytest.mark.parametrize(("kind", "name"), STACKABLE)
def test_a_stacked_agent_plays_exactly_as_it_does_alone(kind, name, runs, drift):
    agents = [{"kind": kind, name: value} for value in (0.1, 0.7, 0.3)]
    problem = COINS | {"drift": drift}
    assert_each_plays_as_alone(Experiment(problem=problem, agents=agents, runs=runs, steps=120))


@pytest.mark.parametrize(
    "agents",
    [
        [Thompson(a=1), Thompson(a=3)],
        [EpsilonGreedy(epsilon=1e-5, initial=value) for value in (0, 2)],
        [EpsilonGreedy(schedule="decaying", c=1e-5, initial=value) for value in (0, 2)],
        [EpsilonGreedy(epsilon=value, initial=(0,) * 8 + (1,)) for value in (0, 1)],
    ],
    ids=["bulk Betas", "a rare ε", "a rare schedule", "a value for each arm"],
)
def test_special_draws_are_those_of_each_alone(agents):
    assert_each_plays_as_alone(Experiment(problem=COINS, agents=agents, runs=300, steps=40))


def test_refined_samples_are_those_of_each_alone(monkeypatch):
    monkeypatch.setattr(bulk_dice, "_RARE", 0.5)
    monkeypatch.setattr(bulk_dice, "_GRID", 0.05)
    agents = [{"kind": "gradient", "step_size": value} for value in (0.1, 0.4)]
    assert_each_plays_as_alone(Experiment(agents=agents, runs=30, steps=40))


def test_only_agents_that_differ_in_numbers_alone_are_stacked():
    agents = [EpsilonGreedy(), UCB(), EpsilonGreedy(step_size=0.1), EpsilonGreedy(epsilon=0)]
    agents += [UCB(c=1, label="x"), EpsilonGreedy(epsilon=1e-8), *[{"kind": "random"}] * 2]
    experiment = Experiment(agents=agents)
    assert stacks(experiment, 100) == [[0, 3], [1, 4], [2], [5], [6], [7]]
    assert len(stacks(experiment, 1)) == len(agents)


def test_a_replay_equals_the_run_that_was_counted_in_a_stack():
    experiment = Experiment(problem=COINS, agents=[UCB(c=1), UCB(c=0.2)], runs=20, steps=150)
    assert replay(experiment, 1, 13).regret[-1] == run(experiment)[1].per_run["regret"][13]


@pytest.mark.parametrize("runs", [1, 40, 2001])
def test_a_studys_points_equal_the_plain_experiments(runs):
    experiment = Experiment(agents=[{"kind": "gradient"}], runs=runs, steps=230)
    vary = [{"agent": 1, "name": "step_size", "values": [0.1, 0.5]}]
    (line,) = run(experiment, sweep={"vary": vary})
    for value, figures in zip(line.values, line.figures, strict=True):
        (plain,) = run(experiment, agents=[{"kind": "gradient", "step_size": value}])
        np.testing.assert_equal(dict(figures), dict(plain.figures))
