import html
import re

import pytest

from banditlab.lessons.checker import load_lesson
from banditlab.lessons.dry_run import DryRun
from banditlab.lessons.expressions.quantities import Runs
from banditlab.lessons.homework.papers import Paper
from banditlab.lessons.homework.progress import Progress
from banditlab.lessons.reading import Reading


class Computer:
    """A student's progress folder, and the lessons beside it."""

    def __init__(self, folder):
        self.folder, self.progress = folder, Progress(folder / "progress")

    def open(self, text, name="lesson.md", **options):
        (path := self.folder / name).write_text(text, encoding="utf-8")
        return self.read(load_lesson(path), **options)

    def read(self, lesson, *, seed=4321, lecture=False, former_title="", patient=True):
        records = self.progress.records(lesson, seed, pytest.fail, former_title)
        return Reading(lesson, seed, Runs(patient=patient), records, pytest.fail, lecture=lecture)

    def answer(self, text, *tries, question=0, **options):
        reading = self.open(text, **options)
        block = list(reading.lesson.questions())[question]
        reading.turn_to([block in page.blocks for page in reading.lesson.pages].index(True))
        for answer in tries:
            reading.answer(block, answer)
        return reading

    def report(self, text, **options):
        body = Paper("report", [self.open(text, **options).work]).body(DryRun())
        return " ".join(html.unescape(re.sub("<[^>]+>", " ", body)).split())


@pytest.fixture
def computer(tmp_path):
    return Computer(tmp_path)
