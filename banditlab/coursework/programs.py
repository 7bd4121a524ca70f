"""Checking a class's programs: each against the definition, and against the built-in agent."""

import os
import re
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..agents import AGENTS
from ..agents.base import Agent
from ..errors import Cancelled, InputError, StoppedError, never
from ..experiment import Experiment
from ..io.archives import Entry
from ..io.files import as_text
from ..lessons.format.prose import literal
from ..own.agent import own_agent
from ..own.check import DEFINITIONS, check_agent, known_kind
from ..own.check.report import Report
from ..own.faults import AgentError
from ..own.outline import SUFFIXES
from ..processes.parent import cores
from ..testbed.counting.statistics import Figure
from ..testbed.runner import simulate
from ..text.words import counted, listed, sentence
from .findings import paragraphs, with_code
from .results import Cell, Progress, Results, Row, file_stem
from .submissions import read_pile

#: Every kind of agent can play it, and it takes a student's code about a second.
_COINS = {"rewards": "bernoulli", "means": [0.3, 0.5, 0.7]}
_TRIAL: dict[str, Any] = {"runs": 100, "steps": 500, "problem": _COINS}
_SETTING = "the mean of {runs} runs of {steps} steps on coins of 0.3, 0.5 and 0.7".format(**_TRIAL)
#: No call takes long enough to count as stuck, yet all of them together may.
LONGEST_SECONDS = 60.0
#: Mail programs and Notepad add .txt.
_ENDINGS = (*SUFFIXES, ".py.txt")
_MOST_AT_ONCE = 8
_VERDICTS = {"error": "cannot be run", "unsure": "unsure", "fail": "fail", "pass": "pass"}
_IMPORTED = re.compile(r"\b(?:from|import)[ \t]+\.?([\w, ]+)")


@dataclass
class _Outcome:
    submission: Entry
    report: Report | None = None
    regret: Figure | None = None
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
    kind = known_kind(kind)
    submissions, notes = read_pile(handed_in, _ENDINGS)
    reference, stop = AGENTS[kind](), threading.Event()
    progress(0, len(submissions))
    standard = _regret(reference, cancelled)

    def examine(one: Entry) -> _Outcome:
        files = _with_imports(one, submissions)
        return _examine(files, kind, settings or {}, lambda: stop.is_set() or cancelled())

    with ThreadPoolExecutor(min(cores(), _MOST_AT_ONCE), "banditlab-check") as pool:
        jobs = [pool.submit(examine, one) for one in submissions]
        try:
            for done, job in enumerate(as_completed(jobs), 1):
                job.result()
                progress(done, len(jobs))
        finally:
            stop.set()
    against = f"{reference.title(_trial(reference).conditions)} has {_written(standard)}"
    rows = [_row(job.result(), standard, against) for job in jobs]
    if named := any(one.owner for one in submissions):  # an agent before its student's other files
        rows.sort(key=lambda row: (str(row.submission.owner), row.cells["verdict"] == "error"))
    notes.insert(0, f"Regret is {_SETTING}, where the built-in {against}.")
    if spare := _beside_an_agent(rows):
        files = counted(len(spare), "file")
        notes.append(f"Not counted: {files} that cannot be run, beside a student’s file that can.")
    tally = Counter(row.cells["verdict"] for row in rows if row not in spare)
    rows = [replace(row, flagged=False) if row in spare else row for row in rows]
    said = [f"{tally[key]} {word}" for key, word in reversed(_VERDICTS.items()) if tally[key]]
    shown = {"name": "Student"} if named else {}
    shown |= {"file": "File", "verdict": "Verdict", "regret": "Regret", "finding": "Finding"}
    headline = f"Checked as {reference.name}: {listed(said)}."
    return Results(reference.name, headline, rows, shown, notes)


def _beside_an_agent(rows: Sequence[Row]) -> list[Row]:
    """Files that cannot be run, such as a script for plots, of a student who has one that can."""
    errors = [row for row in rows if row.cells["verdict"] == "error"]
    served = {row.submission.owner for row in rows if row not in errors} - {None}
    return [row for row in errors if row.submission.owner in served]


def _trial(agent: Agent) -> Experiment:
    return Experiment(**_TRIAL, agents=(agent,))


