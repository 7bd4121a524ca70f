"""Message boxes, file dialogs, and the frame of every other dialog."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QWidget

from banditlab.errors import DeclinedError, InputError

from ..preferences import recall, remember
from .layouts import Part, column

DOCUMENTS = "BanditLab files (*.toml)"
_Button, _Mode = QMessageBox.StandardButton, QFileDialog.FileMode


def message_box(parent: QWidget, text: str, heading: str = "BanditLab") -> QMessageBox:
    """A plain-text box, not yet shown, that goes away once closed."""
    box = QMessageBox(parent)
    box.setWindowTitle(heading)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.finished.connect(box.deleteLater)
    return box


def show_error(parent: QWidget, error: BaseException | str) -> QMessageBox | None:
    """Say what went wrong, and return at once. A fault of the app's comes with its traceback."""
    if isinstance(error, DeclinedError):
        return None
    expected = isinstance(error, InputError | str)
    text = str(error) if expected else f"Something went wrong: {type(error).__name__}: {error}"
    window = parent.window()
    # A fault in painting or in a timer comes again and again.
    if any(box.isVisible() and box.text() == text for box in window.findChildren(QMessageBox)):
        return None
    box = message_box(window, text)
    box.setIcon(QMessageBox.Icon.Warning)
    if not isinstance(error, InputError | str):
        box.setDetailedText("".join(traceback.format_exception(error)))
    box.setStandardButtons(_Button.Ok)
    box.open()
    return box


def ask_to_save(parent: QWidget, what: str, save: Callable[[], bool]) -> bool:
    """Whether to go on: the user either saved `what` or chose to discard the changes."""
    box = message_box(parent, f"Save the changes to {what}?")
    box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
    box.setDefaultButton(_Button.Save)
    answer = box.exec()
    return save() if answer == _Button.Save else answer == _Button.Discard


def choose_file_to_open(parent: QWidget, caption: str, kinds: str) -> Path | None:
    return _chosen_file(_dialog(parent, caption, f"{kinds};;All files (*)", _Mode.ExistingFile))


def choose_files_to_open(parent: QWidget, caption: str, kinds: str) -> list[Path]:
    dialog = _dialog(parent, caption, f"{kinds};;All files (*)", _Mode.ExistingFiles)
    return list(map(Path, dialog.selectedFiles())) if _chosen_file(dialog) else []


def choose_file_to_save(
    parent: QWidget, caption: str, suggestion: str, kinds: str = DOCUMENTS
) -> Path | None:
    """A name typed without a suffix gets the one of the `suggestion`."""
    dialog = _dialog(parent, caption, kinds, _Mode.AnyFile)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggestion).suffix)
    dialog.selectFile(suggestion)
    return _chosen_file(dialog)


def choose_folder(parent: QWidget, caption: str) -> Path | None:
    return _chosen_file(_dialog(parent, caption, "", _Mode.Directory))


def _dialog(parent: QWidget, caption: str, kinds: str, mode: QFileDialog.FileMode) -> QFileDialog:
    """It starts where a file was last chosen or, the first time, in the user's documents."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    dialog = QFileDialog(parent, caption, recall("folder", documents), kinds)
    dialog.setFileMode(mode)
    return dialog


def _chosen_file(dialog: QFileDialog) -> Path | None:
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path:
        remember("folder", str(path.parent))
    return path


@contextmanager
def errors_shown(widget: QWidget) -> Iterator[None]:
    """Turn a refusal into a message."""
    try:
        yield
    except InputError as error:
        show_error(widget, error)


class Dialog(QDialog):
    """It is deleted once it has been closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.finished.connect(self.deleteLater)

    def lay_out(self, *parts: Part, spacing: int = 10, stretch: Part = None) -> None:
        column(self, *parts, spacing=spacing, stretch=stretch, margins=(18, 16, 18, 16))
