import csv
import shutil
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from banditlab.classroom.result_codes import read_result
from banditlab.io import files
from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.play.storage.gamefile import table_of
from banditlab.ui.classroom import feature, web_page
from banditlab.ui.classroom.feature import ClassPlays
from banditlab.ui.classroom.hand_in import HandIn
from banditlab.ui.classroom.view import ClassView
from banditlab.ui.play.view import PlayView
from banditlab.ui.preferences import data_folder

from ...students import chat, generated

SETUP = Setup(seed=4, budget=30)
STUDENTS = generated(SETUP, 12)
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def paste(window, qtbot):
    def into_window(text):
        QApplication.clipboard().setText(text)
        qtbot.keyClick(
            window.focusWidget() or window, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier
        )
        qtbot.waitUntil(lambda: not window.view(ClassView).runner.running, timeout=20_000)
        return window.view(ClassView)

    return into_window


def on_show(view):
    board = view.board
    choices = [board.students.itemText(at) for at in range(board.students.count())]
    return " ".join([board.headline.text(), *board.chart.slide.labels.values(), *choices])


def test_the_view_appears_only_with_results(window, paste):
    assert not window.findChild(ClassView) and not window.findChild(HandIn)
    view, segment = paste("see you at ten"), window.switch.buttons[2]
    assert (window.current, segment.isVisible()) == (window.view(PlayView), False)
    assert "no result code" in window.banner.message.text()
    paste(chat(STUDENTS))
    assert (window.current, segment.isVisible()) == (view, True)
    assert "of 12 students" in view.board.headline.text()


def test_a_clicker_turns_the_pictures_in_presenter_mode(window, paste, qtbot):
    board = paste(chat(STUDENTS)).board
    window.action("lessons.present").trigger()
    for key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
        qtbot.keyClick(window.focusWidget(), key)
    assert board.headline.text().startswith("The class’s average regret")


def test_the_first_paste_fits_a_small_projector_and_esc_goes_back_by_stages(window, paste, qtbot):
    window.action("lessons.present").trigger()
    window.set_full_screen(False)
    window.resize(1024, 768)
    board = paste(chat(STUDENTS)).board
    assert window.size().toTuple() == (1024, 768)
    board.show_student(3)
    for presenting in (True, False):
        qtbot.keyClick(board, Qt.Key.Key_Escape)
        assert (board.student, window.action("lessons.present").isChecked()) == (None, presenting)


def test_labels_of_close_dots_cover_neither(window, paste):
    window.resize(1024, 768)
    board = paste(chat(generated(Setup(story="routes", seed=1960, budget=30), 80))).board
    board.topics.buttons[-1].click()
    window.grab()
    plates = board.chart.plates()
    dots = board.chart.places()[list(plates)].tolist()
    assert len(dots) == 2
    for plate in plates.values():
        assert not any(plate.adjusted(-6, -6, 6, 6).contains(x, y) for x, y in dots)


def test_a_paste_from_elsewhere_begins_at_the_first_picture(window, paste):
    board = paste(chat(STUDENTS[:4])).board
    board.topics.buttons[-1].click()
    assert paste(chat(STUDENTS[:8])).board.topics.current == 4
    window.show_view(window.view(PlayView))
    paste(chat(STUDENTS))
    assert "of 12 students" in board.headline.text()


def test_a_growing_chat_adds_only_what_is_new(window, paste):
    start = chat([*STUDENTS[:5], STUDENTS[0]]) + f"{STUDENTS[5].code[:30]}\n.\n"
    start += f"{STUDENTS[6].code[14:]}\n"
    told = paste(start).room.set_aside_told
    assert told == "2 damaged, 1 repeated"
    room = paste(start + chat(STUDENTS[5:])).room
    assert (room.students, room.set_aside_told) == (STUDENTS, told)
    assert paste(start).room == room
    assert window.banner.message.text().startswith("Nothing new")


