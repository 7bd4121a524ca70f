import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from .pages import (
    CHOICE,
    DERIVATION,
    NUMBER,
    PREDICTION,
    REVEAL,
    SKETCH,
    choose,
    edit_and_run,
    experiment,
    game,
)

FIGURE = '```figure\nkind = "hoeffding"\n```\n'


def share_of_window(widget):
    window = widget.window()
    return widget.isVisible() * widget.width() * widget.height() / window.width() / window.height()


def buttons(desk):
    found = desk.window.findChildren(QAbstractButton)
    return [one.accessibleName() for one in found if one.isVisible()]


def test_a_figure_a_sketch_and_a_derivation_take_the_pane_from_a_leftover_scene(desk):
    desk.open(game() + "## Figure\n" + FIGURE + SKETCH + DERIVATION)
    assert share_of_window(desk.click(desk.reader.marks[1]).views[0].view) > 0.35
    assert share_of_window(desk.click(desk.reader.marks[2]).question.answers.pad) > 0.35
    assert share_of_window(desk.click(desk.reader.marks[3]).views[0]) > 0.35
    assert not desk.play.isVisible()
    assert not desk.play.toolbar.isVisible()


def test_a_page_with_nothing_to_show_has_the_window_to_itself(desk):
    beside = desk.open(game() + NUMBER + game()).panel.width()
    assert desk.click(desk.reader.next).panel.width() > 0.95 * desk.window.width()
    assert desk.question.answers.editor.hasFocus()
    assert desk.click(desk.reader.marks[2]).panel.width() == beside
    desk.click(desk.reader.marks[1]).click(desk.lessons.toggle)
    assert desk.play.isVisible()
    assert desk.window.switch.isVisible()


def test_the_header_goes_between_a_pages_exhibits(desk):
    switch = desk.open(game() + DERIVATION.removeprefix("## Steps")).panel.pane.switch
    assert [one.text() for one in switch.buttons] == ["Game", "Derivation"]
    assert desk.click(switch.buttons[0]).play.isVisible()
    assert not desk.click(desk.reader.next).play.isVisible()
    assert switch.current == 1


def test_asking_for_a_view_shows_it_with_the_switch(desk):
    choose(desk.open("## Figure\n" + FIGURE), "view.1")
    assert desk.play.isVisible()
    assert desk.window.switch.isVisible()


def test_a_chart_has_only_the_controls_that_the_page_names(desk):
    bare = experiment('[show]\nhide = ["settings"]\n')
    bar = desk.open(bare + bare + "Choose **Optimal**.").testbed.panels.results.chart_bar
    assert not bar.isVisible()
    desk.click(desk.reader.next)
    assert bar.isVisible()
    assert not {"Options", "Bounds", "Presets"} & set(buttons(desk))


def test_a_narrow_chart_beside_settings_keeps_its_width_for_the_curves(desk):
    desk.window.resize(1024, 768)
    grid = desk.open(experiment('[display]\nchart = "regret"\n')).testbed.panels.results.plot_grid
    assert grid.plots[0].box.width() > 0.75 * grid.width()
    assert not grid.figures.comparer.isVisible()


def test_curves_keep_their_names_where_the_legend_has_no_room(desk):
    desk.window.resize(1024, 600)
    scene = '## Three\n```scene\nruns = 5\n[display]\nchart = "regret"\n```\n'
    choose(desk.open(scene), "lessons.present").window.set_full_screen(False)
    desk.settle().window.resize(1024, 600)
    results = desk.settle().testbed.panels.results
    assert not results.legend.isVisible()
    assert results.plot_grid.plots[0]._labelled


@pytest.mark.parametrize("own", [False, True])
def test_a_lesson_leaves_the_pseudocode_as_it_found_it(desk, own):
    toggle = desk.play.agents.code_toggle
    toggle.setChecked(own)
    desk.open(game(f"[show]\npseudocode = {str(not own).lower()}\n"))
    assert toggle.isChecked() != own
    choose(desk, "lessons.switch")
    assert toggle.isChecked() == own
    choose(desk, "lessons.switch")
    choose(desk, "lessons.switch")
    assert toggle.isChecked() == own


def test_a_scene_can_do_without_the_formula_and_its_room(desk):
    agents = desk.open(game("[show]\nstep = 2\n")).play.agents
    height = agents.chart.height()
    assert agents.formula.isVisible()
    desk.open(game('[show]\nstep = 2\nhide = ["formula"]\n'))
    assert not agents.formula.isVisible()
    assert agents.chart.height() > height


