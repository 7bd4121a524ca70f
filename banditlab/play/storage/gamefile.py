"""Games as tables for files. Arms and steps are counted from 1 there."""

import itertools
import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from ...agents.base import Phase
from ...any_agent import AnyAgent
from ...errors import InputError
from ...settings import FieldError, Settings, parameter, within
from ...text.typed import quoted
from ..game import AgentHistory, Aid, Drag, Game
from ..machine import Machine
from ..recorded_draws import Record
from ..setup import Setup
from ..track import Change
from .codes import code_of, read_code
from .packing import checksum, pack, unpack

_MOST_DRAWS_A_STEP = 100


def _text(title: str) -> Any:
    return parameter("", title, "")


def _whole(title: str, least: int) -> Any:
    return parameter(least, title, "", minimum=least)


class _Machine(Settings):
    #: Ties the tables to the set-up that they were made for.
    made_for: str = _text("Made for")
    means: str = _text("Means")
    benchmark: str = _text("Benchmark")
    luck: str = _text("Luck")
    contexts: str = _text("Contexts")
    weights: str = _text("Weights")


class _Record(Settings):
    arms: str = _text("Arms")
    lengths: str = _text("Draws at each step")
    draws: str = _text("Draws")


class _Change(Settings):
    step: int = _whole("Step", 1)
    arm: int | None = parameter(None, "Arm", "", minimum=1, automatic="its own choice")
    agent: AnyAgent | None = None


class _AgentHistory(Settings):
    changes: tuple[_Change, ...] = ()
    line: _Record = Field(default_factory=_Record)
    first_line: _Record | None = None


class _Drag(Settings):
    step: int = _whole("Step", 0)
    pulls: int = _whole("Pulls", 0)
    arm: int = _whole("Arm", 1)
    mean: float = parameter(0.0, "Mean", "")


class _File(Settings):
    checksum: str = _text("Checksum")
    code: str = _text("Challenge code")
    pulls: str = _text("Your pulls")
    revealed: bool = parameter(False, "Revealed", "")
    aids: tuple[Aid, ...] | None = None
    step: int = _whole("Step", 0)
    phase: Literal["score", "choose", "reward", "update"] = parameter("update", "Phase", "")
    shown: int = parameter(1, "Agent shown", "0 is all of them.", minimum=0)
    setup: Setup | None = None
    machine: _Machine | None = None
    drags: tuple[_Drag, ...] = ()
    played: tuple[_AgentHistory, ...] = ()


def table_of(game: Game) -> dict[str, Any]:
    """A challenge's set-up is written as its code, so that typed means cannot be read off."""
    setup, machine = game.setup, game.original
    table = {
        **({"code": code_of(setup)} if setup.challenge else {"setup": setup.as_table()}),
        "pulls": _listed(game.pulls),
        "revealed": game.peeked,
        "aids": sorted(game.aids),
        "step": game.step,
        "phase": game.phase.name.lower(),
        "shown": 0 if game.shown is None else game.shown + 1,
        "drags": [
            {"step": d.step, "pulls": d.pulls, "arm": d.arm + 1, "mean": setup.words.shown(d.mean)}
            for d in game.drags
        ],
        "machine": {"made_for": _fingerprint(setup)}
        | {name: pack(getattr(machine, name)) for name in _shapes(setup)},
        "played": [_history_table(history, bool(game.drags)) for history in game.histories],
    }
    table = {key: value for key, value in table.items() if value != [] or key == "aids"}
    return {"checksum": checksum(table), **table}


def read_game(table: dict[str, Any]) -> Game:
    """Raises `InputError`, naming the field, unless the whole table makes sense."""
    file = _File(**table)
    if bool(file.code) == bool(file.setup):
        raise InputError("a game needs either a [setup] or a challenge code, and not both")
    with within("code"):
        setup = file.setup or read_code(file.code)
    with within("machine"):
        machine = _read_machine(file.machine, setup) if file.machine else Machine.of(setup)
    if file.played and len(file.played) != len(setup.agents):
        raise FieldError(("played",), f"must have one table for each of {len(setup.agents)} agents")
    with within("pulls"):
        pulls = _read_arms(file.pulls, setup)
    histories, drags = [], []
    for number, history in enumerate(file.played or (_AgentHistory(),) * len(setup.agents)):
        with within("played", number):
            histories.append(_read_history(history, setup, number))
    for number, drag in enumerate(file.drags):
        with within("drags", number):
            drags.append(_read_drag(drag, setup, machine, len(pulls)))
    shown = _at_most("shown", file.shown, len(histories))
    game = replace(
        Game(setup, machine, tuple(histories), pulls, tuple(drags), file.revealed),
        step=_at_most("step", file.step, setup.budget),
        phase=Phase[file.phase.upper()] if file.step else Phase.UPDATE,
        shown=shown - 1 if shown else None,
        aids=_evident_aids(file, setup) if file.aids is None else frozenset(file.aids),
    )
    # Last, because any other complaint says more about what is wrong.
    if file.checksum and file.checksum.casefold() != checksum(table):
        raise InputError(
            "checksum: does not match, so the file was cut short, damaged or edited. "
            "If you edited it, delete the checksum line"
        )
    return game


