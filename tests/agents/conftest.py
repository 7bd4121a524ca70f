import numpy as np
import pytest

from banditlab.agents.base import Pull
from banditlab.agents.explain.recording import Recorder
from banditlab.any_agent import read_agent
from banditlab.numerics.arrays import cells
from banditlab.numerics.dice import Dice
from banditlab.problems import read_problem


@pytest.fixture
def drive():
    """Record an agent on a table of rewards ``(step, arm)``; `forced` arms overrule its choices."""

    def record(agent, rewards, forced=(), family="bernoulli", runs=1, dice=None):
        agent, rewards = read_agent(agent), np.asarray(rewards, float)
        steps, arms = rewards.shape
        conditions = read_problem({"rewards": family, "arms": arms}).conditions(steps)
        recorder = Recorder(agent, agent.start(conditions, runs, dice or Dice(1)))
        recorder.start = recorder.state()
        for t, row in enumerate(rewards, 1):
            arm = recorder.choices = recorder.choose(t)
            if t <= len(forced) and forced[t - 1] is not None:
                arm = np.full(runs, forced[t - 1])
            seen = np.repeat(row[:, None], runs, axis=1) if agent.full_feedback else None
            recorder.update(Pull(arm, cells(arm), row[arm], seen))
        return recorder

    return record


@pytest.fixture
def history():
    """Rewards on three arms, and a user who overrules about one step in five."""

    def make(family, steps, seed=0):
        rng = np.random.default_rng(seed)
        if family == "bernoulli":
            rewards = rng.random((steps, 3)) < [0.8, 0.5, 0.2]
        else:
            rewards = rng.normal([1, 0, -1], 1, (steps, 3))
        return rewards, [int(rng.integers(3)) if rng.random() < 0.2 else None for _ in rewards]

    return make
