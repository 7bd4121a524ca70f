from typing import Literal

import pytest
from PySide6.QtCore import Qt

from banditlab import own_agent
from banditlab.errors import InputError
from banditlab.settings import Settings, parameter
from banditlab.ui.widgets.buttons import button
from banditlab.ui.widgets.forms.form import SettingsForm
from banditlab.ui.widgets.popover import Popover


class Sample(Settings):
    kind: Literal["wide", "narrow"] = parameter("wide", "Kind", "Which kind.")
    share: float = parameter(0.1, "Share", "A share.", minimum=0, maximum=1, typical=(0, 0.5))
    rate: float | None = parameter(
        None, "Rate", "A rate.", automatic="tuned", typical=(0.01, 100), logarithmic=True
    )
    means: tuple[float, ...] = parameter((0.5, 0.0), "Means", "Some means.")
    count: int = parameter(3, "Count", "A count.", minimum=1, advanced=True)
    fair: bool = parameter(True, "Fair", "Whether fair.")

    def unused(self):
        return frozenset({"count"} if self.kind == "narrow" else ())


class Other(Settings):
    size: int = parameter(1, "Size", "A size.")


def not_seven(value):
    if value.count == 7:
        raise InputError("seven is unlucky")


@pytest.fixture
def form(qtbot, themed):
    form = SettingsForm(Sample(), sliders=True, check=not_seven)
    form.heard = []
    form.changed.connect(form.heard.append)
    qtbot.addWidget(form)
    form.show()
    return form


def enter(qtbot, field, text):
    field.editor.clear()
    qtbot.keyClicks(field.editor, text)
    qtbot.keyClick(field.editor, Qt.Key.Key_Return)


@pytest.mark.parametrize("text", ["0.5", "0,5", "1/2", "50 %"])
def test_numbers_are_read_as_typed(qtbot, form, text):
    enter(qtbot, form.fields["share"], text)
    assert form.heard == [Sample(share=0.5)]
    assert form.fields["share"].editor.text() == "0.5"


@pytest.mark.parametrize(("text", "words"), [("0", "from 1"), ("7", "unlucky"), ("", "number")])
def test_a_wrong_entry_is_explained_and_changes_nothing(qtbot, form, text, words):
    field = form.fields["count"]
    enter(qtbot, field, text)
    assert not form.commit()
    assert field.error.isVisible()
    assert words in field.error.text()
    assert (form.value, form.heard, field.editor.text()) == (Sample(), [], text)
    enter(qtbot, field, "3")
    assert form.commit()
    assert field.error.isHidden()


def test_commit_applies_everything_still_being_typed(form):
    form.changed.connect(form.set_value)
    form.fields["share"].editor.setText("0.2")
    form.fields["means"].editor.setText("1; 2,5")
    assert form.commit()
    assert form.value == Sample(share=0.2, means=(1, 2.5))


def test_blank_is_automatic(qtbot, form):
    form.set_value(Sample(rate=2), {"rate": 0.25})
    enter(qtbot, form.fields["rate"], "")
    assert form.value.rate is None
    assert form.fields["rate"].editor.placeholderText() == "0.25 (auto)"


def test_choices_and_flags_apply_and_unused_fields_hide(qtbot, form):
    assert form.advanced.isVisible()
    assert not form.fields["count"].isVisible()
    qtbot.keyClick(form.fields["kind"].editor, Qt.Key.Key_Down)
    form.fields["fair"].editor.click()
    assert form.value == Sample(kind="narrow", fair=False)
    assert form.fields["count"].isHidden()
    assert form.advanced.isHidden()


def test_sliders_emit_while_dragged_and_every_key_press_moves_them(qtbot, form):
    slider = form.fields["rate"].slider
    slider.setSliderDown(True)
    slider.setSliderPosition(75)
    assert form.value.rate == 10
    for _ in range(25):
        qtbot.keyClick(slider, Qt.Key.Key_Right)
    assert form.value.rate == 100


def test_fields_are_rebuilt_only_for_another_class(form):
    field = form.fields["share"]
    form.set_value(Sample(share=0.001))
    assert form.fields["share"] is field
    assert field.editor.text() == "0.001"
    form.set_value(Other())
    assert (list(form.fields), form.heard) == (["size"], [])


def test_parameters_can_be_left_out(themed):
    assert not SettingsForm(Other(), omit={"size"}).fields


def test_closing_a_popover_applies_what_was_typed(qtbot, make_window):
    window, form = make_window([]), SettingsForm(Other())
    popover = Popover("Size", lambda: form)
    window.header.layout().addWidget(popover)
    popover.click()
    assert form.fields["size"].editor.hasFocus()
    qtbot.keyClicks(form.fields["size"].editor, "42")
    qtbot.keyClick(form.fields["size"].editor, Qt.Key.Key_Escape)
    assert not popover.panel.isVisible()
    assert form.value.size == 42


def test_clicking_a_button_applies_what_was_typed(qtbot, make_window):
    window, form, seen = make_window([]), SettingsForm(Other()), []
    go = button("Go", lambda: seen.append(form.value.size))
    for widget in (form, go):
        window.header.layout().addWidget(widget)
        widget.show()
    editor = form.fields["size"].editor
    editor.setFocus()
    editor.selectAll()
    qtbot.keyClicks(editor, "42")
    qtbot.mouseClick(go, Qt.MouseButton.LeftButton)
    assert seen == [42]


def test_another_class_of_a_students_file_brings_its_own_arguments(qtbot, themed, tmp_path):
    methods = "    def choose(self): return 0\n    def update(self, arm, reward): pass\n"
    (path := tmp_path / "two.py").write_text(
        f"class A:\n    def __init__(self, arms, epsilon=0.1): pass\n{methods}"
        f"class B:\n    def __init__(self, arms, c=2.0): pass\n{methods}",
        encoding="utf-8",
    )
    qtbot.addWidget(form := SettingsForm(own_agent(path, "A")))
    form.show()
    assert "epsilon" in form.fields
    (field,) = (one for one in form.fields.values() if one.value == "A")
    field.editor.selectAll()
    qtbot.keyClicks(field.editor, "B")
    qtbot.keyClick(field.editor, Qt.Key.Key_Return)
    assert ("epsilon" in form.fields, "c" in form.fields) == (False, True)
