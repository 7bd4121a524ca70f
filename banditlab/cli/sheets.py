"""``banditlab sheets``"""

import argparse
import os
import re
import sys
from pathlib import Path

from rich.progress import track

from ..errors import InputError
from ..io import files
from ..lessons.checker import load_lesson, mistakes_in
from ..lessons.course import find_lesson
from ..lessons.dry_run import DryRun
from ..lessons.expressions.quantities import Runs
from ..lessons.expressions.seeded_lesson import SeededLesson
from ..lessons.format.lesson import Lesson
from ..lessons.homework.papers import PAPER_FORMATS, Paper, Purpose
from ..lessons.homework.progress import Student
from ..lessons.homework.work import Work
from ..settings import within
from ..text.typed import quoted
from ..text.words import counted
from .arguments import LESSON, add_path

MOST_SEEDS = 1000
_PURPOSES: tuple[Purpose, ...] = ("sheet", "key")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lessons", metavar="LESSON", nargs="+", help=LESSON)
    parser.add_argument(
        "--seeds", metavar="LIST", nargs="+", required=True, help="such as 1-30 or 4,8,15"
    )
    add_path(parser, "--out", "FOLDER", "default: homework", default=Path("homework"))
    parser.add_argument(
        "--format", choices=PAPER_FORMATS, type=str.lower, default="pdf", help="default: pdf"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace files that exist")
    parser.epilog = "For each seed it writes FOLDER/sheets/sheet-SEED and FOLDER/keys/key-SEED."


def execute(arguments: argparse.Namespace) -> int:
    if arguments.draw is None:
        raise InputError("sheets works only from the banditlab command")
    with within("--seeds"):
        seeds = read_seeds(" ".join(arguments.seeds))
    paths = dict.fromkeys(find_lesson(source) for source in arguments.lessons)
    lessons, runs = [_printable(path) for path in paths], Runs()
    works = {seed: [Work(SeededLesson(lesson, seed, runs)) for lesson in lessons] for seed in seeds}
    # Keys have a folder of their own, so that they are not handed out with the sheets.
    folders = {purpose: arguments.out / f"{purpose}s" for purpose in _PURPOSES}
    papers = {
        folder / f"{purpose}-{seed}.{arguments.format}": Paper(purpose, work)
        for seed, work in works.items()
        for purpose, folder in folders.items()
    }
    if not arguments.overwrite and (found := [path for path in papers if os.path.lexists(path)]):
        others = f", and {counted(len(found) - 1, 'other file')}" if found[1:] else ""
        raise InputError(
            f"This would replace {found[0]}{others}: add --overwrite, or choose another --out"
        )
    for paper in papers.values():  # a seed that breaks a question must not leave half a set
        paper.body(DryRun())
    for path in papers:
        files.make_folder(path.parent)
        files.check_writable(path)
    jobs = papers.items()
    for path, paper in track(jobs, "Writing", transient=True) if sys.stdout.isatty() else jobs:
        arguments.draw(paper, path)
    for purpose, folder in folders.items():
        print(f"Wrote {counted(len(seeds), purpose)} in {folder}")
    return 0


def _printable(path: Path) -> Lesson:
    if not any((lesson := load_lesson(path)).questions()):
        raise InputError(f"{path.name} has no questions to put on a sheet")
    if lesson.is_assignment:
        raise InputError(
            f"{path.name} is a students’ copy, with no answers: give the lesson itself"
        )
    sample = SeededLesson(lesson, 1, Runs(patient=False))
    if mistake := next(mistakes_in([sample], typeset=True), None):
        raise InputError(f"{path.name}: {mistake}")
    return lesson


def read_seeds(text: str) -> list[int]:
    if grouped := re.search(r"(?<![\d,])\d{1,2}(,\d{3})+(?![\d,])", text):
        one, several = grouped[0].replace(",", ""), grouped[0].replace(",", " ")
        raise InputError(f"{grouped[0]} could be one seed or a list: write {one} or {several}")
    seeds, read = list[int](), Student.parameters()["seed"].read
    for part in re.findall(r"[^\s,;]+", re.sub(r"\s*(?:[-–]|\.\.)\s*", "-", text)):
        first, dash, last = part.partition("-")
        if not first or (dash and not last) or "-" in last:
            raise InputError(f"cannot read {quoted(part)}: write a seed or a range, such as 1-30")
        low, high = read(first), read(last if dash else first)
        if high < low:
            raise InputError(f"the range {part} runs backwards")
        if len(seeds) + high - low >= MOST_SEEDS:
            raise InputError(f"at most {MOST_SEEDS} seeds can be done at once")
        seeds += range(low, high + 1)
    if not seeds:
        raise InputError("list at least one seed")
    return list(dict.fromkeys(seeds))
