import sys

from PySide6.QtCore import QTimer

from banditlab.ui.application import report_errors_in

from .window.views import messages


def test_an_uncaught_error_becomes_one_message(qtbot, make_window, monkeypatch):
    shell = make_window([])
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_errors_in(shell)
    for _ in range(2):
        QTimer.singleShot(0, lambda: 1 / 0)
    qtbot.waitUntil(lambda: bool(messages(shell)))
    (message,) = messages(shell)
    assert "ZeroDivisionError" in message
