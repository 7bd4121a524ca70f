"""Checking a class's programs: each against the definition, and against the built-in agent."""

import os
import re
import sys
import tempfile
import textwrap
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from ..agents import AGENTS
from ..agents.base import Agent
from ..errors import Cancelled, InputError, StoppedError, never
from ..experiment import Experiment
from ..lessons.format.prose import literal
from ..own.agent import own_agent
from ..own.check import COUNTING, DEFINITIONS, Report, check_agent
from ..own.faults import AgentError
from ..own.outline import SUFFIXES
from ..processes.parent import cores
from ..settings import unknown
from ..testbed.runner import simulate
from ..text.escapes import printable
from ..text.typed import plain_name
from ..text.words import listed, sentence
from .results import Cell, Progress, Results, Row, file_stem
from .submissions import Submission, read_pile

#: Every kind of agent can play it, and it takes a student's code about a second.
TRIAL: dict[str, Any] = {
    "runs": 100,
    "steps": 500,
    "problem": {"rewards": "bernoulli", "means": [0.3, 0.5, 0.7]},
}
#: No call takes long enough to count as stuck, yet all of them together may.
LONGEST_SECONDS = 60.0
#: Mail programs and Notepad add .txt.
_ENDINGS = (*SUFFIXES, ".py.txt")
_MOST_AT_ONCE = 8
_VERDICTS = {"error": "cannot be run", "unsure": "unsure", "fail": "fail", "pass": "pass"}
_IMPORTED = re.compile(rb"\b(?:from|import)[ \t]+\.?([\w, ]+)")


@dataclass(frozen=True)
class _Regret:
    mean: float
    error: float

    def __str__(self) -> str:
        return f"{self.mean:.1f}\u00a0±\u00a0{self.error:.1f}"


@dataclass
class _Outcome:
    report: Report | None = None
    regret: _Regret | None = None
    #: Why there is no report, or no regret.
    problem: str = ""
    #: What it had printed by then.
    printed: str = ""

    @property
    def verdict(self) -> str:
        return self.report.verdict if self.report else "error"


def check_programs(
    handed_in: Path,
    kind: str,
    progress: Progress,
    cancelled: Cancelled = never,
    settings: Mapping[str, Any] | None = None,
) -> Results:
    """This runs the students' code: the caller has the user's leave for that.

    `settings`, such as the name of a class, apply to every file.
    """
    if (name := plain_name(kind)) not in DEFINITIONS:
        raise InputError(unknown("algorithm", kind, list(DEFINITIONS)))
    pile, reference = read_pile(handed_in, _ENDINGS), AGENTS[name]()
    submissions, stop = pile.submissions, threading.Event()
    progress(0, len(submissions))
    standard = _regret(reference, cancelled)
    with ThreadPoolExecutor(min(cores(), _MOST_AT_ONCE), "banditlab-check") as pool:
        jobs = [
            pool.submit(
                _examine,
                one,
                submissions,
                name,
                settings or {},
                lambda: stop.is_set() or cancelled(),
            )
            for one in submissions
        ]
        try:
            for done, job in enumerate(as_completed(jobs), 1):
                job.result()
                progress(done, len(jobs))
        finally:
            stop.set()
    against = f"{reference.title(_trial(reference).conditions)} has {standard}"
    rows = [
        _row(one, job.result(), standard, against)
        for one, job in zip(submissions, jobs, strict=True)
    ]
    if named := any(one.owner for one in submissions):  # an agent before its student's other files
        rows.sort(key=lambda row: (str(row.submission.owner), row.cells["verdict"] == "error"))
    tally = Counter(row.cells["verdict"] for row in rows)
    said = [f"{tally[key]} {word}" for key, word in reversed(_VERDICTS.items()) if tally[key]]
    shown = {"name": "Student"} if named else {"file": "File"}
    shown |= {"verdict": "Verdict", "regret": "Regret", "finding": "Finding"}
    notes = [f"Regret is {_setting()}, where the built-in {against}.", *pile.notes]
    headline = f"Checked as {reference.name}: {listed(said)}."
    return Results(reference.name, headline, rows, shown, notes)


def _trial(agent: Agent) -> Experiment:
    return Experiment(**TRIAL, agents=(agent,))


def _setting() -> str:
    return (
        f"the mean of {TRIAL['runs']} runs of {TRIAL['steps']} steps on coins of 0.3, 0.5 and 0.7"
    )


def _regret(agent: Agent, cancelled: Cancelled) -> _Regret:
    result = simulate(_trial(agent), None, cancelled)
    if cancelled():
        raise StoppedError
    return _Regret(*map(float, result.agents[0].figures["regret"]))


