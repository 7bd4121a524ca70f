"""Games in which a context is shown before each pull."""

from pathlib import Path

import numpy as np
import pytest

from banditlab.agents import LINEAR_AGENTS, MAIN_AGENTS
from banditlab.agents.base import Phase
from banditlab.errors import InputError
from banditlab.io import files
from banditlab.numerics.dice import Dice
from banditlab.play.machine import Machine, reseeded
from banditlab.play.moment import Moment
from banditlab.play.review import outcome
from banditlab.play.review.advice import advise
from banditlab.play.review.debrief import exploring, motives
from banditlab.play.review.ranking import rank
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import code_of, read_code
from banditlab.play.storage.gamefile import read_game, table_of
from banditlab.play.stories import CONTEXT_STORIES
from banditlab.play.track import Change
from banditlab.problems import Gaussian, Linear
from banditlab.problems.best_arms import reigns

HOURS = {"story": "routes", "problem": {"rewards": "linear"}, "seed": 15, "budget": 40}
STORED = Path(__file__).parents[1] / "fixtures" / "game-with-contexts.toml"


def arms(track):
    return [step.arm for step in track.steps]


def test_the_story_has_its_own_machine_words_and_agents():
    setup = Setup(**HOURS)
    assert setup.problem == Linear(arms=4, centre=30, spread=4, noise=2)
    assert tuple(map(type, setup.agents)) == LINEAR_AGENTS
    assert [setup.words.context.value(x) for x in (-1, -0.25, 1)] == ["6:00", "10:30", "18:00"]
    assert 15 < -Machine.of(setup).means.mean() < 45
    assert tuple(map(type, setup.with_problem(Gaussian(arms=3)).agents)) == MAIN_AGENTS


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"problem": {"rewards": "linear", "features": 3}}, "features: must be 1 in a game"),
        ({"story": "trial", "problem": {"rewards": "linear"}}, "must be bernoulli in this story"),
        ({"story": "routes", "problem": {"rewards": "bernoulli"}}, "gaussian or linear"),
    ],
)
def test_a_mismatch_is_refused(setup, reason):
    with pytest.raises(InputError, match=reason):
        Setup(**setup)


def test_a_longer_budget_extends_the_same_contexts():
    short, long = (Machine.of(Setup(**HOURS | {"budget": budget})) for budget in (10, 500))
    assert long.agrees_with(short)
    assert np.array_equal(long.contexts[:10], short.contexts)


@pytest.mark.parametrize("seed", range(20))
def test_reigns_are_where_each_arm_is_best(seed):
    machine = Machine.of(Setup(problem={"rewards": "linear", "arms": 8}, seed=seed, budget=300))
    found = reigns(machine.weights)
    leaders = [
        next(arm for arm, low, high in found if low <= x < high) for (x,) in machine.contexts
    ]
    assert leaders == machine.means.argmax(axis=1).tolist()


def test_on_a_new_machine_the_best_route_depends_on_the_hour():
    for _ in range(10):
        assert len(reigns(Machine.of(reseeded(Setup(**HOURS))).weights)) > 1


@pytest.mark.parametrize("kind", ["linucb", "linear-thompson", "linear-greedy", "binned-ucb"])
def test_the_lines_pass_through_the_values_that_decide(new_game, played, kind):
    _, snapshot = played(new_game(**HOURS, agents=[{"kind": kind}]))
    for t in (1, 7, 40):
        moment = Moment.of(snapshot, snapshot.rivals[0], t, Phase.CHOOSE)
        state, fits = moment.step.before, moment.fits
        pairs = {"estimate": fits.estimate, "index": fits.estimate + fits.reach, "draw": fits.drawn}
        for name in pairs.keys() & state.keys():
            heights = [np.interp(moment.context, fits.x, line) for line in pairs[name]]
            assert heights == pytest.approx(state[name], abs=0.01)
        assert len(moment.past) == t - 1


