"""What there is to see of a game now: its agents' lines of play, kept up with the playhead."""

from dataclasses import replace
from typing import Literal

from PySide6.QtCore import QObject, Signal

from banditlab.agents.base import Phase, Step
from banditlab.numerics.arrays import Reals
from banditlab.play.game import AgentHistory, Game
from banditlab.play.game_snapshot import GameSnapshot, Rival
from banditlab.play.moment import Moment, Veil
from banditlab.play.setup import Setup

from ..widgets.timing import delay
from .playhead import Playhead
from .track_workers import TrackWorkers

#: New tracks get this many milliseconds to catch up before the panels show them unfinished.
_GRACE = 150
Layout = Literal["you", "both", "agent"]


class GameInView(QObject):
    #: The game or the stage is new.
    changed = Signal()
    #: What there is to see of the agents is new. It follows every `changed`.
    moved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.track_workers, self.playhead = TrackWorkers(self), Playhead(self, self._can_show)
        self.replaying = False
        #: A scene keeps the agents where they are, until its question has been answered.
        self.held = False
        self.chosen_layout: Layout = "both"
        self._veiled: tuple[int, Veil] = 0, ""
        self._behind = False
        self._grace = delay(self, self._announce, _GRACE)
        self.track_workers.progressed.connect(self._hear_progress)
        self.playhead.moved.connect(self._announce)
        self._enter(Game.new(Setup()))

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def shown(self) -> int | None:
        return 0 if self.replaying else self.game.shown

    @property
    def layout(self) -> Layout:
        """The one chosen, unless a replay or a challenge needs another."""
        return "agent" if self.replaying else "both" if self.game.covered else self.chosen_layout

    @property
    def veil(self) -> Veil:
        step, veil = self._veiled
        return veil if (self.playhead.step, self.playhead.phase) == (step, Phase.SCORE) else ""

    @property
    def rivals_in_view(self) -> tuple[Rival, ...]:
        rivals = self.stage.rivals
        return rivals if self.shown is None else (rivals[self.shown],)

    @property
    def ready(self) -> bool:
        """Whether every line of play has been worked out as far as the playhead."""
        tracks = () if self.replaying else self.track_workers.tracks.values()
        return all(track.has_reached(self.playhead.step) for track in tracks)

    @property
    def step(self) -> Step | None:
        """The recorded step in view, if one agent is shown."""
        steps, t = self.rivals_in_view[0].track.steps, self.playhead.step
        return steps[t - 1] if self.shown is not None and 0 < t <= len(steps) else None

    @property
    def can_drag(self) -> bool:
        ahead = self.playhead.step < self.playhead.last
        return ahead and self.stage.revealed and self.stage.machine.movable and not self.replaying

    @property
    def true_means(self) -> Reals | None:
        """The means at the step in view, if revealed; between steps, with any that were dragged."""
        machine, playhead = self.stage.machine, self.playhead
        between = playhead.phase is Phase.UPDATE and self.game.drags and not self.replaying
        step = min(playhead.step if between else playhead.step - 1, machine.steps - 1)
        return machine.means[max(0, step)] if self.stage.revealed else None

    def moment(self, rival: Rival) -> Moment | None:
        """What there is to see of an agent now; None if it has not got that far."""
        moment = Moment.of(self.stage, rival, self.playhead.step, self.playhead.phase)
        return moment and replace(moment, veil=self.veil, truth=self.true_means)

    def snapshot(self) -> Game:
        """The game with the playhead and all that the agents have done."""
        game, tracks = self.game, self.track_workers.tracks
        histories = tuple(
            AgentHistory(
                h.changes, tracks[game.plan(i)].record(), tracks[game.first_plan(i)].record()
            )
            for i, h in enumerate(game.histories)
        )
        if not self.replaying:
            game = replace(game, step=self.playhead.step, phase=self.playhead.phase)
        return replace(game, histories=histories)

    def set_layout(self, layout: Layout) -> None:
        if layout != self.chosen_layout:
            self.chosen_layout = layout
            if layout == "you":
                self.playhead.pause()
            self._update(self.game)

    def pause_before(self, step: int, veil: Veil) -> None:
        """Go to where a step's choice is still open, and keep back what would give it away."""
        self._veiled = step, veil
        self.playhead.seek(step, Phase.SCORE)

    def show_agent(self, index: int | None) -> None:
        self._update(replace(self.game, shown=index))

    def show_replay(self, stage: GameSnapshot) -> None:
        self.game = self.snapshot()
        self.replaying, self.stage, self.playhead.last = True, stage, stage.machine.steps
        self.playhead.step = 0
        self.changed.emit()
        self.playhead.seek(0)

    def leave_replay(self) -> None:
        if self.replaying:
            self._enter(self.game)

    def close(self) -> None:
        self.playhead.pause()
        self._grace.stop()
        self.track_workers.close()

    def _enter(self, game: Game) -> None:
        self.replaying, self._veiled = False, (0, "")
        self.playhead.step, self.playhead.phase = game.step, game.phase
        self._update(game)
        self.playhead.seek(game.step, game.phase)

    def _update(self, game: Game, *, moving: bool = False) -> None:
        """If the playhead is `moving` next, the agents are shown only once it has."""
        self.game = game
        wanted = {game.first_plan(index): h.first for index, h in enumerate(game.histories)}
        lines = {game.plan(index): h.record for index, h in enumerate(game.histories)}
        if self.track_workers.employ(lines | wanted):
            self._grace.start()
        if not self.replaying:
            alone = self.layout == "you"
            self.stage = GameSnapshot.of_game(game, self.track_workers.tracks, alone=alone)
            self.playhead.last = 0 if game.covered else game.setup.budget
            if self.playhead.step > self.playhead.last:
                self.playhead.seek(self.playhead.last)
        self.changed.emit()
        if not moving:
            self._announce()

    def _can_show(self, step: int) -> bool:
        return any(rival.track.has_reached(step) for rival in self.rivals_in_view)

    def _hear_progress(self) -> None:
        if self._behind:
            self._announce()

    def _announce(self) -> None:
        rivals_in_sight = not self.game.covered and self.layout != "you"
        if self.playhead.step and rivals_in_sight and not self.replaying:
            self.game = self.game.aided("rivals")
        self.track_workers.watch(self.playhead.step)
        self._behind = not self.ready
        if not (self._behind and self._grace.isActive()):
            self._grace.stop()
            self.moved.emit()
