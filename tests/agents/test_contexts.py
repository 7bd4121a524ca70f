"""The agents that see a context, against direct solves and against what theory says."""

import math

import numpy as np
import pytest

from banditlab import Experiment, run
from banditlab.agents import AGENTS, BLIND_AGENTS, Thompson
from banditlab.agents.base import Pull
from banditlab.agents.explain.fits import drawn_lines
from banditlab.agents.explain.recording import Recorder
from banditlab.errors import InputError
from banditlab.numerics.arrays import cells
from banditlab.numerics.dice import Dice
from banditlab.problems import Linear
from banditlab.testbed.single_runs.replay import replay

SEEING = [kind for kind in AGENTS if kind not in BLIND_AGENTS]
LINEAR = {"rewards": "linear", "arms": 4, "features": 2}


def teach(learner, contexts, arms, rewards):
    """Tables are ``(step, feature, run)`` and ``(step, run)``."""
    for context, arm, reward in zip(contexts, arms, rewards, strict=True):
        learner.see(context)
        learner.update(Pull(arm, cells(arm), reward, None))


def random_history(steps, features, arms, runs=1):
    rng = np.random.default_rng(1)
    contexts = rng.uniform(-1, 1, (steps, features, runs))
    rewards = contexts.sum(axis=1) + rng.normal(2, 1, (steps, runs))
    return contexts, rng.integers(arms, size=(steps, runs)), rewards


@pytest.mark.parametrize(
    ("steps", "features", "ridge"),
    [pytest.param(100_000, 3, 1, marks=pytest.mark.statistical), (300, 20, 0.1), (3000, 3, 1e-6)],
)
def test_rank_one_updates_equal_a_direct_solve(steps, features, ridge):
    conditions = Linear(arms=2, features=features).conditions(steps)
    learner = AGENTS["linucb"](ridge=ridge).start(conditions, 1, Dice(0))
    contexts, arms, rewards = random_history(steps, features, 2)
    teach(learner, contexts, arms, rewards)
    for arm in range(2):
        own = arms[:, 0] == arm
        phi = np.c_[np.ones(own.sum()), contexts[own, :, 0]]
        gram = ridge * np.eye(features + 1) + phi.T @ phi
        theta = np.linalg.solve(gram, phi.T @ rewards[own, 0])
        assert learner.theta[:, arm, 0] == pytest.approx(theta, abs=1e-9)
        identity = learner.A_inverse[:, :, arm, 0] @ gram
        assert identity == pytest.approx(np.eye(features + 1), abs=1e-9)


def test_with_no_features_linear_thompson_is_gaussian_thompson():
    conditions = Linear(arms=3, features=0, centre=5, spread=3, noise=2).conditions(60)
    learners = [
        one().start(conditions, 4, Dice(0)) for one in (AGENTS["linear-thompson"], Thompson)
    ]
    for t, reward in enumerate(random_history(60, 0, 3, runs=4)[2], 1):
        arm, other = (learner.choose(t) for learner in learners)
        assert np.array_equal(arm, other)
        assert learners[0].state()["draw"] == pytest.approx(learners[1].state()["draw"])
        for learner in learners:
            learner.update(Pull(arm, cells(arm), reward, None))


def test_a_bin_learns_from_its_own_pulls_alone():
    conditions = Linear(arms=2, features=2, centre=1).conditions(200)
    learner = AGENTS["binned-ucb"](bins=2, alpha=3, ridge=0.5).start(conditions, 3, Dice(0))
    contexts, arms, rewards = random_history(200, 2, 2, runs=3)
    teach(learner, contexts, arms, rewards)
    same_bin = ((contexts > 0) == (contexts[-1] > 0)).all(axis=1)
    for arm in range(2):
        own = same_bin & (arms == arm)
        weight = 0.5 + own.sum(axis=0)
        index = (0.5 + (rewards * own).sum(axis=0)) / weight + 3 / np.sqrt(weight)
        assert learner.state()["index"][arm] == pytest.approx(index)


def test_thompsons_drawn_lines_come_from_its_posterior():
    agent, runs = AGENTS["linear-thompson"](), 3000
    learner = agent.start(Linear(arms=2, noise=2).conditions(9), runs, Dice(0))
    teach(learner, *(table.repeat(runs, axis=-1) for table in random_history(8, 1, 2)))
    learner.see(np.full((1, runs), 0.4))
    learner.choose(9)
    states = [Recorder(agent, learner, run).state() for run in range(0, runs, 2)]
    ends = np.array([drawn_lines(state)[0, [0, -1]] for state in states])
    phi = np.array([[1, -1], [1, 1]])
    assert ends.mean(axis=0) == pytest.approx(phi @ states[0]["weights"][:, 0], abs=0.1)
    assert np.cov(ends.T) == pytest.approx(4 * phi @ states[0]["inverse"][..., 0] @ phi.T, abs=0.15)


def test_a_band_pinches_where_the_arm_was_tried():
    agent = AGENTS["linucb"]()
    learner = agent.start(Linear(arms=2).conditions(30), 1, Dice(0))
    teach(learner, np.full((30, 1, 1), 0.5), np.zeros((30, 1), np.intp), np.ones((30, 1)))
    fits = agent.narrator.fits(Recorder(agent, learner).state())
    assert fits.x[fits.reach[0].argmin()] == pytest.approx(0.5)
    assert fits.reach[0, 0] > 5 * fits.reach[0].min()


