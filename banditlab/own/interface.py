"""Which of a class's methods chooses and which learns, and what each argument is for.

All of it goes by names, so it serves both for a file that has only been read and for a live class.
"""

import functools
import inspect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from .names import (
    ARM,
    CALL_ROLES,
    CHOOSING,
    FEATURES,
    LEARNING,
    STARTING,
    WHOLE_GAME,
    matches,
    role_of,
    usual,
)

#: A method's arguments after ``self``, with their defaults. `...` stands for no default.
Signature = Mapping[str, Any]

_OPEN_ENDED = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
SPLIT_IT = (
    "Here BanditLab does the pulling. Split that code at the pull: choose(self) returns the arm, "
    "and update(self, arm, reward) learns from it."
)


@dataclass(frozen=True)
class Wishes:
    """What the user has said about how to take the code."""

    choose: str | None = None
    update: str | None = None
    arguments: tuple[tuple[str, Any], ...] = ()
    #: A pattern for the class's name, to decide among several.
    like: str = ""


@dataclass(frozen=True)
class Call:
    """A method, and what to give each argument: a role such as "arm", or "setting"."""

    name: str
    roles: Mapping[str, str]
    defaults: Signature

    @functools.cached_property
    def in_order(self) -> bool:
        """Whether each argument can go by position, with what its role gets."""
        plain = "setting" not in self.roles.values()
        return plain and list(self.roles) == list(self.defaults)[: len(self.roles)]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.roles)})"


@dataclass(frozen=True)
class Interface:
    class_name: str
    #: The constructor, and then any method that sets it up.
    building: tuple[Call, ...]
    #: With no `update`, `choose` learns too, and `first` may make the first choice.
    choose: Call
    update: Call | None
    first: Call | None = None

    @property
    def _calls(self) -> tuple[Call, ...]:
        return (self.choose, *filter(None, [self.update]), *self.building)

    @property
    def sees_context(self) -> bool:
        return "context" in self.choose.roles.values()

    @property
    def settings(self) -> dict[str, Any]:
        """The arguments that are the user's to set, with their defaults or else usual values."""
        names = {name for call in self.building for name in call.roles}
        prior = {"alpha": 1.0, "beta": 1.0} if {"alpha", "beta"} <= names else {}
        return {
            name: prior.get(name, usual(name)[0]) if default is ... else default
            for call in self._calls
            for name, default in call.defaults.items()
            if call.roles.get(name) == "setting"
        }

    @property
    def assumed(self) -> list[str]:
        """The settings for which the code has no default."""
        defaults = {name: value for call in self._calls for name, value in call.defaults.items()}
        return [name for name in self.settings if defaults[name] is ...]

    def told(self, wishes: Wishes) -> str:
        """What was taken for what."""
        does = f"{self.choose} learns and chooses"
        if self.update:
            does = f"{self.choose} chooses and {self.update} learns"
        parts = [does, *(f"{call.name}() sets it up" for call in self.building[1:])]
        meanings = {"arms": "the number of arms", "horizon": "the number of steps"}
        meanings["features"] = "the number of features"
        roles = {name: role for call in self.building for name, role in call.roles.items()}
        parts += [f"{name} is {meanings[role]}" for name, role in roles.items() if role in meanings]
        given = dict(wishes.arguments)
        parts += [f"{name} = {value}" for name, value in given.items()]
        unset = [name for name in self.assumed if name not in given]
        parts += [f"{name} has no default, so it is {self.settings[name]}" for name in unset]
        return f"In {self.class_name}, {'; '.join(parts)}."


def read_interface(class_name: str, methods: Mapping[str, Signature], wishes: Wishes) -> Interface:
    """Raises `InputError` if the class is no agent, or if it is unclear how to call it."""
    interface = _read_calls(class_name, methods, wishes)
    if not interface.sees_context:
        return interface
    building = []
    for call in interface.building:
        counts = {name: "features" for name in call.roles if matches(FEATURES, name)}
        building.append(replace(call, roles={**call.roles, **counts}))
    return replace(interface, building=tuple(building))


