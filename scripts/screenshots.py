"""Make the README's pictures from the real window. It needs no display."""

import io
import os
import sys
import tempfile
import time
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.append(str(Path(__file__).parents[1] / "tests"))

import students
from PIL import Image
from PySide6.QtCore import QBuffer, QEvent
from PySide6.QtWidgets import QApplication

from banditlab.agents.base import Phase
from banditlab.lessons.course import find_lesson
from banditlab.play.setup import Setup
from banditlab.ui.classroom.feature import ClassPlays
from banditlab.ui.lessons.feature import Lessons
from banditlab.ui.play.view import PlayView
from banditlab.ui.registry import FEATURES, VIEWS
from banditlab.ui.testbed.view import TestbedView
from banditlab.ui.theme import theme
from banditlab.ui.window.main_window import Window

FOLDER = Path(__file__).parents[1] / "docs" / "images"
PULLS = [0, 1, 2, 3, 4, 5, 6, 2, 5, 2, 6, 2, 2, 7, 2, 6, 2, 2, 5, 2, 2, 1, 2]


def picture(widget, ready=lambda: True, pause=1.0):
    """The widget, a pause after it is ready: formulas are typeset in the background."""
    waited = 0.0
    while waited < pause:
        waited = waited + 0.005 if ready() else 0
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.005)
    png = QBuffer()
    widget.grab().save(png, "PNG")
    return Image.open(io.BytesIO(png.data().data())).convert("RGB")


def photograph(window):
    def save(name, ready):
        picture(window, ready, 2).save(FOLDER / f"{name}.png", optimize=True)

    play, testbed = window.view(PlayView), window.view(TestbedView)
    for arm in PULLS:
        play.session.pull(arm)
    play.session.show_agent(2)
    play.session.playhead.seek(len(PULLS), Phase.CHOOSE)
    save("play", lambda: play.session.ready)

    play.session.set_layout("agent")
    play.session.show_agent(1)
    play.session.playhead.seek(24, Phase.CHOOSE)
    save("decision", lambda: play.session.ready)

    theme.set_mode("dark")
    window.action("testbed.run").trigger()
    save("testbed", lambda: testbed.settled)

    theme.set_mode("light")
    lessons = window.findChild(Lessons)
    lessons.open(find_lesson("3"))
    lessons.panel.reader.session.turn_to(1)
    save("lesson", lambda: lessons.panel.settled)


def photograph_class(window):
    view = window.findChild(ClassPlays).view()
    QApplication.clipboard().setText(students.chat(students.generated(Setup(seed=11), 80)))
    view.paste()
    window.show_view(view)
    picture(window, lambda: not view.runner.running).save(FOLDER / "class.png", optimize=True)


if __name__ == "__main__":
    app = QApplication([])
    FOLDER.mkdir(exist_ok=True)
    for take in (photograph, photograph_class):
        with tempfile.TemporaryDirectory() as home:
            os.environ["BANDITLAB_HOME"] = home
            window = Window(VIEWS, FEATURES)
            theme.set_mode("light")
            theme.set_reduced_motion(True)
            window.resize(1280, 720)
            window.show()
            try:
                take(window)
            finally:
                window.close_checks.clear()  # nobody is there to answer "Save the changes?"
                window.close()
