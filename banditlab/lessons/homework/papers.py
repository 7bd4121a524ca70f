"""Homework on paper: a student's report, a sheet of questions, and its answer key, as HTML."""

import datetime
import html
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from ...errors import InputError
from ...experiment import Experiment
from ...players import Colours
from ...plot import Plot
from ...testbed.results import Result
from ...testbed.study import StudyResult
from ...text.words import counted
from ...version import version
from ..course import heading_of, titles_apart
from ..expressions.quantities import Subject, shown_as
from ..expressions.seeded_lesson import Scope
from ..figures import Figure
from ..format import prose
from ..format.lesson import Block, Derivation, Page, Text, page_name
from ..format.questions import (
    CHOICE_LETTERS,
    ArmQuestion,
    ChoiceQuestion,
    NumberQuestion,
    Question,
    SketchQuestion,
    WrittenQuestion,
)
from ..format.scenes import Scene, runs_code
from . import marking
from .history import game_so_far
from .records import Unmatched
from .work import Work

Purpose = Literal["report", "sheet", "key"]
PAPER_FORMATS = ("pdf", "html")
_TITLES = {"report": "Homework report", "sheet": "Questions", "key": "Answer key"}
#: Starts the name of the anchor at the head of each question.
QUESTION_ANCHOR = "question-"
_BLANK = "_" * 24
STYLE = """
h1 { font-size: 24px; margin: 0 0 4px 0 } h2 { font-size: 18px; margin: 26px 0 2px 0 }
h3 { font-size: 15px; margin: 18px 0 2px 0 } p { margin: 6px 0 } th, td { padding: 2px 10px }
td { vertical-align: middle }
.muted { color: #596379 } .right { color: #00704f } .wrong { color: #b92525 }
"""


class Illustrator(prose.Artist, Protocol):
    #: Where the current lesson's pictures are.
    folder: Path

    def chart(self, chart: Plot) -> str: ...

    def result(self, result: Result | StudyResult, colours: Colours) -> str: ...


@dataclass(frozen=True)
class Paper:
    purpose: Purpose
    works: Sequence[Work]
    name: str = ""

    @property
    def seed(self) -> int:
        return self.works[0].seeded.seed

    @property
    def title(self) -> str:
        return f"{_TITLES[self.purpose]}, seed {self.seed}"

    def body(self, illustrator: Illustrator) -> str:
        details = [self.name, f"BanditLab {version()}"]
        if self.purpose == "report":
            details.insert(1, datetime.date.today().isoformat())
        parts = [f"<h1>{self.title}</h1>", _muted(" · ".join(filter(None, details)))]
        if self.purpose == "sheet":
            advice = f"For these numbers in the app, set Your seed to {self.seed} under Lessons."
            parts += [_muted(advice), _muted(f"Name: {_BLANK}")]
        lessons = (work.seeded.lesson for work in self.works)
        titles = titles_apart({lesson.path: lesson.title for lesson in lessons})
        for work in self.works:
            path = work.seeded.lesson.path
            illustrator.folder = path.parent
            parts.append(f"<h2>{html.escape(heading_of(path, titles[path]))}</h2>")
            parts += _Writer(self.purpose, work, illustrator).lesson()
        return "\n".join(parts)


def paper_format(path: Path) -> str:
    kind = path.suffix[1:].lower()
    if (kind := "html" if kind == "htm" else kind) not in PAPER_FORMATS:
        raise InputError(f"Cannot save {path}: the name must end in .pdf or .html")
    return kind


def _muted(text: str) -> str:
    return f'<p class="muted">{html.escape(text)}</p>'


def _description(subject: Subject) -> str:
    if isinstance(subject, Experiment):
        return f"Experiment: {', '.join(subject.labels)}; {subject.summary}."
    pulls = subject.words.pulls_of(subject.budget)
    return f"Game: {subject.summary}; {pulls}; seed {subject.seed}."


def _blank(question: Question) -> str:
    if isinstance(question, WrittenQuestion):
        return " ".join(["Answer:", *[_BLANK * 3] * 5])
    if not isinstance(question, NumberQuestion):
        return f"Answer: {_BLANK}"
    exactness = question.exactness and f", to {question.exactness}"
    return f"Answer{exactness}: {_BLANK} {question.unit}".strip()


