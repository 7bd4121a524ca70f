"""An account, kept apart from the views' own, of the games, experiments and classes made."""

import json
import os
import time
from typing import NamedTuple

from banditlab.classroom.classroom import Classroom
from banditlab.errors import InputError
from banditlab.experiment import Experiment
from banditlab.io import files
from banditlab.play.storage.gamefile import read_game
from banditlab.settings import Settings
from banditlab.ui.classroom.view import ClassView
from banditlab.ui.play.view import PlayView
from banditlab.ui.preferences import data_folder
from banditlab.ui.testbed.session import essence
from banditlab.ui.testbed.view import TestbedView
from banditlab.ui.work.history import MOST_KEPT

_COPIES = {"game": "last-games", "experiment": "last-experiments", "class": "last-classes"}


class _Departure(NamedTuple):
    view: object
    of_scene: bool
    at: float


def _text_of(work):
    return repr(_in_use(work))


def _in_use(value):
    """Without the settings that are not shown or not set, which no file holds."""
    if isinstance(value, Settings):
        left_out = value.unused()
        used = {name: _in_use(v) for name, v in value if not (v is None or name in left_out)}
        return type(value).__name__, used
    return tuple(map(_in_use, value)) if isinstance(value, tuple) else value


def _moves(game):
    return game.setup.story, game.setup.seed, game.setup.problem, game.pulls


class MadeWork:
    """Whatever was made must be in a saved file or an autosave's, unless it was discarded or
    `MOST_KEPT` later pieces have followed it into the history.
    """

    def __init__(self, window, folder):
        self.play, self.testbed = window.view(PlayView), window.view(TestbedView)
        self.window, self.classes = window, None
        self.folder, self.checked, self.crowded_out = folder, set(), 0
        #: What has left the screen, by its text.
        self.owed = {}
        self._game, self._experiment = self.play.session.game, essence(self.testbed.experiment)
        self._room, self._edited = Classroom(), False
        #: By view: whether what it showed last was a scene.
        self._in_scene = dict.fromkeys((self.play, self.testbed), False)
        #: By a file's path and stamp: the text of its work.
        self._known = {}
        self.play.session.changed.connect(self._follow_game)
        self.testbed.session.loaded.connect(self._follow_load)
        self.testbed.session.changed.connect(self._follow_edit)

    def discard(self, view):
        if view is self.testbed:
            self._edited = False
        elif view is self.classes:
            self._room = Classroom()
        else:
            self._game = self._game.restarted()

    def catch_up(self):
        """Call it after every action, since a full history may be shorter again after the next."""
        if not self.classes and isinstance(view := self.window.views[-1], ClassView):
            self.classes = view  # it is built on first use
            view.document_changed.connect(self._follow_class)
            self._follow_class()
        for view in self._in_scene:
            for of_scene in (False, True):
                seen = [work.seen for work in view.history.works if work.of_scene == of_scene]
                assert len(seen) <= MOST_KEPT
                if len(seen) == MOST_KEPT:
                    self._write_off(view, of_scene, before=min(seen))

    def lost(self):
        """What a kill, once the autosave has had its turn, would leave nowhere."""
        made = self.owed.keys() | {_text_of(work) for work in self._on_screen()}
        self.checked |= set(map(hash, made))
        for view in self._in_scene:
            view.autosave.runner.close()
            view.autosave.keep()
            view.autosave.runner.close()
        saved = self._works_in(self.folder, ".toml")
        copied = (
            self._works_in(data_folder() / name, ".json", kind) for kind, name in _COPIES.items()
        )
        lost = made.difference(saved, *copied)
        for settled in saved | lost:  # Save may write over the first; the others are told once
            self.owed.pop(settled, None)
        return lost

    def _write_off(self, view, of_scene, before):
        for work, left in list(self.owed.items()):
            if (left.view, left.of_scene) == (view, of_scene) and left.at < before:
                del self.owed[work]
                self.crowded_out += 1

    def _on_screen(self):
        made = [_moves(self._game)] * bool(self._game.pulls) + [self._experiment] * self._edited
        return made + [self._room.entries] * bool(self._room.entries)

    def _works_in(self, folder, suffix, kind=None):
        works = set()
        for entry in list(os.scandir(folder)) if folder.exists() else ():
            if entry.name.endswith(suffix) and not entry.name.startswith("."):
                stat = entry.stat()
                stamp = entry.path, entry.inode(), stat.st_size, stat.st_mtime_ns
                if stamp not in self._known:
                    self._known[stamp] = _read(folder / entry.name, kind)
                works.add(self._known[stamp])
        return works

    def _replace(self, view, old, new):
        """`old` has left the view's screen, unless it is None, and `new` is on it."""
        if old is not None:
            self.owed[_text_of(old)] = _Departure(view, self._in_scene[view], time.time())
        self._in_scene[view] = view.work.of_scene
        return self.owed.pop(_text_of(new), None)

    def _follow_game(self):
        old, self._game = self._game, self.play.session.game
        new = self._game
        moved_on = new.original is old.original and (
            new.pulls[: len(old.pulls)] == old.pulls or new.pulls == old.pulls[:-1]
        )
        self._replace(self.play, _moves(old) if old.pulls and not moved_on else None, _moves(new))

    def _follow_class(self):
        old, self._room = self._room.entries, self.classes.room
        new = self._room.entries
        self._replace(self.classes, old if new[: len(old)] != old else None, new)

    def _follow_load(self):
        old, self._experiment = self._experiment, essence(self.testbed.experiment)
        self._edited = bool(
            self._replace(self.testbed, old if self._edited else None, self._experiment)
        )

    def _follow_edit(self):
        if (now := essence(self.testbed.experiment)) != self._experiment:
            # An edit that is taken back leaves nothing made.
            self._experiment, self._edited = now, now != self.testbed.work.saved


def _read(path, kind):
    """A saved file says what `kind` it is; an autosave's does not."""
    try:
        kind, table = (
            (kind, json.loads(path.read_text("utf-8"))) if kind else files.read_document(path)
        )
    except InputError:
        return None
    if kind == "class":
        return _text_of(Classroom.from_table(table).entries)
    if kind == "game":
        return _text_of(_moves(read_game(table)))
    return _text_of(essence(Experiment.from_table(table))) if kind == "experiment" else None
