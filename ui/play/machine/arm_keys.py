"""The keys that pull arms, on any keyboard layout."""

import sys
from functools import partial

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

#: The key for each arm. Letters go by name, since by place they would take other shortcuts' keys.
KEYS = "1234567890QWERTYUIOP"
#: The number row from left to right: scan codes, or on macOS virtual keys, which are places too.
NUMBER_ROW = {
    "win32": tuple(range(2, 12)),
    "darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25, 29),
}.get(sys.platform, tuple(range(10, 20)))


class ArmKeys(QObject):
    """Listens while `view` shows. French and Czech number rows give digits only with Shift."""

    pressed = Signal(int)

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._view = view
        for arm, key in enumerate(KEYS):
            QShortcut(QKeySequence(key), view, partial(self.pressed.emit, arm))

    def listen_to(self, window: QWidget) -> None:
        """A key reaches the window only if no shortcut and no field has taken it."""
        window.installEventFilter(self)

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
        if place not in NUMBER_ROW or event.modifiers() or not self._view.isVisible():
            return False
        self.pressed.emit(NUMBER_ROW.index(place))
        return True