def _evident_aids(file: _File, setup: Setup) -> frozenset[Aid]:
    """For a file that lists none: outside a challenge, the agents played in plain sight."""
    signs: dict[Aid, object] = {"rivals": file.step and not setup.challenge, "truth": file.revealed}
    return frozenset(aid for aid, sign in signs.items() if sign)


def _fingerprint(setup: Setup) -> str:
    """Defaults are left out, so that a later version's new parameters do not change it."""
    problem = setup.problem.model_dump(exclude_defaults=True, exclude=set(setup.problem.unused()))
    facts = json.dumps([setup.story, setup.seed, setup.problem.rewards, problem], sort_keys=True)
    return f"{zlib.crc32(facts.encode()):08x}"


def _listed(arms: Sequence[int]) -> str:
    return " ".join(str(arm + 1) for arm in arms)


def _history_table(history: AgentHistory, dragged: bool) -> dict[str, Any]:
    table: dict[str, Any] = {"line": _record_table(history.record)}
    if history.changes:
        table["changes"] = [
            _Change(step=c.t, arm=None if c.arm is None else c.arm + 1, agent=c.agent).as_table()
            for c in history.changes
        ]
    if history.changes or dragged:
        table["first_line"] = _record_table(history.first)
    return table


def _record_table(record: Record) -> dict[str, str]:
    return {
        "arms": _listed(record.arms),
        "lengths": pack([len(draws) for draws in record.draws]),
        "draws": pack(list(itertools.chain.from_iterable(record.draws))),
    }


def _read_machine(stored: _Machine, setup: Setup) -> Machine:
    if stored.made_for != _fingerprint(setup):
        raise InputError("was made for another set-up: undo the edit, or keep only [setup]")
    tables = {}
    for name, shape in _shapes(setup).items():
        with within(name):
            tables[name] = unpack(getattr(stored, name), int(np.prod(shape))).reshape(shape)
    return Machine(setup.for_engine(setup.problem), by_step=setup.luck_by_step, **tables)


def _shapes(setup: Setup) -> dict[str, tuple[int, ...]]:
    """The tables that its machine has."""
    steps, arms, features = setup.budget, setup.problem.arms, setup.problem.context_size
    lines = {"contexts": (steps, features), "weights": (1 + features, arms)} if features else {}
    return {"means": (steps, arms), "benchmark": (steps,), "luck": (steps, arms), **lines}


def _read_drag(drag: _Drag, setup: Setup, machine: Machine, pulls: int) -> Drag:
    if not machine.movable:
        raise InputError(f"{setup.problem.name} rewards have no means to drag")
    step, arm = _at_most("step", drag.step, setup.budget), _at_most("arm", drag.arm, machine.arms)
    return Drag(step, _at_most("pulls", drag.pulls, pulls), arm - 1, setup.words.shown(drag.mean))


def _read_history(history: _AgentHistory, setup: Setup, index: int) -> AgentHistory:
    changes = []
    for number, change in enumerate(history.changes):
        with within("changes", number):
            if (change.arm is None) == (change.agent is None):
                raise InputError("needs either an arm or an agent")
            if change.agent and change.agent.kind != setup.agents[index].kind:
                raise FieldError(("agent", "kind"), f"must be {setup.agents[index].kind}")
            arm = change.arm and _at_most("arm", change.arm, setup.problem.arms) - 1
            changes.append(Change(_at_most("step", change.step, setup.budget), arm, change.agent))
    with within("line"):
        line = _read_record(history.line, setup)
    with within("first_line"):
        first = _read_record(history.first_line, setup) if history.first_line else line
    return AgentHistory(tuple(changes), line, first)


def _read_record(stored: _Record, setup: Setup) -> Record:
    with within("arms"):
        arms = _read_arms(stored.arms, setup)
    if not arms:
        return Record()
    with within("lengths"):
        ends = unpack(stored.lengths, len(arms)).clip(0, _MOST_DRAWS_A_STEP).astype(int).cumsum()
    with within("draws"):
        draws = tuple(unpack(stored.draws, ends[-1]).tolist())
    return Record(arms, [draws[start:end] for start, end in itertools.pairwise([0, *ends])])


def _read_arms(text: str, setup: Setup) -> tuple[int, ...]:
    numbers = {str(arm + 1): arm for arm in range(setup.problem.arms)}
    parts = text.replace(",", " ").split()
    if len(parts) > setup.budget:
        raise InputError(f"lists {len(parts)} pulls, but the budget is {setup.budget}")
    if wrong := next((part for part in parts if part not in numbers), None):
        raise InputError(f"must list arms from 1 to {len(numbers)}, not {quoted(wrong)}")
    return tuple(numbers[part] for part in parts)


def _at_most(name: str, value: int, most: int) -> int:
    if value > most:
        raise FieldError((name,), f"must be at most {most}, not {value}")
    return value
