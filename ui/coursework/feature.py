"""The menu rows for setting and marking homework. The rest is imported when it is wanted."""

from pathlib import Path

from PySide6.QtCore import QObject

from ..actions import Action
from ..window.main_window import Window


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

    def assign(self) -> None:
        from .assigning import AssignDialog

        AssignDialog(self._window)

    def mark(self, handed_in: Path | None = None) -> None:
        from .marking import HomeworkMarking

        HomeworkMarking(self._window, handed_in)

    def check(self) -> None:
        from .marking import ProgramMarking

        ProgramMarking(self._window)
