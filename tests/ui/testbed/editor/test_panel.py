import pytest
from PySide6.QtCore import Qt

import banditlab
from banditlab.agents import AGENTS, BLIND_AGENTS
from banditlab.testbed.tables import text_table
from banditlab.ui.testbed.editor.study_section import first_grid


def is_up_to_date(bed):
    return bed.table() == text_table(banditlab.run(bed.view.experiment))[1]


def test_a_slider_reruns_only_its_agent_and_leaves_a_ghost(bed):
    bed.show()
    before, slider = bed.view.result.agents, bed.editor.cards[0].form.fields["epsilon"].slider
    for _ in range(3):
        bed.press(Qt.Key.Key_PageUp, slider)
        assert [agent.label for agent in bed.view.result.agents] == ["UCB (c = 2)", "Thompson"]
    bed.settle()
    assert bed.view.experiment.agents[0].epsilon == 0.4
    assert bed.view.result.agents[1].curves is before[1].curves
    assert [line.y is before[0].curves["reward"].mean for line in bed.lines("ghost")] == [True]
    assert is_up_to_date(bed)


def test_the_crosshair_names_a_ghost_and_the_caption_owns_up_to_its_age(bed):
    bed.show(banditlab.load("full-testbed"))
    caption = bed.panel.caption.text()
    bed.type(bed.editor.cards[0].form.fields["epsilon"], "0.3")
    bed.settle()
    bed.press(Qt.Key.Key_Left, reader := bed.plot_grid.plots[2])
    assert "Before: ε-greedy (ε = 0.1)" in [name for name, _, _ in reader.readout()]
    assert bed.panel.caption.text() == f"Before your changes: {caption}"
    bed.type(bed.editor.cards[0].form.fields["epsilon"], "0.1")
    assert bed.panel.caption.text() == caption


def test_a_pin_outlasts_edits_until_it_is_clicked(bed):
    bed.show()
    curve = bed.lines()[1].y
    bed.click(bed.editor.cards[1].pin_button)
    bed.type(bed.editor.cards[1].form.fields["c"], "0,5")
    bed.type(bed.unfold("size").forms[0].fields["steps"], "60")
    bed.settle()
    (pinned,) = bed.lines("pinned")
    assert (pinned.y is curve, pinned.tag) == (True, "UCB (c = 2), as set then")
    assert not bed.lines("ghost")
    assert is_up_to_date(bed)
    bed.click(bed.panel.legend.chips[-1])
    bed.settle()
    assert not bed.lines("pinned")


def test_add_duplicate_rename_and_remove(bed):
    bed.show()
    offered = bed.menu_of(bed.editor.add_button)
    assert list(offered)[:3] == ["ε-greedy", "UCB", "Thompson"]
    assert {agent.name for agent in AGENTS.values()} <= set(offered)
    offered[AGENTS["gradient"].name].trigger()
    rename, duplicate, remove = bed.editor.cards[0].menu.actions()
    duplicate.trigger()
    bed.settle()
    rename.trigger()
    bed.type(bed.editor.cards[0].form.fields["label"], "mine")
    bed.editor.cards[2].menu.actions()[2].trigger()
    bed.settle()
    assert [row[0] for row in bed.table()][:3] == ["mine", "ε-greedy (ε = 0.1)", "Thompson"]
    assert is_up_to_date(bed)
    for _ in range(5):
        remove.trigger()
    assert len(bed.view.experiment.agents) == 1


def test_refusals_and_wrong_models_say_why(bed):
    bed.show(problem={"rewards": "bernoulli"}, agents=[{"kind": "exp3"}], run=False)
    problem = bed.unfold("problem")
    bed.pick(problem.family, "Gaussian")
    assert "Exp3 cannot run here" in problem.error.text()
    assert problem.family.currentText() == "Bernoulli"
    bed.show(run=False)
    exp3 = bed.menu_of(bed.editor.add_button)["Exp3"]
    assert not exp3.isEnabled()
    assert "[0, 1]" in exp3.text()
    bed.pick(problem.family, "Heavy-tailed")
    assert bed.editor.cards[2].caveat.text().startswith("Wrong model")
    assert "wrong model" in bed.panel.legend.chips[2].accessibleName()


