"""Every agent against the yardstick, and whether memory is flat in the steps.

Each ratio is the median of several rounds, with both sides timed back to back in each round.
"""

import statistics
import tracemalloc

import plain_numpy
from testbed import seconds

import banditlab
from banditlab.agents import BLIND_AGENTS
from banditlab.numerics import spare_arrays
from banditlab.testbed.results import MEASURES
from banditlab.ui.runtime import reuse_freed_memory

ROUNDS = 3
COINS = {"rewards": "bernoulli", "arms": 10}
#: Each curve keeps a mean and a scatter for each step.
CURVE_BYTES_PER_STEP = len(MEASURES) * 2 * 8


def each_agent() -> None:
    ratios: dict[str, list[float]] = {kind: [] for kind in BLIND_AGENTS}
    for _ in range(ROUNDS):
        plain = seconds(plain_numpy.simulate, "thompson-beta")
        for kind, found in ratios.items():
            found.append(seconds(banditlab.run, problem=COINS, agents=[{"kind": kind}]) / plain)
    for kind, found in ratios.items():
        print(f"{kind:22} {statistics.median(found):5.2f}× its Beta Thompson (at most 3×)")


def peak_beyond_the_curves(kind: str, steps: int) -> int:
    # The default window grows with the steps, and its memory with it.
    agent = {"kind": kind} | ({"window": 300} if kind == "sliding-window-ucb" else {})
    tracemalloc.start()
    banditlab.run(problem=COINS, agents=[agent], runs=500, steps=steps)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak - CURVE_BYTES_PER_STEP * steps


def memory() -> None:
    for kind in BLIND_AGENTS:
        short, long = (peak_beyond_the_curves(kind, steps) for steps in (1000, 5000))
        print(
            f"{kind:22} {long / 1e6:5.1f} MB at 5000 steps, "
            f"{long / short:4.2f}× that at 1000 (flat: about 1×)"
        )


if __name__ == "__main__":
    reuse_freed_memory()  # as the window and the terminal do
    each_agent()
    spare_arrays.MOST_SPARE_BYTES = 0  # or a job would not be charged for what it uses again
    memory()
