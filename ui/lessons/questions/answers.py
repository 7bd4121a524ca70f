"""The ways to give an answer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from banditlab.errors import InputError
from banditlab.lessons.format.lesson import Block
from banditlab.lessons.format.questions import (
    CHOICE_LETTERS,
    LONGEST_WRITTEN_ANSWER,
    ArmQuestion,
    ChoiceQuestion,
    NumberQuestion,
    Question,
    SketchQuestion,
    WrittenQuestion,
)
from banditlab.lessons.homework import marking
from banditlab.text.escapes import printable
from banditlab.text.words import sentence

from ...palettes import mix
from ...theme import set_role, theme
from ...widgets.buttons import Tile, button
from ...widgets.labels import Note, muted, wrapped
from ...widgets.layouts import Row, column, row
from ..page.markdown_label import MarkdownLabel
from ..session import LessonSession
from .sketch import SketchPad


@dataclass(frozen=True)
class QuestionState:
    """Where a question stands."""

    tries: Sequence[marking.Answer]
    #: It takes no more answers.
    settled: bool
    #: Whether each try was right, and the right answers; None while the scene still runs.
    marks: Sequence[bool] | None
    key: Sequence[marking.Answer] | None

    def state_of(self, answer: int) -> str:
        if self.key and answer in self.key:
            return "right"
        if answer not in self.tries:
            return ""
        return "chosen" if self.marks is None else "wrong"


class Answers(QWidget):
    given = Signal(object)

    def show_question(self, state: QuestionState) -> None:
        raise NotImplementedError

    def option_for(self, typed: str) -> "Option | None":
        """The one that this key picks."""
        options = self.findChildren(Option)
        return next((one for one in options if one.badge == typed and one.isEnabled()), None)


class Option(Tile):
    """A choice or an arm. Its badge turns into a tick or a cross."""

    def __init__(self, badge: str, text: MarkdownLabel | None = None) -> None:
        super().__init__()
        self.badge, self.label, self.state = badge, text, ""
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(text is not None)
        self.setSizePolicy(policy)
        if text:
            column(self, text).setContentsMargins(round(38 * theme.scale), 8, 8, 4)

    def show_state(self, name: str, state: str, *, enabled: bool) -> None:
        self.state = state
        self.setAccessibleName(name)
        self.setAccessibleDescription(state)
        self.setEnabled(enabled)
        self.update()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = {"right": "success", "wrong": "error", "chosen": "ink"}.get(self.state)
        fill = mix(theme.colour("surface"), theme.colour(ink), 0.1) if ink else None
        mark = {"right": "✓", "wrong": "✗"}.get(self.state, "")
        with QPainter(self) as painter:
            self.paint_ground(painter, fill, theme.colour(ink or "border"))
            place, text = self.rect().toRectF(), f"{self.badge} {mark}".strip()
            if self.label:
                side = 21 * theme.scale
                place = QRectF(9 * theme.scale, (self.height() - side) / 2, side, side)
                painter.setPen(QPen(theme.colour(ink or "outline"), 1))
                painter.drawEllipse(place)
                text = mark or self.badge
            painter.setFont(theme.font(12 if self.label else 14, 600))
            painter.setPen(theme.colour(ink or ("muted" if self.label else "ink")))
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, text)


class ChoiceAnswers(Answers):
    def __init__(self, question: ChoiceQuestion, block: Block, session: LessonSession) -> None:
        super().__init__()
        self._fill = partial(session.fill, block)
        self._texts = [choice.text for choice in question.choices]
        self.options = [
            Option(letter, MarkdownLabel(session.folder))
            for letter in CHOICE_LETTERS[: len(self._texts)]
        ]
        column(self, *self.options, spacing=5)
        for number, option in enumerate(self.options, 1):
            option.clicked.connect(partial(self._choose, number))

    def show_question(self, state: QuestionState) -> None:
        for number, (option, text) in enumerate(zip(self.options, self._texts, strict=True), 1):
            assert option.label
            option.label.say(self._fill(text))
            name, mark = option.label.accessibleName(), state.state_of(number)
            option.show_state(name, mark, enabled=not state.settled)

    def _choose(self, number: int, _checked: bool = False) -> None:
        self.given.emit(number)


class ArmAnswers(Answers):
    """Clicks on the arms of the view arrive through the session; these are for the keyboard."""

    def __init__(self, block: Block, session: LessonSession) -> None:
        super().__init__()
        game = marking.game_of(session.scope(block))
        self._words = game.words
        self.options = [Option(str(arm + 1)) for arm in range(game.problem.arms)]
        self.advice = wrapped(f"Click the {game.words.arm_noun} in the view, or here:", "muted")
        grid = QGridLayout()
        grid.setSpacing(5)
        for arm, option in enumerate(self.options):
            grid.addWidget(option, arm // 5, arm % 5)
            option.clicked.connect(partial(self._choose, arm + 1))
        column(self, self.advice, spacing=5).addLayout(grid)

    def show_question(self, state: QuestionState) -> None:
        self.advice.setVisible(not state.settled)
        for arm, option in enumerate(self.options):
            name = f"Answer: {self._words.arm(arm)}"
            option.show_state(name, state.state_of(arm + 1), enabled=not state.settled)

    def _choose(self, arm: int, _checked: bool = False) -> None:
        self.given.emit(arm)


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
        self.editor = QLineEdit()
        self.editor.setAccessibleName("Your answer")
        self.editor.setPlaceholderText(sentence(question.exactness) or "A number")
        self.editor.returnPressed.connect(self.hand_in)
        self.editor.setMaxLength(100)
        if self.live:
            self.editor.textEdited.connect(self.problem.hide)
            self.editor.textEdited.connect(self.given.emit)
        unit = [muted(question.unit)] if question.unit else []
        self.editor.setMaximumWidth(round(220 * theme.scale))
        entry = row(self.editor, *unit, self.check, stretch=self.editor)
        entry.addStretch()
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


class WrittenAnswers(_Entered):
    def __init__(self, question: WrittenQuestion) -> None:
        super().__init__(question)
        self.editor = QPlainTextEdit(tabChangesFocus=True, placeholderText="In your own words")
        self.editor.setAccessibleName("Your answer")
        self.editor.setFixedHeight(round(170 * theme.scale))
        self.editor.textChanged.connect(self._edited)
        self.check.setText("Done")
        self.check.setAccessibleName("Done")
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


def answers_for(block: Block, session: LessonSession) -> Answers:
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
