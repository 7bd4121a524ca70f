"""What follows a lesson's last page: a recap if it has none, the tally, and what comes next."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame

from banditlab.lessons.course import heading_of, title_line
from banditlab.lessons.format.lesson import Lesson
from banditlab.lessons.reading import Reading
from banditlab.text.words import counted

from ...widgets.buttons import button
from ...widgets.labels import wrapped
from ...widgets.layouts import column, let_shrink, row

_RECAP = re.compile(r"\b(?:recap|summary)\b", re.IGNORECASE)


def _recap_of(lesson: Lesson) -> list[str]:
    """The summary and the pages' titles stand in for a recap that the author has not written."""
    if _RECAP.search(lesson.pages[-1].title) or len(lesson.pages) == 1:
        return []
    return [*filter(None, [lesson.summary]), "\n".join(f"•  {one.title}" for one in lesson.pages)]


class Ending(QFrame):
    def __init__(
        self, reading: Reading, following: Path | None, turn_to: Callable[[int], object]
    ) -> None:
        super().__init__()
        asked = [] if reading.lecture else reading.lesson.questions_by_page()
        left = [index for index, block in asked if not reading.settled(block)]
        recap = _recap_of(reading.lesson)
        self.lines = [wrapped("Recap", "heading"), *map(wrapped, recap)] if recap else []
        if asked:
            tally = f"{counted(len(left), 'question')} of {len(asked)} still open."
            self.lines.append(wrapped(tally if left else "✓ No question is left open."))
        let_shrink(*self.lines)
        layout = column(self, *self.lines, spacing=6, margins=(14, 10, 14, 12))
        if left:
            self.reopen = button(f"Go to page {left[0] + 1}", partial(turn_to, left[0]))
            layout.addLayout(row(self.reopen, None))
        if following:
            heading = heading_of(following, title_line(following).text)
            self.lines.append(wrapped(f"Next: {heading}", "heading"))
            layout.addWidget(self.lines[-1])
        self.setMaximumHeight(self.maximumHeight() if self.lines else 0)
