import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMessageBox, QTreeWidget

from banditlab.errors import InputError
from banditlab.play.setup import Setup
from banditlab.ui.actions import Action
from banditlab.ui.application import report_errors_in
from banditlab.ui.tasks import TaskRunner
from banditlab.ui.view import View
from banditlab.ui.widgets.layouts import Card

from ...students import chat, generated


class Counter(View):
    name = "Counter"
    count = 0

    def menu_actions(self):
        return [Action("count", "Machine/More", "Count", self.add, "Ctrl+K")]

    def add(self):
        self.count += 1


class Note(View):
    name, document_type = "Note", "note"
    text, stopped = "", False

    def menu_actions(self):
        return [
            Action("testbed.run", "Testbed", "Run", self.run, "F5", anywhere=True),
            Action("note.changed", "File", "Changed", self.set_modified, checked=False),
        ]

    def run(self):
        self.announced.emit("Running")

    def open_document(self, path, table):
        if "text" not in table:
            raise InputError("text: is missing")
        if self.may_close():
            self.text = table["text"]
            self.mark_saved(path)

    def document(self):
        return {"text": self.text}

    def shut_down(self):
        self.stopped = True


@pytest.fixture
def shell(make_window):
    return make_window([Counter, Note])


@pytest.fixture
def note_file(tmp_path):
    path = tmp_path / "mes idées.toml"
    path.write_text('type = "Note"\ntext = "hello"')
    return path


def messages(window):
    return [box.text() for box in window.findChildren(QMessageBox) if box.isVisible()]


def test_the_real_window_fits_a_small_screen(window):
    for view in window.views:
        window.show_view(view)
        QApplication.processEvents()
        assert window.minimumSizeHint().boundedTo(window.size()) == window.minimumSizeHint()
    assert (window.width(), window.height()) == (1280, 720)


def test_empty_menus_are_hidden_and_quit_stays_last(shell):
    shown = [menu.text() for menu in shell.menuBar().actions() if menu.isVisible()]
    assert shown == ["&File", "&Machine", "&Testbed", "&View", "&Help"]
    assert [row.text() for row in shell.menus.menu("File").actions()][-3:] == [
        "Changed",
        "",
        "Quit",
    ]


def test_a_lecturers_tools_have_a_menu_to_themselves(window):
    teaching = ("class.", "coursework.", "lessons.lecture", "lessons.new-order", "lessons.reload")
    for name, row in window.menus.rows.items():
        assert row.menu.startswith("Teach") == name.startswith(teaching), name


def test_an_unlisted_action_keeps_its_key_and_its_place_among_the_shortcuts(qtbot, window):
    action = window.action("game.layout")
    assert action not in window.menus.menu("Machine").actions()
    with qtbot.waitActive(window):
        window.activateWindow()
    with qtbot.waitSignal(action.triggered):
        qtbot.keySequence(window, "V")
    window.action("help.shortcuts").trigger()
    table = window.findChild(QTreeWidget)
    assert table.findItems(action.text(), Qt.MatchFlag.MatchExactly, 1)


def test_shortcuts_belong_to_their_view_but_f5_works_anywhere(qtbot, shell):
    for key in ("Ctrl+K", "F5", "Ctrl+K"):
        qtbot.keySequence(shell, key)
    assert shell.view(Counter).count == 1
    assert (shell.current.name, shell.switch.current) == ("Note", 1)


def test_the_run_button_needs_its_action(shell, make_window):
    shell.run_button.click()
    assert shell.banner.message.text() == "Running"
    assert make_window([Counter]).run_button.isHidden()


def test_a_file_opens_in_its_view_and_is_remembered(shell, note_file):
    assert shell.documents.open(note_file)
    assert shell.current.text == "hello"
    assert note_file.name in shell.windowTitle()
    recent = shell.menus.menu("File/Open Recent")
    recent.aboutToShow.emit()
    shell.show_view(shell.view(Counter))
    (entry,) = recent.actions()
    entry.trigger()
    assert shell.current.name == "Note"


def test_a_dropped_file_opens(qtbot, shell, note_file):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(note_file)])
    keys = Qt.KeyboardModifier.NoModifier
    shell.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, keys)
    )
    qtbot.waitUntil(lambda: shell.view(Note).text == "hello")


@pytest.mark.parametrize(
    ("content", "words"), [("a = ", "line 1"), ("type = 'x'", "note"), ("type = 'note'", "text:")]
)
def test_a_bad_file_gets_one_message_and_changes_nothing(shell, note_file, content, words):
    note_file.write_text(content)
    assert not shell.documents.open(note_file)
    (message,) = messages(shell)
    assert words in message
    assert message.count(note_file.name) == 1
    assert (shell.current.name, shell.documents.recent()) == ("Counter", [])


def test_closing_asks_before_dropping_changes(shell, note_file, reply):
    shell.documents.open(note_file)
    note = shell.current
    note.text = "changed"
    shell.action("note.changed").trigger()
    assert shell.isWindowModified()
    reply("Cancel")
    assert not shell.close()
    assert not note.stopped
    reply("Save")
    assert shell.close()
    assert note.stopped
    assert "changed" in note_file.read_text()


