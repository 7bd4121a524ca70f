"""What an agent believes along the whole range of a single feature, for drawing."""

from dataclasses import dataclass

import numpy as np

from ...numerics.arrays import Reals
from ..base import State

_X = np.linspace(-1, 1, 41)


@dataclass(frozen=True)
class Fits:
    """Tables are ``(arm, point)``, in rewards."""

    x: Reals
    estimate: Reals
    #: How far the band reaches to either side, and what it stands for.
    reach: Reals
    band: str
    #: The lines that were drawn from the beliefs; NaN before the first draw.
    drawn: Reals | None = None


def lines(state: State) -> Fits | None:
    """None unless there is exactly one feature."""
    if "weights" not in state:
        return None
    phi = np.array([np.ones_like(_X), _X])
    square = np.einsum("ip,ija,jp->ap", phi, state["inverse"], phi)
    widths, band = ("alpha", "bonus") if "alpha" in state else ("noise", "± 1 standard deviation")
    return Fits(_X, state["weights"].T @ phi, state[widths] * np.sqrt(np.abs(square)), band)


def drawn_lines(state: State) -> Reals:
    """A draw fixes a line's height at the context; its slope is a draw given that height."""
    (x,), inverse, width = state["context"], state["inverse"], state["width"]
    with_height = (inverse[1, 0] + inverse[1, 1] * x) / width**2
    by_itself = np.sqrt(np.abs(inverse[0, 0] * inverse[1, 1] - inverse[0, 1] ** 2)) / width
    slope = state["weights"][1] + with_height * (state["draw"] - state["estimate"])
    slope += state["noise"] * by_itself * state["tilt"]
    drawn: Reals = state["draw"][:, None] + slope[:, None] * (_X - x)
    return drawn


def stairs(state: State) -> Fits | None:
    """A level and a band for each bin."""
    if "estimates" not in state:
        return None
    edges = np.linspace(-1, 1, len(state["estimates"]) + 1).repeat(2)[1:-1]
    reach = state["alpha"] / np.sqrt(state["ridge"] + state["counts"])
    return Fits(edges, state["estimates"].T.repeat(2, axis=1), reach.T.repeat(2, axis=1), "bonus")
