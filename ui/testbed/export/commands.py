"""Getting figures and numbers out of the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from banditlab.display import FIGURE_FORMATS
from banditlab.errors import InputError
from banditlab.testbed.results import Result
from banditlab.testbed.script import as_python
from banditlab.testbed.study import StudyResult
from banditlab.testbed.tables import no_shares, rows, save_csv, save_shares_csv

from ...actions import EXPORT, Action
from ...tasks import TaskRunner
from ...widgets.messages import choose_file_to_save, errors_shown, show_error
from ..session import TestbedSession
from ..view_state import needs_result
from .report import Report


class Exports(QObject):
    #: What is being saved, or has been saved or copied, in a few words.
    done = Signal(str)

    def __init__(self, session: TestbedSession, view: QWidget) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self._writers: list[TaskRunner] = []

    def actions(self) -> list[Action]:
        jobs: list[tuple[str, str, Callable[[], None]]] = [
            (kind, f"Figure as {kind.upper()}…", partial(self._save_figure, kind))
            for kind in FIGURE_FORMATS
        ]
        jobs += [
            ("csv", "Numbers as CSV…", partial(self._save_table, save_csv, "results.csv")),
            ("shares", "Shares of Pulls as CSV…", self._save_shares),
            ("copy-figure", "Copy Figure", self._copy_figure),
            ("copy-script", "Copy as Python", self._copy_script),
        ]
        return [
            Action(f"export.{key}", EXPORT, text, errors_shown(self._view)(job), separated=not n)
            for n, (key, text, job) in enumerate(jobs)
        ]

    def close(self) -> None:
        """Wait for files that are still being written."""
        for writer in self._writers:
            writer.close()

    def _check_result(self) -> None:
        if not (self._session.result and rows(self._session.result)):
            raise InputError("There is nothing to export yet: run the testbed first (F5).")

    def _report(self) -> Report:
        if needs_result(self._session.experiment):
            self._check_result()
        return Report(self._session.scene)

    def _save_figure(self, kind: str) -> None:
        if path := self._report().save_as(self._view, kind):
            self.done.emit(f"Saved {path.name}")

    def _save_shares(self) -> None:
        if reason := no_shares(self._session.experiment):
            raise InputError(f"{reason}.")
        self._save_table(save_shares_csv, "shares.csv")

    def _save_table(self, save: Callable[[Result | StudyResult, Path], None], name: str) -> None:
        self._check_result()
        path = choose_file_to_save(self._view, "Export the numbers", name, "CSV (*.csv)")
        if path and (result := self._session.result):
            writer = TaskRunner(self)
            self._writers.append(writer)
            writer.finished.connect(lambda: self.done.emit(f"Saved {path.name}"))
            writer.failed.connect(partial(self._show_failure, path))
            self.done.emit(f"Saving {path.name}…")
            writer.start(lambda *_: save(result, path))

    def _show_failure(self, path: Path, error: BaseException) -> None:
        self.done.emit(f"Could not save {path.name}")
        show_error(self._view, error)

    def _copy_figure(self) -> None:
        self._report().copy()
        self.done.emit("Copied the figure")

    def _copy_script(self) -> None:
        QGuiApplication.clipboard().setText(as_python(self._session.experiment))
        self.done.emit("Copied the script")
