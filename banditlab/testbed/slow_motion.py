"""Watching the average form: the first 1, 2, 5, 20, … runs of the very same simulation."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import starmap

from ..driving import Block
from ..errors import Cancelled, InputError, StoppedError, never
from ..experiment import Experiment
from ..numerics.arrays import columns
from .batch import Batch, split
from .counting.tally import Tally
from .results import Result
from .runner import simulate

RUN_COUNTS = (1, 2, 5, 20, 50, 200, 500)
#: Each of those counts keeps its own curves.
MOST_SLOW_STEPS = 300_000


def check_slow_motion(experiment: Experiment) -> None:
    if experiment.sweep:
        raise InputError("Slow motion shows curves, which a parameter study does not have")
    if experiment.steps > (most := MOST_SLOW_STEPS // len(experiment.agents)):
        raise InputError(f"Slow motion needs at most {most:,} steps with this many agents")


def first_results(experiment: Experiment, cancelled: Cancelled = never) -> list[Result]:
    """The results over the first few runs, short of all of them; none if `cancelled`."""
    runs = split(experiment)[0]
    counts = [count for count in RUN_COUNTS if count <= len(runs) and count < experiment.runs]
    by_agent = []
    for agent, label in zip(experiment.agents, experiment.labels, strict=True):
        tallies = [Tally(experiment, agent, label, count) for count in counts]
        with suppress(StoppedError), Batch(experiment, runs, cancelled) as batch:
            driver = batch.start(agent)
            for block in starmap(driver.play, batch.stretches()):
                for count, tally in zip(counts, tallies, strict=True):
                    tally.add(_first_runs(block, count))
            by_agent.append([tally.result(driver.learner.winners()) for tally in tallies])
        if cancelled():
            return []
    return [
        Result(experiment, count / experiment.runs, 0, agents)
        for count, agents in zip(counts, zip(*by_agent, strict=True), strict=True)
    ]


def slow_motion(
    experiment: Experiment,
    report: Callable[[Result], object],
    cancelled: Cancelled = never,
    pause: float = 1.2,
) -> Result:
    """`report` each of `first_results`, `pause` seconds apart, and return the whole result."""
    experiment = experiment.pinned()
    shown = Result(experiment, 0, 0)
    for shown in first_results(experiment, cancelled):
        report(shown)
        until = time.monotonic() + pause
        while time.monotonic() < until and not cancelled():
            time.sleep(0.02)
        if cancelled():
            return shown
    result = simulate(experiment, None, cancelled)
    return shown if result.partial else result


def _first_runs(block: Block, count: int) -> Block:
    truth, width = block.stretch, block.cell.shape[1]
    narrow = {name: getattr(truth, name)[..., :count] for name in ("means", "best", "benchmark")}
    cell = block.cell[:, :count] // width * count + columns(count)
    mean, reward = block.mean[:, :count].copy(), block.reward[:, :count].copy()
    return Block(replace(truth, **narrow), cell, mean, reward)
