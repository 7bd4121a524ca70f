"""The dialog in which a student saves a report of their answers."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox

from banditlab.errors import InputError
from banditlab.io import files
from banditlab.lessons.checker import load_lesson
from banditlab.lessons.course import heading_of
from banditlab.lessons.expressions.quantities import Runs
from banditlab.lessons.homework.papers import PAPER_FORMATS, Paper, paper_format
from banditlab.lessons.homework.progress import Student

from ...tasks import Cancelled, TaskRunner
from ...widgets.buttons import button
from ...widgets.controls import check_box, progress_bar
from ...widgets.forms.form import SettingsForm
from ...widgets.labels import wrapped
from ...widgets.layouts import Column, Scroller, row
from ...widgets.messages import Dialog, choose_file_to_save, show_error
from ...window.main_window import Window
from ..library import Library
from .printing import publishing


class ReportDialog(Dialog):
    """It lists the lessons that have been started; with one `only`, just that one is ticked."""

    def __init__(self, window: Window, library: Library, only: Path | None) -> None:
        super().__init__(window, "Homework report")
        self._library, self._banner, self._path = library, window.banner, Path()
        self._steps: Iterator[None] = iter(())
        self.name = SettingsForm(library.student(), omit=("seed",))
        self.name.changed.connect(self._rename)
        self.boxes: dict[Path, QCheckBox] = {}
        for path, (title, completion) in library.listing().items():
            if completion.pages:
                self.boxes[path] = check_box(heading_of(path, title), checked=only in (None, path))
                self.boxes[path].toggled.connect(self._enable)
        self.buttons = {
            kind: button(f"Save as {kind.upper()}…", partial(self._choose, kind))
            for kind in PAPER_FORMATS
        }
        self.progress = progress_bar("Making the report")
        self._runner, self._timer = TaskRunner(self), QTimer(self)
        self._runner.finished.connect(self._draw)
        self._runner.failed.connect(self._fail)
        self._timer.timeout.connect(self._step)
        self.finished.connect(self.stop)
        window.closing.connect(self.stop)
        self._lay_out(library.student().seed)
        self._enable()

    @property
    def busy(self) -> bool:
        return self._runner.running or self._timer.isActive()

    def save(self, path: Path) -> None:
        student, runs = self._library.student(), Runs()
        try:
            paper_format(path)
            files.check_writable(path)
            works = [self._library.reading(load_lesson(one), runs).work for one in self._ticked()]
        except InputError as error:
            self._fail(error)
            return
        paper = Paper("report", works, student.name)

        def prepared(_: object, cancelled: Cancelled) -> Iterator[None]:
            runs.cancelled = cancelled
            return publishing(paper, path)

        self._path = path
        self._runner.start(prepared)
        self._enable()

    def stop(self) -> None:
        self._runner.close()
        self._timer.stop()
        self._steps = iter(())  # which closes a PDF that was being painted

    def _lay_out(self, seed: int) -> None:
        told = f"One file with your answers, the figures and your seed ({seed}), for these lessons:"
        area = Scroller(listed := Column(*self.boxes.values(), None, spacing=2))
        area.setMinimumHeight(min(380, listed.sizeHint().height()))
        note = wrapped(told if self.boxes else "There is nothing to report yet: start a lesson.")
        foot = row(button("Cancel", self.reject), None, *self.buttons.values())
        self.lay_out(self.name, note, area, self.progress, foot)
        self.setMinimumWidth(460)

    def _ticked(self) -> list[Path]:
        return [path for path, box in self.boxes.items() if box.isChecked()]

    def _rename(self, student: Student) -> None:
        self._library.change_student(name=student.name)

    def _enable(self) -> None:
        self.progress.setVisible(self.busy)
        for control in self.buttons.values():
            control.setEnabled(bool(self._ticked()) and not self.busy)

    def _choose(self, kind: str) -> None:
        self.name.commit()
        suggestion = f"banditlab-report-{self._library.student().seed}.{kind}"
        kinds = f"{kind.upper()} (*.{kind})"
        if path := choose_file_to_save(self, "Save the report", suggestion, kinds):
            self.save(path)

    def _draw(self, steps: Iterator[None]) -> None:
        self._steps = steps
        self._timer.start()

    def _step(self) -> None:
        try:
            next(self._steps)
        except StopIteration:
            self._banner.say(f"Your report is saved as {self._path}")
            self.accept()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        self.stop()
        self._enable()
        show_error(self, error)
