"""The experiment on show and its result, kept in step. Widgets read `scene` and call in here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from PySide6.QtCore import QObject, Signal

from banditlab.agents import Agent
from banditlab.bounds import bounds
from banditlab.display import Display
from banditlab.errors import InputError
from banditlab.experiment import Experiment
from banditlab.players import Colours
from banditlab.testbed.batch import split
from banditlab.testbed.counting.statistics import interval_factor
from banditlab.testbed.results import AgentResult, Result
from banditlab.testbed.reuse import carried_over, complete, same_luck, same_play
from banditlab.testbed.run import run
from banditlab.testbed.slow_motion import check_slow_motion, slow_motion
from banditlab.testbed.study import StudyResult, head_start, study

from .. import runtime
from ..tasks import Cancelled, Report, Task, TaskRunner
from ..theme import PLAYERS
from .view_state import Pin, ViewState

MOST_PINS = 8


def essence(experiment: Experiment) -> Experiment:
    """The experiment without the choices that are only a way of looking at it."""
    sweep = experiment.sweep and experiment.sweep.model_copy(update={"measure": "reward"})
    return experiment.model_copy(update={"display": Display(), "sweep": sweep})


def _same_numbers(one: Experiment, other: Experiment) -> bool:
    words = {"title": other.title, "caption": other.caption}
    return essence(one.model_copy(update=words)) == essence(other)


@dataclass(frozen=True)
class Snapshot:
    """All that a session needs to go on where it was."""

    state: ViewState
    #: The experiment for which the caption was written.
    captioned: Experiment
    running: bool = False

    @classmethod
    def of(cls, experiment: Experiment, colours: Colours = (), *, running: bool = False) -> Self:
        return cls(ViewState(experiment, colours=colours), experiment, running)


class TestbedSession(QObject):
    """Once there is a result, every edit brings it up to date, running only what changed."""

    #: The experiment is new, or something else that the user chose.
    changed = Signal()
    #: Another experiment has taken its place; `changed` follows.
    loaded = Signal()
    started = Signal()
    #: More of the result has come.
    advanced = Signal()
    ended = Signal(object)
    failed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.scene = ViewState(Experiment())
        self.running = False
        self._captioned = self.experiment
        #: The run under way, or the last one, is in slow motion.
        self.slow = False
        self._runner = TaskRunner(self)
        self._runner.progressed.connect(self._advance)
        self._runner.finished.connect(self._finish)
        self._runner.failed.connect(self._fail)

    @property
    def experiment(self) -> Experiment:
        return self.scene.experiment

    @property
    def result(self) -> Result | StudyResult | None:
        return self.scene.result

    @property
    def whole_agents(self) -> dict[int, AgentResult]:
        return self.scene.whole_agents

    @property
    def caption_outdated(self) -> bool:
        """Whether there have been edits that the caption knows nothing of."""
        return bool(self.experiment.caption) and not _same_numbers(self._captioned, self.experiment)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.scene, self._captioned, self.running)

    def restore(self, snapshot: Snapshot) -> None:
        self._runner.cancel()
        self.running, self.scene, self._captioned = False, snapshot.state, snapshot.captioned
        self.loaded.emit()
        self.changed.emit()
        if snapshot.running:
            self.run()

    def run(self) -> None:
        """Run every agent afresh."""
        self._start(partial(_run, self.experiment), self._nothing_yet(), ghosts={})

    def run_slowly(self) -> None:
        check_slow_motion(self.experiment)
        task = partial(slow_motion, self.experiment)
        self._start(task, self._nothing_yet(), slow=True, ghosts={})

    def rerun(self, place: int) -> None:
        if not isinstance(self.result, Result):
            self.run()
            return
        kept, ghosts = dict(self.whole_agents), dict(self.scene.ghosts)
        if place in kept:
            ghosts[place] = kept.pop(place)
        start = Result(self.experiment, 0, 0, tuple(kept.values()))
        self._start(partial(complete, start), start, ghosts=ghosts)

    def cancel(self) -> None:
        self._runner.cancel()

    def close(self) -> None:
        self.running = False
        self._runner.close()

    def edit(self, experiment: Experiment, old_places: Sequence[int | None] | None = None) -> None:
        """`old_places` says where each agent was (None if it is new), if the list has changed."""
        old, earlier = self.experiment, self.result
        moved = list(enumerate(range(len(old.agents)) if old_places is None else old_places))
        hidden = frozenset(new for new, was in moved if was in self.scene.hidden)
        ghosts = self._ghosts_after(experiment, moved)
        kinds, had = [agent.kind for agent in experiment.agents], self.scene.players
        colours = tuple(
            had[was] if was is not None and [old.agents[was].kind] == kinds[new : new + 1] else None
            for new, was in moved
        )
        self.scene = replace(
            self.scene, experiment=experiment, hidden=hidden, ghosts=ghosts, colours=colours
        )
        if experiment.caption != old.caption:
            self._captioned = experiment
        if earlier is None or _same_numbers(old, experiment):
            self.choose()
        elif experiment.sweep and isinstance(earlier, StudyResult):
            task = partial(study, experiment, experiment.sweep, earlier=earlier)
            self._start(task, head_start(experiment, experiment.sweep, earlier))
        elif experiment.sweep or not isinstance(earlier, Result):
            self.run()
        elif (start := carried_over(earlier, experiment)).partial:
            self._start(partial(complete, start), start)
        else:
            self._runner.cancel()
            self.running = False
            self.choose(result=start)
            self.ended.emit(start)

    def with_agent(self, place: int, agent: Agent) -> Experiment:
        agents = self.experiment.agents
        return self.experiment.edit(agents=(*agents[:place], agent, *agents[place + 1 :]))

    def insert_agent(self, place: int, agent: Agent) -> None:
        places: list[int | None] = list(range(len(self.experiment.agents)))
        places.insert(place, None)
        self._arrange(places, [agent if p is None else self.experiment.agents[p] for p in places])

    def remove_agent(self, place: int) -> None:
        places = [other for other in range(len(self.experiment.agents)) if other != place]
        self._arrange([*places], [self.experiment.agents[other] for other in places])

    def look(self, **options: Any) -> None:
        """Change what `Display` holds."""
        display = self.experiment.display.edit(**options)
        self.choose(experiment=self.experiment.model_copy(update={"display": display}))

    def show_only_bound(self, name: str) -> None:
        """With no name, all show."""
        from .results.curve_plots import bound_title

        others = [one for one in bounds(self.experiment) if one.name != name] if name else []
        hidden = frozenset(bound_title(self.scene, one) for one in others)
        if hidden != self.scene.hidden_bounds:
            self.choose(hidden_bounds=hidden)

    def choose(self, **changes: Any) -> None:
        """Change parts of the scene that no number depends on."""
        self._update(**changes)
        self.changed.emit()

    def pin(self, place: int) -> None:
        pins = self.scene.pins
        if len(pins) >= MOST_PINS:
            raise InputError(f"At most {MOST_PINS} curves can be pinned: click one to let it go")
        taken = [*self.scene.players, *(pin.player for pin in pins)]
        player = min((8, 5, *range(PLAYERS - 1, 0, -1)), key=taken.count)
        self.choose(pins=(*pins, Pin(self.whole_agents[place], self.experiment, player)))

    def _update(self, **changes: Any) -> None:
        self.scene = scene = replace(self.scene, **changes)
        if scene.result:  # it may have started under another title or choice of chart
            self.scene = replace(scene, result=replace(scene.result, experiment=scene.experiment))

    def _arrange(self, old_places: list[int | None], agents: list[Agent]) -> None:
        sweep = self.experiment.sweep and self.experiment.sweep.renumbered(old_places)
        self.edit(self.experiment.edit(agents=agents, sweep=sweep), old_places)

    def _ghosts_after(
        self, experiment: Experiment, moved: list[tuple[int, int | None]]
    ) -> dict[int, AgentResult]:
        if experiment.sweep or not same_luck(self.experiment, experiment):
            return {}
        done, ghosts = self.whole_agents, {}
        for new, was in moved:
            if was is None:
                continue
            if was in done and not same_play(done[was].agent, experiment.agents[new]):
                ghosts[new] = done[was]
            elif was in self.scene.ghosts:
                ghosts[new] = self.scene.ghosts[was]
        return ghosts

    def _nothing_yet(self) -> Result:
        return Result(self.experiment, 0, 0)

    def _start(
        self, task: Task, start: Result | StudyResult, *, slow: bool = False, **changes: Any
    ) -> None:
        self.running, self.slow = True, slow
        few_runs = slow or len(split(self.experiment)[0]) < 200
        runtime.use_reserve()
        self._runner.start(partial(_after_loading_scipy, task) if few_runs else task)
        self.choose(result=start, **changes)
        self.started.emit()

    def _advance(self, result: Result | StudyResult) -> None:
        if self.running:
            self._update(result=result)
            self.advanced.emit()

    def _finish(self, result: Result | StudyResult) -> None:
        if self.running:
            self.running = False
            self.choose(result=result)
            self.ended.emit(result)

    def _fail(self, error: BaseException) -> None:
        if self.running:
            self.running = False
            self.changed.emit()
            self.failed.emit(error)


def _run(experiment: Experiment, report: Report, cancelled: Cancelled) -> Result | StudyResult:
    return run(experiment, report=report, cancelled=cancelled)


def _after_loading_scipy(task: Task, report: Report, cancelled: Cancelled) -> Any:
    interval_factor(2)  # bands over few runs need it, and loading it would stall the window
    return task(report, cancelled)
