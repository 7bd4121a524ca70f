import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import banditlab
from banditlab import Experiment, InputError, own_agent
from banditlab.agents import AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain.pictures import Bonuses, Estimates
from banditlab.agents.explain.recording import explain
from banditlab.cli import main
from banditlab.own import learner
from banditlab.own.consent import ConsentError, allow
from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.play.track import Change, Track
from banditlab.resources import resource_path
from banditlab.testbed.results import Result
from banditlab.testbed.reuse import carried_over, complete
from banditlab.testbed.runner import simulate
from banditlab.testbed.single_runs.replay import replay
from banditlab.text.words import Words

TEMPLATE = resource_path("templates", "agent.py")
STUDENTS = Path(__file__).parent / "students"
UNRULY = (
    "draws = random.gauss(0, 1), np.random.randn(), np.random.default_rng().random()\n"
    "draws += random.Random().random(), shared.random(), hash('a') % 7, self.rng.random()\n"
    "return int(1000 * sum(draws)) % self.arms"
)


def run(*agents, **changes):
    return banditlab.run(agents=agents, **{"runs": 60, "steps": 30} | changes)


def rewards(result, place=0):
    return result.agents[place].per_run["reward"].tolist()


def naming(folder, file):
    (document := folder / "lab.toml").write_text(
        f"runs = 4\nsteps = 5\n[[agents]]\nKind = 'Python'\nFile = '{file}'\n"
    )
    return document


@pytest.mark.parametrize("problem", [{}, {"drift": 0.1}, {"switch_every": 7}])
def test_the_same_pulls_get_the_same_rewards_as_a_built_in(problem):
    class Greedy:
        def __init__(self, arms, rng):
            self.estimates = [0.0] * arms

        def choose(self):
            return self.estimates.index(max(self.estimates))

        def update(self, arm, reward):
            self.estimates[arm] += 0.5 * (reward - self.estimates[arm])

    # Two arms that start tied: half of the built-in agent's runs open as this one does.
    twin = {"kind": "epsilon-greedy", "epsilon": 0, "step_size": 0.5}
    settings = {"runs": 1000, "steps": 45, "problem": {"arms": 2, **problem}}
    result = run(Greedy, twin, **settings)
    assert 0.45 < np.equal(rewards(result), rewards(result, 1)).mean() < 0.7
    alone = run(twin, **settings)
    assert rewards(alone) == rewards(result, 1)
    curves = (each.curves["regret"].mean for each in (alone.agents[0], result.agents[1]))
    np.testing.assert_array_equal(*curves)


def test_results_follow_the_seed_and_not_the_cores(mine, monkeypatch):
    agent, seen = mine(UNRULY, top="shared = np.random.default_rng()"), []
    for cores in (1, 3):
        monkeypatch.setattr(learner, "cores", lambda cores=cores: cores)
        seen.append(rewards(run(agent, runs=110)))
    assert seen[0] == seen[1]
    assert len(set(seen[0])) == 110


def test_a_replay_is_the_run_that_was_counted(mine, write):
    top = "shared = np.random.default_rng()"
    scores = "type(self).scores = property(lambda s: s.rng.random(10) + np.random.rand(10))"
    result = run(mine(UNRULY, scores, top=top))
    write("return 0")
    again = replay(result.experiment, 0, 47)
    assert again.regret[-1] == pytest.approx(result.agents[0].per_run["regret"][47])
    assert "scores" in again.steps[-1].after


def test_a_batch_class_learns_and_replays():
    result = run(own_agent(STUDENTS / "epsilon_greedy.py", "Batch"), runs=300, steps=200)
    assert result.agents[0].optimal.mean > 0.4
    again = replay(result.experiment, 0, 299)
    assert again.regret[-1] == pytest.approx(result.agents[0].per_run["regret"][299])
    assert again.steps[0].after["estimates"][again.steps[0].arm] == again.steps[0].reward


def test_steps_are_drawn_and_told_from_what_the_class_exposes():
    experiment = Experiment(agents=[own_agent(TEMPLATE)], runs=1, steps=3)
    step, words = replay(experiment, 0, 0).steps[0], Words()
    picture = step.agent.narrator.picture(step.after)
    assert (picture.estimate[step.arm], picture.count.sum()) == (step.reward, 1)
    told = " ".join(explain(step, phase, words).sentence for phase in Phase)
    assert "is tied for the highest" in told
    assert f"went from +0.00 to {words.value(step.reward)}" in told
    assert step.agent.narrator.pseudocode(step, words)[0].value == f"arm {step.arm + 1}"


@pytest.mark.parametrize(
    ("exposes", "drawn", "name"),
    [
        ("self.estimates = 'none'", Estimates, "estimate"),
        ("self.scores = dict.fromkeys(range(10), 1)", Estimates, "score"),
        ("self.estimates, self.scores = [0] * 10, [np.inf] * 10", Bonuses, "estimate"),
        ("self.estimates, self.scores = [0] * 10, [-1] * 10", Estimates, "score"),
    ],
)
def test_pictures(mine, exposes, drawn, name):
    experiment = Experiment(agents=[mine(f"{exposes}; return 0")], runs=1, steps=1)
    [step] = replay(experiment, 0, 0).steps
    picture = step.agent.narrator.picture(step.before)
    assert (type(picture), picture.name) == (drawn, name)
    assert all(explain(step, phase, Words()).sentence for phase in Phase)


