import numpy as np
import pytest

import banditlab
from banditlab.testbed.single_runs.replay import replay
from banditlab.testbed.slow_motion import check_slow_motion, first_results, slow_motion


@pytest.mark.parametrize("problem", [{}, {"drift": 0.1}, {"rewards": "adversarial"}])
def test_first_results_average_the_first_runs_and_end_on_the_fast_numbers(problem):
    experiment, shown = banditlab.Experiment(runs=60, steps=130, problem=problem), []
    last, fast = slow_motion(experiment, shown.append, pause=0), banditlab.run(experiment)
    assert [part.agents[0].runs for part in shown] == [1, 2, 5, 20, 50]
    for part in shown:
        for few, every in zip(part.agents, fast.agents, strict=True):
            regrets = every.per_run["regret"][: few.runs]
            assert few.curves["regret"].mean[-1] == pytest.approx(regrets.mean())
    for ours, theirs in zip(last.agents, fast.agents, strict=True):
        assert np.array_equal(ours.curves["reward"].mean, theirs.curves["reward"].mean)


def test_the_first_part_is_run_one_itself():
    experiment = banditlab.Experiment(runs=10, steps=50)
    agent, steps = first_results(experiment)[0].agents[1], replay(experiment, 1, 0).steps
    assert agent.curves["reward"].mean == pytest.approx([step.reward for step in steps])
    assert agent.regret_by_rank.sum() == pytest.approx(agent.regret.mean)


def test_cancelling_leaves_the_part_on_show():
    shown = []
    experiment = banditlab.Experiment(runs=60, steps=20)
    last = slow_motion(experiment, shown.append, lambda: len(shown) == 2, pause=0)
    assert last.partial
    assert last.agents[0].runs == 2


def test_what_it_cannot_show_is_refused():
    for experiment in (banditlab.load("figure-2.6"), banditlab.Experiment(steps=200_000)):
        with pytest.raises(banditlab.InputError, match="Slow motion"):
            check_slow_motion(experiment)
