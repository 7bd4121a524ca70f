import copy
import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from banditlab.agents import BLIND_AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain.recording import explain
from banditlab.errors import InputError
from banditlab.io import files
from banditlab.numerics.dice import Dice
from banditlab.play.storage.gamefile import read_game, table_of
from banditlab.play.track import Change

ROOT = Path(__file__).parents[3]
STORED = ROOT / "tests" / "fixtures" / "game-format-1.toml"


def reopened(game, folder):
    files.write_document(folder / "game.toml", {"type": "game", **table_of(game)})
    return read_game(files.read_document(folder / "game.toml")[1])


def everything(snapshot):
    """All the numbers and all the words of every line of play."""
    lines = [line for rival in snapshot.rivals for line in (rival.track, rival.ghost) if line]
    steps = [step for line in lines for step in line.steps]
    told = [explain(step, phase, snapshot.words) for step in steps for phase in Phase]
    return list(snapshot.rows(snapshot.machine.steps)), told


def places(table, path=()):
    inner = table.items() if isinstance(table, dict) else enumerate(table)
    for key, value in inner:
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from places(value, (*path, key))


def edited(table, path, value):
    table = inner = copy.deepcopy(table)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return table


def test_a_game_reopens_exactly_with_its_branches(branched, played, tmp_path):
    game, snapshot = branched
    back, again = played(reopened(game, tmp_path))
    assert (back.step, back.shown, back.peeked, back.drags) == (12, 1, True, game.drags)
    assert everything(again) == everything(snapshot)
    assert table_of(back) == table_of(game)


@pytest.mark.parametrize("kind", BLIND_AGENTS)
def test_a_game_survives_a_change_of_random_streams(new_game, played, tmp_path, monkeypatch, kind):
    game, snapshot = played(new_game([0, 1, 1], story="trial", budget=20, agents=[{"kind": kind}]))
    seeded = Dice.__init__
    monkeypatch.setattr(Dice, "__init__", lambda dice, seed, *key: seeded(dice, seed + 1, *key))
    assert not np.array_equal(new_game(story="trial", budget=20).original.luck, game.original.luck)
    assert everything(played(reopened(game, tmp_path))[1]) == everything(snapshot)


def test_typed_means_reopen_though_they_make_other_values_idle(new_game, tmp_path):
    game = new_game([0, 1], story="routes", problem={"means": [20, 25], "centre": 12})
    assert reopened(game, tmp_path).you.total == game.you.total


def test_a_saved_challenge_does_not_show_its_means(new_game, tmp_path):
    game = new_game([1], challenge=True, problem={"means": [0.125, 0.875]})
    assert reopened(game, tmp_path).covered
    assert "0.875" not in (tmp_path / "game.toml").read_text()


def test_the_stored_game_opens_as_it_was_saved(played):
    game, snapshot = played(read_game(files.read_document(STORED)[1]))
    assert game.pulls == (0, 1, 2, 2, 4, 2)
    assert snapshot.total(snapshot.you) == "183.7 min"
    assert [snapshot.total(rival.track.history(20)) for rival in snapshot.rivals] == [
        "470.5 min",
        "508.1 min",
        "534.3 min",
    ]
    assert [snapshot.total(rival.ghost.history(20)) for rival in snapshot.rivals] == [
        "501.8 min",
        "516.1 min",
        "534.3 min",
    ]
    assert all(step.arm == step.chosen for step in snapshot.rivals[2].track.steps)


