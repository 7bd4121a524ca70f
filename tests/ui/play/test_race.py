"""The race, the rivals' cover, and what a ranking says about how it was earned."""

from pathlib import Path

import pytest

from banditlab.io import files
from banditlab.play.storage.gamefile import read_game, table_of

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def alone(play):
    play.session.set_layout("you")
    play.start(0, 1, problem={"means": [0.25, 1]}, budget=4)
    return play


def test_the_first_screen_has_no_debrief_or_replay(play):
    panels = play.view.panels
    assert not (panels.debrief.isVisible() or panels.run_banner.isVisible())


def test_the_race_folds_to_a_line_of_totals(play):
    race = play.view.panels.scoreboard
    play.start(0, 1, 0)
    play.view.seek(3)
    play.settle()
    race.set_folded(False)
    play.click(race.fold)
    play.until(lambda: race.height() == 38)
    stage = play.session.stage
    for rival in stage.rivals:
        total = stage.total(rival.track.history(3))
        assert f"{rival.name} {total}." in race.line.accessibleDescription()
    play.view.seek(2)
    assert "You have had 3 pulls, the agents 2." in race.line.accessibleDescription()
    play.click(race.fold)
    assert race.totals.isVisible()


def test_the_race_shows_each_arms_share(play):
    race = play.view.panels.scoreboard
    play.start(0, 1, 0, 0)
    race.show_shares(True)
    assert race.shares.isVisible()
    assert race.shares.accessibleDescription().startswith("You: arm 1 75 %, arm 2 25 %.")


def test_playing_alone_shows_nothing_of_the_rivals_until_the_end(alone):
    seen = " ".join(alone.words(hidden_too=False))
    assert not any(word in seen for word in (*alone.view.setup.names, "true mean", "egret"))
    assert {row[0] for row in alone.session.stage.rows(2)} == {"player", "You"}
    alone.pull(1, 1)
    debrief = alone.view.panels.debrief
    assert debrief.earned.text() == "You played unaided, with your rivals covered."
    assert "Thompson" in debrief.standings.accessibleDescription()
    alone.click(debrief.again)
    assert not (alone.session.game.pulls or debrief.isVisible())


def glance(play):
    play.session.set_layout("both")
    play.session.set_layout("you")


def peek(play):
    play.session.reveal(True)
    play.session.reveal(False)


def ask(play):
    play.click(play.you.advice)
    play.you.advice.panel.close()


@pytest.mark.parametrize(
    ("aid", "told"),
    [
        (glance, "in sight of your rivals"),
        (peek, "after seeing the truth"),
        (ask, "with advice"),
        (lambda play: play.click(play.you.undo), "with Undo"),
        (lambda play: play.click(play.you.restart), "on a machine that you had played before"),
    ],
)
def test_a_ranking_says_what_helped_even_after_saving(alone, aid, told):
    aid(alone)
    alone.view.show_content(read_game(table_of(alone.view.content())))
    alone.pull(*[1] * (4 - len(alone.session.game.pulls)))
    assert alone.view.panels.debrief.earned.text() == f"You played {told}."


def test_what_is_seen_after_the_last_pull_does_not_count_until_play_goes_on(alone):
    alone.pull(1, 1)
    glance(alone)
    assert not alone.session.game.aids
    alone.session.undo()
    assert alone.session.game.aids == {"undo", "truth"}


@pytest.mark.parametrize(
    ("name", "aids"),
    [("game-with-aids-format-1", {"advice", "undo"}), ("game-format-1", {"rivals", "truth"})],
)
def test_a_file_lists_its_aids_or_else_shows_them(name, aids):
    assert read_game(files.read_document(FIXTURES / f"{name}.toml")[1]).aids == aids
