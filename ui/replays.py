"""Joins Play and the testbed: a game's problem goes one way, and a single run the other."""

from banditlab.players import players
from banditlab.testbed.single_runs.replay import Replay
from banditlab.testbed.single_runs.run_story import RunStory

from .actions import Action
from .play.view import PlayView
from .testbed.view import TestbedView
from .widgets.messages import errors_shown
from .window.main_window import Window


def link_replays(window: Window) -> None:
    play, testbed = window.view(PlayView), window.view(TestbedView)

    def show(replay: Replay, story: RunStory, player: int) -> None:
        with errors_shown(window):
            play.show_replay(replay, story, player)

    def run_game() -> None:
        game = play.session.game
        if game.covered:
            play.announced.emit("The testbed would give the challenge away: finish it first.")
            return
        with errors_shown(window):
            colours = tuple(players(game.setup.agents, game.colours))
            if play.session.replaying:
                play.session.leave_replay()
            elif not testbed.show_experiment(game.setup.experiment, colours, run=True):
                return
            testbed.front_wanted.emit()

    window.add_actions(
        [Action("game.testbed", "Machine", "Run This Problem in the Testbed", run_game)]
    )
    testbed.run_opened.connect(show)
    play.testbed_wanted.connect(testbed.front_wanted)
