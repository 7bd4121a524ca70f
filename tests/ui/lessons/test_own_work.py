"""A lesson never costs the user their own game or experiment, nor their place in the lesson."""

import pytest

import banditlab
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import code_of
from banditlab.ui.play.challenge import CodeDialog

from .pages import (
    DERIVATION,
    PREDICTION,
    choose,
    edit_and_run,
    experiment,
    game,
)


def test_a_quit_in_a_lesson_offers_the_users_game_and_keeps_the_lessons(desk, make_desk):
    for arm in (3, 4):
        desk.play.session.pull(arm)
    desk.open(game()).play.session.pull(1)
    assert desk.window.close()
    again = make_desk()
    again.window.banner.offers[0].click()
    assert (again.play.setup, again.play.session.game.pulls) == (Setup(), (3, 4))
    again.window.action("game.previous").trigger()
    assert (again.play.setup.seed, again.play.session.game.pulls) == (5, (1,))


@pytest.mark.parametrize("way_out", ["lessons.contents", "lessons.switch"])
def test_leaving_a_lesson_returns_to_the_view_that_the_user_had(desk, way_out):
    desk.window.show_view(desk.testbed)
    assert desk.open(game()).window.current is desk.play
    assert choose(desk, way_out).window.current is desk.testbed


def test_the_offer_of_the_last_game_does_not_hang_over_a_lesson(desk, make_desk):
    desk.play.session.pull(3)
    desk.window.close()
    again = make_desk()
    assert again.window.banner.isVisible()
    assert again.open(DERIVATION).window.banner.isHidden()
    choose(again, "lessons.contents")
    assert choose(again, "game.previous").play.session.game.pulls == (3,)


def test_a_lessons_game_alone_is_not_offered(desk, make_desk):
    desk.open(game()).play.session.pull(1)
    desk.window.close()
    assert make_desk().window.banner.isHidden()


@pytest.mark.parametrize("meanwhile", ["preset", "new", "save", "edit"])
@pytest.mark.parametrize("way_out", ["contents", "next"])
def test_the_experiment_comes_back_with_its_results(desk, reply, tmp_path, meanwhile, way_out):
    mine, result = edit_and_run(desk)
    desk.open(experiment())
    if meanwhile == "save":
        reply(tmp_path / "scene.toml")
    if meanwhile == "edit":
        desk.testbed.session.edit(desk.testbed.experiment.edit(seed=3))
    else:
        ids = {"preset": "preset.figure-2.1", "new": "testbed.new", "save": "file.save"}
        choose(desk, ids[meanwhile])
    desk.click(getattr(desk.reader, way_out))
    testbed = desk.testbed
    assert (testbed.experiment, testbed.modified, testbed.path) == (mine, False, None)
    assert testbed.result is result
    if meanwhile == "save":
        assert banditlab.load(tmp_path / "scene.toml").steps == 50
    if meanwhile == "edit":
        assert choose(desk, "testbed.previous").testbed.experiment.seed == 3
        assert choose(desk, "testbed.previous").testbed.experiment == mine


def test_a_changed_game_file_waits_behind_the_scene_and_is_asked_about(desk, reply, tmp_path):
    desk.play.path = tmp_path / "mine.toml"
    desk.play.save()
    desk.play.session.pull(3)
    desk.open(game())
    assert (desk.play.setup.seed, desk.play.path, desk.play.modified) == (5, None, False)
    asked = reply("Cancel")
    assert not desk.window.close()
    assert (asked, desk.play.setup.seed) == (["Save the changes to mine.toml?"], 5)
    play = desk.click(desk.reader.contents).play
    assert (play.path.name, play.modified, play.session.game.pulls) == ("mine.toml", True, (3,))


def test_a_file_opened_in_a_lesson_is_the_users_own(desk, reply, tmp_path):
    desk.testbed.mark_saved(tmp_path / "mine.toml")
    edit_and_run(desk)
    (path := tmp_path / "other.toml").write_text("steps = 33")
    desk.open(experiment() + experiment("seed = 2\n"))
    asked = reply("Discard")
    desk.window.documents.open(path)
    assert asked == ["Save the changes to mine.toml?"]
    assert desk.click(desk.reader.next).testbed.experiment.seed == 2
    assert desk.click(desk.reader.contents).testbed.path == path
    assert desk.testbed.experiment.steps == 33


def test_a_challenge_taken_in_a_lesson_is_the_users_own(desk):
    desk.play.session.pull(3)
    choose(desk.open(game()), "game.code")
    dialog = desk.window.findChild(CodeDialog)
    dialog.entry.setText(code_of(Setup(seed=77)))
    desk.qtbot.keyClick(dialog.entry, "\r")
    desk.play.session.pull(1)
    desk.click(desk.reader.contents)
    assert (desk.play.setup.seed, desk.play.session.game.pulls) == (77, (1,))
    assert choose(desk, "game.previous").play.session.game.pulls == (3,)


def test_hiding_a_lecture_keeps_its_answer_and_its_scene(desk):
    _, mine = edit_and_run(desk)
    choose(desk.open(experiment() + PREDICTION), "lessons.present").choose(2)
    desk.testbed.session.edit(desk.testbed.experiment.edit(seed=3))
    words, result = desk.settle().words, desk.testbed.result
    assert "It turns out otherwise" in words
    assert choose(desk, "lessons.switch").testbed.result is mine
    desk.window.show_view(desk.play)
    choose(desk, "lessons.switch")
    assert (desk.words, desk.window.current) == (words, desk.testbed)
    assert desk.testbed.result is result


def test_a_hidden_lessons_prediction_still_waits(desk):
    overlay = desk.open(experiment() + PREDICTION).testbed.panels.prediction_overlay
    choose(desk, "lessons.switch")
    assert not overlay.isVisible()
    assert desk.testbed.panels.results.isEnabled()
    choose(desk, "lessons.switch")
    assert overlay.isVisible()


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("away_and_back", ["lessons.switch", "lessons.present"])
def test_a_derivation_keeps_its_line(desk, presenting, away_and_back):
    desk.open(DERIVATION)
    if presenting:
        choose(desk, "lessons.present")
    desk.click(desk.reader.next)
    choose(choose(desk, away_and_back), away_and_back)
    assert (desk.reading.cursor.passed, desk.reading.lecture) == (1, presenting)