def test_a_failed_save_says_so_and_keeps_the_window_open(shell, tmp_path, reply):
    note = shell.view(Note)
    note.mark_saved(tmp_path / "gone" / "note.toml")
    note.set_modified()
    reply("Save")
    assert not shell.close()
    assert "Cannot save" in messages(shell)[0]


def test_a_first_save_asks_for_a_name_and_adds_the_suffix(shell, tmp_path, reply):
    assert not shell.action("file.save").isEnabled()
    shell.show_view(shell.view(Note))
    reply(tmp_path / "mine")
    shell.action("file.save").trigger()
    assert shell.documents.recent() == [str(tmp_path / "mine.toml")]
    assert shell.documents.open(tmp_path / "mine.toml")


def test_the_side_panel_is_built_on_first_use_beside_the_view(shell):
    toggle = shell.set_side_panel("Lessons", Card)
    assert shell.side_panel is None
    toggle.click()
    assert shell.side_panel.isVisible()
    assert shell.current.isVisible()
    toggle.click()
    assert shell.side_panel.isHidden()


def test_the_look_is_remembered(shell, make_window, themed):
    shell.action("theme.dark").trigger()
    shell.action("view.still").trigger()
    themed.mode, themed.reduced_motion = "system", False
    assert make_window([]).action("theme.dark").isChecked()
    assert themed.dark
    assert themed.reduced_motion


def test_the_menus_keep_like_with_like(window):
    def rows(path):
        return [action.text() for action in window.menus.menu(path).actions()]

    assert rows("Help")[-2:] == ["", "About BanditLab"]
    assert {"Game History as CSV…", "Figure as PNG…"} <= set(rows("File/Export"))
    assert "The textbook" in rows("Testbed/Presets")


def test_export_offers_what_the_view_on_show_has(window):
    for view, offered in zip(window.views, ("Picture as PNG…", "Figure as PNG…"), strict=False):
        window.show_view(view)
        rows = [row.text() for row in window.menus.menu("File/Export").actions() if row.isVisible()]
        assert [row for row in rows if "PNG" in row] == [offered]


def test_the_captions_that_outside_scripts_rely_on_stay(window):
    captions = {f"{row.menu}/{row.text}" for row in window.menus.rows.values()}
    assert {"Testbed/Run Full Testbed", "Lessons/Contents", "Lessons/Presenter Mode"} <= captions


def test_help_lists_the_keys_that_no_menu_shows(window):
    window.action("help.shortcuts").trigger()
    table = window.findChild(QTreeWidget)
    (row,) = table.findItems("Space", Qt.MatchFlag.MatchExactly, 2)
    assert (row.text(0), row.text(1)) == ("Play", "Play or pause")


def test_help_lists_every_shortcut_and_the_version(shell):
    shell.action("help.shortcuts").trigger()
    (row,) = shell.findChild(QTreeWidget).findItems("F5", Qt.MatchFlag.MatchExactly, 2)
    assert row.text(1) == "Run"
    shell.action("help.about").trigger()
    assert messages(shell)[0].startswith("BanditLab 0.")


def test_an_uncaught_error_becomes_one_message(qtbot, shell, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_errors_in(shell)
    for _ in range(2):
        QTimer.singleShot(0, lambda: 1 / 0)
    qtbot.waitUntil(lambda: bool(messages(shell)))
    (message,) = messages(shell)
    assert "ZeroDivisionError" in message


def test_the_full_screen_tick_follows_the_title_bars_button(window):
    tick = window.action("view.full-screen")
    window.showFullScreen()
    assert tick.isChecked()
    window.showNormal()
    assert not tick.isChecked()
    tick.trigger()
    assert window.isFullScreen()


class Slides(View):
    name, has_slides = "Slides", True

    def minimumSizeHint(self):
        return QSize(1000, 400)


@pytest.mark.parametrize("panel_first", [True, False])
def test_the_side_panel_and_slides_never_widen_the_window_together(make_window, panel_first):
    shell, panel = make_window([Counter, Slides]), Card()
    panel.setMinimumWidth(400)
    toggle = shell.set_side_panel("Lessons", lambda: panel)
    steps = [toggle.click, shell.action("view.2").trigger]
    for step in steps if panel_first else reversed(steps):
        step()
        QApplication.processEvents()
    assert (panel.isVisible(), shell.view(Slides).isVisible()) == (not panel_first, panel_first)
    assert shell.width() == 1280


def test_the_lessons_and_the_class_take_turns_on_a_small_projector(window, qtbot):
    window.action("lessons.present").trigger()
    window.set_full_screen(False)
    window.resize(1024, 768)
    QApplication.clipboard().setText(chat(generated(Setup(budget=9), 3)))
    for name in ("class.paste", "lessons.switch", "class.show"):
        window.action(name).trigger()
        qtbot.waitUntil(lambda: not any(one.running for one in window.findChildren(TaskRunner)))
        for _ in range(10):  # a request for a new layout climbs one widget at a time
            QApplication.processEvents()
        assert window.width() == 1024, name