def test_next_weeks_results_start_a_new_class_and_stragglers_do_not(window, paste):
    later = generated(Setup(seed=5, budget=30), 7)
    paste(chat(STUDENTS))
    old = paste(chat(later[:2])).room
    assert old.students == STUDENTS
    room = paste(chat(later[2:])).room
    assert (room.students, room.set_aside) == (later, [])
    window.banner.offers[0].click()
    assert window.current.room == old


def test_one_chat_for_the_whole_term_stays_on_this_week(paste):
    later = generated(Setup(seed=5, budget=30), 7)
    paste(chat(STUDENTS))
    for count in (5, 6, 7):
        assert paste(chat(STUDENTS + later[:count])).room.students == later[:count]


def test_the_page_is_made_off_the_windows_thread(window, qtbot, message, monkeypatch, tmp_path):
    threads, make = [], web_page.web_page

    def watched(*given):
        threads.append(threading.current_thread())
        return make(*given)

    monkeypatch.setattr(web_page, "web_page", watched)
    monkeypatch.setattr(feature, "choose_file_to_save", lambda *_: tmp_path / "file/page.html")
    (tmp_path / "file").touch()
    window.action("class.page").trigger()
    exporter = window.findChild(ClassPlays).exporter
    qtbot.waitUntil(lambda: not exporter.running, timeout=20_000)
    assert "page.html" in message(window)
    assert not window.banner.isVisible()
    assert threads[0] is not threading.main_thread()


def test_names_show_only_when_asked_for(paste):
    view = paste(chat([*STUDENTS, STUDENTS[1]]) + STUDENTS[0].code[:30])
    view.board.topics.buttons[-1].click()
    view.set_aside.rebuild()
    listed = view.set_aside.content.findChild(QPlainTextEdit).toPlainText()
    assert listed.splitlines() == [
        "Damaged: paste 1, line 14. The code does not add up: part of it is wrong or missing.",
        "Repeated: paste 1, line 13. The same game as student 2.",
    ]
    assert not any(one.name in on_show(view) for one in STUDENTS)
    view.names.click()
    assert all(one.name in on_show(view) for one in STUDENTS)


def test_a_click_on_a_dot_steps_through_that_game(paste, qtbot):
    board = paste(chat(STUDENTS)).board
    qtbot.mouseClick(
        board.chart, LEFT, pos=(QPointF(*board.chart.places()[6]) * board.chart.unit).toPoint()
    )
    qtbot.keyClick(board, Qt.Key.Key_Right)
    assert board.headline.text().startswith(
        f"Student 7, pull 2: arm {STUDENTS[6].pulls[1] + 1} paid"
    )
    paste(chat(generated(SETUP, 1, seed=1)))
    assert board.student == 6
    board.back.click()
    assert "of 13 students" in board.headline.text()


@pytest.mark.parametrize(
    ("settings", "count"),
    [
        ({"budget": 1}, 1),
        ({"budget": 2, "problem": {"means": [1, 1], "noise": 0}}, 3),
        ({"problem": {"means": [1, 1, 0]}}, 5),
        ({"problem": {"arms": 20, "drift": 0.4}}, 5),
        ({"problem": {"rewards": "adversarial"}}, 5),
        ({"problem": {"rewards": "heavy-tailed"}}, 5),
        ({"story": "routes", "problem": {"rewards": "linear"}}, 5),
    ],
)
def test_every_picture_of_an_odd_class_draws_and_fits(window, paste, settings, count):
    window.resize(1024, 600)
    board = paste(chat(generated(Setup(**{"budget": 12} | settings), count))).board
    for show in (*(topic.click for topic in board.topics.buttons), lambda: board.show_student(0)):
        show()
        window.grab()
        plates, chart = list(board.chart.plates().values()), board.chart
        assert all(one.bottom() < chart.laid_out().frame.area.bottom() for one in plates)
        assert len(plates) < 2 or not plates[0].intersects(plates[1])
        assert board.headline.text().endswith(".")
        assert "nan" not in board.headline.text() + board.note.text()
        assert window.size().toTuple() == (1024, 600)


