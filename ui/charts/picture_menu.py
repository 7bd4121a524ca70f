"""The menu that saves or copies a chart's picture: on a right click, or from a corner button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from banditlab.display import FIGURE_FORMATS

from ..widgets.buttons import button, icon_file
from ..widgets.messages import errors_shown
from .export import Picture


class PictureMenu(QObject):
    """The button shows only while the pointer is over the chart, whose actions fill the menu."""

    def __init__(self, chart: QWidget, picture: Callable[[], Picture]) -> None:
        super().__init__(chart)
        self._chart, self._picture = chart, picture
        self._inset = 0
        self.button: QPushButton | None = None
        chart.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        chart.addAction("Copy Picture").triggered.connect(lambda: picture().copy())
        for kind in FIGURE_FORMATS:
            saving = chart.addAction(f"Save Picture as {kind.upper()}…")
            saving.triggered.connect(partial(self._save, kind))
        chart.installEventFilter(self)

    def keep_clear_of(self, inset: int) -> None:
        """This much of the top right corner is taken by the chart's own buttons."""
        self._inset = inset
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Enter:
            self._show_button()
        elif kind == QEvent.Type.Resize:
            self._place()
        elif kind == QEvent.Type.Leave and self.button:
            self.button.hide()
        return False

    def _show_button(self) -> None:
        if self.button is None:
            self.button = button("", self._open)
            self.button.setParent(self._chart)
            self.button.setAccessibleName("Save Picture")
            self.button.setToolTip("Save or copy this picture")
            self.button.setIcon(QIcon(icon_file("save")))
            self.button.setStyleSheet("QPushButton { padding: 1px 5px; border-radius: 6px; }")
            self.button.setCursor(Qt.CursorShape.ArrowCursor)
        self.button.adjustSize()
        self._place()
        self.button.show()

    def _place(self) -> None:
        if self.button:
            self.button.move(self._chart.width() - self._inset - self.button.width() - 2, 0)

    def _open(self) -> None:
        assert self.button is not None
        menu = QMenu(self._chart)
        menu.addActions(self._chart.actions())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.button.mapToGlobal(self.button.rect().bottomLeft()))

    def _save(self, kind: str) -> None:
        with errors_shown(self._chart):
            self._picture().save_as(self._chart, kind)
