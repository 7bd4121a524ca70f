"""Which Python files the user has agreed to run. This lives in memory, so no file can grant it."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError

_allowed: set[str] = set()


class ConsentError(InputError):
    """Running this needs the user's leave for each of `paths`: ask, `allow` them and try again."""

    def __init__(self, paths: tuple[Path, ...]) -> None:
        self.paths = paths
        super().__init__(
            f"This would run Python code from {' and '.join(map(str, paths))}, "
            "which can do anything that you can on this computer. It has not been run."
        )


def allow(*paths: Path) -> None:
    """Let these files run, whatever they come to hold, until BanditLab ends."""
    _allowed.update(map(os.path.realpath, paths))


def given(path: Path) -> bool:
    return os.path.realpath(path) in _allowed


def lacking(paths: Iterable[Path]) -> tuple[Path, ...]:
    resolved = dict.fromkeys(Path(os.path.realpath(path)) for path in paths)
    return tuple(path for path in resolved if not given(path))


def require(paths: Iterable[Path]) -> None:
    if refused := lacking(paths):
        raise ConsentError(refused)
