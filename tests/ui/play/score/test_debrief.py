from pathlib import Path

import pytest

from banditlab.io import files
from banditlab.play.storage.gamefile import read_game, table_of


@pytest.fixture
def alone(play):
    play.session.set_layout("you")
    play.start(0, 1, problem={"means": [0.25, 1]}, budget=4)
    return play


def glance(play):
    play.session.set_layout("both")
    play.session.set_layout("you")


def peek(play):
    play.session.reveal(True)
    play.session.reveal(False)


def ask(play):
    play.click(play.you.advice)
    play.you.advice.panel.close()


FIXTURES = Path(__file__).parents[3] / "fixtures"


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


def test_the_debrief_marks_an_agent_that_was_overruled(play):
    play.start(0, 1, budget=3)
    play.click(popover := play.agents.picker.what_if)
    play.click(popover.arms[9])
    play.pull(2)
    debrief = play.view.panels.debrief
    told = debrief.standings.accessibleDescription()
    assert [word for word in told.split() if "*" in word] == ["ε-greedy*,"]
    assert debrief.earned.text().endswith("* Overruled by your what-if.")


def test_the_last_pull_reveals_and_debriefs(play):
    play.start(*[1] * 19, problem={"means": [1, 0.5]}, budget=20)
    debrief, timeline = play.view.panels.debrief, play.view.panels.scoreboard.timeline
    assert not [text for text in play.words() if "less regret" in text or "was best" in text]
    play.pull(1)
    assert play.session.stage.revealed
    assert debrief.isVisible()
    assert debrief.headline.text() == "Arm 1 was best. You never pulled it and came 4th of 4."
    assert debrief.regret.text().startswith("Your regret is 10.00:")
    assert "true mean +1.00" in debrief.truth.accessibleDescription()
    assert not (debrief.habit.isVisible() or debrief.split.isVisible() or debrief.ranks.isVisible())
    play.click(debrief.topics.buttons[1])
    assert debrief.habit.isVisible()
    assert "never trying arm 1" in debrief.habit.text()
    assert debrief.split.accessibleDescription().count("− Regret") == 4
    for name, field in zip(play.view.setup.names, debrief.ranks.ranking.fields, strict=True):
        share = int((field.regrets > 10).sum()) // 20
        assert f"than {share} % of {name} runs" in debrief.ranks.accessibleDescription()
    assert timeline.explored.tolist() == [True] + [False] * 19
    assert timeline.costly.sum() == 19
    play.click(debrief.leave)
    assert play.agents.isVisible()
    play.click(play.you.debrief)
    assert debrief.isVisible()
    play.press("1")
    assert len(play.session.game.pulls) == 20
    play.choose("game.undo")
    assert not (debrief.isVisible() or play.session.stage.revealed)
    assert not [text for text in play.words() if "less regret" in text or "was best" in text]


def test_choosing_a_layout_leaves_the_debrief(play):
    play.start(*[1] * 20, problem={"means": [1, 0.5]}, budget=20)
    assert play.view.panels.debrief.isVisible()
    play.choose("game.layout")
    assert play.agents.isVisible()
    assert not play.view.panels.debrief.isVisible()