def test_a_class_saves_reopens_and_exports(window, paste, reply, qtbot, tmp_path):
    view = paste(chat(STUDENTS) + "BLR1-00")
    room = view.room
    reply(tmp_path / "week 3.csv")
    window.action("class.export").trigger()
    with (tmp_path / "week 3.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows[:5]] == ["Zoë 0", "李雷 1", "محمد 2", "Ольга 3", "'=1+1 4"]
    assert [float(row["regret"]) for row in rows] == pytest.approx(view.board.comparison.regrets)
    reply(tmp_path / "week 3.toml")
    window.action("file.save").trigger()
    view.names.click()
    window.action("class.new").trigger()
    assert not view.room.entries
    window.documents.open(tmp_path / "week 3.toml")
    assert (view.room, view.names.isChecked()) == (room, False)
    window.action("class.new").trigger()
    window.documents.open(tmp_path / "week 3.csv")
    assert view.room.students == STUDENTS


def test_an_unsaved_class_outlives_a_new_one_and_the_window(window, paste, make_window):
    paste(chat(STUDENTS))
    window.action("class.new").trigger()
    window.close()
    again = make_window()
    assert again.banner.message.text() == "Your last class was kept."
    again.banner.offers[0].click()
    assert again.current.room.students == STUDENTS


def test_a_stored_unsaved_class_comes_back(make_window):
    (folder := data_folder() / "last-classes").mkdir()
    shutil.copy(Path(__file__).parents[2] / "fixtures/last-class-format-1.json", folder)
    window = make_window()
    window.banner.offers[0].click()
    assert [one.name for one in window.current.room.students] == ["Zoë 李", ""]


def test_several_saved_games_dropped_together_make_a_class(window, qtbot, tmp_path):
    held, paths = QMimeData(), [tmp_path / "Ann.toml", tmp_path / "Bo.toml"]
    for path, student in zip(paths, STUDENTS, strict=False):
        game = replace(Game.new(SETUP), pulls=student.pulls)
        files.write_document(path, {"type": "game", **table_of(game)})
    held.setUrls([QUrl.fromLocalFile(path) for path in paths])
    how = Qt.DropAction.CopyAction, held, LEFT, Qt.KeyboardModifier.NoModifier
    assert window.findChild(ClassPlays).eventFilter(window, QDropEvent(QPointF(9, 9), *how))
    qtbot.waitUntil(lambda: isinstance(window.current, ClassView))
    assert [student.name for student in window.current.room.students] == ["Ann", "Bo"]


def test_play_exports_a_page_and_ends_with_a_code(window, reply, qtbot, tmp_path):
    play = window.view(PlayView)
    play.session.begin(Game.new(setup := Setup(story="trial", seed=9, budget=3, challenge=True)))
    reply(tmp_path / "page")
    window.action("class.page").trigger()
    qtbot.waitUntil(lambda: "Put page.html" in window.banner.message.text(), timeout=20_000)
    assert "<h1>Clinical trial</h1>" in (tmp_path / "page.html").read_text("utf-8")
    for arm in (2, 0, 0):
        assert not window.findChild(HandIn)
        play.session.pull(arm)
    hand_in = window.findChild(HandIn)
    qtbot.waitUntil(hand_in.isVisible)
    hand_in.click()
    hand_in.name.insert("Ольга")
    hand_in.copy.click()
    hand_in.panel.hide()
    result = read_result(QApplication.clipboard().text())
    assert (result.setup, result.pulls, result.name, result.aids) == (
        setup,
        (2, 0, 0),
        "Ольга",
        set(),
    )
    play.session.begin(Game.new(setup))
    assert not hand_in.isVisible()


def test_a_saved_class_opens_in_a_window_that_has_shown_none(window):
    assert window.documents.open(Path(__file__).parents[2] / "fixtures/class-format-1.toml")
    assert window.current.room.students and window.switch.buttons[2].isVisible()
    assert window.current.toolbar.isVisible() and not window.view(PlayView).toolbar.isVisible()
