import os
import threading

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, max_examples=50
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BANDITLAB_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(autouse=True)
def _no_leaked_threads():
    before = set(threading.enumerate())
    yield
    started = set(threading.enumerate()) - before
    for thread in started:
        thread.join(timeout=2)
    assert not [thread.name for thread in started if thread.is_alive()], "threads were left running"


@pytest.fixture
def themed(qapp):
    """The theme, applied; put back to its defaults afterwards."""
    from banditlab.ui.theme import theme

    theme.apply()
    yield theme
    theme.presenter = theme.reduced_motion = False
    theme.set_mode("system")


@pytest.fixture
def make_window(qtbot, themed):
    """Opens a window of 1280 × 720: the real one, unless given other views and features."""
    from PySide6.QtCore import QCoreApplication, QEvent

    from banditlab.ui.window.main_window import Window

    windows = []

    def make(views=None, features=()):
        if views is None:
            from banditlab.ui import registry

            views, features = registry.VIEWS, registry.FEATURES
        window = Window(views, features)
        windows.append(window)
        window.resize(1280, 720)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield make
    for window in windows:
        window.close_checks.clear()  # nobody is there to answer "Save the changes?"
        window.close()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(make_window):
    return make_window()
