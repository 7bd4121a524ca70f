"""What the large pane beside a page holds, and which controls the page has a use for.

It all follows from the page as it is written, so that no author has to ask for it.
"""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from ..display import Chart
from ..play.setup import Setup
from .expressions.quantities import Runs, quantities
from .expressions.references import calls, references
from .figures import Figure
from .format import prose
from .format.lesson import Block, Definition, Derivation, Numbers, Pause, Text, scenes_in, texts_of
from .format.questions import ArmQuestion, ChoiceQuestion, Question, SketchQuestion
from .format.scenes import Scene
from .page_cursor import PageCursor

#: A derivation with fewer lines stays in the text.
LONG_DERIVATION = 3
_CHARTS = {chart.replace("-", " ") for chart in get_args(Chart)}
#: The controls that show only on a page that has one of these names in bold.
_ON_REQUEST = {
    "game": {
        "advice": {"advice"},
        "predict": {"predict"},
        "what-if": {"what if"},
        "pseudocode": {"pseudocode"},
        "tally": {"draw 100 times"},
    },
    "experiment": {
        "options": {"options", "bounds"},
        "charts": _CHARTS,
        "presets": {"presets"},
        "comparison": {"is the difference real?", "watch a run", "worst", "median", "best"},
    },
}
_TELLING = frozenset({"transport", "picker", "what-if"})
_PLAYBACK = frozenset({"play", "step"})
_CONTROLS = _PLAYBACK | {"what if", "pseudocode", "reveal the truth", "draw 100 times", "options"}
_OTHER_CHART = re.compile(r"\*\*\s+(?:chart|plot|tab)\b")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_POINTING = re.compile(r"\b(?:the|this)\s+(?:chart|plot|view|scene)s?\b", re.IGNORECASE)
#: The functions that tell of what came after a choice.
_AFTERMATH = frozenset({"paid", "after", "total"})

#: What can take the pane: a scene, or the block of a figure, a sketch or a long derivation.
Exhibit = Scene | Block


def takes_the_pane(block: Block) -> bool:
    if isinstance(content := block.content, Derivation):
        return len(content.lines) >= LONG_DERIVATION
    return isinstance(content, Figure | SketchQuestion)


