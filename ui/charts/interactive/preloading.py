"""Importing pyqtgraph in pieces as the window opens, so that no later action waits for it.

This cannot go on a worker: PySide6 crashes if two threads make Qt classes at once.
"""

import builtins
import importlib
import importlib.util
import sys
from collections.abc import Callable, Iterator
from functools import partial
from types import ModuleType
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets

from ... import runtime

_CLASSES_PER_PIECE = 40
_BEFORE = ("pydoc", "PySide6.QtTest", "PySide6.QtOpenGLWidgets")
#: pyqtgraph is about 200 modules.
_MODULES_PER_PIECE, _PIECES = 15, 12
_AFTER = ("pyqtgraph", ".interactive_plot", "...testbed.results.plot_grid")


def pieces() -> Iterator[Callable[[], object]]:
    if "pyqtgraph" in sys.modules:
        return
    # PySide6 makes each class when it is first asked for, and pyqtgraph asks for them all.
    for module in (QtCore, QtGui, QtWidgets):
        names = dir(module)
        for first in range(0, len(names), _CLASSES_PER_PIECE):
            yield partial(_ask_for, module, names[first : first + _CLASSES_PER_PIECE])
    yield from (partial(importlib.import_module, name) for name in _BEFORE)
    import_some = importer("pyqtgraph", _MODULES_PER_PIECE)
    yield from (partial(import_some) for _ in range(_PIECES))  # the queue drops equal jobs
    yield from (partial(importlib.import_module, name, __package__) for name in _AFTER)
    yield runtime.keep_for_good


class _EnoughError(Exception):
    pass


def importer(package: str, count: int) -> Callable[[], None]:
    """Each call runs the package's `__init__` anew, until it has loaded `count` more modules.

    Until a call gets to the end, the package counts as not imported: a plain import still works.
    """
    spec = importlib.util.find_spec(package)
    assert spec
    assert spec.loader
    module, run = importlib.util.module_from_spec(spec), spec.loader.exec_module
    # Only the statements of `__init__` itself see these, so no other module is left half made.
    its_builtins = vars(module)["__builtins__"] = dict(vars(builtins))

    def import_or_stop(enough: int, *arguments: Any) -> ModuleType:
        if len(sys.modules) > enough:
            raise _EnoughError
        return builtins.__import__(*arguments)

    def import_some() -> None:
        if package in sys.modules:
            return
        its_builtins["__import__"] = partial(import_or_stop, len(sys.modules) + count)
        sys.modules[package] = module
        try:
            run(module)
        except _EnoughError:
            del sys.modules[package]
        finally:
            its_builtins["__import__"] = builtins.__import__

    return import_some


def _ask_for(module: ModuleType, names: list[str]) -> None:
    for name in names:
        getattr(module, name)
