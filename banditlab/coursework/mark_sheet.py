"""A class's marks as a table, feedback for each student, and how each question went."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from statistics import mean, mode

from ..errors import Cancelled, InputError, StoppedError, never
from ..lessons.expressions.quantities import Runs
from ..lessons.expressions.seeded_lesson import Scope
from ..lessons.format import prose
from ..lessons.format.lesson import Text
from ..lessons.format.prose import literal
from ..lessons.format.questions import NumberQuestion, Question, SketchQuestion, WrittenQuestion
from ..lessons.homework import marking
from ..text.words import brief, counted, percent, sentence
from .hand_in import ENDINGS, SIGN
from .marks import Mark, Script, called, mark_scripts
from .results import Cell, Progress, Results, Row
from .students_copy import StudentsCopy, students_copy
from .submissions import read_pile

#: What a spreadsheet would not show as typed: 007, 1E5, 3-4, or too many digits.
_ALTERED = re.compile(r"0\d+|\d{12,}|\d+(?:[-/.:,]\d+)+|\d+e[+-]?\d+", re.IGNORECASE)


def mark_homework(
    lesson: Path, handed_in: Path, progress: Progress, cancelled: Cancelled = never
) -> Results:
    runs = Runs(cancelled)
    (pile, notes), copy = read_pile(handed_in, ENDINGS, SIGN), students_copy(lesson, runs)
    scripts, rows = list[Script](), list[Row]()
    for script in mark_scripts(copy, pile, runs):
        if cancelled():
            raise StoppedError("The marking was cancelled.")
        scripts.append(script)
        rows.append(_row(script, copy))
        progress(len(rows), len(pile))
    rows.sort(key=lambda row: row.cells["status"] != "marked")
    if any(_ALTERED.fullmatch(str(row.cells["student_id"])) for row in rows):
        for row in rows:
            row.cells["id_as_text"] = row.cells["student_id"] and f"ID {row.cells['student_id']}"
    marked = [script for script in scripts if script.marks]
    questions = list(_questions(marked))
    pages = {"Questions": "\n\n".join(markdown for markdown, _ in questions)}
    pages["Written answers"] = "\n\n".join(_written(marked))
    pages = {name: text for name, text in pages.items() if text}
    digest = [plain for _, plain in questions]
    shown = {"name": "Name", "student_id": "Student ID", "score": "Score", "status": "Status"}
    shown |= {"reason": "Reason"}
    headline = _headline(copy, scripts, marked)
    return Results(copy.lesson.title, headline, rows, shown, notes, pages, digest)


def _headline(copy: StudentsCopy, scripts: Sequence[Script], marked: Sequence[Script]) -> str:
    others = [one.hand_in for one in scripts if one.status == "other assignment"]
    if others and not marked:
        title = mode(called(one.asked, copy.outline) for one in others if one)
        return f"Nothing is marked: these are answers to {title}. Choose that lesson."
    said = f"{counted(len(marked), 'student')} marked"
    if marked and (out_of := copy.worth(by_hand=False)):
        said += f", with a mean of {brief(round(mean(one.score for one in marked), 1))}"
        said += f" out of {brief(out_of)}"
    if marked and (by_hand := copy.worth(by_hand=True)):
        said += f"; written answers for {counted(by_hand, 'more point')} are left to you"
    if flagged := sum(bool(script.remarks) for script in scripts):
        said += f". {counted(flagged, 'file needs', 'files need')} a look"
    return f"{said}."


def _row(script: Script, copy: StudentsCopy) -> Row:
    """Only a file that counts has an ID, so that no other row overwrites a mark in a gradebook."""
    student = script.student if script.marks else ""
    points: dict[str, float | None] = {"score": script.score, "out_of": copy.worth(by_hand=False)}
    for number, (block, mark) in enumerate(zip_longest(copy.questions, script.marks), 1):
        by_hand = "_written" * isinstance(block.question, WrittenQuestion)
        points[f"q{number}{by_hand}"] = mark.points if mark else None
    cells: dict[str, Cell] = {"student_id": student, "name": script.name}
    cells |= {head: _plain(one) if script.marks else None for head, one in points.items()}
    reason = sentence("; ".join(script.remarks))
    cells |= {"status": script.status, "reason": reason, "file": str(script.submission.name)}
    feedback = "\n\n".join(filter(None, _feedback(script, copy)))
    said_already = not (script.marks or script.status == "repeated")
    remark = _quotation(f"{reason}.") if reason and not said_already else ""
    return Row(script.submission, cells, feedback, bool(reason), student, remark)


def _plain(points: float | None) -> float | None:
    return int(points) if points is not None and points == int(points) else points


def _feedback(script: Script, copy: StudentsCopy) -> Iterator[str]:
    yield f"## {literal(copy.lesson.title)}"
    yield literal(script.who)
    if not script.marks:
        # The reason for a repeat names a file that may be another student's.
        repeated = script.status == "repeated"
        why = "a later file with this student ID counts" if repeated else script.remarks[0]
        yield f"**{literal(script.submission.own_name)} was not marked:** {literal(why)}"
        return
    if out_of := copy.worth(by_hand=False):
        apart = ", apart from written answers" * bool(copy.worth(by_hand=True))
        yield f"**{brief(script.score)} out of {brief(out_of)}**{apart}."
    for number, mark in enumerate(script.marks, 1):
        if mark.unseen:
            yield f"### Question {number}: not marked"
            yield "Your copy did not have this question as it is now. Ask your lecturer."
        else:
            yield from _feedback_on(number, mark, _givens(copy, number, mark))


def _givens(copy: StudentsCopy, number: int, mark: Mark) -> Iterator[str]:
    """The paragraphs above the question that hold numbers of the student's own."""
    for block in copy.leads[number - 1]:
        for text in block.content.markdown.split("\n\n") if isinstance(block.content, Text) else ():
            if any(not insert.claim for insert in prose.inserts(text)):
                yield _filled(mark.scope.seeded.at(block.context), text)


