"""The dialog that makes the students' copy of a lesson."""

from pathlib import Path

from banditlab.coursework.students_copy import StudentsCopy, students_copy
from banditlab.errors import InputError
from banditlab.lessons.expressions.quantities import Runs

from ..tasks import TaskRunner
from ..theme import set_role, theme
from ..widgets.buttons import button
from ..widgets.labels import wrapped
from ..widgets.layouts import Column, Scroller, row
from ..widgets.messages import Dialog, choose_file_to_save, errors_shown, show_error
from ..window.main_window import Window
from .choosers import LessonChooser

_PURPOSE = (
    "Students get a copy with no answers in it. Their numbers follow from their student IDs, and "
    "each hands in one small file. Keep the lesson itself: marking needs it."
)


class AssignDialog(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "Make an assignment")
        self._window, self._runner = window, TaskRunner(self)
        self.copy: StudentsCopy | None = None
        self.lesson, self.headline, self.notes = LessonChooser(), wrapped("", "heading"), wrapped()
        self.save_button = button("Save the Students’ Copy…", self._choose, "primary")
        self.save_button.setDefault(True)
        told = Scroller(Column(self.headline, self.notes, None, spacing=10), "What the copy holds")
        foot = row(button("Cancel", self.reject), None, self.save_button)
        self.lay_out(wrapped(_PURPOSE, "muted"), self.lesson, told, foot, spacing=14, stretch=told)
        self.lesson.changed.connect(self._prepare)
        self._runner.finished.connect(self._show)
        self._runner.failed.connect(self._fail)
        for ending in (self.finished, window.closing):
            ending.connect(self._runner.close)
        self.resize(round(600 * theme.scale), round(400 * theme.scale))
        self._prepare()
        self.open()

    def save(self, path: Path) -> None:
        assert self.copy
        with errors_shown(self):
            self.copy.save(path)
            self.lesson.note_assigned()
            offers = {"Try it as a student": lambda w=self._window: w.documents.open(path)}
            self._window.banner.say(f"The students’ copy is saved as {path}", offers)
            self.accept()

    def _prepare(self) -> None:
        self._say(None, "Reading the lesson…" if self.lesson.path else "", "")
        if path := self.lesson.path:
            self._runner.start(lambda _, cancelled: students_copy(path, Runs(cancelled)))

    def _show(self, copy: StudentsCopy) -> None:
        self._say(copy, copy.summary, "\n\n".join(copy.notes))

    def _fail(self, error: BaseException) -> None:
        self._say(None, "It cannot be set as it is", str(error))
        set_role(self.notes, "error")
        if not isinstance(error, InputError):
            show_error(self, error)

    def _say(self, copy: StudentsCopy | None, headline: str, notes: str) -> None:
        self.copy = copy
        self.headline.setText(headline)
        self.notes.setText(notes)
        set_role(self.notes, "")
        self.save_button.setEnabled(copy is not None)

    def _choose(self) -> None:
        assert self.copy
        name = f"{self.copy.lesson.path.stem}-for-students.md"
        if path := choose_file_to_save(self, "Save the students’ copy", name, "Lessons (*.md)"):
            self.save(path)
