"""Sliding-window UCB: argmax Q + c·√(ln min(t, τ) / N), with N and Σr over the last τ steps.

See Garivier & Moulines (2011), who also give the default τ.
"""

from collections import deque
from math import log, sqrt

import numpy as np

from ...numerics.arrays import Indices, Reals, add_at, store
from ...problems import Problem
from ...settings import parameter
from ..base import Agent, Pull, State
from ..explain.robust import SlidingWindowNarrator
from ..shared.assumptions import light_tails
from ..shared.index_policy import IndexLearner
from ..shared.parameters import optimism

#: A batch of 2000 runs needs 24 kB for each step that it remembers.
LONGEST_WINDOW = 10_000


class SlidingWindowUCBLearner(IndexLearner):
    window: int
    c: float

    def begin(self) -> None:
        super().begin()
        self.recent: deque[tuple[Reals, Reals]] = deque()
        self.forgotten = self.table(0)

    def index(self, t: int) -> Reals:
        width = self.c * sqrt(log(min(t, self.window)))
        return self.Q + width / np.sqrt(np.maximum(self.N, 1))

    def update(self, pull: Pull) -> None:
        if len(self.recent) == self.window:
            A, r = self.recent.popleft()
            self._add(A, -1, -r)
            add_at(self.forgotten, A, 1)
        self.recent.append((pull.cell.astype(np.int32), pull.reward.copy()))
        self._add(pull.cell, 1, pull.reward)

    def _add(self, A: Indices, pulls: int, r: Reals) -> None:
        N = add_at(self.N, A, pulls)
        # An emptied arm starts afresh, with no rounding error left in its total.
        total = np.where(N, self.total.take(A) + r, 0)
        store(self.total, A, total)
        store(self.Q, A, np.where(N, total / np.maximum(N, 1), np.inf))

    def state(self) -> State:
        return {**super().state(), "forgotten": self.forgotten}


class SlidingWindowUCB(Agent):
    kind = "sliding-window-ucb"
    name = "Sliding-window UCB"
    idea = "UCB that remembers only its latest {pulls}, so that it notices when the {arm}s change."
    learner = SlidingWindowUCBLearner
    narrator = SlidingWindowNarrator()
    effort = 2
    stackable = ("c",)
    assumes = (light_tails,)

    window: int | None = parameter(
        None,
        "Window",
        f"How many of the latest steps it remembers; it can hold {LONGEST_WINDOW}.",
        symbol="τ",
        minimum=1,
        automatic="4√(T ln T)",
        follows=lambda problem: max(1, round(4 * sqrt(problem.steps * log(problem.steps)))),
        typical=(20, 2000),
        logarithmic=True,
    )
    c: float | None = optimism()

    def refusal(self, problem: Problem, steps: int) -> str | None:
        window = self.resolved(problem.conditions(steps))["window"]
        if min(window, steps) <= LONGEST_WINDOW:
            return None
        return f"its window is {window} steps, and it can hold at most {LONGEST_WINDOW}"
