"""Qt's plain controls, each with the name that a screen reader says."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QProgressBar

from .buttons import literal


def line_edit(name: str, text: str = "", *, hint: str = "", longest: int = 32767) -> QLineEdit:
    made = QLineEdit(text, placeholderText=hint, maxLength=longest)
    made.setAccessibleName(name)
    return made


def check_box(text: str, *, checked: bool) -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setAccessibleName(text)
    made.setChecked(checked)
    return made


def progress_bar(name: str, most: int = 0, *, figures: bool = False) -> QProgressBar:
    """With no `most`, it shows only that work goes on."""
    made = QProgressBar(maximum=most, textVisible=figures)
    made.setAccessibleName(name)
    return made
