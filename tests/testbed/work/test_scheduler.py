"""Short jobs are passed off as long ones, and the thread waits so that children get their share."""

import dataclasses
import subprocess
import sys
import time

import numpy as np
import pytest

from banditlab import Experiment, run
from banditlab.testbed.work import parts, scheduler

SMALL = Experiment(runs=30, steps=450)
VARY = [
    {"agent": 1, "name": "epsilon", "values": [0, 0.1, 0.3]},
    {"agent": 2, "name": "c", "values": [1, 2]},
]


@pytest.fixture
def on_cores(monkeypatch):
    """Sets the cores, and returns the list of the children that are then started."""
    children = []

    class Ready(scheduler.Process):
        def __init__(self, module, hear):
            heard, self.parts = [], 0
            super().__init__(module, lambda *message: (hear(*message), heard.append(message)))
            children.append(self)
            while not heard:
                time.sleep(0.01)

        def send(self, *request):
            self.parts += 1
            super().send(*request)

    def use(cores):
        monkeypatch.setattr(scheduler, "cores", lambda: cores)
        monkeypatch.setattr(scheduler, "Process", Ready)
        monkeypatch.setattr(scheduler, "START_UP", 1e-6)
        monkeypatch.setattr(parts, "START_UP", 1e-6)
        monkeypatch.setattr(parts, "_SECONDS_PER_FRAME", 1e-6)
        return children

    yield use
    assert all(child._process.poll() is not None for child in children)


def grown(result):
    """Past the first steps, which the thread plays alone."""
    return result.agents[0].steps > 100


def plain(result):
    return [dataclasses.asdict(one) for one in result]


@pytest.mark.parametrize(
    "changes",
    [
        {"problem": {"drift": 0.01}},
        {"problem": {"rewards": "linear"}, "agents": [{"kind": "linucb"}, {"kind": "ucb"}]},
        {"runs": 6010, "steps": 60},
        {"sweep": {"vary": VARY}},
        {"sweep": {"vary": [{"name": "arms", "values": [2, 3, 4, 5]}]}},
    ],
    ids=["agents", "contexts", "batches", "a study", "a study of the problem"],
)
def test_results_do_not_depend_on_the_cores(on_cores, changes):
    children = on_cores(1)
    alone = run(SMALL, **changes)
    assert not children
    on_cores(2)
    reports = []
    shared = run(SMALL, **changes, report=reports.append)
    assert children and all(child.parts for child in children)
    np.testing.assert_equal(plain(shared), plain(alone))
    progress = [report.progress for report in reports]
    assert progress == sorted(progress) and progress.index(1) == len(progress) - 1


def test_a_short_job_starts_no_child():
    assert scheduler.Scheduler(parts.of_curves(Experiment()))._lanes == 1


def test_the_slowest_algorithm_gets_a_core_to_itself():
    agents = [{"kind": kind} for kind in ("ucb", "kl-ucb", "epsilon-greedy", "moss")]
    experiment = Experiment(problem={"rewards": "bernoulli"}, agents=agents, steps=20_000)
    first, second = parts.of_curves(experiment)[0].shared_out(2)
    assert (first.stacks, sorted(second.stacks)) == (([1],), [[0], [2], [3]])


def test_all_curves_grow_together_and_a_cancelled_job_is_right_so_far(on_cores):
    whole, seen = run(SMALL, steps=2000), []
    on_cores(2)
    cut = run(SMALL, steps=10**6, report=seen.append, cancelled=lambda: seen and grown(seen[-1]))
    assert [agent.steps for agent in seen[0]] == [100] * 3
    assert cut.partial and len({agent.steps for agent in cut}) == 1
    for part, full in zip(cut, whole, strict=True):
        shared = min(part.steps, full.steps)
        assert np.array_equal(*(one.curves["regret"].mean[:shared] for one in (part, full)))


def test_a_long_studys_lines_come_in_turn_and_outlast_a_cancel(monkeypatch):
    whole, seen = run(SMALL, sweep={"vary": VARY}), []

    def shown():
        return [line for result in seen[-1:] for line in result if line.figures]

    monkeypatch.setattr(parts, "_LONGEST_ROUND", 0)
    np.testing.assert_equal(plain(run(SMALL, sweep={"vary": VARY})), plain(whole))
    cut = run(SMALL, sweep={"vary": VARY}, report=seen.append, cancelled=shown)
    assert 0 < cut.progress < 0.5
    (kept,) = (place for place, line in enumerate(cut) if line.figures)
    np.testing.assert_equal(plain(cut)[kept], plain(whole)[kept])


def test_the_part_of_a_child_that_dies_is_played_again(on_cores):
    alone = run(SMALL, steps=3000)
    children = on_cores(2)

    def kill(result):
        if grown(result):
            children[0]._process.kill()

    np.testing.assert_equal(plain(run(SMALL, steps=3000, report=kill)), plain(alone))


def test_the_thread_does_it_all_if_no_child_can_start(on_cores, monkeypatch, tmp_path):
    alone = run(SMALL)
    on_cores(2)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    np.testing.assert_equal(plain(run(SMALL)), plain(alone))


def test_an_interrupted_job_leaves_no_child(on_cores):
    def interrupt(_):
        raise KeyboardInterrupt

    children = on_cores(2)
    with pytest.raises(KeyboardInterrupt):
        run(SMALL, report=interrupt)
    assert children and all(child._process.poll() is not None for child in children)


@pytest.mark.skipif(sys.platform == "win32", reason="it hands the child a POSIX file descriptor")
def test_a_script_needs_no_guard_and_its_children_end_when_it_is_killed(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import functools, os, subprocess, banditlab\n"
        "from banditlab.testbed.work import scheduler\n"
        "scheduler.cores = lambda: 2\n"
        "subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[os.dup(1)])\n"
        "print('started', flush=True)\n"
        "banditlab.run(steps=10**6, report=lambda r: r[0].steps > 50 and os._exit(7))\n"
    )
    # The output ends only once every child that holds it has ended.
    ended = subprocess.run([sys.executable, script], capture_output=True, timeout=60, check=False)
    assert (ended.returncode, ended.stdout) == (7, b"started\n")
