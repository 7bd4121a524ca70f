"""Writing the students' copy of a lesson afresh, from what may be shown and nothing else."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any
from unicodedata import normalize

import tomli_w

from ..errors import InputError
from ..lessons.course import number_of
from ..lessons.expressions.quantities import Runs
from ..lessons.expressions.references import references
from ..lessons.expressions.seeded_lesson import SeededLesson
from ..lessons.figures import Figure
from ..lessons.format import prose
from ..lessons.format.lesson import (
    Block,
    Context,
    Definition,
    Derivation,
    Lesson,
    Numbers,
    Page,
    Text,
)
from ..lessons.format.questions import ChoiceQuestion, NumberQuestion, Question, SketchQuestion
from ..lessons.format.scenes import STUDENT, Scene
from ..lessons.homework.outline import digest
from ..lessons.page_cursor import PageCursor
from ..lessons.staging import Staging
from ..text.words import counted
from .giveaways import Giveaways
from .hand_in import MOST_QUESTIONS

#: The keys of a question that a student may see. A key that is added later stays out.
_SHOWN = {
    *("ask", "decimals", "share", "unit"),
    *("x", "beside", "beside_name", "x_title", "y_title", "bottom", "top", "log_x"),
}
_Readable = Text | Derivation | Figure
_PICTURE = re.compile(r"!\[[^\]]*\]\(<?([^)>]+)")


def _fenced(name: str, table: dict[str, Any]) -> str:
    return f"```{name}\n{tomli_w.dumps(table)}```"


def _scene_by_scene(page: Page) -> Iterator[Page]:
    """A copy's page shows all at once, so a later scene would spoil the one before it."""
    if any(page.questions()):
        yield page
        return
    scenes = [at for at, block in enumerate(page.blocks) if isinstance(block.content, Scene)]
    for start, end in pairwise([0, *scenes[1:], len(page.blocks)]):
        yield replace(page, blocks=page.blocks[start:end])


