import numpy as np
import pytest

from banditlab import Experiment, InputError, run
from banditlab.problems import Adversarial, Bernoulli, Gaussian
from banditlab.testbed.single_runs.replay import replay

SMALL = Experiment(runs=50, steps=130)


@pytest.mark.parametrize("problem", [Gaussian(drift=0.05), Bernoulli(), Adversarial()])
@pytest.mark.parametrize("which", [7, 2003])
def test_a_replayed_run_is_the_one_that_was_counted(problem, which):
    experiment = SMALL.edit(problem=problem, runs=2005, steps=60)
    for place, counted in enumerate(run(experiment).agents):
        again = replay(experiment, place, which)
        rewards = [step.reward for step in again.steps]
        assert np.mean(rewards) == pytest.approx(counted.per_run["reward"][which])
        assert again.regret[-1] == pytest.approx(counted.per_run["regret"][which])
        assert again.means.shape == (60, problem.arms)


def test_a_run_too_long_to_replay_is_refused():
    with pytest.raises(InputError, match="at most 50,000 steps"):
        replay(SMALL.edit(steps=60_000), 0, 0)