def _read_calls(class_name: str, methods: Mapping[str, Signature], wishes: Wishes) -> Interface:
    for wanted in filter(None, (wishes.choose, wishes.update)):
        if wanted not in methods:
            raise InputError(f"{class_name} has no method {wanted}; it has {_listed(methods)}.")
    building = _building(methods)
    if "agent_step" in methods and "agent_start" in methods and not wishes.choose:
        step = _call("agent_step", methods, ["reward", "nothing"])
        return Interface(class_name, building, step, None, _call("agent_start", methods, []))
    paid = {name for name in methods if "reward" in _call(name, methods, []).roles.values()}
    taking = [name for name in methods if methods[name] and name != wishes.choose]
    choose = wishes.choose or _pick(CHOOSING, [name for name in methods if name not in paid])
    learners = [name for name in taking if name != choose and (choose or name != "step")]
    update = wishes.update or _pick(LEARNING, learners)
    if len(others := paid - {choose, "__init__"}) == 1 and choose and not update:
        [update] = others
    both = choose if choose in paid else _pick(CHOOSING, sorted(paid))
    if both and (both == choose or not choose or not update or both == update == "step"):
        step = _call(both, methods, ["arm", "reward"])
        if not (choose and update) or both == choose or "arm" not in step.roles.values():
            return Interface(class_name, building, step, None)
    if not (update or paid or wishes.choose) and any(matches(WHOLE_GAME, n) for n in methods):
        raise InputError(
            f"No method of {class_name} is given a reward, so it seems to pull a bandit of its "
            f"own. {SPLIT_IT}"
        )
    if not (choose and update):
        job, option = ("learns", "update") if choose else ("chooses", "choose")
        raise InputError(
            f"It is not clear which method of {class_name} {job}: it has {_listed(methods)}. "
            f"Call it {option}, or {_how_to_name(option)}."
        )
    wanted_roles = ["arm", "reward"][len(methods[update]) == 1 :]
    calls = _call(choose, methods, ["t"]), _call(update, methods, wanted_roles)
    return Interface(class_name, building, *calls)


def is_agent(methods: Mapping[str, Signature], wishes: Wishes) -> bool:
    try:
        read_interface("", methods, wishes)
    except InputError as error:
        return isinstance(error, _UnclearError)
    return True


class _UnclearError(InputError):
    """Several methods could do the job."""


def _how_to_name(option: str) -> str:
    return f"name it with {option}_method in the agent’s parameters, or --{option} in the terminal"


def _listed(methods: Mapping[str, Signature]) -> str:
    return ", ".join(name for name in methods if not name.startswith("_")) or "none"


def _pick(patterns: tuple[str, ...], names: list[str]) -> str | None:
    names = [name for name in names if not name.startswith("_") or name == "__call__"]
    for pattern in patterns:
        if len(found := [name for name in names if matches(pattern, name)]) == 1:
            return found[0]
        if found and patterns is not STARTING:
            option = "choose" if patterns is CHOOSING else "update"
            raise _UnclearError(
                f"Is it {' or '.join(found)} to call? Please {_how_to_name(option)}."
            )
    return None


def _call(name: str, methods: Mapping[str, Signature], expected: list[str]) -> Call:
    """Arguments whose names say nothing take the `expected` roles that are left, in order."""
    signature = methods[name]
    roles = {key: role_of(key, CALL_ROLES) for key in signature}
    if expected == ["arm", "reward"] and len(roles) == 2 and "t" not in roles:
        # With just two arguments, an arm may be called k or n, and a reward s.
        roles = {key: role if role in (*expected, "context") else "" for key, role in roles.items()}
    if "reward" in expected and "reward" not in roles.values() and "" not in roles.values():
        roles |= {key: "" for key in roles if key.lower() == "x"}  # some books' name for a reward
    left = [role for role in expected if role not in roles.values()]
    for key, default in signature.items():
        if not roles[key] and default is ... and len(key) > 1 and usual(key)[0] is not ...:
            roles[key] = "setting"  # as in choose(epsilon)
        if not roles[key] and left and (default is ... or left[0] != "t"):
            roles[key] = left.pop(0)
    wanted = {"arm", "reward", "t", "context"}
    kept = {k: role for k, role in roles.items() if signature[k] is ... or role in wanted}
    if expected == ["t"] and len(kept) == 1 and {*kept.values()} <= {"arm", "reward"}:
        kept = dict.fromkeys(kept, "t")
    return Call(name, {k: role or "nothing" for k, role in kept.items()}, signature)


