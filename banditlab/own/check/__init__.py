"""Check my agent: let it play, and shadow it with every accepted form of the definition.

The verdict rests on whether any of them fits. Named mistakes only explain a difference once found.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...errors import Cancelled, InputError, never
from ...settings import unknown
from ...text.typed import plain_name
from ..agent import PythonAgent
from ..faults import AgentError, Prints
from ..process import Child
from . import epsilon_greedy, gradient, thompson, ucb
from .estimates import CLIPS
from .report import Finding, Report
from .subject import BERNOULLI, Subject

_Examiner = Callable[[Subject, int], Finding]
#: What an agent can be checked against, and what its class may be called in a file of several.
DEFINITIONS: dict[str, tuple[_Examiner, str]] = {
    "epsilon-greedy": (epsilon_greedy.examine, ".*(eps|egreedy).*"),
    "ucb": (ucb.examine, "(?!kl).*(ucb|upperconf).*"),
    "thompson": (thompson.examine, ".*thompson.*|ts(agent)?"),
    "gradient": (gradient.examine, ".*gradient.*"),
}
#: How many times as much play settles a doubt.
_CLOSER_LOOK = 3


def known_kind(typed: str) -> str:
    if (kind := plain_name(typed)) not in DEFINITIONS:
        raise InputError(unknown("algorithm", typed, list(DEFINITIONS)))
    return kind


def check_agent(agent: PythonAgent, kind: str, cancelled: Cancelled = never) -> Report:
    """Raises `ConsentError`, `StoppedError`, or `AgentError` if the code cannot be loaded."""
    examine, like = DEFINITIONS[known_kind(kind)]
    program, prints = agent.program(), Prints()
    child = Child(replace(program, wishes=replace(program.wishes, like=like)), prints)
    try:
        child.greet(cancelled)
        child.send("describe")
        taken_as = child.receive(cancelled)
        with np.errstate(all="ignore"):
            finding = _examine(Subject(child, cancelled), examine)
    finally:
        child.close()
    return Report(**vars(finding), taken_as=taken_as, printed=str(prints))


def _examine(subject: Subject, examine: _Examiner) -> Finding:
    try:
        finding = examine(subject, 1)
        if finding.verdict == "unsure" and subject.affords(40_000):
            finding = examine(subject, _CLOSER_LOOK)
    except AgentError as error:
        return _after_error(subject, examine, error)
    if subject.hurried and finding.verdict == "pass":
        note = "It is slow, so it played less than usual: a small difference may have gone unseen."
        return finding.noting(note)
    if finding.explanation == CLIPS:
        return replace(finding, verdict="unsure")
    if subject.shared and finding.verdict != "pass":
        explanation = (
            f"All runs share one {subject.shared}. "
            "Create it in __init__, not in the class body or as a default argument."
        )
        summary = "a new run starts from an old one’s numbers"
        return Finding("fail", summary, explanation, finding.parting)
    return finding


def _after_error(subject: Subject, examine: _Examiner, error: AgentError) -> Finding:
    failure = error.failure
    if not (failure.step or failure.fatal) or failure.unsuited:
        raise error
    if error.refuses and subject.problems != (BERNOULLI,):
        subject.problems = (BERNOULLI,)
        note = "It refuses other rewards, so it was checked on rewards of 0 or 1 alone."
        return _examine(subject, examine).noting(note)
    when = f"at step {failure.step} of" if failure.step else "on"
    return Finding("fail", f"it stops with an error {when} an ordinary problem", error.summary)
