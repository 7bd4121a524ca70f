"""The window in which a class's files are marked, whether they are answers or programs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFormLayout, QWidget

from banditlab.agents import AGENTS
from banditlab.coursework.mark_sheet import mark_homework
from banditlab.coursework.programs import check_programs
from banditlab.coursework.results import Progress, Results, check_target, file_stem
from banditlab.errors import InputError, StoppedError
from banditlab.own.check import DEFINITIONS

from ..consent import ask_consent
from ..tasks import Cancelled, Report, TaskRunner
from ..theme import set_role, theme
from ..widgets.buttons import button, set_caption
from ..widgets.controls import ComboBox, progress_bar
from ..widgets.labels import Note
from ..widgets.layouts import Column, discard, row
from ..widgets.messages import Dialog, choose_file_to_save, errors_shown, show_error
from ..window.main_window import Window
from .choosers import LessonChooser, PileChooser
from .results_view import ResultsView

Work = Callable[[Progress, Cancelled], Results]
_WIDTH, _WITH_RESULTS = 680, QSize(1180, 760)


class MarkingWindow(Dialog):
    def __init__(self, window: Window, title: str, against: tuple[str, QWidget], verb: str) -> None:
        super().__init__(window, title)
        self._verb = verb
        self.results: Results | None = None
        self.view: ResultsView | None = None
        self.pile, self.start_button = PileChooser(), button(verb, self.start, "primary")
        self.headline, self.notes, self.problem = Note("heading"), Note("muted"), Note()
        self.progress = progress_bar("Progress", figures=True)
        self.save_button = button("Save Marks and Feedback…", self._choose_target, "primary")
        self._runner = TaskRunner(self)
        self.cancel = button("Cancel", self._runner.cancel)
        self._runner.progressed.connect(self._advance)
        self._runner.finished.connect(self._finish)
        self._runner.failed.connect(self._fail)
        self.pile.changed.connect(self.forget)
        for ending in (self.finished, window.closing):
            ending.connect(self._runner.close)
        self._lay_out(*against)
        self._enable()
        self.resize(round(_WIDTH * theme.scale), self.sizeHint().height())
        self.show()

    @property
    def busy(self) -> bool:
        return self._runner.running

    def work(self) -> Work | None:
        """None until all that it needs has been chosen."""
        raise NotImplementedError

    def start(self) -> None:
        if work := self.work():
            self.forget()
            self._run(lambda report, cancelled: work(lambda *done: report(done), cancelled))

    def forget(self) -> None:
        """Results never stand under a lesson or a zip that they did not come from."""
        discard(self.view)
        self.results = self.view = None
        for line in (self.headline, self.notes, self.problem):
            line.hide()
        self._enable()

    def save(self, path: Path) -> None:
        with errors_shown(self):
            check_target(path)
            self._run(partial(_save, self.results, path))

    def _lay_out(self, name: str, chooser: QWidget) -> None:
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(name, chooser)
        form.addRow("Handed in", self.pile)
        self._choices, self._room = Column(form), Column()
        buttons = self.cancel, self.start_button, self.save_button
        foot = row(button("Close", self.reject), self.progress, None, *buttons)
        foot.setStretch(1, 100)
        foot.setStretch(2, 1)
        parts = self._choices, self.headline, self._room, self.notes, self.problem, foot
        self.lay_out(*parts, stretch=self._room)

    def _grow(self) -> None:
        room = self.screen().availableGeometry()
        size = (_WITH_RESULTS * theme.scale).boundedTo(room.size() * 0.92)
        if self.height() < size.height():
            self.resize(size)
            self.move(room.center() - self.rect().center())

    def _run(self, task: Callable[[Report, Cancelled], object]) -> None:
        self.notes.hide()
        self.problem.hide()
        self.progress.setRange(0, 0)
        self._runner.start(task)
        self._enable()

    def _enable(self) -> None:
        for part in (self.progress, self.cancel):
            part.setVisible(self.busy)
        self._choices.setEnabled(not self.busy)
        self.start_button.setVisible(not self.busy)
        self.start_button.setEnabled(self.work() is not None)
        set_caption(self.start_button, f"{self._verb} Again" if self.results else self._verb)
        set_role(self.start_button, "" if self.results else "primary")
        (self.save_button if self.results else self.start_button).setDefault(True)
        self.save_button.setVisible(self.results is not None and not self.busy)

    def _advance(self, progress: tuple[int, int]) -> None:
        self.progress.setRange(0, progress[1])
        self.progress.setValue(progress[0])
        self.progress.setFormat("%v of %m files")

    def _finish(self, outcome: Results | str) -> None:
        if isinstance(outcome, str):
            self.notes.say(outcome)
        else:
            self.results, self.view = outcome, ResultsView(outcome)
            self._room.body.addWidget(self.view)
            self.headline.say(outcome.headline)
            self.notes.say("\n".join(outcome.notes))
            self._grow()
        self._enable()

    def _fail(self, error: BaseException) -> None:
        self._enable()
        if isinstance(error, StoppedError):
            self.notes.say("Cancelled.")
        elif isinstance(error, InputError):
            self.problem.say(str(error))
        else:
            show_error(self, error)

    def _choose_target(self) -> None:
        assert self.results
        name = f"{file_stem(self.results.title)} marks.csv"
        if path := choose_file_to_save(self, "Save the marks", name, "CSV (*.csv)"):
            self.save(path)


def _save(results: Results | None, path: Path, report: Report, cancelled: Cancelled) -> str:
    assert results
    for done, _ in enumerate(results.saving(path)):
        report((min(done, len(results.rows)), len(results.rows)))
        if cancelled():
            return f"Cancelled: {path.name} is saved, but only some of the feedback."
    return results.where_saved(path)


class HomeworkMarking(MarkingWindow):
    def __init__(self, window: Window, handed_in: Path | None = None) -> None:
        self.lesson = LessonChooser()
        super().__init__(window, "Mark homework", ("Your lesson", self.lesson), "Mark")
        self.lesson.changed.connect(self.forget)
        self.pile.choose(handed_in)

    def work(self) -> Work | None:
        lesson, pile = self.lesson.path, self.pile.path
        return partial(mark_homework, lesson, pile) if lesson and pile else None


class ProgramMarking(MarkingWindow):
    def __init__(self, window: Window) -> None:
        self.kind = ComboBox("Algorithm", lambda _: self.forget())
        self.kind.offer({kind: AGENTS[kind].name for kind in DEFINITIONS}, next(iter(DEFINITIONS)))
        self._agreed: Path | None = None
        super().__init__(window, "Check programming homework", ("Should be", self.kind), "Check")

    def work(self) -> Work | None:
        pile = self.pile.path
        return partial(check_programs, pile, self.kind.value) if pile else None

    def start(self) -> None:
        """It asks for leave once for all the files, and before any is read."""
        pile = self.pile.path
        if pile and (pile == self._agreed or ask_consent(self, pile)):
            self._agreed = pile
            super().start()
