"""The agent of kind "python": a class in a student's file, or in a notebook."""

import contextlib
import inspect
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Self, cast

from pydantic import PrivateAttr, model_validator

from ..agents.base import Agent, Learner, Title
from ..errors import InputError
from ..io import linked_files
from ..io.paths import unquoted
from ..numerics.dice import Dice
from ..problems import Conditions
from ..settings import FieldError, field_name, parameter
from ..text.words import brief
from . import consent
from .arguments import Argument, argument, key_of, with_arguments
from .explanations import OwnNarrator
from .faults import Prints
from .interface import Interface, Wishes, methods_of, read_interface
from .messages import Program, pack_class
from .names import usual
from .outline import SUFFIXES, defines, outlined_interface, read_code


@dataclass
class _Held:
    """What an agent carries besides its settings. It takes no part in comparisons."""

    #: None until it is pinned: till then, it reads its file anew each time that it starts.
    program: Program | None = field(default=None, compare=False)
    prints: Prints = field(default_factory=Prints, compare=False)


class PythonAgent(Agent):
    kind = "python"
    name = "Your agent"
    idea = "Your own class, run in a separate process."
    narrator = OwnNarrator()
    slow = True
    #: The class's own arguments, by their keys. Each set of them has a subclass of this.
    arguments: ClassVar[dict[str, Argument]] = {}

    file: str = parameter("", "File", "The Python file that holds the class.")
    class_name: str | None = parameter(
        None, "Class", "Which class, if the file holds several.", automatic="the only one"
    )
    choose_method: str | None = parameter(
        None, "Chooses", "The method that returns an arm.", automatic="by its name", advanced=True
    )
    update_method: str | None = parameter(
        None, "Learns", "The method that takes a reward.", automatic="by its name", advanced=True
    )
    _held: _Held = PrivateAttr(default_factory=_Held)

    def __new__(cls, /, **values: Any) -> Self:
        """Its file, which is only read here, decides which parameters it has."""
        if values and cls is PythonAgent:
            given = {field_name(key): value for key, value in values.items()}
            cls = with_arguments(PythonAgent, _arguments(_outline(given), given))
        return super().__new__(cls)

    @property
    def wishes(self) -> Wishes:
        given = []
        for key, each in self.arguments.items():
            if key in self._unset:
                continue
            value = getattr(self, key)
            # A count must stay whole, but a first estimate not: np.full(arms, 5) holds integers.
            count = type(each.default) is not float and usual(each.name)[0] is ...
            whole = count and isinstance(value, float) and value.is_integer()
            given.append((each.name, int(value) if whole else value))
        return Wishes(self.choose_method, self.update_method, tuple(given))

    @property
    def taken_as(self) -> str:
        """What will be taken for what, as far as reading the file shows."""
        interface = _outline(dict(self))
        return interface.told(self.wishes) if interface else ""

    @property
    def sees_context(self) -> bool:
        if interface := _outline(dict(self)):
            return interface.sees_context
        with contextlib.suppress(InputError, OSError, ValueError):
            return defines(read_code(Path(self.file)), "see")  # as a batch class may
        return False

    def automatic(self, conditions: Conditions) -> dict[str, Any]:
        return {key: a.default for key, a in self.arguments.items() if a.default is not ...}

    def as_table(self) -> dict[str, Any]:
        return {key: value for key, value in super().as_table().items() if key not in self._unset}

    @property
    def _unset(self) -> set[str]:
        """Arguments that are left to the code. They go with it, if it ceases to have them."""
        return {
            key
            for key, each in self.arguments.items()
            if getattr(self, key) is (each.default if each.type is bool else None)
        }

    def edit(self, /, **changes: Any) -> Self:
        """It reads its file's arguments again, unless only their values change."""
        values = {key: value for key, value in self if key not in self._unset} | changes
        retuned = changes.keys() <= self.arguments.keys()
        edited = cast(Self, (type(self) if changes and retuned else PythonAgent)(**values))
        if self._held.program and retuned:
            edited._held = _Held(replace(self._held.program, wishes=edited.wishes))
        return edited

    @property
    def paths(self) -> tuple[Path, ...]:
        return (Path(self.file),) if self.file else ()

    @property
    def printed(self) -> str:
        """The first things that its code has printed."""
        return str(self._held.prints)

    @property
    def outdated(self) -> bool:
        try:
            return self._held.program is None or self._held.program != self._read()
        except InputError:
            return True

    def program(self) -> Program:
        """The code to run: the only way to it, and closed without consent."""
        return self._held.program or self._read()

    def pinned(self, *, afresh: bool = False) -> Self:
        if self._held.program and not afresh:
            return self
        pinned = self.model_copy()
        pinned._held = _Held(self._read())
        return pinned

    def expecting(self, name: str) -> Self:
        """A sweep must open though the code is changed, broken or gone. Running it says so."""
        lost = self.file and field_name(name) not in self.parameters()
        return self.edit(**{name: None}) if lost else self

    def set_apart(self, folder: Path, like: str) -> Self:
        """Pinned, and run in `folder`. Of several classes, it is the one whose name is `like`."""
        apart, program = self.model_copy(), self.program()
        wishes = replace(program.wishes, like=like)
        apart._held = _Held(replace(program, workplace=str(folder), wishes=wishes))
        return apart

    def start(self, conditions: Conditions, runs: int, dice: Dice) -> Learner:
        from .learner import OwnLearner

        if not self._held.program:  # earlier prints came from another text, or another game
            self._held.prints = Prints()
        seed = int(dice.bits.random_raw())
        return OwnLearner(self.program(), self._held.prints, conditions, runs, seed)

    def title(self, *conditions: Conditions, varying: str = "") -> Title:
        details = []
        for key, each in self.arguments.items():
            value = each.default if key in self._unset else getattr(self, key)
            if key == varying:
                details.append(f"varying {each.name}")
            elif each.assumed or key not in self._unset:
                details.append(f"{each.name} = {brief(value) if each.type is float else value}")
        name = self.class_name or Path(self.file).stem
        return Title(self.label) if self.label else self._titled(name, details, conditions)

    def _read(self) -> Program:
        consent.require(self.paths)
        return Program(self.file, self.class_name, read_code(Path(self.file)), wishes=self.wishes)

    @model_validator(mode="after")
    def _check_file(self) -> Self:
        if not unquoted(self.file).lower().endswith(SUFFIXES) or "\0" in self.file:
            rule = "must be the path of a Python file, ending in .py or .ipynb"
            raise FieldError(("file",), rule)
        self.__dict__["file"] = linked_files.absolute(self.file, Path.cwd())
        self.__dict__["class_name"] = self.class_name and self.class_name.strip()
        return self


