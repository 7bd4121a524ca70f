"""A lesson as it has been read: pages of blocks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..figures import Figure
from .questions import Question
from .scenes import Scene


@dataclass(frozen=True)
class Text:
    markdown: str


@dataclass(frozen=True)
class Pause:
    """What follows waits for a click."""


@dataclass(frozen=True)
class Derivation:
    #: LaTeX, and the reason for the line in Markdown.
    lines: tuple[tuple[str, str], ...]


@dataclass(frozen=True, eq=False)
class Definition:
    """A named number, with what was known where it was defined."""

    expression: str
    context: "Context"

    def uses_before(self, name: str) -> int:
        """How many earlier numbers had its name."""
        uses, earlier = 0, self
        while name in earlier.context.numbers:
            uses, earlier = uses + 1, earlier.context.numbers[name]
        return uses


@dataclass(frozen=True, eq=False)
class Context:
    """What an expression can refer to: the latest scene, the named ones, and named numbers."""

    scene: Scene | None = None
    scenes: Mapping[str, Scene] = field(default_factory=dict)
    numbers: Mapping[str, Definition] = field(default_factory=dict)
    #: The names of scenes that have mistakes; None stands for the latest scene.
    faulty: frozenset[str | None] = frozenset()


@dataclass(frozen=True)
class Numbers:
    names: tuple[str, ...]
    #: Where each is written: lines from the block's opening fence.
    offsets: tuple[int, ...]


Content = Text | Pause | Derivation | Numbers | Scene | Figure | Question


@dataclass(frozen=True, eq=False)
class Block:
    content: Content
    #: The line of the file where it starts, from 1.
    line: int
    context: Context
    #: A question's number in the lesson, from 1.
    number: int = 0

    @property
    def question(self) -> Question:
        assert isinstance(self.content, Question)
        return self.content


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    blocks: tuple[Block, ...]
    id: str = ""

    def questions(self) -> Iterator[Block]:
        return (block for block in self.blocks if isinstance(block.content, Question))


@dataclass(frozen=True, eq=False)
class Lesson:
    path: Path
    title: str
    summary: str
    pages: tuple[Page, ...]
    id: str = ""

    def blocks(self) -> Iterator[Block]:
        return (block for page in self.pages for block in page.blocks)

    def questions(self) -> Iterator[Block]:
        return (block for page in self.pages for block in page.questions())

    def questions_by_page(self) -> list[tuple[int, Block]]:
        """Each with the place of its page, from 0."""
        return [(at, block) for at, page in enumerate(self.pages) for block in page.questions()]

    @property
    def is_assignment(self) -> bool:
        """Whether it is a students' copy, which has no answers."""
        return any(block.question.withheld for block in self.questions())


@dataclass(frozen=True, order=True)
class Mistake:
    line: int
    problem: str
    #: The page's number and title, and the field: ``question.choices[2].text``.
    page: str = ""
    field: str = ""
    #: The author may have meant it, so it fails no check.
    warning: bool = False

    def __str__(self) -> str:
        where = ", ".join(filter(None, (f"line {self.line}", self.page, self.field)))
        return f"{where}: {'warning: ' * self.warning}{self.problem}"


def scenes_in(blocks: Iterable[Block]) -> list[Scene]:
    return [block.content for block in blocks if isinstance(block.content, Scene)]


def texts_of(block: Block) -> Iterator[tuple[str, str]]:
    """Its Markdown, each piece with the name of its field."""
    match content := block.content:
        case Text():
            yield "text", content.markdown
        case Derivation():
            for number, (latex, reason) in enumerate(content.lines, 1):
                yield f"derivation[{number}]", f"$${latex}$$ {reason}"
        case Question():
            for name in ("ask", "hint", "solution"):
                yield f"question.{name}", getattr(content, name)
            for key in ("choices", "mistakes"):
                for number, entry in enumerate(getattr(content, key, ()), 1):
                    for name in ("text", "hint"):
                        yield f"question.{key}[{number}].{name}", getattr(entry, name, "")


def page_name(number: int, title: str) -> str:
    return f"page {number} “{title}”"
