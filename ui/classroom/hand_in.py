"""In the debrief: the game's result code, with a name if the student likes."""

from dataclasses import replace

from PySide6.QtWidgets import QApplication, QPlainTextEdit

from banditlab.classroom.result_codes import LONGEST_NAME, Result

from ..play.session import PlaySession
from ..theme import set_role, theme
from ..widgets.buttons import button
from ..widgets.controls import line_edit
from ..widgets.labels import wrapped
from ..widgets.popover import Popover, popover_page


class HandIn(Popover):
    def __init__(self, session: PlaySession) -> None:
        self.name = line_edit("Your name", hint="Your name, if you like", longest=LONGEST_NAME)
        self.code = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.code.setAccessibleName("Result code")
        self.code.setFixedHeight(round(92 * theme.scale))
        self.copy = button("Copy my result code", self._copy, "primary")
        told = wrapped("This code holds your pulls. Paste it where your lecturer asks.", "muted")
        page = popover_page(told, self.name, self.code, self.copy)
        super().__init__("Result code", lambda: page)
        self.rebuild()
        self._session = session
        self._result: Result | None = None
        self.name.textChanged.connect(self._spell)
        self.name.returnPressed.connect(self._copy)
        session.changed.connect(self.follow)

    def follow(self) -> None:
        game, old = self._session.game, self._result
        self.setVisible(ready := game.finished and not game.drags)
        new = Result.of(game) if ready else None
        if not (old and new and replace(new, tag=old.tag) == old):
            self._result = new
            set_role(self, "" if game.setup.challenge else "quiet")
            self._spell()

    def _spell(self) -> None:
        result = self._result
        self.code.setPlainText(replace(result, name=self.name.text()).code if result else "")
        self.copy.setText("Copy my result code")

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.code.toPlainText())
        self.copy.setText("Copied")
