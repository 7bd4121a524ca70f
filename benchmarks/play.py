"""Play in the window: frame times, seeking in a long game, and the ranking.

    python benchmarks/play.py [animate | stage | seek | rank ...]

A time covers the work and the painting that it causes. See desk.py for the display and brackets.
"""

import random
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from desk import Desk, Spent, report

from banditlab.play.game import Game
from banditlab.play.setup import Setup

FRAME_MS, SEEK_MS, RANKING_MS = 16, 50, 300
MACHINES = {family: {"rewards": family, "arms": 20} for family in ("gaussian", "bernoulli")}


class Bench(Desk):
    def __init__(self) -> None:
        super().__init__()
        self.session, self.playhead = self.play.session, self.play.session.playhead
        self.warm_up()

    def start(self, setup: Setup, shown: int | None) -> Spent:
        """Returns how long the agents take to work out the whole game in the background."""
        self.session.begin(Game.new(setup))
        self.session.show_agent(shown)
        to_the_end = partial(self.playhead.seek, setup.budget)
        return self.timed(to_the_end, lambda: not self.session.track_workers.busy)

    def frames_of(self, action: Callable[[], object], seconds: float) -> list[Spent]:
        times = [self.timed(action), *self.frames(seconds)]
        self.timed(self.playhead.pause)
        return times


def animate(bench: Bench) -> None:
    for family, problem in MACHINES.items():
        name = f"frame, 3 agents, 20 {family} arms"
        bench.start(Setup(problem=problem, budget=1000), shown=None)
        for speed in (1, 1000):
            bench.timed(partial(bench.playhead.seek, 200))
            bench.playhead.set_speed(speed)
            report(f"{name}, speed {speed}×", bench.frames_of(bench.playhead.toggle, 2), FRAME_MS)
        bench.timed(partial(bench.playhead.seek, 0))
        pulls = (partial(bench.session.pull, arm) for arm in range(4))
        times = [time for pull in pulls for time in bench.frames_of(pull, 0.5)]
        report(f"{name}, lever and reel", times, FRAME_MS)


def stage(bench: Bench) -> None:
    bench.session.set_layout("agent")
    bench.playhead.set_speed(1)
    for shown, name in enumerate(Setup().names):
        bench.start(Setup(), shown)
        bench.timed(partial(bench.playhead.seek, 20))
        times = [time for _ in range(2) for time in bench.frames_of(bench.playhead.next_step, 1.4)]
        report(f"frame, {name} alone, a step", times, FRAME_MS)
    bench.timed(bench.play.agents.tally.click)
    chart = bench.play.agents.chart
    chart.set_blend(1)
    times = [bench.timed(chart.repaint) for _ in range(20)]
    report("frame, 100 draws from 10 beliefs", times, FRAME_MS)
    bench.session.set_layout("both")


def seek(bench: Bench) -> None:
    setup, places = Setup(problem=MACHINES["gaussian"], budget=10_000), random.Random(0)
    report("working out a 10,000-step game, in the background", [bench.start(setup, None)])
    for name, shown in (("3 agents", None), ("1 agent", 2)):
        bench.timed(partial(bench.session.show_agent, shown))
        steps = [places.randint(1, setup.budget) for _ in range(50)]
        times = [bench.timed(partial(bench.playhead.seek, step)) for step in steps]
        report(f"seek in 10,000 steps, {name}", times, SEEK_MS)
    formula = bench.play.agents.formula
    times = [
        bench.timed(partial(bench.playhead.seek, t), lambda: formula.latex) for t in range(1, 11)
    ]
    report("the formula, which follows once the scrubber rests", times)


def rank(bench: Bench) -> None:
    debrief = bench.play.panels.debrief
    for family, problem in MACHINES.items():
        times = []
        for seed in range(3):
            bench.start(Setup(problem=problem, seed=seed), shown=0)
            finished = replace(bench.session.game, pulls=tuple(range(20)) * 5)
            begin = partial(bench.session.begin, finished)
            times.append(bench.timed(begin, lambda: not debrief.runner.running))
            assert len(debrief.ranks.ranking.fields) == 3
        report(f"ranking 100 pulls with no head start, 20 {family} arms", times, RANKING_MS)
        bench.start(Setup(problem=problem, seed=3), shown=0)
        for pull in range(99):
            bench.session.pull(pull % 20)
            bench.idle(0.1 if pull >= 89 else 0)
        last = bench.timed(partial(bench.session.pull, 0), lambda: not debrief.runner.running)
        report(f"ranking 100 pulls at ten a second, 20 {family} arms", [last], RANKING_MS)


def main(names: list[str]) -> None:
    parts = {part.__name__: part for part in (animate, stage, seek, rank)}
    if not set(names) <= set(parts):
        sys.exit(__doc__)
    bench = Bench()
    for name in names or parts:
        parts[name](bench)


if __name__ == "__main__":
    main(sys.argv[1:])
