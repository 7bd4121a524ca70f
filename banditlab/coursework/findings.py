"""The checker's report in Markdown, for the window and for a student's feedback."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby

from ..lessons.format.prose import literal
from ..own.check.report import COUNTING, HEADINGS, Report
from ..text.escapes import printable
from ..text.words import sentence

_SIGNS = {"pass": "✓", "fail": "✗", "unsure": "?"}


def paragraphs(report: Report) -> Iterator[str]:
    """The verdict comes first. Nothing that the code says is read as markup."""
    yield f"### {_SIGNS[report.verdict]} {HEADINGS[report.verdict]}"
    yield literal(f"{sentence(report.summary)}.")
    yield with_code(report.explanation, "**")
    if parting := report.parting:
        yield literal(f"{parting.heading} {parting.story} {parting.difference}")
        head, *arms = (" | ".join(map(literal, one)) for one in zip(*parting.table, strict=True))
        rule = "--- | " + " | ".join(["--:"] * (len(parting.table) - 1))
        yield "\n".join(f"| {line} |" for line in (head, rule, *arms))
        yield f"*{literal(COUNTING)}*"
    yield from (f"*{literal(aside)}*" for aside in (*report.notes, report.taken_as))


def with_code(text: str, emphasis: str = "") -> str:
    """Code, which is indented, is shown as typed."""
    parts = []
    for indented, lines in groupby(printable(text).splitlines(), lambda one: one.startswith("  ")):
        block = "\n".join(lines)
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", block)), default=0))
        if indented:
            parts.append(f"{fence}\n{textwrap.dedent(block)}\n{fence}")
        elif block.strip():
            parts.append(f"{emphasis}{literal(block)}{emphasis}")
    return "\n\n".join(parts)
