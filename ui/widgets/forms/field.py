"""The editor for one declared parameter."""

import math
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QSlider, QWidget

from banditlab.errors import InputError
from banditlab.settings import FieldError, Parameter, Settings
from banditlab.text.words import sentence

from ...theme import set_role
from ..controls import ComboBox
from ..labels import Note, label, plain_tooltip

_PER_ARM = "\nType one number for all arms, or one for each: 1, 0.5, 2"


def as_text(value: Any) -> str:
    if isinstance(value, tuple):
        separator = "; " if value and isinstance(value[0], Settings) else ", "
        return separator.join(map(as_text, value))
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value)


def in_words(error: InputError) -> str:
    """A mistake without a file's notation: “entry 2: after must be…”, not “[2].after: must be…”."""
    if not isinstance(error, FieldError):
        return str(error)
    place = (f"entry {key + 1}:" if isinstance(key, int) else key for key in error.path)
    return " ".join([*place, error.problem])


class RangeSlider(QSlider):
    """Slides over a parameter's typical range, stopping at round numbers."""

    STOPS = 100

    def __init__(self, parameter: Parameter, typical: tuple[float, float]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._parameter, self._typical = parameter, typical
        self._low, self._high = (self._along(end) for end in typical)
        self.setRange(0, self.STOPS)
        self.setAccessibleName(f"{parameter.title} slider")

    def number(self) -> float:
        along = self._low + (self._high - self._low) * self.value() / self.STOPS
        if self._parameter.logarithmic:
            number = float(f"{math.exp(along):.2g}")
        else:
            number = round(along, -math.floor(math.log10((self._high - self._low) / self.STOPS)))
        number = self._clamped(number)
        return round(number) if self._parameter.type == "whole" else number

    def show_number(self, number: float) -> None:
        if number != self.number():
            share = (self._along(self._clamped(number)) - self._low) / (self._high - self._low)
            with QSignalBlocker(self):
                self.setValue(round(share * self.STOPS))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _clamped(self, number: float) -> float:
        return min(max(number, self._typical[0]), self._typical[1])

    def _along(self, number: float) -> float:
        return math.log(number) if self._parameter.logarithmic else number


class ParameterField(QWidget):
    """Numbers are typed into a line edit: a spin box misreads ``0.5`` in some locales."""

    #: A new, valid value. A receiver refuses it by calling `refuse`.
    edited = Signal(object)

    def __init__(self, parameter: Parameter, *, slider: bool = False) -> None:
        super().__init__()
        self.parameter = parameter
        self.value: Any = None
        self._automatic: Any = None
        self.editor = self._make_editor()
        self.editor.setAccessibleName(parameter.title)
        self.caption = label(f"{parameter.title} {parameter.symbol}".strip())
        self.error = Note()
        self.slider: RangeSlider | None = None
        self._help = parameter.description + _PER_ARM * parameter.per_arm
        self.setToolTip(plain_tooltip(self._help))
        self._grid = grid = QGridLayout(self)
        self._listed: bool | None = None
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        grid.addWidget(self.caption, 0, 0)
        if slider and parameter.typical:
            self.slider = RangeSlider(parameter, parameter.typical)
            self.slider.valueChanged.connect(self._slide)
        grid.addWidget(self.error, 3, 0, 1, 2)
        self.set_value(parameter.default)
        self.set_automatic(None)

    @property
    def pending(self) -> bool:
        """Whether the text says something other than the value."""
        return isinstance(self.editor, QLineEdit) and self.editor.text() != as_text(self.value)

    @property
    def typed(self) -> str:
        return self.editor.text() if isinstance(self.editor, QLineEdit) else ""

    def set_value(self, value: Any) -> None:
        """Show `value` and clear any error, without emitting."""
        self.value = value
        if isinstance(self.editor, ComboBox):
            self._show_choices(self.editor)
        elif isinstance(self.editor, QCheckBox):
            self.editor.setChecked(bool(value))
        elif self.pending:
            self.editor.setText(as_text(value))
            self.editor.setCursorPosition(0)
        self._place_editor()
        self._place_slider()
        self.show_problem("")

    def set_automatic(self, value: Any) -> None:
        """Show, in an empty field, what leaving it empty comes to."""
        self._automatic, meaning = value, self.parameter.automatic
        if isinstance(self.editor, ComboBox):
            self._show_choices(self.editor)
        elif isinstance(self.editor, QLineEdit):
            shown = f"{value:.4g}" if isinstance(value, float) else as_text(value)
            self.editor.setPlaceholderText(f"{shown} (auto)" if shown and meaning else meaning)
            self.editor.setToolTip(
                plain_tooltip(meaning and f"{self._help}\nLeft empty: {meaning}")
            )
        self._place_slider()

    def show_problem(self, problem: str) -> None:
        self.error.say(sentence(problem))
        self.editor.setAccessibleDescription(problem or self._help)
        set_role(self.editor, "error" if problem else "")

    def refuse(self, problem: str, old_value: Any) -> None:
        """Go back to `old_value`, but leave typed text in place to be corrected."""
        if isinstance(self.editor, QLineEdit):
            self.value = old_value
        else:
            self.set_value(old_value)
        self.show_problem(problem)

    def commit(self) -> bool:
        """Apply text that is still being typed; false if it is wrong."""
        if not isinstance(self.editor, QLineEdit):
            return True
        if self.pending:
            self._offer(self.editor.text())
        else:
            self.show_problem("")
        return not self.pending

    def _make_editor(self) -> QLineEdit | ComboBox | QCheckBox:
        if self.parameter.type == "flag":
            box = QCheckBox()
            box.clicked.connect(self._offer)
            return box
        if self.parameter.type == "choice":
            return ComboBox(self.parameter.title, self._offer)
        line = QLineEdit()
        line.setMaxLength(2**24)  # the default would silently cut a long list of means
        line.setMinimumWidth(64)
        line.editingFinished.connect(self.commit)
        return line

    def _show_choices(self, box: ComboBox) -> None:
        names, tip = {}, self.parameter.description
        if meaning := self.parameter.automatic:
            names[""] = f"{self._automatic.capitalize()} (auto)" if self._automatic else "Automatic"
            tip += f"\nAuto: {meaning}"
        box.offer(names | {name: name.capitalize() for name in self.parameter.choices}, self.value)
        box.setToolTip(plain_tooltip(tip))

    def _slide(self) -> None:
        if self.slider:
            self._offer(self.slider.number())

    def _offer(self, given: Any) -> None:
        try:
            value = self.parameter.read(given)
        except InputError as error:
            self.show_problem(in_words(error))
            return
        is_new = value != self.value
        self.set_value(value)
        if is_new:
            self.edited.emit(value)

    def _place_editor(self) -> None:
        """A list gets a whole line under its caption, and no slider, which would overwrite it."""
        if (listed := isinstance(self.value, tuple)) != self._listed:
            self._listed, place = listed, (1, 0, 1, 2) if listed else (0, 1, 1, 1)
            self._grid.removeWidget(self.editor)
            self._grid.addWidget(self.editor, *place)
            if self.slider:
                self._grid.removeWidget(self.slider)  # Tab follows the order of adding
                self._grid.addWidget(self.slider, 2, 0, 1, 2)
                self.slider.setHidden(listed)

    def _place_slider(self) -> None:
        number = self._automatic if self.value is None else self.value
        if self.slider and isinstance(number, int | float):
            self.slider.show_number(number)
