import pytest


def test_agents_side_by_side_share_one_axis_whatever_came_before(play):
    for agents in ([{"kind": "epsilon-greedy"}], [{"kind": "epsilon-greedy"}] * 2):
        play.start(agents=agents)
        play.session.show_agent(None)
        for step in (40, 42, 60):
            play.playhead.seek(step)
            assert len({lane.chart._span for lane in play.agents.lanes.lanes}) == 1


def test_agents_of_one_kind_share_an_axis_side_by_side(play):
    play.start(agents=[{"kind": "epsilon-greedy", "initial": q} for q in (0, 5)])
    play.session.show_agent(None)
    for step in (0, 3, 40):
        play.playhead.seek(step)
        play.settle()
        play.view.grab()
        one, other = (lane.chart for lane in play.agents.lanes.lanes)
        assert [one.y_of(q) for q in (0, 1)] == [other.y_of(q) for q in (0, 1)]


def test_fitted_lines_side_by_side_share_their_axis(play):
    play.start(problem={"rewards": "linear"})
    play.session.show_agent(None)
    play.playhead.seek(20)
    play.view.grab()
    scales = [lane.chart.scale for lane in play.agents.lanes.lanes]
    # Each lane adds room for its own size of labels, equally at both ends.
    middles = [(scale.low + scale.high) / 2 for scale in scales]
    assert middles == pytest.approx([middles[0]] * 3)
