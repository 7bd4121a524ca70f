from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.ui.play.agent.chart import AgentChart


@pytest.mark.parametrize("problem", [{}, {"drift": 0.1}, {"rewards": "bernoulli"}])
def test_nothing_depends_on_the_truth_until_it_is_revealed(play, problem):
    """Two machines that differ in all but what has been paid so far look and read the same."""
    game = replace(Game.new(Setup(problem={"arms": 4, **problem}, budget=12)), pulls=(0, 1, 1))
    machine, looks = game.original, {}
    shift = np.array([0.5, -0.25, 8, 0.125])
    bounded = machine.problem.bounded
    means = machine.means * shift.clip(0.25, 0.5) if bounded else machine.means + shift
    luck = machine.luck * shift.clip(0.25, 0.5) if bounded else machine.luck - shift
    twin = replace(machine, means=means, luck=luck, benchmark=means.max(axis=1))

    def described():
        """A chart puts itself into words a moment after it is drawn."""
        charts = play.view.findChildren(AgentChart)
        return all(chart.accessibleDescription() for chart in charts if chart.isVisible())

    for original in (machine, twin):
        play.session.begin(replace(game, original=original))
        play.agents.code_toggle.setChecked(True)
        looks[original] = []
        for shown, revealed in ((None, False), (0, False), (1, False), (2, False), (0, True)):
            play.session.show_agent(shown)
            play.session.reveal(revealed)
            play.playhead.seek(0)
            play.settle()
            play.playhead.seek(8)
            play.until(lambda shown=shown: shown is None or play.agents.formula.latex)
            play.until(described)
            QApplication.processEvents()
            looks[original].append((play.window.grab().toImage(), play.words(hidden_too=False)))
    alike = [one == other for one, other in zip(looks[machine], looks[twin], strict=True)]
    assert alike == [True, True, True, True, False]


def test_revealing_shows_true_means_and_everyones_regret(play):
    play.start(1, 1, problem={"means": [1, 0.25]})
    assert not [text for text in play.words() if "regret " in text or "true mean +" in text]
    play.click(play.view.bar.reveal)
    assert "true mean +0.25" in play.you.payouts.accessibleDescription()
    totals = play.view.panels.scoreboard.totals.accessibleDescription()
    assert "after 2 steps, regret 1.50" in totals
    assert totals.count("regret") == 4
    play.click(play.view.bar.reveal)
    assert not [text for text in play.words() if "regret " in text or "true mean +" in text]
