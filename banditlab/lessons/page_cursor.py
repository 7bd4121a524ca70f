"""How far a page has unfolded. It stops at each pause, derivation line and question."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from .format.lesson import Block, Derivation, Page, Pause
from .format.questions import Question
from .format.scenes import Scene


@dataclass(frozen=True)
class PageCursor:
    page: Page
    #: The scene that earlier pages left.
    inherited: Scene | None = None
    passed: int = 0

    @cached_property
    def stops(self) -> tuple[Block, ...]:
        return tuple(block for block in self.page.blocks for _ in range(self._stops_in(block)))

    @property
    def stop(self) -> Block | None:
        """What the page is waiting at; None once all of it shows."""
        return self.stops[self.passed] if self.passed < len(self.stops) else None

    @property
    def question(self) -> Question | None:
        """The one that the page is waiting at."""
        return self.stop.content if self.stop and isinstance(self.stop.content, Question) else None

    @property
    def shown(self) -> tuple[Block, ...]:
        blocks = self.page.blocks
        return blocks if self.stop is None else blocks[: blocks.index(self.stop) + 1]

    @property
    def scene(self) -> Scene | None:
        return self.shown[-1].context.scene if self.shown else self.inherited

    @property
    def sets_scene(self) -> bool:
        """Whether the scene is this page's own."""
        return any(block.content is self.scene for block in self.shown)

    @property
    def held(self) -> bool:
        """Whether the scene's run still waits for a prediction, or for several in a row."""
        if not self.sets_scene:
            return False
        last = None
        for block in (block for block in self.page.blocks if block.context.scene is self.scene):
            if isinstance(block.content, Question) and block.content.predict:
                last = block
            elif last and self._stops_in(block):
                break
        return last is not None and not self.has_passed(last)

    def has_passed(self, block: Block) -> bool:
        return block not in self.stops[self.passed :]

    def lines_of(self, derivation: Block) -> int:
        return 1 + self.stops[: self.passed].count(derivation)

    def moved(self, stops: int) -> Self:
        return replace(self, passed=min(max(0, self.passed + stops), len(self.stops)))

    def to_end(self) -> Self:
        return self.moved(len(self.stops))

    def _stops_in(self, block: Block) -> int:
        if isinstance(block.content, Derivation):
            return len(block.content.lines) - 1
        if isinstance(block.content, Pause):
            return block is not self.page.blocks[-1]
        return isinstance(block.content, Question)
