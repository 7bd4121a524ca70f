"""An account, kept apart from the views' own, of the games, experiments and classes made."""

import json

from banditlab.classroom.classroom import Classroom
from banditlab.errors import InputError
from banditlab.experiment import Experiment
from banditlab.io import files
from banditlab.play.storage.gamefile import read_game
from banditlab.ui.classroom.feature import ClassPlays
from banditlab.ui.play.view import PlayView
from banditlab.ui.preferences import data_folder
from banditlab.ui.testbed.session import essence
from banditlab.ui.testbed.view import TestbedView


def _moves(game):
    return game.setup.story, game.setup.seed, game.setup.problem, game.pulls


class MadeWork:
    """Whatever was made must be in a saved file or an autosave's, unless it was discarded."""

    def __init__(self, window, folder):
        self.play, self.testbed = window.view(PlayView), window.view(TestbedView)
        self.folder, self.checked = folder, set()
        #: What has left the screen, as its repr.
        self.owed = set()
        self._game, self._experiment = self.play.session.game, essence(self.testbed.experiment)
        self._edited = False
        self.classes, self._room = window.findChild(ClassPlays).view(), Classroom()
        self.classes.document_changed.connect(self._follow_class)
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

    def lost(self):
        """What a kill, once the autosave has had its turn, would leave nowhere."""
        made = self.owed | {repr(work) for work in self._on_screen()}
        self.checked |= made
        for view in (self.play, self.testbed, self.classes):
            view.autosave.runner.close()
            view.autosave.keep()
            view.autosave.runner.close()
        saved = set(self._read(self.folder.glob("*.toml"), files.read_document))
        self.owed -= saved  # Save may write over it from now on
        copies = data_folder().glob("last-*s/*.json")
        return made - saved - set(self._read(copies, _read_copy))

    def _on_screen(self):
        made = [_moves(self._game)] * bool(self._game.pulls) + [self._experiment] * self._edited
        return made + [self._room.entries] * bool(self._room.entries)

    def _read(self, paths, read):
        for path in paths:
            try:
                kind, table = read(path)
            except InputError:
                continue
            if kind == "class":
                yield repr(Classroom.from_table(table).entries)
            elif kind == "game":
                yield repr(_moves(read_game(table)))
            elif kind == "experiment":
                yield repr(essence(Experiment.from_table(table)))

    def _follow_game(self):
        old, self._game = self._game, self.play.session.game
        new = self._game
        moved_on = new.original is old.original and (
            new.pulls[: len(old.pulls)] == old.pulls or new.pulls == old.pulls[:-1]
        )
        if old.pulls and not moved_on:
            self.owed.add(repr(_moves(old)))
        self.owed.discard(repr(_moves(new)))

    def _follow_class(self):
        old, self._room = self._room.entries, self.classes.room
        if self._room.entries[: len(old)] != old:
            self.owed.add(repr(old))
        self.owed.discard(repr(self._room.entries))

    def _follow_load(self):
        if self._edited:
            self.owed.add(repr(self._experiment))
        self._experiment = essence(self.testbed.experiment)
        self._edited = repr(self._experiment) in self.owed
        self.owed.discard(repr(self._experiment))

    def _follow_edit(self):
        if (now := essence(self.testbed.experiment)) != self._experiment:
            # An edit that is taken back leaves nothing made.
            self._experiment, self._edited = now, now != self.testbed.work.saved


def _read_copy(path):
    kind = path.parent.name.removeprefix("last-")[:-1].replace("classe", "class")
    return kind, json.loads(path.read_text("utf-8"))
