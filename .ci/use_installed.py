"""`use_installed.py CHECKOUT COMMAND`: no file is missing, and the window and terminal work."""

import json
import subprocess
import sys
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QProgressBar

import banditlab
from banditlab.ui.play.view import PlayView
from banditlab.ui.registry import FEATURES, VIEWS
from banditlab.ui.window.main_window import Window

AGENT = """
from scipy import stats

assert stats.beta(1, 1).mean() == 0.5

class Thompson:
    def __init__(self, arms, rng):
        self.rng, self.wins, self.losses = rng, [1] * arms, [1] * arms

    def choose(self):
        return int(self.rng.beta(self.wins, self.losses).argmax())

    def update(self, arm, reward):
        self.wins[arm] += reward
        self.losses[arm] += 1 - reward
"""


def check_files(checkout):
    installed = Path(banditlab.__file__).parent
    for folder, place in {"banditlab": "", "ui": "ui", "resources": "resources"}.items():
        assert installed != checkout / folder
        for file in (checkout / folder).rglob("*.*"):
            if file.suffix != ".pyc":
                copy = installed / place / file.relative_to(checkout / folder)
                assert copy.exists(), f"{file} was not installed"


def wait_until(condition, what):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        QApplication.processEvents()
        time.sleep(0.01)


def check_window():
    errors = []
    sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))
    _app = QApplication([])
    window = Window(VIEWS, FEATURES)
    window.show()
    try:
        play = window.view(PlayView)
        buttons = {each.accessibleName(): each for each in play.findChildren(QAbstractButton)}
        for arm in (1, 3, 3):
            QTest.mouseClick(buttons[f"Arm {arm}"], Qt.MouseButton.LeftButton)
        wait_until(lambda: play.session.game.pulls == (0, 2, 2), "three pulls")
        window.action("testbed.run").trigger()
        bar = window.findChild(QProgressBar, "testbed-progress")
        wait_until(lambda: 0 < bar.value() == bar.maximum(), "the testbed")
    finally:
        window.close_checks.clear()
        window.close()
    assert not errors


def check_terminal(command):
    def run(*arguments):
        done = subprocess.run([command, *arguments], input=b"", capture_output=True, timeout=300)
        assert done.returncode == 0, done
        return done.stdout

    Path("small.toml").write_text('runs = 20\nsteps = 50\n[[agents]]\nkind = "ucb"\n')
    (agent,) = json.loads(run("run", "small.toml", "--json", "--figure", "small.png"))["agents"]
    assert agent["regret"] > 0
    assert Path("small.png").stat().st_size > 10_000
    Path("mine.py").write_text(AGENT)
    run("check", "mine.py", "--as", "thompson")
    run("sheets", "3", "--seeds", "1")
    assert Path("homework/sheets/sheet-1.pdf").read_bytes().startswith(b"%PDF")


check_files(Path(sys.argv[1]).resolve())
check_window()
check_terminal(Path(sys.argv[2]).absolute())
print("The installed BanditLab works.")
