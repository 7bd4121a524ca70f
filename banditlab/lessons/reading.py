"""A student's way through one lesson: the page, how far it has unfolded, and the answers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..errors import InputError
from .expressions.quantities import NotReadyError, Runs
from .expressions.seeded_lesson import SeededLesson
from .format.lesson import Block, Lesson
from .format.questions import WrittenQuestion
from .homework import marking
from .homework.records import History, LessonRecords, Unmatched, extended
from .homework.stored import Attempt
from .homework.work import Work
from .page_cursor import PageCursor

#: A lecture takes the first of these that is not the student's own.
LECTURE_SEEDS = (271_828, 314_159)


@dataclass(frozen=True)
class Completion:
    """How far a lesson has got under one seed. It has no pages until it has been opened."""

    pages: int = 0
    finished: int = 0
    #: The questions whose answers were shown without a try.
    skipped: int = 0

    @property
    def share(self) -> float:
        return self.finished / max(1, self.pages)

    @property
    def done(self) -> bool:
        return self.share == 1 and not self.skipped


class Reading:
    """A `lecture` starts blank, with numbers of its own, and keeps only which answers it showed.

    If a record cannot be saved, `unsaved` is told, and the reading goes on.
    """

    def __init__(
        self,
        lesson: Lesson,
        seed: int,
        runs: Runs,
        records: LessonRecords,
        unsaved: Callable[[InputError], object],
        *,
        lecture: bool = False,
    ) -> None:
        self.lesson, self.lecture = lesson, lecture
        self._records, self._unsaved = records, unsaved
        if lecture:
            seed = next(other for other in LECTURE_SEEDS if other != seed)
        key, draw = ("", None) if lecture else records.numbers(seed)
        self.seeded = SeededLesson(lesson, seed, runs, numbers_key=key, redraw=draw)
        #: A lecture's answers, and a student's that could not be saved.
        self._unkept: dict[int, Attempt] = {}
        bookmark = None if lecture else records.bookmark(seed)
        self.begun, self.index = bookmark is not None, bookmark.page if bookmark else 0
        #: The pages that have been read to the end, with no question left open.
        self.finished = {
            index for index in (bookmark.finished if bookmark else ()) if self._answered(index)
        }
        self.unmatched: list[Unmatched] = [] if lecture else records.unmatched(seed)
        self.cursor = PageCursor(lesson.pages[self.index])

    @property
    def on_last_page(self) -> bool:
        return self.index == len(self.lesson.pages) - 1

    @property
    def blocks_ahead(self) -> list[Block]:
        """Those of this page and the next."""
        return [b for page in self.lesson.pages[self.index : self.index + 2] for b in page.blocks]

    @property
    def work(self) -> Work:
        attempts = {block.number: self.attempt(block) for block in self.lesson.questions()}
        return Work(self.seeded, attempts, sorted(self.finished), self.unmatched)

    @property
    def completion(self) -> Completion:
        if not self.begun:
            return Completion()
        skipped = sum(one.gave_up and not one.tries for one in self.work.attempts.values())
        return Completion(len(self.lesson.pages), len(self.finished), skipped)

    def turn_to(self, index: int, *, unfolded: bool = False) -> None:
        self.index, pages = index, self.lesson.pages
        earlier = [block for page in pages[:index] for block in page.blocks]
        self.cursor = PageCursor(pages[index], earlier[-1].context.scene if earlier else None)
        if unfolded:
            self.cursor = self.cursor.to_end()
        elif self.lecture:
            self._forget_ahead()
        elif index in self.finished:
            while self.cursor.stop and (not self.cursor.question or self.settled(self.cursor.stop)):
                self.cursor = self.cursor.moved(1)
        self.catch_up()

    def forward(self) -> None:
        """Pass one stop. That shows the answer to a prediction, or to any question in a lecture."""
        stop, question = self.cursor.stop, self.cursor.question
        if stop and question and (question.predict or self.lecture):
            self.give_up(stop)
            return
        if stop and question and self.attempt(stop) == History():
            self._keep(stop, Attempt(skipped=True))
        self.cursor = self.cursor.moved(1)
        self.catch_up()

    def backward(self) -> None:
        """Fold one stop up again; in a lecture, its question is asked anew."""
        self.cursor = self.cursor.moved(-1)
        if self.lecture:
            self._forget_ahead()

    def attempt(self, block: Block) -> History:
        kept = History() if self.lecture else self._records.history(self.seeded.seed, block.number)
        unkept = self._unkept.get(block.number)
        return extended(kept, unkept) if unkept else kept

    def answer(self, block: Block, answer: marking.Answer) -> None:
        history = self.attempt(block)
        if not self.settled(block) and (answer,) != history.tries[-1:]:
            shown = (one for one in LECTURE_SEEDS if self._records.was_presented(one, block.number))
            presented = () if history.tries else tuple(shown)
            self._keep(block, Attempt(tries=(answer,), presented=presented))
            self.catch_up()

    def give_up(self, block: Block) -> None:
        if not self.settled(block):
            self._keep(block, Attempt(gave_up=True))
        self.catch_up()

    def settled(self, block: Block) -> bool:
        """Whether a question takes no more answers."""
        return bool(self._settled(block))

    def catch_up(self) -> None:
        """Pass the questions that are settled, and note the page."""
        while self.cursor.stop and self.cursor.question and self.settled(self.cursor.stop):
            self.cursor = self.cursor.moved(1)
        questions = list(self.cursor.page.questions())
        if finished := self.cursor.stop is None and all(map(self.settled, questions)):
            self.finished.add(self.index)
        with self._saving():
            if not self.lecture:
                self._records.mark_page(self.seeded.seed, self.index, finished=finished)
                return
            for block in questions:
                if self.cursor.has_passed(block) or self.attempt(block).tries:
                    self._records.note_presented(self.seeded.seed, block.number)

    def _settled(self, block: Block) -> bool | None:
        """None if only a scene that has yet to run can tell."""
        question, attempt = block.question, self.attempt(block)
        once = question.predict or isinstance(question, WrittenQuestion)
        if attempt.gave_up or not attempt.tries or once:
            return attempt.gave_up or bool(attempt.tries)
        scope = self.seeded.at(block.context)
        try:
            return any(marking.mark(question, answer, scope).right for answer in attempt.tries)
        except NotReadyError:
            return None
        except InputError:
            return False

    def _answered(self, index: int) -> bool:
        """Whether a page that was finished still is: its questions may have been edited."""
        return all(self._settled(one) is not False for one in self.lesson.pages[index].questions())

    def _forget_ahead(self) -> None:
        for block in self.cursor.stops[self.cursor.passed :]:
            self._unkept.pop(block.number, None)

    def _keep(self, block: Block, more: Attempt) -> None:
        self._unkept[block.number] = extended(self._unkept.get(block.number, Attempt()), more)
        if not self.lecture:
            with self._saving():
                attempt = self._unkept[block.number].edit(draw=self.seeded.draw)
                self._records.add(self.seeded.seed, block.number, attempt)
                del self._unkept[block.number]

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._unsaved(error)
