"""``banditlab mark``"""

import argparse
from functools import partial

from ..coursework.mark_sheet import mark_homework
from ..lessons.course import find_lesson
from .arguments import CSV, LESSON, add_path
from .marking import mark_and_tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", help=f"the one with the answers: {LESSON}")
    add_path(parser, "handed_in", "FOLDER_OR_ZIP", "the students’ files")
    add_path(parser, "--csv", "PATH", CSV)


def execute(arguments: argparse.Namespace) -> int:
    work = partial(mark_homework, find_lesson(arguments.lesson), arguments.handed_in)
    return mark_and_tell(work, arguments.csv)
