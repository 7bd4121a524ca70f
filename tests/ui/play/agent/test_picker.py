from PySide6.QtWidgets import QMenu


def more(play):
    menu = play.agents.picker.menu
    menu.aboutToShow.emit()
    return {
        action.text(): action
        for action in [*menu.actions(), *menu.findChildren(QMenu)[-1].actions()]
    }


def test_agents_are_added_refused_labelled_and_removed(play):
    refused = next(action for text, action in more(play).items() if text.startswith("Exp3"))
    assert not refused.isEnabled()
    assert "[0, 1]" in refused.text()
    more(play)["Gradient"].trigger()
    assert play.agents.picker.chips[3].isChecked()
    more(play)["Remove Gradient"].trigger()
    assert play.view.setup.names == ("ε-greedy", "UCB", "Thompson")
    play.start(problem={"drift": 0.1})
    assert play.agents.picker.warning.text().startswith("Wrong model")


def test_a_blind_agent_is_labelled(play):
    play.start(problem={"rewards": "linear"}, agents=[{"kind": "ucb"}])
    assert "blind to the context" in play.agents.picker.warning.text()
