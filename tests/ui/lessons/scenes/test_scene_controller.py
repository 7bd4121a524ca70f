import pytest

from banditlab.experiment import Experiment
from banditlab.lessons.format.scenes import PARTS
from banditlab.own import consent
from banditlab.play.setup import Setup
from banditlab.testbed.run import run
from banditlab.ui.testbed.results.curve_plots import bound_title, drawn_bounds

from ..pages import (
    PREDICTION,
    experiment,
    game,
)


def test_an_experiment_waits_for_the_prediction_and_the_text_has_its_numbers(desk):
    desk.open(experiment() + PREDICTION)
    assert desk.window.current is desk.testbed
    assert desk.testbed.result is None
    assert desk.testbed.panels.prediction_overlay.isVisible()
    desk.choose(2)
    assert not desk.testbed.panels.prediction_overlay.isVisible()
    assert desk.testbed.panels.results.isEnabled()
    regret = run(Experiment(runs=200, steps=50)).agents[0].figures["regret"][0]
    assert desk.testbed.result.agents[0].figures["regret"][0] == regret
    assert f"It turns out otherwise.\nIt is {regret:.3f}." in desk.words
    assert [option.state for option in desk.question.answers.options] == ["right", "wrong"]


def test_a_game_is_shown_as_the_scene_says(desk):
    desk.open(game("[show]\nagent = 2\nstep = 7\nreveal = true\npseudocode = true\n"))
    play = desk.play
    assert play.setup == Setup(seed=5, budget=30)
    session = play.session
    assert (session.shown, session.playhead.step, session.stage.revealed) == (1, 7, True)
    assert play.agents.code_toggle.isChecked()


@pytest.mark.parametrize("kind", PARTS)
def test_each_name_hides_its_part_until_the_lesson_is_left(desk, kind):
    page = game if kind == "game" else experiment
    desk.open("".join(page(f'[show]\nhide = ["{name}"]\n') for name in PARTS[kind]))
    play, testbed = desk.play, desk.testbed
    if kind == "game":
        bar, agents = play.bar, play.agents
        parts = [play.you, agents, play.panels.scoreboard, bar.machine, bar.new, bar.reveal]
        parts += [agents.picker.parameters, agents.formula]
    else:
        desk.window.resize(1920, 1080)
        parts = [testbed.panels.editor, testbed.panels.results.plot_grid.figures]
    for index in range(len(PARTS[kind])):
        desk.click(desk.reader.marks[index])
        hidden = [not (part.isVisible() and part.width()) for part in parts]
        assert hidden[index]
        assert sum(hidden) == 1 + 2 * (PARTS[kind][index] == "agent")  # with its own two parts
    desk.click(desk.reader.contents)
    desk.window.show_view(play if kind == "game" else testbed)
    testbed.show_experiment(Experiment(runs=200, steps=5), run=True)
    desk.qtbot.waitUntil(lambda: all(part.isVisible() for part in parts), timeout=30_000)
    assert not testbed.bar.presets.isHidden()


def test_the_students_pulls_are_there_on_coming_back_until_the_scene_is_reset(desk):
    desk.open(game() + game("challenge = false\n[problem]\narms = 3\n"))
    desk.play.session.pull(2)
    desk.click(desk.reader.next)
    assert desk.play.setup.problem.arms == 3
    desk.click(desk.reader.back)
    assert desk.play.session.game.pulls == (2,)
    desk.play.session.pull(4)
    desk.click(desk.lessons.toggle).click(desk.lessons.toggle)
    assert desk.play.session.game.pulls == (2, 4)
    desk.click(desk.reader.scene)
    assert desk.play.session.game.pulls == ()


def test_the_users_own_game_and_experiment_come_back(desk):
    desk.play.session.pull(3)
    mine = desk.testbed.experiment.edit(steps=77)
    desk.testbed.session.edit(mine)
    desk.open(game() + experiment()).click(desk.reader.next)
    assert desk.testbed.experiment.steps == 50
    desk.click(desk.lessons.toggle)
    assert (desk.play.setup, desk.play.session.game.pulls) == (Setup(), (3,))
    assert (desk.testbed.experiment, desk.testbed.modified) == (mine, False)


@pytest.mark.parametrize("name", ["Lai–Robbins", "lai-robbins"])
def test_a_scene_can_draw_one_bound_alone(desk, name):
    coins = '[problem]\nrewards = "bernoulli"\nmeans = [0.7, 0.5]\n[display]\nbounds = true\n'
    desk.open(experiment(f'{coins}[show]\nbound = "{name}"\n') + experiment(coins))
    assert [bound.name for bound in drawn_bounds(desk.testbed.session.scene)] == ["Lai–Robbins"]
    scene = desk.testbed.session.scene
    assert bound_title(scene, *drawn_bounds(scene)) == "Lai–Robbins slope"
    desk.reader.session.turn_to(1)
    assert "Minimax" in [bound.name for bound in drawn_bounds(desk.testbed.session.scene)]


def test_undo_in_a_scene_never_brings_back_another_game(desk):
    desk.play.session.pull(3)
    desk.open(game())
    assert not desk.play.you.undo.isEnabled()
    desk.play.session.pull(1)
    desk.click(desk.play.you.restart).click(desk.play.you.undo)
    assert desk.play.session.game.pulls == (1,)
    desk.click(desk.play.you.undo)
    assert (desk.play.setup.seed, desk.play.you.undo.isEnabled()) == (5, False)


@pytest.mark.parametrize("page", [game, experiment])
def test_a_python_file_runs_only_once_the_student_agrees(desk, reply, tmp_path, page):
    from banditlab.resources import resource_path

    trace, code = tmp_path / "ran", tmp_path / "mine.py"
    template = resource_path("templates", "agent.py").read_text(encoding="utf-8")
    code.write_text(f"{template}\nopen({str(trace)!r}, 'w').close()\n", encoding="utf-8")
    desk.open(page('[[agents]]\nkind = "python"\nfile = "mine.py"\n'))
    assert "Python" in desk.reader.obstacle.text()
    asked = reply("Don’t run")
    desk.click(desk.reader.scene)
    assert "mine.py" in asked[0]
    assert not (trace.exists() or consent.given(code))
    reply("Run it")
    desk.click(desk.reader.scene)
    desk.qtbot.waitUntil(trace.exists, timeout=30_000)


def test_the_keyboard_stays_with_the_lesson_when_the_view_changes(desk):
    desk.open(game() + experiment() + game()).panel.take_focus()
    assert desk.press("Return").window.current is desk.testbed
    assert desk.press("Space").reading.index == 2
    assert desk.reader.next.hasFocus()
