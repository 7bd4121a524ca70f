import subprocess
import sys
import weakref

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QProgressBar

import banditlab
from banditlab.own import consent
from banditlab.testbed.results import Outcome
from banditlab.testbed.slow_motion import first_results
from banditlab.testbed.tables import text_table
from banditlab.ui.testbed.results.curve_plots import curves
from banditlab.ui.testbed.results.status import time_left
from banditlab.ui.testbed.view import TestbedView
from banditlab.ui.testbed.view_state import ViewState

LONG = {"runs": 2000, "steps": 100_000}


def test_f5_runs_the_full_testbed_from_any_view(qtbot, window):
    view, steps_seen = window.view(TestbedView), []
    view.session.advanced.connect(lambda: steps_seen.append(view.result.progress))
    with qtbot.waitSignal(view.session.ended, timeout=60_000) as ended:
        qtbot.keyClick(window, Qt.Key.Key_F5)
        bar = window.findChild(QProgressBar, "testbed-progress")
        assert bar.isVisible()
        assert bar.value() < bar.maximum()
    assert window.current is view
    assert bar.value() == bar.maximum()
    assert 0 < min(steps_seen) < 1
    assert [agent.runs for agent in ended.args[0].agents] == [2000] * 3
    qtbot.waitUntil(lambda: view.settled, timeout=60_000)
    assert [len(r.listDataItems()) for r in view.panels.results.plot_grid.plots] == [3, 3, 3]


def test_f5_runs_the_open_file_and_shows_the_engines_figures(bed, tmp_path):
    path = tmp_path / "mine.toml"
    text = 'runs = 30\nsteps = 40\n[problem]\nrewards = "Bernoulli"\n[[agents]]\nkind = "ucb"'
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert bed.window.documents.open(path)
    assert bed.panel.start_button.isVisible()
    bed.press(Qt.Key.Key_F5)
    bed.settle()
    expected = banditlab.run(path)
    assert bed.table() == text_table(expected)[1]
    assert (bed.lines(plot=2)[0].y == expected.agents[0].curves["regret"].mean).all()


def test_a_bad_file_leaves_the_open_work_alone(bed, tmp_path):
    bed.show()
    before, path = bed.view.result, tmp_path / "bad.toml"
    path.write_text('[[agents]]\nkind = "epsilon-greedy"\nepsilon = 2')
    assert not bed.window.documents.open(path)
    assert "agents[1].epsilon: must be a number from 0 to 1" in bed.message()
    assert bed.view.result is before


def start_long_run(bed):
    bed.show(run=False, **LONG)
    bed.press(Qt.Key.Key_F5)
    bed.qtbot.waitUntil(lambda: bed.view.result.progress > 0, timeout=20_000)


def test_cancelled_results_are_marked_partial(bed):
    start_long_run(bed)
    bed.click(bed.view.status.cancel_button)
    bed.settle()
    assert bed.view.result.partial
    assert bed.panel.extent.isVisible()
    assert bed.panel.extent.text().startswith("Partial: 2000 of 2000 runs")
    assert bed.view.status.progress.value() < bed.view.status.progress.maximum()


def test_another_experiment_never_gets_the_running_ones_result(bed):
    start_long_run(bed)
    bed.press(Qt.Key.Key_F5)
    bed.show(run=False)
    bed.qtbot.wait(150)
    assert bed.view.result is None


def test_starting_and_cancelling_leaves_nothing_behind(bed):
    bed.show(run=False, **LONG)
    curves, parts = [], []
    for _ in range(4):
        bed.press(Qt.Key.Key_F5)
        bed.qtbot.waitUntil(lambda: bed.view.result.progress > 0, timeout=20_000)
        bed.view.session.cancel()
        bed.settle()
        if not curves:
            bed.view.autosave.keep()
        curves.append(weakref.ref(bed.view.result.agents[0].curves["regret"].mean.base))
        parts.append(len(bed.view.findChildren(QObject)))
    assert [curve() is None for curve in curves] == [True, True, True, False]
    assert len(set(parts)) == 1


