import pytest
from PySide6.QtGui import QGuiApplication

from banditlab.lessons.figures import FIGURES


@pytest.mark.parametrize("kind", FIGURES)
def test_a_figure_follows_each_control_to_its_ends(desk, kind):
    view = desk.open(f'## P\n```figure\nkind = "{kind}"\n```').views[0]
    assert view.sliders or view.buttons
    for name, slider in view.sliders.items():
        limits = view.figure.parameters()[name]
        for stop, end in ((0, limits.minimum), (slider.maximum(), limits.maximum)):
            slider.setValue(stop)
            assert getattr(view.figure, name) == end
            assert view.caption.text() == view.figure.chart().caption
            view.grab()
    for name, control in view.buttons.items():
        desk.click(control).click(control)
        assert getattr(view.figure, name) == 2
    view.view.actions()[-1].trigger()
    assert QGuiApplication.clipboard().text() == view.figure.chart().as_columns()


def test_a_belief_glides_to_its_new_shape(desk, themed):
    figure = desk.open('## P\n```figure\nkind = "beta"\n```').views[0]
    themed.set_reduced_motion(False)
    figure.buttons["successes"].click()
    assert figure.view.chart.lines[0].y.max() < 1.9
    desk.qtbot.waitUntil(lambda: figure.view.chart.lines[0].y.max() > 1.98)
