"""The students' copy of a lesson, and how its questions lead back to the lesson's own."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..io import files
from ..lessons.checker import load_lesson
from ..lessons.course import SUFFIXES, exercises_of
from ..lessons.expressions.quantities import Runs
from ..lessons.format.lesson import Block, Lesson
from ..lessons.format.questions import WrittenQuestion
from ..lessons.format.reader import parse_lesson
from ..lessons.homework.outline import Outline, outline_of
from ..text.words import counted
from .copy_writer import CopyWriter


@dataclass(frozen=True)
class StudentsCopy:
    lesson: Lesson
    text: str
    #: The lesson's own blocks, in the order of the copy's questions.
    questions: Sequence[Block]
    #: For each of them, the blocks that stand above it.
    leads: Sequence[Sequence[Block]]
    outline: Outline
    #: What was left out, and what else the lecturer should know.
    notes: Sequence[str]

    @property
    def summary(self) -> str:
        points = sum(block.question.worth for block in self.questions)
        return f"{counted(len(self.questions), 'question')}, {counted(points, 'point')}"

    def worth(self, *, by_hand: bool) -> float:
        """The points for its written answers, or for all the others."""
        questions = (block.question for block in self.questions)
        points = (one.worth for one in questions if isinstance(one, WrittenQuestion) == by_hand)
        return round(sum(points), 6)

    def save(self, path: Path) -> None:
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(f"Cannot save {path}: the name must end in .md")
        if os.path.isfile(path) and path.stat().st_size and not _is_a_copy(path):  # noqa: PTH113
            why = "that would replace a file that is no students’ copy"
            raise InputError(f"Cannot save {path}: {why}")
        files.write_text(path, self.text)


def students_copy(path: Path, runs: Runs) -> StudentsCopy:
    if exercises := exercises_of(path):
        lesson = parse_lesson(f"{files.read_text(path)}\n{exercises}", path)[0]
    else:
        lesson = load_lesson(path)
    if lesson.is_assignment:
        raise InputError(f"{path.name} is a students’ copy: give the lesson that has the answers")
    with files.naming(path):
        writer = CopyWriter(lesson, runs)
        text = writer.text()
        copy, mistakes = parse_lesson(text, path)
        if mistakes:
            raise InputError(f"its students’ copy cannot be made: {mistakes[0].problem}")
    notes = list(writer.notes())
    return StudentsCopy(lesson, text, writer.asked, writer.leads, outline_of(copy), notes)


def _is_a_copy(path: Path) -> bool:
    return parse_lesson(files.read_text(path), path)[0].is_assignment
