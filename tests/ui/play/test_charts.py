import re
from xml.etree import ElementTree

import numpy as np
import pytest

from banditlab.agents.base import Phase
from banditlab.ui.charts.canvas import ChartWidget
from banditlab.ui.play.score.totals import TotalsChart


def texts(chart):
    svg = ElementTree.fromstring(chart.picture().encoded("svg"))
    assert not svg.findall(".//{*}image")
    return [part.text for part in svg.findall(".//{*}text")]


def test_every_chart_gives_a_picture_with_its_heading(play):
    play.start(0, 1, 0, 1, 0, budget=5, problem={"arms": 2, "drift": 0.1})
    panels, charts = play.view.panels, set()
    panels.scoreboard.set_folded(False)
    for control in (
        *panels.debrief.topics.buttons,
        panels.debrief.leave,
        panels.scoreboard.by_share,
    ):
        play.click(control)
        charts |= {chart for chart in play.view.findChildren(ChartWidget) if chart.isVisible()}
    assert len(charts) >= 10
    for chart in charts:
        assert "Copy Picture" in [action.text() for action in chart.actions()]
        heading, *rest = texts(chart)
        assert heading.split() == chart.heading.split()  # it may have no-break spaces
        assert len(rest) > 3


def test_a_chance_that_is_nearly_certain_is_not_drawn_as_certain(play):
    agents = [{"kind": "hedge", "eta": 8}]
    problem = {"rewards": "bernoulli", "means": [1, 0]}
    play.start(*[0] * 8, problem=problem, agents=agents)
    for step, chance in ((2, "99.97 %"), (8, "over 99.99 %")):
        play.view.seek(step, Phase.CHOOSE)
        play.settle()
        assert f"chance {chance}" in texts(play.agents.chart)
        assert any(chance in words for words in play.words())


def test_an_adversary_that_alternates_every_step_is_drawn_so(play):
    play.start(budget=1000, problem={"rewards": "adversarial", "sequence": "alternating"})
    play.session.reveal(True)
    play.settle()
    svg = ElementTree.fromstring(play.you.means.picture().encoded("svg"))
    curves = [line.get("points").split() for line in svg.findall(".//{*}polyline")]
    curves = [np.array([point.split(",") for point in c], float) for c in curves if len(c) > 2]
    assert len(curves) == 2
    for x, y in (curve.T for curve in curves):
        for level in (y.min(), y.max()):
            gaps = np.diff(x[y == level])[2:-2]
            assert gaps == pytest.approx(2, abs=0.01)  # an uneven hatching would show as bands
    assert any("The best changes 999 times" in text for text in texts(play.you.means))


def test_tiny_rewards_get_an_axis_of_their_own_size(play):
    play.start(0, 1, 0, 1, problem={"arms": 2, "spread": 1e-4, "noise": 1e-4})
    for chart in (play.you.payouts, play.agents.chart, play.view.findChild(TotalsChart)):
        assert not [text for text in texts(chart) if "…" in text]
        assert any(re.fullmatch(r"−?0\.000[125]", text) for text in texts(chart))
