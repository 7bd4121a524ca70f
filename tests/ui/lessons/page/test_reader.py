from PySide6.QtWidgets import QLineEdit

from ..pages import (
    ARM,
    CHOICE,
    NUMBER,
    STEPS,
    game,
)


def test_a_page_unfolds_a_click_at_a_time(desk):
    assert desk.open(STEPS).words == "First."
    assert desk.click(desk.reader.next).words == "First.\nSecond.\na equals b\ngiven"
    assert desk.reader.next.text() == "Next line"
    assert desk.click(desk.reader.next).words.endswith("given\na equals c\ntherefore\nThird.")
    assert desk.press("PageDown").reader.page.title.text() == "Two"
    assert desk.press("PageUp").words.endswith("Third.")


def test_a_clicker_scrolls_through_a_long_page_before_turning_it(desk):
    desk.open("## Long\n" + "A line.\n\n" * 40 + "## Next\nShort.")
    desk.window.action("lessons.present").trigger()
    seen = []
    while desk.settle().reading.index == 0:
        bar = desk.reader.scroll_area.verticalScrollBar()
        seen.append(bar.value() / bar.maximum())
        desk.press("PageDown")
    assert seen[0] == 0
    assert seen[-1] == 1


def test_the_field_for_an_answer_grows_with_the_text(desk):
    desk.window.resize(1920, 1080)
    field = desk.open(NUMBER).reader.findChild(QLineEdit)
    assert field.font().pixelSize() > 20
    assert field.width() < 300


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


def test_one_enter_too_many_picks_no_choice(desk):
    desk.open("## First\nWords." + CHOICE).panel.take_focus()
    desk.press("Return", "Return")
    assert not desk.reading.attempt(next(desk.reading.lesson.questions())).tries
    assert "Right." in desk.press("Tab", "Tab", "Return").words
