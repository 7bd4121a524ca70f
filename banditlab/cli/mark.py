"""``banditlab mark``. ``check`` reports on a whole class in the same way."""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..coursework.mark_sheet import mark_homework
from ..coursework.results import Progress, Results, check_target
from ..lessons.course import find_lesson
from ..text.escapes import printable
from .arguments import CSV, LESSON, add_path
from .console import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="LESSON", help=f"the one with the answers: {LESSON}")
    add_path(parser, "handed_in", "FOLDER_OR_ZIP", "the students’ files")
    add_path(parser, "--csv", "PATH", CSV)


def execute(arguments: argparse.Namespace) -> int:
    work = partial(mark_homework, find_lesson(arguments.lesson), arguments.handed_in)
    return mark_and_tell(work, arguments.csv)


def mark_and_tell(work: Callable[[Progress], Results], csv: Path | None) -> int:
    """The status is 0 however the students did."""
    if csv:
        check_target(csv)
    with progress_bar("Marking") as show:
        results = work(show or _count_aloud)
    if csv:  # before any printing, which a closed pipe would cut short
        list(results.saving(csv))
    lines = [results.headline, *results.notes]
    for row in results.rows:
        if row.flagged or not csv:
            cells = (row.cells[head] for head in dict.fromkeys(("file", *results.shown)))
            lines.append("  " + " | ".join(str(one) for one in cells if one not in (None, "")))
    lines += results.digest
    lines.append(results.where_saved(csv) if csv else "To save marks and feedback, add --csv PATH.")
    print(printable("\n".join(lines)))
    return 0


def _count_aloud(done: int, total: int) -> None:
    """At each tenth of a large class."""
    if done * 10 // total > (done - 1) * 10 // total and total >= 20:
        print(f"{done} of {total}", file=sys.stderr, flush=True)
