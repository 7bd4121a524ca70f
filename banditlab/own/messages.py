"""What passes between BanditLab and a child process."""

import io
import marshal
import pickle
import random
import types
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ..numerics.arrays import Indices, Reals
from .interface import Wishes

#: How many characters of what the code prints are kept.
MOST_PRINTED = 4000
#: Importing a large library takes longer than any one call should.
LOADING_ALLOWANCE = 4

Frame = tuple[str, int]


@dataclass(frozen=True)
class Program:
    """The code to run: a file's text as it was read, or a class from a notebook or script."""

    filename: str
    class_name: str | None
    text: str = ""
    pickled: bytes = b""
    wishes: Wishes = field(default_factory=Wishes)
    #: The folder that it runs in, if not BanditLab's own.
    workplace: str = ""
    #: Whether a pickled class asks for the context.
    sees_context: bool = False


class Failure(NamedTuple):
    """Why a request could not be met."""

    message: str
    #: File names and lines, innermost last.
    frames: tuple[Frame, ...] = ()
    #: The step that the checker's runs had reached; 0 while they were being set up.
    step: int = 0
    #: The process has gone with it.
    fatal: bool = False
    #: The code is no worse for this, but cannot be run here.
    unsuited: bool = False


def timeout(seconds: float, frames: tuple[Frame, ...]) -> Failure:
    message = f"It was stopped after {seconds:g} s without an answer. Is there an endless loop?"
    return Failure(message, frames, fatal=True)


class Played(NamedTuple):
    """What fresh agents did when left to play."""

    #: ``(step, run)``
    choices: Indices
    #: What the first runs kept for each arm before each step, by name: ``(arm, step, run)``.
    tables: dict[str, Reals]
    #: The same for all runs before their first step: ``(arm, run)``.
    starts: dict[str, Reals]
    #: The single numbers in the first agent and its code, at the start and at the end.
    numbers: dict[str, float]
    final_numbers: dict[str, float]
    #: A table that an agent made afterwards did not get afresh.
    shared: str | None
    seconds: float


def _global_generators() -> dict[str, Any]:
    return {"random": random.random.__self__, "numpy": np.random.rand.__self__}  # type: ignore[attr-defined]


def pack_class(agent_class: type) -> bytes:
    """The class by value. A name like ``from random import choice`` stays tied to its module."""
    import cloudpickle

    names = {id(generator): name for name, generator in _global_generators().items()}

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, value: object) -> str | None:
            return names.get(id(value))

        def reducer_override(self, value: object) -> Any:
            if isinstance(value, types.CodeType):  # keeps the file name, for error messages
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    Pickler(packed := io.BytesIO()).dump(agent_class)
    return packed.getvalue()


def unpack_class(packed: bytes) -> type:
    """A new copy of the class, with globals of its own."""
    import cloudpickle

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: str) -> Any:
            return _global_generators()[name]

    cloudpickle.cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID.clear()  # or it reuses the last copy
    agent_class: type = Unpickler(io.BytesIO(packed)).load()
    return agent_class
