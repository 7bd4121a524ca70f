"""Playing by hand with a context."""

import pytest

from banditlab.play.review.outcome import best_by_context


def test_the_first_screen_has_no_context(play):
    assert play.you.context.isHidden()


@pytest.mark.parametrize(("story", "news"), [("routes", "You leave at"), ("adverts", "is aged")])
def test_a_game_from_the_story_menu_to_the_debrief(play, story, news):
    play.tell(story, context=True)
    play.session.change_setup(play.session.setup.edit(budget=30))
    machine, words = play.session.stage.machine, play.session.stage.words
    truth = best_by_context(machine, words)
    for t in range(3):
        assert play.you.context.isVisible()
        assert f"{news} {words.context.value(machine.contexts[t, 0])}" in play.you.context.news
        play.pull(t)
        assert words.context.at(machine.contexts[t]) in play.you.payouts.accessibleDescription()
    play.view.grab()
    assert truth not in play.words()
    play.click(play.view.bar.reveal)
    assert truth in play.words(hidden_too=False)
    assert not play.session.can_drag
    play.view.grab()
    play.pull(*machine.means[3:].argmax(axis=1))
    debrief = play.view.panels.debrief
    assert f"depended on the {words.context.noun}" in debrief.headline.text()
    assert debrief.means.isVisible()
    play.view.grab()
    play.tell(story)
    assert play.you.context.isHidden()


def test_choosing_linear_rewards_brings_agents_that_see_the_context(play):
    play.click(popover := play.view.bar.machine)
    popover.family.setCurrentText("Linear")
    popover.family.activated.emit(popover.family.currentIndex())
    play.settle()
    assert play.view.setup.names == ("Linear ε-greedy", "LinUCB", "Linear Thompson")
    assert "features" not in popover.problem.fields
    popover.panel.hide()
