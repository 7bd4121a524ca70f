from banditlab.experiment import Experiment
from banditlab.testbed.run import run

from ..pages import PREDICTION, experiment


def test_the_numbers_come_even_if_the_run_on_show_is_cancelled(desk):
    desk.open(experiment() + PREDICTION).question.answers.options[0].click()
    desk.testbed.session.cancel()
    desk.testbed.session.edit(desk.testbed.experiment.edit(seed=9))
    regret = run(Experiment(runs=200, steps=50)).agents[0].figures["regret"][0]
    assert f"It is {regret:.3f}." in desk.settle().words
