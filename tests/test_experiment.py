from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from banditlab import Experiment, InputError, own_agent, run
from banditlab.agents import AGENTS, UCB, EpsilonGreedy, Thompson
from banditlab.io import files
from banditlab.problems import PROBLEMS, Bernoulli, Gaussian

STORED = Path(__file__).parent / "fixtures" / "experiment-format-1.toml"


@pytest.fixture
def opened(tmp_path):
    def opened(content):
        path = tmp_path / "Übung 1.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Experiment.load(path)

    return opened


def test_the_default_is_the_full_testbed():
    experiment = Experiment()
    assert (experiment.runs, experiment.steps, experiment.problem) == (
        2000,
        1000,
        Gaussian(arms=10),
    )
    assert experiment.labels == ("ε-greedy (ε = 0.1)", "UCB (c = 2)", "Thompson")


def test_stored_changes_and_values_for_each_arm_open_whole():
    experiment = Experiment.load(STORED.with_name("experiment-with-changes-format-1.toml"))
    (change,), (softmax, thompson) = experiment.problem.changes, experiment.agents
    assert (change.after, change.means, experiment.problem.noise) == (10, (2, 1), (1, 0.5))
    assert (softmax.temperature, softmax.initial, thompson.prior_mean) == (0.5, (0, 3), (1, 2))
    assert (experiment.display.chart, experiment.display.running_average) == ("shares", True)


def test_stored_contexts_open_whole():
    experiment = Experiment.load(STORED.with_name("experiment-with-contexts-format-1.toml"))
    problem, (linucb, thompson, greedy) = experiment.problem, experiment.agents
    assert (problem.rewards, problem.arms, problem.features) == ("linear", 3, 2)
    assert (linucb.alpha, linucb.ridge, greedy.epsilon) == (0.5, 2, 0.2)
    assert thompson.kind == "linear-thompson"


def test_a_stored_file_opens_whole():
    experiment = Experiment.load(STORED)
    assert (experiment.title, experiment.seed) == ("Three ways to explore", 7)
    assert (experiment.runs, experiment.steps, experiment.display.log_steps) == (40, 60, True)
    assert experiment.problem == Gaussian(arms=5, centre=1.5, spread=2, noise=0.5, drift=0.01)
    assert experiment.agents == (
        EpsilonGreedy(label="mine", epsilon=0.25, initial=3, step_size=0.1),
        UCB(),
        Thompson(prior_mean=-1),
    )
    assert list(experiment.points(experiment.sweep.vary[0], "log")) == [0.25, 0.5, 1, 2, 4]


def test_saving_keeps_everything_and_leaves_automatic_values_out(tmp_path):
    experiment, path = Experiment.load(STORED), tmp_path / "copy.toml"
    experiment.save(path)
    assert Experiment.load(path) == experiment
    assert path.read_text("utf-8").startswith("format = 1\n")
    assert files.read_document(path)[1]["agents"][1] == {"kind": "ucb"}


@pytest.mark.parametrize("rewards", PROBLEMS)
def test_every_problem_and_agent_survives_a_file(rewards, tmp_path):
    problem = PROBLEMS[rewards]()
    agents = [agent() for agent in AGENTS.values() if not agent().refusal(problem, 1000)]
    experiment = Experiment(problem=problem, agents=agents)
    experiment.save(tmp_path / "all.toml")
    assert Experiment.load(tmp_path / "all.toml") == experiment


