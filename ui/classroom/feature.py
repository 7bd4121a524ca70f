"""Joins Play and the Class view: a challenge goes out as a page, and results come back."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent

from banditlab.classroom.finding import SUFFIXES
from banditlab.classroom.web_page import web_page
from banditlab.io import files
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import code_of

from ..actions import Action
from ..play.view import PlayView
from ..tasks import Cancelled, Report, TaskRunner
from ..widgets.buttons import button
from ..widgets.messages import choose_file_to_save, show_error
from ..window.main_window import Window
from .hand_in import HandIn
from .view import ClassView
from .web_art import art_of


class ClassPlays(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._play = window, window.view(PlayView)
        self._view = view = window.view(ClassView)
        self._play.panels.debrief.hand_in.body.addWidget(
            HandIn(self._play.session), 0, Qt.AlignmentFlag.AlignRight
        )
        self._play.panels.cover.hand_out.addWidget(button("For phones…", self._export_page))
        # A student's window has no use for the view, so the switch has it only once it is used.
        self._segment = window.switch.buttons[window.views.index(view)]
        self._segment.hide()
        window.view_changed.connect(self._offer_view)
        window.add_actions(self._actions())
        window.documents.suffixes |= dict.fromkeys(SUFFIXES, lambda path: view.add_files([path]))
        window.installEventFilter(self)
        view.front_wanted.connect(window.banner.hide)
        view.page_wanted.connect(self._export_page)
        view.moved_on.connect(self._offer_last_class)
        self.exporter = TaskRunner(self)
        self.exporter.finished.connect(window.banner.say)
        self.exporter.failed.connect(self._tell_failure)
        window.closing.connect(self.exporter.close)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Several saved games dropped at once are a class's, as are any dropped on the class."""
        if not isinstance(event, QDropEvent) or event.type() != QEvent.Type.Drop:
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        on_class = self._window.current is self._view
        wanted = on_class or len(paths) > 1
        if (
            taken := wanted
            and bool(paths)
            and all(_has_results(path, on_class) for path in paths[:2])
        ):
            QTimer.singleShot(0, self, partial(self._view.add_files, paths))
        return taken

    def _actions(self) -> list[Action]:
        view, session, menu = self._view, self._play.session, "Teach/Class"
        playing = partial(Action, enabled=lambda: not session.replaying)
        filled = partial(Action, enabled=lambda: view.room.students)
        earlier = partial(Action, enabled=lambda: view.previous)
        return [
            playing("export.page", "File/Export", "Challenge as a Web Page…", self._export_page),
            filled("export.class", "File/Export", "Class as CSV…", view.export),
            Action("class.paste", menu, "Paste Result Codes", view.paste, "Ctrl+V"),
            Action("class.open", menu, "Open Results…", view.choose_files),
            Action("class.new", menu, "New Class", view.start_afresh, separated=True),
            earlier("class.previous", menu, "Bring Back the Previous Class", self._bring_back),
        ]

    def _offer_view(self) -> None:
        self._segment.setVisible(
            self._window.current is self._view or bool(self._view.room.entries)
        )

    def _bring_back(self) -> None:
        self._view.bring_back()
        self._window.show_view(self._view)

    def _offer_last_class(self) -> None:
        self._window.banner.say(
            "These results are for another challenge, so they start a new class.",
            {"Bring back the last class": self._bring_back},
        )

    def _export_page(self) -> None:
        """A long game's rewards and agents take seconds, so a worker makes the page."""
        window, setup = self._window, self._play.setup
        if self.exporter.running:
            window.banner.say("The last page is still being made.")
            return
        kinds = "Web page (*.html)"
        if path := choose_file_to_save(window, "Export the challenge", "challenge.html", kinds):
            window.banner.say(f"Making {path.name}…")
            self.exporter.start(partial(_write_page, path, setup, art_of(setup)))

    def _tell_failure(self, error: BaseException) -> None:
        self._window.banner.hide()
        show_error(self._window, error)


def _write_page(
    path: Path, setup: Setup, art: dict[str, Any], _report: Report, cancelled: Cancelled
) -> str:
    """Returns what to do with it."""
    files.write_text(path, web_page(setup, art, cancelled))
    known = setup.seed == Setup().seed and not setup.problem.set_means
    return (
        f"Put {path.name} on the course site. Its code for the app is {code_of(setup)}. "
        "Later, paste the students’ result codes into this window."
        + " This is the machine that the app starts with, so students may know it."
        * known
    )


def _has_results(path: Path, on_class: bool) -> bool:
    if path.suffix.lower() != ".toml":
        return path.suffix.lower() in (*SUFFIXES, *[".zip", ""] * on_class)
    try:
        return files.read_document(path)[0] == "game"
    except ValueError:
        return True  # it will be listed as damaged
