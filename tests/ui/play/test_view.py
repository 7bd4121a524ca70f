"""Challenges, files, and the offer of the last game."""

import csv
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

from banditlab.play.track import Change
from banditlab.ui.preferences import data_folder


def offered(play):
    return play.window.banner.isVisible() and play.window.banner.offers[0]


CRASH = """
import os
from PySide6.QtWidgets import QApplication
from banditlab.ui.play.view import PlayView
app, view = QApplication([]), PlayView()
view.autosave.runner.finished.connect(lambda _: os._exit(0))
for arm in (4, 2):
    view.session.pull(arm)
app.exec()
"""


STORED = Path(__file__).parents[2] / "fixtures" / "last-game-format-1.json"


def test_a_saved_game_reopens_as_it_was(play, open_play, tmp_path):
    play.start(0, 1, 1, budget=20)
    play.session.show_agent(2)
    play.session.what_if(Change(2, arm=7))
    play.settle()
    play.with_dialog(play.window.action("file.save").trigger, tmp_path / "game.toml")
    other = open_play()
    assert other.window.documents.open(tmp_path / "game.toml")
    other.settle()
    assert other.view.document() == play.view.document()
    assert other.agents.sentence.text() == play.agents.sentence.text()
    assert (
        other.view.panels.scoreboard.grab().toImage()
        == play.view.panels.scoreboard.grab().toImage()
    )


def test_unsaved_moves_are_not_dropped_in_silence(play, tmp_path):
    play.pull(0)
    play.with_dialog(play.window.action("file.save").trigger, path := tmp_path / "game.toml")
    play.pull(1)
    play.with_dialog(partial(play.window.documents.open, path), "Cancel")
    assert play.session.game.pulls == (0, 1)
    play.click(play.view.bar.new)
    assert "not saved in game.toml" in play.window.banner.message.text()
    play.choose("game.previous")
    assert play.session.game.pulls == (0, 1)


def test_a_damaged_file_changes_nothing(play, tmp_path):
    play.pull(0, 1)
    play.with_dialog(play.window.action("file.save").trigger, path := tmp_path / "game.toml")
    before = play.view.document()
    path.write_text(path.read_text("utf-8").replace('pulls = "1 2"', 'pulls = "1 22"'), "utf-8")
    assert not play.window.documents.open(path)
    assert play.message().startswith("game.toml: pulls: must list arms from 1 to 10")
    assert play.view.document() == before


def test_the_history_is_exported_as_csv(play, tmp_path):
    play.start(0, 1, agents=[{"kind": "ucb", "label": "=1+1"}])
    play.with_dialog(play.window.action("export.history").trigger, tmp_path / "game.csv")
    rows = list(csv.DictReader((tmp_path / "game.csv").read_text("utf-8-sig").splitlines()))
    assert [row["player"] for row in rows] == ["You", "You", "'=1+1", "'=1+1"]
    assert [float(row["reward"]) for row in rows[:2]] == play.session.game.you.rewards.tolist()
    assert "regret" not in rows[0]


def test_the_last_game_is_offered_after_a_quit(play, open_play):
    assert not offered(play)
    play.start(2, 2, story="trial")
    before = play.view.document()
    play.window.close()
    again = open_play()
    again.click(offered(again))
    again.settle()
    assert again.view.document() == before


def test_the_last_game_is_offered_after_a_crash(open_play):
    subprocess.run([sys.executable, "-c", CRASH], check=True, timeout=60)
    play = open_play()
    play.click(offered(play))
    assert play.session.game.pulls == (4, 2)


def test_two_windows_keep_their_own_games(play, open_play):
    play.pull(1)
    play.view.autosave.keep()
    play.until(play.view.work.copy.exists)
    other = open_play()
    assert not offered(other)
    other.pull(2)
    for player in (play, other):
        player.window.close()
    found = set()
    for _ in range(2):
        again = open_play()
        again.click(offered(again))
        found.add(again.session.game.pulls)
    assert found == {(1,), (2,)}


def test_the_stored_last_game_is_offered_back(open_play):
    (folder := data_folder() / "last-games").mkdir()
    shutil.copy(STORED, folder)
    play = open_play()
    play.click(offered(play))
    assert (play.session.game.pulls, play.session.game.setup.seed) == ((2, 0), 5)


def test_a_damaged_last_game_says_so(play, open_play):
    play.pull(1)
    play.window.close()
    play.view.work.copy.write_text('{"pulls": "2')
    again = open_play()
    again.click(offered(again))
    assert "damaged" in again.message()
    assert again.session.game.pulls == ()
