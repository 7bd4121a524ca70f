from banditlab.agents.base import Phase


def test_running_to_a_step_passes_through_others_and_stops_there(play, themed):
    themed.set_reduced_motion(False)
    passed = set()
    play.playhead.moved.connect(lambda: passed.add(play.playhead.step))
    play.session.pause_before(80, "scores")
    play.playhead.seek(0)
    passed.clear()
    play.playhead.run_to(80, Phase.SCORE, seconds=0.3)
    play.until(lambda: not play.playhead.sweeping)
    assert (play.playhead.step, play.session.veil) == (80, "scores")
    assert len(passed) > 2
    play.playhead.next_step()
    assert (play.playhead.phase, play.session.veil) == (Phase.CHOOSE, "")
