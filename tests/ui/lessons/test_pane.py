"""What is beside the page, how a game is paced, the keys, and going off script."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLineEdit

from banditlab.agents.base import Phase
from banditlab.lessons.checker import load_lesson
from banditlab.lessons.course import lesson_paths
from banditlab.ui.lessons.page.formulas import aligned, broken, extent
from banditlab.ui.lessons.scenes import pacing
from banditlab.ui.theme import YOU

from .test_own_work import DERIVATION, choose, edit_and_run
from .test_questions import ARM, CHOICE, NUMBER, SKETCH
from .test_scenes import PREDICTION, experiment, game

FIGURE = '```figure\nkind = "hoeffding"\n```\n'
REVEAL = """
## Next
```scene
name = "first"
type = "game"
budget = 300
[show]
step = 15
hide = ["you", "race", "machine", "seed", "reveal"]
```
```question
kind = "arm"
predict = true
ask = "Which?"
answer = "chosen(1, 16)"
```
```scene
like = "first"
[show]
step = 100
agent = 0
reveal = true
```
Press **Play**.
"""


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


def test_a_derivation_has_its_relations_under_one_another():
    lines = aligned([r"Q_{n+1} = f(a = b)", r"\leq c", "no relation", "= d"])
    assert lines == [r"Q_{n+1} = f(a = b)", r"\hphantom{Q_{n+1} } \leq c", "no relation", "= d"]
    first, second = (extent(line, 20, inline=False) for line in aligned(["Q_{n+1} = x", "= x"]))
    assert second.right() == pytest.approx(first.right(), abs=0.5)
    assert broken(lines[1] + " + x" * 9, 20, 400)[0].startswith(r"\leq")


def test_a_sum_in_the_text_has_one_size_whatever_follows_it():
    plain, squared = (extent(rf"\sum {term}", 20, inline=True) for term in ("x_n", "x_n^2"))
    assert squared.bottom() == pytest.approx(plain.bottom(), abs=0.5)


@pytest.mark.parametrize("own", [False, True])
def test_a_lesson_leaves_the_pseudocode_as_it_found_it(desk, own):
    toggle = desk.play.agents.code_toggle
    toggle.setChecked(own)
    desk.open(game(f"[show]\npseudocode = {str(not own).lower()}\n"))
    assert toggle.isChecked() != own
    choose(desk, "lessons.switch")
    assert toggle.isChecked() == own


def test_a_scene_can_do_without_the_formula_and_its_room(desk):
    agents = desk.open(game("[show]\nstep = 2\n")).play.agents
    height = agents.chart.height()
    assert agents.formula.isVisible()
    desk.open(game('[show]\nstep = 2\nhide = ["formula"]\n'))
    assert not agents.formula.isVisible()
    assert agents.chart.height() > height


def test_the_field_for_an_answer_grows_with_the_text(desk):
    desk.window.resize(1920, 1080)
    field = desk.open(NUMBER).reader.findChild(QLineEdit)
    assert field.font().pixelSize() > 20
    assert field.width() < 300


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


@pytest.fixture
def moving(desk, themed, monkeypatch):
    """The reveal has just begun."""
    monkeypatch.setattr(pacing, "BEATS", (0.05, 0.2, 0.1, 0.1))
    desk.open(REVEAL)
    themed.set_reduced_motion(False)
    desk.question.answers.options[0].click()
    return desk


def test_a_reveal_shows_the_decision_and_then_plays_on_to_the_truth(moving):
    session, seen = moving.play.session, []
    session.playhead.moved.connect(
        lambda: seen.append((*session.playhead.bound_for, session.shown, moving.play.revealed))
    )
    for _ in range(2):
        assert (16, Phase.UPDATE, 0, False) in (moving.settle() and seen)
        assert (100, Phase.UPDATE, None, False) in seen
        assert (moving.play.step, session.shown, moving.play.revealed) == (100, None, True)
        assert moving.reader.scene.text() == "Watch again"
        seen.clear()
        moving.reader.scene.click()
        assert session.playhead.bound_for == (16, Phase.CHOOSE)


def test_the_user_can_take_the_playhead_from_a_reveal(moving):
    moving.play.seek(3)
    assert (moving.settle().play.step, moving.play.revealed) == (3, True)


def test_hiding_the_lesson_in_a_reveal_leaves_the_users_game_alone(moving):
    play = moving.click(moving.lessons.toggle).play
    assert (play.in_scene, play.step, play.revealed, play.session.shown) == (False, 0, False, 0)
    assert (moving.click(moving.lessons.toggle).play.step, play.revealed) == (100, True)


def test_play_reaches_the_end_in_seconds_and_the_users_speed_comes_back(desk):
    playhead = desk.play.session.playhead
    playhead.set_speed(2)
    desk.open(REVEAL).choose(1)
    assert 2 < len(Phase) * 200 / playhead.speed <= pacing.LONGEST_PLAY
    desk.click(desk.reader.contents)
    assert playhead.speed == 2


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


def test_letters_pick_choices_wherever_the_focus_is(desk):
    desk.open(game() + CHOICE.removeprefix("\n## Choice")).play.setFocus()
    desk.press("C", "A", "B", "A")
    assert desk.reading.attempt(next(desk.reading.lesson.questions())).tries == (1, 2)


def test_a_digit_names_an_arm_and_pulls_nothing(desk):
    assert "Right." in desk.open(ARM).press("3").words
    assert not desk.play.session.game.pulls


def test_letters_are_typed_into_a_field_although_a_choice_is_open(desk):
    desk.open(CHOICE + NUMBER.removeprefix("\n## Number")).click(desk.reader.next).press("B")
    assert desk.question.answers.editor.text() == "b"
    assert not desk.reading.attempt(next(desk.reading.lesson.questions())).tries


def test_enter_presses_the_focused_button(desk):
    desk.open(CHOICE + NUMBER).click(desk.reader.marks[1]).reader.back.setFocus()
    assert desk.press("Return").reading.index == 0


def test_enter_in_a_field_hands_in_the_answer_and_no_more(desk):
    desk.open(NUMBER + CHOICE).question.answers.editor.setText("0.5")
    assert "Right." in desk.press("Return").words
    assert desk.press("Return").reading.index == 1


def test_a_lesson_without_a_recap_gets_one_and_points_to_what_is_open(desk):
    desk.open("It is about halves.\n" + NUMBER + "## End\nBye.").click(desk.reader.marks[1])
    said = "\n".join(line.text() for line in desk.reader.ending.lines)
    assert said == "Recap\nIt is about halves.\n•  Number\n•  End\n1 question of 1 still open."
    assert desk.click(desk.reader.ending.reopen).reading.index == 0


def test_a_lesson_of_the_course_leads_to_the_next(desk):
    first, second = lesson_paths()[:2]
    desk.lessons.show_panel().open(lesson := load_lesson(first))
    desk.reader.session.turn_to(len(lesson.pages) - 1, unfolded=True)
    assert desk.settle().reader.next.text() == "Next lesson"
    assert desk.reader.ending.lines[-1].text() == f"Next: 2. {load_lesson(second).title}"
    assert desk.click(desk.reader.next).reading.lesson.path == second


def test_a_prediction_has_the_room_until_there_is_a_chart(desk):
    desk.open(experiment('[show]\nhide = ["settings"]\n') + PREDICTION)
    assert desk.panel.width() > desk.testbed.width()
    assert desk.choose(1).panel.width() < desk.testbed.width() / 2


def test_a_sketch_is_in_the_users_colour_and_the_real_curve_in_the_agents(desk):
    asked = SKETCH.removeprefix("\n## Sketch").replace(
        '"upto(11) / 10 - 0.1"', "'curve(\"reward\", 3)'"
    )
    pad = desk.open(experiment() + asked).question.answers.pad
    assert [line.player for line in pad.chart.lines] == [YOU]
    desk.click(desk.reader.next)
    assert pad.chart.lines[-1].player == desk.testbed.session.scene.players[2]


def test_a_belief_glides_to_its_new_shape(desk, themed):
    figure = desk.open('## P\n```figure\nkind = "beta"\n```').views[0]
    themed.set_reduced_motion(False)
    figure.buttons["successes"].click()
    assert figure.view.chart.lines[0].y.max() < 1.9
    desk.qtbot.waitUntil(lambda: figure.view.chart.lines[0].y.max() > 1.98)


def test_one_enter_too_many_picks_no_choice(desk):
    desk.open("## First\nWords." + CHOICE).panel.take_focus()
    desk.press("Return", "Return")
    assert not desk.reading.attempt(next(desk.reading.lesson.questions())).tries
    assert "Right." in desk.press("Tab", "Tab", "Return").words


def test_hiding_the_lesson_does_not_lift_the_veil(desk):
    desk.open(REVEAL).click(desk.lessons.toggle).click(desk.lessons.toggle)
    assert (desk.play.step, desk.play.session.veil) == (16, "scores")


def test_a_single_decision_stays_on_show(desk):
    playhead = desk.open(REVEAL.replace("step = 100", "step = 16")).choose(1).play.session.playhead
    assert (playhead.step, playhead.phase) == (16, Phase.CHOOSE)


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
