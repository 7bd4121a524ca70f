"""Labels and tooltips. Whatever text they are given stays plain text."""

import html
import itertools
from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from banditlab.text.elision import elided_apart

from ..theme import set_role, theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def label(text: str = "", role: str = "") -> QLabel:
    """Roles are ``title``, ``heading``, ``muted`` and ``error``."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText)
    made.setText(text)
    set_role(made, role)
    return made


def title(text: str = "") -> QLabel:
    return label(text, "title")


def muted(text: str = "") -> QLabel:
    return label(text, "muted")


def wrapped(text: str = "", role: str = "") -> QLabel:
    made = label(text, role)
    made.setWordWrap(True)
    return made


def plain_tooltip(text: str) -> str:
    """A tooltip that wraps, and that shows `text` as it is."""
    return "<p>" + html.escape(text).replace("\n", "<br>") + "</p>" if text else ""


def elided(widget: QWidget | QPainter, text: str, room: int) -> str:
    return widget.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)


def elided_among(widget: QWidget, text: str, others: Iterable[str], room: int) -> str:
    """`elided`, but so that it can be told from the `others`."""
    return elided_apart([text, *others], lambda label: elided(widget, label, room), 1)[0]


def unbroken(text: str) -> str:
    """`text`, such that no line ends between a number and its per cent sign."""
    return text.replace(" %", "\N{NO-BREAK SPACE}%")


class Note(QLabel):
    """Wrapped text that is hidden while it has nothing to say."""

    def __init__(self, role: str = "error") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.hide()
        set_role(self, role)

    def say(self, words: str) -> None:
        self.setText(words)
        self.setVisible(bool(words))


class Caption(QLabel):
    """One line. To fit, it takes smaller type, then a shorter wording, and at last an ellipsis."""

    def __init__(self, *wordings: str, align: Qt.AlignmentFlag = LEFT) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=align)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.say(*wordings)

    def say(self, words: str = "", *shorter: str) -> None:
        self._shorter = shorter
        self.setText(words)

    def paintEvent(self, event: QPaintEvent) -> None:
        choices = itertools.product((self.text(), *self._shorter), (14, 13, 12))
        with QPainter(self) as painter:
            for words, size in choices:
                painter.setFont(theme.font(size))
                if painter.fontMetrics().horizontalAdvance(words) <= self.width():
                    break
            else:
                words = elided(painter, words, self.width())
            painter.setPen(theme.colour("muted"))
            painter.drawText(self.rect(), self.alignment(), words)
