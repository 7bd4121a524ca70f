"""A stretch of a lesson's Markdown on the screen."""

import html
import math
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from banditlab.errors import InputError
from banditlab.lessons.format.prose import as_html

from ...theme import theme
from .document import NOTE, Document

BODY = 14.5
#: Presenter mode enlarges a lesson's text a little more than the rest.
_PROJECTED = 1.1


class MarkdownLabel(QLabel):
    """Hidden while it is empty. `problem` says why its text could not be shown, if so."""

    def __init__(
        self, folder: Path = Path(), ink: str = "ink", size: float = BODY, *, centred: bool = True
    ) -> None:
        super().__init__()
        self._folder, self._ink, self._size, self._centred = folder, ink, size, centred
        self.markdown = self.problem = ""
        self._times, self.quote = 1.0, NOTE
        self.document: Document | None = None
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.hide()
        theme.changed.connect(self._typeset)

    def say(self, markdown: str) -> None:
        if (markdown := markdown.strip("\n ")) != self.markdown:
            self.markdown = markdown
            self._typeset()
            self.setVisible(bool(markdown))

    def magnify(self, times: float) -> None:
        if times != self._times:
            self._times = times
            self._typeset()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        if self.document is None:
            return 0
        if self.document.textWidth() != width:
            self.document.setTextWidth(width)
        return math.ceil(self.document.size().height())

    def sizeHint(self) -> QSize:
        return QSize()

    def minimumSizeHint(self) -> QSize:
        return QSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.document:
            self.heightForWidth(self.width())
            with QPainter(self) as painter:
                self.document.paint(painter, event.rect().toRectF())

    def _typeset(self) -> None:
        if not self.markdown:
            self.document, self.problem = None, ""
            return
        size = self._size * self._times * (_PROJECTED if theme.presenter else 1)
        self.document = document = Document(theme, size, self._folder, self._ink, self.quote)
        document.centred, self.problem = self._centred, ""
        try:
            document.show_html(as_html(self.markdown, document))
        except InputError as error:
            self.problem = f"This cannot be shown: {error}"
            document.show_html(
                f'<p style="color: {theme.palette.error}">{html.escape(self.problem)}'
            )
        self.setAccessibleName(self.problem or document.words())
        self.updateGeometry()
        self.update()
