import pytest
from PySide6.QtWidgets import QAbstractButton

from banditlab.agents.base import Phase


@pytest.mark.parametrize(("epsilon", "name"), [(0, "Compare"), (0.1, "Spin")])
def test_only_an_agent_with_a_wheel_is_said_to_spin(play, epsilon, name):
    play.start(agents=[{"kind": "epsilon-greedy", "epsilon": epsilon}])
    play.playhead.seek(3)
    buttons = play.agents.transport.findChildren(QAbstractButton)
    assert {"Compare", "Spin"} & {button.text() for button in buttons} == {name}


def test_the_transport_moves_the_playhead(play):
    transport = play.agents.transport
    for button in (transport.step, transport.step, transport.step, transport.back):
        play.click(button)
    assert (play.playhead.step, play.playhead.phase) == (1, Phase.UPDATE)
    play.click(play.agents.transport.phases.buttons[1])
    assert play.playhead.phase is Phase.CHOOSE
    transport.scrubber.setValue(40)
    assert "Thompson: total" in (
        totals := play.view.panels.scoreboard.totals.accessibleDescription()
    )
    assert totals.count("after 39 steps") == 3
    transport.speed.menu().actions()[7].trigger()
    play.click(transport.play)
    play.until(lambda: not play.playhead.playing)
    assert play.playhead.step == 100


def test_step_rests_on_the_choice_and_the_next_press_pays(play, themed):
    themed.set_reduced_motion(False)
    step, passed = play.agents.transport.step, []
    play.playhead.moved.connect(lambda: passed.append(play.playhead.phase))
    play.click(step)
    play.until(lambda: not play.playhead.sweeping)
    arm = play.session.step.arm + 1
    assert (passed, step.text()) == ([Phase.SCORE, Phase.CHOOSE], f"Pull arm {arm} →")
    assert "paid" not in play.agents.sentence.text()
    play.click(step)
    play.until(lambda: not play.playhead.sweeping)
    assert (play.playhead.step, passed) == (1, list(Phase))
    assert play.agents.sentence.text().startswith(f"Arm {arm} paid")
    play.pull(0, 0)
    play.until(lambda: not play.playhead.sweeping)
    assert (play.playhead.step, play.playhead.phase) == (2, Phase.CHOOSE)


def test_a_presenter_is_shown_keys_that_work_without_the_menus(play, themed):
    transport = play.agents.transport
    themed.set_presenter(True)
    play.window.menuBar().hide()
    play.view.bar.new.setFocus()
    assert (transport.step.text(), transport.play.text()) == ("Step (L)", "Play (K)")
    play.press("l")
    assert (play.playhead.step, transport.step.text()[-3:]) == (1, "(L)")
    play.press("k")
    assert (play.playhead.playing, transport.play.text()) == (True, "Pause (K)")
    for control in (transport.step, transport.play):
        assert control.fontMetrics().horizontalAdvance(control.text()) + 24 < control.width()
