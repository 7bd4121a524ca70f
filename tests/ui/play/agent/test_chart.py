from PySide6.QtCore import QPoint, Qt

from banditlab.agents.base import Phase


def test_a_chance_that_is_nearly_certain_is_not_drawn_as_certain(play):
    agents = [{"kind": "hedge", "eta": 8}]
    problem = {"rewards": "bernoulli", "means": [1, 0]}
    play.start(*[0] * 8, problem=problem, agents=agents)
    for step, chance in ((2, "99.97 %"), (8, "over 99.99 %")):
        play.playhead.seek(step, Phase.CHOOSE)
        play.settle()
        assert f"chance {chance}" in play.drawn(play.agents.chart)
        assert any(chance in words for words in play.words())


def test_a_true_mean_is_dragged_only_once_revealed(play, qtbot):
    play.start(0, 1, problem={"means": [1, 0]})
    chart = play.you.payouts

    def drag():
        chart.grab()
        start, end = (QPoint(round(chart.x_of(1)), round(chart.y_of(mean))) for mean in (0, 1.5))
        qtbot.mousePress(chart, Qt.MouseButton.LeftButton, pos=start)
        qtbot.mouseMove(chart, end)
        qtbot.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=end)
        return play.session.stage.machine.means[:, 1]

    assert not drag().any()
    play.click(play.view.bar.reveal)
    means = drag()
    assert means[1] == 0
    assert 1.4 < means[2] < 1.6
    chart.setFocus()
    play.press(Qt.Key.Key_Right, Qt.Key.Key_Up)
    assert play.session.stage.machine.means[2, 1] > means[2]
