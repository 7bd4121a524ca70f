"""Rows and columns, as layouts and as widgets whose `body` is that layout; and their frames."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QPropertyAnimation, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ..theme import theme

#: `None` is a gap that stretches.
Part = QWidget | QLayout | None
#: The part that takes the room to spare, or several with their shares of it.
Stretch = Part | Mapping[Any, int]
#: Left, top, right and bottom.
Margins = tuple[int, int, int, int]
_FLUSH = (0, 0, 0, 0)
_Box = TypeVar("_Box", bound=QBoxLayout)


def row(
    *parts: Part, spacing: int = 8, stretch: Stretch = None, margins: Margins = _FLUSH
) -> QHBoxLayout:
    """Side by side."""
    return _filled(QHBoxLayout(), parts, spacing, stretch, margins)


def column(
    owner: QWidget,
    *parts: Part,
    spacing: int = 8,
    stretch: Stretch = None,
    margins: Margins = _FLUSH,
) -> QVBoxLayout:
    return _filled(QVBoxLayout(owner), parts, spacing, stretch, margins)


def _filled(
    layout: _Box, parts: tuple[Part, ...], spacing: int, stretch: Stretch, margins: Margins
) -> _Box:
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    shares = stretch if isinstance(stretch, Mapping) else {stretch: 1}
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part, shares.get(part, 0))
        else:
            layout.addWidget(part, shares.get(part, 0))
    return layout


class Row(QWidget):
    def __init__(
        self, *parts: Part, spacing: int = 8, stretch: Stretch = None, margins: Margins = _FLUSH
    ) -> None:
        super().__init__()
        self.body = row(*parts, spacing=spacing, stretch=stretch, margins=margins)
        self.setLayout(self.body)


class Column(QWidget):
    def __init__(
        self, *parts: Part, spacing: int = 6, stretch: Stretch = None, margins: Margins = _FLUSH
    ) -> None:
        super().__init__()
        self.body = column(self, *parts, spacing=spacing, stretch=stretch, margins=margins)


class Card(QFrame):
    """A rounded surface; add to its `body`."""

    def __init__(self, name: str = "", *parts: Part, margins: Margins = (16, 10, 16, 12)) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.body = column(self, *parts, margins=margins)


class FittedBar(QWidget):
    """A row of controls that gives up words, and then controls, as its width shrinks."""

    def __init__(self) -> None:
        super().__init__()
        #: The names of the parts that a scene leaves out, and whether later controls are due.
        self._hidden, self._begun = frozenset[str](), False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        theme.changed.connect(self._fit)

    def dress(self, hidden: frozenset[str], begun: bool = False) -> None:
        if (hidden, begun) != (self._hidden, self._begun):
            self._hidden, self._begun = hidden, begun
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Showing and hiding parts can change its height, so to answer that would never end."""
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        """Show all that is wanted, in full, and then `_economise`."""
        raise NotImplementedError

    def _economise(self, parts: Sequence[QWidget], cuts: Iterable[Callable[[], object]]) -> None:
        """Make the cuts in turn, until the parts that show fit side by side."""
        gap = layout.spacing() if (layout := self.layout()) else 0
        for cut in cuts:
            widths = [_wanted_width(part) + gap for part in parts if not part.isHidden()]
            if sum(widths) <= self.width():
                return
            cut()


def _wanted_width(part: QWidget) -> int:
    shrinks = part.sizePolicy().horizontalPolicy() is QSizePolicy.Policy.Ignored
    return min(
        max(0 if shrinks else part.sizeHint().width(), part.minimumWidth()), part.maximumWidth()
    )


def let_shrink(*widgets: QWidget) -> None:
    for widget in widgets:
        policy = widget.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
        widget.setSizePolicy(policy)


def discard(*widgets: QWidget | None) -> None:
    for widget in widgets:
        if widget is not None:
            widget.hide()
            widget.setAccessibleName("")
            widget.deleteLater()


class Scroller(QScrollArea):
    """It scrolls up and down. With a `name`, Tab stops at it, so that the keys can scroll it."""

    def __init__(self, content: QWidget | None = None, name: str = "") -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if name else Qt.FocusPolicy.NoFocus)
        if content:
            self.setWidget(content)
        self.bar = self.verticalScrollBar()
        self._glide = QPropertyAnimation(self.bar, b"value", self)

    @property
    def top(self) -> int:
        """Where it is, or is gliding to."""
        gliding = self._glide.state() == QPropertyAnimation.State.Running
        return int(self._glide.endValue()) if gliding else self.bar.value()

    @property
    def at_end(self) -> bool:
        return self.top >= self.bar.maximum() - 8  # no more than the margin is left

    def lay_out_now(self) -> None:
        for _ in range(3):  # a request climbs one widget at a time
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def glide_to(self, top: int) -> None:
        self._glide.stop()
        self._glide.setDuration(theme.duration(220))
        self._glide.setEndValue(min(top, self.bar.maximum()))
        self._glide.start()

    def stop(self) -> None:
        self._glide.stop()
