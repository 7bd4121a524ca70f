from banditlab.experiment import Experiment
from banditlab.testbed.single_runs.replay import replay
from banditlab.testbed.single_runs.run_story import RunStory


def test_agents_keep_pace_with_your_pulls_unless_told_not_to(play):
    play.click(play.agents.picker.all)
    play.pull(0, 1, 2)
    for lane, rival in zip(play.agents.lanes.lanes, play.session.stage.rivals, strict=True):
        assert f"arm {rival.track.steps[2].arm + 1}" in lane.sentence.text().lower()
    play.choose("agent.follow")
    play.pull(0)
    assert play.playhead.step == 3


def test_a_testbed_run_is_watched_while_the_game_waits(play):
    play.pull(3)
    run = replay(Experiment(runs=4, steps=150), agent=1, run=2)
    play.view.show_replay(run, RunStory("", "", 0), 1)
    play.playhead.seek(150)
    assert play.session.ready
    assert (
        f"regret {run.regret[-1]:.2f}" in play.view.panels.scoreboard.totals.accessibleDescription()
    )
    play.press("1")
    play.click(play.view.panels.run_banner.leave)
    assert (play.session.game.pulls, play.playhead.step, play.session.stage.revealed) == (
        (3,),
        1,
        False,
    )


def test_undo_restart_and_new_machine(play):
    play.pull(0, 1, 2)
    paid = play.session.game.you.rewards.tolist()
    play.click(play.you.undo)
    assert (play.session.game.pulls, play.playhead.step) == ((0, 1), 2)
    play.click(play.you.restart)
    play.pull(0, 1, 2)
    assert play.session.game.you.rewards.tolist() == paid
    play.click(play.view.bar.new)
    assert play.view.bar.machine.seed.text() != "11"
    assert play.session.game.pulls == ()
    play.click(play.you.undo)
    assert play.session.game.you.rewards.tolist() == paid


def test_undo_stops_at_the_start_of_the_game_that_it_brought_back(play):
    play.pull(0)
    play.click(play.view.bar.new)
    play.pull(1)
    play.click(play.you.restart)
    play.choose("game.undo")
    play.choose("game.undo")
    assert (play.session.game.pulls, play.you.undo.isEnabled()) == ((), False)
    play.choose("game.previous")
    assert play.session.game.pulls == (0,)


def test_another_story_does_not_reuse_means_that_were_revealed(play):
    play.tell("trial")
    assert play.view.setup.seed == 11
    play.click(play.view.bar.reveal)
    play.tell("adverts")
    assert (play.view.setup.story, play.session.stage.revealed) == ("adverts", False)
    assert play.view.setup.seed != 11
