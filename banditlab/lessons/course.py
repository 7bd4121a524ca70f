"""The lessons that come with BanditLab."""

import itertools
import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from banditlab.resources import resource_path

from ..errors import InputError
from ..io.paths import given_path
from ..settings import unknown
from ..text.typed import plain_name
from .format.pieces import Piece, pieces

SUFFIXES = (".md", ".markdown")


def lesson_paths() -> list[Path]:
    return sorted(resource_path("lessons").glob("[0-9]*.md"))


def number_of(path: Path) -> int | None:
    """A built-in lesson's number; None for anyone else's."""
    number = path.stem.split("-")[0]
    return int(number) if path.parent == resource_path("lessons") and number.isdecimal() else None


def lesson_after(path: Path) -> Path | None:
    return dict(itertools.pairwise(lesson_paths())).get(path)


def is_built_in(lesson: Path) -> bool:
    return lesson.is_relative_to(resource_path())


def exercises_of(path: Path) -> str:
    """Further pages for a built-in lesson, which only its assignment has."""
    exercises = path.parent / "exercises" / path.name
    built_in = number_of(path) is not None
    return exercises.read_text(encoding="utf-8") if built_in and exercises.exists() else ""


def title_line(path: Path) -> Piece:
    """A built-in lesson's title and id, without the cost of reading the lesson."""
    with path.open(encoding="utf-8") as file:
        return next(piece for piece in pieces(file.readline()) if piece.kind == "#")


def heading_of(path: Path, title: str) -> str:
    return title if (number := number_of(path)) is None else f"{number}. {title}"


def titles_apart(titles: Mapping[Path, str]) -> dict[Path, str]:
    """Lecturers' lessons that share a title are told apart by their files' names."""
    uses = Counter(heading_of(path, title) for path, title in titles.items())
    return {
        path: f"{title} ({path.name})" if uses[heading_of(path, title)] > 1 else title
        for path, title in titles.items()
    }


def find_lesson(source: str) -> Path:
    """A file, or else the built-in lesson with this number or name."""
    if (path := given_path(source)).suffix or os.path.isfile(path):  # noqa: PTH113 - never raises
        return path
    names = {path.stem.split("-", 1)[1]: path for path in lesson_paths()}
    numbers = {str(number_of(path)): path for path in lesson_paths()}
    if found := (names | numbers).get(plain_name(source).lstrip("0")):
        return found
    raise InputError(unknown("file or lesson", source, [*numbers, *names]))
