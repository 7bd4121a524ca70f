"""A question on the page: what is asked, the answer, and what is said about it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from banditlab.coursework.sitting import Sitting
from banditlab.lessons.format.lesson import Block
from banditlab.lessons.format.prose import literal
from banditlab.lessons.format.questions import (
    ArmQuestion,
    ChoiceQuestion,
    NumberQuestion,
    SketchQuestion,
    WrittenQuestion,
)
from banditlab.lessons.homework import marking
from banditlab.text.words import counted

from ...theme import theme
from ...widgets.buttons import button
from ...widgets.labels import muted, wrapped
from ...widgets.layouts import column, row
from ..page.markdown_label import MarkdownLabel
from ..session import LessonSession
from .answers import Answers, ArmAnswers, ChoiceAnswers, QuestionState
from .entered import NumberAnswers, SketchAnswers, WrittenAnswers

_CHANGED = "This question has changed since you answered it. Your report keeps that answer."


def _answers_for(block: Block, session: LessonSession) -> Answers:
    match question := block.content:
        case ChoiceQuestion():
            return ChoiceAnswers(question, block, session)
        case NumberQuestion():
            return NumberAnswers(question)
        case WrittenQuestion():
            return WrittenAnswers(question)
        case ArmQuestion():
            return ArmAnswers(block, session)
    assert isinstance(question, SketchQuestion)
    return SketchAnswers(question, block, session)


class QuestionView(QWidget):
    def __init__(self, block: Block, session: LessonSession) -> None:
        super().__init__()
        self.question, self._block, self._session = block.question, block, session
        #: All that is said about the answer so far.
        self.feedback = ""
        self.tag = muted("Predict first" if self.question.predict else self.question.heading)
        self.ask, self.hint, self.solution = (MarkdownLabel(session.folder) for _ in range(3))
        self.praise, self.correction = (
            MarkdownLabel(session.folder, ink) for ink in ("success", "error")
        )
        self.changed = wrapped(_CHANGED, "muted")
        self.answers = _answers_for(block, session)
        #: Where the answer is given, among the text.
        self.anchor: QWidget = self.answers
        self.answers.given.connect(partial(session.answer, block))
        self.give_up = button("Show the solution", partial(session.give_up, block), "quiet")
        self._said = (self.praise, self.correction, self.hint, self.solution)
        parts = row(self.tag, None, self.give_up), self.ask, self.changed, self.answers, *self._said
        self._column = column(self, *parts, spacing=6, margins=(12, 0, 0, 0))

    def hand_out_answers(self, pointer: QWidget) -> QWidget:
        """They are to be shown elsewhere, and the pointer takes their place."""
        self._column.insertWidget(self._column.indexOf(self.answers), pointer)
        self._column.removeWidget(self.answers)
        self.anchor = pointer
        return self.answers

    def refresh(self) -> None:
        block, session, question = self._block, self._session, self.question
        tries, settled = session.reading.attempt(block).tries, session.reading.settled(block)
        mark = partial(marking.mark, question)
        verdicts = session.when_ready(block, lambda scope: [mark(one, scope) for one in tries])
        right_answers = partial(marking.right_answers, question)
        key = session.when_ready(block, right_answers) if settled else None
        marks = None if verdicts is None else [verdict.right for verdict in verdicts]
        self.ask.say(session.fill(block, question.ask))
        superseded = any(one.successor == block.number for one in session.reading.unmatched)
        self.changed.setVisible(superseded and not settled)
        self.answers.show_question(QuestionState(tries, settled, marks, key))
        if self.anchor is not self.answers:
            self.anchor.setHidden(settled)
        self.give_up.setVisible(not (settled or question.predict))
        last = verdicts[-1] if verdicts and not isinstance(question, WrittenQuestion) else None
        right = bool(last and last.right)
        self.praise.say(f"**✓ {self._praise()}**" if right else "")
        self.correction.say(f"**✗ {self._correction(settled)}**" if last and not right else "")
        hint = "Working it out…" if verdicts is None else last.hint if last else ""
        self.hint.say(session.fill(block, hint))
        self.solution.say(session.fill(block, self._solution(right)) if key is not None else "")
        self._announce()

    def _announce(self) -> None:
        """A screen reader says what has appeared, although the focus is elsewhere."""
        words = " ".join(label.accessibleName() for label in self._said if label.markdown)
        if words != self.feedback:
            self.feedback = words
            self.setAccessibleDescription(words)
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, words))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("gold" if self.question.predict else "focus"))
            painter.drawRoundedRect(0, 2, 3, self.height() - 4, 1.5, 1.5)

    @property
    def _asks_for_odds(self) -> bool:
        """Then what happens next is no verdict: the less likely arm may well be pulled."""
        return "argmax(chances(" in getattr(self.question, "answer", "").replace(" ", "")

    def _praise(self) -> str:
        if isinstance(self.question, SketchQuestion):
            return "That is close to the real curve."
        if self._asks_for_odds:
            return "That is the most likely."
        return "As you predicted." if self.question.predict else "Right."

    def _correction(self, settled: bool) -> str:
        if self.question.predict:
            return "Another is more likely." if self._asks_for_odds else "It turns out otherwise."
        return "Not right." if settled else "Not yet: try again."

    def _solution(self, right: bool) -> str:
        """The other kinds show their right answers in place."""
        if right or not isinstance(self.question, NumberQuestion):
            return self.question.solution
        key = self._session.when_ready(self._block, partial(marking.key_text, self.question))
        return f"**Answer:** {key}\n\n{self.question.solution}"


class AssignedQuestionView(QuestionView):
    """Nothing is said about the answer, except that it is kept."""

    def refresh(self) -> None:
        block, sitting = self._block, self._session.reading
        assert isinstance(sitting, Sitting)
        count, given = len(list(sitting.lesson.questions())), sitting.given(block)
        worth = counted(self.question.worth, "point")
        self.tag.setText(f"Question {block.number} of {count} · {worth}")
        self.changed.hide()
        self.give_up.hide()
        self.ask.say(self._session.fill(block, self.question.ask))
        tries = () if given is None else (given,)
        self.answers.show_question(QuestionState(tries, settled=False, marks=None, key=None))
        lack = sitting.lack(block)
        said = (
            f"Not answered yet: {literal(lack)}." if lack else "Answered. You can still change it."
        )
        self.hint.say("" if given is None else said)
        self._announce()
