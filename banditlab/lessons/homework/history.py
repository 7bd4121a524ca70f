"""For paper, what the view beside a question about an arm shows: the game so far."""

from contextlib import suppress

import numpy as np

from ...errors import InputError
from ...text.words import Words, sentence
from ..expressions.seeded_lesson import Scope
from ..format.prose import literal, styled
from ..format.scenes import runs_code
from .marking import game_of

#: What an agent keeps from step to step. Its scores and draws would give the next choice away.
_HELD = {
    "estimate": "Estimate Q",
    "a": "Posterior a",
    "b": "Posterior b",
    "mean": "Posterior mean",
    "deviation": "Posterior deviation",
    "preference": "Preference H",
    "loss": "Total loss",
}
_LATEST = 8


def game_so_far(scope: Scope) -> str:
    """Markdown: a table for each agent in view, and the truth if it is on show."""
    game, scene = game_of(scope), scope.context.scene
    assert scene
    show, words, parts = scene.show, Words(game.words.arm_noun), []
    names = [sentence(words.arm(arm)) for arm in range(game.problem.arms)]
    if show.step and "agent" not in show.hide and not any(map(runs_code, game.agents)):
        for agent in [show.agent] if show.agent else range(1, len(game.agents) + 1):
            pulls = game.words.pulls_of(show.step)
            parts.append(f"{literal(game.names[agent - 1])}, after {pulls}:")
            parts.append(_table({"": names} | _columns(scope, agent, show.step)))
    if show.reveal:
        means = scope.numbers(f"means({max(1, show.step)})")
        parts.append(_table({"": names, "True value": [styled(mean, "2") for mean in means]}))
    return "\n\n".join(parts)


def _columns(scope: Scope, agent: int, step: int) -> dict[str, list[str]]:
    counts = scope.numbers(f"counts({agent}, {step})")
    arms, paid = (scope.numbers(f"{name}({agent})")[:step] for name in ("chosen", "paid"))
    columns = {"Count N": [styled(count) for count in counts]}
    for name, title in _HELD.items():
        with suppress(InputError):  # this agent holds no such thing
            held = scope.work_out(f'after({agent}, "{name}", {step})')
            if np.shape(held) == counts.shape:
                columns[title] = [styled(x) if np.isfinite(x) else "none" for x in held.round(2)]
    own = (np.round(paid[arms == arm + 1], 2) for arm in range(len(counts)))
    columns["Results, the latest last"] = [
        "…, " * (len(results) > _LATEST) + ", ".join(map(styled, results[-_LATEST:])) or "none"
        for results in own
    ]
    return columns


def _table(columns: dict[str, list[str]]) -> str:
    rows = [list(columns), ["---"] * len(columns), *zip(*columns.values(), strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
