"""A seeded walk over whatever the real window offers. Any exception or Qt warning fails it,
as does the loss of anything that the user made.
"""

import faulthandler
import os
import random
import sys
import time
import traceback
from collections import Counter, deque

import pytest
import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QFileDialog,
    QMessageBox,
    QWidget,
    QWidgetItem,
)

from banditlab.ui.preferences import remember

from .walk.places import EVERY_PLACE, places_among
from .walk.walker import Walker

ACTIONS, SEED = int(os.environ.get("WALK_ACTIONS", 400)), int(os.environ.get("WALK_SEED", 1))
#: A walk of so many actions says where its trail is, and must reach `EVERY_PLACE`.
LONG = 10_000
MOST_FAULTS, HUNG_AFTER_SECONDS = 12, 180


class Trail:
    """Every action and fault, in a file that outlasts a crash."""

    def __init__(self, file):
        self.file, self.number, self.faults = file, 0, {}
        self.last, self.used = deque(maxlen=20), set()
        print(f"WALK_ACTIONS={ACTIONS} WALK_SEED={SEED}", file=file)

    def begin(self, number):
        self.number = number
        if number % 20 == 1:  # each call starts a thread
            faulthandler.dump_traceback_later(HUNG_AFTER_SECONDS, file=self.file, exit=True)

    def note(self, what):
        self.last.append(what)
        self.used.add(what)
        print(self.number, what, file=self.file)

    def complain(self, fault, details=""):
        """The walk goes on, to find others. Each is told once."""
        if fault not in self.faults:
            where = f"At action {self.number} of seed {SEED}, after {list(self.last)}"
            self.faults[fault] = f"FAULT: {fault}\n{where}\n{details}"
            print(self.faults[fault], file=self.file)


@pytest.fixture
def trail(tmp_path_factory, capsys):
    path = tmp_path_factory.mktemp("walk") / "trail.txt"
    if ACTIONS >= LONG:
        with capsys.disabled():
            print(f"\nThe walk's trail is in {path}")
    with path.open("w", encoding="utf-8", buffering=1) as file:
        yield (trail := Trail(file))
        faulthandler.cancel_dump_traceback_later()
    print(f"Seed {SEED} ended at action {trail.number}, after {list(trail.last)}. See {path}")


def _unnamed(widget):
    if widget.accessibleName() or not widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
        return False
    captioned = isinstance(widget, QAbstractButton) and widget.text()
    top = widget.window()
    qts_own = isinstance(top, QFileDialog | QMessageBox) or isinstance(top.parent(), QComboBox)
    return not (captioned or qts_own or widget is top or widget.focusProxy())


def _inspect(walker, trail):
    """What must hold of the window after any action."""
    least = walker.window.minimumSizeHint()
    if least.width() > 1280 or least.height() > 720:
        places = sorted(places_among(walker.shown))
        trail.complain(f"the window is too large with {places}", f"It needs {least.toTuple()}.")
    for widget in filter(_unnamed, walker.shown):
        inside = type(widget.parentWidget()).__name__
        trail.complain(f"a {type(widget).__name__} in a {inside} has no accessible name")


def test_no_sequence_of_actions_breaks_the_window(
    trail, window, tmp_path, qtbot, qtlog, monkeypatch
):
    # New machines and the student's seed follow the walk's, so that a failure can be repeated.
    monkeypatch.setattr("secrets.randbelow", (dice := random.Random(SEED)).randrange)
    remember("folder", str(tmp_path))
    remember("assigned", str(tmp_path / "week3.md"))
    walker = Walker(window, tmp_path, trail.note, trail.complain)
    made, visits, warnings, start = walker.made, Counter(), 0, time.monotonic()
    with qtbot.captureExceptions() as raised:
        while trail.number < ACTIONS and len(trail.faults) < MOST_FAULTS:
            trail.begin(number := trail.number + 1)
            dice.seed(f"machines {SEED} {number}")
            owed = set(made.owed)
            try:
                walker.step(f"{SEED} {number}")
                visits.update(places_among(walker.shown))
                _inspect(walker, trail)
                made.catch_up()
                for work in made.lost() if made.owed.keys() != owed or number % 50 == 0 else ():
                    trail.complain(f"work was lost: {work}")
            except Exception:
                raised.append(sys.exc_info())
            while raised:
                error = raised.pop()[1]
                trail.complain(repr(error)[:100], "".join(traceback.format_exception(error)))
            for record in (records := qtlog.records)[warnings:]:
                if not record.ignored:
                    trail.complain(f"Qt says: {record.message}")
            warnings = len(records)
            if number % 1000 == 0 or number == ACTIONS:
                work = f"{len(made.checked)} pieces of work, {made.crowded_out} past the limit"
                cost = (
                    f"{time.monotonic() - start:.0f} s, {len(window.findChildren(QWidget))} widgets"
                )
                print(f"SO FAR: {cost}, {work}, {dict(visits)}", file=trail.file)
    walker.timer.stop()
    assert not trail.faults, "\n\n".join(trail.faults.values())
    assert len(trail.used) > 100
    assert len(made.checked) > 10
    assert ACTIONS < LONG or visits.keys() == EVERY_PLACE
    # PySide6 can crash once such a wrapper outlives its item: see `widgets/keyboard.py`.
    assert not [held for held in shiboken6.getAllValidWrappers() if isinstance(held, QWidgetItem)]
