import importlib
import pkgutil

import pytest
from PySide6.QtGui import QGuiApplication

from banditlab import ui
from banditlab.ui.charts.canvas import Canvas, ChartWidget
from banditlab.ui.charts.interactive.interactive_plot import InteractivePlot

NO_CHARTS = {"ContextStrip", "Pseudocode", "TimelineKey", "TotalsLine", "TownMap"}


def descendants(kind):
    return {kind, *(one for child in kind.__subclasses__() for one in descendants(child))}


def test_whatever_paints_a_chart_is_a_chart_widget(qapp):
    for module in pkgutil.walk_packages(ui.__path__, "banditlab.ui."):
        importlib.import_module(module.name)
    others = descendants(Canvas) - descendants(ChartWidget) - {Canvas}
    assert {kind.__name__ for kind in others} == NO_CHARTS


@pytest.mark.parametrize("make", [lambda: ChartWidget("Empty"), InteractivePlot])
def test_a_chart_widget_saves_and_copies_its_picture(qtbot, themed, reply, tmp_path, make):
    qtbot.addWidget(chart := make())
    chart.resize(400, 300)
    copy, *saves = chart.actions()[:4]
    QGuiApplication.clipboard().clear()
    copy.trigger()
    assert QGuiApplication.clipboard().image().width() > 800
    for save, (kind, start) in zip(
        saves, {"png": b"PNG", "svg": b"xml", "pdf": b"PDF"}.items(), strict=True
    ):
        reply(path := tmp_path / f"chart.{kind}")
        save.trigger()
        assert start in path.read_bytes()[:8]
