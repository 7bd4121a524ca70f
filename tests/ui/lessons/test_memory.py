"""Reading on keeps nothing of what has been read."""

import gc
import tracemalloc
import weakref

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from banditlab.ui import runtime

PAGE = """## Seed {seed}

```scene
runs = 2000
steps = 200
seed = {seed}
agents = [{{ kind = "ucb" }}]
```

Its regret is {{{{regret(1)}}}}, where $x = {seed}$.

"""
#: The bytes of a number for each run and step.
TABLE = 2000 * 200 * 8


def read(desk, seeds):
    desk.open("".join(PAGE.format(seed=seed) for seed in seeds))
    for index in range(len(seeds)):
        desk.reader.session.turn_to(index)
        assert "…" not in desk.settle().words
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def arrays_held():
    runtime.return_memory()
    numpy_only = tracemalloc.DomainFilter(True, np.lib.tracemalloc_domain)
    return sum(one.size for one in tracemalloc.take_snapshot().filter_traces([numpy_only]).traces)


def test_five_scenes_keep_less_than_one_table_of_runs_and_steps(desk):
    read(desk, [1])
    tracemalloc.start()
    try:
        read(desk, [2, 3, 4, 5, 6])
        held = arrays_held()
    finally:
        tracemalloc.stop()
    assert 0 < held < TABLE / 2


def test_another_lesson_releases_the_results_and_the_widgets_of_the_last(desk):
    read(desk, [1, 2])
    widgets = len(QApplication.allWidgets())
    old = [desk.reader, desk.reading, desk.panel.scene_runner.runs, desk.testbed.result]
    old = [weakref.ref(one) for one in old]
    read(desk, [3, 4])
    gc.collect()
    assert [one() for one in old] == [None] * 4
    assert len(QApplication.allWidgets()) <= widgets
