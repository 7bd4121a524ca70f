from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from banditlab.experiment import Experiment
from banditlab.ui.testbed.view import TestbedView


class Driver:
    """Works the Testbed view of the real window as a user would."""

    def __init__(self, qtbot, window, reply, message):
        self.answer, self.message = reply, partial(message, window)
        self.qtbot, self.window, self.view = qtbot, window, window.view(TestbedView)
        window.show_view(window.view(TestbedView))
        self.settle()
        self.editor, self.panel = self.view.panels.editor, self.view.panels.results
        self.plot_grid = self.panel.plot_grid

    def settle(self):
        self.qtbot.waitUntil(lambda: self.view.settled, timeout=60_000)
        QApplication.processEvents()

    def show(self, experiment=None, *, run=True, **changes):
        self.view.mark_saved(None)
        experiment = (experiment or Experiment()).edit(**{"runs": 200, "steps": 100, **changes})
        self.view.show_experiment(experiment, run=run)
        self.settle()

    def click(self, widget, **options):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, **options)
        QApplication.processEvents()

    def press(self, key, widget=None):
        self.qtbot.keyClick(widget or self.window, key)

    def type(self, field, text):
        field.editor.setFocus()
        field.editor.selectAll()
        self.qtbot.keyClicks(field.editor, text)
        self.press(Qt.Key.Key_Return, field.editor)

    def pick(self, picker, text):
        picker.setCurrentIndex(index := picker.findText(text))
        assert index >= 0
        picker.activated.emit(index)
        self.settle()

    def menu_of(self, button):
        button.menu().aboutToShow.emit()
        return {action.text().split("\t")[0]: action for action in button.menu().actions()}

    def chart(self, name):
        self.click(next(tab for tab in self.panel.chart_bar.tabs.buttons if tab.text() == name))
        self.settle()
        return self.plot_grid.plots[0]

    def unfold(self, name):
        section = self.editor.sections[name]
        self.click(section.toggle)
        return section

    def lines(self, style="solid", plot=0):
        return [line for line in self.plot_grid.plots[plot].shown.lines if line.style == style]

    def table(self):
        table = self.plot_grid.figures.table.model()
        rows, columns = range(table.rowCount()), range(table.columnCount())
        in_full = Qt.ItemDataRole.AccessibleTextRole
        return [[table.index(row, c).data(in_full) for c in columns] for row in rows]


@pytest.fixture
def bed(qtbot, window, reply, message):
    return Driver(qtbot, window, reply, message)
