"""The Testbed view, and what lessons and other features may ask of it."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal

from banditlab.experiment import Experiment
from banditlab.io import files
from banditlab.own.consent import ConsentError
from banditlab.players import Colours
from banditlab.presets import group_of, preset_paths
from banditlab.testbed.results import Result
from banditlab.testbed.single_runs.replay import Replay, replay
from banditlab.testbed.single_runs.run_story import RunStory, run_story
from banditlab.testbed.study import StudyResult

from ..actions import Action, Menus
from ..consent import ask_consent
from ..tasks import Cancelled, Report, TaskRunner
from ..widgets.buttons import literal
from ..widgets.layouts import column
from ..widgets.messages import errors_shown, show_error
from ..widgets.timing import gather_repaints
from ..work.scene_view import Cue, SceneView
from .export.commands import Exports
from .layout import Panels
from .results.status import Status
from .session import Snapshot, TestbedSession, essence
from .toolbar import PRESETS, Toolbar
from .view_state import ViewState, needs_result

_KEPT = "Your changes are kept: Testbed ▸ Bring Back the Previous Experiment returns to them."


class TestbedView(SceneView[Snapshot]):
    """For a figure of any result, see `report.Report`."""

    __test__ = False  # whatever pytest makes of the name
    name = "Testbed"
    document_type = "experiment"
    #: Built once the view is `attached`, from its actions.
    bar: Toolbar

    #: This `Replay` is ready to be shown, with its `RunStory` and its agent's colour.
    run_opened = Signal(object, object, int)

    def __init__(self) -> None:
        super().__init__()
        self.session = TestbedSession(self)
        self.panels, self.status = Panels(self.session), Status(self.session)
        self._replayer, self._exports = TaskRunner(self), Exports(self.session, self)
        column(self, self.panels)
        self.work.saved = essence(self.experiment)
        self.panels.run_wanted.connect(self.run)
        self.panels.run_chosen.connect(self.open_run)
        self.session.changed.connect(self.note_change)
        self.session.failed.connect(self._show_failure)
        self._exports.done.connect(self.status.say)
        self._replayer.finished.connect(self._show_replay)
        self._replayer.failed.connect(self._show_failure)

    @property
    def experiment(self) -> Experiment:
        """The experiment on show, with the user's edits and choice of chart."""
        return self.session.experiment

    @property
    def result(self) -> Result | StudyResult | None:
        """What it has given so far; None until it is run."""
        return self.session.result

    @property
    def settled(self) -> bool:
        """Nothing is running, and all that there is to draw has been drawn."""
        return self.panels.drawn and not (self.session.running or self._replayer.running)

    def show_experiment(
        self, experiment: Experiment, colours: Colours = (), *, run: bool = False
    ) -> bool:
        """Replace the document, asking first about a file's edits; false if the user declines."""
        if agreed := self.may_replace():
            if self.noted().precious and not self.in_scene:
                self.announced.emit(_KEPT)
            self.replace(Snapshot.of(experiment, colours, running=run))
        return agreed

    def run(self, *, slowly: bool = False) -> None:
        """Run the experiment on show, as F5 does, or in slow motion."""
        if self.commit():
            with errors_shown(self):
                self.session.run_slowly() if slowly else self.session.run()
            gather_repaints()

    def open_run(self, place: int, run: int) -> None:
        """Show one agent's run in Play, exactly as it was counted. Both are counted from 0."""
        # The agent as it ran: a student's file may have been saved since.
        counted = self.session.scene.agents.get(place) or self.session.whole_agents[place]
        experiment = self.session.with_agent(place, counted.agent)
        self.status.say(f"Opening run {run + 1}…")
        regrets, player = counted.per_run["regret"], self.session.scene.players[place]

        def find(_: Report, cancelled: Cancelled) -> tuple[Replay, RunStory, int] | None:
            found = replay(experiment, place, run, cancelled)
            return (found, run_story(found, regrets), player) if found else None

        self._replayer.start(find)

    def menu_actions(self) -> list[Action]:
        session, menu, slowly = self.session, "Testbed", partial(self.run, slowly=True)
        running = partial(Action, enabled=lambda: session.running)
        earlier, back = partial(Action, enabled=lambda: self.previous), self.bring_back
        fold, new = self.panels.fold_editor, partial(self.show_experiment, Experiment())
        actions = [
            Action("testbed.run", menu, "Run Full Testbed", self.run, "F5", anywhere=True),
            Action("testbed.slow-motion", menu, "Run in Slow Motion", slowly, "Shift+F5"),
            running("testbed.cancel", menu, "Cancel Run", session.cancel, "Ctrl+."),
            Action("testbed.fold", menu, "Show or Hide the Settings", fold, "F9", separated=True),
            Action("testbed.new", menu, "New Experiment", new),
            earlier("testbed.previous", menu, "Bring Back the Previous Experiment", back),
            *self._exports.actions(),
        ]
        for name, path in preset_paths().items():
            title = literal(files.read_document(path)[1]["title"])
            show = partial(self._preset, path)
            actions.append(Action(f"preset.{name}", f"{PRESETS}/{group_of(path)}", title, show))
        return actions

    def attached(self, menus: Menus) -> None:
        exports = [row.id for row in self._exports.actions()]
        self.bar = Toolbar(self.toolbar, self.status, menus, exports)

    def commit(self) -> bool:
        return self.panels.commit()

    def content(self) -> Snapshot:
        return self.session.snapshot()

    def show_content(self, content: Snapshot) -> None:
        self.session.restore(content)

    def essence(self, content: Snapshot) -> object:
        return essence(content.state.experiment)

    def lightened(self, content: Snapshot) -> Snapshot:
        return Snapshot(
            ViewState(content.state.experiment, colours=content.state.colours), content.captioned
        )

    def table_of(self, content: Snapshot) -> dict[str, Any]:
        return content.state.experiment.as_table()

    def read_table(self, table: dict[str, Any]) -> Snapshot:
        return Snapshot.of(Experiment.from_table(table))

    def stage(self, cue: Cue) -> None:
        session, wanted = self.session, cue.subject
        assert isinstance(wanted, Experiment)
        has_run = session.running or (self.result is not None and not self.result.partial)
        if has_run and essence(self.experiment) == essence(wanted) and not (cue.held or cue.afresh):
            session.edit(wanted)  # only the chart differs
        else:
            session.restore(Snapshot.of(wanted, cue.colours, running=not cue.held))
        session.show_only_bound(cue.show.bound)

    def dress(self, cue: Cue | None) -> None:
        hidden = cue.hidden if cue else ()
        self.panels.hide_parts(hidden)
        self.bar.dress(in_scene=cue is not None, settings=not {"settings", "presets"} & set(hidden))
        if cue and cue.held and needs_result(self.experiment):
            self.panels.prediction_overlay.drop()
        elif not cue:
            self.panels.prediction_overlay.lift()

    def capture_scene(self) -> tuple[Experiment, dict[str, Any]]:
        return self.experiment, {}

    def shut_down(self) -> None:
        super().shut_down()
        for worker in (self.panels.idle_queue, self.session, self._replayer, self._exports):
            worker.close()

    def _preset(self, path: Path) -> None:
        self.show_experiment(Experiment.load(path), run=True)

    def _show_replay(self, found: tuple[Replay, RunStory, int] | None) -> None:
        self.status.refresh()
        if found:
            self.run_opened.emit(*found)

    def _show_failure(self, error: BaseException) -> None:
        self.status.refresh()
        if isinstance(error, ConsentError):
            if ask_consent(self, *error.paths):
                self.run(slowly=self.session.slow)
        elif box := show_error(self, error):
            self.session.started.connect(box.reject)  # saving a mended agent runs it again
