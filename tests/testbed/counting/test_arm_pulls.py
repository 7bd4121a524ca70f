import csv

import numpy as np
import pytest

from banditlab import Experiment, run
from banditlab.cli import main
from banditlab.errors import InputError
from banditlab.testbed.single_runs.replay import replay
from banditlab.testbed.tables import save_shares_csv

UCB = [{"kind": "ucb"}]


def pulls_of(problem, runs=50, steps=450):
    return run(problem=problem, agents=UCB, runs=runs, steps=steps).agents[0].pulls


@pytest.mark.parametrize(
    ("problem", "names"),
    [
        ({"means": [0, 1, 0.5]}, ("Arm 1", "Arm 2", "Arm 3")),
        ({"arms": 3}, ("Best arm", "2nd best", "3rd best")),
        ({"arms": 2, "switch_every": 70}, ("Best arm at first", "2nd best at first")),
        ({"arms": 2, "changes": "100: 0, 1"}, ("Arm 1", "Arm 2")),
        ({"arms": 2, "spread": 0, "drift": 0.1}, ("Arm 1", "Arm 2")),
        ({"rewards": "adversarial"}, ("Arm 1", "Arm 2")),
    ],
)
def test_the_counts_are_those_of_the_runs_replayed(problem, names):
    experiment = Experiment(problem=problem, agents=UCB, runs=3, steps=450)
    pulls, counts = run(experiment).agents[0].pulls, []
    for number in range(3):
        one = replay(experiment, 0, number)
        order = np.argsort(-one.means[0]) if "best" in names[1] else np.arange(len(names))
        counts.append([one.steps[step - 1].after["count"][order] for step in pulls.steps])
    assert pulls.names == names
    assert pulls.counts == pytest.approx(np.mean(counts, axis=0).T)
    assert pulls.shares.sum(axis=0) == pytest.approx(1)


def test_the_best_arms_share_is_that_of_optimal_pulls_over_several_batches():
    (agent,) = run(agents=UCB, runs=2300, steps=60).agents
    assert agent.pulls.shares[0] == pytest.approx(agent.curves["optimal"].mean)
    assert agent.pulls.shares_so_far[:, -1] == pytest.approx(agent.pulls_by_rank / 60)


def test_ranks_are_spelt_right():
    names = pulls_of({"arms": 22}, steps=5).names
    assert [names[n - 1] for n in (11, 12, 21, 22)] == [
        f"{rank} best" for rank in ("11th", "12th", "21st", "22nd")
    ]


def test_the_csv_has_a_row_for_each_arm_and_checkpoint(tmp_path):
    result = run(problem={"means": [0, 9], "noise": 0}, agents=UCB, runs=2, steps=4)
    save_shares_csv(result, tmp_path / "shares.csv")
    rows = list(csv.DictReader((tmp_path / "shares.csv").read_text("utf-8-sig").splitlines()))
    last = [rows[-1][key] for key in ("arm", "step", "pulls", "share", "share_so_far")]
    assert (len(rows), last) == (8, ["Arm 2", "4", "3.0", "1.0", "0.75"])


def test_too_many_arms_are_not_followed(tmp_path):
    result = run(problem={"arms": 1001}, agents=UCB, runs=2, steps=4)
    assert result.agents[0].pulls is None
    with pytest.raises(InputError, match="at most 1000 arms"):
        save_shares_csv(result, tmp_path / "shares.csv")


def test_the_terminal_saves_shares_and_refuses_them_for_a_study(tmp_path, capsys):
    path = tmp_path / "shares.csv"
    assert main(["run", "figure-2.2", "--runs", "2", "--steps", "9", "--shares", str(path)]) == 0
    assert "Best arm,9," in path.read_text("utf-8")
    assert main(["run", "figure-2.6", "--shares", str(path)]) != 0
    assert "keeps no shares" in capsys.readouterr().err
