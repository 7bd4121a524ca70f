import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTransform

from banditlab.plot import Axis, Line, Plot
from banditlab.ui.lessons.questions.sketch import SketchPad
from banditlab.ui.theme import YOU

from ..pages import (
    SKETCH,
    experiment,
)


def test_a_sketch_is_drawn_with_the_mouse_and_the_real_curve_goes_over_it(desk, qtbot):
    pad = desk.open(SKETCH).question.answers.pad
    assert [series.tag for series in pad.chart.lines] == ["your sketch"]
    assert pad.accessibleName() == "Sketch of the curve you expect"
    magnified = QTransform.fromScale(pad.unit, pad.unit).mapRect(pad.laid_out().frame.area)
    area, left = magnified.toRect(), Qt.MouseButton.LeftButton
    qtbot.mousePress(pad, left, pos=area.bottomLeft())
    qtbot.mouseMove(pad, area.center())
    desk.click(desk.question.answers.check)
    assert "all the way" in desk.question.answers.problem.text()
    qtbot.mousePress(pad, left, pos=area.center())
    qtbot.mouseMove(pad, area.topRight() + QPoint(5, -5))
    qtbot.mouseRelease(pad, left, pos=area.topRight())
    desk.click(desk.question.answers.check)
    yours, real = pad.chart.lines
    assert (yours.tag, real.tag) == ("your sketch", "the real curve")
    assert yours.y == pytest.approx(np.linspace(0, 1, 41), abs=0.02)
    assert "close to the real curve" in desk.words


def test_a_sketch_is_drawn_with_the_arrow_keys(desk):
    desk.open(SKETCH).panel.take_focus()
    desk.press(*["Up"] * 18, *["Right"] * 5, *["Down"] * 2, *["Right"] * 5, "Return")
    heights = desk.question.answers.pad.chart.lines[0].y
    assert heights[[0, 16, 18, 20, 40]] == pytest.approx([0.9, 0.9, 0.85, 0.8, 0.8])
    assert "Your curve changes too little" in desk.words
    assert "Afterwards" in desk.words


def test_a_sketch_is_in_the_users_colour_and_the_real_curve_in_the_agents(desk):
    asked = SKETCH.removeprefix("\n## Sketch").replace(
        '"upto(11) / 10 - 0.1"', "'curve(\"reward\", 3)'"
    )
    pad = desk.open(experiment() + asked).question.answers.pad
    assert [line.player for line in pad.chart.lines] == [YOU]
    desk.click(desk.reader.next)
    assert pad.chart.lines[-1].player == desk.testbed.session.scene.players[2]


def test_a_pad_that_opens_again_during_the_reveal_is_blank(qtbot, themed):
    qtbot.addWidget(pad := SketchPad())
    axis, ramp = Axis("", 0, 1), np.linspace(0, 1, 9)
    pad.offer(blank := Plot("", axis, axis))
    before = pad.grab().toImage()
    pad.close_with(Plot("", axis, axis, (Line("the real curve", 1, ramp, ramp),)))
    pad.offer(blank)
    assert pad.grab().toImage() == before


@pytest.mark.parametrize("given", [[0, 0.45, 0.5], [0, 0.6, 0.9], [0.5, 0.5, 0.5]])
def test_the_invitation_to_draw_keeps_off_a_given_curve(qtbot, themed, given):
    qtbot.addWidget(pad := SketchPad())
    pad.resize(700, 500)
    line = Line("given", 0, np.arange(3.0), np.array(given))
    pad.offer(Plot("", Axis("", 0, 2), Axis("", 0, 1), (line,)))
    assert abs(pad.hint_place().center().y() - pad.laid_out().frame.y(given[1])) > 60
