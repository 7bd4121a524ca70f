"""The menu rows for setting and marking homework. The rest is imported when it is wanted."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from ..actions import Action
from ..window.main_window import Window

if TYPE_CHECKING:
    from .assigning import AssignDialog
    from .marking import HomeworkMarking, ProgramMarking


class Coursework(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, menu = window, "Teach"
        window.documents.suffixes[".zip"] = self.mark
        rows = [
            Action("coursework.assign", menu, "Make an Assignment…", self.assign, separated=True),
            Action("coursework.mark", menu, "Mark Homework…", self.mark),
            Action("coursework.check", menu, "Check Programming Homework…", self.check),
        ]
        window.add_actions(rows)

    def assign(self) -> "AssignDialog":
        from .assigning import AssignDialog

        return AssignDialog(self._window)

    def mark(self, handed_in: Path | None = None) -> "HomeworkMarking":
        from .marking import HomeworkMarking

        return HomeworkMarking(self._window, handed_in)

    def check(self) -> "ProgramMarking":
        from .marking import ProgramMarking

        return ProgramMarking(self._window)
