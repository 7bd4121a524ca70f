import re

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from banditlab.agents import BLIND_AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain.recording import explain
from banditlab.experiment import Experiment
from banditlab.testbed.single_runs.replay import replay
from banditlab.testbed.single_runs.run_story import RunStory


def more(play):
    menu = play.agents.picker.menu
    menu.aboutToShow.emit()
    return {
        action.text(): action
        for action in [*menu.actions(), *menu.findChildren(QMenu)[-1].actions()]
    }


def described(play):
    play.until(play.agents.chart.accessibleDescription)
    return play.agents.chart.accessibleDescription()


def test_the_sentence_and_formula_hold_the_steps_own_numbers(play):
    play.view.seek(14)
    play.until(lambda: play.agents.formula.latex)
    history = play.session.stage.rivals[0].track.history(14)
    arm = history.arms[-1]
    paid = history.paid_by(arm)
    old, new, count = paid[:-1].mean(), paid.mean(), len(paid)
    assert f"Arm {arm + 1} paid {paid[-1]:+.2f}" in play.agents.sentence.text()
    assert f"from {old:+.2f} to {new:+.2f}" in play.agents.sentence.text()
    worked = rf"{old:.2f} + \frac{{1}}{{{count}}}({paid[-1]:.2f} - {old:.2f}) = {new:.2f}"
    assert play.agents.formula.latex.endswith(worked)
    said = play.agents.formula.accessibleDescription()
    assert said.startswith(f"N becomes {count}, Q becomes Q plus 1 over N")
    assert f"Arm {arm + 1}: estimate {new:+.2f}, count {count}." in (described(play))


def test_every_agent_is_shown_in_every_phase_with_its_pseudocode(play):
    play.agents.code_toggle.setChecked(True)
    for kind in BLIND_AGENTS:
        play.start(problem={"rewards": "bernoulli", "arms": 3}, budget=12, agents=[{"kind": kind}])
        for phase in Phase:
            play.view.seek(9, phase)
            step, words = play.session.step, play.session.stage.words
            told, lines = (
                explain(step, phase, words, play.view.setup.names[0]),
                play.agents.pseudocode.lines,
            )
            assert play.agents.sentence.text() == told.sentence
            assert phase in [line.phase for line in lines]
            assert not [line for line in lines if line.value and line.phase > phase]
            play.agents.grab()
        play.until(lambda told=told: play.agents.formula.latex == told.formula)


def test_the_transport_moves_the_playhead(play):
    transport = play.agents.transport
    for button in (transport.step, transport.step, transport.step, transport.back):
        play.click(button)
    assert (play.view.step, play.playhead.phase) == (1, Phase.UPDATE)
    play.click(play.agents.transport.phases.buttons[1])
    assert play.playhead.phase is Phase.CHOOSE
    transport.scrubber.setValue(40)
    assert "Thompson: total" in (
        totals := play.view.panels.scoreboard.totals.accessibleDescription()
    )
    assert totals.count("after 39 steps") == 3
    transport.speed.menu().actions()[7].trigger()
    play.click(transport.play)
    play.until(lambda: not play.playhead.playing)
    assert play.view.step == 100


def test_agents_keep_pace_with_your_pulls_unless_told_not_to(play):
    play.click(play.agents.picker.all)
    play.pull(0, 1, 2)
    for lane, rival in zip(play.agents.lanes.lanes, play.session.stage.rivals, strict=True):
        assert f"arm {rival.track.steps[2].arm + 1}" in lane.sentence.text().lower()
    play.choose("agent.follow")
    play.pull(0)
    assert play.view.step == 3


def test_a_parameter_is_edited_in_place(play):
    play.pull(0, 1, 2)
    play.click(popover := play.agents.parameters)
    play.type(popover.form.fields["epsilon"].editor, "1")
    play.settle()
    assert "ε-greedy explores arm" in play.agents.sentence.text()
    assert (popover.text(), play.session.game.pulls) == ("ε = 1", (0, 1, 2))


def test_agents_are_added_refused_labelled_and_removed(play):
    refused = next(action for text, action in more(play).items() if text.startswith("Exp3"))
    assert not refused.isEnabled()
    assert "[0, 1]" in refused.text()
    more(play)["Gradient"].trigger()
    assert play.agents.picker.chips[3].isChecked()
    more(play)["Remove Gradient"].trigger()
    assert play.view.setup.names == ("ε-greedy", "UCB", "Thompson")
    play.start(problem={"drift": 0.1})
    assert play.agents.picker.warning.text().startswith("Wrong model")


def test_predicting_the_choice(play):
    play.session.show_agent(2)
    play.view.seek(9)
    play.agents.picker.questions["arm"].trigger()
    chart = play.agents.chart
    assert "most likely" in play.agents.sentence.text()
    assert "draw +" not in described(play)
    play.click(chart, chart.x_of(2), chart.plot.center().y())
    assert play.agents.sentence.text().startswith("Right: arm 3 had a chance of 77 %")
    assert "chance of this choice 77 %" in described(play)
    play.click(play.agents.answers.next)
    play.press("1")
    assert play.agents.sentence.text().startswith("No: arm 1")
    assert play.agents.answers.hint.text() == "1 of 2 right so far"
    assert play.session.game.pulls == ()


def test_predicting_the_estimate(play):
    play.agents.picker.questions["estimate"].trigger()
    answers = play.agents.answers
    play.type(answers.entry, "dunno")
    assert "dunno" in answers.hint.text()
    play.type(answers.entry, f"{play.session.step.reward:.2f}")
    assert play.agents.sentence.text().startswith("Right")
    assert play.session.game.pulls == ()
    play.click(play.agents.picker.all)
    assert play.playhead.pause_at is None


