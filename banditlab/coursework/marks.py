"""Marking what students hand in, afresh, against the lecturer's own lesson."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from ..errors import InputError, StoppedError
from ..io.archives import Entry
from ..lessons.expressions.quantities import Runs
from ..lessons.expressions.seeded_lesson import Scope
from ..lessons.format.lesson import Block
from ..lessons.format.questions import NumberQuestion, Question, WrittenQuestion
from ..lessons.homework import marking
from ..lessons.homework.matching import Match
from ..lessons.homework.outline import Outline
from ..text.typed import quoted
from ..text.words import listed
from .hand_in import HandIn, same_assignment
from .student_ids import plain_id
from .students_copy import StudentsCopy

_NOTHING = marking.Verdict(False)


@dataclass(frozen=True)
class Mark:
    """One student's result for one question."""

    question: Question
    scope: Scope
    #: None if it was left blank. A number is still as it was typed.
    answer: marking.Answer | None = None
    verdict: marking.Verdict = _NOTHING
    #: Why a typed number cannot be read.
    unreadable: str = ""
    #: The student's copy did not have the question as it is now.
    unseen: bool = False

    @property
    def by_hand(self) -> bool:
        return isinstance(self.question, WrittenQuestion)

    @property
    def points(self) -> float | None:
        """None while it waits for a person."""
        waits = self.unseen or (self.by_hand and self.answer is not None)
        return None if waits else self.question.worth * self.verdict.right


@dataclass
class Script:
    """One file, with its marks or the reason why it has none."""

    submission: Entry
    status: Literal["marked", "damaged", "other assignment", "repeated", "not marked"] = "marked"
    remarks: list[str] = field(default_factory=list)
    hand_in: HandIn | None = None
    marks: list[Mark] = field(default_factory=list)
    #: The numbers of the questions that were added or changed after the student's copy was made.
    unseen: Sequence[int] = ()

    @property
    def name(self) -> str:
        owner = self.submission.owner
        return owner.name if owner else self.hand_in.name if self.hand_in else ""

    @property
    def student(self) -> str:
        return self.hand_in.student if self.hand_in else ""

    @property
    def who(self) -> str:
        return " · ".join(filter(None, (self.name, self.student)))

    @property
    def score(self) -> float:
        return round(sum(mark.points or 0 for mark in self.marks), 6)


def mark_scripts(copy: StudentsCopy, submissions: Sequence[Entry], runs: Runs) -> Iterator[Script]:
    @cache
    def pairs_with(asked: str) -> Match | None:
        return same_assignment(Outline.model_validate_json(asked), copy.outline)

    scripts = [_opened(submission, copy.outline, pairs_with) for submission in submissions]
    _set_repeats_aside([script for script in scripts if script.status == "marked"])
    for script in scripts:
        if script.status == "marked":
            _mark(script, copy, runs)
        yield script


def _opened(
    submission: Entry, outline: Outline, pairs_with: Callable[[str], Match | None]
) -> Script:
    try:
        if submission.content is None:
            raise InputError(submission.problem)
        hand_in = HandIn.read(submission.content)
    except InputError as error:
        return Script(submission, "damaged", [str(error)])
    if (pairs := pairs_with(hand_in.asked.as_json())) is None:
        asked = called(hand_in.asked, outline)
        why = f"student {hand_in.student} answered other questions, those of {asked}"
        return Script(submission, "other assignment", [why], hand_in)
    carried, remarks = hand_in.carried_to(outline, pairs), []
    seen = pairs.questions.values()
    if unseen := [at + 1 for at in range(len(outline.questions)) if at not in seen]:
        questions = listed([f"question {number}" for number in unseen])
        remarks.append(f"{questions} cannot be marked: the lesson has changed since this copy")
    elif lost := len(hand_in.answers) - len(carried.answers):
        remarks.append(f"the lesson has changed since: {lost} of the answers no longer fit it")
    if hand_in.added:
        remarks.append(f"it was edited by hand: {quoted(', '.join(hand_in.added))} is ignored")
    if hand_in.numbers_key != outline.id:
        remarks.append("its numbers follow another title or id than the lesson has now")
    return Script(submission, "marked", remarks, carried, unseen=unseen)


def called(other: Outline, this: Outline) -> str:
    """Where the titles are alike, the summary tells two assignments apart."""
    alike = other.text == this.text and other.summary not in ("", this.summary)
    return quoted(other.text) + f" ({quoted(other.summary)})" * alike


def _set_repeats_aside(scripts: list[Script]) -> None:
    """A student's latest file counts. Nobody else's file can displace one that Moodle names."""
    counting, by_id = dict[object, Script](), dict[str, list[Script]]()
    owners = {plain_id(one.student): owner for one in scripts if (owner := one.submission.owner)}
    for script in sorted(scripts, key=_lateness, reverse=True):
        student = plain_id(script.student)
        who = script.submission.owner or owners.get(student) or student
        if (latest := counting.setdefault(who, script)) is script:
            by_id.setdefault(student, []).append(script)
            continue
        why = f"another file of student {script.student} counts, being the latest"
        script.status, script.remarks = "repeated", [f"{why}: {latest.submission.name}"]
        if latest.name.casefold() != script.name.casefold() and script.name and latest.name:
            latest.remarks.append(f"{script.name} typed the same student ID")
    for sharing in by_id.values():
        for script in sharing:
            others = (other.name for other in sharing if other is not script)
            script.remarks += [f"{name} typed the same student ID" for name in others]


def _lateness(script: Script) -> tuple[bool, str]:
    assert script.hand_in
    return bool(script.submission.owner), script.hand_in.saved


def _mark(script: Script, copy: StudentsCopy, runs: Runs) -> None:
    assert script.hand_in
    seeded, answers = script.hand_in.seeded(copy.lesson, runs), script.hand_in.answers
    for number, block in enumerate(copy.questions, 1):
        try:
            mark = _marked(block, answers.get(number), seeded.at(block.context))
        except StoppedError:
            raise
        except InputError as error:
            why = f"question {number} cannot be worked out with the numbers of student"
            script.status, script.marks = "not marked", []
            script.remarks = [f"{why} {script.student}: {error}"]
            return
        script.marks.append(replace(mark, unseen=number in script.unseen))
        if mark.unreadable:
            script.remarks.append(f"question {number}: cannot read {quoted(str(mark.answer))}")
        elif mark.verdict.right and seeded.clashes(block):
            doubt = "with these numbers, a named mistake passes too"
            script.remarks.append(f"question {number}: {doubt}")


def _marked(block: Block, given: marking.Answer | None, scope: Scope) -> Mark:
    question, answer = block.question, given
    if not (marking.right_answers(question, scope) or isinstance(question, WrittenQuestion)):
        raise InputError("no choice is right")
    if given is None or (isinstance(given, str) and not given.strip()):
        return Mark(question, scope)
    if isinstance(question, NumberQuestion):
        try:
            answer = marking.read_number(question, given)
        except InputError as error:
            return Mark(question, scope, given, unreadable=str(error))
    return Mark(question, scope, given, marking.mark(question, answer, scope))
