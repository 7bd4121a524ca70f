"""Seeded checks, over all agents and problems, for the faults that bandit code tends to have."""

import math

import numpy as np
import pytest

from banditlab import Experiment, InputError, run
from banditlab.agents import BLIND_AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain.recording import explain
from banditlab.any_agent import read_agent
from banditlab.problems import read_problem
from banditlab.testbed.counting.totals import Totals
from banditlab.testbed.single_runs.replay import replay
from banditlab.text.words import Words

EVERY_AGENT = [{"kind": kind} for kind in BLIND_AGENTS]
EXTREME_AGENTS = [
    {"kind": "epsilon-greedy", "epsilon": 0},
    {"kind": "epsilon-greedy", "epsilon": 1},
    {"kind": "ucb", "c": 0},
    {"kind": "gradient", "step_size": 1e6, "baseline": False},
    {"kind": "exp3", "eta": 1e6},
    {"kind": "hedge", "eta": 1e6},
    {"kind": "discounted-ucb", "discount": 1e-9, "c": 0},
    {"kind": "discounted-ucb", "discount": 1},
    {"kind": "sliding-window-ucb", "window": 1},
    {"kind": "median-of-means-ucb", "blocks": 1, "scale": 0},
    {"kind": "ab-test", "pulls": 1, "level": 1},
    {"kind": "ab-test", "peek_every": 1, "level": 1e-6},
    {"kind": "explore-then-commit", "pulls": 1_000_000},
]
PROBLEMS = {
    "near 500": {"centre": 500},
    "near −500": {"means": [-500, -499, -501]},
    "no noise": {"noise": 0},
    "no noise, all equal": {"noise": 0, "spread": 0},
    "own noise": {"arms": 3, "noise": [0, 1, 50]},
    "drift": {"drift": 0.1, "arms": 3},
    "switches": {"rewards": "bernoulli", "switch_every": 7},
    "drifting coins": {"rewards": "bernoulli", "drift": 0.3},
    "certain coins": {"rewards": "bernoulli", "means": [0, 1, 1]},
    "coins that never pay": {"rewards": "bernoulli", "means": [0, 0]},
    "coins that always pay": {"rewards": "bernoulli", "means": [1, 1]},
    "many arms": {"rewards": "bernoulli", "arms": 300},
    "Student t": {"rewards": "heavy-tailed", "tail_index": 1.01},
    "Pareto": {"rewards": "heavy-tailed", "tail": "pareto", "tail_index": 1.01},
    "bait": {"rewards": "adversarial", "arms": 3},
    "alternating": {"rewards": "adversarial", "sequence": "alternating"},
}


def everyone_on(problem, agents=EVERY_AGENT, **settings):
    able = [a for a in map(read_agent, agents) if not a.refusal(read_problem(problem), 100)]
    return Experiment(problem=problem, agents=able, **settings)


@pytest.mark.parametrize("steps", [1, 60])
@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_nothing_overflows_and_pseudo_regret_never_falls(problem, steps, monkeypatch):
    regrets, add = [], Totals.add

    def add_and_note(totals, block, **how):
        before = totals._regret
        add(totals, block, **how)
        regrets.append(np.vstack([before, block.mean]))

    monkeypatch.setattr(Totals, "add", add_and_note)
    experiment = everyone_on(problem, EVERY_AGENT + EXTREME_AGENTS, runs=20, steps=steps)
    for agent in run(experiment).agents:
        for name, curve in agent.curves.items():
            assert np.isfinite(curve.mean).all(), agent.label
            no_error = name in ("reward", "average") and not experiment.problem.finite_variance
            assert (np.isnan if no_error else np.isfinite)(curve.error).all(), agent.label
    if problem.get("rewards") != "adversarial":
        assert len(regrets) >= len(experiment.agents)
        assert all((np.diff(each, axis=0) >= 0).all() for each in regrets)


@pytest.mark.parametrize("name", ["near 500", "no noise, all equal", "certain coins", "bait"])
def test_extreme_steps_can_be_explained(name):
    experiment = everyone_on(PROBLEMS[name], EVERY_AGENT + EXTREME_AGENTS, runs=1, steps=24)
    words = Words.of(experiment.problem)
    for place in range(len(experiment.agents)):
        for step in replay(experiment, place, 0).steps:
            text = str([explain(step, phase, words) for phase in Phase])
            assert "nan" not in text + str(step.agent.narrator.pseudocode(step, words))


@pytest.mark.parametrize("steps", [2, 100])
@pytest.mark.parametrize("rewards", ["gaussian", "bernoulli", "heavy-tailed"])
def test_the_order_of_the_arms_does_not_matter(rewards, steps):
    first, second = (
        run(everyone_on({"rewards": rewards, "means": means}, runs=1000, steps=steps, seed=seed))
        for seed, means in enumerate(([0.9, 0.5, 0.2], [0.2, 0.5, 0.9]))
    )
    for one, other in zip(first.agents, second.agents, strict=True):
        for name in ("regret", "optimal"):
            a, b = one.figures[name], other.figures[name]
            assert abs(a.mean - b.mean) <= 4 * math.hypot(a.error, b.error) + 2e-3, one.label