@dataclass(frozen=True)
class Staging:
    cursor: PageCursor

    @cached_property
    def scene(self) -> Scene | None:
        """The page's own scene, or an earlier page's if this one uses it."""
        scene = self.cursor.scene
        if scene is None or self.cursor.sets_scene:
            return scene
        blocks = [block for block in self.cursor.page.blocks if block.context.scene is scene]
        # Beside a figure, "the chart" is that figure.
        pointing = not any(map(takes_the_pane, blocks)) and _POINTING.search(_prose(blocks))
        pointing = pointing or _OTHER_CHART.search(_prose(blocks))
        used = pointing or _named(blocks) & _CONTROLS or any(map(_is_about_scene, blocks))
        return scene if used else None

    @cached_property
    def exhibits(self) -> tuple[Exhibit, ...]:
        """All that the page has reached, with the experiments that a later one has replaced."""
        blocks = filter(takes_the_pane, self.cursor.shown)
        if self.scene is None:
            return tuple(blocks)
        replaced = [
            scene
            for scene, later in itertools.pairwise(scenes_in(self.cursor.shown))
            if scene.type == "experiment" and scene.subject != later.subject and not self.held
        ]
        return (*replaced, self.scene, *blocks)

    @cached_property
    def subject(self) -> Exhibit | None:
        """The latest of them. With none, the page needs no pane."""
        subject: Exhibit | None = self.scene
        for block in self.cursor.shown:
            sketch = isinstance(subject, Block) and isinstance(subject.content, SketchQuestion)
            resumed = isinstance(block.content, Pause) and self.cursor.has_passed(block)
            if takes_the_pane(block):
                subject = block
            elif isinstance(block.content, Scene) or (sketch and resumed and self.scene):
                subject = self.scene
        return subject

    @property
    def held(self) -> bool:
        """An experiment waits unrun for a prediction; a game rests before its next choice."""
        scene, stop = self.scene, self.cursor.stop
        if scene is None or not isinstance(scene.subject, Setup):
            return self.cursor.held
        if not (stop and self.cursor.question):
            return False
        watched = "agent" not in scene.show.hide and scene.show.step < scene.subject.budget
        about_it = stop.question.predict or _is_about_scene(stop)
        return watched and about_it and not _named(self.cursor.shown) & _PLAYBACK

    @property
    def earlier(self) -> Scene | None:
        """The same game at an earlier step of this page, from which the scene plays on."""
        if len(scenes := scenes_in(self.cursor.shown)) < 2:
            return None
        before, now = scenes[-2:]
        same = (before.subject, before.personal) == (now.subject, now.personal)
        return before if same and before.show.step < now.show.step else None

    @property
    def asks_for_arm(self) -> bool:
        return isinstance(self.cursor.question, ArmQuestion)

    @property
    def follows_question(self) -> bool:
        """Whether something was asked at the `earlier` step."""
        asked = (block.context.scene for block in self.cursor.page.questions())
        return any(scene is self.earlier for scene in asked)

    @property
    def ends_on_choice(self) -> bool:
        """Whether the scene is the one choice that was asked about, and its reward goes untold."""
        scene, earlier, blocks = self.scene, self.earlier, self.cursor.page.blocks
        if not (scene and earlier and scene.show.step == earlier.show.step + 1):
            return False
        asked = (block.content for block in blocks if block.context.scene is earlier)
        told = (block for block in blocks if block.context.scene is scene)
        called = {name for block in told for _, name in _calls(block)}
        return any(isinstance(one, ArmQuestion) for one in asked) and not called & _AFTERMATH

    @property
    def unused(self) -> frozenset[str]:
        """The controls to hide. Those that would give an answer away wait for it."""
        scene, blocks = self.scene, self.cursor.page.blocks
        if scene is None:
            return frozenset()
        named = _named(blocks)
        unused = {part for part, names in _ON_REQUEST[scene.type].items() if not names & named}
        if scene.type == "game":
            return frozenset(unused | {"back", "layout"} | (_TELLING if self.held else set()))
        if "settings" not in scene.show.hide or _OTHER_CHART.search(_prose(blocks)):
            unused.discard("charts")
        return frozenset(unused | ({"settings"} if self.held else set()))

    @property
    def brisk(self) -> bool:
        """Whether Play should hurry to the end: it does, unless the page is about single steps."""
        return _named(self.cursor.page.blocks) & _PLAYBACK != {"step"}


def _prose(blocks: Iterable[Block]) -> str:
    return "\n".join(text for block in blocks for _, text in texts_of(block))


def _named(blocks: Iterable[Block]) -> set[str]:
    told = (block for block in blocks if isinstance(block.content, Text))
    return {" ".join(name.lower().split()) for name in _BOLD.findall(_prose(told))}


def _is_about_scene(block: Block) -> bool:
    """Whether it shows or asks for a number of the scene before it."""
    if (scene := block.context.scene) is None or isinstance(block.content, Numbers):
        return False
    known = quantities(scene.subject, Runs(patient=False))
    return isinstance(block.content, ArmQuestion) or any(
        owner in ("", scene.name) and function in known for owner, function in _calls(block)
    )


def _calls(block: Block) -> list[tuple[str, str]]:
    """In the expressions that the reader meets, and in the numbers that those name."""
    met = [one.expression for one in prose.inserts(_prose([block])) if not one.claim]
    if isinstance(question := block.content, Question):
        met += [getattr(question, name) for name in question.expressions]
    if isinstance(question, ChoiceQuestion):
        met += [choice.right for choice in question.choices]
    named = [one for _, one in references(met, block.context) if isinstance(one, Definition)]
    return calls(" ".join([*met, *(one.expression for one in named)]))
