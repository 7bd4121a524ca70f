"""A user who does anything at all, with the mouse, the keys, the menus and files."""

import itertools
import random
import re
from collections import Counter
from hashlib import md5

from PySide6.QtCore import (
    QCoreApplication,
    QEvent,
    QMimeData,
    QPoint,
    QPointF,
    Qt,
    QThread,
    QTimer,
    QUrl,
)
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
)

from banditlab.play.setup import Setup
from banditlab.ui.classroom.feature import ClassPlays
from banditlab.ui.coursework.marking import MarkingWindow
from banditlab.ui.own.check_dialog import CheckDialog
from banditlab.ui.tasks import TaskRunner

from ...students import chat, generated
from .given import PROGRAMS, lay_out
from .made_work import MadeWork
from .places import visible_in

#: These end the walk, or start another program.
AVOIDED = {"Quit", "Show folder"}
TEXTS = ["0", "1", "2", "7", "20", "300", "0,5", "1/3", "-1", "1e99", "", "<b>é&", "0.7, 0.5, 0.3"]
KEYS = [
    Qt.Key[f"Key_{name}"]
    for name in "Tab Space Left Right Up Down Home End PageUp PageDown Escape 1 2 9".split()  # noqa: SIM905
]
DISPLACING = [
    *("lessons.switch", "lessons.forward", "lessons.contents", "file.save", "file.open"),
    *("game.new", "game.previous", "testbed.new", "testbed.previous", "preset.figure-2.1"),
    *("class.new", "class.previous"),
]
#: Each leads to a place with much to do in it.
TEACHING = [
    *("lessons.lecture", "lessons.present", "own.check"),
    *("coursework.assign", "coursework.mark", "coursework.check"),
]
SIZES = [(1280, 720), (1440, 860), (1920, 1080)]
#: A job that outlasts so many actions is cancelled, or it would slow thousands more.
PATIENCE = 30
LEFT, NO_MODIFIER = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Walker:
    """`note` hears of each thing before it is done, and `complain` of any error that is shown."""

    def __init__(self, window, folder, note, complain):
        self.window, self.folder, self.note, self.complain = window, folder, note, complain
        self.given, self.made = lay_out(folder), MadeWork(window, folder)
        self.random, self.shown = random.Random(), visible_in(window)
        self._names, self._waited = itertools.count(), 0
        # The moves that there are, with their weights.
        anywhere = {self._button: 38, self._edit: 17, self._poke: 12, self._key: 10}
        self._in_popup = anywhere | {self._dismiss: 20}
        self._in_dialog = anywhere | {self._dismiss: 6, self._go_ahead: 25}
        self._in_window = anywhere | {
            self._command: 22,
            self._make: 10,
            self._move_on: 10,
            self._page_on: 5,
            self._hand_in: 4,
            self._drop: 2,
            self._teach: 1,
            self._resize: 1,
            self._rewrite_agent: 0.3,
        }
        # Dialogs and menus that run a loop of their own can be reached only from a timer,
        # which would not fire again if the answer opened another one inside its own slot.
        self.timer = QTimer(window, interval=10)
        self.timer.timeout.connect(lambda: QTimer.singleShot(0, window, self._leave_inner_loop))
        self.timer.start()

    def step(self, seed):
        """Each has dice of its own, so a worker that is late once need not change all the rest."""
        self.random.seed(seed)
        try:
            self._move()
        finally:
            QApplication.processEvents()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.shown = visible_in(self.window)

    def _move(self):
        if not self._answer_dialog():
            self._top = self._in_front()
            moves = self._in_dialog if isinstance(self._top, QDialog) else self._in_popup
            moves = self._in_window if self._top is self.window else moves
            self.random.choices(list(moves), moves.values())[0]()
        self._waited = self._waited + 1 if self.made.testbed.session.running else 0
        if self._waited > PATIENCE:
            self.made.testbed.session.cancel()

    def _in_front(self):
        """A dialog that is not modal has most of the attention, but not all."""
        if top := _covering():
            return top
        dialogs = [widget for widget in self.shown if isinstance(widget, QDialog)]
        return dialogs[-1] if dialogs and self.random.random() < 0.8 else self.window

    def _make(self):
        """Pull twice or edit the experiment, so that there is always work to lose."""
        play, testbed = self.made.play, self.made.testbed
        self.note("make")
        if self.window.current is play:
            for arm in (0, 1):
                play.session.pull(arm)
        else:
            testbed.session.edit(testbed.experiment.edit(seed=self.random.randrange(10**6)))

    def _hand_in(self):
        """Six students on another machine start the next class; three are set aside."""
        story, seed = self.random.choice(["slots", "routes"]), self.random.randrange(10**6)
        results = generated(Setup(story=story, budget=9), self.random.choice([3, 3, 6]), seed)
        QApplication.clipboard().setText(chat(results))
        self._trigger([self.window.action("class.paste")])

    def _move_on(self):
        """Do something that takes work off the screen."""
        self._trigger(map(self.window.action, DISPLACING))

    def _teach(self):
        self._trigger(map(self.window.action, TEACHING))

    def _page_on(self):
        self._trigger([self.window.action("lessons.forward")])

    def _command(self):
        self._trigger(self.window.menus.actions.values())

    def _trigger(self, actions):
        if usable := [a for a in actions if a.isEnabled() and a.text() not in AVOIDED]:
            self._choose(usable, lambda action: action.objectName() or action.text()).trigger()

    def _choose(self, things, name_of):
        """By a lot for each name, so that one thing more or less seldom changes the choice."""
        salt, counts, lots = self.random.random(), Counter(), []
        for name in (names := list(map(name_of, things))):
            counts[name] += 1
            lots.append(md5(f"{salt} {counts[name]} {name}".encode()).digest())
        self.note(names[place := lots.index(min(lots))])
        return things[place]

    def _drop(self):
        path, held = self.random.choice(self.given), QMimeData()
        self.note(f"drop {path.name}")
        held.setUrls([QUrl.fromLocalFile(path)])
        event = QDropEvent(QPointF(), Qt.DropAction.CopyAction, held, LEFT, NO_MODIFIER)
        if not self.window.findChild(ClassPlays).eventFilter(self.window, event):
            self.window.dropEvent(event)  # Qt delivers a drop only at the end of a real drag

    def _rewrite_agent(self):
        number = self.random.randrange(len(PROGRAMS))
        self.note(f"save program {number} as agent0.py")
        (self.folder / "agent0.py").write_text(PROGRAMS[number], encoding="utf-8")

    def _pick(self, *kinds):
        shown = self.shown if self._top is self.window else visible_in(self._top)
        if found := [widget for widget in shown if isinstance(widget, kinds) and _usable(widget)]:
            return self._choose(found, _name_of)
        if self._top is not self.window and self.random.random() < 0.25:
            self._dismiss()
        return None

    def _button(self):
        if button := self._pick(QAbstractButton):
            QTest.mouseClick(button, LEFT)

    def _edit(self):
        field = self._pick(QLineEdit, QPlainTextEdit, QAbstractSlider, QComboBox)
        if isinstance(field, QAbstractSlider):
            field.setSliderPosition(self.random.randint(field.minimum(), field.maximum()))
        elif isinstance(field, QComboBox):
            QTest.keyClick(field, self.random.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif field and not field.isReadOnly():
            self.note(f"type {(text := self.random.choice(TEXTS))}")
            field.setFocus()
            field.selectAll()
            field.insert(text) if isinstance(field, QLineEdit) else field.insertPlainText(text)
            QTest.keyClick(field, Qt.Key.Key_Return)

    def _poke(self):
        """Press, drag and let go anywhere: charts and tables answer to that."""
        start = self._point_in(self._top)
        widget = self._top.childAt(start)
        if widget and widget is not self.window.menuBar() and _usable(widget):
            self.note(f"poke {type(widget).__name__}")
            start = widget.mapFrom(self._top, start)
            end = self.random.choice([start, self._point_in(widget)])
            QTest.mousePress(widget, LEFT, pos=start)
            QTest.mouseMove(widget, end)
            QTest.mouseRelease(widget, LEFT, pos=end)

    def _point_in(self, widget):
        return QPoint(*(self.random.randint(1, side) for side in widget.size().toTuple()))

    def _key(self):
        focus = QApplication.focusWidget() or self._top
        if _usable(focus):
            self.note(f"{(key := self.random.choice(KEYS)).name} in {type(focus).__name__}")
            QTest.keyClick(focus, key)

    def _resize(self):
        self.note(f"resize to {(size := self.random.choice(SIZES))}")
        self.window.resize(*size)

    def _dismiss(self):
        self.note(f"close {type(self._top).__name__}")
        self._top.close()

    def _go_ahead(self):
        """Give a dialog what it needs, and wait for its job, whose outcome is else seldom seen."""
        self.note("go ahead")
        runners = self._top.findChildren(TaskRunner)  # the dialog may close when its job is done
        if isinstance(self._top, MarkingWindow) and not (self._top.busy or self._top.results):
            if not self._top.pile.path:
                self._top.pile.choose(self.folder / "handed-in.zip")
            QTest.mouseClick(self._top.start_button, LEFT)
        if (checking := isinstance(self._top, CheckDialog)) and not self._top.kind:
            self.random.choice(list(self._top.chips.values())).click()
        for _ in range(100):
            if any(runner.running for runner in runners):
                QTest.qWait(20)
        if checking and self._top.show_step.isVisible():
            QTest.mouseClick(self._top.show_step, LEFT)

    def _leave_inner_loop(self):
        modal = QApplication.activeModalWidget()
        in_loop = QThread.currentThread().loopLevel() > 0
        if in_loop and not self._answer_dialog() and isinstance(modal, QDialog):
            self.note(f"reject {type(modal).__name__}")
            modal.reject()

    def _answer_dialog(self):
        top = _covering()
        if isinstance(top, QMenu):
            actions = [action for action in top.actions() if not action.menu()]
            top.close()
            QTimer.singleShot(0, top, lambda: self._trigger(actions))
        elif isinstance(top, QMessageBox):
            self._answer(top)
        elif isinstance(top, QFileDialog):
            self._choose_file(top)
        return isinstance(top, QMenu | QMessageBox | QFileDialog)

    def _answer(self, box):
        if box.detailedText():  # only a fault of the app's has a traceback
            self.complain(box.text(), box.detailedText())
            box.reject()
            return
        answer = self.random.choice(box.buttons())
        self.note(f"{answer.text()} to {box.text()[:40]!r}")
        if box.standardButton(answer) == QMessageBox.StandardButton.Discard:
            self.made.discard(box.parent())
        answer.click()

    def _choose_file(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            name = f"é {next(self._names)}"
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            name = "inbox"
        else:
            name = self.random.choice(self._files_for(dialog)).name
        self.note(f"choose {name}")
        dialog.setDirectory(str(self.folder))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(name)
        dialog.accept()

    def _files_for(self, dialog):
        """Mostly those that it asks for, and as often given ones as any that the walk has saved."""
        saved = sorted(path for path in self.folder.glob("é*") if path.is_file())
        paths = self.random.choice([self.given, saved or self.given])
        suffixes = re.findall(r"\*(\.\w+)", dialog.selectedNameFilter())
        fitting = [path for path in paths if path.suffix in suffixes]
        return fitting if fitting and self.random.random() < 0.8 else paths


def _covering():
    return QApplication.activePopupWidget() or QApplication.activeModalWidget()


def _name_of(widget):
    caption = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} {(widget.accessibleName() or caption)[:30]}"


def _usable(widget):
    return widget.isVisible() and widget.isEnabled() and widget.accessibleName() not in AVOIDED
