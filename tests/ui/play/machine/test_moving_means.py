from xml.etree import ElementTree

import numpy as np
import pytest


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
    assert any("The best changes 999 times" in text for text in play.drawn(play.you.means))


def test_moving_means_are_drawn_over_time_once_revealed(play):
    play.start(0, problem={"switch_every": 10})
    assert not play.you.means.isVisible()
    play.click(play.view.bar.reveal)
    assert play.you.means.isVisible()
    play.you.chart_choice.menu().actions()[1].trigger()
    assert play.you.payouts.isVisible()


def test_a_gold_number_stands_where_its_route_is_the_best(play):
    play.tell("routes", context=True)
    play.session.reveal(True)
    level, slope = play.session.stage.machine.weights
    badges = play.you.means.described().badges
    assert sorted(badge.arm for badge in badges) == [0, 1, 2, 3]
    assert sum(badge.best for badge in badges) > 1
    for badge in badges:
        assert {(level + slope * x).argmax() == badge.arm for x in badge.x} == {badge.best}
