import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from banditlab.play.machine import History
from banditlab.play.review.debrief import costliest_habit, exploring, habits, motives
from banditlab.play.review.outcome import headline, luck_told, regret_defined, split
from banditlab.play.review.ranking import RUNS, Field, rank
from banditlab.play.stories import STORIES

SLOTS = STORIES["slots"]
PROBLEMS = [
    {"arms": 3},
    {"arms": 3, "rewards": "bernoulli", "drift": 0.05},
    {"arms": 3, "rewards": "heavy-tailed", "switch_every": 4},
    {"arms": 3, "rewards": "adversarial", "sequence": "alternating"},
]
games = given(st.sampled_from(PROBLEMS), st.lists(st.integers(0, 2), min_size=1, max_size=30))


@pytest.fixture
def scripted(new_game):
    """A history with chosen rewards, on arms whose means are 1, 0.5 and 0."""

    def make(*pulls):
        arms, rewards = zip(*pulls, strict=True)
        machine = new_game(problem={"means": [1, 0.5, 0]}, budget=len(pulls)).original
        return History(machine, np.array(arms), np.array(rewards, float))

    return make


@games
def test_regret_and_luck_lead_from_the_best_arm_to_the_total(new_game, problem, pulls):
    you = new_game(pulls, problem=problem, budget=len(pulls)).you
    means = you.machine.means
    fixed = problem.get("rewards") == "adversarial"
    ideal = means.sum(axis=0).max() if fixed else means.max(axis=1).sum()
    best, regret, luck = split(you, 2)
    assert best == pytest.approx(ideal, abs=0.0051)
    assert regret == pytest.approx(ideal - means[range(len(pulls)), pulls].sum(), abs=0.0051)
    assert best - regret + luck == pytest.approx(round(you.total, 2))


@games
def test_each_pull_has_one_motive(new_game, problem, pulls):
    found = motives(new_game(pulls, problem=problem, budget=len(pulls)).you)
    assert (np.sum(found, axis=0) == 1).all()
    assert found.first.sum() == len(set(pulls))


@games
def test_each_losing_pull_belongs_to_one_habit(new_game, problem, pulls):
    you = new_game(pulls, problem=problem, budget=len(pulls)).you
    found = habits(you, SLOTS)
    assert np.array_equal(sum((habit.pulls for habit in found), 0 * you.arms), you.gaps > 0)
    assert [habit.cost for habit in found] == sorted((h.cost for h in found), reverse=True)


def test_the_split_of_a_game_worked_by_hand(scripted):
    you = scripted((0, 1.5), (1, 0.25), (2, 1.0), (1, 0.5))
    words = SLOTS.words(you.machine.problem)
    assert split(you, 2) == (4, 2, 1.25)
    assert regret_defined(you, SLOTS, words).startswith("Your regret is 2.00: how much less")
    assert luck_told(you, SLOTS, words).startswith("You were lucky: your total is 1.25 better")


def test_a_pull_exploits_if_it_takes_the_best_average_so_far(scripted):
    you = scripted((0, 1), (0, -3), (1, 0), (1, 0), (0, 9), (0, 0))
    assert motives(you).exploited.tolist() == [False, True, False, True, False, True]


@pytest.mark.parametrize("seed", [11, *range(8)])
def test_settling_on_one_arm_is_not_exploring(new_game, seed):
    for arm in range(10):
        you = new_game([*range(10), *[arm] * 90], seed=seed).you
        assert exploring(you, SLOTS).startswith("You explored on 10 of 100 pulls: 10 first tries.")


def test_taking_turns_is_exploring_unless_the_turn_falls_on_the_leader(new_game):
    found = motives(new_game([*range(10)] * 10).you)
    assert not found.stayed.any()
    assert found.explored.sum() > 80


