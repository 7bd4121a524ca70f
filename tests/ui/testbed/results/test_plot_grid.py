import itertools

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

import banditlab
from banditlab.players import players
from banditlab.ui.play.view import PlayView
from banditlab.ui.testbed.results import bar_plots
from banditlab.ui.testbed.results.chart_choices import CHART_NAMES

ODD = [
    {"runs": 1, "steps": 1},
    {"runs": 2, "steps": 3, "problem": {"means": [500, 500], "noise": 0}},
    {"runs": 3, "problem": {"arms": 300}},
    {"runs": 3, "problem": {"rewards": "adversarial"}},
    {"runs": 3, "steps": 20, "agents": [{"kind": "ucb", "label": "long " * 40}] * 32},
]


@pytest.mark.parametrize("changes", ODD)
def test_every_chart_copes_with_odd_experiments(bed, changes):
    bed.show(**changes)
    for chart, on in itertools.product(CHART_NAMES, (False, True)):
        bed.view.session.look(chart=chart, log_steps=on, log_regret=on, percentiles=on, bounds=on)
        bed.settle()
        assert bed.plot_grid.plots[0].accessibleDescription()
    assert (bed.window.width(), bed.window.height()) == (1280, 720)


def test_main_agents_keep_their_colours_and_others_do_not_take_them():
    kinds = ["gradient", "thompson", "ucb", "ucb"]
    found = players(banditlab.Experiment(agents=[{"kind": kind} for kind in kinds]).agents)
    assert found[1:3] == [3, 2]
    assert len({1, *found}) == 5


def test_bounds_are_ticked_or_greyed_and_never_flatten_the_curves(bed):
    bed.show(banditlab.load("ucb1-bound"), display={"chart": "regret"})
    bounds = bed.panel.chart_bar.bounds
    bed.click(bounds)
    assert "Not drawn" in bounds.boxes["Exp3 bound"].accessibleDescription()
    assert not bounds.boxes["Exp3 bound"].isEnabled()
    bed.click(bounds.boxes["UCB1 bound"], pos=QPoint(10, 10))
    bounds.panel.hide()
    bed.settle()
    (bound,) = bed.lines("bound")
    assert bound.y[-1] == pytest.approx(8 * np.log(100) * 7.5 + (1 + np.pi**2 / 3) * 0.6)
    assert bed.plot_grid.plots[0].shown.y.high < 2 * max(line.y.max() for line in bed.lines())


def test_on_log_axes_the_band_still_lies_around_its_curve(bed, themed):
    display = {"chart": "regret", "log_steps": True, "log_regret": True, "percentiles": True}
    bed.show(agents=[{"kind": "epsilon-greedy"}], display=display)
    reader, agent = bed.plot_grid.plots[0], bed.view.result.agents[0]
    low, high = agent.spread.percentiles["regret"][29]
    image, step = reader.grab().toImage(), agent.spread.steps[29]

    def is_blank(y):
        colours = (
            image.pixelColor(reader.frame.point(step, y).toPoint() + QPoint(0, d)) for d in (0, 1)
        )
        return themed.colour("surface") in colours

    assert [is_blank(y) for y in (low / 1.2, low * 1.2, high / 1.2, high * 1.2)] == [
        True,
        False,
        False,
        True,
    ]
    assert reader.listDataItems()[0].getData()[1][-1] == pytest.approx(np.log10(agent.regret.mean))
    assert "10th to 90th percentile" in bed.panel.key.text()


def test_the_crosshair_reads_values_by_pointer_and_keyboard(bed):
    bed.show()
    reader = bed.chart("Regret")
    bed.qtbot.mouseMove(reader.viewport(), reader.frame.point(40, 5).toPoint())
    bed.press(Qt.Key.Key_Right, reader)
    values = {name: value for name, value, _ in reader.readout()}
    assert values["Step"] == "41"
    assert float(values["UCB"]) == pytest.approx(bed.lines()[1].y[40], rel=1e-3)


