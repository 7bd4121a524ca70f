"""The panel beside the view: the contents, or one open lesson."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QStackedWidget

from banditlab.errors import InputError
from banditlab.lessons.checker import load_lesson
from banditlab.lessons.format.lesson import Lesson
from banditlab.lessons.homework.progress import Student
from banditlab.lessons.reading import Reading
from banditlab.lessons.running_order import Place, RunningOrder, load_order

from ..theme import theme
from ..widgets.layouts import Card, discard
from ..widgets.messages import errors_shown, show_error
from ..window.main_window import Window
from .assignment.reader import AssignmentReader
from .assignment.sign_in import SignIn
from .contents import Contents
from .library import Library
from .page.formula_prefetch import FormulaPrefetch
from .page.reader import OrderedReader, Reader
from .pane import Pane
from .scenes.scene_controller import SceneController
from .scenes.scene_runner import SceneRunner
from .session import LessonSession

#: Its usual width, the least, and the share of a large window that it takes.
WIDTH, _NARROWEST, _SHARE = 380, 330, 0.27
_ASKING = 0.62


class LessonPanel(Card):
    #: A lesson has been opened, read further or closed.
    moved = Signal()

    def __init__(self, window: Window) -> None:
        self._stack = QStackedWidget()
        super().__init__("Lessons", self._stack, margins=(16, 8, 8, 12))
        self._window = window
        self.library = Library(self._tell_unsaved)
        self.scene_controller = SceneController(window, self)
        self.pane = Pane(window, self.scene_controller, self)
        self.scene_runner = SceneRunner(self.scene_controller.testbed, self)
        self.scene_runner.failed.connect(partial(show_error, self))
        self.scene_runner.arrived.connect(self._prefetch)
        self.formula_prefetch = FormulaPrefetch(self)
        self.reader: Reader | None = None
        self.sign_in: SignIn | None = None
        #: In the last running order, whose lessons are objects of its own.
        self.place: Place | None = None
        #: The lecture's reading while the student's shows, or the other way round.
        self._other_reading: Reading | None = None
        self.contents = Contents(self.library.student())
        self.contents.chosen.connect(self._choose)
        self.contents.seed.changed.connect(self._change_seed)
        self._stack.addWidget(self.contents)
        self._fitted = 0
        for changed in (theme.changed, self.pane.changed, self.moved):
            changed.connect(self._fit)
        window.installEventFilter(self)
        window.closing.connect(self.shut_down)
        self._list_lessons()

    @property
    def settled(self) -> bool:
        """Nothing that the page or its scene shows is still being worked out."""
        play, testbed = self.scene_controller.play, self.scene_controller.testbed
        view_ready = testbed.settled if self._window.current is testbed else play.session.ready
        view_ready |= not self._window.current or not self._window.current.isVisible()
        return view_ready and not (self.scene_runner.busy or self.scene_controller.pacing.busy)

    def open(self, lesson: Lesson, page: int | None = None, *, unfolded: bool = False) -> None:
        """At `page` or, by default, where the student left off. A lecture keeps no answers."""
        if not (self.reader and self.reader.session.reading.lesson is lesson):
            self.scene_runner.start_over()
        if not self._place_in(lesson):
            self.library.note_opened(lesson)
        if lesson.is_assignment:
            self._ask_who(lesson)
            return
        reading = self.library.reading(lesson, self.scene_runner.runs, lecture=theme.presenter)
        page = reading.index if page is None else min(page, len(lesson.pages) - 1)
        reading.turn_to(page, unfolded=unfolded)
        self._read(reading)

    def follow(self, order: RunningOrder) -> None:
        """One that was left before its end, for a question from the floor, goes on from there."""
        old = self.place
        resumed = old and old.order.path == order.path and not old.at_end
        self.place = old.in_edition(order) if old and resumed else Place(order)
        self._go_to(self.place.at)

    def reopen(self) -> None:
        """Go on with the page as it was: the panel is back, or presenter mode has changed."""
        self.scene_controller.resume()
        if not self.reader:
            self._list_lessons()
            return
        session, other = self.reader.session, self._other_reading
        reading = session.reading
        if reading.lecture == theme.presenter or reading.lesson.is_assignment:
            session.announce()
            self.pane.follow(session.staging, anew=True)
            return
        if other and other.lesson is reading.lesson and other.index == reading.index:
            self._read(other)
        else:
            self.open(reading.lesson, reading.index)
        self._other_reading = reading

    def step_aside(self, *, leaving_scene: bool) -> None:
        """The panel has been hidden. The user gets their own work or else the scene, to edit."""
        scene = self.reader.session.latest_scene if self.reader else None
        view = self.scene_controller.view_of(scene) if scene else None
        # In a lecture, an empty view is of use to nobody.
        leaving_scene |= bool(theme.presenter and view and not view.own_work_waits)
        if leaving_scene and self.reader and view:
            self.reader.session.hand_over_scene()
            self._window.stop_leading(view)
        else:
            self.scene_controller.pause()
            self._window.stop_leading()
        if self._window.current:
            self._window.current.setFocus()

    def reload(self) -> None:
        """Read the lesson's file again, for whoever is writing it."""
        if self.place and isinstance(self.reader, OrderedReader):
            with errors_shown(self):
                self.place = self.place.in_edition(load_order(self.place.order.path))
                self._go_to(self.place.at)
        elif self.reader:
            self._choose(self.reader.session.reading.lesson.path, self.reader.session.reading.index)

    def show_contents(self) -> None:
        keyboard = self._has_focus()
        self._close_reader()
        self._other_reading = None
        self.scene_controller.leave()
        self._window.stop_leading()
        self._list_lessons()
        self.moved.emit()
        if keyboard:
            self.take_focus()

    def take_focus(self) -> None:
        if self.reader:
            self.reader.take_focus()
        else:
            (self.sign_in or self.contents.go_on).setFocus()

    def shut_down(self) -> None:
        self.formula_prefetch.close()
        self.scene_runner.close()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate and not self.reader:
            self._list_lessons()  # another window may have been used meanwhile
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keys that reach the window pick a choice, and come before the views' shortcuts."""
        if event.type() == QEvent.Type.Resize:
            self._fit()
        keyed = event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
        return bool(keyed and self.isVisible() and self.reader and self.reader.takes_key(event))

    def sizeHint(self) -> QSize:
        window = self._window.width()
        usual = min(max(WIDTH * theme.scale, _SHARE * window), 0.4 * window)
        if self.reader and self.pane.waiting:  # the question is then the page's subject
            usual = _ASKING * window
        elif self.reader and self.pane.crowded:
            usual = _SHARE * window
        return QSize(round(usual), 300).expandedTo(self.minimumSizeHint())

    def minimumSizeHint(self) -> QSize:
        return QSize(round(_NARROWEST * theme.scale), 300)

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """A width that the user has dragged it to lasts until the window or the type changes."""
        width = self.sizeHint().width()
        if width != self._fitted and self.isVisible():
            self._fitted = width
            self.updateGeometry()
            self._window.set_side_width(width)

    def _has_focus(self) -> bool:
        focused = QApplication.focusWidget() or self._window
        return self.isAncestorOf(focused) or self.pane.card.isAncestorOf(focused)

    def _read(self, reading: Reading) -> None:
        keyboard = self._has_focus()
        self._close_reader()
        session = LessonSession(reading, self.scene_controller, self.scene_runner)
        self.pane.editable = not reading.lesson.is_assignment
        self.reader = reader = self._reader_for(session)
        session.setParent(reader)
        session.turned.connect(self._prefetch)
        session.changed.connect(self.moved)
        reader.contents_wanted.connect(self.show_contents)
        reader.ended.connect(self._finish)
        self._stack.setCurrentIndex(self._stack.addWidget(reader))
        session.show_page()
        self.moved.emit()
        if keyboard:
            reader.take_focus()

    def _reader_for(self, session: LessonSession) -> Reader:
        lesson = session.reading.lesson
        if lesson.is_assignment:
            return AssignmentReader(session, self.pane, partial(self._ask_who, lesson))
        if place := self._place_in(lesson):
            return OrderedReader(session, self.pane, place, self._go_to)
        return Reader(session, self.pane)

    def _ask_who(self, lesson: Lesson) -> None:
        """Each time, since a lab's computers are shared."""
        self.show_contents()
        self.sign_in = SignIn(lesson)
        self.sign_in.contents_wanted.connect(self.show_contents)
        self.sign_in.entered.connect(partial(self._sit, lesson))
        self._stack.setCurrentIndex(self._stack.addWidget(self.sign_in))
        self.pane.show(None)
        self.take_focus()

    def _sit(self, lesson: Lesson, student: str, name: str) -> None:
        self._read(self.library.sitting(lesson, student, name, self.scene_runner.runs))

    def _close_reader(self) -> None:
        if self.reader:
            self.reader.session.close()
        for page in filter(None, (self.sign_in, self.reader)):
            self._stack.removeWidget(page)
            discard(page)
        self.pane.clear()
        self.sign_in = self.reader = None

    def _list_lessons(self) -> None:
        self.contents.seed.set_value(self.library.student())
        self.contents.show_lessons(self.library.listing(), self.library.last)

    def _choose(self, path: Path, page: int | None = None) -> None:
        with errors_shown(self):
            self.open(load_lesson(path), page)

    def _place_in(self, lesson: Lesson) -> Place | None:
        return self.place if self.place and self.place.stop.lesson is lesson else None

    def _go_to(self, at: int, unfolded: bool = False) -> None:
        assert self.place
        self.place.at = at
        lesson, page = self.place.stop
        if self.reader and self.reader.session.reading.lesson is lesson:
            self.reader.session.turn_to(page, unfolded=unfolded)
        else:
            self.open(lesson, page, unfolded=unfolded)

    def _finish(self) -> None:
        """After the last lesson, or a running order's last page, a lecture stays where it is."""
        assert self.reader
        if following := self.reader.following:
            self._choose(following, 0 if theme.presenter else None)
        elif not theme.presenter:
            self.show_contents()

    def _prefetch(self) -> None:
        if self.reader:
            self.formula_prefetch.prefetch(self.reader.session.reading)

    def _change_seed(self, student: Student) -> None:
        self.library.change_student(seed=student.seed)
        self._list_lessons()

    def _tell_unsaved(self, error: InputError) -> None:
        self._window.banner.say(f"Your progress is not being kept. {error}", error=True)
