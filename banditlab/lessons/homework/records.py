"""One lesson's records, as they bear on the edition that is open.

A record belongs to the edition in which it was made, and no other edition changes it. It is
matched to the open one when it is read, so an edit that is undone brings its answers back.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from ...io import files
from ..format.questions import SketchQuestion, WrittenQuestion
from . import stored
from .marking import SKETCH_POINTS, Answer
from .matching import Match, answers_carry_over, match
from .outline import Outline, QuestionOutline
from .stored import Attempt, Bookmark, Source

A = TypeVar("A", bound=Attempt)
_ANSWER_FILE = re.compile(r"(\d+)-([0-9a-f]+)-(\d+)\.toml")


class History(Attempt):
    """A question's attempts in every edition, with choices numbered as they are now."""

    #: The first try was a choice that has since gone.
    first_is_unmatched: bool = False
    #: How the question and the choices that were picked read at the time, if not as they do now.
    old_wording: tuple[str, ...] = ()


@dataclass(frozen=True)
class Unmatched:
    """Answers that belong to no question or choice of the lesson as it is now."""

    #: None where its wording is not known.
    question: QuestionOutline | None
    attempt: Attempt
    #: The number of the question that has taken its place, or 0.
    successor: int = 0


class Editions:
    """The outlines in a lesson's folder of records, the latest last."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.source = stored.read(folder / "source.toml", Source) or Source()

    @cached_property
    def outlines(self) -> dict[str, Outline]:
        order = {name: at for at, name in enumerate(self.source.editions)}
        paths = sorted(self.folder.glob("*.json"), key=lambda path: order.get(path.stem, -1))
        return {path.stem: outline for path in paths if (outline := stored.read_outline(path))}

    def store_edition(self, outline: Outline, location: str) -> None:
        name, path = outline.edition, self.folder / "source.toml"
        if name not in self.outlines:
            with files.in_own_folder(file := self.folder / f"{name}.json"):
                files.write_text(file, outline.as_json())
            self.outlines[name] = outline
        old = stored.read(path, Source) or Source()
        editions = (*(other for other in old.editions if other != name), name)
        self.source = Source(location=location, editions=editions)
        if self.source != old:
            stored.write(path, self.source)


class LessonRecords(Editions):
    """Questions go by their numbers, from 1, and pages by their positions, from 0."""

    def __init__(self, folder: Path, outline: Outline, location: str = "") -> None:
        super().__init__(folder)
        self.outline, self.location = outline, location
        self._edition, self._stored = outline.edition, False
        #: Answers from a release that kept no outline, to which no question has a claim.
        self.unclaimed: list[tuple[int, Attempt]] = []

    def numbers(self, seed: int) -> tuple[str, int | None]:
        """Their key, and their draw: a seed that has answers keeps both, whatever was edited."""
        for name, (outline, pairs) in self._matches.items():
            for at in pairs.questions:
                attempt = stored.read(self.answer_path(seed, name, at + 1), Attempt)
                if attempt and (attempt.tries or attempt.gave_up):
                    return outline.id or outline.text, attempt.draw
        return self.outline.id or self.outline.text, None

    def bookmark(self, seed: int) -> Bookmark | None:
        """None for a lesson that has not been opened with this seed."""
        page, finished = None, set[int]()
        for name, (_, pairs) in self._matches.items():
            if mark := stored.read(self.bookmark_path(seed, name), Bookmark):
                finished |= {pairs.pages[old] for old in mark.finished if old in pairs.pages}
                page = pairs.pages.get(mark.page, mark.page if pairs.pages else 0)
        if page is None:
            return None
        pages = len(self.outline.pages)
        page = min(max(0, page), pages - 1)
        return Bookmark(page=page, pages=pages, finished=tuple(sorted(finished)))

    def mark_page(self, seed: int, page: int, *, finished: bool) -> None:
        old = stored.read(path := self.bookmark_path(seed, self._edition), Bookmark)
        done = tuple(sorted({*(old.finished if old else ()), *([page] if finished else [])}))
        self._store_outline()
        if (new := Bookmark(page=page, pages=len(self.outline.pages), finished=done)) != old:
            stored.write(path, new)

    def history(self, seed: int, number: int) -> History:
        question, history = self.outline.questions[number - 1], History()
        oldest_first = sorted(self._attempts(seed, number), key=lambda found: found[2].earlier)
        for old, choices, attempt in oldest_first:
            tries = [_renumbered(answer, old, choices) for answer in attempt.tries]
            if tries and not history.earlier:
                history = history.edit(first_is_unmatched=tries[0] is None)
            texts = [(old.text, question.text)] if tries else []
            texts += [
                (old.choices[at].text, question.choices[now].text)
                for at, now in choices.items()
                if at + 1 in attempt.tries
            ]
            reworded = (then for then, now in texts if then != now)
            kept = attempt.edit(tries=tuple(answer for answer in tries if answer is not None))
            history = extended(history, kept).edit(
                old_wording=tuple(dict.fromkeys((*history.old_wording, *reworded))),
                earlier=history.earlier + len(tries),
            )
        return history

    def add(self, seed: int, number: int, more: Attempt) -> None:
        """Add to what is stored now, which another window may have written."""
        path = self.answer_path(seed, self._edition, number)
        old = stored.read(path, Attempt) or Attempt()
        earlier = old.earlier if old.tries else self.history(seed, number).earlier
        self._store_outline()
        stored.write(path, extended(old, more).edit(earlier=earlier, draw=more.draw))

    def note_presented(self, seed: int, number: int) -> None:
        """Presenter mode has shown this question's answer, with the numbers of `seed`."""
        if not self.was_presented(seed, number):
            self._store_outline()
            path = self.answer_path(f"presented-{seed}", self._edition, number)
            stored.write(path, Attempt(gave_up=True))

    def was_presented(self, seed: int, number: int) -> bool:
        return any(self._attempts(f"presented-{seed}", number))

    def unmatched(self, seed: int) -> list[Unmatched]:
        found = [Unmatched(None, attempt) for given, attempt in self.unclaimed if given == seed]
        for path in sorted(self.folder.glob(f"{seed}-*.toml")):
            name = _ANSWER_FILE.fullmatch(path.name)
            if name and (attempt := stored.read(path, Attempt)):
                found.append(self._unmatched_part(name[2], int(name[3]) - 1, attempt))
        return [one for one in found if one.attempt.tries or one.attempt.gave_up]

    def answer_path(self, seed: int | str, edition: str, number: int) -> Path:
        return self.folder / f"{seed}-{edition}-{number}.toml"

    def bookmark_path(self, seed: int, edition: str) -> Path:
        return self.folder / f"{seed}-{edition}-pages.toml"

    def _store_outline(self) -> None:
        if not self._stored:
            self.store_edition(self.outline, self.location)
            self._stored = True

    @cached_property
    def _matches(self) -> dict[str, tuple[Outline, Match]]:
        """Edits add up, so what an edition does not match directly may match through the next."""
        later = self.outline, match(self.outline, self.outline)
        matches = {self._edition: later}
        for name, outline in reversed(self.outlines.items()):
            if name != self._edition:
                through = match(outline, later[0]).then(later[1])
                direct = through if later[0] is self.outline else match(outline, self.outline)
                matches[name] = later = outline, direct.filled_from(through)
        return dict(reversed(matches.items()))

    def _attempts(
        self, seed: int | str, number: int
    ) -> Iterator[tuple[QuestionOutline, dict[int, int], Attempt]]:
        for name, (outline, pairs) in self._matches.items():
            for at in (old for old, new in pairs.questions.items() if new == number - 1):
                old = outline.questions[at]
                attempt = stored.read(self.answer_path(seed, name, at + 1), Attempt)
                if attempt and answers_carry_over(old, self.outline.questions[number - 1]):
                    yield old, pairs.choices[at], attempt

    def _unmatched_part(self, edition: str, at: int, attempt: Attempt) -> Unmatched:
        outline, pairs = self._matches.get(edition, (None, None))
        if outline is None or pairs is None or at not in range(len(outline.questions)):
            return Unmatched(None, attempt)
        old, new = outline.questions[at], pairs.questions.get(at)
        if new is None:
            return Unmatched(old, attempt)
        if answers_carry_over(old, self.outline.questions[new]):
            choices = pairs.choices[at]
            lost = [one for one in attempt.tries if _renumbered(one, old, choices) is None]
            attempt = Attempt(tries=tuple(lost))
        return Unmatched(old, attempt, new + 1)


def extended(attempt: A, more: Attempt) -> A:
    return attempt.edit(
        tries=(*attempt.tries, *more.tries),
        gave_up=attempt.gave_up or more.gave_up,
        skipped=attempt.skipped or more.skipped,
        presented=attempt.presented or more.presented,
    )


def _renumbered(answer: Answer, old: QuestionOutline, choices: dict[int, int]) -> Answer | None:
    """None for a choice that has gone, and for what could never have answered the question."""
    if old.kind == SketchQuestion.kind:
        return answer if isinstance(answer, tuple) and len(answer) == SKETCH_POINTS else None
    if isinstance(answer, tuple) or isinstance(answer, str) != (old.kind == WrittenQuestion.kind):
        return None
    if old.choices:
        return choices[answer - 1] + 1 if answer - 1 in choices else None
    return answer
