import csv
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QApplication

import banditlab
from banditlab.testbed.script import as_python
from banditlab.ui.testbed.export.report import Report

LABELS = ["=1+1", "<b>x</b> & y"]
AGENTS = [{"kind": "ucb", "label": label} for label in LABELS]


def export(bed, name, path):
    bed.answer(path)
    bed.menu_of(bed.view.bar.export)[name].trigger()
    bed.qtbot.waitUntil(path.exists)
    return path


def test_figures_are_white_and_carry_labels_axes_and_settings(bed, themed, tmp_path):
    themed.set_mode("dark")
    bed.show(agents=AGENTS, seed=5, problem={"noise": 2})
    image = QImage(str(export(bed, "Figure as PNG…", tmp_path / "f.png")))
    assert (image.width(), image.pixelColor(1, 1).name()) == (1800, "#ffffff")
    assert export(bed, "Figure as PDF…", tmp_path / "f.pdf").read_bytes().startswith(b"%PDF")
    svg = ElementTree.parse(export(bed, "Figure as SVG…", tmp_path / "f.svg"))
    text = "".join(part.text for part in svg.findall(".//{*}text"))
    for words in (*LABELS, "Step", "Regret", "seed 5", "noise = 2", "95 %"):
        assert words in text


def test_no_text_of_an_svg_is_clipped_away_or_cut_into_pieces(themed):
    svg = ElementTree.fromstring(Report(banditlab.run(runs=3, steps=9)).encoded("svg"))
    clips = {}
    for clip in svg.findall(".//{*}clipPath"):
        corners = np.array(re.findall(r"([-\d.]+),([-\d.]+)", clip[0].get("d")), float)
        clips[f"url(#{clip.get('id')})"] = corners.min(axis=0), corners.max(axis=0)
    seen = set()
    for clipped in svg.findall(".//{*}g[@clip-path]"):
        low, high = clips[clipped.get("clip-path")]
        for group in clipped:
            matrix = np.array(group.get("transform")[7:-1].split(","), float).reshape(3, 2)
            for text in group.findall("{*}text"):
                start = [float(text.get("x")), float(text.get("y")), 1] @ matrix
                assert ((low - 1 <= start) & (start <= high + 1)).all(), text.text
                seen.add(text.text)
    assert {"ε-greedy", "Cumulative regret", "Step"} <= seen


def test_the_caption_gives_the_settings_behind_a_label(themed):
    result = banditlab.run(runs=2, steps=2, agents=[{"kind": "ucb", "c": 0.7, "label": "mine"}])
    assert "“mine” is UCB (c = 0.7)." in Report(result).caption


def test_labels_stay_text_in_the_window_and_in_spreadsheets(bed, tmp_path):
    bed.show(agents=AGENTS, steps=4)
    assert [row[0] for row in bed.table()] == LABELS
    assert "&lt;b&gt;" in bed.panel.legend.chips[1].toolTip()
    bed.qtbot.keyClick(
        bed.plot_grid.figures.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier
    )
    pasted = [line.split("\t") for line in QGuiApplication.clipboard().text().splitlines()]
    QGuiApplication.clipboard().clear()
    assert [line[0] for line in pasted] == ["Agent", "'=1+1", LABELS[1]]
    with export(bed, "Numbers as CSV…", tmp_path / "n.csv").open(encoding="utf-8-sig") as file:
        assert [row["agent"] for row in csv.DictReader(file)] == ["'=1+1"] * 4 + [LABELS[1]] * 4


def test_the_clipboard_gets_the_figure_and_the_script(bed):
    bed.window.action("export.copy-figure").trigger()
    assert "run the testbed first" in bed.message()
    bed.show()
    bed.window.action("export.copy-figure").trigger()
    assert QGuiApplication.clipboard().image().width() == 1800
    bed.window.action("export.copy-script").trigger()
    assert QGuiApplication.clipboard().text() == as_python(bed.view.experiment)
    QGuiApplication.clipboard().clear()


def test_a_partial_result_says_so_in_its_caption(themed):
    reports = []
    banditlab.run(runs=5, steps=300, report=reports.append)
    assert Report(reports[0]).caption.startswith("Partial")


def test_a_failed_save_says_so(themed, tmp_path):
    with pytest.raises(banditlab.InputError, match="folder does not exist"):
        Report(banditlab.run(runs=2, steps=5)).save(tmp_path / "none" / "f.svg")


def terminal(*arguments):
    bare = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and not k.startswith("QT_")}
    command = [sys.executable, Path(__file__).parents[4] / "main.py", "run", "figure-2.2"]
    return subprocess.run([*command, *arguments], env=bare, capture_output=True, text=True)


def test_the_terminal_draws_with_no_display(tmp_path):
    ended = terminal("--runs", "200", "--steps", "20", "--figure", tmp_path / "f.PNG")
    assert (ended.returncode, ended.stderr) == (0, "")
    assert QImage(str(tmp_path / "f.PNG")).width() == 1800


def test_the_terminal_refuses_another_format_before_it_runs(tmp_path):
    ended = terminal("--figure", tmp_path / "f.gif")
    assert (ended.returncode, ended.stdout) == (2, "")
    assert ".png, .svg or .pdf" in ended.stderr


def test_a_plot_gives_a_picture_of_the_part_that_shows(bed):
    bed.show()
    plot = bed.chart("Regret")
    plot.box.setXRange(40, 50, padding=0)
    svg = ElementTree.fromstring(plot.picture().encoded("svg"))
    assert {"Cumulative regret", "UCB", "42"} <= {part.text for part in svg.findall(".//{*}text")}


def test_a_right_click_on_a_plot_opens_its_menu(bed):
    bed.show(runs=2, steps=5)
    offered, viewport = [], bed.chart("Regret").viewport()

    def read_menu():
        menu = QApplication.activePopupWidget()
        offered.extend(action.text() for action in menu.actions())
        menu.close()

    QTimer.singleShot(0, read_menu)
    at = viewport.rect().center()
    QApplication.sendEvent(viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    assert offered[:2] == ["Copy Picture", "Save Picture as PNG…"]


def test_the_shares_of_the_pulls_are_saved(bed, tmp_path):
    bed.show()
    with export(bed, "Shares of Pulls as CSV…", tmp_path / "s.csv").open(encoding="utf-8") as file:
        *_, last = csv.DictReader(file)
    pulls = bed.view.result.agents[-1].pulls
    assert (last["arm"], float(last["share"])) == (pulls.names[-1], pulls.shares[-1, -1])


def test_an_exam_picture_has_letters_and_no_agents_name_or_colour(bed, reply, themed, tmp_path):
    bed.show(runs=20, steps=50, display={"chart": "regret", "bounds": True})
    reply(tmp_path / "exam.svg")
    next(row for row in bed.chart("Regret").actions() if "Exam" in row.text()).trigger()
    svg = (tmp_path / "exam.svg").read_text(encoding="utf-8")
    texts = [part.text for part in ElementTree.fromstring(svg).findall(".//{*}text")]
    assert {"A", "B", "C"} <= set(texts)
    assert not [text for text in texts if re.search("UCB|Thompson|greedy", text)]
    assert not [player for player in (1, 2, 3) if themed.player(player).name() in svg]
