"""A student at work on an assignment: answers can be changed, and none is called right or wrong."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..errors import InputError
from ..io import files
from ..lessons.expressions.quantities import Runs
from ..lessons.format.lesson import Block, Lesson
from ..lessons.format.questions import NumberQuestion
from ..lessons.homework import marking
from ..lessons.homework.outline import outline_of
from ..lessons.homework.records import History
from ..lessons.page_cursor import PageCursor
from ..lessons.reading import Reading
from .hand_in import HandIn, same_assignment
from .results import file_stem
from .student_ids import seed_of, tidy_id


class Drafts:
    """A file for each student and edition, in the very format that is handed in."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def latest(self, blank: HandIn) -> HandIn:
        """The student's newest work on this assignment, in whichever edition it was done."""
        drafts = map(self._read, self._folder.glob(f"{seed_of(blank.student)}-*.toml"))
        for draft in sorted(filter(None, drafts), key=lambda one: one.saved, reverse=True):
            if pairs := same_assignment(draft.asked, blank.asked):
                carried = draft.carried_to(blank.asked, pairs)
                return replace(carried, student=blank.student, name=blank.name or draft.name)
        return blank

    def keep(self, draft: HandIn) -> None:
        path = self._folder / f"{seed_of(draft.student)}-{draft.asked.edition}.toml"
        files.make_room(path, self._read)
        draft.save(path)

    def take_in(self, hand_in: HandIn) -> None:
        """Work from another computer. Where both have an answer, the later one stays."""
        here = self.latest(replace(hand_in, answers={}, saved=""))
        older, newer = sorted((here, hand_in), key=lambda one: one.saved)
        self.keep(replace(newer, answers=older.answers | newer.answers))

    def _read(self, path: Path) -> HandIn | None:
        with suppress(InputError):
            return HandIn.from_table(files.read_document(path)[1])
        return None


class Sitting(Reading):
    """A page never gets past its question, so a scene that would answer it goes on waiting."""

    def __init__(
        self,
        lesson: Lesson,
        student: str,
        name: str,
        runs: Runs,
        drafts: Drafts,
        unsaved: Callable[[InputError], object],
    ) -> None:
        outline = outline_of(lesson)
        self.draft = drafts.latest(HandIn(tidy_id(student), name, outline, outline.id))
        self.lesson, self.lecture, self.begun, self.unmatched = lesson, False, True, []
        self.seeded = self.draft.seeded(lesson, runs)
        self._drafts, self._unsaved = drafts, unsaved
        #: Answers that have yet to be saved; None for one that was taken back.
        self._changes = dict[int, marking.Answer | None]()
        #: What was last saved to hand in, and where.
        self.handed_in: tuple[Path, dict[int, marking.Answer]] | None = None
        self.turn_to(min(self._unfinished()) if self.draft.answers else 0)

    @property
    def file_name(self) -> str:
        return f"{file_stem(f'{self.lesson.title[:60]} - {self.draft.student}')}.toml"

    def given(self, block: Block) -> marking.Answer | None:
        return self.draft.answers.get(block.number)

    def lack(self, block: Block) -> str:
        """Why it would earn nothing as it stands, as far as shows without the key."""
        if (answer := self.given(block)) is None:
            return "not answered"
        try:
            if isinstance(block.question, NumberQuestion):
                marking.read_number(block.question, answer)
        except InputError as error:
            return str(error)
        return ""

    def answer(self, block: Block, answer: marking.Answer) -> None:
        """It is on the disk after the next `save`."""
        blank = answer is None or (isinstance(answer, str) and not answer.strip())
        self._changes[block.number] = None if blank else answer
        self._apply(self.draft)
        self.catch_up()

    def save(self) -> None:
        """Onto what is stored now, which another window may have written."""
        if self._changes:
            self._apply(self._drafts.latest(self.draft))
            try:
                self._drafts.keep(self.draft)
                self._changes.clear()
            except InputError as error:
                self._unsaved(error)

    def hand_in(self, path: Path) -> None:
        if path.suffix.lower() != ".toml":
            raise InputError(f"Cannot save {path}: the name must end in .toml")
        self.save()
        self._apply(self._drafts.latest(self.draft))
        self.draft.save(path)
        self.handed_in = path, self.draft.answers

    def turn_to(self, index: int, *, unfolded: bool = False) -> None:
        self.save()
        self.index, cursor = index, PageCursor(page := self.lesson.pages[index])
        question = next(page.questions(), None)
        self.cursor = cursor.moved(cursor.stops.index(question)) if question else cursor.to_end()
        self.catch_up()

    def attempt(self, block: Block) -> History:
        return History()

    def settled(self, block: Block) -> bool:
        return False

    def catch_up(self) -> None:
        self.finished = set(range(len(self.lesson.pages))) - self._unfinished()

    def _unfinished(self) -> set[int]:
        """The pages that lack an answer, and the last, which is for handing in."""
        *pages, _ = self.lesson.pages
        lacking = (at for at, page in enumerate(pages) if any(map(self.lack, page.questions())))
        return {*lacking, len(pages)}

    def _apply(self, draft: HandIn) -> None:
        answers = {n: one for n, one in (draft.answers | self._changes).items() if one is not None}
        self.draft = replace(draft, answers=answers)
