"""Reading and writing users' files, with failures as messages."""

import csv
import io
import json
import os
import shutil
import sys
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli_w

from ..errors import DeclinedError, InputError
from ..settings import field_name
from ..text.escapes import printable
from ..text.typed import plain_name, quoted
from .linked_files import as_read, as_written
from .toml_syntax import SyntaxMistakeError, parse_toml

FORMAT = 1
LARGEST_FILE_MB = 64
_SHARING_VIOLATION = 32
_CLOSE_IT = "it is open in another program, such as Excel. Close it there first"


class FormatError(InputError):
    """The file is of a format that this version does not read."""


class InUseError(InputError):
    """On Windows, a file that another program has open cannot be replaced."""


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of any complaint about its content."""
    try:
        yield
    except DeclinedError:
        raise
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def as_text(content: bytes, errors: str = "strict") -> str:
    """UTF-8, or the UTF-16 that Notepad and PowerShell also write, with any line ends."""
    return io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content), errors).read()


def read_text(path: Path) -> str:
    try:
        return as_text(read_bytes(path))
    except UnicodeError:
        raise InputError(f"{path.name} is not UTF-8 text: save it again as UTF-8") from None


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > LARGEST_FILE_MB * 2**20:
            raise InputError(f"{path.name} is too large: the limit is {LARGEST_FILE_MB} MB")
        return path.read_bytes()
    except OSError as error:
        cause = _CLOSE_IT if _in_use(path) else error.strerror
        raise InputError(f"Cannot open {path}: {cause}") from None


def read_document(path: Path) -> tuple[str, dict[str, Any]]:
    """A TOML file's `type` and the rest of its content, once its `format` has been checked."""
    text = read_text(path)
    with naming(path):
        kind, table = parse_document(text)
    return kind, as_read(table, path)


def parse_document(text: str, *, advising: bool = True) -> tuple[str, dict[str, Any]]:
    try:
        table = parse_toml(text, whole_file=True)
    except SyntaxMistakeError as error:
        raise InputError(f"line {error.line}: {error if advising else error.problem}") from None
    keys = [key for key in table if field_name(key) in ("format", "type")]
    header = {field_name(key): table.pop(key) for key in keys}
    _check_format(str(header.get("format", FORMAT)).strip().removesuffix(".0"))
    return plain_name(str(header.get("type", "experiment"))), table


def write_document(path: Path, table: dict[str, Any]) -> None:
    write_text(path, tomli_w.dumps({"format": FORMAT, **as_written(table, path)}))


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_bytes(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def write_csv(path: Path, rows: Iterable[Iterable[Any]]) -> None:
    """NaN becomes an empty cell. The byte-order mark makes spreadsheets read ε as ε."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(spreadsheet_cell, row) for row in rows)


def spreadsheet_cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value if value == value else None
    text = printable(value)
    # Without the apostrophe, a spreadsheet would run it as a formula.
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {folder}: {error.strerror}") from None


@contextmanager
def in_own_folder(path: Path) -> Iterator[None]:
    """For BanditLab's own records, whose folder is made when it is first needed."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(f"Cannot save {path}: {error.strerror}") from None


def make_room(path: Path, read: Callable[[Path], object]) -> None:
    """A record that cannot be `read`, being damaged or from a newer version, is set aside."""
    with in_own_folder(path):
        if path.exists() and read(path) is None:
            path.replace(path.with_suffix(f".{uuid.uuid4().hex[:6]}.unread"))


def check_writable(path: Path) -> None:
    if not os.path.isdir(path.resolve().parent):  # noqa: PTH112 - this one never raises
        raise InputError(f"Cannot save {path}: its folder does not exist")
    if not os.access(path.resolve().parent, os.W_OK):
        raise InputError(f"Cannot save {path}: its folder is read-only")
    if os.path.exists(path) and not (path.is_file() and os.access(path, os.W_OK)):  # noqa: PTH110
        raise InputError(f"Cannot save {path}: it is read-only, or not a file")
    if _in_use(path):
        raise InUseError(f"Cannot save {path}: {_CLOSE_IT}")


def _in_use(path: Path) -> bool:
    """Giving a file its own name changes nothing, and takes the access that replacing it does."""
    if sys.platform == "win32":
        try:
            path.rename(path)
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
    return False


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft to write; it replaces `path` only once it is whole and on the disk."""
    target = path.resolve()
    draft = target.parent / f".{uuid.uuid4().hex[:12]}{target.suffix}"
    try:
        check_writable(path)
        draft.touch()
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        check_writable(path)  # which names the cause, if it has come about meanwhile
        raise InputError(f"Cannot save {path}: {error.strerror or error}") from None


def _check_format(version: str) -> None:
    if version == str(FORMAT):
        return
    if version.isdecimal() and float(version) > FORMAT:
        raise FormatError(
            f"format: {version[:9]} is newer than this BanditLab, which reads format {FORMAT}. "
            "Update BanditLab to open the file"
        )
    raise FormatError(f"format: must be {FORMAT}, not {quoted(version)}")
