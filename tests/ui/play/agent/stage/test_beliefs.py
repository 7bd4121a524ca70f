import numpy as np
import pytest
from PySide6.QtCore import QSizeF

from banditlab.agents.base import Phase
from banditlab.ui.play.agent.stage.beliefs import BeliefMarks
from banditlab.ui.play.agent.stage.drawing import Drawing
from banditlab.ui.play.agent.stage.labeller import Labeller


def spread(breadths, heights):
    return np.cov(heights, aweights=breadths, ddof=0)


@pytest.mark.parametrize("rewards", ["gaussian", "bernoulli"])
def test_a_belief_that_is_said_to_tighten_is_drawn_smaller(play, rewards):
    play.start(problem={"rewards": rewards, "arms": 3}, agents=[{"kind": "thompson"}])
    tightened = 0
    for moment in play.moments(range(1, 30), [Phase.UPDATE]):
        drawing = Drawing(moment, QSizeF(900, 400))
        marks = BeliefMarks(None, drawing, moment, 1, Labeller(None, drawing, 12, 1, sparse=False))
        old, new = (
            [part[moment.arm] for part in marks._outlines(beliefs)]
            for beliefs in (moment.before, moment.picture)
        )
        if "tightens" in moment.narration.reason:
            tightened += 1
            assert new[0][1:-1].max() == pytest.approx(old[0][1:-1].max())
            assert spread(*new) < spread(*old)
            assert abs(np.trapezoid(*new)) < abs(np.trapezoid(*old))
    assert tightened > 5
