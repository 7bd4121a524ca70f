"""Figures from elsewhere. A simulated one agrees if it is within 4 combined standard errors."""

import math

import numpy as np
import pytest
from scipy import stats

from banditlab import run
from banditlab.agents import Thompson
from banditlab.agents.base import Pull
from banditlab.agents.explain.recording import Recorder
from banditlab.agents.ucb_variants.kl_ucb import upper_mean
from banditlab.numerics.arrays import cells
from banditlab.numerics.bulk_dice import BulkDice, helper_thread
from banditlab.numerics.dice import Dice
from banditlab.problems import Bernoulli

pytestmark = pytest.mark.statistical

TESTBED = {"rewards": "gaussian", "arms": 10}
RAISED_TESTBED = TESTBED | {"centre": 4.0}
THREE_COINS = {"rewards": "bernoulli", "means": [0.7, 0.5, 0.3]}
TEN_COINS = {"rewards": "bernoulli", "arms": 10}

# Each figure is (mean, standard error), after 1000 steps.
CASES = [
    # Measured with Shangtong Zhang's Sutton & Barto chapter 2 code, 2000 runs.
    (
        TESTBED,
        {"kind": "epsilon-greedy", "epsilon": 0.0},
        {"reward": (1.0181, 0.0134), "regret": (510.1697, 12.7124), "optimal": (0.342, 0.0106)},
    ),
    (
        TESTBED,
        {"kind": "epsilon-greedy", "epsilon": 0.01},
        {"reward": (1.1847, 0.0131), "regret": (369.606, 10.075), "optimal": (0.5793, 0.0108)},
    ),
    (
        TESTBED,
        {"kind": "epsilon-greedy", "epsilon": 0.1},
        {"reward": (1.3081, 0.0121), "regret": (233.3964, 2.7881), "optimal": (0.8016, 0.0065)},
    ),
    (
        TESTBED,
        {"kind": "epsilon-greedy", "epsilon": 0.0, "initial": 5.0, "step_size": 0.1},
        {"reward": (1.2875, 0.0135), "regret": (241.6192, 0.8331), "optimal": (0.8559, 0.0072)},
    ),
    (
        TESTBED,
        {"kind": "epsilon-greedy", "epsilon": 0.1, "step_size": 0.1},
        {"reward": (1.2518, 0.011), "regret": (294.1354, 4.451), "optimal": (0.7386, 0.0073)},
    ),
    (
        TESTBED,
        {"kind": "ucb", "c": 2.0},
        {"reward": (1.4019, 0.0134), "regret": (147.0999, 0.7396), "optimal": (0.8545, 0.005)},
    ),
    (
        RAISED_TESTBED,
        {"kind": "gradient", "step_size": 0.1, "baseline": True},
        {"reward": (5.3491, 0.0133), "regret": (184.6374, 1.9337), "optimal": (0.8574, 0.0073)},
    ),
    (
        RAISED_TESTBED,
        {"kind": "gradient", "step_size": 0.1, "baseline": False},
        {"reward": (5.0957, 0.0153), "regret": (433.7907, 9.6018), "optimal": (0.4918, 0.011)},
    ),
    # Measured with SMPyBandits 0.9.7, 1000 runs.
    (THREE_COINS, {"kind": "ucb", "c": 1.414214}, {"regret": (45.572, 0.268)}),
    (THREE_COINS, {"kind": "thompson"}, {"regret": (12.844, 0.295)}),
    (THREE_COINS, {"kind": "moss"}, {"regret": (17.224, 0.185)}),
    # Measured with SMPyBandits 0.9.7, 250 runs.
    (THREE_COINS, {"kind": "kl-ucb"}, {"regret": (15.867, 0.462)}),
    # Russo & Van Roy, Learning to Optimize via Information-Directed Sampling (2014 preprint),
    # tables 1 and 2, 1000 runs.
    (TEN_COINS, {"kind": "thompson"}, {"regret": (28.5, 0.46)}),
    (TEN_COINS, {"kind": "ucb", "c": 1.414214}, {"regret": (131.3, 0.61)}),
    (TEN_COINS, {"kind": "moss"}, {"regret": (46.59, 0.32)}),
    (TESTBED, {"kind": "thompson"}, {"regret": (66.84, 0.97)}),
]


@pytest.mark.parametrize(("problem", "agent", "expected"), CASES)
def test_measured_figures(problem, agent, expected):
    (result,) = run(problem=problem, agents=[agent], runs=2000, steps=1000).agents
    for name, (mean, error) in expected.items():
        ours = result.figures[name]
        assert abs(ours.mean - mean) <= 4 * math.hypot(ours.error, error), name


TRAP = {"rewards": "bernoulli", "means": [0, 0], "changes": [{"after": 1000, "means": [0.9, 0.6]}]}
TWO_COINS = {"rewards": "bernoulli", "means": [0.9, 0.6]}
UNEQUAL_NOISE = {"means": [1, 0.5, 0], "noise": [3, 0.5, 1]}
SOFTMAX = {"kind": "softmax", "temperature": 0.1}
INFORMED = {"kind": "thompson", "a": [1, 20, 1], "b": [1, 20, 1]}
GUESSING = {"kind": "epsilon-greedy", "initial": [0, 0.5, 0]}


