"""The testbed in the window: its cost over the terminal's, stalls, reaction times and memory.

    python benchmarks/window.py [CASE ...]

Each case starts a new process. See desk.py for the display and the brackets.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from desk import Desk, Spent, megabytes, report

ROUNDS, CYCLES = 5, 100
STALL_MS = 50
EIGHT = [
    *({"kind": "epsilon-greedy", "epsilon": epsilon} for epsilon in (0, 0.01, 0.1)),
    *({"kind": "ucb", "c": c} for c in (1, 2)),
    *({"kind": kind} for kind in ("thompson", "gradient", "moss")),
]


class Bench(Desk):
    def press_f5(self) -> None:
        self.window.action("testbed.run").trigger()

    def settled(self) -> bool:
        return bool(self.testbed.settled)

    def under_way(self) -> bool:
        return bool(self.testbed.result.progress)

    def prepare(self, **changes: Any) -> None:
        """As for a user who has been in Play for a moment: the testbed has yet to show."""
        import banditlab

        self.warm_up()
        if changes:
            self.testbed.show_experiment(banditlab.Experiment(**changes))
            self.until(self.settled)

    def headless(self) -> float:
        import banditlab

        return self.timed(partial(banditlab.run, self.testbed.experiment)).wall


def full_run(rounds: int = ROUNDS, **changes: Any) -> None:
    bench, shown, stalls = Bench(), [], []
    bench.prepare(**changes)
    for _ in range(rounds):
        shown.append(bench.timed(bench.press_f5, bench.settled))
        stalls.append(bench.stall)
    memory = megabytes()
    headless = statistics.median(bench.headless() for _ in range(rounds))
    print(f"headless: {headless:.0f} ms")
    print(f"the first F5: {shown[0]}, {shown[0].wall / headless:.2f}× that")
    if later := [one.wall for one in shown[1:]]:
        print(f"later ones: {statistics.median(later) / headless:.2f}×, at most 1.5×")
    report("longest stall, on the first F5", stalls[:1], STALL_MS)
    report("longest stall, on each", stalls, STALL_MS)
    print(f"memory: {memory}, at most 300")


def first_f5() -> None:
    ratios = sorted(float(in_new_process("one-f5")) for _ in range(3 * ROUNDS))
    spread = f"from {ratios[0]:.2f} to {ratios[-1]:.2f} in {len(ratios)} starts"
    print(f"{statistics.median(ratios):.2f}× the headless time, {spread}; at most 1.3×")


def one_f5() -> None:
    bench = Bench()
    bench.prepare()
    shown = bench.timed(bench.press_f5, bench.settled).wall
    print(shown / statistics.median(bench.headless() for _ in range(ROUNDS)))


def hasty() -> None:
    bench = Bench()
    bench.until(bench.window.windowHandle().isExposed)
    bench.timed(bench.window.repaint)
    shown, stall = bench.timed(bench.press_f5, bench.settled), bench.stall
    headless = statistics.median(bench.headless() for _ in range(3))
    print(f"F5 at the first paint: {shown}, {shown.wall / headless:.2f}× the headless time")
    report("longest stall", [stall], STALL_MS)


def slider() -> None:
    bench, times = Bench(), []
    bench.prepare()
    bench.timed(bench.press_f5, bench.settled)
    view = bench.testbed
    handle = view.panels.editor.cards[0].form.fields["epsilon"].slider

    def new_points_drawn(old: object) -> bool:
        lines = view.panels.results.plot_grid.plots[0].shown.lines
        solid = [line.y for line in lines if line.style == "solid"]
        return len(solid) == len(view.experiment.agents) and solid[0] is not old

    for stop in range(20, 20 + ROUNDS):
        old = view.result.agents[0].curves["reward"].mean
        times.append(bench.timed(partial(handle.setValue, stop), partial(new_points_drawn, old)))
        bench.until(bench.settled)
    report("first new points", times, 100)


def interruptions() -> None:
    bench, again, cancelled = Bench(), [], []
    bench.prepare(steps=50_000)
    session = bench.testbed.session
    for _ in range(3):
        bench.timed(bench.press_f5, bench.under_way)
        bench.idle(0.3)
        again.append(bench.timed(bench.press_f5, bench.under_way))
        bench.idle(0.3)
        cancelled.append(bench.timed(session.cancel, lambda: not session.running))
    bench.timed(bench.press_f5, bench.under_way)
    report("start again", again, 200)
    report("cancel", cancelled, 200)
    report("close", [bench.timed(bench.close)], 200)


def cycles() -> None:
    bench = Bench()
    bench.prepare()
    for count in range(1, CYCLES + 1):
        bench.timed(bench.press_f5, bench.under_way)
        bench.timed(bench.testbed.session.cancel, bench.settled)
        if count in (CYCLES // 10, CYCLES // 2, CYCLES):
            print(f"after {count}: {megabytes()}")


def start_up() -> None:
    times = []
    for _ in range(ROUNDS):
        started = time.time()
        painted, used = json.loads(in_new_process("first-paint"))
        times.append(Spent(1000 * (painted - started), 1000 * used))
    report("first painted", times, 1000)


def first_paint() -> None:
    bench = Bench()
    bench.until(bench.window.windowHandle().isExposed)
    bench.window.repaint()
    print(json.dumps([time.time(), time.thread_time()]))


CASES: dict[str, Callable[[], None]] = {
    "start-up": start_up,
    "first-f5": first_f5,
    "full-testbed": full_run,
    "8-agents": partial(full_run, 3, agents=EIGHT),
    "200000-steps": partial(full_run, 1, runs=10, steps=200_000),
    "200-per-cent": full_run,
    "hasty": hasty,
    "slider": slider,
    "interruptions": interruptions,
    "start-and-cancel": cycles,
}


def in_new_process(case: str) -> str:
    scale = {"QT_SCALE_FACTOR": "2" if case == "200-per-cent" else "1"}
    command = [sys.executable, __file__, "--here", case]
    return subprocess.check_output(command, env=os.environ | scale, encoding="utf-8")


def main(names: list[str]) -> None:
    if names[:1] == ["--here"]:
        (CASES | {"first-paint": first_paint, "one-f5": one_f5})[names[1]]()
        return
    if not set(names) <= set(CASES):
        sys.exit(f"The cases are {', '.join(CASES)}")
    for name in names or CASES:
        print(name, *in_new_process(name).splitlines(), sep="\n  ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
