"""What an expression may ask about a scene. Every answer comes from running it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

import numpy as np

from ...agents.base import State
from ...bounds import bounds
from ...errors import Cancelled, InputError, StoppedError, never
from ...experiment import Experiment
from ...play.game import Game
from ...play.machine import Machine
from ...play.setup import Setup
from ...play.track import Track
from ...settings import unknown
from ...testbed.results import MEASURES, AgentResult, Result
from ...testbed.run import run
from ...testbed.study import StudyResult
from ...text.typed import plain_name
from ..format.scenes import runs_code
from .evaluator import Value, index_from
from .functions import state_entry

T = TypeVar("T")
Subject = Setup | Experiment
Played = Result | StudyResult | tuple[Track, ...]
Functions = dict[str, Callable[..., Value]]
#: Entries of an agent's state that lie on the scale of rewards.
_LEVELS = ("estimate", "index", "mean", "draw", "baseline", "initial", "prior_mean")


class NotReadyError(Exception):
    """The scene has not been run, and the asker would rather not wait."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject


def play_out(subject: Subject, cancelled: Cancelled = never) -> Played:
    if isinstance(subject, Experiment):
        return run(subject, cancelled=cancelled)
    game = Game.new(subject)
    tracks = tuple(Track(game.first_plan(index)) for index in range(len(subject.agents)))
    for track in tracks:
        for _ in track.play():
            if cancelled():
                break
    return tracks


class Runs:
    """The scenes run so far. Unless `patient`, asking for another raises `NotReadyError`.

    It raises `StoppedError` rather than give the figures of a run that was `cancelled`.
    """

    def __init__(self, cancelled: Cancelled = never, *, patient: bool = True) -> None:
        self.cancelled, self._patient = cancelled, patient
        self._played: dict[str, Played] = {}

    @property
    def made(self) -> int:
        return len(self._played)

    def add(self, subject: Subject, played: Played) -> None:
        self._played[_key(subject)] = played

    def of(self, subject: Subject) -> Played:
        if any(map(runs_code, subject.agents)):
            raise InputError(
                "a lesson runs no code, so it has no figures for a Python agent’s scene"
            )
        if (key := _key(subject)) not in self._played:
            if not self._patient:
                raise NotReadyError(subject)
            played = play_out(subject, self.cancelled)
            if self.cancelled():
                raise StoppedError("It was cancelled.")
            self._played[key] = played
        return self._played[key]


def shown_as(experiment: Experiment, runs: Runs) -> Result | StudyResult:
    """The result under this scene's own title and chart, whichever scene it was run for."""
    result = runs.of(experiment)
    assert not isinstance(result, tuple)
    return replace(result, experiment=experiment)


def same_run(one: Subject, other: Subject) -> bool:
    return _key(one) == _key(other)


def _key(subject: Subject) -> str:
    table = subject.as_table()
    return repr([item for item in table.items() if item[0] not in ("title", "caption", "display")])


def quantities(subject: Subject, runs: Runs) -> Functions:
    kind = _Game(subject, runs) if isinstance(subject, Setup) else _Testbed(subject, runs)
    return kind.functions()


def _named(name: str, known: Mapping[Any, T], what: str) -> T:
    """Case makes no difference, and nor does ``_`` or a hyphen for a dash."""
    for key, value in known.items():
        if plain_name(key) == plain_name(str(name)):
            return value
    raise InputError(unknown(what, str(name), list(known)))