def test_a_file_that_went_through_notepad_opens(tmp_path):
    text = STORED.read_text().replace('"gaussian"', '"Gaussian"').replace("= 30.0", "= 30")
    (tmp_path / "game.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_game(files.read_document(tmp_path / "game.toml")[1]).step == 12


def test_the_examples_in_the_manual_open():
    blocks = (ROOT / "docs" / "game-format.md").read_text("utf-8").split("```toml\n")[1:]
    tables = [tomllib.loads(block.split("```")[0]) for block in blocks]
    assert [table.pop("type") for table in tables] == ["game"] * 3
    assert [read_game(table).setup.budget for table in tables] == [30, 30, 100]


def test_a_file_cut_short_at_any_line_is_refused(tmp_path):
    lines = STORED.read_text().splitlines()
    for count in range(len(lines)):
        (tmp_path / "cut.toml").write_text("\n".join(lines[:count]))
        with pytest.raises(InputError):
            read_game(files.read_document(tmp_path / "cut.toml")[1])


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (("pulls",), "1 2 9", "pulls: must list arms from 1 to 5, not .9."),
        (("pulls",), "1 2 3 3 5 4", "checksum: does not match"),
        (("step",), 21, "step: must be at most 20"),
        (("setup", "seed"), 6, "machine: was made for another set-up"),
        (("setup", "budget"), 30, "machine.means: is damaged, or the set-up was edited"),
        (("machine", "luck"), "AAAA", "machine.luck: is damaged"),
        (("drags", 0, "arm"), 6, r"drags\[1\].arm: must be at most 5"),
        (("played", 0, "changes", 0, "step"), 0, r"played\[1\].changes\[1\].step"),
        (("played", 1, "changes", 0, "agent"), {"kind": "moss"}, "kind: must be ucb"),
        (("code",), "0050-0S01-1DSB-0", "not both"),
    ],
)
def test_damage_is_named(branched, path, value, cause):
    with pytest.raises(InputError, match=cause):
        read_game(edited(table_of(branched[0]), path, value))


@settings(max_examples=200)
@given(data=st.data())
def test_any_edit_is_refused_or_else_plays(branched, played, data):
    table = table_of(branched[0])
    del table["checksum"]
    odd = [
        0,
        1,
        -1,
        7,
        10**30,
        0.5,
        float("nan"),
        True,
        "",
        "x",
        "1 1",
        [],
        [1],
        {},
        [{}],
        {"a": 1},
    ]
    table = edited(
        table, data.draw(st.sampled_from(list(places(table)))), data.draw(st.sampled_from(odd))
    )
    try:
        game = read_game(table)
    except InputError as error:
        assert len(str(error)) < 400
    else:
        assert np.isfinite([row[4:] for row in everything(played(game)[1])[0][1:]]).all()


def test_the_history_is_a_tidy_table_in_the_storys_units(branched):
    _, snapshot = branched
    head, *rows = snapshot.rows(20)
    assert head == ("player", "line", "step", "route", "minutes", "total", "true_mean", "regret")
    yours = [row for row in rows if row[0] == "You"]
    assert [row[3] for row in yours] == [1, 2, 3, 3, 5, 3]
    assert [row[4] for row in yours] == (-snapshot.you.rewards).tolist()
    assert yours[-1][5:] == pytest.approx(
        (-snapshot.you.total, -snapshot.you.true_means[-1], snapshot.you.regret)
    )
    assert len(rows) == 6 + 3 * 2 * 20


def test_the_history_keeps_the_truth_and_covered_moves_back(new_game, played):
    head, *rows = played(new_game([0, 1], challenge=True))[1].rows(100)
    assert head[-1] == "total"
    assert {row[0] for row in rows} == {"You"}


def test_changes_and_values_for_each_arm_survive_what_ifs_and_saving(new_game, played, tmp_path):
    problem = {"means": [30, 35], "noise": [1, 6], "changes": "4: 45, 25"}
    prior = {"kind": "thompson", "prior_mean": [30, 40], "prior_sd": [1, 9]}
    agents = [{"kind": "softmax", "initial": [28, 40]}, prior]
    game, _ = played(new_game([0] * 6, story="routes", budget=12, problem=problem, agents=agents))
    hopeful = game.setup.agents[1].edit(prior_mean=[30, 20])
    game, snapshot = played(game.what_if(1, Change(3, agent=hopeful)))
    assert snapshot.you.regret == 2 * 20
    assert list(snapshot.rivals[1].ghost.steps[0].before["mean"]) == [-30, -40]
    assert everything(played(reopened(game, tmp_path))[1]) == everything(snapshot)
