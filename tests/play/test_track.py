from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from banditlab.agents import BLIND_AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain.recording import explain
from banditlab.io.files import read_document
from banditlab.play.storage.gamefile import read_game
from banditlab.play.track import Change, Track


def arms(track):
    return [step.arm for step in track.steps]


@pytest.mark.parametrize("kind", BLIND_AGENTS)
def test_a_forced_arm_branches_and_leaves_a_ghost(new_game, played, kind):
    game, first = played(new_game(story="trial", budget=30, agents=[{"kind": kind}]))
    before = first.rivals[0].track
    other = (before.steps[9].arm + 1) % 4
    rival = played(game.what_if(0, Change(10, arm=other)))[1].rivals[0]
    assert arms(rival.track)[:10] == [*arms(before)[:9], other]
    assert arms(rival.ghost) == arms(before)
    line = rival.track.history(30)
    assert line.rewards.tolist() == game.original.history(line.arms).rewards.tolist()
    told = explain(rival.track.steps[9], Phase.CHOOSE, first.words).sentence
    assert f"You made it take treatment {other + 1}" in told


@pytest.mark.parametrize("kind", BLIND_AGENTS)
def test_a_what_if_that_changes_nothing_plays_the_same(new_game, played, kind):
    game, _ = played(new_game(story="trial", budget=30, agents=[{"kind": kind}]))
    rival = played(game.what_if(0, Change(10, agent=game.setup.agents[0])))[1].rivals[0]
    assert arms(rival.track) == arms(rival.ghost)


def test_a_changed_parameter_holds_from_its_step_on(new_game, played):
    game, _ = played(new_game(budget=60))
    change = Change(20, agent=game.setup.agents[0].edit(epsilon=1))
    rival = played(game.what_if(0, change))[1].rivals[0]
    assert [step.before["epsilon"] for step in rival.track.steps] == [0.1] * 19 + [1] * 41
    assert np.array_equal(
        rival.track.steps[19].before["estimate"], rival.ghost.steps[19].before["estimate"]
    )


def test_a_branch_has_its_past_at_once_and_the_same_future(new_game, played):
    game = played(new_game(budget=40))[0].what_if(2, Change(30, arm=0))
    track = Track(game.plan(2), game.histories[2].record)
    assert len(track.history(40)) == 29
    list(track.play())
    assert arms(track) == arms(played(game.without_steps())[1].rivals[2].track)


def test_an_earlier_what_if_drops_later_ones(new_game):
    game = new_game().what_if(0, Change(5, arm=1)).what_if(0, Change(20, arm=2))
    assert [change.t for change in game.what_if(0, Change(9, arm=3)).histories[0].changes] == [5, 9]


def test_a_dragged_mean_changes_only_the_future(new_game, played):
    agents = [{"kind": "sliding-window-ucb", "window": 30}, {"kind": "explore-then-commit"}]
    setup = {"problem": {"means": [1, 0], "noise": 0.1}, "budget": 200, "agents": agents}
    game, _ = played(new_game([1] * 60, **setup))
    dragged, snapshot = played(replace(game, step=50).drag(1, 5.0))
    assert snapshot.machine.means[[49, 50, -1], 1].tolist() == [0, 5, 5]
    assert dragged.you.rewards.tolist() == game.you.rewards.tolist()
    assert dragged.pull(1).you.true_means[-1] == 5
    forgetful, committed = snapshot.rivals
    assert arms(forgetful.track)[:50] == arms(forgetful.ghost)[:50]
    assert np.mean(arms(forgetful.track)[-50:]) > 0.9
    assert committed.track.history(200).gaps[50:].tolist() == [4] * 150
    assert played(dragged.without_what_ifs())[1].rivals[0].ghost is None


def test_a_chance_cannot_be_dragged_past_one(new_game):
    assert new_game(story="trial").drag(0, 1.3).machine.means[:, 0].max() == 1


def lines(new_game, played, agent, change=None, **setup):
    """The steps of a what-if and of the first line, side by side."""
    game, first = played(new_game(budget=150, agents=[agent], **setup))
    other = (first.rivals[0].track.steps[1].arm + 1) % game.setup.problem.arms
    change = Change(2, agent=game.setup.agents[0].edit(**change)) if change else Change(2, other)
    rival = played(game.what_if(0, change))[1].rivals[0]
    assert arms(rival.track) != arms(rival.ghost)
    return list(zip(rival.track.steps, rival.ghost.steps, strict=True))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("change", [None, {"epsilon": 0.6}])
def test_both_lines_toss_the_same_coins_whatever_the_ties(new_game, played, seed, change):
    agent = {"kind": "epsilon-greedy", "epsilon": 0.3}
    for new, old in lines(new_game, played, agent, change, story="adverts", seed=seed)[2:]:
        assert new.before["coin"] == old.before["coin"]
        assert new.before["coin"] >= 0.3 or new.arm == old.arm


def test_both_lines_draw_at_the_same_quantiles(new_game, played):
    for pair in lines(new_game, played, {"kind": "thompson"}, story="trial"):
        new, old = (stats.beta.cdf(*map(step.before.get, ("draw", "a", "b"))) for step in pair)
        assert new == pytest.approx(old, abs=1e-9)


def test_a_dragged_mean_leaves_the_coins_alone(new_game, played):
    game, _ = played(new_game(story="adverts", agents=[{"kind": "epsilon-greedy"}]))
    rival = played(game.drag(0, 0.0).drag(1, 0.0).drag(2, 1.0))[1].rivals[0]
    new, old = ([step.before["coin"] for step in t.steps] for t in (rival.track, rival.ghost))
    assert new == old


def test_released_what_ifs_keep_the_dice_that_they_were_saved_with(played):
    path = Path(__file__).parents[1] / "fixtures" / "game-with-what-ifs-format-1.toml"
    saved = read_game(read_document(path)[1])
    again, snapshot = played(saved)
    for old, new, rival in zip(saved.histories, again.histories, snapshot.rivals, strict=True):
        assert (list(old.record.arms), old.record.draws) == (new.record.arms, new.record.draws)
        assert [step.t for step in rival.track.steps if step.arm != step.chosen] == [2]
    anew = saved.what_if(1, saved.histories[1].changes[0])
    assert played(anew)[0].histories[1].record.draws != saved.histories[1].record.draws
