import csv

import pytest

from banditlab.cli import main
from banditlab.coursework import programs
from banditlab.errors import StoppedError
from banditlab.own import process
from banditlab.resources import resource_path

from ..hand_ins import moodle, zipped

RIGHT = (resource_path("templates") / "agent.py").read_text(encoding="utf-8")
FIXED = """
class Agent:
    def __init__(self, arms): pass
    def choose(self):
        {}
        return 0
    def update(self, arm, reward): pass
"""


def check(folder, files):
    out, handed_in = folder / "out.csv", zipped(folder / "in.zip", files)
    assert main(["check", str(handed_in), "--as", "epsilon-greedy", "--csv", str(out)]) == 0
    with out.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_each_fault_costs_one_row_and_each_program_has_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(process, "PATIENCE", 1.5)
    files = {
        "a.py": RIGHT,
        "b.py": "class Agent\n",
        "c.py": FIXED.format("import os; os._exit(3)"),
        "d.py": FIXED.format("while True: pass"),
        "e.py": FIXED.format(
            "import os; os.path.exists('log.txt') or open('log.txt', 'w').close()"
        ),
        "../random.py": "raise SystemExit",
    }
    rows = {row["file"]: row for row in check(tmp_path, files)}
    verdicts = [rows[name]["verdict"] for name in files]
    assert verdicts == ["pass", "error", "fail", "fail", "fail", "error"]
    assert rows["b.py"]["finding"].startswith("b.py, line 1: SyntaxError")
    assert 0.6 < float(rows["a.py"]["regret_ratio"]) < 1.6
    assert float(rows["e.py"]["regret"]) == 0.4 * 500
    assert sorted(one.name for one in tmp_path.iterdir()) == ["in.zip", "out-feedback", "out.csv"]
    feedback = (tmp_path / "out-feedback" / "feedback-a.html").read_text(encoding="utf-8")
    assert "It fits the definition" in feedback
    assert rows["a.py"]["finding"].startswith("ε-greedy")


def test_a_students_own_module_goes_with_their_program(tmp_path, capsys):
    program = FIXED.format("from aid import VALUE")
    files = {
        moodle("Ada", 1, "agent.py"): program,
        moodle("Ada", 1, "aid.py"): "VALUE = 1",
        "Bo_2_assignsubmission_file_agent.py": program,
    }
    rows = [(row["name"], row["regret"], row["identifier"]) for row in check(tmp_path, files)]
    assert rows == [
        ("Ada", "200.0", "Participant 1"),
        ("Ada", "", ""),
        ("Bo", "", "Participant 2"),
    ]
    told = capsys.readouterr().out
    assert ": 2 fail.\n" in told
    assert "Not counted: 1 file that cannot be run" in told


def test_a_program_that_is_slow_without_being_stuck_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "LONGEST_SECONDS", 1)
    (row,) = check(tmp_path, {"slow.py": FIXED.format("import time; time.sleep(0.5)")})
    assert (row["verdict"], "too slow" in row["finding"]) == ("error", True)


def test_cancelling_stops_every_program(tmp_path):
    files = {"a.py": "x =", **{f"b{n}.py": FIXED.format("while True: pass") for n in range(20)}}
    done = [0]
    with pytest.raises(StoppedError):
        programs.check_programs(
            zipped(tmp_path / "in.zip", files),
            "ucb",
            lambda n, _: done.append(n),
            lambda: any(done),
        )
    assert max(done) < 3


def test_a_program_that_notepad_saved_as_text_is_checked(tmp_path):
    files = {"agent.py.txt": FIXED.format("from aid import VALUE"), "aid.py.txt": "VALUE = 1"}
    assert check(tmp_path, files)[0]["regret"] == "200.0"
