"""Finding an earlier question's answer in what comes after it."""

import re
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..lessons.expressions.quantities import Runs, same_run
from ..lessons.expressions.seeded_lesson import Scope, SeededLesson
from ..lessons.format import prose
from ..lessons.format.lesson import Block, Context, Lesson
from ..lessons.format.questions import ArmQuestion, ChoiceQuestion, NumberQuestion
from ..lessons.format.scenes import Scene
from ..lessons.homework import marking
from ..lessons.homework.outline import numerals
from ..play.setup import Setup

#: What agrees with an answer under all of these is that answer, and no coincidence.
_SEEDS = range(1, 7)
#: A choice as short as "Greedy" or "It falls" may well be said in passing.
_TELLING_WORDS = 3


@dataclass(frozen=True)
class _Key:
    number: int
    block: Block
    held: bool
    #: For each seed; empty unless it is one number.
    values: list[float]
    #: How a key that is the same for everyone would be written.
    spellings: set[str]


class Giveaways:
    """Each test gives the number of the question that is given away, or 0."""

    def __init__(self, lesson: Lesson, runs: Runs) -> None:
        self._students = [SeededLesson(lesson, seed, runs, redraw=0) for seed in _SEEDS]
        self._keys = list[_Key]()

    def add(self, number: int, block: Block, shown: str, *, held: bool) -> None:
        """From here on its key is a secret, unless the text `shown` with it holds the same."""
        question, scopes = block.question, self._scopes(block.context)
        rights = [marking.right_answers(question, scope) for scope in scopes]
        fixed = all(right == rights[0] for right in rights)
        values, spellings = [], set[str]()
        if isinstance(question, NumberQuestion | ArmQuestion) and {*map(len, rights)} == {1}:
            values = [float(right[0]) for right in rights]
        if fixed and isinstance(question, NumberQuestion):
            spelt = {prose.styled(abs(values[0]), style) for style in ("", str(question.decimals))}
            spelt |= {prose.styled(100 * values[0])} if question.share else set()
            spellings = {one for one in spelt if len(one.replace(".", "").strip("0")) > 1}
            spellings -= set(numerals(shown))
        if fixed and isinstance(question, ChoiceQuestion):
            texts = (_words(question.choices[right - 1].text) for right in rights[0])
            spellings = {text for text in texts if len(text.split()) >= _TELLING_WORDS}
        self._keys.append(_Key(number, block, held, values, spellings))

    def in_expression(self, expression: str, context: Context) -> int:
        for key in self._keys:
            question = key.block.question
            if not key.values:
                continue
            same = "".join(expression.split()) == "".join(getattr(question, "answer", "").split())
            if same and _unchanged(key.block.context, context):
                return key.number
            # An arm or a small count that is the same for everyone may equal anything by chance.
            if len(set(key.values)) > 1 or key.values[0] % 1 or abs(key.values[0]) > 10:
                scopes = zip(self._scopes(context), key.values, strict=True)
                if all(_equal(scope, expression, value) for scope, value in scopes):
                    return key.number
        return 0

    def in_words(self, text: str) -> int:
        words, numbers = f" {_words(text)} ", numerals(text)
        for key in self._keys:
            worded = isinstance(key.block.question, ChoiceQuestion)
            if any(f" {one} " in words if worded else one in numbers for one in key.spellings):
                return key.number
        return 0

    def in_scene(self, scene: Scene, *, held: bool) -> int:
        """A run that is shown, or a game that has gone further, settles a prediction about it."""
        for key in self._keys:
            asked = key.block.context.scene
            if not (asked and same_run(asked.subject, scene.subject)):
                continue
            if isinstance(scene.subject, Setup):
                further = scene.show.step > asked.show.step or not held
                if (key.held and further) or scene.show.reveal > asked.show.reveal:
                    return key.number
            elif key.held and not held:
                return key.number
        return 0

    def _scopes(self, context: Context) -> list[Scope]:
        return [student.at(context) for student in self._students]


def _equal(scope: Scope, expression: str, value: float) -> bool:
    try:
        found = scope.numbers(expression)
    except InputError:
        return False
    return found.size == 1 and bool(np.isclose(found[0], [value, 100 * value], atol=0).any())


def _unchanged(then: Context, now: Context) -> bool:
    same = (now.numbers[name] is one for name, one in then.numbers.items())
    return then.scene is now.scene and all(same)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))
