"""Copies of a view's work on disk, to offer it back after a crash or a quit.

Each piece has a file whose name starts with its window's. A window holds a lock of that name, so
a file without a live lock was left behind.
"""

import contextlib
import itertools
import json
import os
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Generic

from PySide6.QtCore import QLockFile, QObject

from banditlab.errors import InputError
from banditlab.io import files

from ..tasks import TaskRunner
from ..widgets.timing import delay
from .history import MOST_KEPT, T, Work

_PAUSE_MS = 1500
_OF_SCENE = "-scene.json"


class Autosave(QObject, Generic[T]):
    """Brings the folder in line with `works`. Failures come from `runner`."""

    def __init__(
        self,
        parent: QObject,
        folder: Path,
        works: Callable[[], Iterable[Work[T]]],
        table_of: Callable[[T], dict[str, Any]],
    ) -> None:
        super().__init__(parent)
        self._folder, self._works, self._table_of = folder, works, table_of
        self._name, self._numbers = uuid.uuid4().hex, itertools.count(1)
        self._lock, self._closed = self._lock_of(self._name), False
        #: This window's files, with what each is known to hold.
        self._written: dict[Path, T | None] = {}
        self.runner = TaskRunner(self)
        self._timer = delay(self, self.keep, _PAUSE_MS)

    def left_behind(self) -> list[Work[T]]:
        """What no open window holds, unread: scenes, then the user's own, each oldest first."""
        own: list[Work[T]] = []
        of_scenes: list[Work[T]] = []
        with contextlib.suppress(OSError):
            found = [(path.stat().st_mtime, path) for path in self._folder.glob("[!.]*.json")]
            for seen, path in sorted(found, reverse=True):
                if self._lock_of(path.stem.partition("-")[0]).tryLock(0):  # and at once let go
                    alike = of_scenes if path.name.endswith(_OF_SCENE) else own
                    if len(alike) < MOST_KEPT:
                        alike.append(Work(of_scene=alike is of_scenes, copy=path, seen=seen))
                    else:
                        path.unlink()
        return (own + of_scenes)[::-1]

    def read(self, path: Path) -> dict[str, Any]:
        text = files.read_text(path)
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(table := json.loads(text), dict):
                return table
        raise InputError("its file is damaged")

    def adopt(self, path: Path) -> None:
        """Take a file that was left behind. It goes once its work has been written anew."""
        self.runner.close()
        self._hold_folder()
        with contextlib.suppress(OSError):
            self._written[path.rename(self._new_file(path.name.endswith(_OF_SCENE)))] = None

    def soon(self) -> None:
        if not (self._timer.isActive() or self._closed):
            self._timer.start()

    def keep(self) -> None:
        if self.runner.running:
            self._timer.start()
        elif (wanted := self._wanted()) or self._written:
            self.runner.start(lambda *_: self._write(wanted))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._timer.stop()
            self.runner.close()
            with contextlib.suppress(InputError):
                self._write(self._wanted())
            self._lock.unlock()

    def _wanted(self) -> dict[Path, tuple[T, float]]:
        wanted = {}
        for work in self._works():
            if work.precious and work.content is not None:
                self._hold_folder()
                work.copy = work.copy or self._new_file(work.of_scene)
                wanted[work.copy] = work.content, work.seen
        return wanted

    def _write(self, wanted: dict[Path, tuple[T, float]]) -> None:
        """Nothing is deleted until all has been written."""
        for path, (content, seen) in wanted.items():
            if self._written.get(path) is not content:
                with files.replacing(path) as draft:
                    draft.write_text(json.dumps(self._table_of(content)), encoding="utf-8")
                    os.utime(draft, (seen, seen))
                self._written[path] = content
        for path in self._written.keys() - wanted.keys():
            with contextlib.suppress(OSError):
                path.unlink()
            del self._written[path]

    def _new_file(self, of_scene: bool) -> Path:
        ending = _OF_SCENE if of_scene else ".json"
        return self._folder / f"{self._name}-{next(self._numbers)}{ending}"

    def _hold_folder(self) -> None:
        if not self._lock.isLocked():
            with contextlib.suppress(OSError):  # writing will say what is wrong
                self._folder.mkdir(parents=True, exist_ok=True)
            self._lock.tryLock(0)

    def _lock_of(self, name: str) -> QLockFile:
        lock = QLockFile(str(self._folder / f"{name}.lock"))
        lock.setStaleLockTime(0)  # stale only once its process has gone
        return lock
