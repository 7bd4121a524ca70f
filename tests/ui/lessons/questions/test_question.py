import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication

from ..pages import (
    ARM,
    CHOICE,
    NUMBER,
)


def test_in_a_lesson_a_written_answer_is_followed_by_the_solution(desk, qtbot):
    question = 'kind = "written"\nask = "Why?"\nsolution = "Because."'
    desk.open(f"## Page\n\n```question\n{question}\n```")
    qtbot.keyClicks(desk.question.answers.editor, "0.5")
    desk.click(desk.question.answers.check)
    assert "Because." in desk.words
    assert not {"✓", "✗"} & set(desk.words)
    desk.panel.reload()
    assert desk.settle().question.answers.editor.toPlainText() == "0.5"
    assert desk.reading.work.score()[0] == 0


def test_a_wrong_choice_gets_its_hint_and_the_right_one_its_solution(desk):
    desk.open(CHOICE).choose(1)
    assert "Think again." in desk.words
    assert "Because" not in desk.words
    assert "Afterwards" not in desk.words
    assert [option.state for option in desk.question.answers.options] == ["wrong", ""]
    desk.choose(2)
    assert "Right.\nBecause of x squared.\nAfterwards." in desk.words
    assert "Think again." not in desk.words


def test_a_prediction_of_the_likeliest_arm_is_not_judged_by_what_happens(desk):
    likeliest = ARM.replace('"best_arm()"', '"argmax(chances(1, 50))"\npredict = true')
    desk.open(likeliest).choose(1)
    assert "Another is more likely." in desk.words


def test_a_choice_is_made_by_keyboard_and_the_focus_moves_on(desk):
    desk.open(CHOICE).panel.take_focus()
    desk.press("Tab", "Space")
    assert desk.reading.attempt(next(desk.reading.lesson.questions())).tries == (2,)
    assert QApplication.focusWidget() is desk.reader.next


@pytest.mark.parametrize("typed", ["0,5", ".5", "1/2", "50 %"])
def test_numbers_are_read_as_people_type_them(desk, typed):
    assert "Right.\nOne over two." in desk.open(NUMBER).type_answer(typed).words


def test_an_unclear_number_is_asked_about_and_costs_no_try(desk):
    desk.open(NUMBER).type_answer("4,000")
    assert "could mean 4000 or 4.000" in desk.question.answers.problem.text()
    assert desk.question.answers.editor.text() == "4,000"
    assert not desk.reading.attempt(next(desk.reading.lesson.questions())).tries
    assert "That is a quarter." in desk.type_answer("0.25").words
    assert not desk.question.answers.problem.isVisible()
    assert "Divide." in desk.type_answer("0.9").words


def test_giving_up_shows_the_answer_and_the_solution(desk):
    desk.open(NUMBER).click(desk.question.give_up)
    assert "Answer: 0.50\nOne over two.\nAfterwards." in desk.words
    assert desk.question.answers.editor.isReadOnly()


def test_a_skipped_question_can_be_answered_later(desk):
    desk.open(NUMBER).click(desk.reader.next)
    assert "Afterwards" in desk.words
    assert "One over two" not in desk.words
    assert "Right." in desk.type_answer("0.5").words


def test_clicking_an_arm_in_the_view_answers_and_pulls_nothing(desk):
    desk.open(ARM)
    buttons = [one for one in desk.play.findChildren(QAbstractButton) if one.isVisible()]
    first, third = (
        next(one for one in buttons if one.accessibleName().startswith(f"Arm {arm}"))
        for arm in (1, 3)
    )
    assert "Look higher." in desk.click(first).words
    assert "Afterwards" in desk.click(third).words
    assert not desk.play.session.game.pulls
    desk.click(first)
    assert len(desk.play.session.game.pulls) == 1


def test_an_arm_is_named_by_keyboard(desk):
    desk.open(ARM).panel.take_focus()
    assert "Right." in desk.press("Tab", "Tab", "Space").words


def test_a_number_that_fails_under_one_seed_is_reported_on_the_page(desk):
    desk.lessons.show_panel().library.change_student(seed=1)
    desk.open('## P\n```numbers\nx = "whole(0, 1)"\n```\nIt is {{x}}.')
    first = int(desk.words[-2])
    desk.open(f'## P\n```numbers\nx = "whole(0, 1)"\n```\nIt is {{{{1 / (x - {1 - first})}}}}.')
    problems = set()
    for seed in range(2, 10):
        desk.panel.library.change_student(seed=seed)
        desk.panel.reload()
        problems.add(desk.reader.page.problem.text()[:36])
    assert problems == {"", "Line 7 of the lesson cannot be shown"}


def test_a_hint_below_the_edge_is_scrolled_into_sight(desk):
    desk.open(CHOICE.replace("## Choice", "## Choice\n" + "A line.\n\n" * 30)).choose(1)
    assert not desk.question.hint.visibleRegion().isEmpty()
    assert not desk.question.answers.visibleRegion().isEmpty()


def test_a_number_beside_a_figure_can_be_typed_at_once(desk):
    desk.open("## First\nWords.\n" + NUMBER.replace("```q", '```figure\nkind = "beta"\n```\n```q'))
    desk.window.header.setFocus()
    desk.window.action("lessons.forward").trigger()
    assert QApplication.focusWidget() is desk.settle().question.answers.editor


def test_a_number_that_is_shown_untried_leaves_no_empty_field(desk):
    desk.window.action("lessons.present").trigger()
    answers = desk.open(NUMBER).question.answers
    assert answers.editor.isVisible()
    desk.window.action("lessons.forward").trigger()
    assert "One over two." in desk.settle().words
    assert not answers.editor.isVisible()
    desk.window.action("lessons.back").trigger()
    assert desk.settle().question.answers.editor.isVisible()
