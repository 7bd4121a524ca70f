"""Play's rows in the menu bar, and the commands that only they run."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QAbstractButton

from banditlab.io import files
from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import code_of

from ..actions import Action, Menus
from ..widgets.messages import choose_file_to_save, errors_shown
from ..work.scene_view import SceneView
from .agent.playback import BACK_KEY, PLAY_KEY, STEP_KEY
from .challenge import CodeDialog
from .layout import Panels
from .pictures import Pictures
from .session import PlaySession
from .toolbar import LAYOUTS, Toolbar


class Commands(QObject):
    def __init__(
        self, view: SceneView[Game], session: PlaySession, bar: Toolbar, panels: Panels
    ) -> None:
        super().__init__(view)
        self._view, self._session, self._bar = view, session, bar
        self._you, self._agents = panels.you, panels.agents
        self._pictures = Pictures(view, session, panels.agents)

    def rows(self) -> list[Action]:
        return [*self._pictures.rows(), *self._machine_rows(), *self._agent_rows()]

    def attach(self, menus: Menus) -> None:
        self._agents.transport.speed.menu().addAction(menus.actions["agent.follow"])

    def _machine_rows(self) -> list[Action]:
        view, session, bar, via = self._view, self._session, self._bar, self._via
        playing = partial(Action, enabled=lambda: not session.replaying)
        undoing = partial(Action, enabled=lambda: session.can_undo and not session.replaying)
        peeking = partial(Action, enabled=lambda: self._watching() and not session.game.finished)
        watching = partial(Action, enabled=self._watching)
        earlier = partial(Action, enabled=lambda: view.previous)
        menu = "Machine"
        return [
            Action(
                "export.history",
                "File/Export",
                "Game History as CSV…",
                self._export,
                separated=True,
            ),
            playing("export.challenge", "File/Export", "Challenge File…", self._save_challenge),
            playing("game.new", menu, "New Machine", via(bar.new), "Ctrl+N"),
            playing("game.restart", menu, "Restart", session.restart, "Ctrl+R"),
            undoing("game.undo", menu, "Undo", session.undo, "Ctrl+Z"),
            earlier("game.previous", menu, "Bring Back the Previous Game", view.bring_back),
            playing("game.edit", menu, "Edit the Machine…", via(bar.machine), "M", separated=True),
            watching("game.layout", menu, "Next Layout", self._next_layout, "V", listed=False),
            peeking("game.reveal", menu, "Reveal or Hide the Truth", via(bar.reveal), "Ctrl+T"),
            peeking(
                "game.advice", menu, "Ask for Advice", via(self._you.advice), "A", listed=False
            ),
            playing("game.challenge", menu, "Start a Challenge", session.challenge, separated=True),
            Action("game.code", menu, "Enter a Challenge Code…", self._enter_code),
        ]

    def _agent_rows(self) -> list[Action]:
        session, playhead, agents = self._session, self._session.playhead, self._agents
        watching = partial(Action, enabled=self._watching, listed=False)
        unlisted = partial(Action, listed=False)
        alone = partial(Action, enabled=lambda: self._watching() and session.shown is not None)
        menu, picker = "Agent", agents.picker
        code, what_if = (partial(picker.use, tool) for tool in (picker.code_toggle, picker.what_if))
        moves: list[tuple[Callable[..., Action], str, str, Callable[[], None], str]] = [
            (Action, "play", "Play or Pause", playhead.toggle, PLAY_KEY),
            (Action, "next-step", "Step", playhead.next_step, STEP_KEY),
            (Action, "previous-step", "Back", playhead.back, BACK_KEY),
            (unlisted, "next-phase", "Next Phase", playhead.next_phase, "."),
            (unlisted, "previous-phase", "Previous Phase", playhead.previous_phase, ","),
        ]
        return [
            *(
                row(f"agent.{name}", menu, text, partial(agents.move_on, move), key)
                for row, name, text, move, key in moves
            ),
            unlisted("agent.follow", menu, "Keep Pace with My Pulls", self._follow, checked=True),
            watching("agent.next", menu, "Show the Next Agent", self._show_next, "N"),
            Action("agent.code", menu, "Show or Hide Pseudocode", code, "C", separated=True),
            alone("agent.what-if", menu, "What If…", what_if, "F"),
        ]

    def _watching(self) -> bool:
        return not (self._session.replaying or self._session.game.covered)

    def _enter_code(self) -> None:
        CodeDialog(self._view, self._take_challenge).open()

    def _take_challenge(self, setup: Setup) -> None:
        """It is the user's own game, even in the middle of a lesson."""
        game = self._session.admitted(Game.new(setup))
        self._view.pause_scene()
        self._session.begin(game)

    def _export(self) -> None:
        session = self._session
        if path := choose_file_to_save(self._view, "Export the history", "game.csv", "CSV (*.csv)"):
            with errors_shown(self._view):
                files.write_csv(path, session.stage.rows(session.playhead.step))

    def _save_challenge(self) -> None:
        if path := choose_file_to_save(self._view, "Save the challenge", "challenge.toml"):
            with errors_shown(self._view):
                files.write_document(path, {"type": "game", "code": code_of(self._session.setup)})

    def _via(self, control: QAbstractButton) -> Callable[[], None]:
        """A command that presses a button, and so is left out along with it."""

        def press() -> None:
            if control.isVisible() or control in self._bar.squeezed_out:
                control.click()
            else:
                self._session.noticed.emit(f"“{control.accessibleName()}” is not on show just now.")

        return press

    def _next_layout(self) -> None:
        layouts = self._bar.layouts
        self._via(layouts.buttons[(layouts.current + 1) % len(LAYOUTS)])()

    def _follow(self, following: bool) -> None:
        self._session.following = following

    def _show_next(self) -> None:
        order = [*range(len(self._session.setup.agents)), None]
        self._session.show_agent(order[(order.index(self._session.shown) + 1) % len(order)])
