import itertools

import pytest
from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider

import banditlab
from banditlab.lessons.format.scenes import Show
from banditlab.presets import preset_paths
from banditlab.ui.work.scene_view import Cue

BESIDE_A_LESSON = 870


def assert_nothing_is_cut_off(bed):
    plot_grid, figures = bed.plot_grid, bed.plot_grid.figures
    parts = [p for p in (*plot_grid.plots, figures.table, figures.comparer) if p.isVisible()]
    boxes = [QRect(part.mapTo(plot_grid, part.rect().topLeft()), part.size()) for part in parts]
    assert all(plot_grid.rect().contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in itertools.combinations(boxes, 2))
    if (verdict := figures.comparer.verdict).isVisible():
        assert verdict.height() >= verdict.heightForWidth(verdict.width())
    if figures.table.isVisible() and not plot_grid.figures_alone:
        assert not figures.table.horizontalScrollBar().maximum()
    assert (bed.window.width(), bed.window.height()) == (1280, 720)


def test_every_preset_draws_and_fits_even_beside_a_lesson(bed):
    for name in preset_paths():
        preset = banditlab.load(name)
        steps = 600 if preset.asks_for_winners else 30
        changes = getattr(preset.problem, "changes", None)
        bed.show(preset, runs=3, steps=preset.steps if changes else steps)
        plot = bed.plot_grid.plots[0].shown
        assert plot.lines or plot.patches, name
        for width in (1280, BESIDE_A_LESSON):
            bed.view.setMaximumWidth(width)
            bed.settle()
            assert_nothing_is_cut_off(bed)


@pytest.mark.parametrize("presenter", [False, True])
def test_what_does_not_fit_is_one_click_away(bed, themed, presenter):
    bed.show(banditlab.load("figure-2.2"))
    figures, swap = bed.plot_grid.figures, bed.panel.figures_button
    assert (figures.comparer.isVisible(), swap.isVisible()) == (True, False)
    bed.view.setMaximumWidth(BESIDE_A_LESSON)
    themed.set_presenter(presenter)
    bed.settle()
    assert_nothing_is_cut_off(bed)
    assert not figures.comparer.isVisible()
    bed.click(swap)
    assert_nothing_is_cut_off(bed)
    assert figures.comparer.isVisible()
    assert not any(map(figures.table.isColumnHidden, range(4)))
    bed.click(swap)
    assert all(reader.isVisible() for reader in bed.plot_grid.plots)


@pytest.mark.parametrize(("presenter", "size"), [(False, (610, 480)), (True, (580, 500))])
def test_it_fits_beside_a_lesson_on_the_smallest_screen(bed, themed, presenter, size):
    themed.set_presenter(presenter)
    bed.show(banditlab.load("figure-2.2"))
    bed.view.enter_scene(Cue(bed.view.experiment, Show()))
    bed.view.setMaximumSize(*size)
    bed.settle()
    least = bed.view.minimumSizeHint()
    assert least.boundedTo(bed.view.maximumSize()) == least
    assert_nothing_is_cut_off(bed)


def test_the_settings_give_way_to_the_plots_when_room_is_short(bed, themed):
    bed.show()
    themed.set_presenter(True)
    bed.view.setMaximumWidth(770)
    bed.settle()
    assert bed.panel.width() > 1.5 * bed.editor.width()


def test_the_user_or_a_lesson_can_put_the_settings_away(bed):
    bed.show()
    for shown in (False, True):
        bed.press(Qt.Key.Key_F9)
        assert bed.editor.isVisible() == shown
    bed.view.enter_scene(Cue(bed.view.experiment, Show(hide=("settings", "table"))))
    bed.press(Qt.Key.Key_F9)
    bed.settle()
    hidden = bed.editor, bed.view.bar.fold, bed.plot_grid.figures, bed.panel.figures_button
    assert not any(part.isVisible() for part in hidden)


def test_tab_goes_through_the_view_in_reading_order_and_out_again(bed):
    bed.show(agents=[{"kind": "ucb"}])
    bed.unfold("size")
    bed.window.run_button.setFocus()
    names = []
    for _ in range(60):
        bed.press(Qt.Key.Key_Tab, bed.window.focusWidget())
        if bed.window.focusWidget() is bed.window.run_button:
            break
        names.append(bed.window.focusWidget().accessibleName())
    landmarks = ["Problem", "Runs", "Seed", "Add agent", "Optimism", "Optimism slider", "Bounds"]
    landmarks += ["Reward at each step", "Cumulative regret", "Watch the best run", "Presets"]
    assert [name for name in names if name in landmarks] == landmarks


def test_every_control_has_a_name(bed):
    bed.show(banditlab.load("figure-2.6"), runs=2, steps=5)
    for name in bed.editor.sections:
        bed.unfold(name)
    for kind in (QAbstractButton, QComboBox, QLineEdit, QSlider):
        controls = [*bed.view.findChildren(kind), *bed.view.toolbar.findChildren(kind)]
        assert not [c for c in controls if c.isVisible() and not c.accessibleName()]


def test_names_that_are_cut_short_can_be_told_apart(bed):
    name = "An agent with a very long name, longer than any chip, column or box: number"
    bed.show(agents=[{"kind": "ucb", "label": f"{name} {n}"} for n in (1, 2)], runs=2, steps=5)
    table = bed.plot_grid.figures.table
    for shown in (
        [table.shown_name(row) for row in (0, 1)],
        [chip.text() for chip in bed.panel.legend.chips],
        [card.fold.toggle.text() for card in bed.editor.cards if card.isVisible()],
    ):
        assert [text[-2:] for text in shown] == ["…1", "…2"]


def test_the_rehearsal_leaves_nothing_to_see_and_the_first_run_fills_every_plot(bed):
    bed.plot_grid.rehearse()
    bed.settle()
    assert all(plot.isHidden() and not plot.shown.lines for plot in bed.plot_grid.plots)
    bed.click(bed.panel.start_button)
    bed.settle()
    for number, plot in enumerate(bed.plot_grid.plots):
        assert plot.isVisible()
        assert [len(line.y) for line in bed.lines(plot=number)] == [1000] * 3


def test_a_plot_that_appears_is_painted_once(bed):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            painted.extend([watched] * (event.type() == QEvent.Type.Paint))
            return False

    bed.show(banditlab.Experiment(), runs=200, steps=30)
    bed.view.session.look(chart="regret")
    bed.settle()
    painted, watcher = [], Watcher()
    appearing = [plot.viewport() for plot in bed.plot_grid.plots[1:]]
    for viewport in appearing:
        viewport.installEventFilter(watcher)
    bed.view.session.look(chart="overview")
    bed.settle()
    assert painted == appearing
