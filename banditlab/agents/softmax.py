"""Softmax (Boltzmann) exploration: draw the arm from softmax(Q/τ), with sample averages from Q₁."""

from ..numerics.arrays import Indices, Reals, softmax
from ..settings import PerArm, parameter
from .base import Agent, State
from .explain.chances import SoftmaxNarrator
from .shared.assumptions import fixed_means
from .shared.averages import AveragingLearner
from .shared.parameters import first_estimate


class SoftmaxLearner(AveragingLearner):
    temperature: float
    initial: PerArm

    def begin(self) -> None:
        super().begin()
        self.Q = self.table(self.initial)

    def chances(self) -> Reals:
        return softmax(self.Q / self.temperature)

    def choose(self, t: int) -> Indices:
        return self.dice.sample(self.chances())

    def state(self) -> State:
        return {**super().state(), "probability": self.chances()}


class Softmax(Agent):
    kind = "softmax"
    name = "Softmax"
    idea = "Picks at random, but the better its estimate, the likelier each {arm} is."
    learner = SoftmaxLearner
    narrator = SoftmaxNarrator()
    effort = 2
    stackable = ("temperature", "initial")
    assumes = (fixed_means,)

    temperature: float | None = parameter(
        None,
        "Temperature",
        "Near 0 it is greedy; the higher, the more even the chances.",
        symbol="τ",
        minimum=1e-9,
        automatic="0.2σ",
        follows=lambda problem: problem.noise / 5,
        typical=(0.01, 10),
        logarithmic=True,
    )
    initial: PerArm = first_estimate()
