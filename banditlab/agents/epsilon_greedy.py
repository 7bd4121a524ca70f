"""ε-greedy: with probability ε any of the k arms, else argmax Q (Sutton & Barto, section 2.2).

Q ← Q + step·(r − Q), where the step is 1/N or a constant α.
"""

import math
from typing import Any, Literal

import numpy as np

from ..numerics.arrays import ONE, Indices, add_at, store
from ..numerics.bulk_dice import rare
from ..problems import Conditions, Problem
from ..settings import PerArm, parameter
from .base import Agent, Pull, State
from .explain.greedy import EpsilonGreedyNarrator
from .shared.assumptions import fixed_means
from .shared.averages import AveragingLearner
from .shared.parameters import exploration, first_estimate


class EpsilonGreedyLearner(AveragingLearner):
    epsilon: float
    initial: PerArm
    step_size: float | None
    schedule: str
    c: float

    def begin(self) -> None:
        super().begin()
        self.Q, self.coin = self.table(self.initial), np.full(self.runs, np.nan)

    def choose(self, t: int) -> Indices:
        self.t, epsilon = t, self.epsilon_at(t)
        self.coin = self.dice.coins((self.runs,), epsilon)
        greedy, any_arm = self.dice.highest(self.Q), self.dice.any_arm(self.k, self.runs)
        return np.where(self.coin < epsilon, any_arm, greedy)

    def update(self, pull: Pull) -> None:
        A, r = pull.cell, pull.reward
        if self.step_size is None:
            self.average(A, r)
        else:
            Q = self.Q.take(A)
            add_at(self.N, A, ONE)
            store(self.Q, A, Q + self.step_size * (r - Q))

    def epsilon_at(self, t: int) -> float:
        if self.schedule == "decaying":
            return min(1, self.c * self.k / t)
        if self.schedule == "worst-case":
            return min(1, math.cbrt(self.k * math.log(t) / t))
        return self.epsilon

    def state(self) -> State:
        return {**super().state(), "coin": self.coin, "epsilon": self.epsilon_at(self.t)}


class EpsilonGreedy(Agent):
    kind = "epsilon-greedy"
    name = "ε-greedy"
    idea = "Takes the best-looking {arm}, except now and then a random one."
    learner = EpsilonGreedyLearner
    narrator = EpsilonGreedyNarrator()
    stackable = ("epsilon", "initial", "step_size")

    epsilon: float = exploration()
    initial: PerArm = first_estimate()
    step_size: float | None = parameter(
        None,
        "Step size",
        "How far an estimate moves toward each reward.",
        symbol="α",
        minimum=0,
        exclusive=True,
        maximum=1,
        automatic="1/N, the sample average",
        typical=(0.01, 1),
        logarithmic=True,
        advanced=True,
    )
    schedule: Literal["constant", "decaying", "worst-case"] = parameter(
        "constant",
        "Schedule",
        "Decaying uses ε = min(1, c·k/t); worst-case uses ε = min(1, ∛(k ln t / t)).",
        advanced=True,
    )
    c: float = parameter(
        1.0,
        "Decay scale",
        "The c of the decaying schedule.",
        symbol="c",
        minimum=0,
        typical=(0.1, 20),
        logarithmic=True,
    )

    def unused(self) -> frozenset[str]:
        unused = {"constant": {"c"}, "decaying": {"epsilon"}, "worst-case": {"c", "epsilon"}}
        return frozenset(unused[self.schedule])

    def column(self, conditions: Conditions) -> dict[str, Any]:
        """Coins are compared with ε in single precision, or else are thrown for that ε alone."""
        column = super().column(conditions) | {"epsilon": np.float32(self.epsilon)}
        return {n: value for n, value in column.items() if n != "epsilon" or not rare(self.epsilon)}

    def broken_assumption(self, problem: Problem) -> str | None:
        return fixed_means(problem) if self.step_size is None else None
