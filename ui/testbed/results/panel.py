"""The right-hand panel: the heading, the chart and its key."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from banditlab.testbed.results import interval_caveat
from banditlab.testbed.tables import extent
from banditlab.text.words import counted, shortened

from ...theme import set_role, theme
from ...widgets.buttons import button
from ...widgets.labels import Note, plain_tooltip, unbroken, wrapped
from ...widgets.layouts import Card, Column, row
from ..idle_queue import IdleQueue
from ..session import TestbedSession
from ..view_state import needs_result
from .chart_choices import CURVES, key
from .legend import Legend
from .options import ChartBar

if TYPE_CHECKING:
    from .plot_grid import PlotGrid

#: A panel less wide than this is all chart. One with less area than that has no caption.
_ROOMY, _AREA_FOR_CAPTION = 380, 560 * 440


class ResultsPanel(Card):
    run_wanted = Signal()
    #: An agent's place and one of its runs, both from 0.
    run_chosen = Signal(int, int)

    def __init__(self, session: TestbedSession, idle_queue: IdleQueue) -> None:
        super().__init__("Results", margins=(14, 10, 14, 8))
        self._session, self._idle_queue = session, idle_queue
        self.hidden_parts: frozenset[str] = frozenset()
        #: None until it has been built, a piece at a time.
        self.plot_grid: PlotGrid | None = None
        self.heading, self.caption = Note("title"), Note("")
        self.chart_bar, self.legend = ChartBar(session), Legend(session)
        self.extent, self.key = Note("heading"), wrapped(role="muted")
        self.invitation = wrapped(role="muted")
        self._pages = QStackedWidget()
        self._pages.addWidget(self._welcome())
        self._words = Column(self.heading, self.caption, spacing=0)
        for part in (self._words, self.chart_bar, self.legend, self.extent):
            self.body.addWidget(part)
        self.body.addWidget(self._pages, 1)
        self.figures_button = button("", self._swap_figures)
        self.figures_button.setStyleSheet("QPushButton { padding: 1px 8px; }")
        self.figures_button.hide()
        self.body.addLayout(row(self.key, self.figures_button, stretch=self.key))
        idle_queue.add(self._add_grid)
        session.changed.connect(self.refresh)
        session.advanced.connect(self._advance)
        theme.changed.connect(self._restyle)
        self._restyle()

    def refresh(self) -> None:
        experiment = self._session.experiment
        drawn = self._session.result is not None or not needs_result(experiment)
        self._show_words()
        self.chart_bar.refresh(self.hidden_parts)
        self.legend.refresh()
        self.invitation.setText(
            f"{counted(len(experiment.agents), 'agent')} will meet the same luck in "
            f"{counted(experiment.runs, 'run')} of {counted(experiment.steps, 'step')}.\n"
            "The plots show the average, and grow as you watch.\n"
            "Then drag a slider to ask “what if?”, or pick a classic figure from Presets."
        )
        self._pages.setCurrentIndex(int(drawn and self.plot_grid is not None))
        if self.plot_grid and drawn:
            self.plot_grid.hidden_parts = self.hidden_parts
            self.plot_grid.refresh()
        self._offer_figures()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_words()

    def _show_words(self) -> None:
        experiment, outdated = self._session.experiment, self._session.caption_outdated
        caption = _shortened(experiment.caption)
        if outdated:
            caption = f"Before your changes: {caption}"
        if self.caption.fontMetrics().size(0, caption).width() > self.width() - 32:
            caption = " ".join(caption.split())  # lines that wrap anyway take less room as one
        set_role(self.caption, "muted" if outdated else "")
        roomy = self.width() > _ROOMY * theme.scale
        captioned = roomy and self.width() * self.height() >= _AREA_FOR_CAPTION * theme.scale**2
        self.heading.say(_shortened(experiment.title) * roomy)
        self.heading.setToolTip("" if captioned else plain_tooltip(caption))
        self.caption.say(caption * captioned)
        self._words.setVisible(bool(self.heading.text() or self.caption.text()))
        drawn = self._session.result is not None or not needs_result(experiment)
        self.legend.setVisible(roomy and drawn and needs_result(experiment))
        self.key.setVisible(roomy and drawn)
        if self.plot_grid:
            self.plot_grid.under_legend = roomy

    def _offer_figures(self) -> None:
        """A button, where the table and the comparison are not all in sight."""
        plot_grid = self.plot_grid if self._pages.currentIndex() else None
        self.figures_button.setVisible(bool(plot_grid and plot_grid.figures_offered))
        if plot_grid:
            roomy = self.width() > (_ROOMY + 40) * theme.scale
            text = "Table and comparison" if plot_grid.figures.comparing and roomy else "Table"
            text = "Back to the plots" if plot_grid.figures_alone else text
            self.figures_button.setText(text)
            self.figures_button.setAccessibleName(text)
        self._show_key()

    def _swap_figures(self) -> None:
        if self.plot_grid:
            self.plot_grid.swap_figures()

    def _advance(self) -> None:
        if self.plot_grid:
            self.plot_grid.advance()

    def _show_key(self) -> None:
        session, result = self._session, self._session.result
        clickable = session.experiment.display.chart == "histogram" and session.scene.agents
        hint = "Click a bar to step through one of its runs." if clickable else key(session.scene)
        if self.plot_grid and self.plot_grid.figures_alone:
            caveat = interval_caveat(session.experiment)
            hint = f"Means over the runs ± their standard errors. {caveat}".strip()
        self.key.setText(unbroken(f"{hint} Seed {session.experiment.seed}.".strip()))
        text = extent(result) if result and not session.running else ""
        if session.running and session.slow:
            stages = {0: "Slow motion: first comes a single run…", 1: "One run"}
            text = stages.get(runs := session.scene.runs, f"The average of {runs} runs")
        self.extent.say(text)

    def _welcome(self) -> QWidget:
        self.start_button = button("Run the testbed (F5)", self.run_wanted.emit, "primary")
        question = wrapped("One game can be luck. Who wins on average?", "title")
        page = Column(question, self.invitation, spacing=12)
        for words in (question, self.invitation):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        page.body.addWidget(self.start_button, 0, Qt.AlignmentFlag.AlignCenter)
        page.body.insertStretch(0, 2)
        page.body.addStretch(3)
        return page

    def _restyle(self) -> None:
        self.key.setFont(theme.font(12))
        self.refresh()

    def _add_grid(self) -> None:
        from .plot_grid import PlotGrid

        plot_grid = PlotGrid(self._session, self._idle_queue)
        plot_grid.run_chosen.connect(self.run_chosen)
        plot_grid.arranged.connect(self._offer_figures)
        self._pages.addWidget(plot_grid)

        def add_plot() -> None:
            plot_grid.add_plot()
            self._idle_queue.add(add_plot if len(plot_grid.plots) < len(CURVES) else show)

        def show() -> None:
            self.plot_grid = plot_grid
            self.refresh()

        self._idle_queue.add(plot_grid.ensurePolished, add_plot)


def _shortened(text: str, most: int = 400) -> str:
    text = text.strip() if text.count("\n") < 3 else " ".join(text.split())
    return shortened(text, most)
