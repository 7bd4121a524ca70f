import numpy as np
import pytest

import banditlab
from banditlab.testbed.single_runs.replay import replay
from banditlab.testbed.single_runs.run_distributions import (
    first_means,
    grouped,
    histogram,
    notable_runs,
    verdicts,
)


@pytest.fixture(scope="module")
def result():
    return banditlab.run(runs=101, steps=100)


def test_every_run_is_in_a_bin_and_every_example_in_its_own(result):
    edges, parts = histogram(result.agents)
    for agent, (counts, examples) in zip(result.agents, parts, strict=True):
        regrets, filled = agent.per_run["regret"][examples], counts > 0
        assert counts.sum() == 101
        assert ((edges[:-1] <= regrets) & (regrets <= edges[1:]))[filled].all()


def test_runs_without_regret_still_make_a_histogram():
    agents = banditlab.run(runs=5, steps=5, problem={"means": [1, 1]}).agents
    edges, parts = histogram(agents)
    assert edges[-1] > edges[0]
    assert parts[0].counts[0] == 5


def test_notable_runs(result):
    regret = result.agents[0].per_run["regret"]
    found = {name: regret[run] for name, run in notable_runs(regret).items()}
    assert found == {"worst": regret.max(), "median": np.median(regret), "best": regret.min()}


def test_the_first_means_are_those_of_run_one(result):
    assert (first_means(result.experiment) == replay(result.experiment, 0, 0).means[0]).all()


def test_on_equal_arms_every_winner_is_wrong():
    agent = banditlab.run("ab-equal-arms", runs=300).agents[1]
    right, wrong, none = verdicts(agent)
    assert (right, wrong + none) == (0, pytest.approx(1))
    assert wrong > 0.08


def test_grouping_keeps_the_total():
    edges, sums = grouped(np.ones(103), 50)
    assert (edges[0], edges[-1], sums.sum()) == (0, 103, 103)
    assert len(sums) <= 50
