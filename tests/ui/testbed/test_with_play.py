"""From a game to the testbed and back, and what the testbed shows to whom."""

from xml.etree import ElementTree

import numpy as np
import pytest

from banditlab import Experiment
from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.ui.play.view import PlayView
from banditlab.ui.testbed.export.report import Report

EPSILONS = [{"kind": "epsilon-greedy", "epsilon": epsilon} for epsilon in (0.1, 0, 0.01)]


def test_run_testbed_from_a_game_runs_its_problem(bed):
    play = bed.window.view(PlayView)
    play.session.begin(Game.new(Setup(story="routes", problem={"means": [35, 20]}, budget=30)))
    bed.window.show_view(play)
    bed.click(bed.window.run_button)
    bed.settle()
    experiment = bed.view.result.experiment
    assert bed.window.current is bed.view
    assert (experiment.problem.means, experiment.steps, experiment.runs) == ((-35, -20), 30, 2000)
    assert experiment.agents[0].initial == -30


def test_the_testbed_does_not_give_a_challenge_away(bed):
    challenge = Setup(problem={"means": [1, 2]}, challenge=True)
    bed.window.view(PlayView).session.begin(Game.new(challenge))
    bed.window.action("game.testbed").trigger()
    assert (bed.view.experiment, bed.view.result) == (Experiment(), None)


def test_an_agent_keeps_its_colour_and_its_worst_run_opens_where_it_went_wrong(bed):
    bed.show(agents=EPSILONS)
    session, play = bed.view.session, bed.window.view(PlayView)
    colours = session.scene.players
    session.remove_agent(0)
    bed.settle()
    assert [line.player for line in bed.lines()] == colours[1:]
    worst = int(session.whole_agents[0].per_run["regret"].argmax())
    with bed.qtbot.waitSignal(bed.view.run_opened, timeout=20_000) as opened:
        bed.view.open_run(0, worst)
    banner, story = play.panels.run_banner, opened.args[1]
    assert play.session.stage.rivals[0].player == colours[1]
    assert banner.title.text().startswith(
        f"Run {worst + 1} is the worst of 200 by ε-greedy (ε = 0)"
    )
    assert play.session.playhead.step == story.step > 0
    play.session.playhead.seek(90)
    bed.click(banner.go)
    assert play.session.playhead.step == story.step


@pytest.mark.parametrize("arms", [3, 40])
def test_the_bands_of_shares_fill_a_row_and_are_exported(bed, arms):
    bed.show(problem={"arms": arms}, agents=EPSILONS[:1], display={"chart": "shares"})
    patches, pulls = bed.plot_grid.plots[0].shown.patches, bed.view.result.agents[0].pulls
    heights = np.array([p.y[::-1][: len(pulls.steps)] - p.y[: len(pulls.steps)] for p in patches])
    assert heights.sum(axis=0) == pytest.approx(heights[:, 0].sum())
    assert heights[0] / heights.sum(axis=0) == pytest.approx(pulls.shares[0])
    svg = ElementTree.fromstring(Report(bed.view.result).encoded("svg"))
    assert "Best arm" in [part.text for part in svg.findall(".//{*}text")]


def test_the_projector_shows_no_tools_of_the_workshop(bed, themed):
    bed.show()
    tools = bed.view.status.progress, bed.view.bar.export
    assert all(tool.isVisible() for tool in tools)
    themed.set_presenter(True)
    assert not any(tool.isVisible() for tool in tools)
    bed.view.run()
    assert not bed.view.status.cancel_button.isVisible()
    bed.settle()
    assert not any(tool.isVisible() for tool in tools)


def test_trying_a_slider_on_a_preset_asks_nothing_and_loses_nothing(bed):
    bed.show()
    session = bed.view.session
    session.edit(tried := session.with_agent(0, session.experiment.agents[0].edit(epsilon=0.3)))
    assert not bed.view.modified
    assert bed.view.show_experiment(Experiment(runs=5))
    bed.window.action("testbed.previous").trigger()
    assert bed.view.experiment == tried
    assert bed.view.may_close()
