import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from .views import Counter, Note, messages


@pytest.fixture
def note_file(tmp_path):
    path = tmp_path / "mes idées.toml"
    path.write_text('type = "Note"\ntext = "hello"')
    return path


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
