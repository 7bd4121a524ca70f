"""Finding every mistake in a lesson, false claims included."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from ..errors import InputError
from ..text.typed import quoted
from ..text.words import brief, counted
from .course import is_built_in
from .dry_run import DryRun
from .expressions.evaluator import compared
from .expressions.quantities import NotReadyError, Runs
from .expressions.seeded_lesson import FaultySceneError, Scope, SeededLesson
from .fairness import unfair_questions
from .figures import Figure
from .format import prose
from .format.lesson import Block, Lesson, Mistake, Numbers, Text, page_name, texts_of
from .format.questions import (
    ArmQuestion,
    ChoiceQuestion,
    NumberQuestion,
    Question,
    SketchQuestion,
    WrittenQuestion,
)
from .format.reader import read_lesson
from .homework import marking, shapes

#: Besides each scene as it is written.
OTHER_SEEDS = (2, 3)
_MOST_LISTED = 8
#: How exactly a hand draws, as a share of the height.
_HAND = 0.02
#: A command, \(…\) or \[…\], but no part of a Windows path.
_LATEX = re.compile(r"(?s)(?<![\w:\\])\\([a-zA-Z]+|[(\[](?=.{0,600}\\[)\]]))")


@dataclass(frozen=True)
class _Test:
    field: str
    run: Callable[[Scope], object]
    offset: int = 0
    #: No seed changes its outcome.
    once: bool = False


def check_lesson(
    path: Path, seeds: Iterable[int] = OTHER_SEEDS, *, warnings: bool = False
) -> tuple[Lesson, list[Mistake]]:
    """Run the scenes as written, then under each of `seeds` where a student may change them."""
    lesson, mistakes = read_lesson(path)
    runs = Runs()
    seeded_lessons = [
        SeededLesson(lesson, 1, runs),
        *(SeededLesson(lesson, seed, runs, reseed=True) for seed in seeds),
    ]
    mistakes += mistakes_in(seeded_lessons, typeset=True, sketches=True)
    mistakes += (one for one in unfair_questions(lesson, runs) if warnings or not one.warning)
    return lesson, sorted(mistakes)


def load_lesson(path: Path) -> Lesson:
    """A lesson that is free of the mistakes that show without running a scene."""
    lesson, mistakes = read_lesson(path)
    if is_built_in(path):  # these have been checked already
        return lesson
    mistakes = sorted([*mistakes, *mistakes_in([SeededLesson(lesson, 1, Runs(patient=False))])])
    if mistakes:
        more = len(mistakes) - _MOST_LISTED
        rest = [f"…and {more} more, which banditlab check lists."] if more > 0 else []
        listed = [f"{path.name}: {mistake}" for mistake in mistakes[:_MOST_LISTED]]
        raise InputError("\n".join(listed + rest))
    return lesson


def mistakes_in(
    seeded_lessons: list[SeededLesson], *, typeset: bool = False, sketches: bool = False
) -> Iterator[Mistake]:
    """Each mistake once, under the first seed that shows it.

    With `sketches`, also one that accepts a wrong shape, which keeps no lesson from opening.
    """
    lesson, failed, from_numbers = seeded_lessons[0].lesson, set(), set()
    artist = DryRun(lesson.path.parent, typeset=typeset)
    for seeded, (number, page) in itertools.product(seeded_lessons, enumerate(lesson.pages, 1)):
        for block in page.blocks:
            for index, test in enumerate(_tests(block, artist, sketches)):
                done = (block, index) in failed or (test.once and seeded is not seeded_lessons[0])
                if done or not (problem := _problem(test, seeded, block)):
                    continue
                failed.add((block, index))
                if problem in from_numbers:  # every use of a faulty number fails in the same way
                    continue
                if isinstance(block.content, Numbers):
                    from_numbers.add(problem)
                seed = "" if seeded is seeded_lessons[0] else f" (with seed {seeded.seed})"
                where = page_name(number, page.title), test.field
                yield Mistake(block.line + test.offset, problem + seed, *where)


def tally(lesson: Lesson) -> str:
    texts = (text for block in lesson.blocks() for _, text in texts_of(block))
    claims = sum(insert.claim for text in texts for insert in prose.inserts(text))
    counts = {"page": len(lesson.pages), "question": len(list(lesson.questions())), "claim": claims}
    return ", ".join(counted(count, noun) for noun, count in counts.items())


def _problem(test: _Test, seeded: SeededLesson, block: Block) -> str:
    try:
        test.run(seeded.at(block.context))
    except (NotReadyError, FaultySceneError):
        return ""
    except InputError as error:
        return str(error)
    return ""


def _tests(block: Block, artist: DryRun, sketches: bool) -> Iterator[_Test]:
    in_prose = isinstance(block.content, Text)
    for field, text in texts_of(block):
        offset = 0
        for paragraph in [text] if text.startswith("```") else text.split("\n\n"):
            blank = len(paragraph) - len(paragraph.lstrip("\n"))
            line = (offset + blank) * in_prose
            yield _Test(field, partial(_check_text, paragraph, artist), line, once=True)
            offset += paragraph.count("\n") + 2
        for insert in prose.inserts(text):
            yield _Test(field, partial(_check_insert, insert), insert.offset * in_prose)
    if isinstance(block.content, Numbers):
        for name, offset in zip(block.content.names, block.content.offsets, strict=True):
            yield _Test(f"numbers.{name}", partial(Scope.work_out, expression=name), offset)
    if isinstance(figure := block.content, Figure):
        yield _Test("figure", lambda scope: figure.filled(scope.number))
    if isinstance(block.content, Question):
        yield from _question_tests(block.content)
    if sketches and isinstance(block.content, SketchQuestion):
        yield _Test("question", partial(_check_shapes, block.content))


def _check_text(text: str, artist: DryRun, _: Scope) -> None:
    text = prose.filled(text, lambda insert: "1")
    for address in prose.links(text):
        if not address.lower().startswith(("https://", "http://", "mailto:")):
            raise InputError(f"a link must be a web address, not {quoted(address)}")
    words = prose.plain_words(text)
    if latex := _LATEX.search(words):
        raise InputError(
            f"{latex[0]} is outside a formula: put LaTeX between $ and $, "
            "with no space just inside them"
        )
    if re.search(r"(?i)\{\s*claim\s*:", text) or re.search(r"\{\{|\}\}", words):
        raise InputError("write {{ and }} around a number or claim, with no braces inside")
    prose.as_html(text, artist)


def _check_insert(insert: prose.Insert, scope: Scope) -> None:
    if not insert.claim:
        prose.styled(scope.work_out(insert.expression), insert.style)
    elif not scope.holds(insert.expression):
        sides = [np.ravel(side)[:12] for side in compared(insert.expression, scope)]
        seen = " against ".join(", ".join(map(brief, side.astype(float))) for side in sides)
        raise InputError(f"the claim {insert.expression} is false" + (seen and f": {seen}"))


def _question_tests(question: Question) -> Iterator[_Test]:
    choice = isinstance(question, ChoiceQuestion)
    if question.withheld or isinstance(question, WrittenQuestion):
        return
    yield _Test(f"question.{'choices' if choice else 'answer'}", partial(_check_answer, question))
    if isinstance(question, NumberQuestion | ArmQuestion):
        for number, mistake in enumerate(question.mistakes, 1):
            field = f"question.mistakes[{number}].answer"
            yield _Test(field, partial(Scope.numbers, expression=mistake.answer))
    if isinstance(question, SketchQuestion):
        curves = {f"mistakes[{n}].answer": one.answer for n, one in enumerate(question.mistakes, 1)}
        for field, curve in ({"beside": question.beside} | curves).items():
            if curve:
                yield _Test(f"question.{field}", partial(marking.curve_of, question, curve))


def _check_shapes(question: SketchQuestion, scope: Scope) -> None:
    try:
        _check_answer(question, scope)
        real = marking.heights_of(question, question.answer, scope)
        listed = [marking.heights_of(question, one.answer, scope) for one in question.mistakes]
    except InputError:  # reported under its own key
        return
    for number, curve in enumerate(listed, 1):
        if np.abs(curve - real).mean() < _HAND * (question.top - question.bottom):
            raise InputError(f"mistake {number} is too close to the real curve to be drawn apart")
    for shape, curve in shapes.impostors(real):
        if marking.mark(question, tuple(curve), scope).right:
            raise InputError(
                f"a sketch that {shape} is marked right: "
                "set bottom and top closer to the curve, or list that shape under [[mistakes]]"
            )


def _check_answer(question: Question, scope: Scope) -> None:
    if not (answers := marking.right_answers(question, scope)):
        raise InputError("no choice is right: give one right = true")
    if isinstance(question, NumberQuestion) and question.share and answers[0] > 1:
        raise InputError(f"a share is at most 1, not {prose.styled(answers[0])}: 50 % is 0.5")
    accept = question.accept if isinstance(question, NumberQuestion) else ""
    if accept and not scope.holds(accept, given=answers[0]):
        raise InputError(f"accept refuses the answer itself, {prose.styled(answers[0])}")
    if isinstance(question, SketchQuestion):
        _, y = marking.curve_of(question, question.answer, scope)
        if np.mean((y < question.bottom) | (y > question.top)) > 0.05:
            span = f"{prose.styled(y.min())} to {prose.styled(y.max())}"
            raise InputError(f"the curve runs from {span}: set bottom and top to hold it")
