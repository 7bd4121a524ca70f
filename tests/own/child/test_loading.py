"""Programs in the shapes that courses give them. Each holds a greedy agent that tries every arm."""

import json
from pathlib import Path

import pytest

import banditlab
from banditlab import Experiment, InputError, own_agent
from banditlab.cli import main
from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.play.track import Change, Track

BEST = "self.q.index(max(self.q))"
SHAPES = {
    "other names": f"""
class Policy:
    def __init__(self, epsilon, action_size=10): self.q = [9] * action_size; assert epsilon == 0.1
    def get_action(self): return {BEST}
    def learn(self, reward, action): self.q[action] = reward
""",
    "horizon": f"""
class Algorithm:
    def __init__(self, num_arms, horizon): self.q = [9] * num_arms; assert horizon == 12
    def give_pull(self): raise NotImplementedError
    def get_reward(self, arm_index, reward): raise NotImplementedError
class Greedy(Algorithm):
    def __init__(self, *args, **kwargs): super().__init__(*args, **kwargs)
    def give_pull(self): return {BEST}
    def get_reward(self, arm_index, reward): self.q[arm_index] = reward
""",
    "initialize": f"""
class Greedy:
    def __init__(self, counts, values): pass
    def initialize(self, n_arms): self.q = [9] * n_arms
    def select_arm(self): return {BEST}
    def update(self, chosen_arm, reward): self.q[chosen_arm] = reward
""",
    "reset, and a bandit of its own": f"""
class Bandit:
    def __init__(self, k): self.k = k
    def step(self, action): return 0
    def reset(self): pass
class Agent:
    def __init__(self, bandit, seed=None): self.k = bandit.k
    def reset(self): self.q = [9] * self.k
    def act(self, state): self.last_action = {BEST}; return self.last_action
    def observe(self, reward): self.q[self.last_action] = reward
""",
    "a setting at each call, and a helper called reset": f"""
class Greedy:
    def __init__(self, arms, rng): self.q = [9] * arms
    def reset(self, which): self.q[which] = 0
    def choose(self, epsilon): assert epsilon == 0.1; return {BEST}
    def update(self, arm, reward): self.q[arm] = reward
""",
    "one method": f"""
class Greedy:
    def __init__(self, name, number_of_arms): self.q = [9] * number_of_arms
    def step(self, previous_action, reward):
        if previous_action is not None: self.q[previous_action] = reward
        return {BEST}
""",
    "RL-Glue": f"""
class Greedy:
    def agent_init(self, agent_info={{}}):
        self.q = [agent_info.get("initial_value", 9)] * agent_info.get("num_actions", 2)
    def agent_start(self, observation): self.last_action = 0; return 0
    def agent_step(self, reward, observation=None):
        self.q[self.last_action] = reward
        self.last_action = {BEST}
        return self.last_action
    def agent_end(self, reward): pass
""",
    "a script with plots": f"""
import matplotlib.pyplot as plt, not_installed
from tqdm import tqdm, trange
from matplotlib import cm
plt.style.use("ggplot")
FIRST = []
for _ in trange(3): FIRST.append(3)
class Agent:
    def __init__(self, k): self.q = [sum(FIRST)] * k
    def choose_action(self, t): return {BEST}
    def update_estimates(self, action, reward, t): self.q[action] = reward
    def plot(self): plt.plot(self.q)
def experiment():
    while Agent(3): pass
results = experiment()
for reward in tqdm(range(10**12)): action = reward
plt.plot(results); plt.show()
print(results, input())
""",
}
PROBLEM = {"means": [0, 1, 3], "noise": 0.001}
TUNABLE = """
class Fixed:
    def __init__(self, arms, arm=0, Q0=1.5, loud=False): self.arm = arm + loud
    def choose(self): return self.arm
    def update(self, arm, reward): pass
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="homework.py"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def regret(agent, **more):
    result = banditlab.run(agents=[agent], runs=2, steps=12, problem=PROBLEM, **more)
    return result.agents[0].regret.mean


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_it_plays_as_it_is(saved, text):
    assert regret(own_agent(saved(text))) == pytest.approx(3 + 2)


def test_a_notebook_loads(saved):
    cells = ["%matplotlib inline\n!pip install x", "broken (", SHAPES["a script with plots"]]
    cells = [{"cell_type": "code", "source": code.splitlines(True)} for code in cells]
    text = json.dumps({"cells": [{"cell_type": "markdown", "source": "# Title"}, *cells]})
    assert regret(own_agent(saved(text, "homework.ipynb"))) == pytest.approx(5)
    with pytest.raises(InputError, match="not a notebook"):
        regret(own_agent(saved("[]", "homework.ipynb")))


def test_it_says_what_was_taken_for_what(saved):
    agent = own_agent(saved(SHAPES["other names"]))
    assert agent.taken_as == (
        "In Policy, get_action() chooses and learn(reward, action) learns; "
        "action_size is the number of arms; epsilon has no default, so it is 0.1."
    )
    assert str(agent.title()) == "homework (epsilon = 0.1)"


def test_the_user_picks_where_it_is_unclear(saved):
    path = saved(SHAPES["other names"] + "    def select_arm(self): return 0\n")
    with pytest.raises(InputError, match=r"get_action or select_arm.*choose_method"):
        regret(own_agent(path))
    assert regret(own_agent(path, choose_method="select_arm")) == pytest.approx(36)


@pytest.mark.parametrize("shape", ["one method", "RL-Glue", "reset, and a bandit of its own"])
def test_an_overruled_agent_learns_about_the_arm_that_was_pulled(saved, shape):
    game = Game.new(Setup(agents=[own_agent(saved(SHAPES[shape]))], budget=5))
    track = Track(game.what_if(0, Change(1, arm=2)).plan(0))
    list(track.play())
    assert track.steps[0].after["estimates"][:3].tolist() == [9, 9, track.steps[0].reward]


def test_arguments_are_parameters_in_files_and_sweeps(saved, tmp_path):
    agent = own_agent(saved(TUNABLE), arm=1, Q0="2,5")
    assert agent.parameters()["q0"].typical
    assert str(agent.title()) == "homework (arm = 1, Q0 = 2.5)"
    assert (regret(agent), regret(agent.edit(loud=True))) == pytest.approx((24, 0))
    sweep = {"vary": [{"agent": 1, "name": "arm", "values": [0, 2]}]}
    experiment = Experiment(agents=[agent], runs=2, steps=3, problem=PROBLEM, sweep=sweep)
    experiment.save(tmp_path / "lab.toml")
    assert Experiment.load(tmp_path / "lab.toml") == experiment
    assert banditlab.run(experiment).lines[0].along("optimal")[1].tolist() == [0, 1]


def test_work_still_opens_when_the_code_has_lost_an_argument(saved, tmp_path):
    Experiment(agents=[own_agent(saved(TUNABLE), q0=2)]).save(tmp_path / "lab.toml")
    saved(SHAPES["initialize"])
    [agent] = Experiment.load(tmp_path / "lab.toml").agents
    with pytest.raises(InputError, match="has no setting q0"):
        regret(agent)
    assert regret(agent.edit(q0=None)) == pytest.approx(5)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (SHAPES["initialize"], "has no setting arm"),
        ("class Half(", "line 1"),
        (None, "homework.py"),
    ],
    ids=["changed", "broken", "gone"],
)
def test_a_sweep_still_opens_when_the_code_has_lost_its_argument(saved, tmp_path, code, words):
    sweep = {"vary": [{"agent": 1, "name": "arm", "values": [0, 2]}]}
    agent = own_agent(path := saved(TUNABLE))
    experiment = Experiment(agents=[agent], runs=2, steps=3, problem=PROBLEM, sweep=sweep)
    experiment.save(tmp_path / "lab.toml")
    saved(code) if code else Path(path).unlink()
    opened = Experiment.load(tmp_path / "lab.toml")
    assert opened.as_table() == experiment.as_table()
    with pytest.raises(InputError, match=words):
        banditlab.run(opened)
    saved(TUNABLE)
    assert banditlab.run(opened).lines[0].along("optimal")[1].tolist() == [0, 1]


def test_a_live_class_takes_arguments_too():
    exec(TUNABLE, made := {"__name__": "__main__"})
    assert regret(own_agent(made["Fixed"], arm=1)) == pytest.approx(24)


def test_the_terminal_sets_arguments(saved, capsys):
    path = str(saved(TUNABLE.replace("arm=0", "arm")))
    assert main(["check", path, "--as", "ucb"]) == 2
    assert "--set arm=" in capsys.readouterr().err
    assert main(["check", path, "--as", "ucb", "--set", "arm=1"]) == 1
    assert "arm = 1" in capsys.readouterr().out
