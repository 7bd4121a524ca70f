"""The order that Tab goes in, and what Enter presses."""

import itertools
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication, QLayout, QWidget


def follow_layout(root: QWidget) -> None:
    """Make Tab go through all that shows in `root`, in reading order.

    Qt tabs through widgets in the order they were made, and many here are made on demand.
    """
    for first, second in itertools.pairwise(tab_stops(root)):
        QWidget.setTabOrder(first, second)


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    tabbed_to = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None
    if (tabbed_to and widget.isEnabled()) or widget.hasFocus():
        yield widget
    children = (child for child in widget.children() if isinstance(child, QWidget))
    parts = [child for child in children if not (child.isHidden() or child.isWindow())]
    parts.sort(key=lambda part: (part.y(), part.x()))
    layout = widget.layout()
    for part in dict.fromkeys([*(_members(layout, parts) if layout else ()), *parts]):
        yield from tab_stops(part)


def _members(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    # Not `itemAt`: its wrapper outlives the item, and PySide6 then frees memory that is in use.
    inner = [child for child in layout.children() if isinstance(child, QLayout)]
    places: dict[int, QWidget | QLayout] = {layout.indexOf(widget): widget for widget in widgets}
    places |= {layout.indexOf(child): child for child in inner}
    for place in sorted(places.keys() - {-1}):
        member = places[place]
        yield from _members(member, widgets) if isinstance(member, QLayout) else (member,)


class EnterKey(QShortcut):
    """Outside dialogs, Qt has only Space press the focused button. This makes Enter do so too.

    A shortcut, since a field's Enter travels on to the window after the focus has moved.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setKeys([QKeySequence(Qt.Key.Key_Return), QKeySequence(Qt.Key.Key_Enter)])
        self.setAutoRepeat(False)
        self.activated.connect(self._press)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setEnabled(isinstance(QApplication.focusWidget(), QAbstractButton))

    def _press(self) -> None:
        if isinstance(focused := QApplication.focusWidget(), QAbstractButton):
            focused.click()
