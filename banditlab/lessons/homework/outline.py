"""What one edition of a lesson asked. It is stored with the answers, which refer to it."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from pydantic import BaseModel, ConfigDict

from ...settings import Settings
from ..expressions.functions import DRAWS
from ..expressions.references import calls, references
from ..format import prose
from ..format.lesson import Block, Context, Definition, Lesson, Page, Text
from ..format.questions import ArmQuestion, ChoiceQuestion, SketchQuestion
from ..format.scenes import Scene

#: Settings of a scene that leave its questions as they are.
_COSMETIC = ("title", "caption", "display", "label", "runs", "story", "challenge", "file")


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)
    #: The author's, or empty.
    id: str = ""
    #: A lesson's or a page's title, a question's `ask`, or a choice.
    text: str


class ChoiceOutline(_Part):
    right: str


class QuestionOutline(_Part):
    kind: str
    #: Counted from 0.
    page: int
    #: The expression for the right answer.
    answer: str = ""
    choices: tuple[ChoiceOutline, ...] = ()
    #: The text above it on its page.
    lead: str = ""
    #: What else it rests on, by name: the named numbers on show, and its scenes' settings.
    givens: dict[str, str] = {}

    @property
    def numerals(self) -> tuple[str, ...]:
        return numerals(f"{self.lead} {self.text}")


class PageOutline(_Part):
    #: A digest of its text, which recognises a page whose title has changed.
    body: str = ""


class Outline(_Part):
    summary: str = ""
    pages: tuple[PageOutline, ...]
    questions: tuple[QuestionOutline, ...]

    @property
    def edition(self) -> str:
        return digest(self.as_json())

    def as_json(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@lru_cache(maxsize=1024)
def numerals(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\d+(?:\.\d+)?", prose.filled(text, lambda insert: "")))


def outline_of(lesson: Lesson) -> Outline:
    questions = (_question(one, lesson.pages[at], at) for at, one in lesson.questions_by_page())
    return Outline(
        id=lesson.id,
        text=lesson.title,
        summary=lesson.summary,
        pages=tuple(map(_page, lesson.pages)),
        questions=tuple(questions),
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _text_of(blocks: Iterable[Block]) -> str:
    return _one_line(" ".join(b.content.markdown for b in blocks if isinstance(b.content, Text)))


def _page(page: Page) -> PageOutline:
    text = _text_of(page.blocks)
    return PageOutline(id=page.id, text=page.title, body=text and digest(text))


def _question(block: Block, page: Page, index: int) -> QuestionOutline:
    question = block.question
    choices = question.choices if isinstance(question, ChoiceQuestion) else ()
    lead = _text_of(page.blocks[: page.blocks.index(block)])
    texts = [lead, question.ask, *(choice.text for choice in choices)]
    shown = [one.expression for text in texts for one in prose.inserts(text) if not one.claim]
    answer = getattr(question, "answer", "")
    # How the answer is worked out may be corrected, so only its scenes count as given.
    keys = [answer, *(choice.right for choice in choices)]
    keys += ["means()"] * isinstance(question, ArmQuestion)
    givens = {"predict": str(question.predict)}
    givens |= _givens(shown, block.context, numbers=True)
    givens |= _givens(keys, block.context, numbers=False)
    if question.withheld:
        givens |= _givens_of_a_copy(shown, block.context, page)
    if isinstance(question, SketchQuestion):
        givens["x axis"] = f"{_bare(question.x)} {question.log_x}"
    return QuestionOutline(
        id=question.id,
        text=_one_line(question.ask),
        kind=question.kind,
        page=index,
        answer=_bare(answer),
        choices=tuple(
            ChoiceOutline(id=choice.id, text=_one_line(choice.text), right=_bare(choice.right))
            for choice in choices
        ),
        lead=lead,
        givens=dict(sorted(givens.items())),
    )


def _bare(expression: str) -> str:
    return "".join(expression.split()).lower()


def _givens(expressions: list[str], context: Context, *, numbers: bool) -> dict[str, str]:
    givens = dict[str, str]()
    for name, given in references(expressions, context):
        if isinstance(given, Scene):
            path = f"scene {name}".strip()
            givens.update(_settings(path, given.subject))
            givens[f"{path}.personal"] = str(given.personal)
        elif numbers:
            givens.setdefault(f"number {name}", _bare(given.expression))
    return givens


def _givens_of_a_copy(shown: list[str], context: Context, page: Page) -> dict[str, str]:
    """With no key to say what it rests on, it is all that the student saw.

    A number is drawn anew when it is renamed, or when its name is used once more before it.
    """
    drawn = sorted(
        f"{name} {one.uses_before(normalize('NFKC', name))}"
        for name, one in references(shown, context)
        if isinstance(one, Definition) and any(word in DRAWS for _, word in calls(one.expression))
    )
    givens = {"drawn": ", ".join(drawn)}
    if (scene := context.scene) and any(block.content is scene for block in page.blocks):
        givens |= dict(_settings("scene", scene.subject))
        givens["scene.step"] = str(scene.show.step)
    return givens


def _settings(path: str, value: Any) -> Iterator[tuple[str, str]]:
    """One entry for each setting, so that a setting added by a later version changes none."""
    if isinstance(value, Settings):
        for name, item in {**value.as_table(), **dict(value)}.items():  # its kind, and all fields
            if name not in _COSMETIC:
                yield from _settings(f"{path}.{name}", item)
    elif isinstance(value, tuple) and all(isinstance(item, Settings) for item in value):
        for number, item in enumerate(value, 1):
            yield from _settings(f"{path}.{number}", item)
    else:
        yield path, str(value)
