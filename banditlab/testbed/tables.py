"""Results as rows: for reading, for spreadsheets and for programs."""

import functools
import math
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from ..agents.base import MOST_PULLED
from ..errors import InputError
from ..experiment import Experiment
from ..io.files import write_csv
from ..io.paths import given_path
from ..text.words import brief, decimals_for, written
from .counting.arm_pulls import MOST_FOLLOWED
from .counting.statistics import Figure
from .results import FIGURE_NAMES, MEASURES, SHARES, Result
from .reuse import placed
from .study import StudyResult

_ROWS_AT_ONCE = 10_000
WINNERS = ("named-winner", "right-winner")


class Row(NamedTuple):
    """The final figures of an agent, or of one point on its line in a study."""

    #: The agent's place in the experiment, from 0.
    agent: int
    label: str
    figures: Mapping[str, Figure]
    parameter: str = ""
    value: float = math.nan
    #: How it named its winners; empty where none are shown.
    rule: str = ""


def rows(result: Result | StudyResult) -> list[Row]:
    """Most-pulled arms count as winners only where the experiment asks for winners."""
    agents, asked = result.experiment.agents, result.experiment.asks_for_winners

    def shown(row: Row) -> Row:
        rule = agents[row.agent].winner_rule
        if "named-winner" in row.figures and (asked or rule != MOST_PULLED):
            return row._replace(rule=rule)
        return row._replace(figures={n: f for n, f in row.figures.items() if n not in WINNERS})

    if isinstance(result, Result):
        return [shown(Row(place, one.label, one.figures)) for place, one in placed(result).items()]
    return [
        shown(Row(place, line.label, figures, line.parameter.name if line.parameter else "", value))
        for place, line in enumerate(result.lines)
        for value, figures in zip(line.values, line.figures, strict=False)
    ]


@functools.lru_cache(maxsize=2**14)  # a running study's table is written again and again
def figure_text(name: str, figure: Figure | None) -> str:
    """A mean ± its standard error, with as many decimals as that error makes meaningful."""
    if figure is None:
        return "–"
    scale, unit = (100, " %") if name in SHARES else (1, "")
    mean, error = figure.mean * scale, figure.error * scale
    if not error > 1e-9 * abs(mean):
        exact = written(mean, 1 if unit else max(3, decimals_for(abs(mean))))
        return f"{exact}{'' if math.isnan(error) else ' ± 0'}{unit}"
    decimals = decimals_for(error)
    if unit:  # one decimal, unless that would make the error look like none
        decimals = min(decimals, max(1, decimals - 1))
    return f"{written(mean, decimals)} ± {written(error, decimals)}{unit}"


def table_columns(result: Result | StudyResult, found: list[Row]) -> list[str]:
    """What each column of `text_table` holds: a figure's name, "agent", "value" or "rule"."""
    sweep = result.experiment.sweep
    reward = "late-reward" if sweep and sweep.measure == "late-reward" else "reward"
    swept = ["value"] * isinstance(result, StudyResult)
    winners = [*WINNERS, "rule"] * any({row.agent: row.rule for row in found}.values())
    return ["agent", *swept, reward, "optimal", "regret", *winners]


def text_table(result: Result | StudyResult) -> tuple[list[str], list[list[str]]]:
    """The heads and cells of the table of final figures."""
    found, behind = rows(result), set()
    table = {"Agent": [row.label for row in found]}
    if isinstance(result, StudyResult):
        table[result.axis_name] = [brief(row.value) if row.parameter else "–" for row in found]
    else:
        # Regret over fewer steps than its neighbours' would pass for a better one.
        most = max((agent.steps for agent in result.agents), default=0)
        behind = {place for place, agent in placed(result).items() if agent.steps < most}
    for name in table_columns(result, found):
        if name in FIGURE_NAMES:
            texts = ((row.agent, figure_text(name, row.figures.get(name))) for row in found)
            table[FIGURE_NAMES[name]] = ["…" if at in behind else text for at, text in texts]
        elif name == "rule":
            table["Winner by"] = [row.rule or "–" for row in found]
    return list(table), [list(line) for line in zip(*table.values(), strict=True)]


