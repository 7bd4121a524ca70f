"""What the linear agents share: a ridge regression of each arm's rewards on φ = (1, x)."""

from typing import Any, ClassVar

import numpy as np

from ...numerics.arrays import Reals, add_at
from ...problems import Conditions
from ...settings import parameter
from ..base import Agent, Pull, State, TableLearner
from ..shared.assumptions import contexts

#: Rounding would spoil A⁻¹ under a smaller ridge. The usual one stays above it, since less noise
#: than this share of the spread is never assumed.
_LEAST_RIDGE, _LEAST_NOISE = 1e-9, 1e-4


class RidgeLearner(TableLearner):
    """For each arm, A = λI + Σφφᵀ and θ = A⁻¹·Σrφ, with rewards counted from the problem's centre.

    A⁻¹ and θ are kept by rank-one updates (Sherman & Morrison), so no step inverts a matrix.
    """

    ridge: float

    def begin(self) -> None:
        size = 1 + self.conditions.features
        self.phi = np.zeros((size, self.runs))
        self.theta = np.zeros((size, self.k, self.runs))
        self.phi[0], self.theta[0] = 1, self.conditions.centre
        self.A_inverse = np.multiply.outer(np.eye(size), self.table(1 / self.ridge))

    def see(self, context: Reals) -> None:
        self.phi[1:] = context

    def estimate(self) -> Reals:
        """θ·φ"""
        estimate: Reals = np.einsum("iar,ir->ar", self.theta, self.phi)
        return estimate

    def width(self) -> Reals:
        """√(φᵀA⁻¹φ)"""
        square = np.einsum("ijar,ijr->ar", self.A_inverse, self.phi[:, None] * self.phi)
        width: Reals = np.sqrt(np.abs(square))  # rounding can leave a tiny square below 0
        return width

    def update(self, pull: Pull) -> None:
        phi = self.phi
        A_inverse, theta = _pulled(self.A_inverse, pull), _pulled(self.theta, pull)
        u = np.einsum("ijr,jr->ir", A_inverse, phi)
        share = 1 / (1 + np.abs(np.einsum("ir,ir->r", u, phi)))
        theta += u * (share * (pull.reward - np.einsum("ir,ir->r", theta, phi)))
        u *= np.sqrt(share)
        A_inverse -= u[:, None] * u
        _put_back(self.A_inverse, pull, A_inverse)
        _put_back(self.theta, pull, theta)
        add_at(self.N, pull.cell, 1)

    def state(self) -> State:
        state = {"context": self.phi[1:], "estimate": self.estimate(), "width": self.width()}
        if self.conditions.features == 1:  # only then are there lines to draw
            state |= {"weights": self.theta, "inverse": self.A_inverse}
        return {**super().state(), **state}


def _pulled(tables: Reals, pull: Pull) -> Reals:
    """Each run's vector or matrix for the arm that it pulled."""
    return tables.reshape(*tables.shape[:-2], -1).take(pull.cell, axis=-1, mode="wrap")


def _put_back(tables: Reals, pull: Pull, values: Reals) -> None:
    rows = values.reshape(-1, len(pull.cell))
    for table, row in zip(tables.reshape(len(rows), -1), rows, strict=True):
        table[pull.cell] = row  # row by row is faster than one assignment to all


def ridge() -> Any:
    return parameter(
        None,
        "Ridge",
        "How many pulls’ worth of weight the first guess has.",
        symbol="λ",
        minimum=_LEAST_RIDGE,
        automatic="σ² / spread²",
        typical=(0.01, 100),
        logarithmic=True,
        advanced=True,
    )


def width_bonus() -> Any:
    return parameter(
        None,
        "Optimism",
        "How many widths of uncertainty are added to an estimate.",
        symbol="α",
        minimum=0,
        automatic="σ, the problem’s noise",
        typical=(0, 5),
    )


class RidgeAgent(Agent):
    needs = (contexts,)
    sees_context: ClassVar[bool] = True

    def automatic(self, conditions: Conditions) -> dict[str, Any]:
        noise = dict(self).get("noise") or max(conditions.noise, _LEAST_NOISE * conditions.spread)
        ridge = max(_LEAST_RIDGE, (noise / conditions.spread) ** 2)
        usual = {"alpha": noise, "noise": noise, "ridge": ridge}
        return {name: value for name, value in usual.items() if name in self.parameters()}
