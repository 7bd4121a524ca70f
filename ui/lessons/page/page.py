"""One page of a lesson, as far as it has unfolded."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit, QWidget

from banditlab.errors import InputError
from banditlab.lessons.figures import Figure
from banditlab.lessons.format.lesson import Block, Derivation, Text
from banditlab.lessons.format.questions import Question
from banditlab.lessons.staging import takes_the_pane

from ...theme import theme
from ...widgets.buttons import button
from ...widgets.labels import Note, wrapped
from ...widgets.layouts import Row, column, discard, let_shrink
from ..pane import Pane
from ..questions.question import AssignedQuestionView, QuestionView
from ..session import LessonSession
from .derivation import DerivationView, LargeDerivation
from .ending import Ending
from .figure import FigureView
from .markdown_label import MarkdownLabel

_TITLE = 22
_PLAIN = 14


class PageView(QWidget):
    def __init__(self, session: LessonSession, pane: Pane) -> None:
        super().__init__()
        self._session, self._pane = session, pane
        self.views: dict[Block, QWidget] = {}
        self.title = wrapped(session.reading.cursor.page.title, "title")
        self.problem = Note()
        let_shrink(self.title, self.problem)  # one long word must not widen the page
        self._column = column(self, self.title, self.problem, spacing=10, margins=(0, 2, 8, 4))
        self._column.addStretch(1)

    def sizeHint(self) -> QSize:
        """None, or its text would be laid out and its formulas broken for a width never used."""
        return QSize()

    def questions(self) -> list[QuestionView]:
        return [view for view in self.views.values() if isinstance(view, QuestionView)]

    def append(self, part: QWidget) -> None:
        self._column.insertWidget(self._column.count() - 1, part)
        if not isinstance(part, MarkdownLabel):
            part.show()

    def magnify(self, times: float) -> None:
        plain = [*self.findChildren(QLineEdit), *self.findChildren(Ending)]
        for part, usual in ((self.title, _TITLE), *((part, _PLAIN) for part in plain)):
            size = "" if times == 1 else f"font-size: {round(usual * times * theme.scale)}px"
            if size != part.styleSheet():
                part.setStyleSheet(size)
        self._column.setSpacing(round(10 * times**2))
        for text in self.findChildren(MarkdownLabel):
            text.magnify(times)

    def refresh(self) -> None:
        shown, problems = self._session.reading.cursor.shown, []
        for block in [block for block in self.views if block not in shown]:
            self._pane.drop(block)
            discard(self.views.pop(block))
        for block in shown:
            try:
                self._refresh_block(block)
            except InputError as error:  # it may show under one seed only
                problems.append(f"Line {block.line} of the lesson cannot be shown: {error}")
        self.problem.say("\n".join(problems))

    def _refresh_block(self, block: Block) -> None:
        if block not in self.views and (made := self._view_of(block)):
            self.views[block] = made
            self._place(block, made)
        view = self.views.get(block)
        if isinstance(view, MarkdownLabel) and isinstance(block.content, Text):
            view.say(self._session.fill(block, block.content.markdown))
        elif isinstance(view, QuestionView | DerivationView | LargeDerivation):
            view.refresh()

    def _place(self, block: Block, view: QWidget) -> None:
        if not takes_the_pane(block):
            self.append(view)
        elif isinstance(view, QuestionView):
            pointer = button("Draw on the chart →", partial(self._pane.show, block), "quiet")
            self._pane.hold(block, view.hand_out_answers(Row(pointer, None)))
            self.append(view)
        else:
            self._pane.hold(block, view)

    def _view_of(self, block: Block) -> QWidget | None:
        match content := block.content:
            case Text():
                return MarkdownLabel(self._session.folder)
            case Derivation():
                kind = LargeDerivation if takes_the_pane(block) else DerivationView
                return kind(block, self._session)
            case Figure():
                figure = self._session.when_ready(block, lambda at: content.filled(at.number))
                return FigureView(figure) if figure else None
            case Question():
                view = AssignedQuestionView if content.withheld else QuestionView
                return view(block, self._session)
        return None