class ClassAgent(PythonAgent):
    """A class that this very process holds, which needs no further consent."""

    @classmethod
    def of(cls, agent_class: type, label: str | None = None) -> Self:
        functions = inspect.getmembers(agent_class, inspect.isfunction)
        filename = functions[-1][1].__code__.co_filename if functions else ""
        interface = None
        with contextlib.suppress(InputError):  # the child says what is missing
            if not issubclass(agent_class, Learner):
                interface = read_interface("", methods_of(agent_class), Wishes())
        see = getattr(agent_class, "see", Learner.see)
        sees = interface.sees_context if interface else see is not Learner.see
        try:
            packed = pack_class(agent_class)
        except Exception as error:
            raise InputError(
                f"{agent_class.__name__} uses something that cannot be sent to another process "
                f"({error}): put the class in a .py file"
            ) from None
        made = with_arguments(cls, _arguments(interface, {}))
        agent: Self = made(class_name=agent_class.__name__, label=label)
        agent._held = _Held(Program(filename, agent_class.__name__, "", packed, sees_context=sees))
        return agent

    def edit(self, /, **changes: Any) -> Self:
        edited = type(self)(**{**dict(self), **changes})
        edited._held = _Held(replace(self._read(), wishes=edited.wishes))
        return edited

    @property
    def sees_context(self) -> bool:
        return self._read().sees_context

    def _read(self) -> Program:
        assert self._held.program
        return self._held.program

    @model_validator(mode="after")
    def _check_file(self) -> Self:
        return self


def own_agent(
    source: type | str | Path,
    class_name: str | None = None,
    label: str | None = None,
    **settings: Any,
) -> PythonAgent:
    """An agent from a class or a Python file. Naming the file here is consent to run it."""
    if isinstance(source, type):
        return ClassAgent.of(source, label).edit(**settings)
    file = str(refuse_instance(source))
    agent = PythonAgent(file=file, class_name=class_name, label=label, **settings)
    consent.allow(*agent.paths)
    return agent


def _outline(given: dict[str, Any]) -> Interface | None:
    file, name, *methods = (
        str(given.get(key) or "").strip() or None
        for key in ("file", "class_name", "choose_method", "update_method")
    )
    with contextlib.suppress(InputError, OSError, ValueError):  # running it says what is wrong
        if file and file.lower().endswith(SUFFIXES) and Path(file).is_file():
            return outlined_interface(read_code(Path(file)), name, Wishes(methods[0], methods[1]))
    return None


def _arguments(interface: Interface | None, given: dict[str, Any]) -> tuple[Argument, ...]:
    """Those in the code, and any others that are `given`: work must open after the code changes."""
    settings, assumed = (interface.settings, interface.assumed) if interface else ({}, [])
    found = (argument(n, x, assumed=n in assumed and x is not ...) for n, x in settings.items())
    arguments = {key_of(each.name, PythonAgent): each for each in found if each}
    for key, value in given.items():
        if key not in arguments and key.isidentifier() and key_of(key, PythonAgent) == key:
            kind = type(value) if isinstance(value, bool | str) else float
            arguments[key] = Argument(key, kind, not value if kind is bool else ...)
    return tuple(arguments.values())


def refuse_instance(given: Any) -> Any:
    """Each run needs an object of its own, so one that is already made is no use."""
    if hasattr(given, "choose") and not isinstance(given, type):
        name = type(given).__name__
        raise InputError(f"give the class itself: {name}, not {name}(…)")
    return given


def python_files(agents: Iterable[Agent]) -> list[Path]:
    return [path for agent in agents for path in agent.paths]
