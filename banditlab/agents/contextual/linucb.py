"""LinUCB: argmax θ·φ + α·√(φᵀA⁻¹φ), with a model for each arm (Li et al., 2010, “disjoint”)."""

from ...numerics.arrays import Indices
from ..base import State
from ..explain.contexts import LinUCBNarrator
from .ridge import RidgeAgent, RidgeLearner, ridge, width_bonus


class LinUCBLearner(RidgeLearner):
    alpha: float

    def choose(self, t: int) -> Indices:
        return self.dice.highest(self.estimate() + self.alpha * self.width())

    def state(self) -> State:
        state = super().state()
        return {**state, "index": state["estimate"] + self.alpha * state["width"]}


class LinUCB(RidgeAgent):
    kind = "linucb"
    name = "LinUCB"
    idea = "Fits a line to each {arm}, and takes the one that could be best in this context."
    learner = LinUCBLearner
    narrator = LinUCBNarrator()

    alpha: float | None = width_bonus()
    ridge: float | None = ridge()
