from itertools import islice, pairwise

import numpy as np
import pytest

from banditlab.agents import UCB
from banditlab.agents.explain.recording import Recorder
from banditlab.driving import BatchDriver, follow, next_decision
from banditlab.errors import StoppedError
from banditlab.numerics.dice import Dice
from banditlab.problems import Gaussian

PROBLEM = Gaussian(arms=3)


def learner():
    return UCB().start(PROBLEM.conditions(40), 1, Dice(1))


def test_both_loops_teach_a_learner_alike():
    stretch = next(PROBLEM.unfold(Dice(2), 1, 40, 40))
    luck, means = PROBLEM.luck(Dice(3), (40, 1)), stretch.means[0, :, 0]
    block = BatchDriver(PROBLEM, learner(), None).play(stretch, luck)
    recorder, noise = Recorder(UCB(), learner()), iter(luck[:, 0])
    steps = follow(recorder, lambda arm: (arm, means[arm] + next(noise), None))
    for _ in range(40):
        next(steps)
    assert [step.reward for step in recorder.steps] == block.reward[:, 0].tolist()


def test_the_next_decision_follows_the_history_and_not_the_learners_choices():
    decision = next_decision(UCB(), learner(), [(2, 1.0), (2, 3.0), (0, 0.0)])
    assert (decision.t, decision.chosen) == (4, 1)
    assert np.array_equal(decision.before["count"], [1, 0, 2])


def test_a_history_can_be_cancelled():
    with pytest.raises(StoppedError):
        next_decision(UCB(), learner(), [(0, 1.0)], lambda: True)


def test_recorded_steps_share_only_the_tables_that_did_not_change():
    recorder = Recorder(UCB(), learner())
    list(islice(follow(recorder, lambda arm: (arm, 1.0, None)), 5))
    for step, following in pairwise(recorder.steps):
        assert (step.before["count"].sum(), step.after["count"].sum()) == (step.t - 1, step.t)
        assert following.before["count"] is step.after["count"]
