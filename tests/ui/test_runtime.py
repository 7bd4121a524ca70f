import gc
import platform
import subprocess
import sys
import time
import weakref

import pytest

from banditlab.numerics import spare_arrays
from banditlab.ui import runtime
from banditlab.ui.tasks import TaskRunner


def test_the_end_of_start_up_leaves_the_collector_off_while_a_worker_lives(qtbot):
    def until_cancelled(report, cancelled):
        while not cancelled():
            time.sleep(0.005)

    runner = TaskRunner()
    runtime.begin_start_up()
    runner.start(until_cancelled)
    runtime.end_start_up()
    gc.unfreeze()
    collecting = gc.isenabled()
    runner.close()
    assert not collecting
    qtbot.waitUntil(gc.isenabled)


def test_a_finished_task_leaves_no_spare_arrays(qtbot):
    def work(report, cancelled):
        return weakref.ref(spare_arrays.empty(200_003).base.base.obj)

    runner = TaskRunner()
    with qtbot.waitSignal(runner.finished) as finished:
        runner.start(work)
    assert finished.args[0]() is None


def test_what_is_dropped_between_tasks_goes_once_the_workers_rest(qtbot):
    runner = TaskRunner()
    with qtbot.waitSignal(runner.finished):
        runner.start(lambda report, cancelled: None)
    block = weakref.ref(spare_arrays.empty(200_003).base.base.obj)
    assert block() is not None
    qtbot.waitUntil(lambda: block() is None, timeout=60_000)


#: Six workers in turn use 20 MB each and stay alive. It prints how many MB the process grew by.
TAKING_TURNS = """
import resource, threading, banditlab.numerics.spare_arrays
from banditlab.ui import runtime

def megabytes():
    return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() // 10**6

def work():
    bytearray(20_000_000)
    done.release()
    threading.Event().wait()

runtime.reuse_freed_memory()
before, done = megabytes(), threading.Semaphore(0)
for _ in range(6):
    threading.Thread(target=work, daemon=True).start()
    done.acquire()
print(megabytes() - before)
runtime.return_memory()
print(megabytes() - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators need no help")
def test_workers_share_their_freed_memory_and_it_can_be_returned():
    command = [sys.executable, "-c", TAKING_TURNS]
    kept, left = map(int, subprocess.check_output(command).split())
    assert 15 < kept < 45
    assert left < 5
