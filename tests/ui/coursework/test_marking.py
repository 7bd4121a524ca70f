import pytest

from banditlab.ui.coursework.assigning import AssignDialog
from banditlab.ui.coursework.marking import HomeworkMarking, ProgramMarking
from banditlab.ui.theme import theme

from ...hand_ins import Classroom, zipped


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)


def opened(window, action, kind):
    window.action(action).trigger()
    return window.findChild(kind)


def done(qtbot, marking):
    qtbot.waitUntil(lambda: not marking.busy, timeout=60_000)
    return marking


def test_setting_homework_and_marking_it(window, room, qtbot, reply):
    dialog = opened(window, "coursework.assign", AssignDialog)
    assert not dialog.save_button.isEnabled()
    dialog.lesson.choose(room.lesson)
    qtbot.waitUntil(dialog.save_button.isEnabled, timeout=30_000)
    assert dialog.headline.text() == "5 questions, 8.5 points"
    dialog.save(room.folder / "copy.md")
    assert (room.folder / "copy.md").read_bytes() == room.handout.read_bytes()
    room.hand_in("s1", "<b>Ada</b>")
    (room.inbox / "z.toml").write_text("oops")
    marking = opened(window, "coursework.mark", HomeworkMarking)
    assert (marking.lesson.path, marking.start_button.isEnabled()) == (room.lesson, False)
    marking.pile.choose(room.inbox)
    marking.start_button.click()
    view = done(qtbot, marking).view
    assert marking.headline.text().startswith("1 student marked, with a mean of 5.5 out of 5.5")
    assert [view.table.item(at, 0).text() for at in (0, 1)] == ["z.toml", "<b>Ada</b>"]
    view.table.setCurrentCell(1, 0)
    assert "<b>Ada</b> · s1" in view.feedback.text.accessibleName()
    view.switch.buttons[2].click()
    assert "may be too low" in view.pages["Written answers"].text.accessibleName()
    written = view.pages["Written answers"].text.document.toHtml()
    assert theme.palette.window in written
    assert theme.palette.notice not in written
    reply(room.folder / "marks.csv")
    marking.save_button.click()
    assert "marks-feedback" in done(qtbot, marking).notes.text()
    assert (room.folder / "marks-feedback" / "feedback-s1.html").exists()
    marking.pile.choose(room.folder)
    assert marking.view is None
    assert not (marking.save_button.isVisible() or marking.headline.isVisible())


@pytest.mark.parametrize(("width", "with_reasons"), [(900, False), (1500, True)])
def test_the_table_fits_its_width(window, room, qtbot, width, with_reasons):
    room.hand_in("s1", "Mohammed bin Abdulrahman Al-Rashid", {1: "about five"})
    marking = opened(window, "coursework.mark", HomeworkMarking)
    marking.lesson.choose(room.lesson)
    marking.pile.choose(room.inbox)
    marking.start_button.click()
    table = done(qtbot, marking).view.table
    marking.resize(width, 550)
    qtbot.waitUntil(lambda: table.isColumnHidden(4) != with_reasons)
    qtbot.waitUntil(lambda: table.horizontalHeader().length() == table.viewport().width())
    assert table.item(0, 3).text() == "marked, see note"


def test_the_students_copy_in_place_of_the_lesson_is_explained(window, room, qtbot):
    room.hand_in("s1")
    marking = opened(window, "coursework.mark", HomeworkMarking)
    marking.lesson.choose(room.handout)
    marking.pile.choose(room.inbox)
    marking.start_button.click()
    assert "give the lesson that has the answers" in done(qtbot, marking).problem.text()


def test_programs_run_only_with_leave_which_is_asked_once(window, tmp_path, qtbot, reply):
    code = "class Agent:\n    while True: pass"
    marking = opened(window, "coursework.check", ProgramMarking)
    marking.pile.choose(zipped(tmp_path / "in.zip", {"a.py": code, "b.py": code}))
    reply("Don’t run")
    marking.start_button.click()
    assert not marking.busy
    asked = reply("Run it")
    marking.start_button.click()
    assert len(asked) == 1
    assert marking.progress.isVisible()
    marking.cancel.click()
    assert (done(qtbot, marking).notes.text(), marking.results) == ("Cancelled.", None)
    marking.start_button.click()
    assert marking.busy
    marking.close()
