"""The plots and figures of the chosen chart, redrawn one at a time."""

import time
from functools import partial

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from banditlab.experiment import Experiment
from banditlab.testbed.runner import simulate

from ...charts.interactive.interactive_plot import InteractivePlot
from ...theme import theme
from ...widgets.timing import delay, gather_repaints
from ..idle_queue import IdleQueue
from ..session import TestbedSession
from ..view_state import ViewState, needs_result
from .chart_choices import CURVES, makers
from .summary_panel import SummaryPanel

#: Painting holds the GIL, so after each frame the simulation gets this many times as long.
_REST_PER_COST = 8
_SHORTEST_REST = 0.03
#: With fewer seconds to go than this, any frame but the first would only put off the last.
_LAST_MOMENT = 0.3
#: While a run goes on, the table's numbers stand for this many seconds.
_READING_TIME = 0.4
#: Milliseconds to wait for those first figures, rather than paint a frame without them.
_PATIENCE = 80
_GAP = 10
#: A plot narrower than this has no room for direct labels, or for a second plot's company.
_NARROW = 320
#: A lone plot narrower than this leaves the names to the legend just above it.
_NARROW_ALONE = 420
#: The height that a single row of plots keeps, whatever else is left out.
_LEAST_HEIGHT = 240


class PlotGrid(QWidget):
    """It is built in steps: `add_plot` must be called for each of `CURVES`."""

    run_chosen = Signal(int, int)
    #: The parts have been given their places.
    arranged = Signal()

    def __init__(self, session: TestbedSession, idle_queue: IdleQueue) -> None:
        super().__init__()
        self._session, self._idle_queue = session, idle_queue
        self.plots: list[InteractivePlot] = []
        self.figures = SummaryPanel(session)
        self.figures.setParent(self)
        self.figures.comparer.run_chosen.connect(self.run_chosen)
        self.figures.comparer.reworded.connect(self._place)
        #: The figures have the grid to themselves.
        self.figures_alone = False
        self.under_legend = True
        self.hidden_parts: frozenset[str] = frozenset()
        self.setMinimumSize(220, 120)
        self._arranged: object = None
        #: The plots appear one by one as they are drawn: all at once would stall the window.
        self._drawn = self._placed = 0
        self._jobs = [partial(self._draw, index) for index in range(len(CURVES))]
        self._cost = self._figures_due = 0.0
        self._fresh = self._behind = False
        self._empty_for: Experiment | None = None
        self._rest = delay(self, self._catch_up)
        session.loaded.connect(self._forget_arrangement)

    @property
    def tabled(self) -> bool:
        return needs_result(self._session.experiment) and "table" not in self.hidden_parts

    @property
    def figures_offered(self) -> bool:
        return self.tabled and (self.figures_alone or not self.figures.complete)

    def add_plot(self) -> None:
        plot = InteractivePlot()
        plot.setParent(self)
        plot.ensurePolished()
        plot.run_chosen.connect(self.run_chosen)
        plot.resize_wanted.connect(partial(self._resize_plot, len(self.plots)))
        self.plots.append(plot)

    def refresh(self) -> None:
        """Redraw now, or as soon as a run that has just begun has its first figures."""
        session, self._fresh = self._session, True
        # Old names and numbers must go with the first frame; an empty table can wait.
        waits = self._empty_for == session.experiment
        self._figures_due = time.monotonic() + _READING_TIME if waits else 0
        just_begun = session.running and session.result and not session.result.progress
        blank = not self._drawn  # or else the plots of another chart must go at once
        if (self._arrange() and not blank) or not just_begun:
            self._start_frame()
        elif not 0 <= self._rest.remainingTime() <= _PATIENCE:
            self._rest.start(_PATIENCE)
        self._behind = bool(just_begun)

    def rehearse(self) -> None:
        """Draw a tiny run out of sight: a plot's first frame costs as much as three later ones."""

        def draw(index: int) -> None:
            if self.isHidden():
                self.plots[index].show_plot(makers(tiny.experiment)[index](tiny))
                self.plots[index].grab()
                self._draw(index)
                self._drawn = 0  # or the first run would begin by painting them empty
                self._place()

        if self.isHidden() and (pages := self.parentWidget()):
            self.resize(pages.size())
            self._arrange()
            experiment = Experiment(runs=200, steps=10)
            tiny = ViewState(experiment, simulate(experiment))
            self._idle_queue.add(*(partial(draw, index) for index in range(len(CURVES))))

    def advance(self) -> None:
        """Redraw once the simulation has had its turn."""
        self._behind = True
        if self._fresh:
            self._fresh = False
            self._start_frame()
        elif not (self._rest.isActive() or self._idle_queue.busy):
            self._catch_up()

    def swap_figures(self) -> None:
        """Give the whole grid to the table and the comparison, or back to the plots."""
        self.figures_alone = not self.figures_alone
        self._place()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._arranged:
            self._place()

    def _catch_up(self) -> None:
        result = self._session.result
        if self._behind and not (result and 0 < result.seconds_left < _LAST_MOMENT):
            self._start_frame()

    def _start_frame(self) -> None:
        self._rest.stop()
        self._behind, self._cost = False, 0.0
        self._idle_queue.add(*self._jobs[: len(makers(self._session.experiment))], self._end_frame)

    def _draw(self, index: int) -> None:
        started, plot = time.thread_time(), self.plots[index]
        for make in makers(self._session.experiment)[index : index + 1]:
            plot.show_plot(make(self._session.scene))
            self._drawn = max(self._drawn, index + 1)
            plot.setVisible(index < self._placed)
            gather_repaints()
            plot.viewport().repaint()
        self._cost += time.thread_time() - started

    def _end_frame(self) -> None:
        started = time.thread_time()
        if not self._session.running or time.monotonic() >= self._figures_due:
            self._show_figures()
        else:
            self._behind = True
            self.arranged.emit()
        self._cost += time.thread_time() - started
        self._rest.start(round(1000 * max(_SHORTEST_REST, _REST_PER_COST * self._cost)))

    def _forget_arrangement(self) -> None:
        self._arranged = None

    def _arrange(self) -> bool:
        """Suit the parts to the chart; true if it is another one."""
        experiment = self._session.experiment
        count, chart = len(makers(experiment)), experiment.display.chart
        comparing = not experiment.sweep and "comparison" not in self.hidden_parts
        for plot in self.plots:
            single = "Shrink" if chart in CURVES and not experiment.sweep else ""
            offer = "Enlarge" if count == len(CURVES) else single
            plot.offer_resize("" if "charts" in self.hidden_parts and count == 1 else offer)
        wanted = chart, count, self.tabled, comparing
        if wanted == self._arranged:
            return False
        self._arranged, self.figures_alone, self._drawn = wanted, False, 1
        self.figures.comparing = comparing
        self._show_figures()
        return True

    def _show_figures(self) -> None:
        self._figures_due = time.monotonic() + _READING_TIME
        self._empty_for = None if self._session.result else self._session.experiment
        self.figures.refresh()
        self._place()

    def _place(self) -> None:
        if self.figures_alone:
            self.figures.fit(self.width(), self.height(), alone=True)
            cells, rest = list[QRect](), self.rect()
        elif (count := len(makers(self._session.experiment))) == len(CURVES):
            cells, rest = self._two_rows() if self.width() > _NARROW * theme.scale else self._pile()
        else:
            cells, rest = self._one_row(count)
        self._placed = len(cells)
        named = self.under_legend or len(self._session.experiment.agents) == 1
        self.figures.setGeometry(rest)
        self.figures.setVisible(not rest.isEmpty())
        for index, plot in enumerate(self.plots):
            if index < len(cells):
                plot.setGeometry(cells[index])
                least = _NARROW if len(cells) > 1 else _NARROW_ALONE * named
                roomy = cells[index].width() >= least * theme.scale
                plot.set_labelled(roomy or 0 < index == len(cells) - 1)
            plot.setVisible(index < min(self._placed, self._drawn))
        self.arranged.emit()

    def _one_row(self, count: int) -> tuple[list[QRect], QRect]:
        """The plots' places, and under them the figures'."""
        width, height = self.width(), self.height()
        most = min(height - _LEAST_HEIGHT * theme.scale, 0.42 * height)
        if self._session.experiment.sweep:
            most = min(most, 0.32 * height)
        used = self.figures.fit(width, round(most)) if self.tabled else 0
        count = count if width >= count * _NARROW * theme.scale else 1
        row = QRect(0, 0, width, height - used - _GAP * bool(used))
        return _side_by_side(row, count), QRect(0, height - used, width, used)

    def _pile(self) -> tuple[list[QRect], QRect]:
        """Three plots, one under the other, and no room for the figures."""
        self.figures.fit(0, 0)
        each = self.height() // len(CURVES)
        return [QRect(0, each * n, self.width(), each) for n in range(len(CURVES))], QRect()

    def _two_rows(self) -> tuple[list[QRect], QRect]:
        """Three plots, and the figures in the fourth corner."""
        width, height = self.width(), self.height()
        half, corner, used = (height - _GAP) // 2, (width - _GAP) // 2, 0
        if self.tabled:
            if self.figures.table.wanted_width <= 0.56 * width:
                corner = max(corner, self.figures.table.wanted_width)
            most = max(half, min(0.58 * height, height - 170 * theme.scale))
            used = self.figures.fit(corner, round(most))
        top = height - max(half, used)
        last = QRect(0, top, width - (corner + _GAP) * bool(used), height - top)
        first_two = _side_by_side(QRect(0, 0, width, top - _GAP), 2)
        return [*first_two, last], QRect(width - corner, top, corner, used)

    def _resize_plot(self, index: int) -> None:
        enlarge = self._session.experiment.display.chart == "overview"
        self._session.look(chart=CURVES[index] if enlarge else "overview")
        self.plots[0].setFocus()


def _side_by_side(row: QRect, count: int) -> list[QRect]:
    each = (row.width() + _GAP) // count
    return [QRect(each * index, row.top(), each - _GAP, row.height()) for index in range(count)]
