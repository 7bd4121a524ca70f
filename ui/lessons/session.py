"""The lesson being read: what the page draws, and the one place where it changes."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from banditlab.errors import InputError
from banditlab.lessons.expressions.quantities import NotReadyError
from banditlab.lessons.expressions.seeded_lesson import Scope
from banditlab.lessons.format.lesson import Block
from banditlab.lessons.format.questions import SketchQuestion
from banditlab.lessons.format.scenes import Scene
from banditlab.lessons.homework import marking
from banditlab.lessons.page_cursor import PageCursor
from banditlab.lessons.reading import Reading
from banditlab.lessons.staging import Staging
from banditlab.play.setup import Setup

from ..runtime import give_way
from .scenes.scene_controller import SceneController
from .scenes.scene_runner import SceneRunner

T = TypeVar("T")
#: The pulls of a short game.
_SHORT = 500


class LessonSession(QObject):
    #: Another page is showing; `changed` follows.
    turned = Signal()
    changed = Signal()

    def __init__(
        self, reading: Reading, scene_controller: SceneController, scene_runner: SceneRunner
    ) -> None:
        super().__init__()
        self.reading, self.scene_controller = reading, scene_controller
        self._scene_runner = scene_runner
        self.folder = reading.lesson.path.parent
        self._staging = Staging(reading.cursor)
        self._looking_at: tuple[PageCursor, Scene] | None = None
        self._connections = [
            scene_runner.arrived.connect(self._catch_up),
            scene_controller.arm_clicked.connect(self._hear_arm),
            scene_controller.scene_wanted.connect(self._look_at),
        ]

    @property
    def staging(self) -> Staging:
        if self._staging.cursor is not self.reading.cursor:
            self._staging = Staging(self.reading.cursor)
        return self._staging

    @property
    def scene(self) -> Scene | None:
        cursor, chosen = self._looking_at or (None, None)
        return chosen if cursor is self.reading.cursor else self.staging.scene

    @property
    def latest_scene(self) -> Scene | None:
        """Even if this page does not show it."""
        return self.scene or self.reading.cursor.scene

    def scope(self, block: Block) -> Scope:
        return self.reading.seeded.at(block.context)

    def fill(self, block: Block, text: str) -> str:
        """With its numbers put in; those of a scene that has yet to run follow later."""
        return self.scope(block).fill(text, self._scene_runner.want)

    def when_ready(self, block: Block, work: Callable[[Scope], T]) -> T | None:
        """None if it needs a scene that has yet to run; `changed` then follows."""
        try:
            return work(self.scope(block))
        except NotReadyError as missing:
            self._scene_runner.want(missing.subject)
            return None

    def turn_to(self, index: int, *, unfolded: bool = False) -> None:
        self.reading.turn_to(index, unfolded=unfolded)
        self.show_page()

    def show_page(self) -> None:
        give_way()
        self._scene_runner.forget()
        self.turned.emit()
        self.announce()
        self._foresee()

    def forward(self) -> None:
        give_way()
        self.reading.forward()
        self.announce()

    def backward(self) -> None:
        self.reading.backward()
        self.announce()

    def answer(self, block: Block, answer: marking.Answer) -> None:
        self.reading.answer(block, answer)
        self.announce()

    def give_up(self, block: Block) -> None:
        self.reading.give_up(block)
        self.announce()

    def _look_at(self, scene: Scene) -> None:
        """Set another of the page's scenes, until the page moves on."""
        self._looking_at = self.reading.cursor, scene
        self._direct()

    def hand_over_scene(self) -> None:
        """The latest scene becomes the user's to edit."""
        if self.reading.lesson.is_assignment:  # running it could answer a question
            self.scene_controller.pause()
            return
        if scene := self.latest_scene:
            self.scene_controller.show(scene, self.reading.seeded.subject(scene), self.staging)
        self.scene_controller.hand_over()

    def close(self) -> None:
        """Stop following the views and the runs."""
        while self._connections:
            QObject.disconnect(self._connections.pop())

    def announce(self, *, afresh: bool = False) -> None:
        """With `afresh`, the scene starts again, whatever has been done to it."""
        self._direct(afresh=afresh)
        self.changed.emit()

    def _direct(self, *, afresh: bool = False) -> None:
        if scene := self.scene:
            subject = self.reading.seeded.subject(scene)
            self.scene_controller.show(scene, subject, self.staging, afresh=afresh)
        self.scene_controller.ask_for_arm(self.staging.asks_for_arm)

    def _foresee(self) -> None:
        """A pad has no axis until its curve is known, and short games take next to no time."""
        for block in self.reading.blocks_ahead:
            scene = block.context.scene
            try:
                if isinstance(block.content, SketchQuestion):
                    marking.sketch_chart(block.content, self.scope(block))
                elif scene and isinstance(scene.subject, Setup) and scene.subject.budget <= _SHORT:
                    self.reading.seeded.runs.of(self.reading.seeded.subject(scene))
            except NotReadyError as missing:
                self._scene_runner.foresee(missing.subject)
            except InputError:
                continue  # its page will say so

    def _catch_up(self) -> None:
        self.reading.catch_up()
        self.announce()

    def _hear_arm(self, arm: int) -> None:
        if self.staging.asks_for_arm and (block := self.reading.cursor.stop):
            self.answer(block, arm + 1)
