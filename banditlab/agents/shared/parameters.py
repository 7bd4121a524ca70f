"""Parameters that several algorithms declare alike."""

import math
from collections.abc import Callable
from typing import Any

from ...problems import Conditions
from ...settings import parameter


def exploration() -> Any:
    return parameter(
        0.1,
        "Exploration",
        "The chance of a random arm.",
        symbol="ε",
        minimum=0,
        maximum=1,
        typical=(0, 1),
    )


def optimism() -> Any:
    return parameter(
        None,
        "Optimism",
        "The size of the bonus for uncertainty.",
        symbol="c",
        minimum=0,
        automatic="2σ; √2 for rewards in [0, 1]",
        follows=lambda problem: math.sqrt(2) if problem.bounded else 2 * problem.noise,
        typical=(0, 5),
    )


def first_estimate() -> Any:
    return parameter(
        0.0,
        "First estimate",
        "An arm’s estimate before its first pull.",
        symbol="Q₁",
        typical=(-5, 10),
        advanced=True,
    )


def assumed_noise(
    automatic: str = "the problem’s noise; ½ for rewards in [0, 1]",
    follows: Callable[[Conditions], float | None] = lambda problem: problem.noise,
) -> Any:
    return parameter(
        None,
        "Assumed noise",
        "A reward’s assumed standard deviation.",
        symbol="σ",
        minimum=1e-9,
        automatic=automatic,
        follows=follows,
        typical=(0.1, 10),
        logarithmic=True,
        advanced=True,
    )


def learning_rate(automatic: str, rule: Callable[[int, int], float]) -> Any:
    return parameter(
        None,
        "Learning rate",
        "How sharply a loss cuts an arm’s weight.",
        symbol="η",
        minimum=0,
        exclusive=True,
        automatic=automatic,
        follows=lambda problem: rule(problem.arms, problem.steps),
        typical=(0.001, 1),
        logarithmic=True,
    )


def pulls_each(description: str, parts: int) -> Any:
    return parameter(
        None,
        "Pulls each",
        description,
        symbol="m",
        minimum=1,
        automatic=f"T/({parts}k), at least 1",
        follows=lambda problem: max(1, problem.steps // (parts * problem.arms)),
        typical=(1, 200),
        logarithmic=True,
    )
