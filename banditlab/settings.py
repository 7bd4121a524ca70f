"""Declared parameters. Forms, files, error messages and docs all follow from these."""

import difflib
import functools
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, get_args, get_origin

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from .errors import InputError
from .text.escapes import printable, with_backslashes
from .text.typed import looks_listed, parse_number, parse_numbers, plain_name, quoted, refuse_dotted
from .text.words import counted

LARGEST_VALUE = 1_000_000
#: The square of any value over any other must fit in a float.
SMALLEST_VALUE = 1e-100
ValueType = Literal["whole", "real", "reals", "flag", "choice", "text", "tables"]
#: One number for all arms, or one for each.
PerArm = float | tuple[float, ...]


@dataclass(frozen=True)
class Parameter:
    """One value that a user can set."""

    title: str
    description: str
    symbol: str = ""
    minimum: float = -LARGEST_VALUE
    maximum: float = LARGEST_VALUE
    #: The minimum itself is not allowed.
    exclusive: bool = False
    #: What leaving the value out means; empty where it cannot be left out.
    automatic: str = ""
    #: Works that value out from a problem's `Conditions`.
    follows: Callable[[Any], Any] | None = None
    #: The range worth exploring, for sliders and sweeps.
    typical: tuple[float, float] | None = None
    logarithmic: bool = False
    advanced: bool = False
    #: Text for a figure, in which "\beta" is meant as it was typed.
    lettering: bool = False
    #: Reads a list of tables, from a file or as it is typed on one line.
    reader: Callable[[Any], Any] | None = None
    # The rest is read from the field that declares the parameter.
    name: str = ""
    type: ValueType = "real"
    per_arm: bool = False
    choices: tuple[str, ...] = ()
    default: Any = None

    @property
    def allowed(self) -> str:
        """What may be given, in words."""
        digits = ".0f" if self.type == "whole" else ".12g"
        low, high = f"{self.minimum:{digits}}", f"{self.maximum:{digits}}"
        span = f"above {low} and at most {high}" if self.exclusive else f"from {low} to {high}"
        return {
            "whole": f"a whole number {span}",
            "real": f"a number {span}" + ", or one for each arm" * self.per_arm,
            "reals": f"a list of numbers {span}",
            "flag": "true or false",
            "choice": "one of " + ", ".join(self.choices),
            "text": "text",
            "tables": "a list of tables",
        }[self.type]

    def read(self, given: Any) -> Any:
        """The value that `given` stands for, whether typed as text or passed as a number."""
        if isinstance(given, np.ndarray | np.generic):
            given = given.tolist()
        blank = given is None or (isinstance(given, str) and not given.strip())
        if blank and self.automatic:
            return None
        if self.reader:
            return self.reader(given)
        if self.type in ("whole", "real") and not (self.per_arm and self._is_list(given)):
            return self._number(given)
        if self.type == "reals" or self.per_arm:
            numbers = parse_numbers(given) if isinstance(given, str) else given
            if isinstance(numbers, list | tuple):
                return tuple(self._number(number) for number in numbers)
        elif self.type == "text" and isinstance(given, str | int | float):
            return printable(with_backslashes(str(given)) if self.lettering else str(given))
        elif self.type == "choice" and plain_name(str(given)) in self.choices:
            return plain_name(given)
        elif self.type == "flag" and (word := plain_name(str(given))) in _FLAGS:
            return _FLAGS[word]
        raise self._refusal(given)

    def _is_list(self, given: Any) -> bool:
        """Text that can be one number is one: ``0,5`` is a half."""
        if isinstance(given, str) and looks_listed(given):
            try:
                self._number(given)
            except InputError:
                return True
        return isinstance(given, list | tuple)

    def _number(self, given: Any) -> float:
        whole, value = self.type == "whole", given
        if isinstance(given, str):
            try:
                value = parse_number(given, whole=whole, percent=self.maximum == 1)
            except InputError as error:
                raise InputError(f"{error}; it must be {self.allowed}") from None
        elif whole:
            refuse_dotted(given)
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not self.minimum <= value <= self.maximum
            or (self.exclusive and value == self.minimum)
            or (whole and value != int(value))
        ):
            raise self._refusal(given)
        if 0 < abs(value) < SMALLEST_VALUE:
            raise InputError(
                f"{quoted(str(given))} is too near 0 to compute with: the limit is {SMALLEST_VALUE}"
            )
        return int(value) if whole else float(value)

    def _refusal(self, given: Any) -> InputError:
        return InputError(f"must be {self.allowed}, not {quoted(str(given))}")


_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def parameter(default: Any, title: str, description: str, **details: Any) -> Any:
    """Declare a field of a `Settings` class; `details` are attributes of `Parameter`."""
    field: Any = Field(default)
    field.metadata.append(Parameter(title, description, default=default, **details))
    return field


class FieldError(InputError):
    """A wrong value, and the way to it: ``("agents", 1, "epsilon")``."""

    def __init__(self, path: tuple[str | int, ...], problem: str) -> None:
        self.path, self.problem = path, problem
        place = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in path)
        super().__init__(f"{place.lstrip('.')}: {problem}" if path else problem)

    def under(self, *path: str | int) -> Self:
        return type(self)((*path, *self.path), self.problem)


