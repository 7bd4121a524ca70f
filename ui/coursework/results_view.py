"""A class's results: a row for each file beside its feedback, and the pages about all of them."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStackedWidget, QTableWidget, QTableWidgetItem, QWidget

from banditlab.coursework.results import Cell, Results
from banditlab.coursework.results import Row as FileRow

from ..lessons.page.document import QUOTATION
from ..lessons.page.markdown_label import MarkdownLabel
from ..theme import theme
from ..widgets.buttons import Segmented
from ..widgets.labels import plain_tooltip
from ..widgets.layouts import Card, Column, Row, Scroller, column, row

_WIDEST_COLUMN, _NARROWEST_REMARK, _MEASURE = 190, 140, 760
_OUTCOMES = ("status", "verdict")
_Align, _Mode = Qt.AlignmentFlag, QHeaderView.ResizeMode


class _Sheet(Card):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.text = MarkdownLabel(centred=False)
        self.text.quote = QUOTATION
        lines = Column(self.text, None)
        lines.setMaximumWidth(round(_MEASURE * theme.scale))
        self._area = Scroller(Row(lines), name)
        self.body.addWidget(self._area)

    def say(self, markdown: str) -> None:
        self.text.say(markdown.replace("![", "["))  # no picture is at hand
        self._area.bar.setValue(0)


class _Table(QTableWidget):
    """The last column says what the feedback does, so it gives way where there is little room."""

    def __init__(self, rows: Sequence[FileRow], shown: Mapping[str, str]) -> None:
        super().__init__(len(rows), len(shown))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAccessibleName("A row for each file")
        self.setHorizontalHeaderLabels(list(shown.values()))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self._alarms = list[QTableWidgetItem]()
        for at, one in enumerate(rows):
            for place, head in enumerate(shown):
                self.setItem(at, place, item := _item(_glance(one, head)))
                if one.flagged and head in _OUTCOMES:
                    self._alarms.append(item)
        header = self.horizontalHeader()
        header.setDefaultAlignment(_Align.AlignLeft | _Align.AlignVCenter)
        header.setHighlightSections(False)
        header.setMaximumSectionSize(round(_WIDEST_COLUMN * theme.scale))
        self.resizeColumnsToContents()
        header.setMaximumSectionSize(-1)
        self._widths = [self.columnWidth(place) for place in range(len(shown) - 1)]
        theme.changed.connect(self._colour)
        self._colour()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        header, last = self.horizontalHeader(), len(self._widths)
        roomy = self.width() - sum(self._widths) >= _NARROWEST_REMARK * theme.scale
        self.setColumnHidden(last, not roomy)
        header.setSectionResizeMode(last, _Mode.Stretch)
        header.setSectionResizeMode(0, _Mode.Interactive if roomy else _Mode.Stretch)
        if roomy:
            self.setColumnWidth(0, self._widths[0])

    def _colour(self) -> None:
        for item in self._alarms:
            item.setForeground(theme.colour("error"))


class ResultsView(QWidget):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results = results
        #: What needs a look comes first.
        self.rows = sorted(results.rows, key=lambda one: not one.flagged)
        self.table, self.feedback = _Table(self.rows, results.shown), _Sheet("Feedback")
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

    def _show_feedback(self, at: int) -> None:
        one = self.rows[at]
        self.feedback.say(f"{one.remark}\n\n{one.feedback}")

    def _turn(self, index: int) -> None:
        """A page is typeset when it is first wanted."""
        if index:
            name = list(self.pages)[index - 1]
            self.pages[name].say(self._results.pages[name])
        self._stack.setCurrentIndex(index)


def _glance(one: FileRow, head: str) -> Cell:
    """A cell as the window shows it. The saved table has the plain value."""
    cell, file = one.cells[head], one.submission
    if head == "file" and file.owner:
        return file.own_name
    if head == "status" and cell == "marked" and one.flagged:
        return "marked, see note"
    return cell or file.own_name if head == "name" else cell


def _item(cell: Cell) -> QTableWidgetItem:
    if isinstance(cell, int | float):
        item = QTableWidgetItem(str(cell))
        item.setTextAlignment(_Align.AlignRight | _Align.AlignVCenter)
    else:
        item = QTableWidgetItem(cell or "")
        item.setToolTip(plain_tooltip(cell or ""))
    return item
