"""From a Markdown file to a `Lesson`, noting every mistake on the way."""

import keyword
import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ...errors import InputError
from ...io import files
from ...io.toml_syntax import SyntaxMistakeError, parse_toml
from ...players import cast
from ...settings import FieldError, unknown
from ...text.escapes import printable
from ...text.typed import quoted
from ..figures import read_figure
from .lesson import (
    Block,
    Content,
    Context,
    Definition,
    Derivation,
    Lesson,
    Mistake,
    Numbers,
    Page,
    Pause,
    Text,
    page_name,
)
from .misplaced_keys import placing_advice
from .pieces import Piece, pieces
from .questions import Question, read_question
from .scenes import Scene
from .tables import Table, build, line_of, swallowed_backslashes, written_name

T = TypeVar("T")
LONGEST_LESSON = 100_000
LONGEST_BLOCK = 10_000
MOST_BLOCKS = 40
MOST_NUMBERS = 100
BLOCKS = ["scene", "question", "numbers", "figure", "derivation", "text"]
#: The percent sign of a number's style, as in {{x | %}}, starts no reason.
_REASON = re.compile(r"\s%\s*+(?!\}\})(?=\S)")
#: What takes time to read, how it is written, and how much of it a lesson may hold.
_COSTLY = (
    ("blocks", r"(?m)^[^\S\n]*+(?:```|~~~)", 2 * 500),
    ("{{…}}", r"\{\{", 1000),
    ("pictures", r"!\[", 50),
)


def read_lesson(path: Path) -> tuple[Lesson, list[Mistake]]:
    """The lesson as far as it can be read, and the mistakes in its structure and its TOML."""
    return parse_lesson(printable(files.read_text(path)), path)


