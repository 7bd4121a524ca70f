import dataclasses
import tracemalloc

import numpy as np
import pytest
from scipy import stats

from banditlab import Experiment, run
from banditlab.agents import UCB
from banditlab.problems import Bernoulli, Gaussian
from banditlab.testbed.batch import Batch, split
from banditlab.testbed.tables import extent

SMALL = Experiment(runs=50, steps=130)


def raw_pulls(experiment):
    """Every pull of the first agent as ``(step, run)``: reward, its arm's mean, the best mean."""
    batches = []
    for runs in split(experiment):
        with Batch(experiment, runs) as batch:
            driver = batch.start(experiment.agents[0])
            blocks = [driver.play(*stretch) for stretch in batch.stretches()]
            parts = [np.broadcast_arrays(b.reward, b.mean, b.stretch.best) for b in blocks]
            batches.append(np.concatenate(parts, axis=1))
    return np.concatenate(batches, axis=2)


@pytest.mark.parametrize("problem", [Gaussian(), Gaussian(centre=1e6, drift=0.1), Bernoulli()])
def test_running_statistics_equal_those_of_the_whole_table(problem):
    experiment = Experiment(problem=problem, runs=2100, steps=120, agents=[UCB()])
    reward, mean, best = raw_pulls(experiment)
    result = run(experiment).agents[0]
    tables = {
        "reward": reward,
        "average": reward.cumsum(axis=0) / np.arange(1, 121)[:, None],
        "optimal": (mean == best) * 1.0,
        "regret": (best - mean).cumsum(axis=0),
    }
    for measure, table in tables.items():
        assert result.curves[measure].mean == pytest.approx(table.mean(axis=1))
        assert result.curves[measure].error == pytest.approx(stats.sem(table, axis=1))
    assert result.per_run["reward"] == pytest.approx(reward.mean(axis=0))
    assert result.per_run["late-reward"] == pytest.approx(reward[60:].mean(axis=0))
    assert result.per_run["optimal"] == pytest.approx(tables["optimal"][108:].mean(axis=0))
    assert result.regret == pytest.approx(
        (tables["regret"][-1].mean(), stats.sem(tables["regret"][-1]))
    )
    for measure in ("reward", "average", "regret"):
        expected = np.percentile(tables[measure][result.spread.steps - 1, :2000], (10, 90), axis=1)
        assert pytest.approx(expected, rel=1e-12) == result.spread.percentiles[measure].T


def test_regret_splits_into_gaps_times_counts():
    result = run(SMALL, problem=Bernoulli(means=(0.3, 0.7, 0.5)), runs=2010).agents[0]
    assert result.regret_by_rank == pytest.approx(result.pulls_by_rank * [0, 0.2, 0.4])
    assert result.regret_by_rank.sum() == pytest.approx(result.regret.mean)
    assert result.pulls_by_rank.sum() == pytest.approx(130)


def test_an_agent_does_not_depend_on_the_others_or_on_its_label():
    together = run(SMALL)
    for place, agent in enumerate(SMALL.agents):
        alone = run(SMALL, agents=[UCB(c=9), agent.edit(label="other")])["other"]
        assert np.array_equal(alone.per_run["reward"], together.agents[place].per_run["reward"])


def test_a_slow_agent_beside_it_changes_not_a_bit_of_an_agents_result():
    class Slow(UCB):
        slow = True

    experiment = Experiment(problem=Gaussian(centre=300), runs=700, steps=130)
    (alone,) = run(experiment, agents=[UCB()])
    beside, _ = run(experiment.model_copy(update={"agents": (UCB(), Slow(c=1))}))
    np.testing.assert_equal(dataclasses.asdict(beside), dataclasses.asdict(alone))


def test_the_seed_fixes_everything():
    assert run(SMALL).agents[2].regret == run(SMALL).agents[2].regret
    assert run(SMALL).agents[2].regret != run(SMALL, seed=1).agents[2].regret


def test_agents_meet_the_same_noise():
    agents = run(SMALL, problem=Gaussian(means=(1, 1))).agents
    assert np.array_equal(agents[0].per_run["reward"], agents[2].per_run["reward"])
    assert [agent.optimal.mean for agent in agents] == [1, 1, 1]


def test_reports_grow_and_never_change_afterwards():
    seen = []
    final = run(
        SMALL,
        steps=450,
        report=lambda r: seen.append((r, r.agents[0].curves["regret"].mean.copy())),
    )
    assert [result.agents[0].steps for result, _ in seen] == [100, 200, 300, 400, 450]
    assert all(np.array_equal(r.agents[0].curves["regret"].mean, copy) for r, copy in seen)
    assert (final.progress, final.partial, extent(final)) == (1, False, "")


def test_a_cancelled_run_is_partial_and_right_as_far_as_it_went():
    seen = []
    result = run(SMALL, steps=1000, report=seen.append, cancelled=lambda: len(seen) == 2)
    assert extent(result) == "Partial: 50 of 50 runs, 200 of 1000 steps"
    whole = run(SMALL, steps=1000).agents[1]
    assert result.agents[1].regret.mean == pytest.approx(whole.curves["regret"].mean[199])


def test_cancelling_a_later_batch_keeps_the_whole_ones():
    seen = []
    result = run(SMALL, runs=5000, report=seen.append, cancelled=lambda: len(seen) == 4)
    assert extent(result) == "Partial: 2000 of 5000 runs, 130 of 130 steps"


def test_cancelling_at_once():
    assert run(SMALL, cancelled=lambda: True).agents == ()


def test_memory_does_not_grow_with_runs_times_steps():
    def kept(steps):
        tracemalloc.start()
        peaks = []
        run(
            Experiment(runs=500, steps=steps, agents=[UCB()]),
            report=lambda _: peaks.append(tracemalloc.get_traced_memory()[0]),
        )
        tracemalloc.stop()
        return max(peaks)

    assert kept(6000) - kept(1500) < 4500 * 500 * 8 / 2
