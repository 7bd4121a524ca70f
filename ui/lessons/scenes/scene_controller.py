"""Sets a lesson's scenes in the views beside it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from banditlab.agents.base import Phase
from banditlab.lessons.expressions.quantities import Subject
from banditlab.lessons.format.scenes import Scene
from banditlab.lessons.staging import Staging
from banditlab.own import consent

from ...consent import ask_consent
from ...play.view import PlayView
from ...testbed.view import TestbedView
from ...window.main_window import Window
from ...work.scene_view import Cue, SceneView
from .pacing import Pacing


class SceneController(QObject):
    arm_clicked = Signal(int)
    #: The reader has chosen this one of the page's scenes.
    scene_wanted = Signal(object)

    def __init__(self, window: Window, parent: QObject) -> None:
        super().__init__(parent)
        self._window = window
        self.play, self.testbed = window.view(PlayView), window.view(TestbedView)
        self._views: dict[str, SceneView[Any]] = {
            view.document_type: view for view in window.views if isinstance(view, SceneView)
        }
        self.pacing = Pacing(self.play.session, self)
        #: Why the scene has not been set, if it has not.
        self.obstacle = ""
        self._scene: Scene | None = None
        self._cue: Cue | None = None
        #: The panel is hidden, and no scene is set until `resume`.
        self.paused = False
        self.play.arm_clicked.connect(self._hear_arm)

    def view_of(self, scene: Scene) -> SceneView[Any]:
        return self._views[scene.type]

    def show(
        self, scene: Scene, subject: Subject, staging: Staging, *, afresh: bool = False
    ) -> None:
        """A scene that is already set is left as the student has it, unless wanted `afresh`.

        Python code is asked about only when `afresh`.
        """
        if self.paused:
            return
        view, colours = self.view_of(scene), tuple(scene.colours)
        cue = Cue(subject, scene.show, staging.held, colours=colours, unused=staging.unused)
        last, last_cue, self._scene, self._cue = self._scene, self._cue, scene, cue
        same = last_cue and (last, last_cue.subject, last_cue.held) == (scene, subject, cue.held)
        if afresh or not same:
            self.pacing.stop()
            self.obstacle = self._obstacle(subject, ask=afresh)
            if self.obstacle:
                return
            view.enter_scene(replace(cue, afresh=afresh))
            if (earlier := staging.earlier) and not cue.held:
                phase = Phase.CHOOSE if staging.ends_on_choice else Phase.UPDATE
                self.pacing.play_on(earlier.show, scene.show, phase, asked=staging.follows_question)
                if not (afresh or last is earlier):
                    self.pacing.stop()
        elif cue != last_cue and not self.obstacle:
            view.redress_scene(cue)
        if view is self.play and not self.obstacle:
            self.pacing.set_pace(scene.show.step if staging.brisk else None)
            if cue.held:
                step = scene.show.step + 1
                self.play.session.pause_before(step, "scores" if staging.asks_for_arm else "dice")

    def ask_for_arm(self, asking: bool) -> None:
        self.play.asking_for_arm = asking and not (self.obstacle or self.paused)

    def pause(self) -> None:
        """Give the user their own work."""
        self._stand_back()
        for view in self._views.values():
            view.pause_scene()

    def hand_over(self) -> None:
        """Give the user the scene, with its results and every control."""
        self._stand_back()
        for view in self._views.values():
            view.redress_scene(None) if self._is_set_in(view) else view.pause_scene()

    def resume(self) -> None:
        if self.paused:
            self.paused = False
            for view in self._views.values():
                view.resume_scene()
                if self._is_set_in(view):
                    view.redress_scene(self._cue)

    def leave(self) -> None:
        self.pacing.release()
        self._scene = self._cue = None
        self.obstacle, self.play.asking_for_arm = "", False
        for view in self._views.values():
            view.leave_scene()

    def _stand_back(self) -> None:
        self.pacing.release()
        self.paused, self.play.asking_for_arm = True, False

    def _is_set_in(self, view: SceneView[Any]) -> bool:
        return bool(self._scene and not self.obstacle and view is self.view_of(self._scene))

    def _obstacle(self, subject: Subject, *, ask: bool) -> str:
        lacking = consent.lacking(path for agent in subject.agents for path in agent.paths)
        if lacking and not (ask and ask_consent(self._window, *lacking)):
            return "This scene would run a Python file, so it waits for your leave."
        return ""

    def _hear_arm(self, arm: int) -> None:
        if self._cue and not self.play.pulling and self.play.setup == self._cue.subject:
            self.arm_clicked.emit(arm)