def parse_lesson(text: str, path: Path) -> tuple[Lesson, list[Mistake]]:
    if len(text) > LONGEST_LESSON:
        raise InputError(f"{path.name} is too long: the limit is {LONGEST_LESSON:,} characters")
    for what, pattern, most in _COSTLY:
        if len(re.findall(pattern, text)) > most:
            raise InputError(f"{path.name} has too many {what}: split it into several lessons")
    reader = _Reader(path)
    for piece in pieces(text):
        reader.take(piece)
    return reader.finish(), reader.mistakes


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path, self.title, self.summary, self.id = path, "", "", ""
        self.pages: list[tuple[Piece, list[Block]]] = []
        self.context = Context()
        self.mistakes: list[Mistake] = []
        self._ids = set[tuple[str, str]]()
        self._asked = self._defined = 0

    def take(self, piece: Piece) -> None:
        if piece.kind == "prose" and not piece.text.strip():
            return
        if len(piece.text) > LONGEST_BLOCK:
            self._note(piece.line, f"this is over {LONGEST_BLOCK:,} characters long: split it")
        elif piece.kind == "mistake":
            self._note(piece.line, piece.text)
        elif piece.kind in ("#", "##"):
            self._heading(piece)
        elif self.pages:
            self._add(piece, self._content(piece))
        elif piece.kind == "prose":
            self._plain(piece, "the summary")
            self.summary = " ".join(f"{self.summary} {piece.text}".split())
        else:
            self._note(piece.line, "this belongs on a page: start one with ## and its title")

    def finish(self) -> Lesson:
        if not self.title:
            self.mistakes.append(Mistake(1, "the title is missing: start with # and the title"))
        if not self.pages:
            self.mistakes.append(Mistake(1, "there is no page: start each with ## and its title"))
        for number, (heading, blocks) in enumerate(self.pages, 1):
            if len(blocks) > MOST_BLOCKS:
                problem = f"a page has room for {MOST_BLOCKS} blocks: split it"
                where = page_name(number, heading.text)
                self.mistakes.append(Mistake(heading.line, problem, where))
        pages = tuple(Page(head.text, tuple(blocks), head.id) for head, blocks in self.pages)
        scenes = [b.content for page in pages for b in page.blocks if isinstance(b.content, Scene)]
        for scene, colours in zip(scenes, cast([scene.cast for scene in scenes]), strict=True):
            scene.colours.extend(colours)
        return Lesson(self.path, self.title, self.summary, pages, self.id)

    def _heading(self, piece: Piece) -> None:
        if piece.kind == "##":
            self.pages.append((piece, []))
            self._claim_id("page", piece.id, piece.line)
        elif self.title:
            self._note(piece.line, "a lesson has one title; start a page with ##")
        else:
            self.title, self.id = piece.text, piece.id
        if not piece.text:
            self._note(piece.line, f"write a title after {piece.kind}")
        self._plain(piece, "a title")

    def _plain(self, piece: Piece, what: str) -> None:
        if "{{" in piece.text:
            line = piece.line + piece.text.partition("{{")[0].count("\n")
            self._note(line, what + " is plain text: put {{…}} on a page")

    def _add(self, piece: Piece, content: Content | None) -> None:
        number = 0
        if isinstance(content, Question):
            self._asked = number = self._asked + 1
            line = piece.line + line_of(piece.text, ("id",))
            self._claim_id("question", content.id, line, "question.id")
        if content is not None:
            self.pages[-1][1].append(Block(content, piece.line, self.context, number))

    def _claim_id(self, what: str, name: str, line: int, field: str = "") -> None:
        if name and (what, name) in self._ids:
            self._note(line, f"an earlier {what} has the id {quoted(name)} too", field)
        self._ids.add((what, name))

    def _content(self, piece: Piece) -> Content | None:
        match piece.kind:
            case "prose":
                return Text(piece.text)
            case "pause":
                return Pause()
            case "`text":
                return Text(f"```\n{piece.text}\n```")
            case "`scene":
                return self._scene(piece)
            case "`":
                self._note(piece.line, f"name this block after its backticks: {', '.join(BLOCKS)}")
                return None
            case "`derivation":
                return self._derivation(piece)
            case "`question":
                return self._from_toml(piece, read_question)
            case "`figure":
                return self._from_toml(piece, read_figure)
            case "`numbers":
                return self._from_toml(piece, lambda table: self._numbers(table, piece.text))
        self._note(piece.line, unknown("block", piece.kind[1:], BLOCKS))
        return None

    def _scene(self, piece: Piece) -> Scene | None:
        """A scene with a mistake is not asked for numbers, which would only add false mistakes."""
        before, earlier = len(self.mistakes), self.context.scenes
        name, like = (written_name(piece.text, key) for key in ("name", "like"))
        scene, unusable = None, self.context.faulty - {None}
        if like in earlier or like not in unusable:
            scene = self._from_toml(
                piece, lambda table: Scene.read(table, earlier, self.path.parent)
            )
        if len(self.mistakes) > before or like in unusable:
            unusable |= {None, name or None}
        named = {scene.name: scene} if scene and scene.name else {}
        self.context = Context(scene, {**earlier, **named}, self.context.numbers, unusable)
        return scene

    def _derivation(self, piece: Piece) -> Derivation | None:
        parts = (_REASON.split(line, maxsplit=1) for line in piece.text.split("\n"))
        lines = tuple((latex.strip(" $"), "".join(why)) for latex, *why in parts if latex.strip())
        if not lines:
            self._note(piece.line, "needs at least one line", "derivation")
        return Derivation(lines) if lines else None

    def _numbers(self, table: Table, text: str) -> Numbers:
        if self._defined + len(table) > MOST_NUMBERS:
            raise InputError(f"a lesson can name at most {MOST_NUMBERS} numbers")
        for name, value in table.items():
            if not name.isidentifier() or keyword.iskeyword(name):
                raise FieldError((name,), f"{quoted(name)} cannot be a name: use a plain word")
            if not isinstance(value, str | int | float | list):
                raise FieldError((name,), "must be a number, a list, or an expression in quotes")
        self._defined += len(table)
        for name, value in table.items():
            # As in expressions, where the micro sign is the letter μ.
            defined = {unicodedata.normalize("NFKC", name): Definition(str(value), self.context)}
            self.context = replace(self.context, numbers={**self.context.numbers, **defined})
        return Numbers(tuple(table), tuple(line_of(text, (name,)) for name in table))

    def _from_toml(self, piece: Piece, maker: Callable[[Table], T]) -> T | None:
        name = piece.kind[1:]
        try:
            table = parse_toml(piece.text)
        except SyntaxMistakeError as error:
            self._note(piece.line + error.line, str(error), name)
            return None
        made, mistakes = build(maker, table)
        for mistake in (*swallowed_backslashes(table), *mistakes):
            field = str(FieldError((name, *mistake.path), "")).removesuffix(": ")
            problem = mistake.problem + placing_advice(name, mistake)
            self._note(piece.line + line_of(piece.text, mistake.path), problem, field)
        return made

    def _note(self, line: int, problem: str, field: str = "") -> None:
        page = page_name(len(self.pages), self.pages[-1][0].text) if self.pages else ""
        self.mistakes.append(Mistake(line, problem, page, field))
