from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSizeF

from banditlab.agents.base import Phase
from banditlab.ui.charts import drawing as d
from banditlab.ui.charts.export import Picture
from banditlab.ui.charts.parts import axes
from banditlab.ui.play.agent.stage.drawing import Drawing
from banditlab.ui.play.agent.stage.labeller import Labeller

ROOM = QRectF(0, 0, 1200, 560)


@pytest.mark.parametrize("kind", ["epsilon-greedy", "ucb", "softmax"])
def test_no_label_covers_the_move_of_an_update_or_a_true_mean(play, monkeypatch, kind):
    play.start(problem={"arms": 4}, agents=[{"kind": kind}])
    places, place = [], Labeller._place
    monkeypatch.setattr(Labeller, "_place", lambda *to: places.append(place(*to)) or places[-1])
    for moment in play.moments(range(5, 20), [Phase.UPDATE]):
        moment = replace(moment, truth=play.session.stage.machine.means[0])
        drawing, arm = Drawing(moment, ROOM.size()), moment.arm
        places.clear()
        Picture(ROOM.size(), drawing.paint).encoded("svg")
        name = "probability" if kind == "softmax" else "estimate"
        old, new = (drawing.y_of(getattr(p, name)[arm]) for p in (moment.before, moment.picture))
        marks = [QRectF(drawing.x_of(arm), min(old, new), 1, abs(new - old) + 0.1)]
        for other, mean in enumerate([] if kind == "softmax" else moment.truth):
            marks.append(QRectF(drawing.x_of(other) - 30, drawing.y_of(mean) - 3, 60, 6))
        assert places[0]
        assert not any(label.intersects(mark) for label in places if label for mark in marks)


@pytest.mark.parametrize("kind", ["epsilon-greedy", "gradient"])
def test_in_a_narrow_chart_the_key_lies_between_the_wheel_and_the_columns(play, kind):
    play.start(agents=[{"kind": kind}])
    (moment,) = play.moments([3], [Phase.CHOOSE])
    drawing = Drawing(moment, QSizeF(280, 400))
    assert drawing._wheel.bottom() < drawing.key_room.top()
    assert drawing.key_room.bottom() < drawing.plot.top()


@pytest.mark.parametrize("width", [560, 700, 899, 900])
@pytest.mark.parametrize("kind", ["linucb", "linear-thompson", "binned-ucb"])
def test_the_key_of_a_game_with_a_context_names_the_gold_line(play, monkeypatch, kind, width):
    play.start(story="routes", problem={"rewards": "linear"}, agents=[{"kind": kind}])
    (moment,) = play.moments([8], [Phase.UPDATE])
    drawing = Drawing(replace(moment, truth=np.zeros(4)), size := QSizeF(width, 400))
    places = {}
    monkeypatch.setattr(d, "text", lambda _, place, words, *a, **k: places.update({words: place}))
    Picture(size, drawing.paint).encoded("svg")
    assert places["the best there"].bottom() < drawing.plot.top()


def test_the_lowest_tick_keeps_clear_of_the_name_of_the_first_row(play, monkeypatch):
    play.start(agents=[{"kind": "thompson"}])
    (moment,) = play.moments([5], [Phase.CHOOSE])
    gaps, size = [], QSizeF(800, 380)

    def measure(_, plot, scale, ticks):
        gaps.append(plot.bottom() - scale(ticks[0][0]))

    monkeypatch.setattr(axes, "value_axis", measure)
    for low in np.linspace(-4, -3.4, 25):
        Picture(size, Drawing(moment, size, machines=False, span=(low, 3)).paint).encoded("svg")
    assert min(gaps) >= 4
