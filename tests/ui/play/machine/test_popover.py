from banditlab.ui.play.machine.popover import MachinePopover


def test_listed_changes_stay_secret_like_typed_means(play):
    play.start(problem={"arms": 2, "changes": "5: 0.125, 0.875"})
    play.click(popover := play.window.findChild(MachinePopover))
    play.type(popover.problem.fields["noise"].editor, "2, 1")
    assert not any("0.875" in text for text in play.words())
    assert play.view.setup.problem.noise == (2, 1)
    play.click(popover.show_means)
    assert popover.problem.fields["changes"].editor.text() == "5: 0.125, 0.875"


def test_a_typed_seed_sets_the_machine_and_a_wrong_one_changes_nothing(play):
    play.type_seed(" 2024 ")
    assert (play.view.setup.seed, play.session.game.pulls) == (2024, ())
    play.pull(1)
    play.type_seed("twelve")
    assert "whole number" in play.window.banner.message.text()
    assert (play.view.bar.machine.seed.text(), play.session.game.pulls) == ("2024", (1,))


def test_the_machine_is_edited_in_its_drawer(play):
    popover = play.view.bar.machine
    play.click(popover)
    play.type(popover.problem.fields["arms"].editor, "21")
    assert "2 to 20" in popover.problem.fields["arms"].error.text()
    popover.family.setCurrentText("Bernoulli")
    popover.family.activated.emit(1)
    play.type(popover.problem.fields["means"].editor, "0, 1")
    play.type(popover.budget.fields["budget"].editor, "5")
    popover.panel.hide()
    play.pull(0, 1, 1)
    assert play.you.tally.text() == "3 of 5 pulls    total 2"


def test_typed_means_stay_out_of_sight_until_asked_for(play):
    play.start(problem={"means": [0.125, 0.875]})
    play.click(popover := play.view.bar.machine)
    play.type(popover.problem.fields["noise"].editor, "2")
    assert not any("0.875" in text for text in play.words())
    assert play.view.setup.problem.means == (0.125, 0.875)
    play.click(popover.show_means)
    assert "0.875" in popover.problem.fields["means"].editor.text()
