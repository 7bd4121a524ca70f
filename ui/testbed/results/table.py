"""The table of final figures."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from banditlab.io.files import spreadsheet_cell
from banditlab.testbed.results import Result
from banditlab.testbed.tables import WINNERS, rows, table_columns, text_table
from banditlab.text.elision import elided_apart

from ...theme import theme
from ...widgets.labels import elided, plain_tooltip
from ..view_state import ViewState

_Align, _Role = Qt.AlignmentFlag, Qt.ItemDataRole
_Index = QModelIndex | QPersistentModelIndex
#: The least and the most room that the agents' names ask for.
_NAME_WIDTHS = (100, 170)
_SCROLL_BAR = 10
_HEAD, _PADDING = 35, 15
#: A head of more letters than this takes two lines.
_ONE_LINE = 13


class _Cells(QAbstractTableModel):
    """Only the rows in sight are asked for, and a study has thousands."""

    def __init__(self, table: "Table") -> None:
        super().__init__(table)
        self._table = table
        self.heads: list[str] = []
        self.texts: list[list[str]] = []
        self._players: list[int] = []

    def fill(self, heads: list[str], texts: list[list[str]], players: list[int]) -> None:
        if heads != self.heads:
            self.beginResetModel()
            self.heads, self.texts, self._players = heads, texts, players
            self.endResetModel()
        else:  # which keeps the scroll bar and the selection where they are
            self.layoutAboutToBeChanged.emit()
            self.texts, self._players = texts, players
            self.layoutChanged.emit()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.texts)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self.heads)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        row, column = index.row(), index.column()
        if not 0 <= row < len(self.texts):
            return None
        if role == _Role.TextAlignmentRole:
            return _side(column) | _Align.AlignVCenter
        if role == _Role.ForegroundRole and not column:
            return theme.player_text(self._players[row])
        if role == _Role.ToolTipRole and not column:
            return plain_tooltip(self.texts[row][0])
        if role == _Role.DisplayRole and not column:
            return self._table.shown_name(row)
        told = role in (_Role.DisplayRole, _Role.AccessibleTextRole)
        return self.texts[row][column] if told else None

    def headerData(self, section: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if way != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            return _side(section) | _Align.AlignBottom
        if role == _Role.ToolTipRole and section:
            return plain_tooltip("Mean over the runs ± its standard error")
        return self.heads[section] if role == _Role.DisplayRole else None


class Table(QTableView):
    """Where room is short it leaves out whole columns, never part of a number."""

    def __init__(self) -> None:
        super().__init__()
        self.cells = _Cells(self)
        self.setModel(self.cells)
        self.setAccessibleName("Final figures: means ± standard errors")
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        self._labels: list[str] = []
        self._cut: dict[str, str] = {}
        self._cut_for: object = None
        self._columns: list[str] = []
        self._widths: list[int] = []
        self._setting: object = None

    def show_scene(self, scene: ViewState) -> None:
        result = scene.result or Result(scene.experiment, 0, 0)
        heads, cells = text_table(result)
        found = rows(result)
        places, self._columns = [row.agent for row in found], table_columns(result, found)
        if not scene.experiment.sweep:  # an agent keeps its row while it is run again
            done, places = dict(zip(places, cells, strict=True)), list(range(len(scene.labels)))
            blank = ["…"] * (len(heads) - 1)
            cells = [done.get(place, [scene.labels[place], *blank]) for place in places]
        self._labels = sorted({line[0] for line in cells})
        if (setting := (heads, scene.experiment.summary, theme.scale)) != self._setting:
            self._setting = setting
            self._start_afresh(heads)
        self.setFont(theme.font(13, tabular=True))
        heads = list(map(_in_two_lines, heads))
        self.cells.fill(heads, cells, [scene.players[place] for place in places])
        measure, padding = self.fontMetrics().horizontalAdvance, round(_PADDING * theme.scale)
        # Columns only grow, so that nothing jumps about while the numbers come in.
        self._widths = [
            max(old, max(map(measure, {*head.split("\n"), *texts})) + padding)
            for old, head, *texts in zip(self._widths, heads, *cells, strict=True)
        ]

    def shown_name(self, row: int) -> str:
        """An agent's name, cut short so that it can still be told from the others."""
        room = self.columnWidth(0) - round(_PADDING * theme.scale)
        if (setting := (self._labels, room, theme.scale)) != self._cut_for:
            names = elided_apart(self._labels, lambda name: elided(self, name, room))
            self._cut, self._cut_for = dict(zip(self._labels, names, strict=True)), setting
        return self._cut[self.cells.texts[row][0]]

    @property
    def wanted_width(self) -> int:
        return self._names(_NAME_WIDTHS[1]) + sum(self._widths[1:]) + 2

    @property
    def least_width(self) -> int:
        return self._names(_NAME_WIDTHS[0]) + self._widths[self._by_importance()[0]] + 2

    def height_for(self, rows: int) -> int:
        return round(_HEAD * theme.scale) + rows * self._line + 2

    def fit(self, width: int, height: int, *, every_column: bool) -> bool:
        """Take this width, and as many whole rows as fit; true if nothing is out of sight."""
        needed = self._names(_NAME_WIDTHS[0]) + sum(self._widths[1:]) + 2
        bar = round(_SCROLL_BAR * theme.scale)
        below = bar * (every_column and needed + bar > width)
        count = min(
            self.cells.rowCount(), max(1, (height - below - self.height_for(0)) // self._line)
        )
        room, shown = width - bar * (count < self.cells.rowCount()), self._by_importance()
        # Shares of winners mean nothing without the rule that names them, which comes last.
        while (
            len(shown) > 1
            and not every_column
            and (needed > room or self._columns[shown[-1]] in WINNERS)
        ):
            needed -= self._widths[shown.pop()]
        left = room - 2 - sum(self._widths[index] for index in shown)
        extra = max(0, left - self._widths[0]) // (len(shown) + 1)
        self.setColumnWidth(0, max(left - extra * len(shown), self._names(_NAME_WIDTHS[0])))
        for index in range(1, len(self._widths)):
            self.setColumnHidden(index, index not in shown)
            self.setColumnWidth(index, self._widths[index] + extra)
        self.resize(width, self.height_for(count) + below)
        return count == self.cells.rowCount() and len(shown) == len(self._widths) - 1

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Copy takes the whole table, as a spreadsheet would paste it."""
        if event.matches(QKeySequence.StandardKey.Copy):
            lines = (
                "\t".join(spreadsheet_cell(" ".join(text.split())) for text in line)
                for line in (self.cells.heads, *self.cells.texts)
            )
            QGuiApplication.clipboard().setText("\n".join(lines))
        else:
            super().keyPressEvent(event)

    @property
    def _line(self) -> int:
        return round(23 * theme.scale)

    def _names(self, most: int) -> int:
        return min(self._widths[0], round(most * theme.scale))

    def _by_importance(self) -> list[int]:
        return sorted(range(1, len(self._columns)), key=lambda n: self._columns[n] != "regret")

    def _start_afresh(self, heads: list[str]) -> None:
        self.setStyleSheet(
            "QTableView::item, QHeaderView::section { padding: 1px 3px; }"
            f"QHeaderView {{ font-size: {theme.font(12).pixelSize()}px; }}"
        )
        self.horizontalHeader().setFixedHeight(round(_HEAD * theme.scale))
        self.verticalHeader().setDefaultSectionSize(self._line)
        self._widths = [0] * len(heads)


def _in_two_lines(head: str) -> str:
    spaces = [at for at, letter in enumerate(head) if letter == " " and len(head) > _ONE_LINE]
    at = min(spaces, key=lambda at: abs(2 * at - len(head)), default=None)
    return head if at is None else f"{head[:at]}\n{head[at + 1 :]}"


def _side(index: int) -> Qt.AlignmentFlag:
    return _Align.AlignRight if index else _Align.AlignLeft
