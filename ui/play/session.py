"""The game being played: what every panel reads, and the one place where it changes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from PySide6.QtCore import QObject, QTimer, Signal

from banditlab.agents.base import Agent, Phase, Step
from banditlab.numerics.arrays import Reals
from banditlab.play.game import AgentHistory, Game
from banditlab.play.game_snapshot import GameSnapshot, Rival
from banditlab.play.machine import reseeded, worth_playing
from banditlab.play.moment import Moment, Veil
from banditlab.play.setup import Setup
from banditlab.play.stories import CONTEXT_STORIES, STORIES, StoryName
from banditlab.play.track import Change

from .playhead import Playhead
from .track_workers import TrackWorkers

#: New tracks get this many milliseconds to catch up before the panels show them unfinished.
_GRACE = 150
Layout = Literal["you", "both", "agent"]


class PlaySession(QObject):
    #: The game or the stage is new.
    changed = Signal()
    #: What there is to see of the agents is new. It follows every `changed`.
    moved = Signal()
    pulled = Signal(int)
    #: Your last pull has just been made.
    ended = Signal()
    #: Something that the user should be told.
    noticed = Signal(str)
    #: This game is about to take the place of the one on show; true if it is only an edit of it.
    replacing = Signal(object, bool)
    #: Undo has reached the start of this game.
    previous_wanted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.track_workers, self.playhead = TrackWorkers(self), Playhead(self, self._can_show)
        #: The seeds that the user has typed, or given in a file.
        self.chosen_seeds: set[int] = set()
        #: Each sees a set-up from a file, a code or the last start before any of it runs, and may
        #: refuse it by raising `InputError`.
        self.setup_checks: list[Callable[[Setup], object]] = []
        #: The agents take a step for each of your pulls.
        self.following = True
        self.replaying = False
        #: A scene keeps the agents where they are, until its question has been answered.
        self.held = False
        self.chosen_layout: Layout = "both"
        self._veiled: tuple[int, Veil] = 0, ""
        self._behind = self._start_undoable = False
        self._grace = QTimer(self, singleShot=True, interval=_GRACE)
        self._grace.timeout.connect(self._announce)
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
    def rivals_in_sight(self) -> bool:
        """Whether the user can see what the agents do."""
        return not self.game.covered and self.layout != "you"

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
    def can_undo(self) -> bool:
        return not self.setup.challenge if self.game.pulls else self._start_undoable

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

    def begin(self, game: Game, *, edited: bool = False) -> None:
        """The user puts another game in place of this one. Undo returns to it, if it had begun."""
        self._start_undoable |= self.snapshot().begun
        self.replacing.emit(game, edited)
        self._enter(game)

    def restore(self, game: Game) -> None:
        """Show a game that was kept elsewhere."""
        self._start_undoable = False
        self._enter(game)

    def admitted(self, game: Game) -> Game:
        """The game, if all of `setup_checks` let it through."""
        swapped = [change.agent for h in game.histories for change in h.changes if change.agent]
        for setup in (game.setup, *(game.setup.edit(agents=[agent]) for agent in swapped)):
            for check in self.setup_checks:
                check(setup)
        return game

    def challenge(self) -> None:
        """On a new machine, unless the user chose this one: a lecturer may have tried it out."""
        setup, game = self.setup, self.snapshot()
        chosen = setup.seed in self.chosen_seeds or bool(getattr(setup.problem, "means", None))
        setup = setup if chosen else reseeded(setup)
        self.begin(Game.new(setup.edit(challenge=True)), edited=True)
        if chosen and (game.begun or game.revealed):
            self.noticed.emit(
                "Its seed or means were typed in, so this is the same machine: you have seen it. "
                "For another, leave the challenge and start a new one."
            )

    def choose_seed(self, text: str) -> None:
        self.change_setup(self.setup.edit(seed=text))
        self.chosen_seeds.add(self.setup.seed)

    def change_setup(self, setup: Setup) -> None:
        if setup == self.setup:
            return
        old = self.snapshot()
        new = old.with_setup(setup)
        same_machine = new.original is old.original
        if same_machine and all(h in new.histories for h in old.histories if h.changes):
            self._update(new)
        else:
            self.begin(new, edited=setup.story == old.setup.story)
        if (
            old.pulls
            and setup.problem == old.setup.problem
            and setup.luck_by_step != old.setup.luck_by_step
        ):
            self.noticed.emit(
                "The game has started again: luck goes by step whenever an agent sees every "
                "arm’s reward. Undo brings back the game that you had."
            )

    def tell(self, story: StoryName, *, context: bool = False) -> None:
        """Change to a story's own machine and agents."""
        if (tale := (CONTEXT_STORIES if context else STORIES)[story]) is not self.setup.tale:
            # Stories with one seed share means, which must be neither given away nor known.
            spent = self.game.covered or self.game.revealed
            old = self.setup
            setup = Setup(story=story, problem=tale.problem, seed=old.seed, budget=old.budget)
            self.change_setup(reseeded(setup) if spent else worth_playing(setup))

    def new_machine(self) -> None:
        self.change_setup(reseeded(self.setup))

    def add_agent(self, agent: Agent) -> None:
        self.change_setup(self.setup.edit(agents=(*self.setup.agents, agent)))
        if self.shown is not None:
            self.show_agent(len(self.setup.agents) - 1)

    def restart(self) -> None:
        self.begin(self.game.restarted())

    def pull(self, arm: int) -> None:
        if self.replaying or self.game.finished or not 0 <= arm < self.setup.problem.arms:
            return
        self._update(self.game.pull(arm))
        self.pulled.emit(arm)
        pulls, playhead = len(self.game.pulls), self.playhead
        if self.game.finished:
            playhead.seek(pulls)
            self.ended.emit()
        elif self.following and not (
            self.game.covered or playhead.playing or playhead.step >= pulls
        ):
            playhead.sweep(pulls)

    def undo(self) -> None:
        """Take back a pull or, with none left, the start of this game."""
        if self.replaying or not self.can_undo:
            return
        if not self.game.pulls:
            self.previous_wanted.emit()
            return
        in_step = self.following and self.playhead.step == len(self.game.pulls)
        self._update(self.game.take_back())
        if in_step:
            self.playhead.seek(len(self.game.pulls), Phase.CHOOSE)

    def set_layout(self, layout: Layout) -> None:
        if layout != self.chosen_layout:
            self.chosen_layout = layout
            if layout == "you":
                self.playhead.pause()
            self._update(self.game)

    def pause_before(self, step: int, veil: Veil = "dice", seconds: float = 0) -> None:
        """Go to where a step's choice is still open, and keep back what would give it away."""
        self._veiled = step, veil
        if seconds:
            self.playhead.run_to(step, Phase.SCORE, seconds)
        else:
            self.playhead.seek(step, Phase.SCORE)

    def reveal(self, revealed: bool) -> None:
        self._update(self.game.peek(revealed))

    def note_advice(self) -> None:
        self._update(self.game.aided("advice"))

    def show_agent(self, index: int | None) -> None:
        self._update(replace(self.game, shown=index))

    def what_if(self, change: Change) -> None:
        if self.shown is not None:
            self._update(self.snapshot().what_if(self.shown, change))

    def drag(self, arm: int, mean: float) -> None:
        self._update(self.snapshot().drag(arm, mean))
        if not self.playhead.playing:
            self.playhead.seek(self.playhead.step)  # its end, where the new mean takes over

    def forget_what_ifs(self) -> None:
        self.begin(self.snapshot().without_what_ifs())

    def restart_agent(self, index: int) -> None:
        game = self.snapshot()
        self.track_workers.drop(game.plan(index))
        self.track_workers.drop(game.first_plan(index))
        self._update(game.with_history(index, AgentHistory(game.histories[index].changes)))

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

    def _update(self, game: Game) -> None:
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
        self._announce()

    def _can_show(self, step: int) -> bool:
        return any(rival.track.has_reached(step) for rival in self.rivals_in_view)

    def _hear_progress(self) -> None:
        if self._behind:
            self._announce()

    def _announce(self) -> None:
        if self.playhead.step and self.rivals_in_sight and not self.replaying:
            self.game = self.game.aided("rivals")
        self.track_workers.watch(self.playhead.step)
        self._behind = not self.ready
        if not (self._behind and self._grace.isActive()):
            self._grace.stop()
            self.moved.emit()
