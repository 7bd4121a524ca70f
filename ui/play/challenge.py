"""Challenges: the cover over the agents, and the box that takes a code."""

import re
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QDialogButtonBox, QWidget

from banditlab.errors import InputError
from banditlab.play.machine import reseeded
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import code_of, read_code
from banditlab.text.words import listed

from ..theme import theme
from ..widgets.buttons import button
from ..widgets.controls import line_edit
from ..widgets.labels import label, title, wrapped
from ..widgets.layouts import Card, row
from ..widgets.messages import Dialog
from .session import PlaySession

#: The type sizes that a code may take, and the share of the cover's height.
_SIZES, _CODE_SHARE = range(44, 9, -2), 0.3
_LEAVE = "Leave the challenge"


class Cover(Card):
    def __init__(self, session: PlaySession) -> None:
        self._session = session
        self.rules, self.code = wrapped(), label()
        self.code.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.copy = button("Copy the code", self.copy_code)
        self.leave = button(_LEAVE, self._leave, "quiet")
        share = wrapped("This code gives the same machine and luck on any computer:", "muted")
        for words in (self.rules, share, self.code):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        #: Under the code, for ways to hand the challenge out.
        self.hand_out = row(self.copy)
        centred = (row(None, part, None, spacing=0) for part in (self.hand_out, self.leave))
        parts = title("Challenge"), None, self.rules, share, self.code, *centred, None
        super().__init__("Challenge", *parts)
        theme.changed.connect(self._fit)

    def refresh(self) -> None:
        setup = self._session.setup
        self.rules.setText(
            f"You are up against {listed(setup.names)}. Their moves stay covered until you "
            f"have used all {setup.budget} {setup.words.pulls}."
        )
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """A hall copies the code from the screen, so it is as large as can be, in whole groups."""
        if not self._session.game.covered:
            return
        room = self.contentsRect().marginsRemoved(self.body.contentsMargins()).width()
        groups = re.findall(r"[^-]+-?", code_of(self._session.setup))
        for size in _SIZES:
            metrics = QFontMetrics(font := theme.font(size, 600))
            abreast = max(1, room // max(map(metrics.horizontalAdvance, groups)))
            lines = ["".join(groups[at : at + abreast]) for at in range(0, len(groups), abreast)]
            fits = len(lines) * metrics.lineSpacing() <= _CODE_SHARE * self.height()
            # One line reads best, as long as its type is large.
            whole = len(lines) == 1 or size <= _SIZES[len(_SIZES) // 2]
            if fits and whole and max(map(metrics.horizontalAdvance, lines)) <= room:
                break
        self.code.setFont(font)
        self.code.setText("\n".join(lines))
        ways = QBoxLayout.Direction
        self.hand_out.setDirection(ways.LeftToRight)
        if self.hand_out.sizeHint().width() > room:
            self.hand_out.setDirection(ways.TopToBottom)
        self.leave.setText(_LEAVE)
        if self.leave.sizeHint().width() > room:
            self.leave.setText("Leave")

    def copy_code(self) -> None:
        QApplication.clipboard().setText(code_of(self._session.setup))

    def _leave(self) -> None:
        """For another machine, since this one's truth would be there for the asking."""
        setup = self._session.setup
        self._session.change_setup(
            reseeded(Setup(story=setup.story, problem=setup.tale.problem, seed=setup.seed))
        )


class CodeDialog(Dialog):
    """Stays open, with the reason, for as long as the code is wrong."""

    def __init__(self, parent: QWidget, start: Callable[[Setup], object]) -> None:
        super().__init__(parent, "Enter a Challenge Code")
        self._start = start
        self.entry, self.problem = line_edit("Challenge code"), wrapped(role="error")
        self.entry.setMinimumWidth(round(380 * theme.scale))
        choices = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(choices.Ok | choices.Cancel)
        buttons.accepted.connect(self._read)
        buttons.rejected.connect(self.reject)
        self.lay_out(wrapped("Type or paste the code:"), self.entry, self.problem, buttons)

    def _read(self) -> None:
        try:
            self._start(read_code(self.entry.text()))
        except InputError as error:
            self.problem.setText(str(error))
        else:
            self.accept()
