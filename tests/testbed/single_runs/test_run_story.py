"""Each claim about a replayed run is read back from its words, and checked on the steps."""

import re

import numpy as np
import pytest

from banditlab import Experiment, run
from banditlab.agents import AGENTS
from banditlab.testbed.single_runs.replay import replay
from banditlab.testbed.single_runs.run_distributions import notable_runs
from banditlab.testbed.single_runs.run_story import run_story

PROBLEMS = [
    {"arms": 4},
    {"rewards": "bernoulli", "arms": 3},
    {"rewards": "bernoulli", "means": [0.6, 0.6, 0.3]},
    {"means": [1, 1]},
    {"rewards": "heavy-tailed", "arms": 3},
    {"arms": 3, "drift": 0.2},
    {"rewards": "bernoulli", "arms": 3, "switch_every": 25},
    {"rewards": "adversarial", "arms": 3},
    {"rewards": "linear", "arms": 3},
]


def claims(pattern, text):
    """The numbers of each match, with the roundings' worth of slack that they are allowed."""
    for found in re.finditer(pattern.replace("#", r"([+−]?\d+(?:\.\d+)?)"), text):
        numbers = [part.replace("−", "-") for part in found.groups()]
        yield [
            pytest.approx(float(n), abs=0.51 / 10 ** len(n.split(".")[1])) if "." in n else int(n)
            for n in numbers
        ]


def check_lapse(told, step, arms, gaps, hits):
    start = step if told.startswith("It pulled") else step - 1 if told.startswith("At step") else 0
    stop = next((end - 1 for (end,) in claims("until step #", told)), len(arms))
    assert not hits[start:stop].any()
    assert hits[stop:][:1].all()
    assert hits[:start][-1:].all()
    ((arm, count),) = claims(r"Arm # had (?:all )?#", told)
    assert (arms[start:stop] == arm).sum() == count
    assert float(re.findall(r"regret of ([\d.]*\d)", told)[0]) == pytest.approx(
        gaps[start:stop].sum(), rel=0.006
    )
    for arm, first in claims("first pulled arm # at step #", told):
        assert first == step == (arms == arm).argmax() + 1


def check(story, again):
    told, step, means = story.account, story.step, again.means
    arms, rewards = np.array([(s.arm + 1, s.reward) for s in again.steps]).T
    gaps, pulled = np.diff(again.regret, prepend=0), means[range(len(arms)), arms.astype(int) - 1]
    hits = pulled == means.max(axis=1)
    for (best,) in claims("arm #, the best", told):
        assert means.sum(axis=0)[best - 1] == means.sum(axis=0).max()
        hits = arms == best
    for average, count, truth in claims(
        "average of # over # pulls?, where its true mean is #", told
    ):
        paid = rewards[:step][arms[:step] == arms[step - 1]]
        assert (paid.mean(), len(paid), pulled[step - 1]) == (average, count, truth)
        assert paid.mean() < pulled[step - 1]
    for at, leader, old in claims("At step # arm # was the best, and arm # no longer", told):
        assert (at, means[at - 1].argmax() + 1, means[at - 2, old - 1]) == (
            step,
            leader,
            means[at - 2].max(),
        )
    if told.startswith("Nothing went wrong"):
        assert hits.all()
    elif told.startswith("No single lapse"):
        assert float(re.findall(r"([\d.]+) %", told)[0]) == pytest.approx(
            100 * hits.mean(), abs=0.51
        )
        for arm, at in claims("that of arm # at step #", told):
            assert (at, arms[at - 1], gaps[at - 1]) == (step, arm, pytest.approx(gaps.max()))
    else:
        check_lapse(told, step, arms, gaps, hits)


@pytest.mark.parametrize("problem", PROBLEMS)
def test_what_is_said_of_a_run_is_so_for_every_agent(problem):
    base = Experiment(problem=problem, runs=21, steps=60)
    for kind in AGENTS.values():
        if kind().refusal(base.problem, base.steps):
            continue
        experiment = base.edit(agents=[kind()])
        regrets = run(experiment).agents[0].per_run["regret"]
        for name, number in notable_runs(regrets).items():
            story = run_story(again := replay(experiment, 0, number), regrets)
            assert story.title.startswith(f"Run {number + 1} is the {name} of 21 by ")
            assert 1 <= story.step <= 60
            check(story, again)


def test_a_greedy_run_is_opened_where_it_dropped_the_best_arm():
    agents = [{"kind": "epsilon-greedy", "epsilon": 0, "initial": 5}]
    experiment = Experiment(problem={"means": [1, 0.5]}, agents=agents, runs=50, steps=100)
    regrets = run(experiment).agents[0].per_run["regret"]
    again = replay(experiment, 0, int(regrets.argmax()))
    story = run_story(again, regrets)
    assert "and never again. That arm had been unlucky" in story.account
    assert [step.arm for step in again.steps[story.step - 1 :]] == [0] + [1] * (100 - story.step)
