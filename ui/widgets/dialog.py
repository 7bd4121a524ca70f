"""The frame that every dialog shares."""

from PySide6.QtWidgets import QDialog, QWidget

from .layouts import Part, column


class Dialog(QDialog):
    """It is deleted once it has been closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.finished.connect(self.deleteLater)

    def lay_out(self, *parts: Part, spacing: int = 10, stretch: Part = None) -> None:
        column(self, *parts, spacing=spacing, stretch=stretch, margins=(18, 16, 18, 16))
