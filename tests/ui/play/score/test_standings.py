def test_the_bright_bars_of_the_ranking_are_the_runs_that_did_worse(play):
    play.start(*range(10), budget=10)
    plot, yours = play.view.panels.debrief.ranks.described(), play.session.game.you.regret
    assert [line.x[0] for line in plot.lines] == [plot.x.stressed[0][0]] == [yours]
    assert len(plot.boxes) == 6
    for bars in plot.boxes:
        assert (((bars.left + bars.right) / 2 > yours) == (bars.opacity > 0.5)).all()
