import numpy as np
import pytest


@pytest.mark.parametrize("story", ["slots", "routes"])
def test_dots_levels_and_diamonds_are_the_games_own_numbers(play, story):
    play.start(2, 0, 2, 2, 0, story=story)
    play.session.reveal(True)
    plot, stage = play.you.payouts.described(), play.session.stage
    (dots,), levels, sign = plot.lines, plot.boxes[-1], stage.words.shown(1)
    for arm in (0, 2):
        assert dots.y[dots.x.round() == arm + 1] == pytest.approx(sign * stage.you.paid_by(arm))
    assert (levels.left + levels.right) / 2 == pytest.approx([1, 3])
    assert (levels.top + levels.bottom) / 2 == pytest.approx(sign * stage.you.averages[[0, 2]])
    assert np.array(plot.truths)[:, 1] == pytest.approx(sign * stage.machine.means[0])
    assert list(plot.arms.best) == [stage.machine.means[0].argmax()]
