"""ε-greedy as it would have played an agent's pulls, and how far the agent is from it."""

from functools import cached_property
from typing import Any

import numpy as np

from ...numerics.arrays import Reals
from .estimates import CLOSE
from .evidence import SURE, SUSPECT, Misfit, Situation, likelihood, misfit, strongest
from .subject import Record


class Shadow:
    """The definition with given estimates, and the ε that fits the agent's choices best."""

    def __init__(self, record: Record, values: Reals) -> None:
        self.record, self.values, top = record, values, values.max(axis=0)
        self.greedy = values >= top - CLOSE
        self.ties = self.greedy.sum(axis=0)
        # Equal averages of different rewards may differ in the agent's last digit.
        plain = (values == top) & ((record.count == 0) | (values == 0) | (values == 1))
        self.counted = record.in_earnest & ((self.ties == 1) | (plain == self.greedy).all(axis=0))
        #: By step: the choices of a worse arm, and how many there would be with ε = 1.
        self.strays = (~record.at_choice(self.greedy) & self.counted).sum(axis=1)
        self.room = ((1 - self.ties / record.arms) * self.counted).sum(axis=1)
        self.epsilon = self.rate(slice(None))

    def rate(self, steps: slice) -> float:
        """The ε that its choices in these steps suggest."""
        return min(1.0, float(self.strays[steps].sum() / max(self.room[steps].sum(), 1)))

    def chances(self, epsilon: Any = None) -> Reals:
        """Under the `schedule`, unless another ε is given."""
        epsilon = self.schedule if epsilon is None else epsilon
        greedy = (1 - epsilon) * self.greedy / np.maximum(self.ties, 1)
        return np.asarray(epsilon / self.record.arms + greedy)

    def score(self) -> float:
        return likelihood(self.record, self.chances())

    @cached_property
    def _falling(self) -> Reals:
        """ε at each step: the best fit among all that never rise."""
        blocks: list[list[float]] = []
        for strays, room in zip(self.strays.tolist(), self.room.tolist(), strict=True):
            steps = 1
            while blocks and blocks[-1][0] * room <= strays * blocks[-1][1]:
                strays, room, steps = np.add(blocks.pop(), (strays, room, steps)).tolist()
            blocks.append([strays, room, steps])
        totals, rooms, lengths = np.array(blocks).T
        rates = np.minimum(totals / np.maximum(rooms, 1e-9), 1)
        return np.repeat(rates, lengths.astype(int))[:, None]

    @cached_property
    def falls(self) -> bool:
        falling = likelihood(self.record, self.chances(self._falling), self.counted)
        return falling - likelihood(self.record, self.chances(self.epsilon), self.counted) > SUSPECT

    @property
    def schedule(self) -> Reals:
        return self._falling if self.falls else np.full_like(self._falling, self.epsilon)

    def rises(self) -> bool:
        """Whether its choices are those of an ε that grows towards 1."""
        rates = self.strays / np.maximum(self.room, 1)
        if rates[-50:].mean() < 0.8:
            return False
        chances = self.chances(np.minimum(rates, 1)[:, None])
        gain = likelihood(self.record, chances) - self.score()
        fits = misfit(self.record, chances, self.values, self.counted).strength < SUSPECT
        return bool(fits and gain > SURE and rates[1:6].mean() < rates[-50:].mean() - 0.1)

    def misfit(self) -> Misfit:
        return misfit(self.record, self.chances(), self.values, self.counted & (self.ties == 1))

    def tie_misfit(self) -> Misfit:
        order, tied = np.cumsum(self.greedy, axis=0), self.greedy & (self.ties > 1)
        situations = (
            Situation("the first of the arms that tie", tied & (order == 1), "ties"),
            Situation("the last of the arms that tie", tied & (order == self.ties), "ties"),
            Situation("an arm that does not tie for the best", ~self.greedy & (self.ties > 1)),
        )
        return strongest(self.record, self.chances(), situations, self.counted)
