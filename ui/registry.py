"""What the window is made of."""

from collections.abc import Callable

from .classroom.feature import ClassPlays
from .coursework.feature import Coursework
from .lessons.feature import Lessons
from .own.feature import OwnAgents
from .play.view import PlayView
from .replays import link_replays
from .testbed.view import TestbedView
from .view import View
from .window.main_window import Window
from .work.offer import offer_last_work

#: The pages, in the order of the header's switch.
VIEWS: list[type[View]] = [PlayView, TestbedView]

#: Each is handed the window, to add actions, a document type or the side panel.
FEATURES: list[Callable[[Window], object]] = [
    link_replays,
    OwnAgents,
    Lessons,
    ClassPlays,
    Coursework,
    offer_last_work,
]
