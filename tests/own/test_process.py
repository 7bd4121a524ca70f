import os
import socket
import subprocess
import sys
import threading

import pytest

import banditlab
from banditlab.errors import StoppedError
from banditlab.numerics.dice import Dice
from banditlab.own import learner, process
from banditlab.own.faults import AgentError

METHODS = "\n def choose(s): pass\n def update(s, a, r): pass"


def run(agent, **changes):
    return banditlab.run(agents=[agent], **{"runs": 3, "steps": 5} | changes)


@pytest.fixture(autouse=True)
def nothing_left_running():
    yield
    assert "own-agent" not in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize(
    ("choose", "message", "line"),
    [
        ("return 1 / 0", "line 7: ZeroDivisionError: division by zero\n    return 1 / 0", 7),
        ("return random.choice([])", "IndexError", 7),
        ("return self.rng.beta(0, 0)", "ValueError", 7),
        ("return (0", "SyntaxError", 7),
        ("return self.choose()", "RecursionError", 7),
        ("sys.exit(0)", r"called exit\(\)", 7),
        ("return int(input('arm? '))", "no keyboard", 7),
        ("os._exit(3)", "exit status 3", None),
        ("import ctypes; ctypes.string_at(0)", "crashed|access violation", 7),
        ("return self.arms", "returned 10, but there are 10 arms.*0 to 9", None),
        ("return -1", "returned -1", None),
        ("return 10**30", "but there are 10 arms", None),
        ("return 1.0", "the float 1.0", None),
        ("return True", "the bool True", None),
        ("return np.array([1, 2])", r"the ndarray \[1 2\]", None),
        ("pass", "is a return missing", None),
    ],
)
def test_a_failure_becomes_a_message(mine, choose, message, line):
    with pytest.raises(AgentError, match=message) as caught:
        run(mine(choose, name="mön agent.py"))
    assert caught.value.line == line
    assert str(caught.value).startswith("mön agent.py")


@pytest.mark.parametrize("stuck", ["while True: print('again')", "return 9**9**9"])
def test_an_endless_loop_is_stopped_at_its_line(mine, monkeypatch, stuck):
    monkeypatch.setattr(process, "PATIENCE", 0.5)
    with pytest.raises(AgentError, match=r"(?s)line 8: .*endless loop.*before") as caught:
        run(mine(f"print('before')\n{stuck}"))
    assert len(str(caught.value)) < 500


BUSY_LOOPS = {
    "calls": "while True:\n    random.choice([1, 2]); np.argmax([1, 2])",
    "generator": "while True:\n    sum(x for x in random.sample(range(9), 9))",
    # Python 3.11 gives the jump that ends this loop no line.
    "jump": "for a in iter(int, 1):\n    if a == 0:\n        if a > 5:\n            never",
    "catches all": "while True:\n    try: random.choice([])\n    except BaseException: pass",
}


@pytest.mark.parametrize("loop", BUSY_LOOPS.values(), ids=BUSY_LOOPS)
def test_a_loop_whose_stack_keeps_changing_is_still_located(mine, monkeypatch, loop):
    monkeypatch.setattr(process, "PATIENCE", 0.5)
    for _ in range(3):
        with pytest.raises(AgentError, match=r"after 0\.5 s.*endless loop") as caught:
            run(mine(loop))
        assert caught.value.line in range(7, 8 + loop.count("\n"))
        assert "never" not in str(caught.value)


def test_many_slow_calls_are_not_an_endless_loop(mine, monkeypatch):
    monkeypatch.setattr(process, "PATIENCE", 1.0)
    assert not run(mine("time.sleep(0.07); return 0"), runs=20, steps=1).partial


def test_the_last_update_is_heard_from(mine):
    with pytest.raises(AgentError, match="AssertionError"):
        run(mine(update="assert self.t < 5"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a class"),
        (
            "class A:\n def foo(self): pass\n def update(self, a, r): pass",
            "which method of A chooses",
        ),
        (f"class A:\n def __init__(s, k, knob): pass{METHODS}", "needs a value for knob"),
        ("class A:\n def choose(): pass\n def update(s, r): pass", r"Write choose\(self\), not"),
        ("class A:\n def choose(s): pass", "which method of A learns"),
        ("import no_such_module", "line 1: ModuleNotFoundError"),
    ],
)
def test_a_file_without_a_usable_class(tmp_path, text, message):
    (path := tmp_path / "mine.py").write_text(text)
    with pytest.raises(AgentError, match=message):
        run(banditlab.own_agent(path))


def test_the_first_prints_of_a_flood_are_kept(mine):
    result = run(mine("print('step', self.t); os.write(1, b'x' * 999); return 0"), steps=600)
    printed = result.agents[0].agent.printed
    assert printed.startswith("step 0\n")
    assert "only the first 4,000 characters" in printed
    assert len(printed) < 4200


@pytest.mark.parametrize(
    "top",
    [
        "sys.stdout.reconfigure(encoding='utf-8')",
        "import io; sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8', newline='\\r\\n')",
    ],
)
def test_the_usual_ways_to_ask_for_utf8_keep_the_prints(mine, monkeypatch, top):
    monkeypatch.setattr(learner, "cores", lambda: 1)  # so that one process runs the file twice
    result = run(mine("print('ε'); return 0", top=top), runs=50, steps=1)
    assert result.agents[0].agent.printed.split("\n") == ["ε"] * 50


def test_cancel_reaches_a_stuck_agent(mine):
    threading.Timer(0.5, (cancel := threading.Event()).set).start()
    assert run(mine("while True: pass"), runs=100, cancelled=cancel.is_set).partial


def test_closing_from_another_thread_frees_a_stuck_call(mine):
    learner = mine("while True: pass").start(banditlab.Experiment().conditions, 1, Dice(0))
    (timer := threading.Timer(0.5, learner.close)).start()
    with pytest.raises(StoppedError):
        learner.choose(1)
    timer.join()


def test_no_child_outlives_a_killed_parent(write):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        connect = f"import socket; line = socket.create_connection({server.getsockname()})"
        path = write(f"{connect}\nwhile True: pass")
        code = "import banditlab as b, sys; b.run(agents=[b.own_agent(sys.argv[1])], runs=1)"
        code = f"import banditlab.own.process as p; p.PATIENCE = 600; {code}"
        with subprocess.Popen([sys.executable, "-c", code, path]) as parent:
            line, _ = server.accept()
            parent.kill()
    with line:
        line.settimeout(30)
        try:
            assert line.recv(1) == b""
        except ConnectionResetError:
            assert os.name == "nt"  # where a process's end resets its connections


def test_the_child_loads_neither_qt_nor_the_experiment(mine):
    check = "assert not {'PySide6', 'pydantic', 'pytest'} & set(sys.modules); return 0"
    assert not run(mine(check)).partial