class UnknownKeyError(FieldError):
    """The last part of the path is no key of its table."""


@contextmanager
def within(*path: str | int) -> Iterator[None]:
    """Place any complaint about a value under `path`."""
    try:
        yield
    except FieldError as error:
        raise error.under(*path) from None
    except InputError as error:
        raise FieldError(path, str(error)) from None


class Settings(BaseModel):
    """A frozen, validated value. Building one from bad input raises `FieldError`."""

    # Schemas are built on first use, which keeps start-up quick.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def __init__(self, /, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise _first_mistake(error) from None

    @classmethod
    @functools.cache
    def parameters(cls) -> Mapping[str, Parameter]:
        """The declared parameters by name, in the order of their fields."""
        return {
            name: replace(declared, name=name, **_value_type(field.annotation))
            for name, field in cls.model_fields.items()
            for declared in field.metadata
            if isinstance(declared, Parameter)
        }

    def unused(self) -> frozenset[str]:
        """Parameters that have no effect, given the others. Forms hide them; files omit them."""
        return frozenset()

    def miscount(self, arms: int) -> FieldError | None:
        """The complaint about a list that should have one value for each of these arms."""
        for name, declared in self.parameters().items():
            values = getattr(self, name)
            listed = declared.per_arm and isinstance(values, tuple) and name not in self.unused()
            if listed and len(values) != arms:
                advice = "give one for each arm, or a single number for all"
                return FieldError((name,), f"{lists(values, arms)}: {advice}")
        return None

    def edit(self, /, **changes: Any) -> Self:
        """A validated copy with some values changed."""
        return type(self)(**{**dict(self), **changes})

    def as_table(self) -> dict[str, Any]:
        """Plain data for a file. Automatic values stay left out, to go on following the problem."""
        unused = self.unused()
        return {
            name: _plain(value) for name, value in self if value is not None and name not in unused
        }

    @model_validator(mode="before")
    @classmethod
    def _read_as_typed(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        values: dict[str, Any] = {}
        for key, value in given.items():
            name = field_name(key)
            if name not in cls.model_fields:
                raise UnknownKeyError((key,), unknown("key", name, list(cls.model_fields)))
            if name in values:
                raise FieldError((key,), "is given twice")
            declared = cls.parameters().get(name)
            with within(name):
                values[name] = declared.read(value) if declared else value
        return values


def lists(values: tuple[float, ...], arms: int) -> str:
    return f"lists {counted(len(values), 'number')}, but there are {arms} arms"


def field_name(key: str) -> str:
    """The field that a key means, however it was capitalised or hyphenated."""
    return plain_name(str(key)).replace("-", "_")


def unknown(what: str, name: str, allowed: list[str]) -> str:
    """Say that `name` is not among the `allowed`, with a guess at what was meant."""
    guess = "".join(
        f" (did you mean {near}?)" for near in difflib.get_close_matches(name, allowed, 1)
    )
    return f"unknown {what} {quoted(name)}{guess}; allowed: {', '.join(allowed)}"


def choose_class(
    classes: Mapping[str, type[Settings]], key: str, given: Any, default: str | None = None
) -> Any:
    """Build the one of `classes` that the table's `key` names."""
    if isinstance(given, Settings):
        return given
    if not isinstance(given, dict):
        name = given if isinstance(given, str) and given in classes else next(iter(classes))
        raise FieldError((), f'must be a table with the key {key}, such as {key} = "{name}"')
    named = next((value for name, value in given.items() if field_name(name) == key), default)
    if named is None:
        raise FieldError((key,), f"is missing; allowed: {', '.join(classes)}")
    if (chosen := classes.get(plain_name(str(named)))) is None:
        raise FieldError((key,), unknown("name", str(named), list(classes)))
    return chosen(**{str(name): value for name, value in given.items() if field_name(name) != key})


def _first_mistake(error: ValidationError) -> FieldError:
    mistake = error.errors()[0]
    cause = mistake.get("ctx", {}).get("error")
    if isinstance(cause, FieldError):
        return cause.under(*mistake["loc"])
    wording = {
        "missing": "is missing",
        "tuple_type": "must be a list; in a file, head each of its tables with [[two brackets]]",
        "model_type": "must be a table",
    }
    return FieldError(mistake["loc"], str(cause or wording.get(mistake["type"], mistake["msg"])))


def _value_type(annotation: Any) -> dict[str, Any]:
    if {float, tuple[float, ...]} <= set(get_args(annotation)):
        return {"type": "real", "per_arm": True}
    if type(None) in get_args(annotation):
        annotation = get_args(annotation)[0]
    if get_origin(annotation) is Literal:
        return {"type": "choice", "choices": get_args(annotation)}
    if get_origin(annotation) is tuple and issubclass(get_args(annotation)[0], Settings):
        return {"type": "tables"}
    names = {int: "whole", float: "real", tuple: "reals", bool: "flag", str: "text"}
    return {"type": names[get_origin(annotation) or annotation]}


def _plain(value: Any) -> Any:
    if isinstance(value, Settings):
        return value.as_table()
    return [_plain(item) for item in value] if isinstance(value, tuple) else value
