"""The files of a progress folder. Each is small and replaced whole, so damage costs one record."""

from pathlib import Path
from typing import TypeVar

from pydantic import FiniteFloat, ValidationError

from ...errors import InputError
from ...io import files
from ...settings import Settings
from .outline import Outline

S = TypeVar("S", bound=Settings)


class Attempt(Settings):
    """The answers given to one question, in order. They are marked afresh whenever shown."""

    tries: tuple[FiniteFloat | tuple[FiniteFloat, ...] | str, ...] = ()
    #: The student asked for the solution, or passed a prediction.
    gave_up: bool = False
    #: The student read on before making any try.
    skipped: bool = False
    #: The seeds under which presenter mode had shown the answer before the first try.
    presented: tuple[int, ...] = ()
    #: How many tries had been made in other editions of the lesson before these.
    earlier: int = 0
    #: Which draw of the seed's numbers was on show.
    draw: int = 0


class Bookmark(Settings):
    #: Pages are counted from 0.
    page: int = 0
    pages: int = 0
    finished: tuple[int, ...] = ()


class Source(Settings):
    """Where a lesson was last opened from, and its editions with the latest last."""

    location: str = ""
    editions: tuple[str, ...] = ()


def read(path: Path, kind: type[S]) -> S | None:
    try:
        named, table = files.read_document(path)
        return kind(**table) if named == kind.__name__.lower() else None
    except InputError:
        return None


def write(path: Path, value: Settings) -> None:
    files.make_room(path, lambda old: read(old, type(value)))
    files.write_document(path, {"type": type(value).__name__.lower(), **value.as_table()})


def read_outline(path: Path) -> Outline | None:
    try:
        return Outline.model_validate_json(files.read_text(path))
    except (InputError, ValidationError):
        return None
