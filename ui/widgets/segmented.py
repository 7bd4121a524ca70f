"""A few choices side by side, one of them chosen."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QSizePolicy

from .buttons import button
from .layouts import row


class Segmented(QFrame):
    #: The index that the user chose. `set_current` does not emit it.
    chosen = Signal(int)

    def __init__(self, name: str, options: Iterable[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons: list[QPushButton] = []
        self._row, self._group = row(spacing=2, margins=(2, 2, 2, 2)), QButtonGroup(self)
        self.setLayout(self._row)
        for option in options:
            self.add(option)
        self._group.idClicked.connect(self.chosen)

    @property
    def current(self) -> int:
        return self._group.checkedId()

    def set_current(self, index: int) -> None:
        self.buttons[index].setChecked(True)

    def add(self, option: str) -> None:
        segment = button(option)
        segment.setCheckable(True)
        segment.setChecked(not self.buttons)
        self._row.addWidget(segment)
        self._group.addButton(segment, len(self.buttons))
        self.buttons.append(segment)