@pytest.mark.parametrize(
    "kind", ["thompson", "ucb", "moss", "ab-test", "median-of-means-ucb", "discounted-ucb"]
)
def test_defaults_scale_with_the_noise(kind):
    small, large = (
        run(problem={"noise": s, "spread": s}, agents=[{"kind": kind}], runs=200, steps=200)
        for s in (1, 64)
    )
    assert large.agents[0].regret.mean == pytest.approx(64 * small.agents[0].regret.mean, 1e-3)


def test_gaussian_thompsons_draws_spread_as_sigma_over_root_n(drive):
    for noise in (0.1, 10):
        agent = {"kind": "thompson", "noise": noise, "prior_sd": 1e6}
        steps = drive(agent, np.zeros((1025, 2)), [0] * 25 + [1] * 1000, "gaussian").steps
        draws = [step.before["draw"][0] for step in steps[25:]]
        assert np.std(draws) == pytest.approx(noise / 5, 0.1)


def test_ucbs_bonus_grows_for_an_arm_that_is_not_pulled(drive):
    steps = drive({"kind": "ucb"}, np.zeros((30, 2)), [0] + [1] * 29).steps
    assert (np.diff([step.before["index"][0] for step in steps[1:]]) > 0).all()


def false_positives(problem, runs=10_000, **agent):
    steps = agent["pulls"] * problem["arms"]
    result = run(problem=problem, agents=[{"kind": "ab-test", **agent}], runs=runs, steps=steps)
    return result.agents[0].figures["named-winner"]


@pytest.mark.parametrize("arms", [2, 3, 8])
@pytest.mark.parametrize("chance", [None, 0.5, 0.1])
@pytest.mark.parametrize("pulls", [8, 50])
def test_the_fixed_ab_test_holds_its_level(arms, chance, pulls):
    coins = {"rewards": "bernoulli", "means": [chance] * arms}
    problem = (coins if chance else {"spread": 0, "noise": 3}) | {"arms": arms}
    rate = false_positives(problem, 10_000 if arms == 2 else 2000, pulls=pulls)
    assert rate.mean <= 0.05 + 3 * rate.error
    if arms == 2 and not chance:
        assert rate.mean >= 0.05 - 3 * rate.error


@pytest.mark.parametrize("kind", ["exp3", "hedge", "kl-ucb"])
def test_agents_for_bounded_rewards_refuse_others(kind):
    with pytest.raises(InputError, match=r"needs rewards in \[0, 1\]"):
        Experiment(agents=[{"kind": kind}])


def caveats(problem, agents=EVERY_AGENT):
    experiment = everyone_on(problem, agents)
    found = {agent.kind: agent.caveat(experiment.problem) for agent in experiment.agents}
    return {kind: caveat for kind, caveat in found.items() if caveat}


def test_no_agent_has_a_caveat_on_the_plain_problems():
    assert caveats({}) == caveats({"rewards": "bernoulli"}) == caveats({"means": [4, 5, 6]}) == {}


def test_agents_that_never_forget_are_labelled_on_moving_means():
    unlabelled = set(BLIND_AGENTS) - set(caveats(PROBLEMS["switches"]))
    assert unlabelled == {"discounted-ucb", "sliding-window-ucb", "exp3", "hedge", "random"}
    assert not caveats({"drift": 0.1}, [{"kind": "epsilon-greedy", "step_size": 0.1}])


def test_heavy_tails_are_labelled_where_they_break_the_model():
    finite = set(caveats({"rewards": "heavy-tailed", "tail_index": 2.5}))
    assert finite == {"ucb", "thompson", "moss", "discounted-ucb", "sliding-window-ucb"}
    infinite = set(caveats({"rewards": "heavy-tailed", "tail_index": 2}))
    assert infinite - finite == {"median-of-means-ucb", "ab-test"}


@pytest.mark.parametrize(
    ("problem", "agent", "label"),
    [
        ({"means": [4, 5, 6]}, {"prior_mean": 0, "prior_sd": 1}, "prior"),
        ({"means": [4, 5, 6]}, {"prior_mean": 0, "prior_sd": 10}, None),
        ({}, {"prior_mean": 0, "prior_sd": 1, "noise": 1}, None),
        ({}, {"prior_sd": 0.1}, "prior"),
        ({}, {"noise": 0.1}, "noise"),
        ({"rewards": "bernoulli"}, {"a": 1, "b": 50}, "prior"),
        ({"rewards": "bernoulli"}, {"a": 2, "b": 2}, None),
    ],
)
def test_thompson_is_labelled_on_a_wrong_model(problem, agent, label):
    caveat = caveats(problem, [{"kind": "thompson", **agent}]).get("thompson")
    assert label in caveat if label else caveat is None


@pytest.mark.parametrize("kind", BLIND_AGENTS)
def test_a_replayed_run_shows_the_state_behind_its_own_choices(kind):
    experiment = everyone_on({"rewards": "bernoulli"}, [{"kind": kind}], runs=300, steps=40)
    watched = replay(experiment, 0, 7)
    assert watched.regret[-1] == pytest.approx(run(experiment).agents[0].per_run["regret"][7])
    assert all(step.agent.narrator.chances(step)[step.chosen] > 0 for step in watched.steps)
