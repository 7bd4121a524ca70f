import runpy
import threading
from pathlib import Path

import pytest

from banditlab import InputError, own_agent
from banditlab.cli import main
from banditlab.errors import StoppedError
from banditlab.own.check import DEFINITIONS, check_agent
from banditlab.resources import resource_path

STUDENTS = Path(__file__).parents[1] / "students"
TEMPLATE = resource_path("templates", "agent.py")


def students(wanted):
    return [
        pytest.param(kind, path, student, id=f"{kind}-{name}")
        for kind in DEFINITIONS
        for path in [STUDENTS / f"{kind.replace('-', '_')}.py"]
        for name, student in runpy.run_path(str(path), run_name="students").items()
        if getattr(student, "__module__", "") == "students" and hasattr(student, "choose")
        if next((mark for mark in ("mistake", "doubtful") if hasattr(student, mark)), "") == wanted
    ]


@pytest.mark.statistical
@pytest.mark.parametrize(("kind", "path", "student"), students(""))
def test_a_correct_agent_passes(kind, path, student):
    report = check_agent(own_agent(path, student.__name__), kind)
    assert (report.verdict, report.explanation) == ("pass", ""), report.headline


@pytest.mark.statistical
@pytest.mark.parametrize(("kind", "path", "student"), students("mistake"))
def test_a_faulty_agent_fails_with_its_step(kind, path, student):
    report = check_agent(own_agent(path, student.__name__), kind)
    assert report.verdict == "fail", report.headline
    assert student.mistake in report.summary + report.explanation
    assert report.parting or "stops with an error" in report.summary


@pytest.mark.parametrize(("kind", "path", "student"), students("doubtful"))
def test_it_says_when_it_cannot_tell(kind, path, student):
    assert main(["check", str(path), "--as", kind, "--class", student.__name__]) == 3


@pytest.mark.parametrize("kind", ["ucb", "thompson", "gradient"])
def test_another_algorithm_fails(kind):
    assert check_agent(own_agent(TEMPLATE), kind).verdict == "fail"


@pytest.mark.parametrize("kind", DEFINITIONS)
def test_a_random_agent_fails(mine, kind):
    assert check_agent(mine("return random.randrange(self.arms)"), kind).verdict == "fail"


def test_an_error_is_shown_with_its_line(mine):
    report = check_agent(mine("return int(math.log(self.t))", top="import math"), "ucb")
    assert report.verdict == "fail"
    assert "line 7: ValueError" in report.explanation


def test_the_step_holds_both_sets_of_numbers():
    agent = own_agent(STUDENTS / "epsilon_greedy.py", "CountsFromOne")
    parting = check_agent(agent, "epsilon-greedy").parting
    [(arm, reward)] = parting.pulls
    assert parting.definition.values[arm] == pytest.approx(reward)
    assert parting.own.values[arm] == pytest.approx(reward / 2)


@pytest.mark.parametrize(
    ("name", "caption"),
    [("KeepsOldIndices", "your kept"), ("LogOfShare", "indices that give your choices")],
)
def test_a_wrong_bonus_is_shown_beside_the_right_one_with_the_same_c(name, caption):
    parting = check_agent(own_agent(STUDENTS / "ucb.py", name), "ucb").parting
    assert parting.own.caption == caption
    chosen = parting.own.values.argmax()
    assert parting.difference.startswith(f"It takes arm {chosen + 1}.")
    assert chosen != parting.definition.values.argmax()
    assert "With c = 2," in parting.difference


def test_a_constant_step_is_not_said_to_fall():
    agent = own_agent(STUDENTS / "gradient.py", "BaselineOfEarlierRewards")
    assert "α ≈ 0.1," in check_agent(agent, "gradient").summary


@pytest.mark.parametrize(
    "methods",
    [
        ["def run_one_step(self): self.bandit.pull(0)"],
        ["def pull(self): pass", "def run(self): pass"],
        ["def choose(self): return 0", "def update(self, arm): self.bandit.pull(arm)"],
    ],
)
def test_code_that_pulls_its_own_bandit_is_told_what_to_do(methods, tmp_path, capsys):
    lines = ["class Solver:", "def __init__(self, bandit): self.bandit = bandit", *methods]
    (path := tmp_path / "solver.py").write_text("\n    ".join(lines))
    assert main(["check", str(path), "--as", "ucb"]) == 2
    assert "Split that code at the pull" in capsys.readouterr().err


def test_the_kind_picks_among_several_classes(tmp_path):
    text = TEMPLATE.read_text(encoding="utf-8").replace("MyAgent", "EpsGreedy")
    (path := tmp_path / "all.py").write_text(
        f"{text}\nclass UCB(EpsGreedy): pass", encoding="utf-8"
    )
    assert check_agent(own_agent(path), "epsilon-greedy").taken_as.startswith("In EpsGreedy,")


def test_cancelling_a_stuck_check(tmp_path):
    (path := tmp_path / "stuck.py").write_text("while True: pass")
    threading.Timer(0.3, (cancel := threading.Event()).set).start()
    with pytest.raises(StoppedError):
        check_agent(own_agent(path), "ucb", cancel.is_set)


def test_an_unknown_algorithm_is_refused():
    with pytest.raises(InputError, match="did you mean thompson"):
        check_agent(own_agent(TEMPLATE), "thomson")


def test_the_template_passes_in_the_terminal(capsys):
    assert main(["check", str(TEMPLATE), "--as", "Epsilon_Greedy"]) == 0
    assert "ε-greedy, ε ≈ 0.1, sample averages." in capsys.readouterr().out


def test_the_terminal_shows_the_first_step_at_which_they_part(capsys):
    path = str(STUDENTS / "epsilon_greedy.py")
    assert main(["check", path, "--as", "epsilon-greedy", "--class", "Argmax"]) == 1
    told = capsys.readouterr().out
    assert "They part at step 1" in told
    assert "the definition’s chances   20 %   20 %" in told
    assert "Ties are not broken at random" in told
    assert "Arms count from 1" in told


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([str(TEMPLATE)], "--as"),
        (["notes.txt", "--as", "ucb"], "must end in .py"),
        (["absent.py", "--as", "ucb"], "Cannot open"),
        ([str(STUDENTS / "ucb.py"), "--as", "gradient"], "several agents"),
    ],
)
def test_bad_input_in_the_terminal(arguments, message, capsys):
    assert main(["check", *arguments]) == 2
    assert message in capsys.readouterr().err
