def test_a_parameter_is_edited_in_place(play):
    play.pull(0, 1, 2)
    play.click(popover := play.agents.picker.parameters)
    play.type(popover.form.fields["epsilon"].editor, "1")
    play.settle()
    assert "ε-greedy explores arm" in play.agents.sentence.text()
    assert (popover.text(), play.session.game.pulls) == ("ε = 1", (0, 1, 2))


def test_a_what_if_leaves_a_ghost_and_can_be_undone(play):
    play.playhead.seek(5)
    play.click(popover := play.agents.picker.what_if)
    assert play.window.geometry().right() >= popover.panel.geometry().right()
    play.click(popover.arms[9])
    play.settle()
    assert "You made it take arm 10" in play.agents.sentence.text()
    assert "first line" in play.view.panels.scoreboard.totals.accessibleDescription()
    play.click(popover)
    play.type(popover.form.fields["epsilon"].editor, "0.5")
    play.settle()
    assert play.session.step.before["epsilon"] == 0.5
    play.click(popover.reset)
    assert play.session.stage.rivals[0].ghost is None


def test_a_choice_left_automatic_names_what_it_comes_to(play):
    for rewards, shown in (("gaussian", "Gaussian (auto)"), ("bernoulli", "Beta (auto)")):
        play.start(0, problem={"rewards": rewards})
        play.session.show_agent(2)
        play.click(popover := play.agents.picker.what_if)
        assert popover.form.fields["belief"].editor.currentText() == shown
        popover.panel.hide()