def _examine(
    submission: Submission,
    others: Sequence[Submission],
    kind: str,
    settings: Mapping[str, Any],
    cancelled: Cancelled,
) -> _Outcome:
    if cancelled():
        raise StoppedError
    if submission.content is None:
        return _Outcome(problem=submission.problem)
    outcome, deadline = _Outcome(), time.monotonic() + LONGEST_SECONDS

    def over() -> bool:
        return cancelled() or time.monotonic() > deadline

    with tempfile.TemporaryDirectory(prefix="banditlab-", ignore_cleanup_errors=True) as scratch:
        try:
            paths = [_unpack(one, Path(scratch)) for one in _with_imports(submission, others)]
            agent = own_agent(paths[0], **settings).set_apart(
                Path(scratch), like=DEFINITIONS[kind][1]
            )
            if (report := check_agent(agent, kind, over)) is None:
                raise StoppedError
            outcome.report = report
            outcome.regret = _regret(agent, over)
        except StoppedError:
            outcome.problem = f"it is too slow: it was stopped after {LONGEST_SECONDS:.0f} seconds"
        except Exception as error:  # whatever one file does, it costs one row
            told = (
                str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            )
            if isinstance(error, AgentError):
                told, outcome.printed = error.summary, error.first_prints
            outcome.problem = told.replace(f"{scratch}{os.sep}", "")
    if cancelled():
        raise StoppedError
    return outcome


def _with_imports(submission: Submission, others: Sequence[Submission]) -> list[Submission]:
    """It, and the files beside it that it imports. No other student's file goes with it."""
    place = submission.owner, submission.name.parent
    beside = {
        _program_name(one).removesuffix(".py").encode(): one
        for one in others
        if (one.owner, one.name.parent) == place
        and one.content is not None
        and _program_name(one).removesuffix(".py") not in (*sys.stdlib_module_names, "numpy")
    }
    needed = [submission]
    for one in needed:
        names = re.findall(rb"\w+", b" ".join(_IMPORTED.findall(one.content or b"")))
        needed += [
            beside[n] for n in dict.fromkeys(names) if n in beside and beside[n] not in needed
        ]
    return needed


def _program_name(submission: Submission) -> str:
    return re.sub(r"(?i)\.txt$", "", submission.own_name)


def _unpack(submission: Submission, scratch: Path) -> Path:
    stem, _, suffix = _program_name(submission).rpartition(".")
    reserved = re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d|", stem := file_stem(stem))
    path = scratch / f"{stem}{'_' if reserved else ''}.{suffix.lower()}"
    path.write_bytes(submission.content or b"")
    return path


def _row(submission: Submission, outcome: _Outcome, standard: _Regret, against: str) -> Row:
    report, regret = outcome.report, outcome.regret
    found = [outcome.problem]
    if report:
        found = [f"{sentence(report.summary)}.", report.explanation]
    cells: dict[str, Cell] = {
        "file": str(submission.name),
        "name": submission.owner.name if submission.owner else "",
        "verdict": outcome.verdict,
        "finding": " ".join(" ".join(found).split()),
        "regret": round(regret.mean, 1) if regret else None,
        "reference_regret": round(standard.mean, 1),
        "regret_ratio": round(regret.mean / standard.mean, 2) if regret else None,
    }
    feedback = "\n\n".join(_feedback(submission, outcome, against))
    return Row(submission, cells, feedback, flagged=outcome.verdict != "pass")


def _feedback(submission: Submission, outcome: _Outcome, against: str) -> Iterator[str]:
    yield f"## {literal(submission.own_name)}"
    if report := outcome.report:
        yield f"**{literal(report.headline)}**"
        yield _told(report.explanation)
        if parting := report.parting:
            yield literal(f"{parting.heading} {parting.story} {parting.difference}")
            head, *arms = (
                " | ".join(map(literal, one)) for one in zip(*parting.table, strict=True)
            )
            rule = "--- | " + " | ".join(["--:"] * (len(parting.table) - 1))
            yield "\n".join(f"| {line} |" for line in (head, rule, *arms))
            yield literal(COUNTING)
        yield from map(literal, (*report.notes, report.taken_as))
    if outcome.regret:
        yield literal(f"Its regret is {outcome.regret}, as {_setting()}. The built-in {against}.")
    elif not (report and report.explanation and report.explanation in outcome.problem):
        yield "Its regret could not be measured:" if report else "**It could not be run.**"
        yield _told(outcome.problem + outcome.printed)


def _told(text: str) -> str:
    """Code, which is indented, is shown as typed."""
    parts = []
    for indented, lines in groupby(printable(text).splitlines(), lambda one: one.startswith("  ")):
        block = "\n".join(lines)
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", block)), default=0))
        parts.append(f"{fence}\n{textwrap.dedent(block)}\n{fence}" if indented else literal(block))
    return "\n\n".join(parts)
