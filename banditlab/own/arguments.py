"""The arguments of a student's class as declared parameters, for forms, files and sweeps."""

import functools
from typing import Any, NamedTuple

from pydantic import create_model

from ..settings import Settings, field_name, parameter
from .names import usual


class Argument(NamedTuple):
    """`default` is `...` where it is unknown; `assumed` says that it is not the code's own."""

    name: str
    type: type
    default: Any = ...
    assumed: bool = False


def argument(name: str, default: Any, *, assumed: bool = False) -> Argument | None:
    """None for one that a form cannot hold, such as a list or a function."""
    if isinstance(default, bool | str):
        return Argument(name, type(default), default, assumed)
    if isinstance(default, int | float):
        return Argument(name, float, default, assumed)
    return Argument(name, float) if any(default is d for d in (..., None, NotImplemented)) else None


def key_of(name: str, base: type[Settings]) -> str:
    """What files call the argument: its name, unless that means something else already."""
    key = field_name(name).strip("_")
    return f"{key}_argument" if hasattr(base, key) or key in base.model_fields else key


@functools.cache
def with_arguments(base: type[Settings], arguments: tuple[Argument, ...]) -> Any:
    """A subclass of `base` that has a field for each argument."""
    if not arguments:
        return base
    fields: dict[str, Any] = {key_of(each.name, base): _field(each) for each in arguments}
    made: Any = create_model(base.__name__, __base__=base, __module__=base.__module__, **fields)
    made.arguments = {key_of(each.name, base): each for each in arguments}
    return made


def _field(each: Argument) -> tuple[Any, Any]:
    _, low, high = usual(each.name)
    number = each.type is float and each.default is not ...
    if number and not (low < high and low <= each.default <= high):
        low, high = sorted((0, 1 if 0 <= each.default < 1 else 4 * each.default))
    kind = each.type
    details: dict[str, Any] = {"symbol": each.name, "typical": (low, high) if low < high else None}
    if number and type(each.default) is int and each.default > 2 and usual(each.name)[0] is ...:
        kind = int
    if kind is bool:
        return bool, parameter(each.default, each.name, "An argument of your class.")
    return kind | None, parameter(
        None, each.name, "An argument of your class.", automatic="as in the code", **details
    )
