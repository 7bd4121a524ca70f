"""``banditlab assign``"""

import argparse

from ..coursework.students_copy import students_copy
from ..lessons.course import find_lesson
from ..lessons.expressions.quantities import Runs
from .arguments import LESSON, add_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", help=LESSON)
    add_path(parser, "--out", "FILE.md", "the students’ copy", required=True)
    parser.epilog = "Keep the lesson itself to yourself: banditlab mark needs it."


def execute(arguments: argparse.Namespace) -> int:
    copy = students_copy(find_lesson(arguments.lesson), Runs())
    copy.save(arguments.out)
    print(f"Wrote {arguments.out}: {copy.summary}.", *copy.notes, sep="\n")
    return 0
