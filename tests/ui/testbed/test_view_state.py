from banditlab import Experiment
from banditlab.agents import UCB, EpsilonGreedy
from banditlab.ui.testbed.export.caption import caption
from banditlab.ui.testbed.view_state import ViewState
from banditlab.ui.widgets.forms.form import SettingsForm


def test_typing_another_epsilon_takes_the_label_greedy_away(qtbot):
    qtbot.addWidget(form := SettingsForm(EpsilonGreedy(label="Greedy", epsilon=0)))
    form.fields["epsilon"].editor.selectAll()
    qtbot.keyClicks(form.fields["epsilon"].editor, "0,2")
    assert form.commit()
    assert form.value == EpsilonGreedy(epsilon=0.2)
    assert form.fields["label"].editor.text() == ""


def test_nothing_names_a_default_that_moves_along_the_sweep():
    sweep = {"vary": [{"name": "noise", "values": [1, 2]}]}
    state = ViewState(Experiment(agents=[UCB(), UCB(c=1), UCB(label="mine")], sweep=sweep))
    assert state.labels == ["UCB", "UCB (c = 1)", "mine"]
    assert "c = 2" not in " ".join([*state.tags, caption(state)])
