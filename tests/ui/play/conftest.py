from functools import partial
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QWidget

from banditlab.agents.base import Phase
from banditlab.play.game import Game
from banditlab.play.moment import Moment
from banditlab.play.setup import Setup
from banditlab.ui.play.view import PlayView
from banditlab.ui.widgets.formula import typesetter
from banditlab.ui.work.offer import offer_last_work


class Player:
    """Works the Play view as a user would."""

    def __init__(self, qtbot, window, reply, message):
        self.answer, self.message = reply, partial(message, window)
        self.qtbot, self.window, self.view = qtbot, window, window.view(PlayView)
        self.session, self.you, self.agents = self.view.session, self.view.you, self.view.agents
        self.playhead = self.session.playhead
        self.until(lambda: not typesetter().running)
        self.settle()

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)

    def settle(self):
        self.until(
            lambda: not (self.session.track_workers.busy or self.view.panels.debrief.runner.running)
        )
        QApplication.processEvents()

    def start(self, *pulls, **setup):
        self.session.begin(Game.new(Setup(**setup)))
        self.settle()
        self.pull(*pulls)

    def pull(self, *arms):
        for arm in arms:
            self.click(self.you.arms.buttons[arm])
        self.settle()

    def click(self, widget, x=None, y=None):
        assert widget.isVisible()
        place = widget.rect().center() if x is None else QPoint(round(x), round(y))
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place)

    def press(self, *keys):
        for key in keys:
            self.qtbot.keyClick(QApplication.focusWidget() or self.window, key)

    def type(self, editor, text):
        editor.setFocus()
        editor.selectAll()
        self.qtbot.keyClicks(editor, text)
        self.qtbot.keyClick(editor, Qt.Key.Key_Return)

    def choose(self, action_id):
        action = self.window.action(action_id)
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def tell(self, story, *, context=False):
        self.view.bar.stories[story, context].trigger()
        self.settle()

    def type_seed(self, text):
        self.click(popover := self.view.bar.machine)
        self.type(popover.seed, text)
        popover.panel.hide()
        # Offscreen, the hidden panel would keep the keys.
        self.window.activateWindow()
        self.until(lambda: QApplication.activeWindow() is self.window)

    def words(self, *, hidden_too=True):
        """All that can be read or heard."""
        widgets = [w for w in self.window.findChildren(QWidget) if hidden_too or w.isVisible()]
        facts = ("text", "toolTip", "accessibleName", "accessibleDescription")
        found = (w.property(fact) for w in widgets for fact in facts)
        return [text for text in found if text]

    def drawn(self, chart):
        """The words in a chart's picture."""
        svg = ElementTree.fromstring(chart.picture().encoded("svg"))
        assert not svg.findall(".//{*}image")
        return [part.text for part in svg.findall(".//{*}text")]

    def moments(self, steps, phases=Phase):
        """The first agent's."""
        stage = self.session.stage
        for t in steps:
            for phase in phases:
                yield Moment.of(stage, stage.rivals[0], t, phase)

    def with_dialog(self, command, reply):
        """Run a command, and meet its dialog with a path or a button's text."""
        self.answer(reply)
        command()
        self.settle()


@pytest.fixture
def open_play(qtbot, make_window, themed, reply, message):
    """Opens another window. Motion is reduced, so that each action's result is there at once."""

    def make():
        window = make_window([PlayView], [offer_last_work])
        themed.set_reduced_motion(True)
        return Player(qtbot, window, reply, message)

    return make


@pytest.fixture
def play(open_play):
    return open_play()
