def described(play):
    play.until(play.agents.chart.accessibleDescription)
    return play.agents.chart.accessibleDescription()


def test_predicting_the_choice(play):
    play.session.show_agent(2)
    play.playhead.seek(9)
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
