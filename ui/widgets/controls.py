"""Qt's plain controls, each with the name that a screen reader says."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtGui import QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QProgressBar,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
)

from banditlab.problems import PROBLEMS, Problem
from banditlab.text.words import sentence

from .buttons import literal
from .labels import elided_among, plain_tooltip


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


class ComboBox(QComboBox):
    """A choice among values, which may be narrower than their names. The wheel passes it by."""

    def __init__(self, name: str, chosen: Callable[[Any], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self._options: Mapping[Any, str] = {}
        self._chosen = chosen
        self.activated.connect(self._choose)

    @property
    def value(self) -> Any:
        return list(self._options)[self.currentIndex()] if self._options else None

    def offer(self, options: Mapping[Any, str], value: Any) -> None:
        if options != self._options:
            self._options = options
            self.clear()
            self.addItems(list(options.values()))
        self.setCurrentIndex(list(options).index(value) if value in options else 0)
        self.setToolTip(plain_tooltip(f"{self.accessibleName()}: {self.currentText()}"))

    def paintEvent(self, event: QPaintEvent) -> None:
        """As usual, but a name that is too long ends in an ellipsis."""
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        parts = QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(*parts, self).width() - 2  # a pixel's margin each side
        option.currentText = elided_among(self, self.currentText(), self._options.values(), room)
        with (painter := QStylePainter(self)):
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change it

    def _choose(self) -> None:
        self._chosen(self.value)


class FamilyChooser(ComboBox):
    """Chooses the family of rewards; `chosen` is given that family's usual problem."""

    def __init__(self, chosen: Callable[[Problem], object]) -> None:
        super().__init__("Rewards", self._switch)
        self._switched = chosen

    def show_problem(self, problem: Problem) -> None:
        self._problem = problem
        self.offer({key: sentence(kind.name) for key, kind in PROBLEMS.items()}, problem.rewards)

    def _switch(self, rewards: str) -> None:
        old, new = self._problem, PROBLEMS[rewards]()
        if type(new) is not type(old):
            alike = new.arms == type(old)().arms  # otherwise the family has its own number of arms
            self._switched(new.edit(arms=old.arms) if alike else new)
