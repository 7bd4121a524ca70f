"""The game being played: the one place where the user's moves change it."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from banditlab.agents.base import Agent, Phase
from banditlab.play.game import AgentHistory, Game
from banditlab.play.machine import reseeded, worth_playing
from banditlab.play.setup import Setup
from banditlab.play.stories import CONTEXT_STORIES, STORIES, StoryName
from banditlab.play.track import Change

from .game_in_view import GameInView


class PlaySession(GameInView):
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
        #: The seeds that the user has typed, or given in a file.
        self.chosen_seeds: set[int] = set()
        #: Each sees a set-up from a file, a code or the last start before any of it runs, and may
        #: refuse it by raising `InputError`.
        self.setup_checks: list[Callable[[Setup], object]] = []
        #: The agents take a step for each of your pulls.
        self.following = True
        self._start_undoable = False

    @property
    def can_undo(self) -> bool:
        return not self.setup.challenge if self.game.pulls else self._start_undoable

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
        same_problem = setup.problem == old.setup.problem
        if old.pulls and same_problem and setup.luck_by_step != old.setup.luck_by_step:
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
        game, playhead = self.game.pull(arm), self.playhead
        pulls = len(game.pulls)
        follow = self.following and not (game.covered or playhead.playing or playhead.step >= pulls)
        self._update(game, moving=follow or game.finished)
        self.pulled.emit(arm)
        if game.finished:
            playhead.seek(pulls)
            self.ended.emit()
        elif follow:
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

    def reveal(self, revealed: bool) -> None:
        self._update(self.game.peek(revealed))

    def note_advice(self) -> None:
        self._update(self.game.aided("advice"))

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
