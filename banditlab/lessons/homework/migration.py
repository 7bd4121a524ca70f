"""Moving in the progress of the first release, which stored no outlines.

It named an answer after its question's wording, and numbered choices and pages by position. So a
built-in lesson's records are read against that release's outline, which ships with the lessons,
and a lecturer's against the file as it is first seen. What has been moved is renamed, not deleted.
"""

import functools
import json
import re
from collections import Counter
from pathlib import Path

from banditlab.resources import resource_path

from ...io import files
from ..course import number_of
from ..format.lesson import Lesson
from . import stored
from .outline import Outline, digest
from .records import LessonRecords
from .stored import Attempt, Bookmark

_ANSWER_FILE = re.compile(r"(\d+)-([0-9a-f]{12}-\d+)\.toml")


def migrate(records: LessonRecords, lesson: Lesson, seed: int, former_title: str) -> None:
    root = records.folder.parent
    if number_of(lesson.path) is None:
        titles = [former_title, lesson.title, *(old.text for old in records.outlines.values())]
        for title in filter(None, dict.fromkeys(titles)):
            outline = records.outline.model_copy(update={"id": "", "text": title})
            _move(root / f"own-{digest(title)}", outline, records, seed)
    elif course_awaits(root):
        for name, outline in released_course().items():
            if outline.id == lesson.id:
                _move(root / name, outline, records, seed)


def course_awaits(root: Path) -> bool:
    return any(root.glob("[0-9][0-9]-*/*.toml"))


@functools.cache
def released_course() -> dict[str, Outline]:
    """By the names of the lessons' files at the time."""
    text = (resource_path("lessons") / "first-release.json").read_text(encoding="utf-8")
    return {name: Outline(**outline) for name, outline in json.loads(text).items()}


def _move(folder: Path, outline: Outline, records: LessonRecords, seed: int) -> None:
    """Lessons with one title shared a folder, so each takes only the answers that it asked for."""
    numbers, edition = _question_numbers(outline), outline.edition
    moves, seeds = dict[Path, dict[Path, Attempt | Bookmark]](), set[int]()
    for path in sorted(folder.glob("*.toml")):
        name = _ANSWER_FILE.fullmatch(path.name)
        if name and (attempt := stored.read(path, Attempt)):
            target = records.answer_path(int(name[1]), edition, numbers.get(name[2], 0))
            if name[2] in numbers and stored.read(target, Attempt) in (None, attempt):
                moves[path] = {target: attempt}
                seeds.add(int(name[1]))
            else:
                records.unclaimed.append((int(name[1]), attempt))
    bookmark = stored.read(path := folder / "bookmark.toml", Bookmark)
    if bookmark and (seeds or not records.unclaimed):
        if bookmark.pages != len(outline.pages):  # only a page's answers can still vouch for it
            asking = {question.page for question in outline.questions}
            bookmark = bookmark.edit(finished=sorted(asking & set(bookmark.finished)))
        targets = (records.bookmark_path(one, edition) for one in seeds or {seed})
        moves[path] = {target: bookmark for target in targets if not target.exists()}
    if moves:
        records.store_edition(outline, records.location)
    for written in moves.values():
        for target, value in written.items():
            stored.write(target, value)
    for path in reversed(moves):  # the bookmark first: without the answers it could change hands
        with files.in_own_folder(path):
            path.replace(path.with_suffix(".migrated"))


def _question_numbers(outline: Outline) -> dict[str, int]:
    numbers, asked = {}, Counter[str]()
    for number, question in enumerate(outline.questions, 1):
        asked[wording := digest(f"{question.kind} {question.text}")] += 1
        numbers[f"{wording}-{asked[wording]}"] = number
    return numbers
