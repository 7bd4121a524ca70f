from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QGuiApplication, QImage

from banditlab.lessons.figures import FIGURES
from banditlab.ui.charts.canvas import ChartView


@pytest.fixture
def chart(qtbot, themed):
    qtbot.addWidget(view := ChartView())
    view.show_chart(FIGURES["recency"]().chart())
    view.resize(400, 215)
    view.show()
    return view


def choose(chart, caption):
    next(action for action in chart.actions() if action.text() == caption).trigger()


def test_a_chart_is_saved_in_each_format(chart, reply, tmp_path):
    for kind in ("png", "svg", "pdf"):
        reply(tmp_path / f"chart.{kind}")
        choose(chart, f"Save Picture as {kind.upper()}…")
    assert QImage(str(tmp_path / "chart.png")).width() == 880
    assert (tmp_path / "chart.pdf").read_bytes().startswith(b"%PDF")
    texts = [part.text for part in ElementTree.parse(tmp_path / "chart.svg").findall(".//{*}text")]
    assert {"rewards", "Weight in the estimate", "Pull i (0 stands for Q₁)", "10"} <= set(texts)


def test_a_copy_from_a_dark_window_is_the_light_picture(chart, themed):
    light = chart.picture().image()
    themed.set_mode("dark")
    choose(chart, "Copy Picture")
    assert QGuiApplication.clipboard().image() == light
    assert light.pixelColor(1, 1).name() == "#ffffff"
    assert themed.dark


def test_another_suffix_is_refused(chart, reply, message, tmp_path):
    reply(tmp_path / "chart.bmp")
    choose(chart, "Save Picture as PNG…")
    assert ".png, .svg or .pdf" in message(chart)
    assert not list(tmp_path.glob("chart*"))