def test_lessons_is_no_tab(desk):
    assert "Lessons" not in [one.text() for one in desk.window.switch.findChildren(QAbstractButton)]
    assert desk.lessons.toggle.x() < desk.window.switch.x()


def test_a_question_rests_before_the_choice_with_only_its_own_controls(desk):
    session = desk.open(REVEAL).play.session
    assert (session.playhead.step, session.playhead.phase, session.veil) == (16, 0, "scores")
    assert buttons(desk).count("Back") == 1
    assert not {"Play", "Testbed", "Run testbed", "Pseudocode", "What if"} & set(buttons(desk))
    assert buttons(desk.choose(1)).count("Back") == 1
    assert (session.playhead.step, session.veil, "Play" in buttons(desk)) == (100, "", True)


@pytest.mark.parametrize("presenting", [False, True])
def test_one_key_hands_over_the_scene_with_its_results(desk, presenting):
    mine, _ = edit_and_run(desk)
    desk.open(experiment('[show]\nhide = ["settings"]\n') + PREDICTION)
    if presenting:
        choose(desk, "lessons.present")
    result, testbed = desk.choose(1).testbed.result, desk.testbed
    desk.qtbot.keyClick(desk.window, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    assert not desk.settle().panel.isVisible()
    assert testbed.result is result
    assert testbed.panels.editor.isVisible()
    testbed.session.edit(testbed.experiment.edit(seed=3))
    choose(desk, "lessons.forward" if presenting else "lessons.edit-scene")
    assert "As you predicted" in desk.words
    assert (testbed.experiment.seed, testbed.panels.editor.isVisible()) == (3, False)
    assert desk.click(desk.reader.contents).testbed.experiment == mine


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("is_game", [False, True])
def test_a_scene_is_handed_over_whichever_view_the_user_had(desk, is_game, presenting):
    wanted, other = (desk.play, desk.testbed) if is_game else (desk.testbed, desk.play)
    desk.window.show_view(other)
    desk.open(game() if is_game else experiment())
    if presenting:
        choose(desk, "lessons.present")
    choose(desk, "lessons.edit-scene")
    assert (wanted.isVisible(), wanted.in_scene, other.isVisible()) == (True, True, False)


def test_a_game_is_handed_over_from_a_page_that_does_not_show_it(desk):
    desk.open(game('[show]\nhide = ["machine"]\n') + CHOICE).click(desk.reader.next)
    play = choose(desk, "lessons.edit-scene").play
    assert (play.isVisible(), play.setup.seed, play.bar.machine.isVisible()) == (True, 5, True)


def test_hiding_a_lecture_never_gives_an_empty_testbed(desk):
    result = choose(desk.open(experiment()), "lessons.present").testbed.result
    assert result is not None
    assert choose(desk, "lessons.switch").testbed.result is result


def test_a_prediction_has_the_room_until_there_is_a_chart(desk):
    desk.open(experiment('[show]\nhide = ["settings"]\n') + PREDICTION)
    assert desk.panel.width() > desk.testbed.width()
    assert desk.choose(1).panel.width() < desk.testbed.width() / 2


def test_hiding_the_lesson_does_not_lift_the_veil(desk):
    desk.open(REVEAL).click(desk.lessons.toggle).click(desk.lessons.toggle)
    assert (desk.play.session.playhead.step, desk.play.session.veil) == (16, "scores")


def test_an_experiment_that_the_page_has_replaced_can_be_seen_again(desk):
    second = experiment("seed = 4\n").removeprefix("## Experiment")
    desk.open(experiment("seed = 3\n") + "\n---\n" + second + "\n---\nEnd.").click(desk.reader.next)
    switch = desk.panel.pane.switch
    assert [one.text() for one in switch.buttons] == ["Experiment 1", "Experiment 2"]
    assert desk.click(switch.buttons[0]).testbed.experiment.seed == 3
    desk.click(desk.lessons.toggle).click(desk.lessons.toggle)
    assert (desk.testbed.experiment.seed, switch.current) == (3, 0)
    assert (desk.click(desk.reader.next).testbed.experiment.seed, switch.current) == (4, 1)


@pytest.mark.parametrize("page", [REVEAL, experiment()])
def test_a_scene_that_is_handed_over_fits_the_smallest_projector(desk, page):
    desk.window.resize(1024, 600)
    choose(desk.open(page), "lessons.present").window.set_full_screen(False)
    desk.settle().window.resize(1024, 600)
    assert choose(desk.settle(), "lessons.edit-scene").window.size().toTuple() == (1024, 600)
