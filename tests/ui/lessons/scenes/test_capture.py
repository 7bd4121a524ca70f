from PySide6.QtGui import QGuiApplication

from banditlab.experiment import Experiment
from banditlab.play.game import Game
from banditlab.play.setup import Setup


def test_a_copied_scene_sets_the_same_view_again(desk):
    setup = Setup(story="routes", seed=8, budget=40)
    desk.play.session.begin(Game.new(setup))
    desk.play.session.show_agent(None)
    desk.play.session.playhead.seek(6)
    desk.window.action("lessons.copy-scene").trigger()
    first = QGuiApplication.clipboard().text()
    wanted = Experiment(runs=200, steps=20, display={"chart": "regret"})
    desk.testbed.show_experiment(wanted)
    desk.window.show_view(desk.testbed)
    desk.window.action("lessons.copy-scene").trigger()
    desk.play.session.begin(Game.new(Setup()))
    desk.testbed.show_experiment(Experiment())
    desk.open(f"## One\n{first}\n## Two\n{QGuiApplication.clipboard().text()}")
    session = desk.play.session
    assert (session.setup, session.shown, session.playhead.step) == (setup, None, 6)
    assert desk.click(desk.reader.next).testbed.experiment == wanted