def _feedback_on(number: int, mark: Mark, givens: Iterator[str]) -> Iterator[str]:
    question, right = mark.question, mark.verdict.right
    if mark.points is None:
        yield f"### Question {number}: marked by your lecturer"
    else:
        earned = f"{brief(mark.points)} of {brief(question.worth)}"
        yield f"### {'✓' if right else '✗'} Question {number}: {earned}"
    yield from givens
    yield _filled(mark.scope, question.ask)
    if mark.answer is None:
        yield "**Not answered.**"
    elif isinstance(question, WrittenQuestion):
        yield _quotation(mark.answer)
    elif isinstance(question, NumberQuestion):
        unread = mark.unreadable and ", which cannot be read as one number"
        yield f"**Your answer:** {literal(mark.answer)}{unread}"
    elif not isinstance(question, SketchQuestion):
        chosen = marking.answer_text(question, mark.answer, mark.scope)
        yield _filled(mark.scope, f"**Your answer:** {chosen}")
    if mark.verdict.named or isinstance(question, SketchQuestion):
        yield _filled(mark.scope, mark.verdict.hint)
    if not right:
        if key := marking.key_text(question, mark.scope):
            yield _filled(mark.scope, f"**Right answer:** {key}")
        if mark.by_hand and question.solution:
            yield "**A model answer:**"
        yield _filled(mark.scope, question.solution)


def _filled(scope: Scope, text: str) -> str:
    """A hint that fails under one student's numbers must not stop the class's marking."""
    try:
        return scope.fill(text)
    except StoppedError:
        raise
    except InputError:
        return _for_everyone(text)


def _for_everyone(text: str) -> str:
    return prose.filled(text, lambda insert: "…")


def _quotation(text: str) -> str:
    return "\n".join(f"> {line}" for line in literal(text).split("\n"))


def _by_question(marked: Sequence[Script]) -> Iterator[tuple[int, Question, tuple[Mark, ...]]]:
    for number, marks in enumerate(zip(*(script.marks for script in marked), strict=True), 1):
        yield number, marks[0].question, marks


def _in_common(text: str, marks: Sequence[Mark]) -> str:
    """With the numbers that were the same for all."""

    def shared(insert: prose.Insert) -> str:
        written = f"{{{{{insert.expression}|{insert.style}}}}}"
        values = {_filled(mark.scope, written) for mark in marks[:12]}
        return values.pop() if len(values) == 1 else "…"

    return prose.filled(text, shared)


def _questions(marked: Sequence[Script]) -> Iterator[tuple[str, str]]:
    """How each question went: in Markdown, and briefly in plain text."""
    for number, question, every in _by_question(marked):
        marks = [one for one in every if not one.unseen]
        if isinstance(question, WrittenQuestion) or not marks:
            continue
        right = sum(one.verdict.right for one in marks)
        blank = sum(one.answer is None for one in marks)
        tally = f"{right} of {len(marks)}" + f"; {blank} left it blank" * bool(blank)
        plain = f"Question {number}: {percent(right / len(marks))} right ({tally})"
        markdown = f"### {plain}\n\n{_in_common(question.ask, marks)}"
        for mistake, count in Counter(filter(None, map(_mistake, marks))).most_common(1):
            lead = f"Commonest mistake, by {counted(count, 'student')}:"
            markdown += f"\n\n> **{lead}** {_for_everyone(mistake)}"
            plain += f"\n  {lead} {_for_everyone(mistake)}"
        yield markdown, plain


def _mistake(mark: Mark) -> str:
    """A wrong choice names itself."""
    hint = " ".join(mark.verdict.hint.split()) * mark.verdict.named
    if getattr(mark.question, "choices", ()) and mark.answer and not mark.verdict.right:
        return f"“{marking.answer_text(mark.question, mark.answer, mark.scope)}”. {hint}"
    return hint


def _written(marked: Sequence[Script]) -> Iterator[str]:
    for number, question, marks in _by_question(marked):
        if not isinstance(question, WrittenQuestion):
            continue
        yield f"## Question {number}, {counted(question.worth, 'point')}"
        yield (asked := _in_common(question.ask, marks))
        if question.solution:
            yield f"**A model answer:**\n\n{_in_common(question.solution, marks)}"
        for script, mark in zip(marked, marks, strict=True):
            yield f"### {literal(script.who)}"
            if (own := _filled(mark.scope, question.ask)) != asked:
                yield own
            yield "Not answered." if mark.answer is None else _quotation(mark.answer)