def test_forms_follow_the_problem(bed):
    bed.show(run=False)
    gaussian_fields = set(bed.editor.cards[2].form.fields)
    bed.pick(bed.unfold("problem").family, "Bernoulli")
    assert bed.editor.cards[1].form.fields["c"].editor.placeholderText() == "1.414 (auto)"
    assert set(bed.editor.cards[2].form.fields) & gaussian_fields == {"label", "belief"}


def test_a_wrong_entry_is_explained_and_stops_f5(bed):
    bed.show(run=False)
    field = bed.unfold("size").forms[0].fields["runs"]
    bed.type(field, "0")
    bed.press(Qt.Key.Key_F5)
    assert "from 1 to" in field.error.text()
    assert bed.view.result is None
    field.editor.setText("7")
    bed.press(Qt.Key.Key_F5)
    bed.settle()
    assert bed.view.result.agents[0].runs == 7


def test_a_study_is_set_up_drawn_and_measured_again_without_a_rerun(bed):
    bed.show(steps=30)
    study = bed.unfold("study")
    bed.pick(study.subject, "Agents’ parameters")
    bed.type(study.forms[0].fields["points"], "3")
    bed.settle()
    assert [len(line.x) for line in bed.lines("points")] == [3, 7]
    assert len(bed.lines("level")) == 1
    lines = bed.view.result.lines
    bed.pick(bed.panel.chart_bar.picker, "Final regret")
    assert bed.view.result.lines is lines
    assert (bed.lines("points")[0].y == lines[0].along("regret")[1]).all()
    bed.type(study.forms[1].fields["points"], "2")
    assert [len(line.figures) for line in bed.view.result.lines] == [3, 0, 1]
    bed.settle()
    assert bed.view.result.lines[0].figures is lines[0].figures
    assert is_up_to_date(bed)
    bed.pick(study.subject, "The problem")
    lines = bed.view.result.lines
    bed.type(bed.editor.cards[0].form.fields["epsilon"], "0.3")
    bed.view.session.remove_agent(1)
    bed.settle()
    assert bed.view.result.lines[1].figures is lines[2].figures
    assert is_up_to_date(bed)
    bed.view.session.insert_agent(2, bed.view.experiment.agents[1])
    bed.settle()
    assert not bed.view.result.partial
    assert is_up_to_date(bed)
    bed.pick(study.subject, "Nothing")
    assert len(bed.lines()) == 3


@pytest.mark.parametrize("scale", ["linear", "log"])
def test_every_parameter_has_a_first_grid_that_works(scale):
    agents = [{"kind": kind} for kind in BLIND_AGENTS]
    for experiment in (
        banditlab.Experiment(problem={"rewards": "bernoulli"}, agents=agents),
        *(banditlab.Experiment(problem={"rewards": r}) for r in ("heavy-tailed", "adversarial")),
    ):
        for owner in (None, *range(1, len(experiment.agents) + 1)):
            for varied in experiment.sweepable(owner).values():
                sweep = {"scale": scale, "vary": [first_grid(experiment, owner, varied, scale)]}
                assert experiment.edit(sweep=sweep).sweep


def test_looking_is_no_edit_but_is_saved(bed, tmp_path):
    bed.show()
    bed.view.mark_saved(tmp_path / "saved.toml")
    bed.chart("Histogram")
    assert not bed.view.modified
    bed.type(bed.editor.cards[0].form.fields["epsilon"], "0.2")
    assert bed.view.modified
    bed.answer("Cancel")
    assert not bed.view.show_experiment(banditlab.Experiment())
    bed.window.action("file.save").trigger()
    assert banditlab.load(tmp_path / "saved.toml") == bed.view.experiment
    assert not bed.view.modified