@pytest.mark.parametrize(
    ("problem", "pulls", "told"),
    [
        ({"means": [0, 1, 2]}, [2, 2, 2, 0], "Arm 3 was best. You pulled it 3 times and came 2nd"),
        ({"means": [0, 1, 2]}, [0] * 4, "You never pulled it and came 3rd of 3."),
        ({"means": [0, 1, 2]}, [2] * 4, "You pulled it 4 times and came joint 1st of 3."),
        ({"means": [2, 1, 2]}, [0, 2, 1, 1], "Arms 1 and 3 were best. You pulled them twice"),
        ({"means": [1, 1, 1]}, [0] * 4, "All arms were equally good. You came joint 1st of 3."),
        (
            {"means": [2, 1, 0], "changes": [{"after": 1, "means": [0, 1, 2]}]},
            [0] * 4,
            "The best arm changed as you played. You pulled the best of the moment once",
        ),
    ],
)
def test_the_headline(new_game, problem, pulls, told):
    game = new_game(pulls, problem=problem | {"noise": 0}, budget=4)
    rivals = [game.original.history([arm] * 4) for arm in (1, 2)]
    assert told in headline(game.you, rivals, game.setup.words)


@pytest.mark.parametrize(
    ("pulls", "habit", "cost"),
    [
        ([(0, -1), *[(1, 0.5)] * 9], "dropping arm 1, the best one, after 1 unlucky pull", 4),
        ([(0, -1), *[(1, 0.5)] * 9, *[(0, 1)] * 6], "dropping arm 1", 4),
        ([(1, 0.5)] * 10, "never trying arm 1", 4.5),
        ([*[(0, 1)] * 5, *[(2, 0)] * 4], "going back to arms that already looked worse", 3),
        ([(0, 1)] * 4 + [(2, 0)] * 9, "sticking with an arm while another", 8),
        ([*[(0, 0)] * 5, *[(1, 2)] * 4], "trusting the arm with the best average", 1.5),
        ([(2, 0), (1, 0), *[(0, 1)] * 5], "trying arms for the first time", 1.5),
    ],
)
def test_the_costliest_habit_is_named(scripted, pulls, habit, cost):
    you = scripted(*pulls)
    assert f"Your costliest habit was {habit}" in costliest_habit(you, SLOTS)
    assert habits(you, SLOTS)[0].cost == cost


def test_perfect_play_has_no_habit(scripted):
    assert costliest_habit(scripted(*[(0, 1)] * 5), SLOTS).endswith(
        "No choice of yours added any regret."
    )


def test_the_ranking_plays_this_very_machine(new_game):
    agents = [{"kind": "random"}, {"kind": "explore-then-commit", "pulls": 2}]
    game = new_game(problem={"means": [1, 0.5, 0], "noise": 0}, budget=30, agents=agents)
    reports = []
    random, commit = rank(game.original, game.setup.agents, 0, reports.append).fields
    assert len(random.regrets) == RUNS == 2000
    assert random.regrets.mean() == pytest.approx(15, abs=4 * (30 / 6 / RUNS) ** 0.5)
    assert set(commit.regrets) == {3}
    assert [commit.shares(regret) for regret in (2, 3, 4)] == [(1, 0), (0, 1), (0, 0)]
    progress = [report.progress for report in reports]
    assert progress == sorted(progress)
    assert progress[-1] == 1


def test_the_ranking_agrees_with_agents_watched_one_run_at_a_time(new_game, played):
    setup = {"problem": {"means": [1, 0, 0.5]}, "budget": 20}
    stages = [played(new_game(seed=seed, **setup))[1] for seed in range(60)]
    game = new_game(**setup)
    for index, field in enumerate(rank(game.original, game.setup.agents, 0).fields):
        watched = np.mean([snapshot.rivals[index].track.history(20).regret for snapshot in stages])
        assert watched == pytest.approx(field.regrets.mean(), abs=4 * field.regrets.std() / 60**0.5)


def test_a_rank_is_never_rounded_up_to_every_run():
    field = Field(np.arange(1000.0))
    assert field.sentence("UCB", 0.5) == "You had less regret than 99.9 % of UCB runs."
    assert Field(np.zeros(4)).sentence("UCB", 0).endswith("0 % of UCB runs, and the same as 100 %.")


def test_the_ranking_gives_an_agents_refusal_and_can_be_cancelled(new_game):
    game = new_game(agents=[{"kind": "exp3"}, {"kind": "follow-the-leader"}], budget=5)
    refused, leader = rank(game.original, game.setup.agents, 0).fields
    assert "cannot run here" in refused.sentence("Exp3", 0)
    assert len(leader.regrets) == RUNS
    assert not rank(game.original, game.setup.agents[1:], 0, cancelled=lambda: True).fields