@dataclass(frozen=True)
class _Writer:
    purpose: Purpose
    work: Work
    illustrator: Illustrator

    def lesson(self) -> Iterator[str]:
        lesson = self.work.seeded.lesson
        if self.purpose == "report":
            yield _muted(self._score())
            if (key := self.work.seeded.numbers_key) not in ("", lesson.id or lesson.title):
                yield _muted(f"The numbers are those from when the lesson was called “{key}”.")
        for index, page in enumerate(lesson.pages):
            try:
                parts = list(self._page(page, index in self.work.finished))
            except InputError as error:
                where = f"{lesson.path.name}: {page_name(index + 1, page.title)}"
                raise InputError(f"{where}: {error} (with seed {self.work.seeded.seed})") from None
            if parts:
                yield f"<h3>{html.escape(page.title)}</h3>"
                yield from parts
        if self.work.unmatched:
            yield "<h3>Answers that no longer match the lesson</h3>"
            yield _muted("Their questions or choices have changed or gone. They are not scored.")
            for unmatched in self.work.unmatched:
                yield from self._unmatched(unmatched)

    def _score(self) -> str:
        asked, right, at_once = self.work.score()
        pages = len(self.work.seeded.lesson.pages)
        done = len(set(self.work.finished) & set(range(pages)))
        return (
            f"{done} of {counted(pages, 'page')} finished. {right} of {counted(asked, 'question')} "
            f"right, {at_once} at the first try. Predictions and practice are not scored."
        )

    def _page(self, page: Page, finished: bool) -> Iterator[str]:
        """Text after a question may give it away, so only what leads up to the first is kept."""
        questions = list(page.questions())
        illustrated = self.purpose == "report" and finished
        worked = self.purpose == "key" and bool(questions)
        described = set[str]()
        for block in page.blocks:
            scope = self.work.seeded.at(block.context)
            leading = bool(questions) and block.line < questions[0].line
            match content := block.content:
                case Question():
                    yield from self._question(content, block, scope)
                case Scene() if illustrated or (questions and block.line < questions[-1].line):
                    subject = self.work.seeded.subject(content)
                    if (description := _description(subject)) not in described:
                        described.add(description)
                        yield _muted(description)
                    coded = any(map(runs_code, subject.agents))
                    if illustrated and isinstance(subject, Experiment) and not coded:
                        result = shown_as(subject, self.work.seeded.runs)
                        yield self.illustrator.result(result, tuple(content.colours))
                case Figure() if leading:
                    yield self.illustrator.chart(content.filled(scope.number).chart())
                case Text() if leading:
                    yield self._text(content.markdown, scope)
                case Derivation() if leading or worked:
                    yield self._derivation(content, scope)

    def _derivation(self, derivation: Derivation, scope: Scope) -> str:
        rows = (
            f"<tr><td>{self._text(f'$${latex}$$', scope, inline=True)}</td>"
            f'<td class="muted">{self._text(reason, scope, inline=True)}</td></tr>'
            for latex, reason in derivation.lines
        )
        return f"<table>{''.join(rows)}</table>"

    def _question(self, question: Question, block: Block, scope: Scope) -> Iterator[str]:
        label = f"**{question.heading} {block.number}.**"
        asked = self._text(f"{label} {question.ask.strip()}", scope)
        yield asked.replace("<p>", f'<p><a name="{QUESTION_ANCHOR}{block.number}"></a>', 1)
        if isinstance(question, ChoiceQuestion):
            for letter, option in zip(CHOICE_LETTERS, question.choices, strict=False):
                text = self._text(option.text, scope, inline=True)
                yield f'<p style="margin: 2px 0 2px 20px">({letter}) {text}</p>'
        if isinstance(question, ArmQuestion):
            yield prose.as_html(game_so_far(scope), self.illustrator)
        if isinstance(question, SketchQuestion):
            attempt, marks = self.work.attempt(block), self.work.marks(block)
            settled = attempt.gave_up or any(marks) or (question.predict and bool(marks))
            real = settled or self.purpose == "key"
            sketch: marking.Answer = attempt.tries[-1] if attempt.tries else ()
            yield self.illustrator.chart(marking.sketch_chart(question, scope, sketch, real=real))
        if self.purpose == "report":
            yield from self._answers(question, block, scope)
        elif self.purpose == "key":
            yield from self._key(question, scope)
        elif not isinstance(question, ChoiceQuestion | SketchQuestion):
            yield _muted(_blank(question))

    def _key(self, question: Question, scope: Scope) -> Iterator[str]:
        if not isinstance(question, SketchQuestion | WrittenQuestion):
            key = self._text(marking.key_text(question, scope), scope, inline=True)
            if isinstance(question, ChoiceQuestion):
                rights = marking.right_answers(question, scope)
                key = " or ".join(f"({CHOICE_LETTERS[right - 1]})" for right in rights) + f" {key}"
            yield f'<p class="right"><b>Answer:</b> {key}</p>'
        yield self._text(question.solution, scope)

    def _answers(self, question: Question, block: Block, scope: Scope) -> Iterator[str]:
        attempt = self.work.attempt(block)
        tries = attempt.tries
        if wording := " ".join(f"“{self._old(text)}”" for text in attempt.old_wording):
            yield f'<p class="muted">Answered in an earlier wording: {wording}</p>'
        if attempt.skipped and tries:
            yield _muted("Skipped at first.")
        if self.work.was_presented(block):
            yield _muted("Presenter mode had shown this answer, so it counts as no first try.")
        for answer, right in zip(tries, self.work.marks(block), strict=True):
            text = marking.answer_text(question, answer, scope, exact=True) or "the sketch"
            style, verdict = ("right", "Right") if right else ("wrong", "Not right")
            if isinstance(question, WrittenQuestion):
                style, verdict = "muted", "Wrote"
            given = self._text(text, scope, inline=True)
            yield f'<p><b class="{style}">{verdict}:</b> {given}</p>'
        if attempt.gave_up:
            yield _muted("Skipped." if question.predict else "Asked for the solution.")
        elif not tries:
            yield _muted("Skipped." if attempt.skipped else "Not answered.")

    def _unmatched(self, unmatched: Unmatched) -> Iterator[str]:
        question, attempt = unmatched.question, unmatched.attempt
        asked = self._old(question.text) if question else "A question whose wording was not kept."
        number = unmatched.successor
        label = f"<b>Before question {number} changed.</b> " if number else ""
        yield f"<p>{label}{asked}</p>"
        for answer in attempt.tries:
            yield f"<p><b>Answered:</b> {self._old(marking.old_answer_text(question, answer))}</p>"
        if attempt.gave_up:
            yield _muted("Was shown the solution.")

    def _old(self, markdown: str) -> str:
        """Text of an earlier edition: its numbers are not known, and its pictures may be gone."""
        text = prose.filled(markdown, lambda insert: "…")
        try:
            return prose.as_html(text.replace("![", "["), self.illustrator, inline=True)
        except InputError:
            return html.escape(text)

    def _text(self, markdown: str, scope: Scope, *, inline: bool = False) -> str:
        return prose.as_html(scope.fill(markdown), self.illustrator, inline=inline)
