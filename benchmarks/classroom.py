"""The Class view: from pasting 500 result codes to their first picture, and then the others."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QApplication

from banditlab.classroom.result_codes import Result
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import bytes_of
from banditlab.ui.classroom.view import ClassView
from banditlab.ui.window.main_window import Window

STUDENTS, TARGET_MS = 500, 1000


def chat(setup: Setup) -> str:
    """Pulls at random make the longest codes."""
    dice, challenge = np.random.default_rng(0), bytes_of(setup)
    games = dice.integers(setup.problem.arms, size=(STUDENTS, setup.budget)).tolist()
    results = (
        Result(challenge, tuple(g), f"Name {n}", tag=dice.bytes(3)) for n, g in enumerate(games)
    )
    return "".join(f"10:42 To everyone: mine is {result.code}\n" for result in results)


def timed(view: ClassView, action: Callable[[], object]) -> tuple[float, float]:
    """Milliseconds on the clock and of CPU time, until the outcome is painted."""
    started = time.perf_counter(), time.process_time()
    action()
    while view.runner.running:
        time.sleep(0.002)
        QApplication.processEvents()
    view.repaint()
    return 1000 * (time.perf_counter() - started[0]), 1000 * (time.process_time() - started[1])


def main() -> None:
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["BANDITLAB_HOME"] = home
        app, window = QApplication([]), Window([ClassView])
        window.resize(1280, 720)
        window.show()
        view, pastes = window.view(ClassView), []
        for seed in range(5):
            view.start_afresh()
            app.clipboard().setText(chat(Setup(seed=seed)))
            pastes.append(timed(view, view.paste))
            assert len(view.board.chart.slide.dots) == STUDENTS
        turns = [timed(view, topic.click) for topic in view.board.topics.buttons[::-1]]
        view.board.show_student(0)
        pulls = [timed(view, partial(view.board.pull.setValue, pull)) for pull in range(2, 30)]
        print(f"{'median milliseconds':<60}{'clock':>8}{'CPU':>8}")
        rows = {f"{STUDENTS} results (target: {TARGET_MS})": pastes}
        for name, times in (rows | {"another picture": turns, "another pull": pulls}).items():
            clock, cpu = map(statistics.median, zip(*times, strict=True))
            print(f"{name:<60}{clock:>8.0f}{cpu:>8.0f}")
        window.close()


if __name__ == "__main__":
    main()