@pytest.mark.parametrize("kind", ["linucb", "linear-thompson", "linear-greedy", "ucb"])
def test_what_ifs_and_saving(new_game, played, tmp_path, monkeypatch, kind):
    game, first = played(new_game([0, 1, 2], **HOURS, agents=[{"kind": kind}]))
    line = arms(first.rivals[0].track)
    same = played(game.what_if(0, Change(10, agent=game.setup.agents[0])))[1]
    assert arms(same.rivals[0].track) == line
    game, branch = played(game.what_if(0, Change(10, arm=(other := (line[9] + 1) % 4))))
    assert arms(branch.rivals[0].track)[:10] == [*line[:9], other]

    files.write_document(tmp_path / "game.toml", {"type": "game", **table_of(game)})
    seeded = Dice.__init__
    monkeypatch.setattr(Dice, "__init__", lambda dice, seed, *key: seeded(dice, seed + 1, *key))
    again = played(read_game(files.read_document(tmp_path / "game.toml")[1]))[1]
    assert list(again.rows(40)) == list(branch.rows(40))
    assert np.array_equal(again.machine.weights, branch.machine.weights)
    assert next(again.rows(40))[3:5] == ("context", "route")


def test_a_stored_game_opens():
    game = read_game(files.read_document(STORED)[1])
    assert game.pulls == (0, 1, 2, 3)
    assert np.array_equal(game.original.contexts, Machine.of(game.setup).contexts)
    assert game.original.means == pytest.approx(Machine.of(game.setup).means)


@pytest.mark.parametrize("story", CONTEXT_STORIES)
def test_a_code_is_short_and_gives_back_the_game(story):
    setup = Setup(**HOURS | {"story": story, "challenge": True})
    assert read_code(code_of(setup)) == setup
    assert len(code_of(setup)) < 20


def test_advice_is_for_the_next_context(new_game, played):
    game, snapshot = played(new_game(**HOURS, agents=[{"kind": "linucb"}]))
    line, setup = arms(snapshot.rivals[0].track), game.setup
    for t in range(20, 30):
        advice = advise(setup.agents[0], game.machine.history(line[:t]), 0, setup.words)
        assert advice.arm == line[t]
        assert setup.words.context.value(game.machine.contexts[t, 0]) in advice.reason
    assert advise(setup.agents[0], game.machine.history(line), 0, setup.words).arm is None


def test_following_the_fitted_lines_is_exploiting(new_game, played):
    game, snapshot = played(new_game(**HOURS, agents=[{"kind": "linear-greedy", "epsilon": 0.4}]))
    track = snapshot.rivals[0].track
    found = motives(history := track.history(40))
    for step, exploited in zip(track.steps, found.exploited, strict=True):
        tried = np.where(step.before["count"] > 0, step.before["estimate"], -np.inf)
        assert exploited == (np.isfinite(tried[step.arm]) and tried.argmax() == step.arm)
    assert "best fit for the hour" in exploring(history, game.setup.tale)


def test_the_debrief_speaks_of_the_hour():
    setup = Setup(**HOURS)
    machine, words, tale = Machine.of(setup), setup.words, setup.tale
    perfect = machine.history(machine.means.argmax(axis=1))
    told = "The best route depended on the hour. You chose the best one 40 times."
    assert outcome.headline(perfect, [], words) == told
    least = min(machine.history([arm] * 40).regret for arm in range(4))
    assert f"{least:.1f} min" in outcome.price_of_blindness(perfect, tale, words)
    assert outcome.best_by_context(machine, words).count("route") == len(reigns(machine.weights))


def test_the_ranking_gives_its_runs_the_contexts():
    setup = Setup(**HOURS | {"budget": 150}, agents=[{"kind": "linucb"}, {"kind": "thompson"}])
    machine = Machine.of(setup)
    seeing, blind = rank(machine, list(map(setup.for_engine, setup.agents)), 0).fields
    one_route = min(machine.history([arm] * 150).regret for arm in range(4))
    assert seeing.regrets.mean() < one_route < blind.regrets.mean()