def _regret(agent: Agent, cancelled: Cancelled) -> Figure:
    result = simulate(_trial(agent), None, cancelled)
    if cancelled():
        raise StoppedError
    return result.agents[0].regret


def _written(regret: Figure) -> str:
    return f"{regret.mean:.1f}\u00a0±\u00a0{regret.error:.1f}"


def _examine(
    files: Sequence[Entry], kind: str, settings: Mapping[str, Any], cancelled: Cancelled
) -> _Outcome:
    """The first of the `files` is the program."""
    if cancelled():
        raise StoppedError
    if files[0].content is None:
        return _Outcome(files[0], problem=files[0].problem)
    outcome, deadline = _Outcome(files[0]), time.monotonic() + LONGEST_SECONDS

    def over() -> bool:
        return cancelled() or time.monotonic() > deadline

    with tempfile.TemporaryDirectory(prefix="banditlab-", ignore_cleanup_errors=True) as scratch:
        try:
            paths = [_unpack(one, Path(scratch)) for one in files]
            agent = own_agent(paths[0], **settings).set_apart(Path(scratch), DEFINITIONS[kind][1])
            outcome.report = check_agent(agent, kind, over)
            outcome.regret = _regret(agent, over)
        except StoppedError:
            outcome.problem = f"it is too slow: it was stopped after {LONGEST_SECONDS:.0f} seconds"
        except Exception as error:  # whatever one file does, it costs one row
            cause = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            told = f"{cause}{error}"
            if isinstance(error, AgentError):
                told, outcome.printed = error.summary, error.first_prints
            outcome.problem = told.replace(f"{scratch}{os.sep}", "")
    if cancelled():
        raise StoppedError
    return outcome


def _with_imports(submission: Entry, others: Sequence[Entry]) -> list[Entry]:
    """It, and the files beside it that it imports. No other student's file goes with it."""
    place = submission.owner, submission.name.parent
    near = (one for one in others if (one.owner, one.name.parent) == place)
    beside = {_program_name(one).removesuffix(".py"): one for one in near if not one.problem}
    needed = [submission]
    for one in needed:
        imported = " ".join(_IMPORTED.findall(as_text(one.content or b"", "replace")))
        names = {*re.findall(r"\w+", imported)} - {*sys.stdlib_module_names, "numpy"}
        needed += [beside[name] for name in names & beside.keys() if beside[name] not in needed]
    return needed


def _program_name(submission: Entry) -> str:
    return re.sub(r"(?i)\.txt$", "", submission.own_name)


def _unpack(submission: Entry, scratch: Path) -> Path:
    stem, _, suffix = _program_name(submission).rpartition(".")
    reserved = re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d|", stem := file_stem(stem))
    path = scratch / f"{stem}{'_' if reserved else ''}.{suffix.lower()}"
    path.write_bytes(submission.content or b"")
    return path


def _row(outcome: _Outcome, standard: Figure, against: str) -> Row:
    submission, report, regret = outcome.submission, outcome.report, outcome.regret
    found = f"{sentence(report.summary)}. {report.explanation}" if report else outcome.problem
    cells: dict[str, Cell] = {
        "file": str(submission.name),
        "name": submission.owner.name if submission.owner else "",
        "verdict": outcome.verdict,
        "finding": " ".join(found.split()),
        "regret": round(regret.mean, 1) if regret else None,
        "reference_regret": round(standard.mean, 1),
        "regret_ratio": round(regret.mean / standard.mean, 2) if regret else None,
    }
    feedback = "\n\n".join(_feedback(outcome, against))
    return Row(submission, cells, feedback, flagged=outcome.verdict != "pass")


def _feedback(outcome: _Outcome, against: str) -> Iterator[str]:
    yield f"## {literal(outcome.submission.own_name)}"
    if report := outcome.report:
        yield from paragraphs(report)
    if outcome.regret:
        regret = _written(outcome.regret)
        yield literal(f"Its regret is {regret}, as {_SETTING}. The built-in {against}.")
    elif not (report and report.explanation == outcome.problem):
        yield "Its regret could not be measured:" if report else "**It could not be run.**"
        yield with_code(outcome.problem + outcome.printed)
