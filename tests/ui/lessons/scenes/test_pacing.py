import pytest

from banditlab.agents.base import Phase
from banditlab.ui.lessons.scenes import pacing

from ..pages import (
    REVEAL,
)


@pytest.fixture
def moving(desk, themed, monkeypatch):
    """The reveal has just begun."""
    monkeypatch.setattr(pacing, "BEATS", (0.05, 0.2, 0.1, 0.1))
    desk.open(REVEAL)
    themed.set_reduced_motion(False)
    desk.question.answers.options[0].click()
    return desk


def test_a_reveal_shows_the_decision_and_then_plays_on_to_the_truth(moving):
    session, seen = moving.play.session, []
    session.playhead.moved.connect(
        lambda: seen.append((*session.playhead.bound_for, session.shown, session.stage.revealed))
    )
    for _ in range(2):
        assert (16, Phase.UPDATE, 0, False) in (moving.settle() and seen)
        assert (100, Phase.UPDATE, None, False) in seen
        assert (session.playhead.step, session.shown, session.stage.revealed) == (100, None, True)
        assert moving.reader.scene.text() == "Watch again"
        seen.clear()
        moving.reader.scene.click()
        assert session.playhead.bound_for == (16, Phase.CHOOSE)


def test_the_user_can_take_the_playhead_from_a_reveal(moving):
    session = moving.play.session
    session.playhead.seek(3)
    moving.settle()
    assert (session.playhead.step, session.stage.revealed) == (3, True)


def test_hiding_the_lesson_in_a_reveal_leaves_the_users_game_alone(moving):
    play = moving.click(moving.lessons.toggle).play
    session = play.session
    assert not play.in_scene
    assert (session.playhead.step, session.stage.revealed, session.shown) == (0, False, 0)
    moving.click(moving.lessons.toggle)
    assert (session.playhead.step, session.stage.revealed) == (100, True)


def test_play_reaches_the_end_in_seconds_and_the_users_speed_comes_back(desk):
    playhead = desk.play.session.playhead
    playhead.set_speed(2)
    desk.open(REVEAL).choose(1)
    assert 2 < len(Phase) * 200 / playhead.speed <= pacing.LONGEST_PLAY
    desk.click(desk.reader.contents)
    assert playhead.speed == 2


def test_a_single_decision_stays_on_show(desk):
    playhead = desk.open(REVEAL.replace("step = 100", "step = 16")).choose(1).play.session.playhead
    assert (playhead.step, playhead.phase) == (16, Phase.CHOOSE)