def test_a_what_if_leaves_a_ghost_and_can_be_undone(play):
    play.view.seek(5)
    play.click(popover := play.agents.what_if)
    assert play.window.geometry().right() >= popover.panel.geometry().right()
    play.click(popover.arms[9])
    play.settle()
    assert "You made it take arm 10" in play.agents.sentence.text()
    assert "first line" in play.view.panels.scoreboard.totals.accessibleDescription()
    play.click(popover)
    play.type(popover.form.fields["epsilon"].editor, "0.5")
    play.settle()
    assert play.session.step.before["epsilon"] == 0.5
    play.click(popover.reset)
    assert play.session.stage.rivals[0].ghost is None


def test_the_debrief_marks_an_agent_that_was_overruled(play):
    play.start(0, 1, budget=3)
    play.click(popover := play.agents.what_if)
    play.click(popover.arms[9])
    play.pull(2)
    debrief = play.view.panels.debrief
    told = debrief.standings.accessibleDescription()
    assert [word for word in told.split() if "*" in word] == ["ε-greedy*,"]
    assert debrief.earned.text().endswith("* Overruled by your what-if.")


def test_a_choice_left_automatic_names_what_it_comes_to(play):
    for rewards, shown in (("gaussian", "Gaussian (auto)"), ("bernoulli", "Beta (auto)")):
        play.start(0, problem={"rewards": rewards})
        play.session.show_agent(2)
        play.click(popover := play.agents.what_if)
        assert popover.form.fields["belief"].editor.currentText() == shown
        popover.panel.hide()


def test_a_true_mean_is_dragged_only_once_revealed(play, qtbot):
    play.start(0, 1, problem={"means": [1, 0]})
    chart = play.you.payouts

    def drag():
        chart.grab()
        start, end = (QPoint(round(chart.x_of(1)), round(chart.y_of(mean))) for mean in (0, 1.5))
        qtbot.mousePress(chart, Qt.MouseButton.LeftButton, pos=start)
        qtbot.mouseMove(chart, end)
        qtbot.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=end)
        return play.session.stage.machine.means[:, 1]

    assert not drag().any()
    play.click(play.view.bar.reveal)
    means = drag()
    assert means[1] == 0
    assert 1.4 < means[2] < 1.6
    chart.setFocus()
    play.press(Qt.Key.Key_Right, Qt.Key.Key_Up)
    assert play.session.stage.machine.means[2, 1] > means[2]


def test_a_testbed_run_is_watched_while_the_game_waits(play):
    play.pull(3)
    run = replay(Experiment(runs=4, steps=150), agent=1, run=2)
    play.view.show_replay(run, RunStory("", "", 0), 1)
    play.view.seek(150)
    assert play.session.ready
    assert (
        f"regret {run.regret[-1]:.2f}" in play.view.panels.scoreboard.totals.accessibleDescription()
    )
    play.press("1")
    play.click(play.view.panels.run_banner.leave)
    assert (play.session.game.pulls, play.view.step, play.view.revealed) == ((3,), 1, False)


def test_step_rests_on_the_choice_and_the_next_press_pays(play, themed):
    themed.set_reduced_motion(False)
    step, passed = play.agents.transport.step, []
    play.playhead.moved.connect(lambda: passed.append(play.playhead.phase))
    play.click(step)
    play.until(lambda: not play.playhead.sweeping)
    arm = play.session.step.arm + 1
    assert (passed, step.text()) == ([Phase.SCORE, Phase.CHOOSE], f"Pull arm {arm} →")
    assert "paid" not in play.agents.sentence.text()
    play.click(step)
    play.until(lambda: not play.playhead.sweeping)
    assert (play.view.step, passed) == (1, list(Phase))
    assert play.agents.sentence.text().startswith(f"Arm {arm} paid")
    play.pull(0, 0)
    play.until(lambda: not play.playhead.sweeping)
    assert (play.view.step, play.playhead.phase) == (2, Phase.CHOOSE)


def test_running_to_a_step_passes_through_others_and_stops_there(play, themed):
    themed.set_reduced_motion(False)
    passed = set()
    play.playhead.moved.connect(lambda: passed.add(play.view.step))
    play.session.pause_before(80, "scores", seconds=0.3)
    play.until(lambda: not play.playhead.sweeping)
    assert (play.view.step, play.session.veil) == (80, "scores")
    assert len(passed) > 2
    play.playhead.next_step()
    assert (play.playhead.phase, play.session.veil) == (Phase.CHOOSE, "")


def test_drawing_many_times_tallies_the_winners_and_changes_nothing(play):
    assert not play.agents.tally.isVisible()
    play.session.show_agent(2)
    play.view.seek(6, Phase.CHOOSE)
    step, tallies = play.session.step, []
    for _ in range(2):
        play.click(play.agents.tally)
        play.agents.grab()
        tallies.append(re.findall(r"won (\d+) draws", described(play)))
        assert sum(map(int, tallies[-1])) == 100
    assert tallies[0] != tallies[1]
    assert "probability matching" in play.agents.sentence.text()
    play.click(play.agents.transport.step)
    assert play.session.step is step
    assert "won" not in described(play)


def test_agents_of_one_kind_share_an_axis_side_by_side(play):
    play.start(agents=[{"kind": "epsilon-greedy", "initial": q} for q in (0, 5)])
    play.session.show_agent(None)
    for step in (0, 3, 40):
        play.view.seek(step)
        play.settle()
        play.view.grab()
        one, other = (lane.chart for lane in play.agents.lanes.lanes)
        assert [one.y_of(q) for q in (0, 1)] == [other.y_of(q) for q in (0, 1)]
