"""What leaves the screen unsaved comes back, after a quit or a kill too."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from banditlab.experiment import Experiment
from banditlab.play.setup import Setup
from banditlab.ui.play.view import PlayView
from banditlab.ui.preferences import data_folder
from banditlab.ui.testbed.view import TestbedView
from banditlab.ui.work.history import MOST_KEPT

FIXTURES = Path(__file__).parents[2] / "fixtures"
KILLED_IN_A_LESSON = """
import os
from PySide6.QtWidgets import QApplication
from banditlab.lessons.format.scenes import Show
from banditlab.ui.testbed.view import Cue, Experiment, TestbedView
from banditlab.ui.window.main_window import Window
app, window = QApplication([]), Window([TestbedView])
view = window.current
view.autosave.runner.finished.connect(lambda _: os._exit(0))
view.session.edit(view.experiment.edit(steps=77))
view.enter_scene(Cue(Experiment(steps=5), Show(), held=True))
view.session.edit(view.experiment.edit(steps=6))
app.exec()
"""


def accept(window):
    said = window.banner.message.text()
    window.banner.offers[0].click()
    return said


def pull(play, *arms):
    for arm in arms:
        play.session.pull(arm)


def test_moves_left_for_a_new_machine_outlive_a_quit(make_window, tmp_path):
    play = make_window().view(PlayView)
    play.path = tmp_path / "game.toml"
    play.save()
    pull(play, *[2] * 30)
    play.session.new_machine()
    pull(play, 1)
    assert play.window().close()
    accept(window := make_window())
    assert window.current.session.game.pulls == (1,)
    window.action("game.previous").trigger()
    assert window.current.session.game.pulls == (2,) * 30
    window.close()
    assert len(list((data_folder() / "last-games").iterdir())) == 2


def test_a_game_comes_back_with_its_file(window, tmp_path):
    play = window.view(PlayView)
    play.path = tmp_path / "game.toml"
    play.save()
    pull(play, 2)
    play.session.new_machine()
    assert play.path is None
    play.session.undo()
    assert (play.path.name, play.modified) == ("game.toml", True)


def test_a_machine_that_was_typed_in_but_never_played_is_kept_once(make_window):
    play = make_window().view(PlayView)
    for means in ([1, 2], [1, 3]):
        play.session.change_setup(Setup(problem={"means": means}))
    play.session.tell("routes")
    play.window().close()
    accept(window := make_window())
    assert (window.current.setup.problem.means, window.current.previous) == ((1, 3), None)


def test_an_experiment_behind_a_scene_is_offered_after_a_kill(make_window):
    subprocess.run([sys.executable, "-c", KILLED_IN_A_LESSON], check=True, timeout=60)
    window = make_window()
    assert accept(window) == "Your last experiment was kept."
    testbed = window.current
    assert (testbed.experiment, testbed.modified) == (Experiment(steps=77), False)
    window.action("testbed.previous").trigger()
    assert testbed.experiment.steps == 6


def test_an_experiment_that_was_discarded_or_saved_is_not_offered(make_window, reply, tmp_path):
    for answer in ("Discard", "Save"):
        testbed = make_window().view(TestbedView)
        testbed.mark_saved(tmp_path / "mine.toml")
        testbed.session.edit(Experiment(steps=77))
        testbed.autosave.keep()
        testbed.autosave.runner.close()
        assert testbed.work.copy.exists()
        reply(answer)
        assert testbed.window().close()
        assert make_window().banner.isHidden()


def test_the_stored_game_and_experiment_come_back_together(make_window):
    for kind in ("game", "experiment"):
        (folder := data_folder() / f"last-{kind}s").mkdir()
        shutil.copy(FIXTURES / f"last-{kind}-format-1.json", folder)
    window = make_window()
    assert accept(window) == "Your last game and experiment were kept."
    assert window.view(PlayView).session.game.pulls == (2, 0)
    assert window.view(TestbedView).experiment == Experiment(steps=77, agents=[{"kind": "ucb"}])


@pytest.mark.parametrize("text", ["", "[[1, 2]]", '{"steps": "many"}', '{"steps": 7'])
def test_a_damaged_experiment_says_so_and_stays_on_disk(make_window, message, text):
    (folder := data_folder() / "last-experiments").mkdir()
    (path := folder / "a.json").write_text(text)
    accept(window := make_window())
    assert message(window).startswith("The last experiment")
    assert window.current.experiment == Experiment()
    window.close()
    assert path.read_text() == text


def test_only_the_oldest_go_and_scenes_crowd_out_no_own_work(make_window):
    (folder := data_folder() / "last-games").mkdir()
    names = ["own-1.json", *(f"a-{n}-scene.json" for n in range(MOST_KEPT + 1))]
    for age, name in enumerate(names):
        (folder / name).touch()
        os.utime(folder / name, (1e9 + age, 1e9 + age))
    assert make_window().view(PlayView).previous.copy.name == "own-1.json"
    assert set(names) - {path.name for path in folder.iterdir()} == {"a-0-scene.json"}


def test_a_folder_that_cannot_be_written_is_told_of(window, qtbot):
    (data_folder() / "last-games").touch()
    pull(play := window.view(PlayView), 1)
    play.autosave.keep()
    qtbot.waitUntil(window.banner.isVisible)
    assert "not being kept" in window.banner.message.text()


def test_reopening_a_file_and_saving_its_changes_shows_what_was_saved(window, reply, tmp_path):
    (path := tmp_path / "mine.toml").write_text("steps = 10\n", encoding="utf-8")
    window.documents.open(path)
    view = window.view(TestbedView)
    view.session.edit(view.experiment.edit(steps=77))
    reply("Save")
    window.documents.open(path)
    assert (view.experiment.steps, view.path, view.modified) == (77, path, False)
    assert "steps = 77" in path.read_text(encoding="utf-8")
