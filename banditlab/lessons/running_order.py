"""A running order: pages from several lessons, in the order of a lecture."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from banditlab.resources import resource_path

from ..errors import InputError
from ..io import files
from ..io.linked_files import absolute
from ..settings import field_name, unknown
from ..text.typed import plain_name, quoted
from .checker import load_lesson
from .course import SUFFIXES, heading_of, lesson_paths, number_of, title_line
from .format.lesson import Lesson

TYPE = "running-order"
MOST_PAGES = 100


class Stop(NamedTuple):
    lesson: Lesson
    #: The page's place in the lesson as it is today, from 0.
    page: int

    @property
    def name(self) -> str:
        lesson = self.lesson
        return f"{heading_of(lesson.path, lesson.title)}: {lesson.pages[self.page].title}"


@dataclass(frozen=True)
class RunningOrder:
    path: Path
    title: str
    stops: tuple[Stop, ...]


@dataclass
class Place:
    """How far a running order has got."""

    order: RunningOrder
    at: int = 0

    @property
    def stop(self) -> Stop:
        return self.order.stops[self.at]

    @property
    def at_end(self) -> bool:
        return self.at == len(self.order.stops) - 1

    def in_edition(self, order: RunningOrder) -> "Place":
        """At the same page of the file as it has been read again, or else as near as can be."""
        same = [n for n, stop in enumerate(order.stops) if stop.name == self.stop.name]
        return Place(order, min(same or range(len(order.stops)), key=lambda n: abs(n - self.at)))


def ninety_minutes() -> Path:
    return resource_path("lectures", "ninety-minutes.toml")


def read_order(path: Path) -> dict[str, Any]:
    kind, table = files.read_document(path)
    if kind != TYPE:
        raise InputError(f'{path.name} is not a running order, which has the line type = "{TYPE}"')
    return table


def load_order(path: Path) -> RunningOrder:
    table = read_order(path)
    with files.naming(path):
        return order_of(path, table)


def order_of(path: Path, table: dict[str, Any]) -> RunningOrder:
    """Raises `InputError`, with a line for each part or page that cannot be found."""
    table = _keyed(table, ["title", "parts"])
    parts = table.get("parts")
    if not (parts and isinstance(parts, list) and all(isinstance(part, dict) for part in parts)):
        raise InputError("it needs a [[parts]] table, with a lesson and its pages, for each part")
    _check_length(len(parts))
    lessons: dict[Path, Lesson] = {}
    stops: list[Stop] = []
    mistakes: list[str] = []
    for number, given in enumerate(parts, 1):
        try:
            part = _keyed(given, ["lesson", "pages"])
            file = _lesson_file(part.get("lesson"), path.resolve().parent)
            lesson = lessons[file] = lessons.get(file) or _load(file)
            stops += [Stop(lesson, page) for page in _pages(lesson, part.get("pages"))]
        except InputError as error:
            mistakes += [f"part {number}: {line}" for line in str(error).splitlines()]
    if mistakes:
        raise InputError("\n".join(mistakes))
    _check_length(len(stops))
    return RunningOrder(path, str(table.get("title") or path.stem), tuple(stops))


def _check_length(pages: int) -> None:
    if pages > MOST_PAGES:
        raise InputError(f"a running order has at most {MOST_PAGES} pages")


def _keyed(table: dict[str, Any], allowed: list[str]) -> dict[str, Any]:
    keyed = {field_name(key): value for key, value in table.items()}
    if len(keyed) < len(table):
        raise InputError("a key is given twice")
    for key in keyed.keys() - allowed:
        raise InputError(unknown("key", key, allowed))
    return keyed


def _lesson_file(given: object, folder: Path) -> Path:
    """A file beside the running order, or a built-in lesson's name, number, title or id."""
    if not (name := "" if given is None else str(given).strip()):
        raise InputError('it names no lesson: add a line such as lesson = "regret"')
    if (file := Path(absolute(name, folder))).suffix.lower() in SUFFIXES:
        return file
    names = {path.stem.split("-", 1)[1]: path for path in lesson_paths()}
    names |= {path.stem: path for path in resource_path("lectures").glob("*.md")}
    others = {
        _spelling(str(alias)): path
        for path in lesson_paths()
        for alias in (number_of(path), path.stem, title_line(path).text, title_line(path).id)
    }
    if found := (others | names).get(_spelling(name)):
        return found
    raise InputError(unknown("lesson", name, [*names, "or a file that ends in .md"]))


def _load(file: Path) -> Lesson:
    lesson = load_lesson(file)
    if lesson.is_assignment:
        raise InputError(f"{file.name} is a students’ copy: name the lesson that it was made from")
    return lesson


def _pages(lesson: Lesson, given: object) -> list[int]:
    if given is None:
        return list(range(len(lesson.pages)))
    if given == []:
        raise InputError("pages is empty: leave it out to show the whole lesson")
    found, mistakes = [], []
    for name in given if isinstance(given, list) else [given]:
        try:
            found.append(_page(lesson, str(name)))
        except InputError as error:
            mistakes.append(f"in {quoted(lesson.title)}, {error}")
    if mistakes:
        raise InputError("\n".join(mistakes))
    return found


def _page(lesson: Lesson, name: str) -> int:
    """By its id, or else by its title. Never by its place, which an edit would shift unnoticed."""
    ids, titles = [page.id for page in lesson.pages], [page.title for page in lesson.pages]
    if name and name in ids:
        return ids.index(name)
    for known in (ids, titles):
        found = [n for n, one in enumerate(known) if one and _spelling(one) == _spelling(name)]
        if len(found) > 1:
            raise InputError(f"{len(found)} pages are called {quoted(name)}: give each an id")
        if found:
            return found[0]
    raise InputError(unknown("page", name, [page.id or page.title for page in lesson.pages]))


def _spelling(name: str) -> str:
    plain = plain_name(name.strip().lstrip("#").translate(str.maketrans("’“”", '\'""')))
    return plain.removesuffix(".0").lstrip("0")
