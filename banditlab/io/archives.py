"""Reading the files in a folder or a zip. They are read into memory: nothing is unpacked."""

import io
import os
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import IO

from ..errors import InputError
from ..text.escapes import printable
from . import moodle
from .files import as_text

MOST_ENTRIES = 10_000
LARGEST_ENTRY_MB = 10
LARGEST_TOTAL_MB = 300
_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages")
#: The others are inflated whole, whatever size is asked for.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED, _UTF8 = 0x1, 0x800
#: The bytes in which a sign is looked for.
_START = 200


@dataclass(frozen=True)
class Entry:
    #: Its place in the folder or zip, for showing. It is never used as a path on the disk.
    name: PurePosixPath
    #: None if it was not wanted, or has a `problem`.
    content: bytes | None = None
    problem: str = ""

    @cached_property
    def owner(self) -> moodle.Owner | None:
        return moodle.owner_of(self.name)

    @property
    def own_name(self) -> str:
        """The file's name as the student gave it."""
        return moodle.PREFIX.sub("", self.name.name, count=1)


def read_archive(path: Path, endings: tuple[str, ...], sign: str = "") -> list[Entry]:
    """Every file by name, with the content of those that end in one of `endings`.

    One that has `sign` near its start is read whatever it has been renamed to.
    A zip among them is read as a folder, but not a zip within that.
    """
    reader = _Reader(path.name, endings, sign)
    try:
        if path.is_dir():
            entries = list(reader.folder(path))
        elif path.is_file() and path.name.lower().endswith(endings):
            entries = [reader.read(_shown(path.name), partial(io.FileIO, path))]
        else:
            with path.open("rb") as file:
                entries = list(reader.zip(file, PurePosixPath()))
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror or error}") from None
    return sorted(entries, key=lambda entry: str(entry.name).casefold())


def _is_litter(name: str) -> bool:
    return name.lower() in _LITTER or (name.startswith((".", "~$")) and name != "..")


def _shown(name: str) -> PurePosixPath:
    """macOS takes accents apart, and Windows may write backslashes."""
    name = " ".join(printable(unicodedata.normalize("NFC", name)).splitlines())
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def _name_in_zip(info: zipfile.ZipInfo) -> str:
    """Read as UTF-8, which Finder writes without saying so."""
    stored = info.filename.encode("utf-8" if info.flag_bits & _UTF8 else "cp437")
    return stored.decode(errors="replace")


class _Reader:
    def __init__(self, name: str, endings: tuple[str, ...], sign: str) -> None:
        self._name, self._endings, self._sign = name, endings, sign
        self._entries = self._bytes = 0

    def folder(self, root: Path) -> Iterator[Entry]:
        def refuse(error: OSError) -> None:
            raise InputError(f"Cannot open {error.filename}: {error.strerror}")

        for parent, folders, names in os.walk(root, onerror=refuse):
            folders[:] = [name for name in folders if not _is_litter(name)]
            self._count(len(folders) + len(names))
            for path in (Path(parent, name) for name in names if not _is_litter(name)):
                regular = stat.S_ISREG(path.lstat().st_mode)
                problem = "" if regular else "it is a link or a device, not a file"
                name = _shown(path.relative_to(root).as_posix())
                yield from self._file(name, partial(io.FileIO, path), problem, nested=False)

    def zip(self, file: IO[bytes], within: PurePosixPath) -> Iterator[Entry]:
        try:
            archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            if not within.parts:
                raise InputError(f"{self._name} is neither a folder nor a whole zip file") from None
            yield Entry(within, problem="it is not a whole zip file")
            return
        self._count(len(archive.infolist()))
        for info in archive.infolist():
            name, problem = _shown(_name_in_zip(info)), ""
            if info.filename.endswith(("/", "\\")) or any(map(_is_litter, name.parts)):
                continue
            if info.flag_bits & _ENCRYPTED:
                problem = "it is locked with a password"
            elif stat.S_ISLNK(info.external_attr >> 16):
                problem = "it is a link, not a file"
            elif info.compress_type not in _METHODS:
                problem = "it is packed in an unusual way: unzip it first"
            opener = partial(archive.open, info)
            yield from self._file(within / name, opener, problem, nested=bool(within.parts))

    def _file(
        self, name: PurePosixPath, opener: Callable[[], IO[bytes]], problem: str, *, nested: bool
    ) -> Iterator[Entry]:
        is_zip = name.suffix.lower() == ".zip"
        if not (is_zip or name.name.lower().endswith(self._endings)):
            signed = not problem and self._is_signed(opener)
            yield self.read(name, opener) if signed else Entry(name)
        elif problem or (is_zip and nested):
            yield Entry(name, problem=problem or "it is a zip inside another zip")
        elif (entry := self.read(name, opener)).content is None or not is_zip:
            yield entry
        else:
            yield from self.zip(io.BytesIO(entry.content), name)

    def _is_signed(self, opener: Callable[[], IO[bytes]]) -> bool:
        if self._sign:
            with suppress(Exception), opener() as file:  # as in `read`
                return self._sign in as_text(file.read(_START), "replace")
        return False

    def read(self, name: PurePosixPath, opener: Callable[[], IO[bytes]]) -> Entry:
        try:
            with opener() as file:
                content = file.read(LARGEST_ENTRY_MB * 2**20 + 1)
        except Exception as error:  # a damaged zip raises errors with no base class in common
            cause = getattr(error, "strerror", None) or "it is damaged"
            return Entry(name, problem=f"it cannot be read: {cause}")
        self._bytes += len(content)
        if self._bytes > LARGEST_TOTAL_MB * 2**20:
            raise InputError(f"{self._name} holds too much: the limit is {LARGEST_TOTAL_MB} MB")
        if len(content) > LARGEST_ENTRY_MB * 2**20:
            return Entry(name, problem=f"it is too large: the limit is {LARGEST_ENTRY_MB} MB")
        return Entry(name, content)

    def _count(self, more: int) -> None:
        self._entries += more
        if self._entries > MOST_ENTRIES:
            raise InputError(f"{self._name} holds too many files: the limit is {MOST_ENTRIES:,}")
