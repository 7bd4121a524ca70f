"""In the child: reading the numbers that an agent keeps, without disturbing it."""

import copy
import inspect
import types
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from ...numerics.arrays import Reals

#: Among an agent's numbers, this comes before the name of anything that is False.
SWITCHED_OFF = "#off "


def exposed(agent: Any, name: str, arms: int) -> Reals | None:
    """The attribute or property `name`, if it holds one number for each arm."""
    try:
        if isinstance(getattr(type(agent), name, None), property):
            agent = copy.deepcopy(agent)  # a property may draw from the agent's generator
        with np.errstate(all="ignore"):
            values = getattr(agent, name)
        if isinstance(values, Mapping):
            values = [values.get(arm, np.nan) for arm in range(arms)]
        table = np.array(values, float)
    except Exception:  # such as a mean of no rewards yet: there is just nothing to draw
        return None
    return table if table.shape == (arms,) else None


def tables(agent: Any, arms: int) -> dict[str, Reals]:
    """Everything that it keeps for each arm, by name."""
    return dict(_tables(_attributes(agent), arms, depth=2))


def stacked(each: list[dict[str, Reals]]) -> dict[str, Reals]:
    """The tables that the last has, along a new second axis; NaN where another lacks one."""
    return {
        name: np.stack([one.get(name, last * np.nan) for one in each], axis=1)
        for name, last in (each[-1] if each else {}).items()
    }


def numbers(agent: Any) -> dict[str, float]:
    """The single numbers that it holds. Those in its code and its file have names from "#"."""
    named = _attributes(agent)
    for name, part in list(named.items()):
        inner = part if isinstance(part, dict) else _attributes(part) if _is_object(part) else {}
        named |= {f"{name}.{key}": value for key, value in inner.items() if isinstance(key, str)}
    functions: list[Any] = [
        f for c in type(agent).__mro__ for f in vars(c).values() if inspect.isfunction(f)
    ]
    written: list[Any] = []
    for function in functions:  # grows by the functions of the file that these call
        written += function.__defaults__ or ()
        for code in _codes(function.__code__):
            used = [function.__globals__.get(name) for name in code.co_names]
            written += [*code.co_consts, *used]
            written += [x for table in used if isinstance(table, dict) for x in table.values()]
            own = (f for f in used if getattr(f, "__globals__", None) is function.__globals__)
            functions.extend(f for f in own if f not in functions)
    named |= {SWITCHED_OFF + name: 0 for name, value in named.items() if value is False}
    named |= {f"#{place}": value for place, value in enumerate(written)}
    return {name: float(x) for name, x in named.items() if _is_number(x) and abs(x) < 1e300}


def _codes(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _codes(constant)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | np.integer | np.floating) and not isinstance(value, bool)


def _is_object(value: object) -> bool:
    kind = type(value)
    own = kind.__module__.partition(".")[0] not in ("builtins", "numpy", "random", "banditlab")
    return own and not callable(value) and (hasattr(value, "__dict__") or "__slots__" in vars(kind))


def _attributes(owner: Any) -> dict[str, Any]:
    found = {}
    for kind in reversed(type(owner).__mro__[:-1]):
        for name, value in vars(kind).items():
            if not name.startswith("__") and not callable(value):
                slot = isinstance(value, types.MemberDescriptorType)
                found[name] = getattr(owner, name, None) if slot else value
    return found | getattr(owner, "__dict__", {})


def _tables(named: dict[str, Any], arms: int, depth: int) -> Iterator[tuple[str, Reals]]:
    for name, value in named.items():
        if isinstance(value, np.ndarray):
            if value.size == arms and value.dtype.kind in "iuf":
                yield name, value.astype(float).ravel()
        elif isinstance(value, dict | list | tuple):
            if isinstance(value, dict) and all(key in range(arms) for key in value):
                value = [value.get(arm, 0) for arm in range(arms)]
            if isinstance(value, dict) or len(value) != arms:
                continue
            if all(map(_is_number, value)):
                yield name, np.array(value, float)
            elif depth and all(map(_is_object, value)):
                each = list(map(_attributes, value))
                fields = {f"{name}.{key}": [item.get(key) for item in each] for key in each[0]}
                yield from _tables(fields, arms, depth - 1)
        elif depth and not _is_number(value) and _is_object(value):
            inner = {f"{name}.{key}": item for key, item in _attributes(value).items()}
            yield from _tables(inner, arms, depth - 1)