def test_a_save_counts_from_the_next_run(mine, write):
    agent, problem = mine("return 0"), {"means": [0, 1], "noise": 0.001}
    sweep = {"vary": [{"name": "steps", "values": [2, 3]}]}
    study = run(agent, runs=2, problem=problem, sweep=sweep, report=lambda _: write("return 1"))
    assert study.lines[0].along("optimal")[1].tolist() == [0, 0]
    assert study.experiment.agents[0].outdated
    assert banditlab.run(study.experiment, sweep=None).agents[0].optimal.mean == 1


def test_a_module_beside_the_file_can_be_imported(mine, tmp_path):
    (tmp_path / "helper.py").write_text("ARM = 1")
    agent = mine("return helper.ARM", top="import helper")
    assert run(agent, runs=2, problem={"means": [0, 1]}).agents[0].optimal.mean == 1


def test_a_class_in_an_unguarded_script(tmp_path):
    (script := tmp_path / "homework.py").write_text(
        "from random import randrange\nimport banditlab\nprint('started')\n"
        "class Mine:\n"
        "    def __init__(self, arms, rng): self.arms = arms\n"
        "    def choose(self): return randrange(self.arms)\n"
        "    def update(self, arm, reward): 1 / (self.arms - 2)\n"
        "for _ in 'ab':\n"
        "    print(banditlab.run(agents=[Mine], runs=2, steps=9).agents[0].regret); randrange(9)\n"
        "banditlab.run(agents=[Mine], runs=2, problem={'arms': 2})\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    started, first, second = done.stdout.splitlines()
    assert (started, first) == ("started", second)
    assert "Mine, line 7: ZeroDivisionError" in done.stderr


def test_a_named_file_is_not_run_unasked(write, tmp_path, capsys):
    path = write(top="open(__file__ + '.ran', 'w').close()")
    document = naming(tmp_path, "mine.py")
    experiment = Experiment.load(document)
    for attempt in (banditlab.run, simulate, lambda given: replay(given, 0, 0)):
        with pytest.raises(ConsentError) as caught:
            attempt(experiment)
        assert caught.value.paths == (path.resolve(),)
    assert main(["run", str(document)]) == 2
    assert "--allow-python" in capsys.readouterr().err
    assert not Path(f"{path}.ran").exists()
    allow(path)
    assert not banditlab.run(experiment).partial


def test_a_file_cannot_grant_consent(tmp_path):
    (document := tmp_path / "lab.toml").write_text("allow_python = true")
    with pytest.raises(InputError, match="unknown key"):
        banditlab.run(document)


def test_the_terminal_runs_it_with_the_flag(write, tmp_path, capsys):
    write("print('hello'); return 0")
    document = naming(tmp_path, "mine.py")
    assert main(["run", str(document), "--allow-python", "--json"]) == 0
    told = capsys.readouterr()
    assert json.loads(told.out)["agents"][0]["label"] == "mine"
    assert "mine printed:\nhello" in told.err


def test_the_path_stays_right_when_saved_elsewhere(write, tmp_path):
    path = write(name="code/mine.py")
    experiment = Experiment.load(naming(tmp_path, r" code\mine.py"))
    (tmp_path / "copies").mkdir()
    experiment.save(copy := tmp_path / "copies" / "lab.toml")
    assert 'file = "../code/mine.py"' in copy.read_text(encoding="utf-8")
    assert Experiment.load(copy).agents[0].paths == (path.resolve(),)


@pytest.mark.parametrize("table", [{}, {"file": ""}, {"file": "notes.txt"}, {"file": 3}])
def test_the_file_must_be_named(table):
    with pytest.raises(InputError, match=r"agents\[1\].file: must be the path"):
        Experiment(agents=[{"kind": "python", **table}])


def test_a_notebooks_class_cannot_be_saved(tmp_path):
    with pytest.raises(InputError, match=r"in a \.py file"):
        Experiment(agents=[type("Mine", (), {})]).save(tmp_path / "lab.toml")


def test_it_is_not_among_the_built_in_agents():
    assert "python" not in AGENTS


def test_a_result_is_reused_only_until_the_file_changes(mine, write):
    experiment = Experiment(agents=[mine()], runs=2, steps=2)
    result = complete(Result(experiment, 0, 0))
    assert not carried_over(carried_over(result, experiment), experiment).partial
    write("return 1")
    assert carried_over(result, experiment).agents == ()


@pytest.mark.parametrize(
    ("source", "top"),
    [
        ("self.rng", "pass"),
        ("random", "pass"),
        ("np.random", "pass"),
        ("mine", "mine = np.random.default_rng(5)"),
        ("mine", "mine = np.random.RandomState()"),
        ("mine", "mine = random.Random()"),
    ],
)
def test_a_what_if_throws_the_first_lines_dice(mine, source, top):
    choose, extra_draws = f"return int({source}.random() * self.arms)", f"{source}.random()"
    agent = mine(choose, f"for _ in range(arm): {extra_draws}", top=top)
    game = Game.new(Setup(agents=[agent], budget=30))
    list((first := Track(game.plan(0))).play())
    other = (first.steps[4].arm + 1) % game.machine.arms
    list((second := Track(game.what_if(0, Change(5, arm=other)).plan(0))).play())
    assert len(second.steps) == 30
    assert [step.chosen for step in second.steps] == [step.chosen for step in first.steps]


def test_it_plays_a_game_and_can_be_overruled():
    game = Game.new(Setup(agents=[own_agent(TEMPLATE)], budget=20))
    plain = Track(game.plan(0))
    list(plain.play())
    other = (plain.steps[4].arm + 1) % game.machine.arms
    changed = Track(game.what_if(0, Change(5, arm=other)).plan(0))
    list(changed.play())
    assert (plain.error, changed.error, len(changed.steps)) == ("", "", 20)
    assert [step.arm for step in changed.steps[:5]] == [s.arm for s in plain.steps[:4]] + [other]
