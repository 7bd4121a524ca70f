"""Predict, then see: the agent pauses and asks."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from banditlab.agents.base import Phase, Step
from banditlab.errors import InputError
from banditlab.play import quiz
from banditlab.play.quiz import Verdict
from banditlab.text.words import sentence

from ...charts import drawing as d
from ...theme import theme
from ...widgets.buttons import button
from ...widgets.controls import line_edit
from ...widgets.labels import Caption
from ...widgets.layouts import row
from ..session import PlaySession

#: The phase at which each kind of question is asked.
ASKED_AT = {"": None, "arm": Phase.SCORE, "estimate": Phase.REWARD}


class Quiz(QObject):
    changed = Signal()

    def __init__(self, session: PlaySession) -> None:
        super().__init__(session)
        self._session = session
        self.kind, self.right, self.asked = "", 0, 0
        self._marked: tuple[Step, Verdict] | None = None
        session.changed.connect(self._set_pause)

    @property
    def question(self) -> str:
        session, step = self._session, self._session.step
        answered = self._marked is not None and self._marked[0] is step
        if step is None or answered or session.playhead.phase is not ASKED_AT[self.kind]:
            return ""
        words = session.stage.words
        return quiz.ask_arm(words) if self.kind == "arm" else quiz.ask_estimate(step, words)

    @property
    def wants_arm(self) -> bool:
        return self.kind == "arm" and bool(self.question)

    @property
    def verdict(self) -> Verdict | None:
        """The marking, for as long as the phase that it led to is in view."""
        pause_at, session = ASKED_AT[self.kind], self._session
        if self._marked and pause_at is not None and session.playhead.phase == pause_at + 1:
            return self._marked[1] if self._marked[0] is session.step else None
        return None

    def set_kind(self, kind: str) -> None:
        self.kind, self.right, self.asked, self._marked = kind, 0, 0, None
        if kind and self._session.shown is None:
            self._session.show_agent(0)
        self._set_pause()
        self.ask_next()
        self.changed.emit()

    def ask_next(self) -> None:
        playhead, pause_at = self._session.playhead, ASKED_AT[self.kind]
        if pause_at is not None:
            playhead.seek(playhead.step % max(1, playhead.last) + 1, pause_at, glide=True)

    def answer_arm(self, arm: int) -> None:
        step, stage = self._session.step, self._session.stage
        if self.wants_arm and step and arm < stage.machine.arms:
            self._mark(step, quiz.mark_arm(step, arm, stage.words))

    def answer_number(self, typed: str) -> None:
        if self.question and (step := self._session.step):
            self._mark(step, quiz.mark_estimate(step, typed, self._session.stage.words))

    def _set_pause(self) -> None:
        """Agents side by side ask nothing, so they need not pause."""
        session = self._session
        session.playhead.pause_at = None if session.shown is None else ASKED_AT[self.kind]

    def _mark(self, step: Step, verdict: Verdict) -> None:
        self._marked = step, verdict
        self.right, self.asked = self.right + verdict.right, self.asked + 1
        self._session.playhead.next_phase()


class AnswerBar(QWidget):
    """Under the chart while a question is open or has just been marked."""

    def __init__(self, asker: Quiz) -> None:
        super().__init__()
        self._quiz = asker
        self.hint, self.entry = Caption(), line_edit("Your prediction")
        self.entry.setMaximumWidth(120)
        self.entry.returnPressed.connect(self._submit)
        self.check = button("Check", self._submit, "primary")
        self.next = button("Next question", asker.ask_next, "primary")
        self.setLayout(row(self.hint, self.entry, self.check, self.next, stretch=self.hint))

    def refresh(self) -> None:
        asker = self._quiz
        typing = bool(asker.question) and not asker.wants_arm
        newly_asked, newly_marked = typing and self.entry.isHidden(), self.next.isHidden()
        hint = "Type a number." if typing else "Click its column, or press its number."
        self.hint.say(hint if asker.question else f"{asker.right} of {asker.asked} right so far")
        self.hint.setMinimumWidth(round(d.text_width("00 of 00 right so far", 13) * theme.scale))
        self.entry.setVisible(typing)
        self.check.setVisible(typing)
        self.next.setVisible(asker.verdict is not None)
        if newly_asked:
            self.entry.clear()
            self.entry.setFocus()
        elif asker.verdict and newly_marked:
            self.next.setFocus()

    def _submit(self) -> None:
        try:
            self._quiz.answer_number(self.entry.text())
        except InputError as error:
            self.hint.say(sentence(str(error)))
