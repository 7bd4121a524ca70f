import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from banditlab.classroom.slides import SLIDES
from banditlab.lessons.running_order import load_order, ninety_minutes
from banditlab.play.storage.codes import read_code
from banditlab.ui.classroom.feature import ClassPlays
from banditlab.ui.lessons.questions.answers import Option
from banditlab.ui.play.agent.slides_dialog import SlidesDialog

from ....students import chat, generated


@pytest.fixture
def week(desk, tmp_path):
    shutil.copytree(Path(__file__).parents[3] / "fixtures/running-order", tmp_path / "week")
    path = tmp_path / "week/week-2.toml"
    assert desk.window.documents.open(path), desk.messages
    desk.settle()
    return path


def title(desk):
    return desk.reading.lesson.pages[desk.reading.index].title


def titles_seen(desk, key, clicks):
    seen = [title(desk)]
    for _ in range(clicks):
        desk.press(key)
        seen += [title(desk)] * (title(desk) != seen[-1])
    return seen


def test_the_clicker_goes_through_the_pages_and_back(desk, week):
    wanted = [stop.lesson.pages[stop.page].title for stop in load_order(week).stops]
    desk.window.action("lessons.present").trigger()
    assert titles_seen(desk, "PageDown", 24) == wanted
    assert desk.reader.next.text() == "Finish"
    assert titles_seen(desk, "PageUp", 24) == wanted[::-1]
    assert not desk.reader.back.isEnabled()
    assert not desk.messages


def test_the_strip_has_the_whole_order_and_a_change_of_mode_keeps_the_place(desk, week):
    assert len(desk.reader.marks) == 6
    desk.click(desk.reader.marks[3])
    for _ in range(2):
        desk.window.action("lessons.present").trigger()
        assert title(desk.settle()) == "Gaps times counts"
        assert [mark.ink for mark in desk.reader.marks].index("ink") == 3


def test_it_goes_on_where_it_was_left_for_another_lesson(desk, week):
    desk.click(desk.reader.marks[4])
    desk.open("## Aside\n\nText.")
    assert len(desk.reader.marks) == 1
    desk.window.documents.open(week)
    assert title(desk.settle()) == "Estimate plus bonus"


def test_reloading_keeps_the_page_and_a_mistake_loses_nothing(desk, week, message):
    desk.click(desk.reader.marks[3])
    week.write_text(week.read_text().replace('"the-shape-of-regret", ', ""))
    desk.window.action("lessons.reload").trigger()
    assert (title(desk.settle()), len(desk.reader.marks)) == ("Gaps times counts", 5)
    week.write_text(week.read_text().replace("gaps-times", "gasp-times"))
    desk.window.action("lessons.reload").trigger()
    assert "week-2.toml: part 2" in message(desk.window)
    assert title(desk) == "Gaps times counts"


def test_the_menu_has_the_lecture_and_a_copy_that_works_anywhere(desk, reply, tmp_path):
    desk.window.action("lessons.lecture").trigger()
    assert title(desk.settle()) == "Everyone plays"
    assert desk.play.session.game.covered
    assert len(desk.panel.library.listing()) == 14
    reply(tmp_path / "mine.toml")
    desk.window.action("lessons.new-order").trigger()
    mine, ours = (load_order(path).stops for path in (tmp_path / "mine.toml", ninety_minutes()))
    assert [stop.name for stop in mine] == [stop.name for stop in ours]


@pytest.mark.parametrize("presenting", [False, True])
def test_pasted_results_take_the_screen_and_the_clicker_leads_on(desk, presenting):
    if presenting:
        desk.window.action("lessons.present").trigger()
    desk.window.action("lessons.lecture").trigger()
    desk.settle()
    QApplication.clipboard().setText(chat(generated(desk.play.setup, 80)))
    desk.click(next(mark for mark in desk.reader.marks if "How did we" in mark.accessibleName()))
    desk.window.action("class.paste").trigger()
    view = desk.window.findChild(ClassPlays).view()
    desk.qtbot.waitUntil(lambda: bool(view.board.comparison), timeout=60_000)
    assert len(view.room.students) == 80
    for topic in range(len(SLIDES)):
        assert view.isVisible() and not desk.panel.isVisible()
        assert view.board.topics.current == topic
        desk.press("PageDown")
    assert desk.panel.isVisible() and not view.isVisible()
    assert title(desk) == "Which arm deserves a try?"
    assert not presenting or not isinstance(QApplication.focusWidget(), Option)


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720)])
@pytest.mark.parametrize("hidden", ["[]", '["you"]'])
@pytest.mark.parametrize("means", ["", "problem.means = [0.11, 0.52, 0.93, 0.24, 0.75, 0.36]"])
def test_a_challenges_cover_fits_beside_a_page(desk, size, hidden, means):
    desk.window.action("lessons.present").trigger()
    desk.window.set_full_screen(False)
    desk.window.resize(*size)
    scene = f'type = "game"\nchallenge = true\n{means}\nshow.hide = {hidden}'
    desk.open(f"## Play\n\n```scene\n{scene}\n```\n\nText.")
    cover = desk.play.panels.cover
    desk.window.grab()
    assert cover.isVisible() and desk.window.size().toTuple() == size
    assert read_code(cover.code.text()).problem == desk.play.setup.problem
    for part in (*cover.findChildren(QLabel), *cover.findChildren(QPushButton)):
        assert cover.rect().contains(part.geometry())
        assert part.width() >= part.minimumSizeHint().width(), part.text()
        assert part.height() >= part.heightForWidth(part.width()), part.text()


def test_a_page_alone_on_a_projector_has_larger_type_than_one_beside_a_scene(desk):
    desk.window.action("lessons.present").trigger()
    desk.window.set_full_screen(False)
    desk.window.resize(1024, 768)
    desk.open('## Alone\n\nText.\n\n## Beside\n\n```scene\ntype = "game"\n```\n\nText.')
    alone = desk.passages[0].height()
    assert alone > 1.1 * desk.press("PageDown").passages[0].height()


def test_slides_wait_until_a_pages_question_is_answered(desk, week, message):
    desk.click(desk.reader.marks[4])
    desk.window.action("export.slides").trigger()
    assert "answer away" in message(desk.window)
    desk.choose(3)
    desk.window.action("export.slides").trigger()
    assert desk.window.findChild(SlidesDialog).pages
    desk.window.findChild(SlidesDialog).reject()


def test_the_class_and_the_contents_take_turns_in_the_window(desk):
    view = desk.window.findChild(ClassPlays).view()
    for _ in range(2):
        desk.window.action("lessons.contents").trigger()
        assert desk.panel.isVisible() and not view.isVisible()
        desk.window.show_view(view)
        assert view.isVisible() and not desk.panel.isVisible()
        assert desk.window.width() == 1280
