"""A Python agent's `file` is relative to the document that names it; in memory it is absolute."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..settings import field_name
from ..text.escapes import as_path
from ..text.typed import plain_name
from .paths import given_path, unquoted


def absolute(file: str, folder: Path) -> str:
    """Backslashes count as separators everywhere, so that a file written on Windows travels."""
    path = unquoted(as_path(file.rstrip())).replace("\\", "/")
    return os.path.normpath(folder / given_path(path))


def as_read(table: dict[str, Any], document: Path) -> dict[str, Any]:
    folder = document.resolve().parent
    return dict(_with_files(table, lambda file: file.strip() and absolute(file, folder)))


def as_written(table: dict[str, Any], document: Path) -> dict[str, Any]:
    def relative(file: str) -> str:
        if not file:
            raise InputError(f"Cannot save {document}: put the agent’s class in a .py file first")
        path = Path(file).parent.resolve() / Path(file).name
        folder = document.resolve().parent
        same_drive = path.drive == folder.drive
        return Path(os.path.relpath(path, folder) if same_drive else path).as_posix()

    return dict(_with_files(table, relative))


def _with_files(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_with_files(item, change) for item in value]
    if not isinstance(value, dict):
        return value
    keys = {field_name(key): key for key in value}
    kind, file = (value.get(keys.get(name)) for name in ("kind", "file"))
    if isinstance(file, str) and plain_name(str(kind)) == "python":
        return value | {keys["file"]: change(file)}
    return {key: _with_files(item, change) for key, item in value.items()}
