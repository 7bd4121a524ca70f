"""The file that a student hands in. It holds their answers and no score."""

import datetime
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from pydantic import FiniteFloat, ValidationError

from ..errors import InputError
from ..io import files
from ..lessons.expressions.quantities import Runs
from ..lessons.expressions.seeded_lesson import SeededLesson
from ..lessons.format.lesson import Lesson
from ..lessons.format.questions import LONGEST_WRITTEN_ANSWER, MOST_CHOICES
from ..lessons.homework.marking import SKETCH_POINTS, Answer
from ..lessons.homework.matching import (
    Match,
    answers_carry_over,
    match,
    numbered_apart,
    same_but_for_typos,
)
from ..lessons.homework.outline import Outline, QuestionOutline
from ..settings import FieldError, Settings, field_name, parameter, within
from ..text.escapes import printable
from .student_ids import seed_of, tidy_id

TYPE = "answers"
#: Mail programs and Notepad add the second.
ENDINGS = (".toml", ".toml.txt")
#: It shows a file of answers under any other name.
SIGN = f'type = "{TYPE}"'
MOST_QUESTIONS = 100
_LARGEST_KB = 2000


class _File(Settings):
    student: str = parameter("", "Student ID", "As it was typed.")
    name: str = parameter("", "Name", "The student’s.")
    assignment: str = parameter("", "Assignment", "Its title, for whoever reads the file.")
    saved: str = parameter("", "Saved", "When, by the student’s clock, in UTC.")
    numbers: str = parameter("", "Numbers", "What the random numbers followed.")
    answered: int = parameter(
        0, "Answered", "It shows a file that was cut short.", minimum=0, maximum=MOST_QUESTIONS
    )
    asked: str = ""
    answers: dict[int, FiniteFloat | tuple[FiniteFloat, ...] | str] = {}  # noqa: RUF012


@dataclass(frozen=True)
class HandIn:
    student: str
    name: str
    #: The students' copy as it was then. Matching it finds the questions after an edit.
    asked: Outline
    numbers_key: str
    #: By the questions' numbers. A number is kept as it was typed, and read when it is marked.
    answers: dict[int, Answer] = field(default_factory=dict)
    saved: str = ""
    #: Keys that someone has typed into the file, such as a score. They count for nothing.
    added: tuple[str, ...] = ()

    @classmethod
    def read(cls, content: bytes) -> Self:
        if len(content) > _LARGEST_KB * 1000:
            raise InputError(f"it is too large: the limit is {_LARGEST_KB} kB")
        if not content.strip():
            raise InputError("it is empty")
        try:
            kind, table = files.parse_document(files.as_text(content), advising=False)
            if kind == TYPE:
                added = _without_additions(table)
                return replace(cls.from_table(table), added=added)
        except UnicodeError:
            raise InputError("it was saved again, and not as UTF-8 text") from None
        except files.FormatError:
            raise
        except InputError as error:
            raise InputError(f"it has been cut short or edited ({error})") from None
        raise InputError("it is not a file of answers, as Save to Hand In writes")

    @classmethod
    def from_table(cls, table: dict[str, Any]) -> Self:
        file = _File(**table)
        with within("student"):
            student = tidy_id(file.student)
        try:
            asked = Outline.model_validate_json(file.asked)
        except ValidationError:
            raise FieldError(("asked",), "is missing, or has been cut short") from None
        if file.answered != len(file.answers):
            raise FieldError(("answers",), f"holds {len(file.answers)} of {file.answered}")
        questions, answers = asked.questions, {}
        too_long = max(len(questions), len(asked.pages) - 50) > MOST_QUESTIONS
        if too_long or any(len(one.choices) > MOST_CHOICES for one in questions):
            raise FieldError(("asked",), "holds more than an assignment can")
        for number, answer in file.answers.items():
            if not (0 < number <= len(questions) and _fits(answer, questions[number - 1])):
                raise FieldError(("answers", str(number)), "is no answer to a question of its kind")
            answers[number] = printable(answer) if isinstance(answer, str) else answer
        name = " ".join(file.name.split())[:100]
        return cls(student, name, asked, file.numbers or asked.id, answers, file.saved[:40])

    def save(self, path: Path) -> None:
        now = datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")
        table = {"type": TYPE, "assignment": self.asked.text, "student": self.student}
        table |= {"name": self.name, "saved": now, "numbers": self.numbers_key}
        answers = {str(number): answer for number, answer in sorted(self.answers.items())}
        rest = {"answered": len(answers), "asked": self.asked.as_json(), "answers": answers}
        files.write_document(path, {**table, **rest})

    def seeded(self, lesson: Lesson, runs: Runs) -> SeededLesson:
        """The copy has no keys by which to reject a draw of the numbers, so the first stands."""
        seed = seed_of(self.student)
        return SeededLesson(lesson, seed, runs, numbers_key=self.numbers_key, redraw=0)

    def carried_to(self, edition: Outline, pairs: Match) -> Self:
        """With the answers that still belong to a question, numbered as in that edition."""
        answers = {}
        for old, new in pairs.questions.items():
            answer, choices = self.answers.get(old + 1), pairs.choices[old]
            if answer is not None and edition.questions[new].choices:
                answer = choices[answer - 1] + 1 if answer - 1 in choices else None
            if answer is not None:
                answers[new + 1] = answer
        return replace(self, asked=edition, answers=answers)


def same_assignment(old: Outline, new: Outline) -> Match | None:
    """The questions that still set the same task, unless it is another week's homework."""
    texts = (old.text, new.text), (old.summary, new.summary)
    if numbered_apart(*texts[0]):
        return None
    if old.id != new.id and not all(same_but_for_typos(*pair) for pair in texts):
        return None
    pairs = match(old, new)
    kept = {
        at: now
        for at, now in pairs.questions.items()
        if answers_carry_over(old.questions[at], new.questions[now])
    }
    enough = 2 * len(kept) >= min(len(old.questions), len(new.questions))
    return replace(pairs, questions=kept) if kept and enough else None


def _without_additions(table: dict[str, Any]) -> tuple[str, ...]:
    """Removes the keys that no file of answers has, and names them."""
    added = [key for key in table if field_name(key) not in _File.model_fields]
    for key in added:
        del table[key]
    if isinstance(answers := table.get("answers"), dict):
        added += [key for key in answers if not key.isdecimal()]
        table["answers"] = {key: one for key, one in answers.items() if key.isdecimal()}
    return tuple(added)


def _fits(answer: Answer, question: QuestionOutline) -> bool:
    match question.kind:
        case "sketch":
            return isinstance(answer, tuple) and len(answer) == SKETCH_POINTS
        case "choice":
            return answer in range(1, len(question.choices) + 1)
        case "arm":
            return isinstance(answer, float) and answer.is_integer() and 1 <= answer <= 1000
    return isinstance(answer, str) and len(answer) <= LONGEST_WRITTEN_ANSWER
