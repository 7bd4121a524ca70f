"""A class's results: a row for each file beside its feedback, and the pages about all of them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTableWidget, QTableWidgetItem, QWidget

from banditlab.coursework.results import Cell, Results

from ..lessons.page.markdown_label import MarkdownLabel
from ..theme import theme
from ..widgets.labels import plain_tooltip
from ..widgets.layouts import Card, Column, Row, column, row
from ..widgets.scroller import Scroller
from ..widgets.segmented import Segmented

_WIDEST_COLUMN, _MEASURE = 230, 760
_OUTCOMES = ("status", "verdict")
_Align = Qt.AlignmentFlag


class _Sheet(Card):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.text = MarkdownLabel(centred=False)
        lines = Column(self.text, None)
        lines.setMaximumWidth(round(_MEASURE * theme.scale))
        self._area = Scroller(Row(lines), name)
        self.body.addWidget(self._area)

    def say(self, markdown: str) -> None:
        self.text.say(markdown.replace("![", "["))  # no picture is at hand
        self._area.bar.setValue(0)


class ResultsView(QWidget):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results = results
        #: What needs a look comes first.
        self.rows = sorted(results.rows, key=lambda one: not one.flagged)
        self.table, self.feedback = self._table(), _Sheet("Feedback")
        files = Row(Card("", self.table), self.feedback, spacing=10)
        files.body.setStretch(0, 3)
        files.body.setStretch(1, 2)
        self.pages = {name: _Sheet(name) for name in results.pages}
        self._stack = QStackedWidget()
        for page in (files, *self.pages.values()):
            self._stack.addWidget(page)
        self.switch = Segmented("Show", ["Students", *self.pages])
        self.switch.chosen.connect(self._turn)
        column(self, row(self.switch, None), self._stack, stretch=self._stack)
        self.switch.setVisible(bool(self.pages))
        self.table.currentCellChanged.connect(self._show_feedback)
        self.table.setCurrentCell(0, 0)
        theme.changed.connect(self._colour)
        self._colour()

    def _table(self) -> QTableWidget:
        shown = self._results.shown
        table = QTableWidget(len(self.rows), len(shown))
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.setAccessibleName("A row for each file")
        table.setHorizontalHeaderLabels(list(shown.values()))
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        table.setTabKeyNavigation(False)
        table.verticalHeader().hide()
        for at, one in enumerate(self.rows):
            for place, head in enumerate(shown):
                cell = one.cells[head] or one.submission.own_name if not place else one.cells[head]
                table.setItem(at, place, _item(cell))
        header = table.horizontalHeader()
        header.setDefaultAlignment(_Align.AlignLeft | _Align.AlignVCenter)
        header.setHighlightSections(False)
        header.setMaximumSectionSize(round(_WIDEST_COLUMN * theme.scale))
        table.resizeColumnsToContents()
        header.setMaximumSectionSize(-1)
        table.setColumnWidth(len(shown) - 1, round(80 * theme.scale))
        header.setStretchLastSection(True)
        return table

    def _colour(self) -> None:
        place = next(n for n, head in enumerate(self._results.shown) if head in _OUTCOMES)
        for at, one in enumerate(self.rows):
            if one.flagged and (item := self.table.item(at, place)):
                item.setForeground(theme.colour("error"))

    def _show_feedback(self, at: int) -> None:
        one = self.rows[at]
        self.feedback.say(f"{one.remark}\n\n{one.feedback}")

    def _turn(self, index: int) -> None:
        """A page is typeset when it is first wanted."""
        if index:
            name = list(self.pages)[index - 1]
            self.pages[name].say(self._results.pages[name])
        self._stack.setCurrentIndex(index)


def _item(cell: Cell) -> QTableWidgetItem:
    if isinstance(cell, int | float):
        item = QTableWidgetItem(str(cell))
        item.setTextAlignment(_Align.AlignRight | _Align.AlignVCenter)
    else:
        item = QTableWidgetItem(cell or "")
        item.setToolTip(plain_tooltip(cell or ""))
    return item
