import pytest
from scipy import stats

import banditlab
from banditlab.testbed.comparison import Comparison, compare
from banditlab.testbed.counting.statistics import Figure


def test_the_interval_is_the_paired_t_tests():
    first, _, second = banditlab.run(runs=40, steps=200).agents
    mine, theirs = first.per_run["regret"], second.per_run["regret"]
    found = compare(first, second)
    assert found.interval == pytest.approx(stats.ttest_rel(mine, theirs).confidence_interval())
    assert (found.won, found.lost) == ((mine < theirs).mean(), (mine > theirs).mean())


def test_the_words_name_the_better_agent_whichever_comes_first():
    said = (
        "Yes. B had 10.0 less regret on average (95 % interval: 8.0 to 12.0). "
        "It won 70 % of the runs."
    )
    assert Comparison("A", "B", 2000, Figure(10, 1), 0.3, 0.7).words == said
    assert Comparison("B", "A", 2000, Figure(-10, 1), 0.7, 0.3).words == said


def test_an_interval_around_zero_may_be_luck():
    assert Comparison("A", "B", 2000, Figure(-1, 1), 0.5, 0.4).words == (
        "It may be luck. A had 1.0 less regret on average (95 % interval: −1.0 to 3.0). "
        "It won 50 % and tied 10 % of the runs."
    )


def test_a_lower_mean_with_fewer_wins_is_pointed_out():
    assert "Yet it won only 46 %" in Comparison("A", "B", 2000, Figure(-9, 1), 0.46, 0.54).words


def test_nearly_all_is_not_rounded_to_all():
    assert "99.95 %" in Comparison("A", "B", 2000, Figure(-9, 1), 0.9995, 0.0005).words


def test_twins_and_single_runs_claim_nothing():
    twins = banditlab.run(runs=20, steps=50, agents=[{"kind": "ucb"}] * 2).agents
    assert compare(*twins).words.startswith("They had the same regret")
    assert compare(*banditlab.run(runs=1).agents[:2]).words.startswith("One run cannot tell")
