"""What makes a question unfair, which shows only over the seeds of many students."""

from collections.abc import Iterator
from contextlib import suppress
from unicodedata import normalize

import numpy as np

from ..errors import InputError
from ..text.words import counted
from .expressions.quantities import NotReadyError, Runs
from .expressions.references import references
from .expressions.seeded_lesson import Scope, SeededLesson
from .format import prose
from .format.lesson import Block, Definition, Lesson, Mistake, page_name
from .format.questions import ArmQuestion, NumberQuestion
from .format.scenes import Scene
from .homework import marking

#: The seeds tried for a likely mistake that passes, and for an answer that differs.
MANY_SEEDS, CLASS_SIZE = 1000, 80
#: A question about a scene that takes each student's seed is tried on fewer.
_MOST_RUNS = 12
#: A clash on a smaller share of seeds is cured by drawing again, at no cost in variety.
_RARE = 0.02


def unfair_questions(lesson: Lesson, runs: Runs) -> Iterator[Mistake]:
    """With the numbers as first drawn, so that the author learns of every redraw."""
    if lesson.is_assignment:
        return
    students = [SeededLesson(lesson, seed, runs, redraw=0) for seed in range(1, MANY_SEEDS + 1)]

    def scopes(block: Block, count: int) -> Iterator[Scope]:
        limit = runs.made + _MOST_RUNS
        for student in students[:count]:
            if runs.made < limit:
                yield student.at(block.context)

    for number, page in enumerate(lesson.pages, 1):
        where = page_name(number, page.title)
        for block in page.questions():
            with suppress(InputError, NotReadyError):  # the other checks report those
                few = isinstance(block.question, ArmQuestion)  # so a clash shows early
                many = scopes(block, CLASS_SIZE if few else MANY_SEEDS)
                yield from _passing_mistakes(block, many, where)
                if block.question.counts and _one_answer(block, scopes(block, CLASS_SIZE)):
                    problem = (
                        "it is scored, but one answer is right for every student: "
                        "draw its numbers, or write scored = false"
                    )
                    yield Mistake(block.line, problem, where, "question", warning=True)


def _passing_mistakes(block: Block, scopes: Iterator[Scope], page: str) -> Iterator[Mistake]:
    question, found, tried = block.question, dict[int, list[tuple[Scope, float]]](), 0
    if not isinstance(question, NumberQuestion | ArmQuestion) or not question.mistakes:
        return
    used = [question.answer, getattr(question, "accept", "")]
    givens = list(references(used + [one.answer for one in question.mistakes], block.context))
    # Many seeds draw the same few numbers, and so have the same outcome.
    outcomes: dict[tuple[object, ...], list[tuple[int, float]]] = {}
    for scope in scopes:
        tried += 1
        if (drawn := tuple(_drawn(scope.seeded, *given) for given in givens)) not in outcomes:
            outcomes[drawn] = list(scope.passing_mistakes(question))
        for number, value in outcomes[drawn]:
            found.setdefault(number, []).append((scope, value))
    for number, clashes in found.items():
        first, value = clashes[0]
        problem = (
            f"this mistake, {prose.styled(value)}, would pass for the answer "
            f"{prose.styled(first.numbers(question.answer))} (with seed {first.seeded.seed}); "
            f"it passes on {len(clashes)} of {counted(tried, 'seed')}"
        )
        mild = len(clashes) < tried * _RARE and all(_cured(block, one) for one, _ in clashes)
        yield Mistake(block.line, problem, page, f"question.mistakes[{number}].answer", mild)


def _drawn(seeded: SeededLesson, name: str, given: Definition | Scene) -> object:
    if isinstance(given, Scene):
        return seeded.seed if given.personal else None
    return repr(np.asarray(seeded.number(normalize("NFKC", name), given)).tolist())


def _cured(block: Block, scope: Scope) -> bool:
    """Whether the student is given other numbers, under which no mistake passes."""
    seeded = scope.seeded
    return not SeededLesson(seeded.lesson, seeded.seed, seeded.runs).clashes(block)


def _one_answer(block: Block, scopes: Iterator[Scope]) -> bool:
    question = block.question
    shared = marking.right_answers(question, next(scopes))
    for scope in scopes:
        if not (shared := [one for one in shared if marking.mark(question, one, scope).right]):
            return False
    return True
