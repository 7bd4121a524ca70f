import re

from banditlab.agents import BLIND_AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain.recording import explain


def described(play):
    play.until(play.agents.chart.accessibleDescription)
    return play.agents.chart.accessibleDescription()


def test_the_sentence_and_formula_hold_the_steps_own_numbers(play):
    play.playhead.seek(14)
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
            play.playhead.seek(9, phase)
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


def test_drawing_many_times_tallies_the_winners_and_changes_nothing(play):
    assert not play.agents.tally.isVisible()
    play.session.show_agent(2)
    play.playhead.seek(6, Phase.CHOOSE)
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
