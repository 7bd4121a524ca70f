"""The open lesson: its page, and the ways forward and back."""

from collections.abc import Callable, Container
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget

from banditlab.lessons.course import heading_of, lesson_after
from banditlab.lessons.format.lesson import Derivation
from banditlab.lessons.format.questions import NumberQuestion, Question
from banditlab.lessons.format.scenes import Scene
from banditlab.lessons.running_order import Place

from ...theme import set_role, theme
from ...widgets.buttons import button, set_caption
from ...widgets.keyboard import tab_stops
from ...widgets.labels import RIGHT, Caption, Note, muted
from ...widgets.layouts import Column, Scroller, discard, let_shrink, row
from ..pane import Pane
from ..questions.answers import Option
from ..questions.question import QuestionView
from ..session import LessonSession
from .ending import Ending
from .page import PageView
from .page_mark import PageMark

#: Text is magnified in a panel wider and taller than these, and its lines are at most this long.
_NARROW, _TALL, _MEASURE = 400, 560, 620
#: In a panel less high than this, the strip of pages takes the place of the heading.
_SHORT = 480
_ROOM_FOR_MORE = 350
_COMMANDS = ~(Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier)


class Reader(QWidget):
    contents_wanted = Signal()
    #: Forward, from the end of the last page.
    ended = Signal()

    def __init__(self, session: LessonSession, pane: Pane) -> None:
        super().__init__()
        self._pane = pane
        self.ending: QWidget | None = None
        self.session, lesson = session, session.reading.lesson
        self.following = lesson_after(lesson.path)
        self.page: PageView | None = None
        self.contents = button("‹ Contents", self.contents_wanted.emit, "quiet")
        self.heading = Caption(heading_of(lesson.path, lesson.title), align=RIGHT)
        names = enumerate(self._page_names())
        self.marks = [PageMark(name, partial(self._jump, index)) for index, name in names]
        self.scroll_area = Scroller(name="Page")
        self.obstacle = Note()
        self.back = button("Back", self.backward)
        self.scene = button("Reset scene", self._set_scene, "quiet")
        self.scene.setToolTip("Put the view as this page wants it, from the start")
        self.more = muted()
        self.next = button("Next", self.forward, "primary")
        self.more.hide()
        self._lay_out()
        self._progress = (-1, 0)
        self.scroll_area.bar.rangeChanged.connect(self._show_more)
        self.scroll_area.bar.valueChanged.connect(self._show_more)
        session.turned.connect(self._turn)
        session.changed.connect(self._refresh)
        pane.changed.connect(self._refresh_controls)

    def forward(self) -> None:
        """In a lecture, what lies below the edge is shown first: a clicker cannot scroll."""
        reading, area = self.session.reading, self.scroll_area
        if reading.lecture and not area.at_end:
            area.glide_to(area.top + round(0.8 * area.bar.pageStep()))
        elif reading.cursor.stop:
            self.session.forward()
        elif self._on_last_page:
            self.ended.emit()
        else:
            self._jump(self._position()[0] + 1)

    def backward(self) -> None:
        """A lecture retraces each click; a student turns back a page."""
        reading = self.session.reading
        if reading.lecture and reading.cursor.passed:
            self.session.backward()
        elif at := self._position()[0]:
            self._jump(at - 1, unfolded=reading.lecture)

    def take_focus(self) -> None:
        """Go to the question that waits, if there is one."""
        view = self._waiting_question()
        first = next(tab_stops(view.answers), self.next) if view else self.next
        # On a projector, a ring around the first choice would look like a hint.
        hints = self.session.reading.lecture and isinstance(first, Option)
        (self.next if hints else first).setFocus()

    def takes_key(self, event: QEvent) -> bool:
        """A letter or a digit picks a choice or an arm, in the last question that is still open."""
        assert isinstance(event, QKeyEvent)
        views = reversed(self.page.questions()) if self.page else ()
        options = (view.answers.option_for(event.text().lower()) for view in views)
        if event.modifiers() & _COMMANDS or not (option := next(filter(None, options), None)):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            option.click()
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self._middle.activate()  # before a frame is painted at the old width

    @property
    def _on_last_page(self) -> bool:
        return self._position()[0] == len(self.marks) - 1

    def _page_names(self) -> list[str]:
        pages = self.session.reading.lesson.pages
        return [f"Page {n}: {page.title}" for n, page in enumerate(pages, 1)]

    def _position(self) -> tuple[int, Container[int]]:
        """Among the marks of the strip: the page on show, and those that are finished."""
        return self.session.reading.index, self.session.reading.finished

    def _waiting_question(self) -> QuestionView | None:
        stop = self.session.reading.cursor.stop
        view = self.page.views.get(stop) if self.page and stop else None
        return view if isinstance(view, QuestionView) else None

    def _fit(self) -> None:
        """However wide the panel, the lines stay short enough to read."""
        scale = theme.scale
        room = min(self.width() / (_NARROW * scale), self.height() / (_TALL * scale))
        if theme.presenter:  # a page with the screen to itself fills it, for the back row
            room = max(room, min(self.width() / (_MEASURE * scale), 1.2))
        times = round(max(1, min(room, 1.6)), 1)
        self._sheet.setMaximumWidth(round(times * _MEASURE * scale))
        self.more.setText("↓ more" if self.width() >= _ROOM_FOR_MORE * scale else "↓")
        short = self.height() < _SHORT * scale
        self.heading.setHidden(short)
        ways = QBoxLayout.Direction
        self._head.setStretch(1, short)
        self._head.setDirection(ways.LeftToRight if short else ways.TopToBottom)
        if self.page:
            self.page.magnify(times)

    def _set_scene(self) -> None:
        self.session.announce(afresh=True)
        self._pane.show(self.session.scene)

    def _lay_out(self) -> None:
        beside_bar = (0, 0, 8, 0)
        top = row(self.contents, self.heading, stretch=self.heading, margins=beside_bar)
        marks = row(*self.marks, spacing=0, margins=beside_bar)
        foot = row(self.back, self.scene, None, self.more, self.next, spacing=6, margins=beside_bar)
        page = self.scroll_area
        self._head = row(top, marks, spacing=4)
        self._sheet = Column(self._head, page, self.obstacle, foot, spacing=4, stretch=page)
        let_shrink(self, self._sheet)
        self._middle = row(self._sheet)
        self.setLayout(self._middle)

    def _jump(self, index: int, *, unfolded: bool = False) -> None:
        self.session.turn_to(index, unfolded=unfolded)

    def _turn(self) -> None:
        self.scroll_area.stop()
        if self._is_on_page(QApplication.focusWidget()):
            self.next.setFocus()
        self._pane.clear()
        if old := self.scroll_area.takeWidget():
            old.setParent(self)  # so that Qt deletes it, and not Python's collector at any moment
            discard(old)
        self.page, self.ending = PageView(self.session, self._pane), None
        self.scroll_area.setWidget(self.page)
        self._progress = (-1, 0)

    def _is_on_page(self, widget: QWidget | None) -> bool:
        parts = (self.page, self._pane.card)
        return widget is not None and any(part and part.isAncestorOf(widget) for part in parts)

    def _new_ending(self) -> QWidget | None:
        reading = self.session.reading
        ends = reading.on_last_page and reading.cursor.stop is None
        return Ending(reading, self.following, self._jump) if ends else None

    def _refresh(self) -> None:
        if self.page is None:
            return
        reading, focused = self.session.reading, QApplication.focusWidget()
        inside = focused is self.next or self._is_on_page(focused)
        before, earlier = self.page.heightForWidth(self.page.width()), self._progress
        self._progress = reading.index, reading.cursor.passed
        said = {view: view.feedback for view in self.page.questions()}
        self.page.refresh()
        discard(self.ending)
        self.ending = self._new_ending()
        if self.ending:
            self.page.append(self.ending)
        self._pane.follow(self.session.staging)
        self._fit()
        self._refresh_controls()
        playing = isinstance(self._pane.shown, Scene)  # where digits may pull arms
        typed = isinstance(reading.cursor.question, NumberQuestion) and not playing
        if (inside or typed) and self._progress != earlier:
            self.take_focus()
            if (view := self._waiting_question()) and isinstance(
                QApplication.focusWidget(), Option
            ):
                view.answers.setFocus()  # or one Enter too many would pick the first choice
        answered = next((view for view, old in said.items() if view.feedback != old), None)
        if self._progress[0] == earlier[0] and (answered or self._progress > earlier):
            self._show_news(before, answered)

    def _refresh_controls(self) -> None:
        reading, obstacle = self.session.reading, self.session.scene_controller.obstacle
        at, finished = self._position()
        for index, mark in enumerate(self.marks):
            done = index in finished
            mark.ink = "ink" if index == at else "success" if done else "border"
            mark.setAccessibleDescription("finished" * done)
            mark.update()
        staging = self.session.staging
        self.obstacle.say(obstacle if staging.scene else "")
        on_show = self._pane.shown is self.session.scene and not staging.held
        self.scene.setVisible(bool(staging.scene and (obstacle or on_show)))
        again = "Watch again" if staging.earlier else "Reset scene"
        self.back.setEnabled(bool(at or (reading.lecture and reading.cursor.passed)))
        skips = reading.cursor.question and not reading.lecture
        set_role(self.next, "" if skips else "primary")
        set_caption(self.next, self._onward())
        set_caption(self.scene, "Set the scene" if obstacle else again)

    def _onward(self) -> str:
        reading = self.session.reading
        match reading.cursor.stop and reading.cursor.stop.content:
            case None if self._on_last_page:
                return "Next lesson" if self.following else "Finish"
            case None:
                return "Next page"
            case Question():
                return "Show" if reading.lecture else "Skip"
            case Derivation():
                return "Next line"
        return "Go on"

    def _show_news(self, old_height: int, answered: QuestionView | None) -> None:
        """What is said about an answer stays in sight with it; so do the first new lines."""
        assert self.page
        area = self.scroll_area
        area.lay_out_now()
        first = old_height - area.bar.pageStep() // 4
        if answered:
            first = answered.y() + answered.anchor.y()
            first = max(first, answered.geometry().bottom() - area.bar.pageStep())
        area.glide_to(max(area.top, min(first, self.page.height() - area.bar.pageStep())))

    def _show_more(self) -> None:
        self.more.setVisible(not self.scroll_area.at_end)


class OrderedReader(Reader):
    """It follows a running order: its strip and its Next go across lessons."""

    def __init__(
        self, session: LessonSession, pane: Pane, place: Place, go_to: Callable[[int, bool], object]
    ) -> None:
        """`go_to` takes a place in the order, and whether its page is to open unfolded."""
        self._place, self._go_to = place, go_to
        super().__init__(session, pane)
        self.following = None

    def _page_names(self) -> list[str]:
        return [stop.name for stop in self._place.order.stops]

    def _position(self) -> tuple[int, set[int]]:
        return self._place.at, set(range(self._place.at))

    def _jump(self, index: int, *, unfolded: bool = False) -> None:
        self._go_to(index, unfolded)

    def _new_ending(self) -> None:
        """A lesson's last page is not the end of anything here."""