@dataclass(frozen=True)
class _Testbed:
    experiment: Experiment
    runs: Runs

    def functions(self) -> Functions:
        figures = ("late_reward", "named_winner", "right_winner")
        return {
            **{measure: partial(self.measure, measure) for measure in MEASURES},
            **{name: partial(self.figure, name) for name in figures},
            **{name: getattr(self, name) for name in ("curve", "each", "error", "swept", "bound")},
            **{name: partial(self.by_rank, name) for name in ("pulls_by_rank", "regret_by_rank")},
        }

    def measure(self, name: str, agent: Value, step: Value = None, last: Value = None) -> Value:
        if step is None:
            return self.figure("reward" if name == "average" else name, agent)
        steps = self.experiment.steps
        first = index_from(step, steps, "a step")
        end = first if last is None else index_from(last, steps, "a step")
        return self.curve(name, agent)[min(first, end) : max(first, end) + 1].mean()

    def figure(self, name: str, agent: Value) -> Value:
        return self._figures(name, agent)[0]

    def error(self, figure: str, agent: Value) -> Value:
        return self._figures(figure, agent)[1]

    def curve(self, measure: str, agent: Value) -> Value:
        return _named(measure, self._agent(agent).curves, "measure").mean

    def each(self, figure: str, agent: Value) -> Value:
        return _named(figure, self._agent(agent).per_run, "figure")

    def by_rank(self, name: str, agent: Value) -> Value:
        if (values := getattr(self._agent(agent), name)) is None:
            raise InputError(f"{name} needs means that never move")
        return values

    def swept(self, agent: Value) -> Value:
        index, result = self._index(agent), self.runs.of(self.experiment)
        if not isinstance(result, StudyResult):
            raise InputError("swept needs a scene with a [sweep]")
        if result.lines[index].parameter is None:
            raise InputError(f"the sweep varies nothing for agent {index + 1}")
        return np.array(result.lines[index].values)

    def bound(self, name: str, step: Value = None) -> Value:
        known = {bound.name: bound for bound in reversed(bounds(self.experiment))}
        if (bound := _named(name, known, "bound")).refusal:
            raise InputError(f"the bound {bound.name} does not hold here: {bound.refusal}")
        return np.asarray(bound.at(self.experiment.steps if step is None else step))[()]

    def _figures(self, name: str, agent: Value) -> Value:
        """The mean and its standard error; in a sweep, a list of each."""
        index, result = self._index(agent), self.runs.of(self.experiment)
        if isinstance(result, StudyResult):
            points = result.lines[index].figures
        else:
            points = (self._agent(agent).figures,)
        figures = np.array([_named(name, point, "figure") for point in points])
        return figures.T if len(points) > 1 else figures[0]

    def _index(self, agent: Value) -> int:
        return index_from(agent, len(self.experiment.agents), "an agent")

    def _agent(self, agent: Value) -> AgentResult:
        index, result = self._index(agent), self.runs.of(self.experiment)
        if not isinstance(result, Result):
            raise InputError("a sweep has only final figures, such as reward(1)")
        return result.agents[index]


@dataclass(frozen=True)
class _Game:
    """Values are as people see them: minutes, not minus minutes."""

    setup: Setup
    runs: Runs

    def functions(self) -> Functions:
        names = "means gaps best_arm chosen paid counts total regret before after chances"
        return {name: getattr(self, name) for name in names.split()}

    def means(self, step: Value = 1) -> Value:
        return self._means(step) * self.setup.words.shown(1)

    def gaps(self, step: Value = 1) -> Value:
        return self._means(step).max() - self._means(step)

    def best_arm(self, step: Value = 1) -> Value:
        return self._means(step).argmax() + 1.0

    def chosen(self, agent: Value, step: Value = None) -> Value:
        arms = self._track(agent).history(self.setup.budget).arms + 1.0
        return arms if step is None else arms[self._step(step)]

    def paid(self, agent: Value, step: Value = None) -> Value:
        paid = self._track(agent).history(self.setup.budget).rewards * self.setup.words.shown(1)
        return paid if step is None else paid[self._step(step)]

    def counts(self, agent: Value, step: Value = None) -> Value:
        return self._track(agent).history(self._step(step) + 1).counts.astype(float)

    def total(self, agent: Value, step: Value = None) -> Value:
        return self.setup.words.shown(self._track(agent).history(self._step(step) + 1).total)

    def regret(self, agent: Value, step: Value = None) -> Value:
        return self._track(agent).history(self._step(step) + 1).regret

    def before(self, agent: Value, quantity: str, step: Value) -> Value:
        return self._shown(self._track(agent).steps[self._step(step)].before, quantity)

    def after(self, agent: Value, quantity: str, step: Value = None) -> Value:
        return self._shown(self._track(agent).steps[self._step(step)].after, quantity)

    def chances(self, agent: Value, step: Value) -> Value:
        made = self._track(agent).steps[self._step(step)]
        return made.agent.narrator.chances(made)

    def _shown(self, state: State, quantity: str) -> Value:
        sign = self.setup.words.shown(1) if quantity in _LEVELS else 1
        return state_entry(state, quantity) * sign

    def _means(self, step: Value) -> Value:
        return Machine.of(self.setup).means[self._step(step)]

    def _step(self, step: Value) -> int:
        return index_from(self.setup.budget if step is None else step, self.setup.budget, "a step")

    def _track(self, agent: Value) -> Track:
        index = index_from(agent, len(self.setup.agents), "an agent")
        tracks = self.runs.of(self.setup)
        assert isinstance(tracks, tuple)
        if tracks[index].error:
            raise InputError(tracks[index].error)
        return tracks[index]
