"""All that a class has handed in, sorted into what counts and what is set aside."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Literal, NamedTuple, Self

from ..errors import InputError
from ..play.setup import Setup
from ..play.storage.codes import code_of, read_code
from ..settings import Settings, parameter, within
from .finding import MOST_ENTRIES, Entry
from .result_codes import Result

Kind = Literal["damaged", "repeated", "from another challenge"]
#: So many students at once on another challenge are no stragglers, but the next class.
NEXT_CLASS = 5


class SetAside(NamedTuple):
    kind: Kind
    entry: Entry
    reason: str


class _Entry(Settings):
    source: str = parameter("", "Source", "")
    code: str = parameter("", "Result code", "")
    fault: str = parameter("", "Fault", "")


class _File(Settings):
    challenge: str = parameter("", "Challenge code", "")
    results: tuple[_Entry, ...] = ()


@dataclass(frozen=True)
class Classroom:
    entries: tuple[Entry, ...] = ()
    #: The challenge to show. Unless one is chosen, it is the one that most have played.
    chosen: Setup | None = None

    @classmethod
    def from_table(cls, table: dict[str, Any]) -> Self:
        file = _File(**table)
        with within("challenge"):
            chosen = read_code(file.challenge) if file.challenge else None
        return cls(chosen=chosen).added(Entry(e.source, e.code, e.fault) for e in file.results)

    def as_table(self) -> dict[str, Any]:
        rows = ({"source": e.source, "code": e.code, "fault": e.fault} for e in self.entries)
        results = [{key: text for key, text in row.items() if text} for row in rows]
        return ({"challenge": code_of(self.chosen)} if self.chosen else {}) | {"results": results}

    def added(self, entries: Iterable[Entry]) -> Self:
        """A chat or a form is copied whole as it grows, so what is here already is passed over."""
        given, every = list(islice(entries, MOST_ENTRIES + 1)), list(self.entries)
        known = Counter(map(_identity, every))
        for entry in given:
            known[identity := _identity(entry)] -= 1
            if known[identity] < 0:
                every.append(entry)
        if len(every) > MOST_ENTRIES:
            raise InputError(f"A class holds at most {MOST_ENTRIES:,} codes, so none was added")
        return replace(self, entries=tuple(every))

    def next_class(self, new: tuple[Entry, ...]) -> "Classroom | None":
        """The class that `new` entries start, if they are for another challenge than this one.

        It takes along its own students who came early, and were set aside here.
        """
        newcomers = Classroom(new)
        if not (self.setup and newcomers.setup) or len(newcomers.students) < NEXT_CLASS:
            return None
        if _machine(self.setup) in newcomers._groups:
            return None
        early = self._groups.get(_machine(newcomers.setup))
        return Classroom((*(early.entries if early else ()), *new), newcomers.setup)

    @property
    def challenges(self) -> list[tuple[Setup, int]]:
        """Each with its number of students; the one on show comes first."""
        return [(group.setup, len(group.students)) for group in self._groups.values()]

    @property
    def setup(self) -> Setup | None:
        return self.students[0].setup if self.students else None

    @property
    def students(self) -> list[Result]:
        return next((group.students for group in self._groups.values()), [])

    @cached_property
    def set_aside(self) -> list[SetAside]:
        found = [
            SetAside("damaged", e, e.result) for e in self.entries if isinstance(e.result, str)
        ]
        groups = list(self._groups.values())
        found += groups[0].repeats if groups else []
        for group in groups[1:]:
            reason = f"It is for {code_of(group.setup)}, with seed {group.setup.seed}"
            found += [SetAside("from another challenge", entry, reason) for entry in group.entries]
        return found

    @property
    def set_aside_told(self) -> str:
        kinds = Counter(one.kind for one in self.set_aside)
        return ", ".join(f"{count} {kind}" for kind, count in kinds.items())

    @cached_property
    def _groups(self) -> dict[Hashable, "_Group"]:
        """By machine, with the one on show first."""
        groups: dict[Hashable, list[tuple[Entry, Result]]] = {}
        for entry in self.entries:
            if isinstance(result := entry.result, Result):
                groups.setdefault(_machine(result.setup), []).append((entry, result))
        sifted = {machine: _Group(handed) for machine, handed in groups.items()}
        wanted = self.chosen and _machine(self.chosen)
        order = sorted(sifted, key=lambda key: (key != wanted, -len(sifted[key].students)))
        return {key: sifted[key] for key in order}


class _Group:
    """One challenge's results. Two students may share a name, or make the very same pulls."""

    def __init__(self, handed: list[tuple[Entry, Result]]) -> None:
        self.entries = [entry for entry, _ in handed]
        self.students: list[Result] = []
        self.repeats: list[SetAside] = []
        known: dict[Hashable, int] = {}
        for entry, result in sorted(handed, key=lambda pair: "restart" in pair[1].aids):
            who = [result.tag, *[result.name.casefold()] * bool(result.name)]
            games = [(one, result.pulls) for one in who]
            if (same := next((known[key] for key in games if key in known), None)) is not None:
                self._repeat(entry, same, "The same game as student {}")
                if not self.students[same].name:  # it was copied before the name was typed
                    self.students[same] = replace(self.students[same], name=result.name)
            elif "restart" in result.aids and who[-1] in known:
                self._repeat(entry, known[who[-1]], "A later game of student {}; the first counts")
            else:
                for key in (*who, *games):
                    known.setdefault(key, len(self.students))
                self.students.append(result)
        self.setup = self.students[0].setup

    def _repeat(self, entry: Entry, student: int, reason: str) -> None:
        self.repeats.append(SetAside("repeated", entry, reason.format(student + 1)))


def _identity(entry: Entry) -> Hashable:
    """Without a code, it is known by its place in a file, or in any paste."""
    return entry.code or (re.sub(r"^paste \d+", "", entry.source), entry.fault)


def _machine(setup: Setup) -> Hashable:
    """Games compare if their rewards do, whatever their agents."""
    return setup.story, setup.seed, setup.budget, setup.problem, setup.luck_by_step
