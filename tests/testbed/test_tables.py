import csv

import pytest

from banditlab import Experiment, run
from banditlab.agents import UCB
from banditlab.testbed.counting.statistics import Figure
from banditlab.testbed.tables import figure_text, save_csv

SMALL = Experiment(runs=50, steps=130)


def test_csv_is_tidy_and_keeps_labels_as_text(tmp_path):
    result = run(SMALL, runs=1, agents=[UCB(label="=1+1"), UCB(label='a,"b"')])
    save_csv(result, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["agent"] for row in rows[::130]] == ["'=1+1", 'a,"b"']
    assert (rows[129]["step"], rows[129]["regret_se"]) == ("130", "")
    assert float(rows[129]["regret"]) == result.agents[0].regret.mean


@pytest.mark.parametrize(
    ("name", "figure", "text"),
    [
        ("regret", (233.396, 2.788), "233.4 ± 2.8"),
        ("reward", (-1.3081, 0.0121), "−1.308 ± 0.012"),
        ("optimal", (0.8016, 0.0065), "80.2 ± 0.7 %"),
        ("regret", (3, 0), "3.000 ± 0"),
        ("optimal", (0.5, float("nan")), "50.0 %"),
    ],
)
def test_figures_show_the_digits_that_mean_something(name, figure, text):
    assert figure_text(name, Figure(*figure)) == text
