"""Presenter mode: the whole screen, large type and thick lines."""

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut

from ..theme import theme
from ..widgets.buttons import button
from ..window.main_window import Window

PRESENT = "lessons.present"


def zoom_for(screen: QSize) -> float:
    """The finer the screen, the smaller a pixel looks from the back of the hall."""
    return max(1.0, min(screen.width() / 1440, screen.height() / 810))


class Presenter(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window, self._was_full = window, False
        self._escape = QShortcut(QKeySequence(Qt.Key.Key_Escape), window, self._leave)
        self.leave = button("Exit", self._leave, "quiet")
        self.leave.setAccessibleName("Leave presenter mode")
        self.leave.setToolTip("Leave presenter mode (Esc)")
        window.header.body.addWidget(self.leave)

    def show(self, presenting: bool) -> None:
        window = self._window
        if presenting:
            self._was_full = window.isFullScreen()
            theme.zoom = zoom_for(window.screen().size())
        self._escape.setEnabled(presenting)
        self.leave.setVisible(presenting)
        window.menuBar().setHidden(presenting)
        window.banner.hide()
        if presenting:  # first, or large type would stretch the window that it comes back to
            window.set_full_screen(True)
        theme.set_presenter(presenting)
        window.set_full_screen(presenting or self._was_full)

    def _leave(self) -> None:
        self._window.action(PRESENT).trigger()
