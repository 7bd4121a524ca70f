"""The settings beside the results. Both are built late, a piece at a time."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from .. import runtime
from ..charts.interactive import preloading
from ..widgets.layouts import row
from .idle_queue import IdleQueue
from .prediction_overlay import PredictionOverlay
from .session import TestbedSession

if TYPE_CHECKING:
    from .editor.panel import ExperimentEditor
    from .results.panel import ResultsPanel

#: The panels are built this long after start-up, unless they are wanted sooner.
_IDLE_MILLISECONDS = 300


class Panels(QWidget):
    run_wanted = Signal()
    #: An agent's place and one of its runs, both from 0.
    run_chosen = Signal(int, int)

    def __init__(self, session: TestbedSession) -> None:
        super().__init__()
        self._session, self._folded = session, False
        self._hidden: frozenset[str] = frozenset()
        self.editor: ExperimentEditor | None = None
        self.results: ResultsPanel | None = None
        self.idle_queue = IdleQueue(self)
        self._row = row(spacing=10)
        self.setLayout(self._row)
        self.prediction_overlay = PredictionOverlay(session, self)
        self.idle_queue.working.connect(self._hold_early_run)
        self.idle_queue.add(*preloading.pieces())
        QTimer.singleShot(_IDLE_MILLISECONDS, self, self._build)
        QTimer.singleShot(_IDLE_MILLISECONDS, self, self._get_ready)

    @property
    def drawn(self) -> bool:
        return bool(self.results and self.results.plot_grid) and not self.idle_queue.busy

    def commit(self) -> bool:
        return self.editor is None or self.editor.commit()

    def fold_editor(self) -> None:
        if self.commit():
            self._folded = not self._folded
            self._arrange()

    def hide_parts(self, names: Collection[str]) -> None:
        """By the names in a scene's `hide`; all the others show."""
        self._hidden, self._folded = frozenset(names), False
        self._arrange()

    def showEvent(self, event: QShowEvent) -> None:
        self._build()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.editor:
            self.editor.fit(self.width())

    def _build(self) -> None:
        self.idle_queue.add(self._build_results, self._build_editor)

    def _hold_early_run(self) -> None:
        """Until there are plots to show it, a run would only slow the building of them."""
        if self._session.running and not (self.results and self.results.plot_grid):
            runtime.give_way()

    def _get_ready(self) -> None:
        """Do beforehand what only the first run and the first showing would have to do."""
        if self.idle_queue.busy:
            self.idle_queue.add(self._get_ready)
        elif self._session.result is None and self.results and self.results.plot_grid:
            view = self.parentWidget()
            if view and (pages := view.parentWidget()) and not view.isVisible():
                view.resize(pages.size())
                self.idle_queue.add(view.grab)
            self.idle_queue.add(self.results.plot_grid.rehearse, *runtime.reserve_memory())

    def _build_results(self) -> None:
        from .results.panel import ResultsPanel

        if self.results is None:
            self.results = ResultsPanel(self._session, self.idle_queue)
            self.results.run_wanted.connect(self.run_wanted)
            self.results.run_chosen.connect(self.run_chosen)
            self._row.addWidget(self.results, 1)
            self.prediction_overlay.cover(self.results)
            self._arrange()

    def _build_editor(self) -> None:
        from .editor.panel import ExperimentEditor

        if self.editor is None:
            self.editor = ExperimentEditor(self._session, self.idle_queue)
            self.editor.fit(self.width())
            self._row.insertWidget(0, self.editor)
            self._arrange()

    def _arrange(self) -> None:
        if self.editor:
            self.editor.setVisible(not self._folded and "settings" not in self._hidden)
        if self.results and self.results.hidden_parts != self._hidden:
            self.results.hidden_parts = self._hidden
            self.results.refresh()
