import pytest
from PySide6.QtWidgets import QApplication

from banditlab.ui.play.challenge import CodeDialog


def test_a_challenge_covers_the_agents_until_the_end(play):
    play.start(budget=4)
    play.type_seed("4321")
    play.choose("game.challenge")
    play.pull(0, 1, 2)
    play.press("l", "k", "a")
    assert play.view.panels.cover.isVisible()
    assert play.playhead.step == 0
    assert not [text for text in play.words() if "UCB: total" in text or "4321" in text]
    assert not any(c.isEnabled() for c in (play.view.bar.reveal, play.you.advice, play.you.undo))
    play.pull(3)
    assert play.view.panels.debrief.isVisible()
    assert "UCB: total" in play.view.panels.scoreboard.totals.accessibleDescription()


@pytest.mark.parametrize("seen", ["played", "revealed", "untouched"])
def test_a_challenge_is_a_new_machine(play, seen):
    if seen != "untouched":
        play.pull(0) if seen == "played" else play.click(play.view.bar.reveal)
    means = play.session.game.machine.means[0]
    play.choose("game.challenge")
    assert play.view.setup.challenge
    assert not set(means) & set(play.session.game.machine.means[0])
    assert play.window.banner.isHidden()


@pytest.mark.parametrize("typed", ["11", "4321", "means"])
def test_a_challenge_keeps_the_machine_that_was_typed_and_says_if_it_was_seen(play, typed):
    if typed == "means":
        play.start(problem={"means": [1, 2]})
    else:
        play.type_seed(typed)
    play.pull(0)
    setup = play.view.setup
    play.choose("game.challenge")
    assert play.view.setup == setup.edit(challenge=True)
    assert "you have seen it" in play.window.banner.message.text()


def test_a_typed_seed_counts_only_for_its_own_machine(play):
    play.type_seed("4321")
    play.click(play.view.bar.new)
    seed = play.view.setup.seed
    play.choose("game.challenge")
    assert play.view.setup.seed != seed


def test_a_code_or_a_file_gives_another_window_the_same_luck(play, open_play, tmp_path):
    play.start(0, 1, story="routes", seed=9, challenge=True, problem={"means": [20, 25]})
    play.click(play.view.panels.cover.copy)
    path, total = tmp_path / "challenge.toml", play.you.tally.text()
    play.with_dialog(play.window.action("export.challenge").trigger, path)
    other, code = open_play(), QApplication.clipboard().text()
    other.pull(5)
    other.choose("game.code")
    dialog = other.window.findChild(CodeDialog)
    other.type(dialog.entry, code[1:])
    assert "does not add up" in dialog.problem.text()
    assert other.session.game.pulls == (5,)
    other.type(dialog.entry, code.lower())
    other.pull(0, 1)
    assert other.you.tally.text() == total
    other.window.documents.open(path)
    other.pull(0, 1)
    assert (other.you.tally.text(), other.view.path) == (total, None)
