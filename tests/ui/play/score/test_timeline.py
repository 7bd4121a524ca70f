import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from banditlab.plot import ALERT


@pytest.mark.parametrize("step", [2, 7])
def test_a_click_on_a_cell_goes_to_its_step(play, step):
    play.start(*[0] * 9)
    race = play.view.panels.scoreboard
    race.set_folded(False)
    play.settle()
    frame = race.timeline.laid_out().frame
    for offset in (-0.4, 0.4):
        play.playhead.seek(9)
        play.click(race.timeline, frame.x(step + offset), frame.y(-0.5))
        assert play.playhead.step == step


def test_a_whole_game_marks_each_run_of_an_arm_at_its_steps(play):
    play.start(*[0] * 30, *[1] * 10, *[0] * 20, budget=60, problem={"means": [1, 0]})
    boxes = play.view.panels.debrief.timeline.described().boxes
    first, second = (one for one in boxes if (one.player, one.opacity) == (0, 1))
    assert (first.left.tolist(), first.right.tolist()) == ([0.5, 40.5], [30.5, 60.5])
    assert (second.left.tolist(), second.right.tolist()) == ([30.5], [40.5])
    assert 0 > first.top > second.top > second.bottom > -1
    assert all(one.top < second.bottom for one in boxes if one.player == ALERT)


def test_the_picture_button_covers_no_cell(play):
    play.start(0, 1)
    race = play.view.panels.scoreboard
    race.set_folded(False)
    play.settle()
    QApplication.sendEvent(race.timeline, QEvent(QEvent.Type.Enter))
    button = race.timeline.picture_menu.button.geometry()
    assert 0 <= button.left() < button.right() < race.timeline.laid_out().frame.area.left()
