"""What the checker reports."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ...agents.explain.pictures import Picture
from ...numerics.arrays import Reals
from ...text.words import percent, written

Verdict = Literal["pass", "fail", "unsure"]
HEADINGS = {
    "pass": "It fits the definition",
    "fail": "It does not fit the definition",
    "unsure": "Cannot tell",
}
COUNTING = "Arms count from 1 here: arm 1 is index 0 in your code."
_PULLS_TOLD = 8


@dataclass(frozen=True)
class Side:
    """The agent or the definition at one step: a number for each arm, and their picture."""

    caption: str
    values: Reals
    picture: Picture
    shares: bool = False

    @property
    def cells(self) -> list[str]:
        if self.shares:
            return [percent(share, short=True) for share in self.values]
        return ["–" if np.isnan(value) else written(value, 3) for value in self.values]


@dataclass(frozen=True)
class Parting:
    """The first step at which the agent is seen to leave the nearest accepted definition."""

    problem: str
    #: The pulls before that step, as (arm from 0, reward).
    pulls: tuple[tuple[int, float], ...]
    #: What differs, in a sentence.
    difference: str
    definition: Side
    #: None where the agent shows no numbers to set beside the definition's.
    own: Side | None = None

    @property
    def heading(self) -> str:
        return f"They part at step {len(self.pulls) + 1}, on {self.problem}."

    @property
    def story(self) -> str:
        told = [f"arm {arm + 1} paid {written(paid, 2)}" for arm, paid in self.pulls[-_PULLS_TOLD:]]
        start = "The last pulls" if len(self.pulls) > _PULLS_TOLD else "So far"
        return f"{start}: {', '.join(told) or 'no pulls'}."

    @property
    def table(self) -> list[list[str]]:
        count = self.definition.picture.count
        rows = [["", *(f"arm {arm + 1}" for arm in range(len(count)))]]
        rows.append(["pulls", *(f"{n:.0f}" for n in count)])
        return rows + [[s.caption, *s.cells] for s in (self.definition, self.own) if s]


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    #: The definition that fits, or else what is wrong or unclear.
    summary: str
    #: A known mistake that accounts for the difference; never a guess.
    explanation: str = ""
    parting: Parting | None = None
    notes: tuple[str, ...] = ()

    def noting(self, note: str) -> "Finding":
        return replace(self, notes=(*self.notes, note))


@dataclass(frozen=True)
class Report(Finding):
    #: Which methods and arguments were taken for what.
    taken_as: str = ""
    printed: str = ""

    @property
    def headline(self) -> str:
        return f"{HEADINGS[self.verdict]}: {self.summary}."

    def paragraphs(self) -> Iterator[str]:
        """The whole report as plain text."""
        if self.printed:
            yield f"It printed:\n{textwrap.indent(self.printed, '  ')}"
        yield self.taken_as
        yield self.headline
        if parting := self.parting:
            table = parting.table
            widths = [max(map(len, column)) for column in zip(*table, strict=True)]
            rows = (
                "  ".join(["", head.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
                for head, *cells in table
            )
            yield "\n".join([parting.heading, parting.story, parting.difference, *rows, COUNTING])
        if self.explanation:
            yield self.explanation
        yield from (f"Note: {note}" for note in self.notes)
