"""The Class view: the results that a class has handed in."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from banditlab.classroom.classroom import Classroom
from banditlab.classroom.comparison import Comparison
from banditlab.classroom.file_types import SUFFIXES
from banditlab.classroom.finding import Entry, find_codes, read_files
from banditlab.io import files
from banditlab.play.setup import Setup
from banditlab.text.words import counted

from ..tasks import TaskRunner
from ..widgets.buttons import button, toggle
from ..widgets.labels import Caption, wrapped
from ..widgets.layouts import Card, column, row
from ..widgets.messages import choose_file_to_save, choose_files_to_open, errors_shown, show_error
from ..widgets.popover import Popover
from ..work.view import WorkView
from .board import Board
from .set_aside import set_aside_page

_STEPS = (
    "1. Choose Machine ▸ Start a Challenge, and put its web page on the course site.",
    "2. Students play it on their phones, and paste their result codes into a chat or a form.",
    "3. Paste the whole chat here, or open the form’s answers or the students’ saved games.",
)


class ClassView(WorkView[Classroom]):
    name = "Class"
    document_type = "class"
    run_action = ""
    has_slides = True
    other_keys: ClassVar = {"Previous or next picture, or pull": "Left, Right"}

    page_wanted = Signal()
    #: Results for another challenge have taken the place of the class.
    moved_on = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.room, self.runner, self.board = Classroom(), TaskRunner(self), Board()
        self.work.saved = self.room
        self.summary = Caption()
        self.names = toggle("Show names", lambda: self.board.show_names(self.names.isChecked()))
        self.set_aside = Popover(
            "Set aside", lambda: set_aside_page(self.room, self.names.isChecked(), self._choose)
        )
        self._paste = button("Paste more", self.paste)
        parts = self.summary, self.set_aside, self.names, self._paste
        self.toolbar.setLayout(row(*parts, stretch=self.summary))
        self._pages = QStackedWidget()
        self._pages.addWidget(self._invitation())
        self._pages.addWidget(self.board)
        column(self, self._pages)
        self.setFocusProxy(self.board)
        self.runner.finished.connect(self.board.show_comparison)
        self.runner.failed.connect(partial(show_error, self))
        self._refresh()

    def paste(self) -> None:
        held = QApplication.clipboard().mimeData()
        urls = held.urls() if held else []
        if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
            self.add_files(paths)
        else:
            self.add_text(QApplication.clipboard().text())

    def turn(self, onward: bool) -> bool:
        return bool(self.room.students) and self.board.turn(1 if onward else -1)

    def add_text(self, text: str) -> None:
        sources = {entry.source.partition(",")[0] for entry in self.room.entries}
        names = (f"paste {number}" for number in count(1))
        self._add(find_codes(text, next(name for name in names if name not in sources)))

    def add_files(self, paths: Iterable[Path]) -> None:
        self._add(read_files(paths))

    def choose_files(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, ".toml", ".zip"))
        if paths := choose_files_to_open(self, "Open results", f"Results ({patterns})"):
            self.add_files(paths)

    def export(self) -> None:
        if path := choose_file_to_save(self, "Export the class", "class.csv", "CSV (*.csv)"):
            with errors_shown(self):
                files.write_csv(
                    path, Comparison.of(self.room.students, self.board.comparison).rows()
                )

    def start_afresh(self) -> None:
        if self.may_replace():
            self.replace(Classroom())
            self.front_wanted.emit()

    def content(self) -> Classroom:
        return self.room

    def show_content(self, content: Classroom) -> None:
        """Another class, whose names nobody has asked for."""
        self.room = content
        self.names.setChecked(False)
        self.board.show_comparison(None)
        self.board.start_over()
        self._refresh()

    def is_precious(self, content: Classroom) -> bool:
        return bool(content.entries) and super().is_precious(content)

    def table_of(self, content: Classroom) -> dict[str, Any]:
        return content.as_table()

    def read_table(self, table: dict[str, Any]) -> Classroom:
        return Classroom.from_table(table)

    def shut_down(self) -> None:
        super().shut_down()
        self.runner.close()

    def _add(self, entries: Iterable[Entry]) -> None:
        with errors_shown(self):
            given = Classroom().added(entries).entries
            if len(given) <= 1 and not any(entry.code for entry in given):
                faults = (f"{entry.source}: {entry.fault}" for entry in given)
                why = next(faults, "There is no result code in that")
                self.announced.emit(f"{why}. Result codes start with BLR1.")
                return
            room = self.room.added(given)
            if not self.isVisible():  # or an early look would have used the pictures up
                self.board.start_over()
            new = room.entries[len(self.room.entries) :]
            following = self.room.next_class(new)
            if following and self.may_replace():
                self.replace(Classroom())
                self._change(following)
                self.front_wanted.emit()
                self.moved_on.emit()
                return
            self._change(room)
            self.front_wanted.emit()
            if not new:
                self.announced.emit("Nothing new: the class has all of these results already.")

    def _choose(self, setup: Setup) -> None:
        self.set_aside.panel.hide()
        self._change(replace(self.room, chosen=setup))

    def _change(self, room: Classroom) -> None:
        self.room = room
        self._refresh()
        self.note_change()

    def _refresh(self) -> None:
        room, setup, last = self.room, self.room.setup, self.board.comparison
        self._pages.setCurrentIndex(bool(setup))
        aided = sum(bool(student.aids) for student in room.students)
        size = counted(len(room.students), "student") + f", {aided} with aids" * bool(aided)
        self.summary.say(*([f"{size} · {setup.summary}", size, ""] if setup else []))
        repeats = all(one.kind == "repeated" for one in room.set_aside)
        self.set_aside.set_caption(
            f"{len(room.set_aside)} {'repeated' if repeats else 'set aside'}"
        )
        self.set_aside.setToolTip(room.set_aside_told)
        self.set_aside.setVisible(bool(room.set_aside))
        self.names.setVisible(bool(setup))
        self._paste.setVisible(bool(setup))
        if last and last.setup != setup:
            self.board.show_comparison(None)
        if setup:
            self.runner.start(lambda _, cancelled: Comparison.of(room.students, last, cancelled))
        else:
            self.runner.close()

    def _invitation(self) -> QWidget:
        heading = wrapped("See a whole class play one machine", "banner")
        lines = heading, *(wrapped(step, "lead") for step in _STEPS)
        for words in lines:
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        ways = (
            button("Export the web page…", self.page_wanted.emit),
            button("Paste result codes", self.paste, "primary"),
            button("Open results…", self.choose_files),
        )
        buttons = row(None, *ways, None, margins=(0, 8, 0, 0))
        card = Card("How a class plays", None, *lines, buttons, None)
        card.body.setSpacing(12)
        return card