@pytest.mark.parametrize(
    ("problem", "steps", "agent", "regret", "optimal"),
    [
        (TRAP, 5000, {"kind": "ucb"}, (425.4495, 12.8375), (0.6455, 0.0107)),
        (TRAP, 5000, {"kind": "thompson"}, (383.0677, 12.4998), (0.681, 0.0104)),
        (TRAP, 5000, {"kind": "exp3"}, (69.8166, 0.8163), (0.9987, 0.0001)),
        (TWO_COINS, 2000, {"kind": "ucb1-tuned"}, (5.5001, 0.065), (0.9983, 0.0001)),
        (THREE_COINS, 1000, SOFTMAX, (35.8048, 0.6758), (0.9101, 0.0018)),
        (THREE_COINS, 1000, INFORMED, (9.2892, 0.1331), (0.9944, 0.0004)),
        (UNEQUAL_NOISE, 1000, GUESSING, (203.6668, 2.5993), (0.7775, 0.0053)),
    ],
)
def test_figures_from_plain_loops(problem, steps, agent, regret, optimal):
    """Measured with plain NumPy loops written apart from the engine, over 2000 or 4000 runs."""
    (result,) = run(problem=problem, agents=[agent], runs=2000, steps=steps).agents
    for ours, (mean, error) in ((result.regret, regret), (result.optimal, optimal)):
        assert abs(ours.mean - mean) <= 4 * math.hypot(ours.error, error)


def pulled_into_russos_example(runs, dice):
    """Beta(601, 401), Beta(401, 601), Beta(2, 3): Russo et al., A Tutorial on Thompson Sampling."""
    agent = Thompson()
    learner = agent.start(Bernoulli(arms=3).conditions(3000), runs, dice)
    for arm, successes, failures in [(0, 600, 400), (1, 400, 600), (2, 1, 2)]:
        pulled = np.full(runs, arm)
        for reward in [1.0] * successes + [0.0] * failures:
            learner.update(Pull(pulled, cells(pulled), np.full(runs, reward), None))
    return agent, learner


def test_russos_chances_by_integration():
    agent, learner = pulled_into_russos_example(1, Dice(0))
    chances = agent.narrator.picture(Recorder(agent, learner).state()).chances_of_best()
    assert chances == pytest.approx([0.82, 0, 0.18], abs=0.005)


@pytest.mark.parametrize(("runs", "bulk"), [(1, False), (20, True), (2000, True)])
def test_russos_chances_by_sampling(runs, bulk):
    with helper_thread() as helper:
        _, learner = pulled_into_russos_example(runs, BulkDice(helper, 0) if bulk else Dice(0))
        arms = np.concatenate([learner.choose(2004) for _ in range(12_000 // runs)])
    assert np.bincount(arms) / len(arms) == pytest.approx([0.82, 0, 0.18], abs=0.015)


@pytest.mark.parametrize(("looks", "rate"), [(1, 0.05), (2, 0.083), (5, 0.142), (10, 0.193)])
def test_false_positives_from_peeking(looks, rate):
    """Armitage, McPherson & Rowe (1969), Repeated Significance Tests on Accumulating Data."""
    agent = {"kind": "ab-test", "pulls": 10, "peek_every": 10 // looks}
    (result,) = run(problem={"means": [0, 0]}, agents=[agent], runs=40_000, steps=20).agents
    ours = result.figures["named-winner"]
    assert abs(ours.mean - rate) <= 4 * ours.error


def test_kl_ucb_indices():
    """The examples in the documentation of SMPyBandits, which solves to within a millionth."""
    mean, allowance = np.meshgrid([0.1, 0.5, 0.9], [0.2, 0.4, 0.9])
    expected = [
        [0.378391, 0.787088, 0.994489],
        [0.519475, 0.871035, 0.999285],
        [0.734714, 0.956809, 0.999995],
    ]
    assert upper_mean(mean, allowance) == pytest.approx(np.array(expected), abs=2e-6)


@pytest.mark.parametrize(("gap", "pulls"), [(0.1, 25), (0.3, 25), (0.3, 100)])
def test_explore_then_commit_on_two_gaussian_arms(gap, pulls):
    """The exact regret: mΔ, and Δ for each later step if the worse arm's mean came out ahead."""
    agent = {"kind": "explore-then-commit", "pulls": pulls}
    (result,) = run(problem={"means": [0, -gap]}, agents=[agent], steps=400).agents
    exact = gap * (pulls + (400 - 2 * pulls) * stats.norm.sf(gap * math.sqrt(pulls / 2)))
    assert abs(result.regret.mean - exact) <= 4 * result.regret.error


def test_random_loses_the_expected_maximum_of_ten_normals():
    """That maximum is 1.53875 (Harter, 1961); Sutton & Barto round it to 1.54."""
    (result,) = run(agents=[{"kind": "random"}], runs=20_000, steps=20).agents
    assert abs(result.regret.mean - 20 * 1.53875) <= 4 * result.regret.error


@pytest.mark.parametrize(
    ("agent", "regret", "optimal"),
    [
        ({"kind": "linucb", "alpha": 1.0}, (48.2267, 1.5229), (0.8627, 0.0063)),
        ({"kind": "linear-thompson"}, (72.8441, 0.9595), (0.8204, 0.0061)),
        ({"kind": "linear-greedy", "epsilon": 0.1}, (100.8547, 2.0816), (0.7916, 0.0074)),
    ],
)
def test_figures_with_contexts(agent, regret, optimal):
    """Measured with MABWiser 2.7.4, 250 runs."""
    problem = {"rewards": "linear", "arms": 5, "features": 3}
    (result,) = run(problem=problem, agents=[agent], runs=2000, steps=300).agents
    for ours, (mean, error) in ((result.regret, regret), (result.optimal, optimal)):
        assert abs(ours.mean - mean) <= 4 * math.hypot(ours.error, error)
