"""The Play view, and what other features may ask of it."""

from dataclasses import replace
from typing import Any, ClassVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from banditlab.errors import InputError
from banditlab.play.game import Game
from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.setup import Setup
from banditlab.play.storage.gamefile import read_game, table_of
from banditlab.testbed.single_runs.replay import Replay
from banditlab.testbed.single_runs.run_story import RunStory

from ..actions import Action, Menus
from ..widgets.layouts import column
from ..work.history import Work
from ..work.scene_view import Cue, SceneView
from .game_in_view import Layout
from .layout import Panels
from .machine.arm_keys import KEYS, ArmKeys
from .menus import Commands
from .session import PlaySession
from .toolbar import Toolbar


class PlayView(SceneView[Game]):
    """Arms and agents are counted from 0 here. Read the game's state from `session`."""

    name = "Play"
    document_type = "game"
    run_action = "game.testbed"
    other_keys: ClassVar = {
        "Pull arm 1 to 10": "The number row: 1 to 9, 0",
        "Pull arm 11 to 20": ", ".join(KEYS[10:]),
        "Play or pause": "Space",
        "Previous or next step": "Left, Right",
    }

    #: The user clicked an arm, or its column in a chart, or pressed its key.
    arm_clicked = Signal(int)
    #: The user has left a replayed run for the testbed that it came from.
    testbed_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        #: In a scene, clicking an arm then answers a question, and pulls nothing.
        self.asking_for_arm = False
        #: By a scene's set-up: its game, if the student has pulled in it, to come back to.
        self._played: dict[str, Game | None] = {}
        #: The user's layout, and whether they show pseudocode, while a scene has its own.
        self._own: tuple[Layout, bool] | None = None
        self.session = session = PlaySession(self)
        self.bar, self.panels = Toolbar(session, self.toolbar), Panels(session)
        self.you, self.agents = self.panels.you, self.panels.agents
        column(self, self.panels)
        self.setMinimumSize(560, 440)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._keys = ArmKeys(self)
        self._keys.pressed.connect(self._press_key)
        self.you.arms.clicked.connect(self._click_arm)
        self.you.payouts.arm_clicked.connect(self.arm_clicked)
        self.agents.arm_clicked.connect(self.arm_clicked)
        self.panels.run_banner.to_testbed.clicked.connect(self.testbed_wanted)
        session.noticed.connect(self.announced)
        session.replacing.connect(self._make_way)
        session.previous_wanted.connect(self.bring_back)
        session.changed.connect(self.note_change)
        session.playhead.moved.connect(self._keep_once_still)

    @property
    def pulling(self) -> bool:
        return not (self.asking_for_arm and self.in_scene)

    @property
    def setup(self) -> Setup:
        return self.session.setup

    def show_replay(self, replay: Replay, story: RunStory, player: int) -> None:
        """Come to the front with a testbed run, read-only; the game waits behind it.

        Raises `InputError` if the run has too many arms to draw.
        """
        self.session.show_replay(GameSnapshot.of_replay(replay, player))
        self.panels.run_banner.tell(story)
        self.front_wanted.emit()

    def menu_actions(self) -> list[Action]:
        return Commands(self, self.session, self.bar, self.panels).rows()

    def attached(self, menus: Menus) -> None:
        self.agents.transport.speed.menu().addAction(menus.actions["agent.follow"])
        self._keys.listen_to(self.window())

    def content(self) -> Game:
        return self.session.snapshot()

    def show_content(self, content: Game) -> None:
        self.session.restore(content)

    def essence(self, content: Game) -> object:
        changes = [history.changes for history in content.histories]
        return content.setup, content.pulls, content.drags, content.peeked, changes

    def lightened(self, content: Game) -> Game:
        return content.without_steps()

    def table_of(self, content: Game) -> dict[str, Any]:
        return table_of(content)

    def read_table(self, table: dict[str, Any]) -> Game:
        game = self.session.admitted(read_game(table))
        if not (game.pulls or game.revealed):  # it was kept for its machine
            self.session.chosen_seeds.add(game.setup.seed)
        return game

    def is_own_file(self, table: dict[str, Any]) -> bool:
        """A challenge that was handed out is not the place to save one's own attempt."""
        return "machine" in table

    def is_precious(self, content: Game) -> bool:
        if self.in_scene:
            return bool(content.pulls) or super().is_precious(content)
        setup = content.setup
        return content.begun or self.modified or setup != Setup(story=setup.story, seed=setup.seed)

    def noted(self) -> Work[Game]:
        work = super().noted()
        if self.in_scene and (game := work.content) and repr(game.setup) in self._played:
            self._played[repr(game.setup)] = game.without_steps() if game.pulls else None
        return work

    def stage(self, cue: Cue) -> None:
        assert isinstance(cue.subject, Setup)
        key, show = repr(cue.subject), cue.show
        played = self._played[key] = None if cue.afresh else self._played.get(key)
        shown = show.agent - 1 if show.agent else None
        game = replace(played or Game.new(cue.subject), shown=shown, peeked=show.reveal)
        self.session.restore(replace(game, colours=cue.colours))
        self.panels.scoreboard.show_shares(show.shares)
        self._keep_own()
        self.agents.code_toggle.setChecked(show.pseudocode)
        if show.step:
            self.session.playhead.seek(show.step)

    def dress(self, cue: Cue | None) -> None:
        if cue:
            self._keep_own()
            hide = cue.show.hide
            layout: Layout = "agent" if "you" in hide else "you" if "agent" in hide else "both"
            self.session.set_layout(layout)
        elif self._own:
            (layout, pseudocode), self._own = self._own, None
            self.session.set_layout(layout)
            self.agents.code_toggle.setChecked(pseudocode)
        self.panels.hide_parts(hidden := frozenset(cue.hidden if cue else ()))
        self.bar.dress(hidden)

    def capture_scene(self) -> tuple[Setup, dict[str, Any]]:
        if self.session.replaying or self.session.game.covered:
            raise InputError("A replayed run or an unfinished challenge cannot be a scene.")
        return self.setup, {
            "agent": 0 if self.session.shown is None else self.session.shown + 1,
            "step": self.session.playhead.step,
            "reveal": self.session.stage.revealed,
            "pseudocode": self.agents.code_toggle.isChecked(),
        }

    def shut_down(self) -> None:
        self.session.playhead.pause()
        super().shut_down()
        self.session.close()
        self.panels.debrief.runner.close()
        self.you.advice.runner.close()
        self.agents.formula.shut_down()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        playhead = self.session.playhead
        moves = {
            Qt.Key.Key_Space: playhead.toggle,
            Qt.Key.Key_Right: playhead.next_step,
            Qt.Key.Key_Left: playhead.back,
        }
        if move := moves.get(Qt.Key(event.key())):
            self.agents.move_on(move)
        else:
            event.ignore()

    def _keep_own(self) -> None:
        self._own = self._own or (self.session.chosen_layout, self.agents.code_toggle.isChecked())

    def _press_key(self, arm: int) -> None:
        if self.agents.quiz.wants_arm:
            self.agents.quiz.answer_arm(arm)
        elif (self.you.isVisible() or not self.pulling) and arm < self.setup.problem.arms:
            self._click_arm(arm)

    def _click_arm(self, arm: int) -> None:
        if self.pulling:
            self.session.pull(arm)
        self.arm_clicked.emit(arm)

    def _make_way(self, new: Game, edited: bool) -> None:
        """A file belongs to one game, so that a new game is never saved over an old one."""
        old, path, saved = self.content(), self.path, self.work.saved
        goes_on = new.original is old.original and new.pulls == old.pulls
        if path and goes_on:
            self.path = None
        elif path and self.modified:
            self.announced.emit(
                f"Your last moves are not saved in {path.name}. "
                "Machine ▸ Bring Back the Previous Game returns to them."
            )
        elif edited and not (old.begun or path):
            return
        self.put_away(always=old.begun)
        if goes_on:
            self.path, self.work.saved = path, saved

    def _keep_once_still(self) -> None:
        if not self.session.playhead.playing:
            self.autosave.soon()
