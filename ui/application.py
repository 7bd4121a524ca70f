"""Starting Qt, opening the window, and turning stray errors into messages."""

import ctypes
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QLibraryInfo, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from banditlab.errors import InputError

from .lessons.welcome import welcome
from .registry import FEATURES, VIEWS
from .runtime import end_start_up
from .widgets.buttons import icon_file
from .widgets.formula import typesetter
from .widgets.messages import show_error
from .window.main_window import Window

#: What Windows groups and pins the window by. The installer's shortcut has the same.
APP_ID = "BanditLab.Desktop"


def run(paths: list[Path], give_up: Callable[[str], None]) -> int:
    if sys.platform == "win32":  # or the taskbar would show Python's icon
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(APP_ID)
    app = _start_qt(give_up)
    app.setApplicationName("BanditLab")
    app.setWindowIcon(QIcon(icon_file("banditlab")))  # the Dock's, too
    _window = open_window(paths)  # it lives as long as this name
    return app.exec()


def open_window(paths: list[Path]) -> Window:
    window = Window(VIEWS, FEATURES)
    report_errors_in(window)
    if not paths:
        welcome(window)
    room = window.screen().availableSize()
    window.resize(min(1440, room.width()), min(860, room.height()))
    if room.width() < 1440 or room.height() < 900:
        window.showMaximized()
    else:
        window.show()
    end_start_up()
    for path in paths:
        window.documents.open(path)
    QTimer.singleShot(100, typesetter)
    return window


def report_errors_in(window: QWidget) -> None:
    """Show any uncaught exception as a message, and carry on."""

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if not isinstance(error, InputError):
            sys.__excepthook__(kind, error, trace)
        # Not at once: the error may have come in the middle of painting.
        QTimer.singleShot(0, window, lambda: show_error(window, error))

    sys.excepthook = report


def _start_qt(give_up: Callable[[str], None]) -> QApplication:
    """Qt aborts if it cannot reach a screen; get in first with something more useful."""

    def intercept(kind: QtMsgType, _context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            give_up(message.strip() if sys.platform in ("win32", "darwin") else _why_no_window())
            os._exit(1)

    qInstallMessageHandler(intercept)
    app = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    return app


def _why_no_window() -> str:
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not display:
        return "there is no display."
    plugins = QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)
    try:
        ctypes.CDLL(str(Path(plugins, "platforms", "libqxcb.so")))
    except OSError as error:
        return str(error)
    return f"the display {display} does not answer."
