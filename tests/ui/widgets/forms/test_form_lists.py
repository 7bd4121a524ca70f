import pytest
from PySide6.QtCore import Qt

from banditlab.agents import Thompson
from banditlab.problems import Gaussian
from banditlab.ui.widgets.forms.form import SettingsForm


@pytest.fixture
def form(qtbot, themed):
    form = SettingsForm(Gaussian(means=[0, 1]), sliders=True)
    qtbot.addWidget(form)
    form.advanced.set_unfolded(True)
    form.show()

    def enter(name, text):
        field = form.fields[name]
        field.editor.selectAll()
        qtbot.keyClicks(field.editor, text)
        qtbot.keyClick(field.editor, Qt.Key.Key_Return)
        return field.error.text() if field.error.isVisible() else ""

    form.enter = enter
    return form


def test_lists_and_changes_are_typed_and_tidied(form):
    assert form.enter("noise", "0,5; 2") == form.enter("changes", "5:1 0;9:0 2") == ""
    assert form.value == Gaussian(means=[0, 1], noise=[0.5, 2], changes="5: 1, 0; 9: 0, 2")
    assert form.fields["changes"].editor.text() == "5: 1, 0; 9: 0, 2"
    assert not form.fields["noise"].slider.isVisible()
    form.enter("changes", " ")
    assert form.value.stationary


def test_mistakes_are_said_in_words(form):
    assert "2 arms" in form.enter("noise", "1, 2, 3")
    assert form.enter("changes", "9: 1, 0; 5: 0, 1").startswith("Entry 2: after must be later")


def test_lists_take_effect_together_when_an_arm_is_added(form):
    form.enter("noise", "1, 2")
    form.enter("changes", "5: 1, 0")
    assert form.enter("means", "0, 1, 2")
    assert form.enter("noise", "1, 2, 3")
    assert not form.enter("changes", "5: 1, 0, 3")
    assert form.value == Gaussian(means=[0, 1, 2], noise=[1, 2, 3], changes="5: 1, 0, 3")
    assert not any(field.error.isVisible() or field.pending for field in form.fields.values())


def test_an_automatic_list_is_shown(qtbot, themed):
    automatic = Thompson().automatic(Gaussian(arms=2, noise=[1, 2]).conditions(9))
    qtbot.addWidget(form := SettingsForm(Thompson(), sliders=True, automatic=automatic))
    assert form.fields["noise"].editor.placeholderText() == "1, 2 (auto)"
