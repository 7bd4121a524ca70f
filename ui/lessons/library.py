"""The lessons that the student has, and their records."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from banditlab.coursework.sitting import Drafts, Sitting
from banditlab.errors import InputError
from banditlab.lessons.course import lesson_paths, number_of, title_line, titles_apart
from banditlab.lessons.expressions.quantities import Runs
from banditlab.lessons.format.lesson import Lesson
from banditlab.lessons.format.reader import read_lesson
from banditlab.lessons.homework.outline import digest
from banditlab.lessons.homework.progress import Progress, Student
from banditlab.lessons.homework.records import LessonRecords
from banditlab.lessons.reading import Completion, Reading

from ..preferences import data_folder, recall, remember

_MOST_OWN = 60


class _Listed(NamedTuple):
    """A line of the contents, and the stamp of the files that it was worked out from."""

    #: The name of the folder of its records.
    folder: str
    stamp: str
    title: str
    completion: Completion


_LISTED = TypeAdapter(dict[str, _Listed])


def _key(path: Path) -> str:
    return digest(ascii(path))


def _stamp(seed: int, lesson: Path, records: Path) -> str:
    """It changes with the lesson or any of its records, which are replaced by new files."""
    try:
        found = {path.name: path.stat() for path in (lesson, *records.glob("*.toml"))}
    except OSError:
        return secrets.token_hex()
    files = sorted((name, one.st_ino, one.st_mtime_ns, one.st_size) for name, one in found.items())
    return digest(ascii((seed, files)))


class Library:
    """Everything is read afresh each time, since another window may have changed it."""

    def __init__(self, unsaved: Callable[[InputError], object]) -> None:
        self._progress, self._unsaved = Progress(data_folder() / "progress"), unsaved
        #: Stands in while the student cannot be saved.
        self._unkept: Student | None = None
        self.drafts = Drafts(data_folder() / "assignments")
        try:
            self._listed = _LISTED.validate_json(recall("listed", ""))
        except ValidationError:
            self._listed = {}

    @property
    def last(self) -> Path | None:
        return Path(name) if (name := recall("lesson", "")) else None

    def student(self) -> Student:
        return self._unkept or self._progress.student() or self._keep(self._progress.newcomer())

    def change_student(self, **changes: Any) -> None:
        self._keep(self.student().edit(**changes))

    def listing(self) -> dict[Path, tuple[str, Completion]]:
        """The course, then the lecturers' lessons that have been opened, with their titles."""
        titles = {path: title_line(path).text for path in lesson_paths()} | self._own()
        before = self._listed
        self._listed = {key: before[key] for key in map(_key, titles) if key in before}
        entries = {path: self._entry(path, title) for path, title in titles.items()}
        if self._listed != before:
            remember("listed", _LISTED.dump_json(self._listed).decode())
        names = titles_apart({path: title for path, (title, _) in entries.items()})
        return {path: (names[path], completion) for path, (_, completion) in entries.items()}

    def reading(self, lesson: Lesson, runs: Runs, *, lecture: bool = False) -> Reading:
        seed, records = self.student().seed, self._records(lesson)
        return Reading(lesson, seed, runs, records, self._unsaved, lecture=lecture)

    def sitting(self, lesson: Lesson, student: str, name: str, runs: Runs) -> Sitting:
        return Sitting(lesson, student, name, runs, self.drafts, self._unsaved)

    def note_opened(self, lesson: Lesson) -> None:
        """A lesson that has been moved or sent again takes the place of its earlier file."""
        remember("lesson", str(lesson.path))
        if number_of(lesson.path) is None:
            # A students' copy does not take the place of the lesson that it was made from.
            earlier = Path("" if lesson.is_assignment else self._records(lesson).source.location)
            others = {
                path: title for path, title in self._own().items() if path.absolute() != earlier
            }
            own = list((others | {lesson.path: lesson.title}).items())[-_MOST_OWN:]
            remember("own-lessons", {str(path): title for path, title in own})

    def _records(self, lesson: Lesson) -> LessonRecords:
        listed_as = self._own().get(lesson.path, "")
        return self._progress.records(lesson, self.student().seed, self._unsaved, listed_as)

    def _entry(self, path: Path, title: str) -> tuple[str, Completion]:
        """Marking a whole course takes a moment, so the outcome is kept, also between starts."""
        if not self._progress.may_have_records(path):
            return title, Completion()
        seed, listed = self.student().seed, self._listed.get(_key(path))
        if listed and listed.stamp == _stamp(seed, path, self._progress.folder / listed.folder):
            return listed.title, listed.completion
        try:
            lesson = read_lesson(path)[0]
        except InputError:  # opening it will say why
            return title, Completion()
        if not lesson.pages or lesson.is_assignment:
            return title, Completion()
        records = self._records(lesson)
        stamp = _stamp(seed, path, records.folder)
        reading = Reading(lesson, seed, Runs(patient=False), records, self._unsaved)
        entry = lesson.title or title, reading.completion
        self._listed[_key(path)] = _Listed(records.folder.name, stamp, *entry)
        return entry

    def _own(self) -> dict[Path, str]:
        known = recall("own-lessons", dict[str, Any]())
        return {Path(name): str(title) for name, title in known.items() if Path(name).is_file()}

    def _keep(self, student: Student) -> Student:
        try:
            self._progress.keep_student(student)
            self._unkept = None
        except InputError as error:
            self._unkept = student
            self._unsaved(error)
        return student