def test_closing_mid_run_ends_the_worker(bed):
    start_long_run(bed)
    assert bed.window.close()
    assert not bed.view.session.running


def test_an_error_on_the_worker_becomes_a_message(bed, tmp_path):
    path = tmp_path / "broken.py"
    path.write_text("1 / 0")
    consent.allow(path)
    bed.show(agents=[{"kind": "python", "file": str(path)}], run=False)
    bed.press(Qt.Key.Key_F5)
    assert "ZeroDivisionError" in bed.message()
    bed.show()
    assert not bed.view.result.partial


def test_a_preset_runs_with_its_caption_and_chart(bed):
    assert "The textbook" in bed.menu_of(bed.view.bar.presets)
    preset = banditlab.load("figure-2.1")
    bed.window.action("preset.figure-2.1").trigger()
    bed.settle()
    assert bed.panel.caption.text() == preset.caption
    assert len(bed.plot_grid.plots[0].shown.patches) == 10
    assert not bed.view.result.partial


def test_slow_motions_first_stages_have_no_bands():
    experiment = banditlab.Experiment(runs=30, steps=10)
    scenes = [ViewState(experiment, stage) for stage in first_results(experiment)]
    banded = {scene.runs: bool(curves(scene, "regret").lines[0].band) for scene in scenes}
    assert banded == {1: False, 2: False, 5: False, 20: True}


def test_slow_motion_starts_with_one_run_and_ends_on_the_fast_numbers(bed):
    bed.show(runs=2)
    fast = bed.table()
    bed.click(bed.view.bar.slow_motion)
    bed.qtbot.waitUntil(lambda: bed.panel.extent.text() == "One run", timeout=20_000)
    bed.settle()
    assert bed.table() == fast


def test_each_stage_of_slow_motion_reaches_the_plots_and_the_table(bed):
    bed.show(runs=3)
    stages = first_results(bed.view.experiment)
    bed.click(bed.view.bar.slow_motion)
    for stage in stages:
        bed.qtbot.waitUntil(lambda s=stage: bed.table() == text_table(s)[1], timeout=20_000)
        drawn = [line.y.tolist() for line in bed.lines(plot=2)]
        assert drawn == [agent.curves["regret"].mean.tolist() for agent in stage]
    assert len(stages) == 2


def test_getting_ready_out_of_sight_leaves_no_curves_behind(qtbot, window):
    view = window.view(TestbedView)
    qtbot.waitUntil(lambda: view.settled, timeout=60_000)
    plots = view.panels.results.plot_grid.plots
    assert plots[2].shown.title == "Cumulative regret"
    assert [plot.shown.lines for plot in plots] == [()] * 3
    assert view.result is None
    assert not view.isVisible()


def test_a_long_run_shows_its_own_agents_and_growing_curves(bed):
    bed.view.session.edit(banditlab.Experiment(agents=[{"kind": "gradient"}], **LONG))
    bed.press(Qt.Key.Key_F5)
    bed.qtbot.waitUntil(lambda: bool(bed.lines()), timeout=20_000)
    first = len(bed.lines()[0].y)
    bed.qtbot.waitUntil(lambda: len(bed.lines()[0].y) > first, timeout=20_000)
    assert [row[0] for row in bed.table()] == list(bed.view.experiment.labels)
    assert bed.view.session.running


@pytest.mark.parametrize(
    ("progress", "seconds", "text"),
    [(0.1, 0.1, ""), (0.2, 2, "8 s left"), (0.01, 3, "5 min left"), (0, 5, "")],
)
def test_time_left(progress, seconds, text):
    assert time_left(Outcome(banditlab.Experiment(), progress, seconds)) == text


def test_start_up_does_not_import_pyqtgraph():
    code = "import sys, banditlab.ui.application; sys.exit('pyqtgraph' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_cancel_is_offered_only_while_something_runs(bed):
    cancel = bed.window.action("testbed.cancel")
    bed.show(run=False)
    assert not cancel.isEnabled()
    bed.view.run()
    assert cancel.isEnabled()
    bed.settle()
    assert not cancel.isEnabled()