def _building(methods: Mapping[str, Signature]) -> tuple[Call, ...]:
    names = ["__init__", *filter(None, [_pick(STARTING, list(methods))])]
    signatures = [methods.get(name, {}) for name in names]
    roles = [{key: _built_from(key, value) for key, value in s.items()} for s in signatures]
    if not any({"arms", "problem"} & set(each.values()) for each in roles):
        # As documented: the number of arms and then the generator, under any names.
        for each, signature in zip(roles, signatures, strict=True):
            first = next(iter(each), "")
            count = signature.get(first) is ... or type(signature.get(first)) is int
            if count and each[first] == "setting" and usual(first)[0] is ...:
                each[first] = "arms"
                break
    needs = [key for key, x in signatures[-1].items() if x is ... and roles[-1][key] == "setting"]
    if len(names) > 1 and any(usual(key)[0] is ... for key in needs) and names[1] != "agent_init":
        del names[1:], signatures[1:], roles[1:]  # a helper of its own, such as reset(arm)
    unknown = [key for key, value in signatures[0].items() if value is ...][1:]
    if len(unknown) == 1 and matches("r|g|dice|luck|source|rnd", unknown[0]):
        roles[0][unknown[0]] = "rng"
    return tuple(map(Call, names, roles, signatures))


def _built_from(name: str, default: Any) -> str:
    role = role_of(name)
    # T = 0.5 is a temperature, and steps = 10 a warm-up.
    long = default is ... or default is None or (type(default) is int and default >= 50)
    if (role == "horizon" and not long) or (role in ("table", "name") and default is not ...):
        return "setting"
    return "setting" if role == "arms" and isinstance(default, float) else role or "setting"


def pick_class(
    classes: Mapping[str, Mapping[str, Signature]], bases: set[str], wishes: Wishes
) -> str:
    """The agent among a file's classes, of which some are `bases` of other agents."""
    if not classes:
        raise InputError("It needs a class with the methods choose() and update(arm, reward).")
    agents = [name for name, methods in classes.items() if is_agent(methods, wishes)]
    alike = [name for name in agents if wishes.like and matches(wishes.like, name)]
    leaves = alike if len(alike) == 1 else [name for name in agents if name not in bases]
    if len(leaves) > 1:  # a class for one arm may have sample() and update(reward) too
        whole = [name for name in leaves if not matches(f".*{ARM}|.*(env|environment)", name)]
        leaves = whole if len(whole) == 1 else leaves
    if len(leaves) > 1:
        raise InputError(
            f"It holds several agents ({', '.join(leaves)}): "
            "say which with class_name in an experiment, or --class in the terminal."
        )
    return leaves[0] if leaves else max(reversed(list(classes)), key=lambda c: len(classes[c]))


def methods_of(agent_class: type) -> dict[str, Signature]:
    """A live class's methods. Arguments that ``**kwargs`` passes on to a base class count too."""
    methods: dict[str, Signature] = {}
    for owner in reversed(agent_class.__mro__[:-1]):
        for name, member in vars(owner).items():
            function = getattr(member, "__func__", member)
            if not inspect.isfunction(function):
                continue
            listed = list(inspect.signature(function).parameters.values())
            own = {
                p.name: ... if p.default is p.empty else p.default
                for p in listed[not isinstance(member, staticmethod) :]
                if p.kind not in _OPEN_ENDED
            }
            passed_on = methods.get(name, {}) if listed and listed[-1].kind in _OPEN_ENDED else {}
            methods[name] = own | {k: v for k, v in passed_on.items() if k not in own}
    return methods
