import pytest
from PySide6.QtCore import QPoint, Qt

from banditlab.coursework.mark_sheet import mark_homework
from banditlab.lessons.course import find_lesson

from ....hand_ins import Classroom


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path / "room")


def sit(desk, room, student):
    assert desk.window.documents.open(room.handout), desk.messages
    desk.panel.sign_in.student.setText(student)
    return desk.click(desk.panel.sign_in.start)


def test_a_student_answers_every_kind_and_hands_in(desk, room, qtbot, reply):
    sit(desk, room, " S 007")
    average = desk.reading.seeded.at(desk.reading.cursor.stop.context).number("mean(paid)")
    qtbot.keyClicks(desk.question.answers.editor, f"{average}".replace(".", ","))
    assert not desk.question.answers.check.isVisible()
    desk.click(desk.reader.next).choose(1).choose(2)
    assert [option.state for option in desk.question.answers.options] == ["", "chosen"]
    assert not {"✓", "✗"} & set(desk.words)
    desk.click(desk.reader.next).choose(3)
    assert desk.reader.session.staging.held
    assert not desk.window.action("lessons.edit-scene").isEnabled()
    pad = desk.click(desk.reader.next).question.answers.pad
    qtbot.mousePress(pad, Qt.MouseButton.LeftButton, pos=QPoint(1, 100))
    qtbot.mouseMove(pad, QPoint(pad.width() - 1, 200))
    qtbot.mouseRelease(pad, Qt.MouseButton.LeftButton)
    desk.click(desk.reader.next).click(desk.reader.next)
    assert desk.reader.ending.lines[0].text() == "4 of 5 questions answered."
    desk.click(desk.reader.back)
    qtbot.keyClicks(desk.question.answers.editor, "=a b")
    desk.click(desk.reader.next)
    reply(room.inbox / "mine.toml")
    desk.click(desk.reader.next)
    assert "mine.toml" in desk.reader.ending.lines[-1].text()
    results = mark_homework(room.lesson, room.inbox, lambda *_: None)
    cells = results.rows[0].cells
    assert (cells["student_id"], cells["q1"], cells["q2"], cells["q5_written"]) == (
        "S007",
        2,
        1,
        None,
    )
    assert "a b" in results.pages["Written answers"]


def test_half_typed_work_survives_closing_the_window(make_desk, room, qtbot):
    desk = sit(make_desk(), room, "s1")
    qtbot.keyClicks(desk.question.answers.editor, "17/")
    desk.window.close()
    desk = sit(make_desk(), room, "S01")
    assert desk.question.answers.editor.text() == "17/"
    assert "Not answered yet: “17/”" in desk.question.hint.accessibleName()
    desk.lessons.show_panel().reload()
    assert sit(desk, room, "s2").question.answers.editor.text() == ""


def test_no_id_no_numbers(desk, room):
    assert sit(desk, room, " ").reader is None
    assert "a letter or a digit" in desk.panel.sign_in.problem.text()


def test_opening_a_handed_in_file_brings_its_answers_here(desk, room):
    assert desk.window.documents.open(room.hand_in("s1"))
    assert sit(desk, room, "s1").reader.ending.lines[0].text() == "5 of 5 questions answered."


@pytest.mark.parametrize("question", ["take-the-best-looking-arm", "bad-luck-or-the-rule"])
def test_no_menu_row_plays_on_a_scene_that_a_question_asks_about(desk, tmp_path, question):
    text = (
        find_lesson("2")
        .read_text(encoding="utf-8")
        .replace('kind = "number"', 'points = 0\nkind = "number"')
    )
    (path := tmp_path / "own.md").write_text(
        text.replace(f'id = "{question}"', "points = 1"), encoding="utf-8"
    )
    sit(desk, Classroom(tmp_path / "room", path), "s1")
    desk.click(desk.reader.next)
    assert desk.reader.session.staging.held
    action = desk.window.action("agent.next-step" if "arm" in question else "testbed.run")
    assert not action.isEnabled()
    assert not desk.click(desk.reader.next).window.action(action.objectName()).isEnabled()
    desk.lessons.toggle.toggle()
    assert action.isEnabled()
