"""What a widget does a little later, or bit by bit."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, QVariantAnimation


def delay(owner: QObject, run: Callable[[], object], milliseconds: int = 0) -> QTimer:
    """A timer that calls `run` once, this long after it was last started."""
    timer = QTimer(owner, singleShot=True, interval=milliseconds)
    timer.timeout.connect(run)
    return timer


def gather_repaints() -> None:
    """Call it after showing widgets: left in the queue, their requests would paint them again."""
    for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateLater):
        QCoreApplication.sendPostedEvents(None, kind)


def animation(owner: QObject, moved: Callable[[float], object]) -> QVariantAnimation:
    """Once started, it gives `moved` the share of its way, from 0 to 1."""
    made = QVariantAnimation(owner, startValue=0.0, endValue=1.0)
    made.valueChanged.connect(moved)
    return made
