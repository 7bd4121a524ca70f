from PySide6.QtGui import QGuiApplication

from banditlab.experiment import Experiment
from banditlab.play.setup import Setup


def test_a_copied_scene_sets_the_same_view_again(desk):
    setup = Setup(story="routes", seed=8, budget=40)
    desk.play.start(setup)
    desk.play.session.show_agent(None)
    desk.play.seek(6)
    desk.window.action("lessons.copy-scene").trigger()
    first = QGuiApplication.clipboard().text()
    wanted = Experiment(runs=200, steps=20, display={"chart": "regret"})
    desk.testbed.show_experiment(wanted)
    desk.window.show_view(desk.testbed)
    desk.window.action("lessons.copy-scene").trigger()
    desk.play.start(Setup())
    desk.testbed.show_experiment(Experiment())
    desk.open(f"## One\n{first}\n## Two\n{QGuiApplication.clipboard().text()}")
    assert (desk.play.setup, desk.play.session.shown, desk.play.step) == (setup, None, 6)
    assert desk.click(desk.reader.next).testbed.experiment == wanted
