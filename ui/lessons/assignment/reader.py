"""An assignment's pages: a question on each, and at the end the file to hand in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from banditlab.coursework.sitting import Sitting
from banditlab.text.words import brief, counted

from ...theme import set_role
from ...widgets.buttons import button
from ...widgets.labels import wrapped
from ...widgets.layouts import column, let_shrink, row
from ...widgets.messages import choose_file_to_save, errors_shown
from ...widgets.timing import delay
from ...window.main_window import Window
from ..page.reader import Reader
from ..pane import Pane
from ..session import LessonSession

_SAVE_AFTER_MILLISECONDS = 400
#: By a scene's type, the menus that could play it on.
_MENUS = {"game": {"Machine", "Agent"}, "experiment": {"Testbed"}}


class AssignmentReader(Reader):
    def __init__(self, session: LessonSession, pane: Pane, sign_in: Callable[[], object]) -> None:
        assert isinstance(session.reading, Sitting)
        self.sitting, self._sign_in = session.reading, sign_in
        #: The menus of scenes that a question is holding.
        self._held = set[str]()
        super().__init__(session, pane)
        self.heading.say(f"{self.sitting.lesson.title} · {self.sitting.draft.student}")
        self._saver = delay(self, self.sitting.save, _SAVE_AFTER_MILLISECONDS)
        session.changed.connect(self._save_soon)

    def forward(self) -> None:
        if not self.sitting.on_last_page:
            self.session.turn_to(self.sitting.index + 1)
        elif path := choose_file_to_save(
            self, "Save your answers", self.sitting.file_name, "Answers (*.toml)"
        ):
            self.hand_in(path)

    def hand_in(self, path: Path) -> None:
        with errors_shown(self):
            self.sitting.hand_in(path)
        self.session.announce()

    def hideEvent(self, event: QHideEvent) -> None:
        self.sitting.save()
        self._lock(set())

    def showEvent(self, event: QShowEvent) -> None:
        self._lock(self._held)

    def _lock(self, menus: set[str]) -> None:
        if isinstance(window := self.window(), Window) and window.menus.locked != menus:
            window.menus.locked = menus
            window.menus.refresh()

    def _save_soon(self) -> None:
        if not self._saver.isActive():
            self._saver.start()

    def _new_ending(self) -> QWidget | None:
        ends = self.sitting.on_last_page
        return _Summary(self.sitting, self._jump, self._sign_in) if ends else None

    def _refresh_controls(self) -> None:
        super()._refresh_controls()
        if scene := self.session.staging.scene:
            menus = _MENUS[scene.type]
            self._held = self._held | menus if self.session.staging.held else self._held - menus
        if self.isVisible():
            self._lock(self._held)
        set_role(self.next, "primary")
        for index, mark in enumerate(self.marks):  # green would say that the answer is right
            mark.ink = "focus" if mark.ink == "success" else mark.ink
            mark.setAccessibleDescription("answered" * (index in self.sitting.finished))

    def _onward(self) -> str:
        return "Save to Hand In…" if self.sitting.on_last_page else "Next page"


class _Summary(QWidget):
    def __init__(
        self, sitting: Sitting, turn_to: Callable[[int], object], sign_in: Callable[[], object]
    ) -> None:
        super().__init__()
        asked, draft = sitting.lesson.questions_by_page(), sitting.draft
        left = [(at, block, lack) for at, block in asked if (lack := sitting.lack(block))]
        who = wrapped(" · ".join(filter(None, (draft.name, f"Student ID {draft.student}"))))
        self.change = button("Not you?", sign_in, "quiet")
        tally = f"{len(asked) - len(left)} of {counted(len(asked), 'question')} answered."
        self.lines = [wrapped(tally, "heading")]
        layout = column(self, row(who, self.change, stretch=who), self.lines[0], spacing=10)
        for at, block, lack in left:
            worth = brief(block.question.worth)
            self.lines.append(wrapped(f"Question {block.number} (worth {worth}): {lack}."))
            go = button(f"Go to question {block.number}", partial(turn_to, at))
            layout.addLayout(row(self.lines[-1], go, stretch=self.lines[-1]))
        self.lines.append(wrapped(_advice(sitting)))
        layout.addWidget(self.lines[-1])
        let_shrink(who, *self.lines)


def _advice(sitting: Sitting) -> str:
    if sitting.handed_in is None:
        return "Save your answers as one file, and hand that in as your lecturer has asked."
    path, answers = sitting.handed_in
    if answers != sitting.draft.answers:
        return f"You have changed an answer since you saved {path.name}. Save it again."
    return f"Saved as {path}\n\nBanditLab sends nothing: now hand that file in yourself."
