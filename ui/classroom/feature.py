"""Joins Play and the Class view: a challenge goes out as a page, and results come back.

A student's window has no use for most of it, so each part is imported and built on first use.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent

from banditlab.classroom.file_types import SUFFIXES
from banditlab.io import files

from ..actions import Action
from ..play.view import PlayView
from ..tasks import TaskRunner
from ..widgets.buttons import button
from ..widgets.messages import choose_file_to_save, show_error
from ..window.main_window import Window
from ..work.view import autosave_folder

if TYPE_CHECKING:
    from .view import ClassView

_DOCUMENT_TYPE = "class"


class ClassPlays(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._play = window, window.view(PlayView)
        self._view: ClassView | None = None
        self._play.panels.cover.hand_out.addWidget(button("For phones…", self._export_page))
        self._play.session.changed.connect(self._offer_code)
        window.add_actions(self._actions())
        window.documents.types[_DOCUMENT_TYPE] = self._open
        window.documents.suffixes |= dict.fromkeys(SUFFIXES, lambda path: self._add_files([path]))
        window.installEventFilter(self)
        self.exporter = TaskRunner(self)
        self.exporter.finished.connect(window.banner.say)
        self.exporter.failed.connect(self._tell_failure)
        window.closing.connect(self.exporter.close)
        if any(autosave_folder(_DOCUMENT_TYPE).glob("*.json")):  # the view will offer it back
            self.view()

    def view(self) -> "ClassView":
        if self._view is None:
            from .view import ClassView

            window, self._view = self._window, ClassView()
            window.add_view(self._view)
            self._segment = window.switch.buttons[-1]
            self._segment.hide()
            window.view_changed.connect(self._offer_view)
            self._view.front_wanted.connect(window.banner.hide)
            self._view.page_wanted.connect(self._export_page)
            self._view.moved_on.connect(self._offer_last_class)
        return self._view

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Several saved games dropped at once are a class's, as are any dropped on the class."""
        if not isinstance(event, QDropEvent) or event.type() != QEvent.Type.Drop:
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        on_class = self._window.current is self._view
        wanted = on_class or len(paths) > 1
        taken = wanted and bool(paths) and all(_has_results(path, on_class) for path in paths[:2])
        if taken:
            QTimer.singleShot(0, self, partial(self._add_files, paths))
        return taken

    def _actions(self) -> list[Action]:
        view, session, menu = self.view, self._play.session, "Teach/Class"
        playing = partial(Action, enabled=lambda: not session.replaying)
        filled = partial(Action, enabled=lambda: self._view and self._view.room.students)
        earlier = partial(Action, enabled=lambda: self._view and self._view.previous)
        return [
            Action("class.show", menu, "Show the Class", self._show, "Ctrl+3"),
            playing("class.page", menu, "Export the Web Page…", self._export_page, separated=True),
            Action("class.paste", menu, "Paste Result Codes", lambda: view().paste(), "Ctrl+V"),
            Action("class.open", menu, "Open Results…", lambda: view().choose_files()),
            filled("class.export", menu, "Export as CSV…", lambda: view().export()),
            Action("class.new", menu, "New Class", lambda: view().start_afresh(), separated=True),
            earlier("class.previous", menu, "Bring Back the Previous Class", self._bring_back),
        ]

    def _show(self) -> None:
        self._window.show_view(self.view())

    def _open(self, path: Path, table: dict[str, Any]) -> None:
        self.view()  # which takes over the document type
        self._window.documents.types[_DOCUMENT_TYPE](path, table)

    def _add_files(self, paths: list[Path]) -> None:
        self.view().add_files(paths)

    def _offer_code(self) -> None:
        """Once a first game has been finished."""
        session = self._play.session
        if session.game.finished:
            from .hand_in import HandIn

            session.changed.disconnect(self._offer_code)
            hand_in, place = HandIn(session), self._play.panels.debrief.hand_in
            place.body.addWidget(hand_in, 0, Qt.AlignmentFlag.AlignRight)
            hand_in.follow()

    def _offer_view(self) -> None:
        """The switch has the view only while it is in use."""
        view = self.view()
        self._segment.setVisible(self._window.current is view or bool(view.room.entries))

    def _bring_back(self) -> None:
        self.view().bring_back()
        self._show()

    def _offer_last_class(self) -> None:
        self._window.banner.say(
            "These results are for another challenge, so they start a new class.",
            {"Bring back the last class": self._bring_back},
        )

    def _export_page(self) -> None:
        """A long game's rewards and agents take seconds, so a worker makes the page."""
        from .web_page import art_of, write_page

        window, setup = self._window, self._play.setup
        if self.exporter.running:
            window.banner.say("The last page is still being made.")
            return
        kinds = "Web page (*.html)"
        if path := choose_file_to_save(window, "Export the challenge", "challenge.html", kinds):
            window.banner.say(f"Making {path.name}…")
            self.exporter.start(partial(write_page, path, setup, art_of(setup)))

    def _tell_failure(self, error: BaseException) -> None:
        self._window.banner.hide()
        show_error(self._window, error)


def _has_results(path: Path, on_class: bool) -> bool:
    if path.suffix.lower() != ".toml":
        return path.suffix.lower() in (*SUFFIXES, *[".zip", ""] * on_class)
    try:
        return files.read_document(path)[0] == "game"
    except ValueError:
        return True  # it will be listed as damaged
