import re
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from banditlab.agents.base import Phase
from banditlab.ui.charts.canvas import ChartWidget
from banditlab.ui.play.score.totals import TotalsChart


def words(svg):
    return " ".join(part.text for part in ElementTree.fromstring(svg).findall(".//{*}text"))


def test_every_chart_gives_a_picture_with_its_heading(play):
    play.start(0, 1, 0, 1, 0, budget=5, problem={"arms": 2, "drift": 0.1})
    panels, charts = play.view.panels, set()
    panels.scoreboard.set_folded(False)
    for control in (
        *panels.debrief.topics.buttons,
        panels.debrief.leave,
        panels.scoreboard.by_share,
    ):
        play.click(control)
        charts |= {chart for chart in play.view.findChildren(ChartWidget) if chart.isVisible()}
    assert len(charts) >= 10
    for chart in charts:
        assert "Copy Picture" in [action.text() for action in chart.actions()]
        heading, *rest = play.drawn(chart)
        assert heading.split() == chart.heading.split()  # it may have no-break spaces
        assert len(rest) > 3


def test_tiny_rewards_get_an_axis_of_their_own_size(play):
    play.start(0, 1, 0, 1, problem={"arms": 2, "spread": 1e-4, "noise": 1e-4})
    for chart in (play.you.payouts, play.agents.chart, play.view.findChild(TotalsChart)):
        assert not [text for text in play.drawn(chart) if "…" in text]
        assert any(re.fullmatch(r"−?0\.000[125]", text) for text in play.drawn(chart))


def test_export_saves_the_agent_and_stays_in_play(play, tmp_path):
    play.start(budget=30, agents=[{"kind": "ucb"}, {"kind": "thompson"}])
    play.playhead.seek(12, Phase.CHOOSE)
    play.with_dialog(play.window.action("export.picture-svg").trigger, tmp_path / "one.svg")
    assert "step 12" in words((tmp_path / "one.svg").read_bytes())
    play.session.show_agent(None)
    play.with_dialog(play.window.action("export.picture-svg").trigger, tmp_path / "all.svg")
    assert words((tmp_path / "all.svg").read_bytes()).count("step 12") == 2


def test_a_challenge_exports_nothing_of_its_agents(play, tmp_path):
    play.start(0, 1, challenge=True)
    play.with_dialog(play.window.action("export.picture-png").trigger, tmp_path / "mine.png")
    assert not QImage(str(tmp_path / "mine.png")).isNull()
    play.choose("export.slides")
    assert "out of sight" in play.message()


def test_a_chart_offers_its_picture_under_the_pointer(play):
    chart = play.agents.chart
    play.qtbot.mouseMove(play.view.you)
    play.qtbot.mouseMove(chart)
    play.until(lambda: chart.picture_menu.button and chart.picture_menu.button.isVisible())
    play.click(chart.picture_menu.button)
    menu = QApplication.activePopupWidget()
    assert {"Save Picture as PNG…", "Slides or Exam Picture…"} <= {a.text() for a in menu.actions()}
    menu.close()
    play.qtbot.mouseMove(play.view.you)
    play.until(chart.picture_menu.button.isHidden)


@pytest.mark.parametrize(
    "problem", [{}, {"rewards": "bernoulli", "drift": 0.1}, {"rewards": "linear"}]
)
def test_every_chart_can_be_painted_in_a_sliver(play, problem):
    play.view.panels.scoreboard.by_share.setChecked(True)
    play.start(0, 1, 1, budget=3, problem=problem)
    for chart in play.view.findChildren(ChartWidget):
        for size in (1, 1), (30, 300), (300, 30):
            chart.resize(*size)
            assert not chart.picture().image(1).isNull()
