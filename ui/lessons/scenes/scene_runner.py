"""Runs the scenes whose numbers a page needs, off the GUI thread."""

from PySide6.QtCore import QObject, Signal

from banditlab.lessons.expressions.quantities import Played, Runs, Subject, play_out, same_run

from ...tasks import TaskRunner
from ...testbed.view import TestbedView
from ...widgets.timing import delay


class SceneRunner(QObject):
    """What the Testbed view is running anyway is not run twice."""

    #: `runs` knows one more scene.
    arrived = Signal()
    failed = Signal(object)

    def __init__(self, testbed: TestbedView, parent: QObject) -> None:
        super().__init__(parent)
        self.runs = Runs(patient=False)
        self._testbed, self._runner = testbed, TaskRunner(self)
        self._wanted: list[Subject] = []
        self._foreseen: list[Subject] = []
        self._under_way: Subject | None = None
        self._soon = delay(self, self._go_on, 150)  # once the page is painted
        self._runner.finished.connect(self._deliver)
        self._runner.failed.connect(self._fail)
        testbed.session.changed.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return bool(self._wanted)

    def want(self, subject: Subject) -> None:
        if not _among(subject, self._wanted):
            self._wanted.append(subject)
            self._go_on()

    def foresee(self, subject: Subject) -> None:
        """It will be wanted soon: run it once nothing else is running."""
        self._foreseen.append(subject)
        self._soon.start()

    def forget(self) -> None:
        """The page has turned. A run that is under way goes on until another is wanted."""
        self._wanted, self._foreseen = [], []

    def start_over(self) -> None:
        """Drop every result too: another lesson is being opened."""
        self.forget()
        self._runner.cancel()
        self.runs, self._under_way = Runs(patient=False), None

    def close(self) -> None:
        self.forget()
        self._soon.stop()
        self._runner.close()

    def _go_on(self) -> None:
        view = self._testbed.session
        queue = self._wanted or ([] if view.running else self._foreseen)
        if not queue or (self._under_way and _among(self._under_way, queue)):
            return
        subject = queue[0]
        on_show = same_run(subject, view.experiment) and not view.slow
        if not (on_show and view.running):
            done = view.result if on_show and view.result and not view.result.partial else None
            self._under_way = subject
            self._runner.start(lambda _, cancelled: done or play_out(subject, cancelled))

    def _deliver(self, played: Played) -> None:
        if subject := self._tick_off():
            self.runs.add(subject, played)
            self.arrived.emit()
            self._go_on()

    def _fail(self, error: BaseException) -> None:
        if self._tick_off():
            self.failed.emit(error)
            self._go_on()

    def _tick_off(self) -> Subject | None:
        subject, self._under_way = self._under_way, None
        for queue in (self._wanted, self._foreseen):
            queue[:] = [other for other in queue if not (subject and same_run(other, subject))]
        return subject


def _among(subject: Subject, others: list[Subject]) -> bool:
    return any(same_run(subject, other) for other in others)
