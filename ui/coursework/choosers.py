"""Choosing a lesson, and the folder or zip that a class has handed in."""

from pathlib import Path
from typing import cast

from PySide6.QtCore import Signal

from banditlab.lessons.course import heading_of, lesson_paths, title_line

from ..preferences import recall, remember
from ..widgets.buttons import button
from ..widgets.controls import ComboBox
from ..widgets.labels import Caption, plain_tooltip
from ..widgets.layouts import Row
from ..widgets.messages import choose_file_to_open, choose_folder


class LessonChooser(Row):
    """It starts at the lesson that was last set as homework."""

    changed = Signal()

    def __init__(self) -> None:
        self.box = ComboBox("Lesson", lambda path: self.choose(path))
        super().__init__(self.box, button("Your Own Lesson…", self._browse), stretch=self.box)
        self._lessons: dict[Path | None, str] = {None: "Choose a lesson"}
        self._lessons |= {path: heading_of(path, title_line(path).text) for path in lesson_paths()}
        self.choose(last if (last := Path(recall("assigned", ""))).is_file() else None)

    @property
    def path(self) -> Path | None:
        return cast("Path | None", self.box.value)

    def choose(self, path: Path | None) -> None:
        if path and path not in self._lessons:
            self._lessons = self._lessons | {path: path.name}
        self.box.offer(self._lessons, path)
        self.changed.emit()

    def note_assigned(self) -> None:
        remember("assigned", str(self.path))

    def _browse(self) -> None:
        if path := choose_file_to_open(self, "The lesson with the answers", "Lessons (*.md)"):
            self.choose(path)


class PileChooser(Row):
    changed = Signal()

    def __init__(self) -> None:
        self.path: Path | None = None
        self._name = Caption("The zip that Moodle gives, or a folder", "A zip or a folder")
        buttons = button("Zip…", self._browse_zip), button("Folder…", self._browse_folder)
        super().__init__(self._name, *buttons, stretch=self._name)

    def choose(self, path: Path | None) -> None:
        if path:
            self.path = path
            self._name.say(str(path), path.name)
            self._name.setToolTip(plain_tooltip(str(path)))
            self.changed.emit()

    def _browse_zip(self) -> None:
        self.choose(choose_file_to_open(self, "What was handed in", "Zip files (*.zip)"))

    def _browse_folder(self) -> None:
        self.choose(choose_folder(self, "What was handed in"))
