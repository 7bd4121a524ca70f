"""The offers on the very first start, and on one that follows a quit in a lesson."""

from functools import partial

from PySide6.QtCore import QEvent, QObject

from ..play.view import PlayView
from ..preferences import recall, remember
from ..window.main_window import Window
from .feature import LEFT_IN_LESSON, Lessons

_OPENING = "Welcome. Each arm pays at random, and some pay better. Can you find the best in time?"


def welcome(window: Window) -> None:
    if not (lessons := window.findChild(Lessons)):
        return
    if recall(LEFT_IN_LESSON, False):
        if window.banner.isHidden():
            _Greeting(window, "Welcome back. Your place in the lesson was kept.")
        window.banner.offer("Continue the lesson", lessons.resume)
    elif window.banner.isHidden() and not recall("welcomed", False):
        remember("welcomed", True)
        _Greeting(window, _OPENING)
        window.banner.offer("Play a game", partial(_begin, window, watching=False))
        window.banner.offer("Watch an agent", partial(_begin, window, watching=True))
        window.banner.offer("Start the course", lessons.start_course)


class _Greeting(QObject):
    """It goes once the user has begun. That moves the arms, so not under the pointer."""

    def __init__(self, window: Window, words: str) -> None:
        super().__init__(window)
        window.banner.say(words, passing=True)
        window.view_changed.connect(window.banner.move_on)
        play = window.view(PlayView)
        self._banner, self._session, self._arms = window.banner, play.session, play.you
        self._session.moved.connect(self._consider)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Hide):
            self._leave()
        return False

    def _consider(self) -> None:
        session = self._session
        if session.layout == "both" and session.game.pulls and self._arms.underMouse():
            self._arms.installEventFilter(self)
        elif session.layout != "both" or session.game.pulls or session.playhead.step:
            self._leave()

    def _leave(self) -> None:
        self._arms.removeEventFilter(self)
        self._session.moved.disconnect(self._consider)
        self._banner.move_on()
        self.deleteLater()


def _begin(window: Window, *, watching: bool) -> None:
    window.show_view(play := window.view(PlayView))
    play.session.set_layout("agent" if watching else "you")
    if watching:
        play.session.playhead.next_step()
