def test_a_route_is_taken_by_clicking_its_road(play):
    play.tell("routes")
    road = play.you.arms.town.road(3).pointAtPercent(0.5)
    play.click(play.you.arms.town, road.x(), road.y())
    minutes = -play.session.game.you.total
    assert play.session.game.pulls == (3,)
    assert play.you.tally.text() == f"1 of 100 trips    total {minutes:.1f} min"
    assert f"total {minutes:.1f} min" in play.view.panels.scoreboard.totals.accessibleDescription()
