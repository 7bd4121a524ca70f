"""A small window that stays beside the student's editor: the checker, and the code's prints."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QFontDatabase, QHideEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QStackedWidget, QTextBrowser, QWidget

from banditlab.agents import AGENTS
from banditlab.coursework.findings import paragraphs, with_code
from banditlab.coursework.results import as_html
from banditlab.errors import InputError
from banditlab.own.agent import PythonAgent
from banditlab.own.check import DEFINITIONS, check_agent
from banditlab.own.check.report import Report

from ..tasks import TaskRunner
from ..theme import theme
from ..widgets.buttons import Chip, Segmented, button
from ..widgets.labels import label, wrapped
from ..widgets.layouts import Column, column, row
from ..widgets.messages import show_error

_STYLE = """h3 {{ color: {} }} em {{ color: {}; font-style: normal }} p {{ margin: 7px 0 }}
pre {{ white-space: pre-wrap }} td, th {{ padding: 2px 8px; font-weight: 400 }}
table {{ margin-top: 7px }} h3, strong {{ font-weight: 600 }}"""


class CheckDialog(QDialog):
    #: A report whose step is to be shown, or None while this window would cover it.
    reported = Signal(object)

    def __init__(self, parent: QWidget, printed: Callable[[PythonAgent], str]) -> None:
        super().__init__(parent)
        self.agent: PythonAgent | None = None
        #: What the agent is meant to be, once the student has said.
        self.kind = ""
        self.report: Report | None = None
        self._printed, self._shown_prints = printed, ""
        self.runner = TaskRunner(self)
        self.runner.finished.connect(self._show_report)
        self.runner.failed.connect(self._show_failure)
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._refresh_prints)
        self._lay_out()
        theme.changed.connect(self._redraw)

    def open_on(self, agent: PythonAgent, *, prints: bool) -> None:
        if agent != self.agent:
            self.runner.close()
            self.agent, self.kind = agent, ""
        self.setWindowTitle(f"{Path(agent.file).name} – BanditLab")
        self.path.setText(agent.file)
        self.switch.buttons[prints].click()
        self._choose(self.kind)
        self._refresh_prints()
        self._timer.start()
        self.show()
        self.raise_()
        self.activateWindow()

    def hear_of_save(self, path: Path) -> None:
        if self.isVisible() and self.agent and path in self.agent.paths:
            self._choose(self.kind)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._timer.stop()
            self.runner.close()

    def _choose(self, kind: str) -> None:
        self.kind, self.report, agent = kind, None, self.agent
        self.show_step.hide()
        for name, chip in self.chips.items():
            chip.setChecked(name == kind)
        if kind and agent:
            self.findings.setPlainText("Checking…")
            self.runner.start(lambda _, cancelled: check_agent(agent, kind, cancelled))
        else:
            self.findings.setPlainText(
                "Say above which algorithm you meant to write. Your code is then left to play, "
                "and compared with the definition, again each time that you save it."
            )

    def _show_report(self, report: Report) -> None:
        self.report = report
        self._redraw()
        self.show_step.setVisible(report.parting is not None)
        self.reported.emit(None if self._covers_the_picture() else report)

    def _show_step(self) -> None:
        self.reported.emit(self.report)
        if self._covers_the_picture():
            self.hide()

    def _covers_the_picture(self) -> bool:
        window = self.parentWidget()
        return bool(window and self.frameGeometry().contains(window.frameGeometry().center()))

    def _redraw(self) -> None:
        if self.report:
            ink = "error" if self.report.verdict == "fail" else "ink"
            self._say("\n\n".join(paragraphs(self.report)), ink)

    def _say(self, markdown: str, ink: str) -> None:
        style = _STYLE.format(theme.colour(ink).name(), theme.colour("muted").name())
        self.findings.document().setDefaultStyleSheet(style)
        self.findings.setHtml(as_html(markdown))

    def _show_failure(self, error: BaseException) -> None:
        self._say(f"### It could not be checked.\n\n{with_code(str(error))}", "ink")
        if not isinstance(error, InputError):
            show_error(self, error)

    def _refresh_prints(self) -> None:
        text = self._printed(self.agent) if self.agent else ""
        if (text := text or (self.report.printed if self.report else "")) != self._shown_prints:
            self._shown_prints = text
            self.prints.setPlainText(text)

    def _show_folder(self) -> None:
        # Not the file itself: on Windows, opening a .py file runs it.
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(Path(self.path.text()).parent)))

    def _lay_out(self) -> None:
        self.chips = {kind: Chip(AGENTS[kind].name) for kind in DEFINITIONS}
        for kind, chip in self.chips.items():
            chip.clicked.connect(lambda _=False, kind=kind: self._choose(kind))
        self.findings = QTextBrowser()
        self.findings.setAccessibleName("Findings")
        self.findings.document().setDocumentMargin(10)
        self.prints = QPlainTextEdit(readOnly=True)
        self.prints.setAccessibleName("What it printed")
        self.prints.setPlaceholderText("Whatever your code print()s as it plays appears here.")
        self.prints.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        checking = Column(row(label("It should be"), *self.chips.values(), None), self.findings)
        self._pages = QStackedWidget()
        self._pages.addWidget(checking)
        self._pages.addWidget(self.prints)
        self.switch = Segmented("Page", ["Check", "Prints"])
        self.switch.chosen.connect(self._pages.setCurrentIndex)
        self.path = wrapped(role="muted")
        self.show_step = button("Show the step", self._show_step, "primary")
        buttons = button("Show folder", self._show_folder), button("Close", self.close)
        foot = row(self.path, self.show_step, *buttons, stretch=self.path)
        parts = row(self.switch, None), self._pages, foot
        column(self, *parts, spacing=10, stretch=self._pages).unsetContentsMargins()
        self.resize(620, 520)
