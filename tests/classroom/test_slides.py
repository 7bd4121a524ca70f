"""Each sentence is checked against numbers that are worked out here, from the pulls."""

import re

import numpy as np
import pytest

from banditlab.classroom.comparison import Comparison
from banditlab.classroom.one_game import after_pull
from banditlab.classroom.result_codes import Result
from banditlab.classroom.slides import SLIDES
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import bytes_of

from ..students import generated


def told(seen, topic, named=False):
    return SLIDES[topic](seen, named).headline


def class_of(setup, *games):
    return Comparison.of([Result(bytes_of(setup), g, f"N{n}") for n, g in enumerate(games, 1)])


@pytest.fixture(scope="module", params=["slots", "routes", "trial"])
def seen(request):
    return Comparison.of(generated(Setup(story=request.param, seed=4, budget=40), 30))


def regrets_of(seen):
    means = seen.machine.means[0]
    return np.array([sum(means.max() - means[arm] for arm in one.pulls) for one in seen.students])


def test_the_field_counts_those_ahead_of_the_best_agents_median(seen):
    median, name = min((np.median(r.runs.regrets), r.name) for r in seen.rivals)
    ahead = (regrets_of(seen) < median - 1e-9).sum()
    expected = f"{ahead or 'None'} of 30 students had less regret than a typical {name} run."
    assert told(seen, "The field") == expected
    assert SLIDES["The field"](seen, False).dots[:, 0] == pytest.approx(regrets_of(seen))


def test_the_curves_end_on_the_averages_that_the_sentence_compares(seen):
    mean, slide = regrets_of(seen).mean(), SLIDES["Regret"](seen, False)
    ends = {line.tag: line.y[-1] for line in slide.plot.lines}
    assert ends["The class"] == pytest.approx(mean)
    assert seen.size(mean) in slide.headline
    less, _, _ = slide.headline.partition("more than")
    for rival in seen.rivals:
        assert ends[rival.name] == pytest.approx(rival.runs.regrets.mean())
        assert (rival.name in less) == (mean < ends[rival.name])


def test_the_best_arms_shares_are_those_of_the_pulls(seen):
    best = seen.machine.means[0].argmax()
    hits = np.array([one.pulls for one in seen.students]) == best
    arm, first, _, last, _ = map(float, re.findall(r"\d+(?:\.\d+)?", told(seen, "Best arm")))
    assert (arm, first, last) == pytest.approx(
        (best + 1, 100 * hits[:, :4].mean(), 100 * hits[:, -4:].mean()), abs=0.51
    )
    assert SLIDES["Best arm"](seen, False).plot.patches[-1].y[-5:] == pytest.approx(1)


def test_an_agents_share_on_the_best_arm_agrees_with_its_regret():
    (rival,) = class_of(
        Setup(budget=9, problem={"means": [0, 2]}, agents=[{"kind": "thompson"}]), (0,) * 9
    ).rivals
    assert rival.runs.curve == pytest.approx((2 * (1 - rival.runs.on_best)).cumsum())


def test_the_group_that_is_named_has_the_least_regret(seen):
    low, high = map(int, re.findall(r"\d+", told(seen, "Exploring")))
    inside = (low <= seen.explored) & (seen.explored <= high)
    levels = [line.y[0] for line in SLIDES["Exploring"](seen, False).plot.lines]
    assert regrets_of(seen)[inside].mean() == pytest.approx(min(levels))
    assert ("worst game" in told(seen, "Exploring")) == inside[regrets_of(seen).argmax()]


def test_luck_can_put_the_worse_choice_ahead():
    setups = (Setup(seed=seed, budget=2, problem={"means": [0.1, 0]}) for seed in range(20))
    seen = next(s for s in (class_of(one, (0, 0), (1, 1)) for one in setups) if s.totals.argmax())
    assert told(seen, "Luck") == "Student 2 earned the most, but Student 1 decided best."
    assert told(seen, "Luck", named=True) == "N2 earned the most, but N1 decided best."


def test_a_class_that_is_mostly_on_one_side_is_told_why(seen):
    luck = np.array([game.total - game.true_means.sum() for game in seen.games])
    lopsided = max((luck > 0).mean(), (luck < 0).mean()) > 0.75
    assert ("the same luck" in SLIDES["Luck"](seen, False).note) == lopsided


def test_a_game_with_contexts_has_room_for_every_line_and_number():
    setup = Setup(story="routes", problem={"rewards": "linear"}, seed=5, budget=40)
    plot = after_pull(Comparison.of(generated(setup, 5)), 4, 40, False).plot
    heights = np.concatenate([*(line.y for line in plot.lines), [note.y for note in plot.notes]])
    assert plot.y.low <= heights.min() and heights.max() + 0.5 < plot.y.high


def test_a_game_is_told_pull_by_pull_in_the_storys_units():
    problem = {"means": [30, 20], "noise": 0}
    seen = class_of(Setup(story="routes", budget=3, problem=problem), (0, 1, 1), (0, 0, 0))
    slide = after_pull(seen, 0, 2, False)
    assert slide.headline == "Student 1, trip 2: route 2 took 20.0 min."
    assert slide.note.startswith("This was a first try. Regret so far: 10.0 min; by the end, 10.0.")
    assert told(seen, "Luck") == "Student 1 both took the least time and decided best."
    head, first, _ = seen.rows()
    assert dict(zip(head[:7], first, strict=False)) == {
        "student": 1,
        "name": "N1",
        "total": 70,
        "regret": 10,
        "luck": 0,
        "explored": 2,
        "best_arm_pulls": 2,
    }


def test_a_pasted_code_never_runs_a_file(tmp_path):
    (path := tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    seen = class_of(Setup(budget=2, agents=[{"kind": "python", "file": str(path)}]), (0, 1))
    assert [rival.name for rival in seen.rivals] == list(Setup().names)
    assert not (tmp_path / "ran").exists()