class CopyWriter:
    """Each question has a page, with the text that led up to the first question of its old page.

    Numbers and scenes are written where they were, if anything that is shown rests on them.
    """

    def __init__(self, lesson: Lesson, runs: Runs) -> None:
        self._lesson, self._giveaways = lesson, Giveaways(lesson, runs)
        self._sample = SeededLesson(lesson, 1, runs, redraw=0)
        self.asked = [block for block in lesson.questions() if block.question.worth]
        if not self.asked:
            raise InputError("no question carries points: give a question points = 1")
        if len(self.asked) > MOST_QUESTIONS:
            raise InputError(f"an assignment has at most {MOST_QUESTIONS} questions")
        #: Not the lesson's own, so that no seed typed into the lesson gives a student's numbers.
        self._id = digest(lesson.id or f"{lesson.title}\n{lesson.summary}")
        #: What the copy needs: numbers with their names, and scenes by their identities.
        self._numbers, self._scenes = dict[Definition, str](), set[int]()
        #: Expressions, with what they rest on, that have been shown and so give nothing away.
        self._seen = set[object]()
        self._written = dict[Block, str]()
        self._cuts, self._companions = list[str](), dict[str, None]()
        #: By the block that ends it: a page's title, and what stands at its top and its foot.
        self._pages = dict[Block, tuple[str, list[Block], Scene | None]]()

    def text(self) -> str:
        for page in self._lesson.pages:
            for part in _scene_by_scene(page):
                self._read(part)
        parts = [f"# {self._lesson.title} {{#{self._id}}}", self._lesson.summary]
        waiting, named = list[Block](), set[str]()
        for block in self._lesson.blocks():
            waiting.append(block)
            if block in self._pages:
                parts += self._page(waiting, named)
                waiting = []
        return "\n\n".join(filter(None, [*parts, "## Hand in"])) + "\n"

    @property
    def leads(self) -> list[list[Block]]:
        return [self._pages[block][1] for block in self.asked]

    def notes(self) -> Iterator[str]:
        lesson = self._lesson
        if number_of(lesson.path) is not None:  # what was left out is not the lecturer's to change
            yield (
                "These are the lesson’s calculations, with each student’s own numbers. Those "
                "that are in the lesson itself have solutions there, for other numbers."
            )
            return
        if unscored := len(list(lesson.questions())) - len(self.asked):
            yield (
                f"Left out {counted(unscored, 'question')} without points, as predictions and "
                "practice are. To set one, give it points = 1."
            )
        if pages := sum(not self._pages.keys() & page.blocks for page in lesson.pages):
            yield f"Left out {counted(pages, 'page')} with nothing to hand in."
        yield from self._cuts
        if self._companions:
            yield f"Students need these in the same folder: {', '.join(self._companions)}."

    def _read(self, page: Page) -> None:
        asked = [block for block in page.blocks if block in self.asked]
        opening = page.blocks and page.blocks[-1].line < self.asked[0].line
        if not asked and not (opening and not any(page.questions())):
            return
        above = page.blocks[: page.blocks.index(asked[0])] if asked else page.blocks
        lead = [block for block in above if isinstance(block.content, _Readable)]
        self._written |= {block: self._lead(block) for block in lead}
        title = "Question" if self._giveaways.in_words(page.title) else page.title
        for block in asked or page.blocks[-1:]:
            cursor = PageCursor(page, block.context.scene)
            staging = Staging(cursor.moved(cursor.stops.index(block)) if asked else cursor.to_end())
            if staging.scene:
                self._need_scene(staging.scene, block.line, held=staging.held)
            again = f" ({asked.index(block) + 1} of {len(asked)})" if asked[1:] else ""
            self._pages[block] = title + again, lead, staging.scene
            if asked:
                self._written[block] = self._question(block, held=staging.held)
                shown = " ".join(self._written[one] for one in (*lead, block))
                self._giveaways.add(self.asked.index(block) + 1, block, shown, held=staging.held)
        for block in page.blocks:
            between = asked and asked[0].line < block.line < asked[-1].line
            if between and isinstance(block.content, _Readable):
                self._cuts.append(
                    f"Left out line {block.line}, which follows a question on its page. "
                    "If the next question needs it, start a new page there."
                )

    def _page(self, blocks: list[Block], named: set[str]) -> Iterator[str]:
        title, lead, on_show = self._pages[last := blocks[-1]]
        yield f"## {title}"
        for block in (block for block in lead if block not in blocks):  # said again
            shown = [one.expression for one in prose.inserts(self._written[block])]
            before = self.asked[self.asked.index(last) - 1].context
            if self._rests_on(shown, block.context) == self._rests_on(shown, before):
                yield self._written[block]
        latest = None
        for block in blocks:
            if isinstance(scene := block.content, Scene) and id(scene) in self._scenes:
                yield self._scene(latest := scene, named)
            elif isinstance(block.content, Numbers):
                yield self._definitions(block)
            elif block in lead:
                yield self._written[block]
        if on_show and on_show is not latest:
            yield self._scene(on_show, named)
        if last in self.asked:
            yield self._written[last]

    def _lead(self, block: Block) -> str:
        match content := block.content:
            case Figure():
                table = {"kind": content.kind, **content.as_table()}
                for name, expression in content.expressions.items():
                    self._need(expression, block.context, block.line)
                    table[name] = f"{{{{{expression}}}}}"
                return _fenced("figure", table)
            case Derivation():
                lines = [f"$${latex}$$" + (why and f" % {why}") for latex, why in content.lines]
                kept = "\n".join(filter(None, (self._paragraph(line, block) for line in lines)))
                return kept and f"```derivation\n{kept}\n```"
        assert isinstance(content, Text)
        if content.markdown.startswith("```"):
            return self._paragraph("```text" + content.markdown[3:], block)
        paragraphs = (self._paragraph(one, block) for one in content.markdown.split("\n\n"))
        return "\n\n".join(filter(None, paragraphs)).strip("\n")

    def _paragraph(self, text: str, block: Block) -> str:
        if number := self._giveaways.in_words(prose.rewritten(text, lambda *_: "")):
            start = " ".join(text.split()[:6])
            self._cuts.append(f"Left out “{start}…”, which gives the answer to question {number}.")
            return ""
        return self._shown(text, block)

    def _shown(self, text: str, block: Block) -> str:
        """Without claims, and with a reminder in place of any earlier question's answer."""

        def kept(insert: prose.Insert, in_formula: bool) -> str:
            if insert.claim:
                return ""
            identity = insert.expression, *self._rests_on([insert.expression], block.context)
            if identity not in self._seen:
                if number := self._giveaways.in_expression(insert.expression, block.context):
                    reminder = f"(your answer to question {number})"
                    self._cuts.append(f"In the copy, line {block.line} says “{reminder}”.")
                    return rf"\text{{{reminder}}}" if in_formula else reminder
                self._need(insert.expression, block.context, block.line)
                self._seen.add(identity)
            return f"{{{{{insert.expression}{insert.style and ' |' + insert.style}}}}}"

        self._companions |= dict.fromkeys(_PICTURE.findall(text))
        return prose.rewritten(text, kept)

    def _question(self, block: Block, *, held: bool) -> str:
        question: Question = block.question
        table = question.model_dump(include=_SHOWN, exclude_defaults=True)
        if number := self._giveaways.in_words(prose.rewritten(question.ask, lambda *_: "")):
            doubt = f"Read the question at line {block.line}: it may quote answer {number}."
            self._cuts.append(doubt)
        table |= {"ask": self._shown(question.ask, block), "predict": held}
        table["points"] = question.worth
        if question.id:  # an id may say what the answer is
            table["id"] = digest(self._id + question.id)
        if isinstance(question, ChoiceQuestion):
            table["choices"] = [{"text": self._shown(one.text, block)} for one in question.choices]
        if isinstance(question, NumberQuestion) and (
            question.accept or question.tolerance is not None
        ):
            table["tolerance"] = 0  # which only stops it from asking for so many decimals
        if isinstance(question, SketchQuestion):
            length = len(self._sample.at(block.context).numbers(question.answer))
            table["x"] = question.x or f"upto({length})"
            for expression in filter(None, (question.x, question.beside)):
                self._need(expression, block.context, block.line)
        return _fenced("question", {"kind": question.kind, "withheld": True, **table})

    def _rests_on(self, expressions: list[str], context: Context) -> list[int]:
        return [id(one) for _, one in references(expressions, context)]

    def _need(self, expression: str, context: Context, line: int) -> None:
        for name, needed in references([expression], context):
            if isinstance(needed, Scene):
                self._scenes.add(id(needed))
            elif needed not in self._numbers:
                if number := self._giveaways.in_expression(needed.expression, needed.context):
                    raise InputError(
                        f"line {line} shows a number that is worked out from {name}, the answer to "
                        f"question {number}: give it numbers of its own"
                    )
                self._numbers[needed] = normalize("NFKC", name)

    def _need_scene(self, scene: Scene, line: int, *, held: bool) -> None:
        if number := self._giveaways.in_scene(scene, held=held):
            raise InputError(
                f"the scene beside line {line} shows the answer to question {number}: "
                "give it another seed, or take the points off one of the two questions"
            )
        self._scenes.add(id(scene))
        for path in (path for agent in scene.subject.agents for path in agent.paths):
            self._companions[self._relative(str(path))] = None

    def _definitions(self, block: Block) -> str:
        """A draw follows how often its name has been used, so an unneeded namesake leaves a 0."""
        assert isinstance(block.content, Numbers)
        table = dict[str, Any]()
        for name in (normalize("NFKC", name) for name in block.content.names):
            if (one := block.context.numbers[name]) in self._numbers:
                table[name] = one.expression
            elif name in self._numbers.values():
                table[name] = 0
        return _fenced("numbers", table) if table else ""

    def _scene(self, scene: Scene, named: set[str]) -> str:
        """Whole, so that it needs no scene that it was like; a title or caption could tell."""
        table = scene.as_table()
        table = {key: value for key, value in table.items() if key not in ("title", "caption")}
        for agent in table.get("agents", ()):
            if "file" in agent:
                agent["file"] = self._relative(agent["file"])
        if scene.name and scene.name not in named:
            named.add(scene.name)
            table["name"] = scene.name
        return _fenced("scene", table | ({"seed": STUDENT} if scene.personal else {}))

    def _relative(self, file: str) -> str:
        return Path(file).relative_to(self._lesson.path.parent.resolve()).as_posix()
