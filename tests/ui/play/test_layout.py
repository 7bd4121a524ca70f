"""Controls keep their room beside a lesson and at presenter scale, whatever is being played."""

import itertools

import pytest
from PySide6.QtWidgets import QPushButton

from banditlab.agents import BLIND_AGENTS
from banditlab.agents.base import Phase
from banditlab.lessons.format.scenes import Show
from banditlab.play.setup import Setup
from banditlab.ui.work.scene_view import Cue

SETUPS = [
    {"problem": {"arms": 20, "drift": 0.1}},
    {"problem": {"arms": 2, "rewards": "heavy-tailed"}},
    {"problem": {"means": [500, 500], "noise": 0}},
    {
        "problem": {"rewards": "adversarial"},
        "agents": [{"kind": k} for k in list(BLIND_AGENTS)[-6:]],
    },
    {"problem": {"rewards": "bernoulli", "hard": True}},
    *({"story": story} for story in ("routes", "pages", "trial", "adverts")),
    *({"story": story, "problem": {"rewards": "linear"}} for story in ("routes", "adverts")),
]


def check(play):
    play.settle()
    play.view.grab()
    for button in play.view.findChildren(QPushButton):
        if button.isVisible() and button.text():
            assert button.width() >= button.sizeHint().width(), button.text()
    assert not (play.agents.sentence.isVisible() and play.agents.sentence.toolTip())
    arms = [button.geometry() for button in play.you.arms.buttons]
    assert all(play.you.arms.rect().contains(arm) and arm.width() > 44 for arm in arms)
    assert not any(one.intersects(other) for one, other in itertools.combinations(arms, 2))
    assert not play.agents.isVisible() or play.agents.transport.scrubber.width() > 60


@pytest.mark.parametrize("presenter", [False, True])
def test_nothing_is_squeezed_in_a_small_view(play, themed, presenter):
    themed.set_presenter(presenter)
    play.view.setFixedSize(870, 612)
    play.agents.code_toggle.setChecked(not presenter)
    for setup in SETUPS:
        play.start(*[0, 1] * 5, budget=11, **setup)
        play.session.reveal(True)
        check(play)
        play.session.show_agent(None)
        check(play)
        play.pull(0)
        check(play)


def test_a_command_is_left_out_along_with_its_button(play):
    play.view.enter_scene(Cue(Setup(), Show(hide=("reveal",))))
    play.choose("game.reveal")
    assert not play.session.stage.revealed
    play.view.leave_scene()
    play.choose("game.reveal")
    assert play.session.stage.revealed


def test_a_squeezed_machine_button_keeps_the_start_of_its_caption(play):
    machine = play.view.bar.machine
    assert machine.shown_text() == "10 arms, Gaussian rewards"
    machine.setFixedWidth(150)
    assert machine.shown_text().startswith("10 arms")
    assert machine.shown_text().endswith("…")


def test_each_layout_shows_its_own_panels(play):
    play.pull(0, 1)
    for segment, shown in zip(play.view.bar.layouts.buttons, ("y", "ya", "a"), strict=True):
        play.click(segment)
        assert (play.you.isVisible(), play.agents.isVisible()) == ("y" in shown, "a" in shown)
    assert play.agents.chart.machines
    play.press("v", "l")
    assert (play.session.layout, play.playhead.step) == ("you", 2)


@pytest.mark.parametrize("agent", range(3))
def test_beside_you_the_agents_plot_takes_a_fifth_of_a_laptops_window(play, agent):
    play.window.resize(1366, 768)
    play.session.show_agent(agent)
    play.pull(0, 1, 2)
    play.view.grab()
    plot = play.agents.chart.plot
    assert plot.width() * plot.height() >= 1366 * 768 / 5
    play.session.show_agent(None)
    play.view.grab()
    assert min(lane.chart.plot.height() for lane in play.agents.lanes.lanes) > 250


def test_controls_appear_once_there_is_a_use_for_them(play):
    play.window.resize(1366, 768)
    play.settle()
    agents = play.agents
    later = (
        agents.transport.back,
        agents.transport.scrubber,
        agents.picker.what_if,
        agents.code_toggle,
    )
    assert not any(control.isVisible() for control in later)
    agents.picker.menu.aboutToShow.emit()
    assert {"Predict", "What if", "Pseudocode"} <= {a.text() for a in agents.picker.menu.actions()}
    play.click(agents.transport.step)
    agents.transport.scrubber.setValue(0)
    assert all(control.isVisible() for control in later)


@pytest.mark.parametrize("presenter", [False, True])
def test_an_agent_fits_beside_a_lesson_in_a_small_window(play, themed, presenter):
    themed.set_presenter(presenter)
    play.view.setFixedSize(580, 480)
    play.session.set_layout("agent")
    for story, agent in itertools.product(("slots", "trial"), range(3)):
        play.start(story=story)
        play.session.show_agent(agent)
        for step, phase in itertools.product((1, 12, 30), Phase):
            play.playhead.seek(step, phase)
            play.settle()
            assert not play.agents.sentence.toolTip()  # there is one if the words do not fit
        for button in play.agents.findChildren(QPushButton):
            if button.isVisible() and button.text():
                assert button.width() >= button.sizeHint().width(), button.text()
