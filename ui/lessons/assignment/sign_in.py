"""The page on which a student says who they are, before an assignment shows its numbers."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from banditlab.coursework.student_ids import tidy_id
from banditlab.errors import InputError
from banditlab.lessons.format.lesson import Lesson
from banditlab.text.words import counted, sentence

from ...preferences import recall, remember
from ...theme import theme
from ...widgets.buttons import button
from ...widgets.controls import line_edit
from ...widgets.labels import Note, label, wrapped
from ...widgets.layouts import Column, column, let_shrink, row

_WIDEST = 520
_ADVICE = "Your numbers follow from it, so check it. Each ID keeps its own answers."


class SignIn(QWidget):
    #: With the student's ID and name.
    entered = Signal(str, str)
    contents_wanted = Signal()

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.student = line_edit("Student ID", recall("student-id", ""), longest=100)
        self.name = line_edit("Your name", recall("student-name", ""), longest=100)
        for editor in (self.student, self.name):
            editor.returnPressed.connect(self._enter)
        self.problem, self.start = Note(), button("Start", self._enter, "primary")
        worth = [block.question.worth for block in lesson.questions()]
        size = f"Assignment: {counted(len(worth), 'question')}, {counted(sum(worth), 'point')}"
        told = wrapped(size, "muted"), wrapped(lesson.title, "title"), wrapped(lesson.summary)
        let_shrink(*told)
        student = Column(label("Student ID"), self.student, self.problem, wrapped(_ADVICE, "muted"))
        named = Column(label("Your name"), self.name)
        form = Column(Column(*told), student, named, row(None, self.start), None, spacing=18)
        form.setMaximumWidth(round(_WIDEST * theme.scale))
        back = button("‹ Contents", self.contents_wanted.emit, "quiet")
        middle = row(form)
        column(self, row(back, None), middle, stretch=middle, margins=(0, 0, 8, 0))
        self.setFocusProxy(self.student)

    def _enter(self) -> None:
        try:
            student = tidy_id(self.student.text())
        except InputError as error:
            self.problem.say(f"{sentence(str(error))}.")
            self.student.setFocus()
            return
        name = " ".join(self.name.text().split())
        remember("student-id", student)
        remember("student-name", name)
        self.entered.emit(student, name)
