"""The reasons that headlines give are true of the recorded step."""

import numpy as np
import pytest

from banditlab.agents.base import Phase
from banditlab.numerics.dice import Dice
from banditlab.play import quiz
from banditlab.play.moment import Moment, wins


@pytest.fixture(scope="module", params=["slots", "routes", "adverts"])
def stage(request, new_game, played):
    return played(new_game(story=request.param, budget=60))[1]


def choices(stage, index):
    return [Moment.of(stage, stage.rivals[index], t, Phase.CHOOSE) for t in range(1, 61)]


def test_epsilon_greedy_says_where_the_wheel_stopped(stage):
    for moment in choices(stage, 0):
        coin, estimate = moment.picture.coin, moment.picture.estimate
        verb = "explore" if coin.value < coin.threshold else "exploit"
        assert moment.narration.sentence.count(verb) == 2
        assert verb == "explore" or estimate[moment.arm] == estimate.max()


@pytest.mark.parametrize("index", [1, 2], ids=["ucb", "thompson"])
def test_an_arm_said_to_look_better_does(stage, index):
    words, passed_over = stage.words, 0
    for moment in choices(stage, index):
        picture, reason, arm = moment.picture, moment.narration.reason.lower(), moment.arm
        values = picture.estimate if index == 1 else picture.mean
        if reason.startswith("nothing looks better"):
            assert words.number(values[arm]) == words.number(values.max())
        elif "looks better" in reason:
            leader, passed_over = values.argmax(), passed_over + 1
            assert reason.startswith(f"{words.arm(leader)} looks") and values[leader] > values[arm]
            if index == 1:
                assert f"after only {picture.count[arm]:.0f} " in reason
                assert picture.count[arm] < picture.count[leader]
            else:
                unsure = picture.deviation[arm] > picture.deviation[leader]
                assert ("less sure" in reason) == unsure
    assert passed_over


def test_the_tally_matches_the_chance_of_being_best(stage):
    moment = choices(stage, 2)[7]
    tallies = [moment.tallied(Dice(1, round_)) for round_ in range(60)]
    counts = np.array([wins(tally.samples) for tally in tallies])
    assert (counts.sum(axis=1) == 100).all()
    assert counts.mean(axis=0) / 100 == pytest.approx(moment.picture.chances_of_best(), abs=0.025)
    told = tallies[0].narration
    assert told.headline.lower().startswith(stage.words.arm(counts[0].argmax()))
    assert f"in {counts[0].max()} of 100" in told.headline
    assert np.isnan(tallies[0].picture.draw).all()


def test_a_wrong_prediction_gets_the_reason(stage):
    words = stage.words
    for index, cause in enumerate(("estimate", "it scores", "A draw from")):
        step = stage.rivals[index].track.steps[40]
        verdicts = {arm: quiz.mark_arm(step, arm, words) for arm in range(stage.machine.arms)}
        wrong = {arm: verdict.narration for arm, verdict in verdicts.items() if not verdict.right}
        assert wrong
        for arm, told in wrong.items():
            assert cause in told.reason and words.arm(arm) in told.reason.lower()
    step = stage.rivals[1].track.steps[40]
    assert "its estimate" in quiz.mark_estimate(step, "99", words).narration.reason.lower()
