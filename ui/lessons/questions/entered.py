"""Answers that are typed or drawn, and then handed in."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QPlainTextEdit

from banditlab.errors import InputError
from banditlab.lessons.format.lesson import Block
from banditlab.lessons.format.questions import (
    LONGEST_WRITTEN_ANSWER,
    NumberQuestion,
    Question,
    SketchQuestion,
    WrittenQuestion,
)
from banditlab.lessons.homework import marking
from banditlab.text.escapes import printable
from banditlab.text.words import sentence

from ...theme import set_role, theme
from ...widgets.buttons import button, set_caption
from ...widgets.controls import line_edit
from ...widgets.labels import Note, muted
from ...widgets.layouts import Row, column, row
from ..session import LessonSession
from .answers import Answers, QuestionState
from .sketch import SketchPad


class _Entered(Answers):
    """An answer that is made first and handed in afterwards. A slip in making it costs no try.

    In an assignment there are no tries, so it is `given` at every change, as it stands.
    """

    def __init__(self, question: Question) -> None:
        super().__init__()
        self.problem = Note()
        self.check = button("Predict" if question.predict else "Check", self.hand_in, "primary")
        self.live = question.withheld

    def read(self) -> marking.Answer:
        raise NotImplementedError

    def hand_in(self) -> None:
        try:
            answer = self.read()
        except InputError as error:
            self.problem.say(sentence(str(error)) + ".")
            return
        self.problem.hide()
        if not self.live:
            self.given.emit(answer)


class NumberAnswers(_Entered):
    def __init__(self, question: NumberQuestion) -> None:
        super().__init__(question)
        self._question = question
        self.editor = line_edit(
            "Your answer", hint=sentence(question.exactness) or "A number", longest=100
        )
        self.editor.returnPressed.connect(self.hand_in)
        if self.live:
            self.editor.textEdited.connect(self.problem.hide)
            self.editor.textEdited.connect(self.given.emit)
        unit = [muted(question.unit)] if question.unit else []
        self.editor.setMaximumWidth(round(220 * theme.scale))
        entry = row(self.editor, *unit, self.check, None, stretch=self.editor)
        column(self, entry, self.problem, spacing=4)

    def read(self) -> float:
        return marking.read_number(self._question, self.editor.text())

    def show_question(self, state: QuestionState) -> None:
        if state.settled or not self.editor.text():
            spec = "" if self.live else ".10g"
            self.editor.setText("".join(format(last, spec) for last in state.tries[-1:]))
        self.editor.setReadOnly(state.settled)
        self.editor.setFocusPolicy(
            Qt.FocusPolicy.ClickFocus if state.settled else Qt.FocusPolicy.StrongFocus
        )
        set_role(self.editor, "error" if state.marks and not state.marks[-1] else "")
        self.check.setVisible(not (state.settled or self.live))
        if state.settled:
            self.problem.hide()
        self.setHidden(state.settled and not state.tries)  # or it would still seem to ask


class WrittenAnswers(_Entered):
    def __init__(self, question: WrittenQuestion) -> None:
        super().__init__(question)
        self.editor = QPlainTextEdit(tabChangesFocus=True, placeholderText="In your own words")
        self.editor.setAccessibleName("Your answer")
        self.editor.setFixedHeight(round(170 * theme.scale))
        self.editor.textChanged.connect(self._edited)
        set_caption(self.check, "Done")
        column(self, self.editor, self.problem, row(None, self.check), spacing=4)

    def read(self) -> str:
        if not (text := printable(self.editor.toPlainText())).strip():
            raise InputError("Write your answer first")
        return text[:LONGEST_WRITTEN_ANSWER]

    def show_question(self, state: QuestionState) -> None:
        if state.tries and not self.editor.toPlainText():
            with QSignalBlocker(self.editor):
                self.editor.setPlainText(state.tries[-1])
        self.editor.setReadOnly(state.settled)
        self.check.setVisible(not (state.settled or self.live))

    def _edited(self) -> None:
        text = printable(self.editor.toPlainText())
        cut = f"Only the first {LONGEST_WRITTEN_ANSWER:,} characters are kept: shorten it."
        self.problem.say(cut if len(text) > LONGEST_WRITTEN_ANSWER else "")
        if self.live:
            self.given.emit(text[:LONGEST_WRITTEN_ANSWER])


class SketchAnswers(_Entered):
    def __init__(self, question: SketchQuestion, block: Block, session: LessonSession) -> None:
        super().__init__(question)
        self._question, self._block, self._session = question, block, session
        self.pad = SketchPad()
        self.pad.entered.connect(self.hand_in)
        if self.live:
            self.pad.stroked.connect(self._keep_if_whole)
        self.waiting = muted("Getting the pad ready…")
        self.clear = button("Clear", self._clear, "quiet")
        # A complaint goes beside the buttons, so that the pad holds still under the pen.
        complaint = Row(self.problem)
        self._tools = Row(self.clear, complaint, self.check, stretch=complaint)
        keeping_room = self._tools.sizePolicy()
        keeping_room.setRetainSizeWhenHidden(True)
        self._tools.setSizePolicy(keeping_room)
        column(self, self.waiting, self.pad, self._tools, stretch=self.pad)

    def read(self) -> tuple[float, ...]:
        return self.pad.sketch()

    def show_question(self, state: QuestionState) -> None:
        last = state.tries[-1] if state.tries else ()
        if last and not self.pad.drawn and self.pad.chart is None:
            self.pad.drawn = dict(enumerate(last))
        shown = last if state.settled else ()
        draw = partial(marking.sketch_chart, self._question, sketch=shown, real=state.settled)
        if chart := self._session.when_ready(self._block, draw):
            self.pad.close_with(chart) if state.settled else self.pad.offer(chart)
        self.waiting.setVisible(chart is None)
        self._tools.setVisible(self.pad.open)
        self.check.setVisible(not self.live)

    def _clear(self) -> None:
        self.pad.clear()
        if self.live:
            self.given.emit(None)

    def _keep_if_whole(self) -> None:
        with suppress(InputError):
            self.given.emit(self.read())
