"""A class's games worked out from their pulls, beside the agents' runs on the same machine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..agents import AGENTS
from ..errors import Cancelled, StoppedError, never
from ..numerics.arrays import Reals
from ..play.machine import History, Machine
from ..play.review.debrief import motives
from ..play.review.ranking import Field, rank
from ..play.setup import Setup
from ..play.track import Plan, Track
from ..players import players
from ..problems.best_arms import best_at_each_step
from ..text.words import Words
from .result_codes import AIDS, Result


@dataclass(frozen=True)
class Rival:
    name: str
    player: int
    runs: Field
    #: Its game on the luck that the class had.
    game: History


@dataclass(frozen=True, eq=False)
class Comparison:
    setup: Setup
    machine: Machine
    students: Sequence[Result]
    games: list[History]
    #: How many pulls of each student explored.
    explored: Reals
    rivals: list[Rival]

    @classmethod
    def of(
        cls, students: Sequence[Result], last: Self | None = None, cancelled: Cancelled = never
    ) -> Self:
        """The agents' runs are taken from the `last` comparison, if that had this challenge."""
        setup = students[0].setup
        machine, games, explored = Machine.of(setup), [], []
        for student in students:
            if cancelled():
                raise StoppedError
            games.append(machine.history(student.pulls))
            explored.append(motives(games[-1]).explored.sum())
        known = last.rivals if last and last.setup == setup else None
        rivals = known or _rivals(setup, machine, cancelled)
        return cls(setup, machine, students, games, np.array(explored, float), rivals)

    @cached_property
    def words(self) -> Words:
        return self.setup.tale.words(self.setup.problem, revealed=True)

    @cached_property
    def regrets(self) -> Reals:
        return np.array([game.regret for game in self.games])

    @cached_property
    def totals(self) -> Reals:
        return np.array([game.total for game in self.games])

    def size(self, amount: float) -> str:
        return self.setup.tale.size(float(amount), self.words)

    def called(self, student: int, *, named: bool) -> str:
        return self.students[student].name * named or f"Student {student + 1}"

    def rows(self) -> Iterator[tuple[Any, ...]]:
        """For a spreadsheet: a heading, and a row for each student."""
        words, best = self.words, best_at_each_step(self.machine.problem, self.machine.means)
        yield (
            *("student", "name", "total", "regret", "luck", "explored", "best_arm_pulls", "aids"),
            *(f"share_of_{rival.name}_runs_beaten" for rival in self.rivals),
            *("pulls", "code"),
        )
        for number, (student, game) in enumerate(zip(self.students, self.games, strict=True)):
            luck = game.total - float(game.true_means.sum())
            yield (
                *(number + 1, student.name),
                *(round(value, 12) + 0.0 for value in (words.shown(game.total), game.regret, luck)),
                int(self.explored[number]),
                int(best[np.arange(len(game)), game.arms].sum()),
                " ".join(aid for aid in AIDS if aid in student.aids),
                *(rival.runs.shares(game.regret)[0] for rival in self.rivals),
                *(" ".join(str(arm + 1) for arm in student.pulls), student.code),
            )


def agents_games(setup: Setup, machine: Machine, cancelled: Cancelled) -> dict[int, History]:
    """By place, each built-in agent that can play. A pasted code must never run anyone's file."""
    games = {}
    for place, agent in enumerate(setup.agents):
        if agent.kind in AGENTS:
            track = Track(Plan(machine, setup.seed, setup.for_engine(agent)))
            for _ in track.play():
                if cancelled():
                    raise StoppedError
            if not track.error:
                games[place] = track.history(setup.budget)
    return games


def _rivals(setup: Setup, machine: Machine, cancelled: Cancelled) -> list[Rival]:
    if not (games := agents_games(setup, machine, cancelled)):
        games = agents_games(setup := setup.edit(agents=setup.tale.agents), machine, cancelled)
    agents, colours = [setup.for_engine(setup.agents[at]) for at in games], players(setup.agents)
    fields = rank(machine, agents, setup.seed, cancelled=cancelled).fields
    if len(fields) < len(agents):
        raise StoppedError
    return [
        Rival(setup.names[place], colours[place], runs, game)
        for (place, game), runs in zip(games.items(), fields, strict=True)
    ]