@pytest.mark.parametrize(
    "change",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace('"gaussian"', '"Gaussian"').replace('"ucb"', '" UCB "'),
        lambda text: text.replace("epsilon-greedy", "ε-greedy").replace("step_size", "step-size"),
        lambda text: text.replace("runs", "Runs").replace("[problem]", "[Problem]"),
        lambda text: text.replace("0.25\ninitial", '"0,25"\ninitial').replace("= 40", "= 40.0"),
        lambda text: text.replace("format = 1\n", "").replace("true", '"Yes"'),
    ],
)
def test_files_as_people_save_them(opened, change):
    assert opened(change(STORED.read_text("utf-8"))) == Experiment.load(STORED)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("runs = 0", "runs: must be a whole number from 1 to 1000000"),
        ("runs = true", "runs: must be a whole number"),
        ("steps = 1.5", "steps: must be a whole number"),
        ("steps = 2000000", "steps: must be a whole number from 1 to 1000000"),
        ("runs = 1000000\nsteps = 1000000", "runs × steps × arms .* the limit is"),
        ("seed = -1", "seed: must be"),
        ("rnus = 5", r"rnus: unknown key .*did you mean runs"),
        ("runs = 5\nRuns = 6", "given twice"),
        ("title = 'a'\nruns = 2,000", "line 2: .*write numbers as"),
        ("runs =\N{NO-BREAK SPACE}5", "line 1: .*no-break space"),
        ("title = “a”", "line 1: .*straight quotes"),
        ("title = 'a'\nmeans = [1, 2", "line 2"),
        ("format = 2\nnews = 1", "format: 2 is newer"),
        ("format = 'one'", "format: must be 1"),
        ("type = 'game'", "holds a “game”"),
        ("[setup]\nseed = 1", 'looks like a game.*type = "game"'),
        ("```toml\nruns = 5\n```", "line 1: .*backticks"),
        ("", "empty"),
        ("agents = []", "agents: must list from 1 to 32"),
        ("[agents]\nkind = 'ucb'", r"agents: must be a list.*\[\["),
        ("[[agents]]\nc = 1", r"agents\[1\].kind: is missing"),
        ("[[agents]]\nkind = 'ubc'", r"agents\[1\].kind: .*did you mean ucb"),
        ("[[agents]]\nkind = 'ucb'\n[[agents]]\nkind = 'ucb'\nc = nan", r"agents\[2\].c: must be"),
        ("[[agents]]\nkind = 'ucb'\nepsilon = 1", r"agents\[1\].epsilon: unknown key"),
        ("[[agents]]\nkind = 'ucb'\nruns = 5", r"agents\[1\].runs: unknown key"),
        ("[[agents]]\nkind = 'epsilon-greedy'\nepsilon = 10", "from 0 to 1, not “10”"),
        ("[[agents]]\nkind = 'thompson'\na = 2", r"agents\[1\]: Thompson cannot run.*\[0, 1\]"),
        ("problem = 3", "problem: must be a table"),
        ("[problem]\narms = 10001", "problem.arms: must be a whole number from 2 to 10000"),
        ("[problem]\narms = 10\nmeans = [1, 2]", "problem.arms: is 10, but means lists 2"),
        ("[problem]\nmeans = [1]", "problem.means: must list from 2"),
        ("[problem]\nrewards = 'bernoulli'\nmeans = [70, 50]", "problem.means: .* from 0 to 1"),
        ("[problem]\nrewards = 'bernoulli'\nnoise = 1", "problem.noise: unknown key"),
        ("steps = 5\n[problem]\nrewards = 'bernoulli'\nhard = true", "problem.hard: needs"),
        ("[sweep]\nscale = 'log'", "sweep.vary: is missing"),
        ("[[sweep.vary]]\nname = 'arms'", r"sweep.vary\[1\]: needs start and stop"),
        ("[[sweep.vary]]\nagent = 4\nname = 'c'\nvalues = [1]", r"vary\[1\].agent: .* 1 to 3"),
        ("[[sweep.vary]]\nagent = 1\nname = 'epsilon'\nvalues = [2]", r"vary\[1\].epsilon: must"),
        ("[[sweep.vary]]\nname = 'c'\nvalues = [1]", r"vary\[1\].name: unknown parameter"),
        ("title = 'é'".encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_mistake_is_named(opened, content, message):
    with pytest.raises(InputError, match=rf"^Übung 1\.toml.*{message}"):
        opened(content)


@pytest.mark.parametrize("size", [{"steps": 10**6}, {"runs": 10**6}, {"problem": {"arms": 10**4}}])
def test_each_limit_can_be_reached_alone(size):
    assert Experiment(**size).cells >= 10**10


_VALUES = st.recursive(
    st.one_of(st.booleans(), st.integers(), st.floats(), st.text(max_size=5), st.dates())
    | st.sampled_from([*AGENTS, *PROBLEMS]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["kind", "rewards", "means", "arms", "c", "vary", "self", "label"]),
            inner,
        )
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(list(Experiment.model_fields)), _VALUES, max_size=2))
def test_any_table_gives_an_experiment_or_a_message(table):
    try:
        experiment = Experiment(**table)
    except InputError as error:
        assert error.problem
    else:
        assert Experiment(**experiment.as_table()) == experiment


def test_numpy_values_are_accepted():
    problem = Bernoulli(means=np.array([0.25, 0.5]))
    assert Experiment(runs=np.int64(5), problem=problem).problem.means == (0.25, 0.5)


def test_setting_means_sets_the_number_of_arms():
    assert Gaussian().edit(means="4, 5, 6").arms == 3


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    Experiment(seed=3).save("~/mine.toml")
    assert Experiment.load("~/mine.toml") == Experiment.load(tmp_path / "mine.toml")


def test_too_many_agents_are_refused_before_any_is_read():
    with pytest.raises(InputError, match="agents: must list from 1 to 32 agents, not 33"):
        Experiment(agents=({"kind": "unheard-of"} for _ in range(33)))


def test_a_result_is_short_enough_for_a_notebook_to_show():
    result = run(runs=20)
    assert f"regret {result.agents[0].regret.mean:.4g}" in repr(result)
    assert len(repr(result)) < 2000


class Mine:
    def choose(self):
        return 0


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: run(Mine), r"Agents go in agents=\["),
        (lambda: run(agents=[Mine()]), r"agents\[1\]: give the class itself: Mine, not"),
        (lambda: own_agent(Mine()), "give the class itself"),
        (lambda: run(agents=["ucb"]), 'such as kind = "ucb"'),
        (lambda: run(problem={1: 2}), "unknown key “1”"),
    ],
)
def test_a_newcomers_slip_in_a_notebook_is_explained(slip, message):
    with pytest.raises(InputError, match=message):
        slip()
