"""A student's work on one lesson, and its score."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ...errors import InputError
from ..expressions.seeded_lesson import SeededLesson
from ..format.lesson import Block
from . import marking
from .records import History, Unmatched


@dataclass(frozen=True)
class Work:
    seeded: SeededLesson
    #: By the questions' numbers.
    attempts: Mapping[int, History] = field(default_factory=dict)
    #: The pages, from 0, that the student has finished.
    finished: Sequence[int] = ()
    unmatched: Sequence[Unmatched] = ()

    def attempt(self, block: Block) -> History:
        return self.attempts.get(block.number, History())

    def marks(self, block: Block) -> list[bool]:
        return [self._is_right(block, answer) for answer in self.attempt(block).tries]

    def score(self) -> tuple[int, int, int]:
        """How many questions are scored, are right, and were right at the first try."""
        scored = [one for one in self.seeded.lesson.questions() if one.question.counts]
        right = [block for block in scored if any(self.marks(block))]
        return len(scored), len(right), sum(map(self._right_at_once, right))

    def was_presented(self, block: Block) -> bool:
        """Whether presenter mode had shown an answer that is right for this seed too."""
        for seed in self.attempt(block).presented:
            lecture = SeededLesson(self.seeded.lesson, seed, self.seeded.runs)
            with suppress(InputError):  # then the lecture could show none
                shown = marking.right_answers(block.question, lecture.at(block.context))
                if any(self._is_right(block, answer) for answer in shown):
                    return True
        return False

    def _right_at_once(self, block: Block) -> bool:
        first = self.marks(block)[0] and not self.attempt(block).first_is_unmatched
        return first and not self.was_presented(block)

    def _is_right(self, block: Block, answer: marking.Answer) -> bool:
        return marking.mark(block.question, answer, self.seeded.at(block.context)).right
