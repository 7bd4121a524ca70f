import pytest

from banditlab import Experiment, run
from banditlab.agents.ucb_variants import kl_ucb


@pytest.mark.parametrize("means", [[0.7, 0.5, 0.3], [0.1, 0.05, 0.02], [1, 1, 0]])
def test_pruning_changes_no_choice(monkeypatch, means):
    problem = {"rewards": "bernoulli", "means": means}
    experiment = Experiment(problem=problem, agents=[{"kind": "kl-ucb"}], runs=50, steps=300)
    regrets = []
    for least in (0, 10**9):
        monkeypatch.setattr(kl_ucb, "WORTH_PRUNING", least)
        regrets.append(run(experiment).agents[0].per_run["regret"].tolist())
    assert regrets[0] == regrets[1]
