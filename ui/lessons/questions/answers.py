"""What all ways to answer share, and the answers that one click gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from banditlab.lessons.format.lesson import Block
from banditlab.lessons.format.questions import CHOICE_LETTERS, ChoiceQuestion
from banditlab.lessons.homework import marking

from ...palettes import mix
from ...theme import theme
from ...widgets.buttons import Tile
from ...widgets.labels import wrapped
from ...widgets.layouts import column
from ..page.markdown_label import MarkdownLabel
from ..session import LessonSession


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

    def __init__(
        self, badge: str, pick: Callable[[], object], text: MarkdownLabel | None = None
    ) -> None:
        super().__init__(pick)
        self.badge, self.label, self.state = badge, text, ""
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(text is not None)
        self.setSizePolicy(policy)
        if text:
            column(self, text, margins=(round(38 * theme.scale), 8, 8, 4))

    def show_state(self, name: str, state: str, *, enabled: bool) -> None:
        self.state = state
        self.setAccessibleName(name)
        self.setAccessibleDescription(state)
        self.setEnabled(enabled)
        self.update()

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
            Option(letter, partial(self.given.emit, number), MarkdownLabel(session.folder))
            for number, letter in enumerate(CHOICE_LETTERS[: len(self._texts)], 1)
        ]
        column(self, *self.options, spacing=5)

    def show_question(self, state: QuestionState) -> None:
        for number, (option, text) in enumerate(zip(self.options, self._texts, strict=True), 1):
            assert option.label
            option.label.say(self._fill(text))
            name, mark = option.label.accessibleName(), state.state_of(number)
            option.show_state(name, mark, enabled=not state.settled)


class ArmAnswers(Answers):
    """Clicks on the arms of the view arrive through the session; these are for the keyboard."""

    def __init__(self, block: Block, session: LessonSession) -> None:
        super().__init__()
        game = marking.game_of(session.scope(block))
        self._words = game.words
        arms = range(1, game.problem.arms + 1)
        self.options = [Option(str(arm), partial(self.given.emit, arm)) for arm in arms]
        self.advice = wrapped(f"Click the {game.words.arm_noun} in the view, or here:", "muted")
        grid = QGridLayout()
        grid.setSpacing(5)
        for arm, option in enumerate(self.options):
            grid.addWidget(option, arm // 5, arm % 5)
        column(self, self.advice, grid, spacing=5)

    def show_question(self, state: QuestionState) -> None:
        self.advice.setVisible(not state.settled)
        for arm, option in enumerate(self.options):
            name = f"Answer: {self._words.arm(arm)}"
            option.show_state(name, state.state_of(arm + 1), enabled=not state.settled)
