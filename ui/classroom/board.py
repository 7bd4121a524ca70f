"""The class on the projector: one sentence and one picture at a time."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QSlider

from banditlab.classroom.comparison import Comparison
from banditlab.classroom.one_game import after_pull
from banditlab.classroom.slides import SLIDES, Slide
from banditlab.plot import Plot

from ..theme import set_role, theme
from ..widgets.buttons import Segmented, button, icon_button
from ..widgets.controls import ComboBox
from ..widgets.labels import unbroken, wrapped
from ..widgets.layouts import Card, Column, Row, row
from .chart import ClassChart

#: A board smaller than this has smaller words.
_ROOMY = 1100, 540
_MOVES = {Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1}


class Board(Card):
    def __init__(self) -> None:
        super().__init__("The class", margins=(20, 12, 20, 12))
        self.comparison: Comparison | None = None
        #: The one whose game is being stepped through.
        self.student: int | None = None
        self._named = False
        self.headline, self.note = wrapped(role="banner"), wrapped(role="lead")
        self.chart, self.topics = ClassChart(), Segmented("Topic", SLIDES)
        self.students = ComboBox("Student", self.show_student)
        self.pull = QSlider(Qt.Orientation.Horizontal)
        self.pull.setAccessibleName("Pull")
        self.back = button("Back to the class", lambda: self.show_student(None))
        self._stepper = Row(
            self.back,
            icon_button("Previous pull", "left", lambda: self._move(-1)),
            self.pull,
            icon_button("Next pull", "right", lambda: self._move(1)),
            stretch=self.pull,
        )
        foot = row(self.topics, self._stepper, None, self.students, stretch=self._stepper)
        parts = self.headline, self.note, self.chart, foot
        self.body.addWidget(Column(*parts, spacing=4, stretch=self.chart))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.topics.chosen.connect(self._refresh)
        self.pull.valueChanged.connect(self._refresh)
        self.chart.student_clicked.connect(self.show_student)
        self._refresh()

    def show_comparison(self, comparison: Comparison | None) -> None:
        old, self.comparison, at = self.comparison, comparison, self.student
        if at is not None and old:
            stays = comparison and comparison.students[at : at + 1] == old.students[at : at + 1]
            self.student = at if stays else None
        self._refresh()

    def start_over(self) -> None:
        self.student = None
        self.topics.set_current(0)
        self._refresh()

    def show_names(self, named: bool) -> None:
        self._named = named
        self._refresh()

    def show_student(self, student: int | None) -> None:
        self.student = student
        if self.comparison:
            self.pull.setRange(1, self.comparison.setup.budget)
        self.pull.setValue(1)
        self.setFocus()
        self._refresh()

    def turn(self, by: int) -> bool:
        """False beyond the first or last picture. The ends of a game lead back to the class."""
        moved, in_game = self._move(by), self.student is not None
        if in_game and not moved:
            self.show_student(None)
        return moved or in_game

    def event(self, event: QEvent) -> bool:
        """Esc leaves a student's game before it leaves presenter mode."""
        escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if escape and event.type() == QEvent.Type.ShortcutOverride and self.student is not None:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := _MOVES.get(Qt.Key(event.key())):
            self._move(move)
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Backspace):
            self.show_student(None)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        roomy = self.width() > _ROOMY[0] * theme.scale and self.height() > _ROOMY[1] * theme.scale
        set_role(self.headline, "banner" if roomy else "title")
        set_role(self.note, "lead" if roomy else "muted")
        self.students.setMinimumContentsLength(16 if roomy else 11)
        self.students.updateGeometry()

    def _move(self, by: int) -> bool:
        """To another pull or picture; false if there is none."""
        if self.student is not None:
            self.pull.setValue(pull := self.pull.value() + by)
            return self.pull.value() == pull
        if moves := 0 <= self.topics.current + by < len(SLIDES):
            self.topics.set_current(self.topics.current + by)
            self._refresh()
        return moves

    def _refresh(self) -> None:
        seen, named, choices = self.comparison, self._named, dict[int | None, str]()
        if not seen:
            slide = Slide("", "", Plot.blank("", "The agents are playing this machine…"))
        elif self.student is None:
            slide = list(SLIDES.values())[self.topics.current](seen, named)
        else:
            slide = after_pull(seen, self.student, self.pull.value(), named)
        if seen:
            choices = {at: seen.called(at, named=named) for at in range(len(seen.students))}
        self.students.offer({None: "Pick a student", **choices}, self.student)
        self.headline.setText(unbroken(slide.headline))
        self.note.setText(unbroken(slide.note).replace("ε-", "ε-\N{WORD JOINER}"))
        self.chart.show_slide(slide, self._describe if self.student is None else None)
        self.topics.setVisible(self.student is None)
        self._stepper.setVisible(self.student is not None)

    def _describe(self, student: int) -> str:
        seen = self.comparison
        assert seen
        regret = seen.size(seen.regrets[student])
        return f"{seen.called(student, named=self._named)}: regret {regret}"
