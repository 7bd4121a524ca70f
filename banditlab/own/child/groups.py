"""In the child: a group of runs, whether the class plays one run or a whole batch."""

import operator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from ...errors import InputError
from ...numerics.arrays import Indices, Reals, cells
from ...numerics.dice import Dice
from ..interface import Wishes
from .inspection import exposed, tables
from .loading import interface_of
from .player import Player

#: The numbers of arms, steps and features.
Sizes = tuple[int, int, int]
_ESTIMATES = ("estimates", "Q", "q", "Qs", "q_values", "q_estimates", "values", "means")


class Singles:
    """One object of the student's class for each run."""

    def __init__(self, agent_class: type, sizes: Sizes, wishes: Wishes) -> None:
        self.agent_class, (self.arms, self._steps, self._features) = agent_class, sizes
        self._interface, self._settings = interface_of(agent_class, wishes)
        self.players: list[Player] = []
        #: The object being called, which shows the watchdog that work goes on.
        self.current: Any = None

    def start(self, seed: int, runs: range) -> None:
        for run in runs:
            rng = np.random.Generator(np.random.SFC64([seed, run]))
            given = {"arms": self.arms, "horizon": self._steps, "rng": rng}
            given |= {"features": self._features, "context": np.empty(0)}
            self.current = Player(self.agent_class, self._interface, given, self._settings)
            self.players.append(self.current)

    def see(self, context: Reals) -> None:
        for player, x in zip(self.players, context.T.copy(), strict=True):
            player.see(x)

    def choose(self, t: int) -> Indices:
        chosen = [self.current.choose(t) for self.current in self.players]
        if all(kind is int or issubclass(kind, np.integer) for kind in set(map(type, chosen))):
            whole = list(map(int, chosen))
            if min(whole) >= 0 and max(whole) < self.arms:
                return np.array(whole, np.intp)
        name = self._interface.choose.name
        return np.array([_arm(value, self.arms, name) for value in chosen], np.intp)

    def update(self, arm: Indices, reward: Reals) -> None:
        for player, pulled, paid in zip(self.players, arm.tolist(), reward.tolist(), strict=True):
            self.current = player
            player.update(pulled, paid)

    def drawn(self, run: int) -> list[Reals | None]:
        agent = self.players[run].agent
        held = set(dir(agent))
        usual = (name for name in _ESTIMATES if name in held)
        return [exposed(agent, name, self.arms) for name in (next(usual, ""), "scores")]

    def tables(self, runs: int) -> list[dict[str, Reals]]:
        return [tables(player.agent, self.arms) for player in self.players[:runs]]


class Batched:
    """One `Learner` for all the runs."""

    def __init__(self, agent_class: type, sizes: Sizes, wishes: Wishes) -> None:
        self.agent_class, self.arms, self._settings = agent_class, sizes[0], dict(wishes.arguments)
        self.current: Any = None

    def start(self, seed: int, runs: range) -> None:
        from ...agents.base import Pull
        from ...numerics.bulk_dice import FineDice

        self._pull, self._runs = Pull, len(runs)
        # As with the built-in agents, a single run throws the dice that never change.
        dice = FineDice(ThreadPoolExecutor(1), seed) if len(runs) > 1 else Dice(seed)
        self.current = self.agent_class(self.arms, len(runs), dice, **self._settings)

    def see(self, context: Reals) -> None:
        self.current.see(context)

    def choose(self, t: int) -> Indices:
        arm = np.asarray(self.current.choose(t))
        if arm.shape != (self._runs,) or arm.dtype.kind not in "iu":
            raise InputError(
                f"choose(t) must return {self._runs} whole numbers, one for each run, "
                f"not an array of {arm.dtype} with the shape {arm.shape}."
            )
        for extreme in (arm.min(), arm.max()):
            _arm(extreme, self.arms)
        return arm.astype(np.intp)

    def update(self, arm: Indices, reward: Reals) -> None:
        self.current.update(self._pull(arm, cells(arm), reward, None))

    def drawn(self, run: int) -> list[Reals | None]:
        tables = [np.asarray(self.current.state().get(name)) for name in ("estimates", "scores")]
        shape = (self.arms, self._runs)
        return [table[:, run].astype(float) if table.shape == shape else None for table in tables]

    def tables(self, runs: int) -> list[dict[str, Reals]]:
        held = {
            name: value.astype(float)
            for name, value in getattr(self.current, "__dict__", {}).items()
            if isinstance(value, np.ndarray) and value.shape == (self.arms, self._runs)
        }
        return [{name: table[:, run] for name, table in held.items()} for run in range(runs)]


def _arm(value: Any, arms: int, method: str = "choose") -> int:
    rule = f"It must return a whole number from 0 to {arms - 1}."
    if value is None:
        raise InputError(f"{method}() returned None: is a return missing? {rule}")
    try:
        arm = operator.index(value)
    except TypeError:
        arm = None
    if arm is None or isinstance(value, bool):
        raise InputError(f"{method}() returned the {type(value).__name__} {value!s:.60}. {rule}")
    if not 0 <= arm < arms:
        raise InputError(f"{method}() returned {arm}, but there are {arms} arms. {rule}")
    return arm
