"""In the child: one object of a student's class, called the way that it was written."""

from typing import Any

import numpy as np

from ...errors import InputError
from ...numerics.arrays import Reals
from ..interface import SPLIT_IT, Call, Interface
from ..names import matches, role_of, usual

_LAST_CHOICE = "(last|prev|previous|current|chosen|selected)?(action|arm|choice|a)(taken|pulled)?"


class _Whole(float):
    """A reward of 0 or 1, which code written for such rewards may use as an index."""

    def __index__(self) -> int:
        return int(self)


_WIN_OR_LOSS: dict[float, float] = {reward: _Whole(reward) for reward in (0, 1)}


class Player:
    def __init__(
        self,
        agent_class: type,
        interface: Interface,
        given: dict[str, Any],
        settings: dict[str, Any],
    ) -> None:
        """`given` holds what each role gets: "arms", "horizon", "rng", "features" and "context"."""
        self._interface, self._settings = interface, settings
        self._given: dict[str, Any] = given | {"nothing": None, "t": 0}
        self._chosen: Any = None
        #: It has ``choose()`` and ``update(arm, reward)``, by any names, and needs no adapting.
        self._plain = False
        if (update := interface.update) and update.in_order and not interface.choose.roles:
            self._plain = list(update.roles.values()) == ["arm", "reward"]
            self._choose_name, self._update_name = interface.choose.name, update.name
        constructor, *set_up = interface.building
        self.agent = agent_class(**self._arguments(constructor))
        for call in set_up:
            if call.name == "agent_init":
                self.agent.agent_init(*[_Information(given, settings)][: len(call.roles)])
            else:
                getattr(self.agent, call.name)(**self._arguments(call))

    def see(self, context: Reals) -> None:
        self._given["context"] = context

    def choose(self, t: int) -> Any:
        if self._plain:
            return getattr(self.agent, self._choose_name)()
        interface, first = self._interface, not self._given["t"]
        self._given["t"] = t
        if interface.update:
            self._chosen = self._call(interface.choose)
        elif first:
            self._chosen = self._begin(interface.first or interface.choose)
        elif interface.sees_context:
            self._chosen = self._call(interface.choose)
        return self._chosen

    def update(self, arm: int, reward: float) -> None:
        if self._plain:
            getattr(self.agent, self._update_name)(arm, _WIN_OR_LOSS.get(reward, reward))
            return
        given, call = self._given, self._interface.update or self._interface.choose
        given["arm"], given["reward"] = arm, _WIN_OR_LOSS.get(reward, reward)
        if "arm" not in call.roles.values() and arm != self._chosen:
            self._overrule(arm)
        if self._interface.update:
            self._call(call)
        elif not self._interface.sees_context:  # it chooses as it learns: that choice waits here
            given["t"] += 1
            self._chosen = self._call(call)

    def _call(self, call: Call) -> Any:
        method, given = getattr(self.agent, call.name), self._given
        if call.in_order:
            return method(*[given[role] for role in call.roles.values()])
        return method(**self._arguments(call))

    def _begin(self, call: Call) -> Any:
        """The first call has no pull to tell of. Some expect None for its reward, and some 0."""
        self._given |= {"arm": None, "reward": None}
        for name, role in call.roles.items():
            if role != "t" and call.defaults[name] is not ...:
                self._given[role] = call.defaults[name]
        try:
            return self._call(call)
        except TypeError:
            self._given["reward"] = 0.0
            return self._call(call)

    def _overrule(self, arm: int) -> None:
        held = getattr(self.agent, "__dict__", {})
        names = [n for n in held if matches(_LAST_CHOICE, n) and np.isscalar(held[n])]
        if not (names := [name for name in names if held[name] == self._chosen]):
            raise InputError("It is never told which arm was pulled, so it cannot be overruled.")
        held.update(dict.fromkeys(names, arm))

    def _arguments(self, call: Call) -> dict[str, Any]:
        arguments = {}
        for name, role in call.roles.items():
            if role != "setting":
                arguments[name] = _supplied(role, self._given)
            elif name in self._settings:
                arguments[name] = self._settings[name]
        return arguments


def _supplied(role: str, given: dict[str, Any]) -> Any:
    if role == "seed":
        return int(given["rng"].integers(2**31))
    if role == "name":
        return "agent"
    if role == "table":
        return [0] * given["arms"]
    return _Problem(given["arms"]) if role == "problem" else given[role]


class _Count(int):
    """A number of arms, whether it is read as ``bandit.k`` or as ``bandit.k()``."""

    def __call__(self) -> int:
        return int(self)


class OwnBanditError(InputError):
    """The code pulls a bandit of its own."""


class _Problem(int):
    """Stands for the student's own bandit, of which an agent may know only the size."""

    def __len__(self) -> int:
        return int(self)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name == "arms" or role_of(name) == "problem":
            return self
        if role_of(name) == "arms":
            return _Count(self)
        raise OwnBanditError(
            f"It asks its bandit for {name}, but can learn only the number of arms from it. "
            + SPLIT_IT
        )


class _Information(dict[str, Any]):
    """RL-Glue's ``agent_info``, which answers to whatever the code calls the number of arms."""

    def __init__(self, given: dict[str, Any], settings: dict[str, Any]) -> None:
        super().__init__(settings, num_actions=given["arms"])
        self._given = given

    def __missing__(self, key: str) -> Any:
        if (value := self.get(key)) is None:
            raise InputError(f"It needs a value for {key}: set that in the agent’s parameters.")
        return value

    def get(self, key: str, default: Any = None) -> Any:
        if key in self:
            return self[key]
        if role := role_of(key):
            return _supplied(role, self._given)
        return usual(key)[0] if default is None and usual(key)[0] is not ... else default
