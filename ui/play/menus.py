"""Play's rows in the menu bar, and the commands that only they run."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QAbstractButton

from banditlab.display import FIGURE_FORMATS
from banditlab.errors import InputError
from banditlab.io import files
from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import code_of

from ..actions import EXPORT, Action
from ..charts.canvas import ChartWidget
from ..charts.export import Picture
from ..widgets.messages import choose_file_to_save, errors_shown
from ..work.scene_view import SceneView
from .agent.playback import BACK_KEY, PLAY_KEY, STEP_KEY
from .agent.slides_dialog import offer_slides
from .agent.stage.page import pages_of
from .challenge import CodeDialog
from .layout import Panels
from .session import PlaySession
from .toolbar import LAYOUTS, Toolbar


class Commands:
    def __init__(
        self, view: SceneView[Game], session: PlaySession, bar: Toolbar, panels: Panels
    ) -> None:
        self._view, self._session, self._bar = view, session, bar
        self._you, self._agents = panels.you, panels.agents

    def rows(self) -> list[Action]:
        return [*self._picture_rows(), *self._machine_rows(), *self._agent_rows()]

    def _picture_rows(self) -> list[Action]:
        jobs = [
            (f"picture-{kind}", f"Picture as {kind.upper()}…", partial(self._save_picture, kind))
            for kind in FIGURE_FORMATS
        ]
        jobs += [
            ("copy-picture", "Copy Picture", partial(self._save_picture, None)),
            ("slides", "Slides or Exam Picture…", partial(offer_slides, self._view, self._session)),
        ]
        return [Action(f"export.{key}", EXPORT, text, job) for key, text, job in jobs]

    def _machine_rows(self) -> list[Action]:
        view, session, bar, via = self._view, self._session, self._bar, self._via
        playing = partial(Action, enabled=lambda: not session.replaying)
        undoing = partial(Action, enabled=lambda: session.can_undo and not session.replaying)
        peeking = partial(Action, enabled=lambda: self._watching() and not session.game.finished)
        watching = partial(Action, enabled=self._watching)
        earlier = partial(Action, enabled=lambda: view.previous)
        menu = "Machine"
        return [
            Action("export.history", EXPORT, "Game History as CSV…", self._export, separated=True),
            playing("export.challenge", EXPORT, "Challenge File…", self._save_challenge),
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

    def _picture(self) -> Picture:
        """The agents on show or, with none, the largest chart."""
        agents, view = self._agents, self._view
        if agents.chart.isVisibleTo(view):
            return agents.chart.picture()
        moments = tuple(lane.chart.moment for lane in agents.lanes.lanes if lane.chart.moment)
        if moments and agents.lanes.isVisibleTo(view):
            return pages_of([moments])[0]
        charts = [chart for chart in view.findChildren(ChartWidget) if chart.isVisibleTo(view)]
        if not charts:
            raise InputError("No chart is on show.")
        return max(charts, key=lambda chart: chart.width() * chart.height()).picture()

    def _save_picture(self, kind: str | None) -> None:
        """With no kind of file, to the clipboard."""
        with errors_shown(self._view):
            if kind is None:
                self._picture().copy()
                self._view.announced.emit("Copied the picture.")
            else:
                self._picture().save_as(self._view, kind)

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