def extent(result: Result | StudyResult) -> str:
    """What a partial result covers; empty for a whole one."""
    if not result.partial:
        return ""
    if isinstance(result, StudyResult):
        planned = sum(len(line.values) for line in result.lines)
        done = sum(len(line.figures) for line in result.lines)
        return f"Partial: {done} of {planned} points"
    runs, steps = min(((agent.runs, agent.steps) for agent in result.agents), default=(0, 0))
    if len(result.agents) < len(result.experiment.agents):
        runs = steps = 0
    planned_runs, planned_steps = result.experiment.runs, result.experiment.steps
    return f"Partial: {runs} of {planned_runs} runs, {steps} of {planned_steps} steps"


def as_json(result: Result | StudyResult) -> dict[str, Any]:
    """The object that ``--json`` prints; in a study, each agent has an entry for each point."""
    agents = [
        {"label": row.label, **_swept(row, result), **_columns(row.figures)}
        | ({"winner_by": row.rule} if row.rule else {})
        for row in rows(result)
    ]
    return {"seconds": result.seconds, "partial": result.partial, "agents": agents}


def save_csv(result: Result | StudyResult, path: str | Path) -> None:
    """A tidy table: a row for each agent and step, or in a study for each agent and point."""
    write_csv(
        given_path(path), _curve_rows(result) if isinstance(result, Result) else _study_rows(result)
    )


def save_shares_csv(result: Result | StudyResult, path: str | Path) -> None:
    """Each arm's share of the pulls: a row for each agent, arm and checkpoint."""
    if reason := no_shares(result.experiment):
        raise InputError(reason)
    write_csv(Path(path), _share_rows(cast(Result, result)))


def no_shares(experiment: Experiment) -> str:
    """Why its result will hold no shares of the pulls; empty if it will."""
    if experiment.sweep:
        return "A parameter study keeps no shares of the pulls"
    many = experiment.problem.arms > MOST_FOLLOWED
    return f"Shares of the pulls are kept for at most {MOST_FOLLOWED} arms" if many else ""


def _share_rows(result: Result) -> Iterator[list[Any]]:
    yield ["agent", "arm", "step", "runs", "pulls", "share", "share_so_far", "partial"]
    for agent in result.agents:
        if pulls := agent.pulls:
            table = np.dstack([pulls.counts, pulls.shares, pulls.shares_so_far]).tolist()
            for name, line in zip(pulls.names, table, strict=True):
                for step, values in zip(pulls.steps.tolist(), line, strict=True):
                    yield [agent.label, name, step, agent.runs, *values, result.partial]


def _curve_rows(result: Result) -> Iterator[list[Any]]:
    heads = [name + suffix for name in MEASURES for suffix in ("", "_se")]
    yield ["agent", "step", "runs", *heads, "partial"]
    for agent in result.agents:
        for first in range(0, agent.steps, _ROWS_AT_ONCE):
            curves = [agent.curves[name][first : first + _ROWS_AT_ONCE] for name in MEASURES]
            columns = [values.tolist() for curve in curves for values in (curve.mean, curve.error)]
            for step, values in enumerate(zip(*columns, strict=True), first + 1):
                yield [agent.label, step, agent.runs, *values, result.partial]


def _study_rows(result: StudyResult) -> Iterator[list[Any]]:
    entries = as_json(result)["agents"]
    heads = list(dict.fromkeys(name for entry in entries for name in entry))[1:]
    yield ["agent", *heads, "runs", "partial"]
    for entry in entries:
        yield [entry["label"], *map(entry.get, heads), result.experiment.runs, result.partial]


def _swept(row: Row, result: Result | StudyResult) -> dict[str, Any]:
    if isinstance(result, Result):
        return {}
    return {"parameter": row.parameter or None, "value": row.value if row.parameter else None}


def _columns(figures: Mapping[str, Figure]) -> dict[str, float | None]:
    return {
        name.replace("-", "_") + suffix: None if math.isnan(value) else value
        for name in FIGURE_NAMES
        if name in figures
        for suffix, value in zip(("", "_se"), figures[name], strict=True)
    }
