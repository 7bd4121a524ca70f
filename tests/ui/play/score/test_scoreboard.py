"""The race, the rivals' cover, and what a ranking says about how it was earned."""


def test_the_first_screen_has_no_debrief_or_replay(play):
    panels = play.view.panels
    assert not (panels.debrief.isVisible() or panels.run_banner.isVisible())


def test_the_race_folds_to_a_line_of_totals(play):
    race = play.view.panels.scoreboard
    play.start(0, 1, 0)
    play.playhead.seek(3)
    play.settle()
    race.set_folded(False)
    play.click(race.fold)
    play.until(lambda: race.height() == 38)
    stage = play.session.stage
    for rival in stage.rivals:
        total = stage.total(rival.track.history(3))
        assert f"{rival.name} {total}." in race.line.accessibleDescription()
    play.playhead.seek(2)
    assert "You have had 3 pulls, the agents 2." in race.line.accessibleDescription()
    play.click(race.fold)
    assert race.totals.isVisible()


def test_the_race_shows_each_arms_share(play):
    race = play.view.panels.scoreboard
    play.start(0, 1, 0, 0)
    race.show_shares(True)
    assert race.shares.isVisible()
    assert race.shares.accessibleDescription().startswith("You: arm 1 75 %, arm 2 25 %.")
