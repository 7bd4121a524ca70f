"""Drawing with no display, for ``banditlab run --figure`` and ``banditlab sheets``."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from banditlab.testbed.results import Result
from banditlab.testbed.study import StudyResult

from .testbed.export.report import Report
from .theme import theme

if TYPE_CHECKING:
    from banditlab.lessons.homework.papers import Paper


def save(shown: "Result | StudyResult | Paper", path: Path) -> None:
    if not (app := QApplication.instance()):
        QApplication.setDesktopSettingsAware(False)
        # On Windows only the native platform has the system's fonts, for letters that Inter lacks.
        platform = "windows" if sys.platform == "win32" else "offscreen"
        app = QApplication(["banditlab", "-platform", platform])
    theme.apply()
    if isinstance(shown, Result | StudyResult):
        Report(shown).save(path)
    else:
        from .lessons.print.printing import publish

        publish(shown, path)
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