def test_a_blind_agents_regret_is_linear_and_it_is_labelled():
    agents = [{"kind": "thompson"}, {"kind": "linucb"}]
    blind, seeing = run(problem=LINEAR, agents=agents, runs=300, steps=800).agents
    late, later = (np.diff(one.curves["regret"].mean[[199, 499, 799]]) for one in (blind, seeing))
    assert late[1] > 0.9 * late[0] > 5 * later[0] > 5 * later[1]
    assert (blind.label, seeing.label) == ("Thompson (blind)", "LinUCB (α = 1)")
    caveats = {kind: agent().caveat(Linear()) for kind, agent in AGENTS.items()}
    assert {kind for kind, told in caveats.items() if told is None} == set(SEEING)
    assert set(caveats.values()) == {None, "is blind to the context"}


def test_a_shared_line_beats_separate_bins_at_their_best():
    binned = [
        {"kind": "binned-ucb", "bins": n, "alpha": a} for n in (1, 2, 4, 12) for a in (0.5, 1, 2)
    ]
    agents = [{"kind": "linucb"}, *binned]
    shared, *apart = run(problem={"rewards": "linear"}, agents=agents, runs=400, steps=300).agents
    assert min(one.regret.mean for one in apart) > shared.regret.mean + 4 * shared.regret.error


def test_tiny_noise_does_not_shrink_the_prior():
    agents, sizes = [{"kind": "linucb"}], {"runs": 100, "steps": 100}
    small, tiny = (
        run(problem=LINEAR | {"noise": n}, agents=agents, **sizes)[0] for n in (1e-3, 1e-9)
    )
    assert tiny.regret.mean == pytest.approx(small.regret.mean, rel=0.1)


def test_a_random_agent_loses_what_theory_says():
    """The better of two arms leads their average by |N(0, 2(1 + x²))| / 2."""
    problem = {"rewards": "linear", "arms": 2}
    (result,) = run(problem=problem, agents=[{"kind": "random"}], runs=4000, steps=50).agents
    exact = 50 * (math.sqrt(2) + math.asinh(1)) / 2 / math.sqrt(math.pi)
    assert abs(result.regret.mean - exact) < 4 * result.regret.error


def test_shares_go_by_rank_in_each_context():
    (result,) = run(problem=LINEAR, agents=[{"kind": "linucb"}], runs=50, steps=80).agents
    assert result.pulls.names[0] == "Best arm"
    assert result.pulls.shares_so_far[0, -1] == pytest.approx(result.curves["optimal"].mean.mean())


def test_blind_agents_side_by_side_play_as_they_do_alone():
    agents = [{"kind": "ucb", "c": c} for c in (1, 2)]
    together = run(problem=LINEAR, agents=agents, runs=20, steps=40).agents[1]
    (alone,) = run(problem=LINEAR, agents=agents[1:], runs=20, steps=40).agents
    assert np.array_equal(together.per_run["regret"], alone.per_run["regret"])
    assert np.array_equal(together.pulls.counts, alone.pulls.counts)


@pytest.mark.parametrize("features", [0, 1, 3])
@pytest.mark.parametrize("kind", SEEING)
def test_an_opened_run_is_the_one_that_was_counted(kind, features):
    agent = {"kind": kind} | ({"bins": 3} if kind == "binned-ucb" else {})
    problem = LINEAR | {"features": features}
    experiment = Experiment(problem=problem, agents=[agent], runs=20, steps=130)
    watched = replay(experiment, 0, 7)
    assert watched.regret[-1] == pytest.approx(run(experiment).agents[0].per_run["regret"][7])
    seen = np.array([np.r_[1, step.before["context"]] for step in watched.steps])
    assert seen @ watched.weights == pytest.approx(watched.means)
    assert all(step.agent.narrator.chances(step)[step.chosen] > 0 for step in watched.steps[::9])


@pytest.mark.parametrize(
    "vary",
    [
        {"name": "features", "values": [0, 1, 20]},
        {"agent": 1, "name": "alpha", "values": [0, 1, 9]},
    ],
)
def test_sweeps(vary):
    sweep = {"measure": "regret", "vary": [vary]}
    (line,) = run(problem=LINEAR, agents=[{"kind": "linucb"}], runs=100, steps=100, sweep=sweep)
    few, middle, many = line.along("regret")[1]
    assert many > 2 * middle
    assert (few < middle) == (vary["name"] == "features")


@pytest.mark.parametrize(
    ("problem", "agent", "reason"),
    [
        (
            {"rewards": "adversarial"},
            "linucb",
            "LinUCB cannot run here: it needs a context",
        ),
        ({}, "linear-thompson", "only linear rewards have"),
        ({"features": 3}, "linucb", 'problem.features: needs rewards = "linear"'),
        (LINEAR, "exp3", r"needs rewards in \[0, 1\]"),
        (LINEAR | {"features": 21}, "linucb", "problem.features: .* from 0 to 20"),
        (LINEAR | {"features": 3}, "binned-ucb", "6,912 estimates; the limit is 5,000"),
    ],
)
def test_a_mismatch_is_refused(problem, agent, reason):
    with pytest.raises(InputError, match=reason):
        Experiment(problem=problem, agents=[{"kind": agent}])