def test_legend_enlarge_zoom_and_reset(bed):
    bed.show()
    bed.click(bed.panel.legend.chips[1])
    bed.click(bed.plot_grid.plots[2].resize_button)
    bed.settle()
    reader = bed.plot_grid.plots[0]
    assert reader.shown.title == "Cumulative regret"
    assert [line.tag for line in bed.lines()] == ["ε-greedy", "Thompson"]
    at, none = reader.frame.area.center(), Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(
        at,
        reader.viewport().mapToGlobal(at),
        QPoint(),
        QPoint(0, 360),
        Qt.MouseButton.NoButton,
        none,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(reader.viewport(), wheel)
    assert reader.zoomed
    bed.click(reader.reset_button)
    assert not reader.zoomed
    bed.click(reader.resize_button)
    assert bed.view.experiment.display.chart == "overview"


def opened_run(bed, action):
    with bed.qtbot.waitSignal(bed.view.run_opened, timeout=20_000) as opened:
        action()
    assert bed.window.current.name == "Play"
    return opened.args[0]


def test_one_click_leads_back_from_a_run_to_the_testbed(bed):
    bed.show()
    result, play = bed.view.result, bed.window.view(PlayView)
    opened_run(bed, lambda: bed.click(bed.plot_grid.figures.comparer.run_buttons["best"]))
    assert not play.bar.machine.seed.isVisible()
    bed.click(play.panels.run_banner.to_testbed)
    assert bed.window.current is bed.view
    assert bed.view.result is result
    assert not play.session.replaying


def test_a_per_cent_sign_stays_on_the_line_of_its_number(bed):
    bed.show()
    for words in (bed.plot_grid.figures.comparer.verdict.text(), bed.panel.key.text()):
        assert words.count("%") == words.count("\N{NO-BREAK SPACE}%") > 0


def test_worst_opens_exactly_the_run_that_was_counted(bed):
    bed.show()
    comparer, counted = bed.plot_grid.figures.comparer, bed.view.result.agents[1].per_run
    bed.pick(comparer.watched, "UCB")
    found = opened_run(bed, lambda: bed.click(comparer.run_buttons["worst"]))
    assert found.regret[-1] == pytest.approx(counted["regret"].max())
    assert np.mean([s.reward for s in found.steps]) == pytest.approx(counted["reward"][found.run])


def test_a_bar_opens_one_of_its_runs(bed):
    bed.show()
    reader = bed.chart("Histogram")
    spot = reader.shown.spots[-3]
    at = reader.frame.point((spot.left + spot.right) / 2, spot.bottom + 0.1).toPoint()
    found = opened_run(bed, lambda: bed.click(reader.viewport(), pos=at))
    assert found.label == "Thompson"
    assert spot.left <= found.regret[-1] <= spot.right


def test_the_comparison_follows_the_chosen_pair(bed):
    bed.show()
    comparer = bed.plot_grid.figures.comparer
    bed.pick(comparer.second, "Thompson")
    assert comparer.verdict.text().startswith("Yes. Thompson had")


def test_bars_by_rank_add_up_to_the_regret(bed):
    bed.show(agents=[{"kind": "ucb"}])
    total = sum(float(note.text) for note in bed.chart("By rank").shown.notes)
    assert total == pytest.approx(bed.view.result.agents[0].regret.mean, abs=0.5)


def test_on_equal_arms_winners_are_called_false_positives(bed):
    bed.show(banditlab.load("ab-equal-arms"), steps=600)
    share = bed.view.result.agents[0].figures["named-winner"].mean
    assert (
        f"False positive in {100 * share:.1f} %" in bed.plot_grid.plots[0].accessibleDescription()
    )


@pytest.mark.parametrize(
    ("named", "shown"), [(367, ["18.4 %", "81.6 %"]), (369, ["18.5 %", "81.5 %"])]
)
def test_the_shares_of_verdicts_add_up_when_they_end_in_a_half(bed, monkeypatch, named, shown):
    monkeypatch.setattr(bar_plots, "verdicts", lambda _: (0, named / 2000, 1 - named / 2000))
    bed.show(banditlab.load("ab-equal-arms"), steps=600)
    assert [note.text for note in bed.plot_grid.plots[0].shown.notes[:2]] == shown


def test_the_list_of_charts_says_when_reward_is_a_running_average(bed):
    for running, name in (True, "Average reward"), (False, "Reward"):
        bed.show(display={"chart": "reward", "running_average": running})
        assert bed.panel.chart_bar.picker.currentText() == name


def test_options_without_an_effect_on_the_chart_are_greyed(bed):
    bed.show()
    bed.chart("Reward")
    options = bed.menu_of(bed.panel.chart_bar.options)
    assert [name for name, action in options.items() if not action.isEnabled()] == ["Log regret"]
    options["Running average"].trigger()
    bed.settle()
    assert (bed.lines()[0].y == bed.view.result.agents[0].curves["average"].mean).all()
