"""The course at a glance, with the student's progress and seed."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from banditlab.lessons.course import heading_of, number_of
from banditlab.lessons.homework.progress import Student
from banditlab.lessons.reading import Completion

from ..theme import theme
from ..widgets.buttons import Tile, button, set_caption
from ..widgets.forms.form import SettingsForm
from ..widgets.labels import elided, muted, title
from ..widgets.layouts import Column, Scroller, column, discard, row


class Entry(Tile):
    """A lesson, with a ring that fills as its pages are finished."""

    def __init__(self, path: Path, run: Callable[[], object]) -> None:
        super().__init__(run)
        self._path, self._title, self.completion = path, "", Completion()

    def show_lesson(self, name: str, completion: Completion) -> None:
        self._title, self.completion = name, completion
        self.setAccessibleName(heading_of(self._path, name))
        self.setAccessibleDescription(self.state or "not started")
        self.update()

    @property
    def state(self) -> str:
        completion = self.completion
        if completion.share == 1:
            return "done" if completion.done else f"{completion.skipped} skipped"
        return f"{completion.finished} of {completion.pages}" if completion.pages else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, share, done = theme.scale, self.completion.share, self.completion.done
        ring = QRectF(6 * scale, self.height() / 2 - 12 * scale, 24 * scale, 24 * scale)
        with QPainter(self) as painter:
            self.paint_ground(painter, None, None)
            painter.setBrush(theme.colour("success") if done else Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(theme.colour("border"), 2))
            painter.drawEllipse(ring)
            painter.setPen(QPen(theme.colour("success"), 2.5))
            painter.drawArc(ring, 90 * 16, -round(share * 360 * 16))
            painter.setPen(theme.colour("surface" if done else "ink"))
            painter.setFont(theme.font(12, 600))
            painter.drawText(ring, Qt.AlignmentFlag.AlignCenter, str(number_of(self._path) or "•"))
            room = QRectF(40 * scale, 0, self.width() - 46 * scale, self.height())
            painter.setPen(theme.colour("muted"))
            painter.setFont(theme.font(12))
            middle = Qt.AlignmentFlag.AlignVCenter
            painter.drawText(room, middle | Qt.AlignmentFlag.AlignRight, self.state)
            width = int(room.width()) - painter.fontMetrics().horizontalAdvance(self.state) - 6
            painter.setPen(theme.colour("ink"))
            painter.setFont(theme.font(14))
            name = elided(painter, self._title, width)
            painter.drawText(room, middle, name)


class Contents(QWidget):
    chosen = Signal(object)

    def __init__(self, student: Student) -> None:
        super().__init__()
        self.entries: dict[Path, Entry] = {}
        self._next: Path | None = None
        self.tally = muted()
        self.go_on = button("Start the course", lambda: self.chosen.emit(self._next), "primary")
        self.seed = SettingsForm(student, omit=("name",))
        self.report = button("Report…")
        self.report.setToolTip("Save your answers as one PDF or HTML file")
        self._list = Column(None, spacing=0, margins=(0, 0, 8, 0))
        top = row(title("Lessons"), self.tally, None, self.go_on, margins=(0, 2, 8, 0))
        bottom = row(self.seed, self.report, margins=(0, 2, 8, 0))
        bottom.setAlignment(self.report, Qt.AlignmentFlag.AlignTop)
        column(self, top, Scroller(self._list), bottom)

    def show_lessons(
        self, lessons: Mapping[Path, tuple[str, Completion]], last: Path | None
    ) -> None:
        """The way on is the `last` lesson if it is unfinished, or else the next that is."""
        for path, (name, completion) in lessons.items():
            if path not in self.entries:
                entry = Entry(path, partial(self.chosen.emit, path))
                self._list.body.insertWidget(len(self.entries), entry)
                self.entries[path] = entry
            self.entries[path].show_lesson(name, completion)
        for path in self.entries.keys() - lessons.keys():
            discard(self.entries.pop(path))
        paths = list(lessons)
        start = paths.index(last) if last and last in lessons else 0
        unfinished = [path for path in paths[start:] + paths[:start] if lessons[path][1].share < 1]
        self._next = next(iter(unfinished), None)
        begun = any(completion.pages for _, completion in lessons.values())
        done = sum(completion.done for _, completion in lessons.values())
        self.tally.setText(f"{done} of {len(paths)} done" * begun)
        set_caption(self.go_on, "Continue" if begun else "Start the course")
        self.go_on.setEnabled(self._next is not None)
        self.report.setEnabled(begun)
