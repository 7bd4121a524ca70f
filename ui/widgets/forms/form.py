"""A form for any `Settings` value, built from its declared parameters."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any, cast

from PySide6.QtCore import Signal

from banditlab.errors import InputError
from banditlab.settings import FieldError, Settings

from ...theme import theme
from ..foldable import Foldable
from ..layouts import Column, discard
from .field import ParameterField, in_words


class SettingsForm(Column):
    """Its `value` is always valid: a wrong entry is explained in place and changes nothing.

    `check` sees each new value first, and refuses it by raising `InputError`.
    """

    changed = Signal(object)

    def __init__(
        self,
        value: Settings,
        *,
        omit: Collection[str] = (),
        sliders: bool = False,
        check: Callable[[Any], object] | None = None,
        automatic: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__()
        self.value: Any = value
        self.fields: dict[str, ParameterField] = {}
        self._omit, self._sliders, self._check = omit, sliders, check
        self._build()
        self.set_value(value, automatic)
        theme.changed.connect(self._align_captions)

    def set_value(self, value: Settings, automatic: Mapping[str, Any] | None = None) -> None:
        """Show `value` without emitting. Entries still being typed survive if it is no news."""
        self._take(value, keep_typing=value == self.value)
        if automatic is not None:
            self.set_automatic(automatic)

    def set_automatic(self, automatic: Mapping[str, Any]) -> None:
        """Show what the parameters that are left empty come to."""
        for name, field in self.fields.items():
            field.set_automatic(automatic.get(name))

    def commit(self) -> bool:
        """Apply whatever is still being typed; false, with the focus on it, if any is wrong."""
        wrong = [
            field for field in self.fields.values() if not field.isHidden() and not field.commit()
        ]
        if wrong:
            if wrong[0].parameter.advanced:
                self.advanced.set_unfolded(True)
            wrong[0].editor.setFocus()
        return not wrong

    def _take(self, value: Settings, *, keep_typing: bool) -> None:
        old, self.value = self.value, value
        if type(value) is not type(old):  # another class of a student's has other arguments
            discard(self.page)
            self._build()
        self._show(keep_typing=keep_typing)

    def _build(self) -> None:
        self.page, self.advanced = Column(), Foldable("Advanced")
        self.fields = {
            name: ParameterField(parameter, slider=self._sliders)
            for name, parameter in self.value.parameters().items()
            if name not in self._omit
        }
        for name, field in self.fields.items():
            (self.advanced.content if field.parameter.advanced else self.page).body.addWidget(field)
            field.set_value(getattr(self.value, name))
            field.edited.connect(self._apply)
        self.page.body.addWidget(self.advanced)
        self.body.addWidget(self.page)

    def _show(self, *, keep_typing: bool) -> None:
        unused = self.value.unused()
        for name, field in self.fields.items():
            field.setHidden(name in unused)
            value = getattr(self.value, name)
            if not (keep_typing and field.pending and field.value == value):
                field.set_value(value)
        used = [field for name, field in self.fields.items() if name not in unused]
        self.advanced.setVisible(any(field.parameter.advanced for field in used))
        self._align_captions()

    def _align_captions(self) -> None:
        captions = [field.caption for field in self.fields.values() if not field.isHidden()]
        widths = [caption.fontMetrics().horizontalAdvance(caption.text()) for caption in captions]
        for caption in captions:
            caption.setMinimumWidth(max(widths) + 4)

    def _apply(self, entry: Any) -> None:
        field = cast(ParameterField, self.sender())
        name = field.parameter.name
        try:
            value = self._edited({name: entry})
        except InputError as error:
            field.refuse(self._problem(error, name), getattr(self.value, name))
            return
        self._take(value, keep_typing=True)
        self.changed.emit(value)

    def _edited(self, entry: dict[str, Any]) -> Any:
        """Lists that must be equally long can only change together, so refused entries wait."""
        try:
            return self._checked(entry)
        except InputError:
            if waiting := {name: one.typed for name, one in self.fields.items() if one.pending}:
                with suppress(InputError):
                    return self._checked(waiting | entry)
            raise

    def _checked(self, entries: dict[str, Any]) -> Any:
        value = self.value.edit(**entries)
        if self._check:
            self._check(value)
        return value

    @staticmethod
    def _problem(error: InputError, name: str) -> str:
        if not isinstance(error, FieldError) or not error.path:
            return str(error)
        # A change has means too, which are not those of the field called means.
        own = error.path[-1] == name and "changes" not in error.path[:-1]
        if own or isinstance(error.path[-1], int):
            return error.problem
        return in_words(error)
