"""Opening files of every type, and remembering the recent ones."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from banditlab.errors import InputError
from banditlab.io import files
from banditlab.settings import unknown

from ..preferences import recall, remember
from ..view import View
from ..widgets.buttons import literal
from ..widgets.messages import choose_file_to_open, show_error

RECENT_FILES = 8
Opener = Callable[[Path, dict[str, Any]], object]


class Documents(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        #: By a TOML file's `type`.
        self.types: dict[str, Opener] = {}
        #: For files that are not TOML, by a suffix such as ``.md``.
        self.suffixes: dict[str, Callable[[Path], object]] = {}

    def add_view(self, view: View, show: Callable[[], object]) -> None:
        if view.document_type:
            self.types[view.document_type] = partial(_open_in, view, show)
        view.saved.connect(self._add_recent)

    def choose(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (".toml", *self.suffixes))
        if path := choose_file_to_open(self._window, "Open", f"BanditLab files ({patterns})"):
            self.open(path)

    def open(self, path: Path) -> bool:
        """Hand a file to whatever opens its type; if it is wrong, say so and return false."""
        path = path.absolute()
        try:
            self.suffixes.get(path.suffix.lower(), self._open_toml)(path)
        except InputError as error:
            show_error(self._window, error)
            return False
        self._add_recent(path)
        return True

    def recent(self) -> list[str]:
        return [name for name in recall("recent", list[Any]()) if isinstance(name, str)]

    def _add_recent(self, path: Path) -> None:
        remember("recent", list(dict.fromkeys([str(path), *self.recent()]))[:RECENT_FILES])

    def list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for name in self.recent():
            menu.addAction(literal(name), partial(self.open, Path(name)))
        if menu.isEmpty():
            menu.addAction("No recent files").setEnabled(False)

    def _open_toml(self, path: Path) -> None:
        kind, table = files.read_document(path)
        with files.naming(path):
            if kind not in self.types:
                raise InputError(unknown("type", kind, list(self.types)))
            self.types[kind](path, table)


def _open_in(view: View, show: Callable[[], object], path: Path, table: dict[str, Any]) -> None:
    saved: list[Path] = []
    listening = view.saved.connect(lambda written: saved.append(written))
    try:
        view.open_document(path, table)
    finally:
        view.saved.disconnect(listening)
    if any(path.samefile(written) for written in saved):  # when asked about its changes
        view.open_document(path, files.read_document(path)[1])
    show()
