"""What there is to see of a game, or of a testbed run that is being replayed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ..errors import InputError
from ..players import players
from ..testbed.single_runs.replay import Replay
from ..text.words import Words
from .game import Game
from .machine import History, Machine
from .stories import SLOTS, Story, StoryName, story_for
from .track import Plan, Track

MOST_REPLAYED_ARMS = 100


@dataclass(frozen=True)
class Rival:
    name: str
    #: Its colour's number; the main agents always have theirs.
    player: int
    track: Track
    #: The first line of play, once there has been a what-if.
    ghost: Track | None = None

    @property
    def steered(self) -> bool:
        """Whether the user has overruled it, so that the play is not all its own."""
        return bool(self.track.plan.changes)


@dataclass(frozen=True)
class GameSnapshot:
    story_name: StoryName
    words: Words
    machine: Machine
    rivals: tuple[Rival, ...]
    revealed: bool
    covered: bool = False
    #: None in a replay.
    you: History | None = None

    @classmethod
    def of_game(cls, game: Game, tracks: Mapping[Plan, Track], *, alone: bool = False) -> Self:
        """For a user who plays `alone`, the rivals are covered until the last pull."""
        setup, rivals = game.setup, []
        for index, player in enumerate(players(setup.agents, game.colours)):
            track, first = tracks[game.plan(index)], tracks[game.first_plan(index)]
            ghost = None if first is track else first
            rivals.append(Rival(setup.names[index], player, track, ghost))
        known = game.revealed, game.covered or (alone and not game.finished), game.you
        words = setup.tale.words(setup.problem, revealed=game.revealed)
        return cls(setup.story, words, game.machine, tuple(rivals), *known)

    @classmethod
    def of_replay(cls, replay: Replay, player: int) -> Self:
        problem, track = replay.experiment.problem, Track.of_replay(replay)
        if problem.arms > MOST_REPLAYED_ARMS:
            raise InputError(f"A run can be watched if it has at most {MOST_REPLAYED_ARMS} arms")
        rival = Rival(replay.label, player, track)
        words = Words.of(problem, revealed=True)
        return cls(SLOTS, words, track.plan.machine, (rival,), revealed=True)

    @property
    def story(self) -> Story:
        return story_for(self.story_name, self.machine.problem.rewards)

    @property
    def next_context(self) -> float | None:
        """What you see before your next pull, if there is either."""
        contexts, you = self.machine.contexts, self.you
        if contexts is None or you is None or len(you) >= len(contexts):
            return None
        return float(contexts[len(you), 0])

    def total(self, history: History) -> str:
        """A player's total, in the story's units."""
        return self.words.gain(history.total)

    def rows(self, steps: int) -> Iterator[Sequence[Any]]:
        """The history as a tidy table, with the truth only if it has been revealed."""
        words = self.words
        truth = ("true_mean", "regret") if self.revealed else ()
        value = "minutes" if words.minimise else self.story.counting or "reward"
        contexts = self.machine.contexts
        seen = [] if contexts is None else [words.context.shown(x) for x in contexts.T]
        heads = ["context"] if len(seen) == 1 else [f"context_{n + 1}" for n in range(len(seen))]
        yield ("player", "line", "step", *heads, words.arm_noun, value, "total", *truth)
        for name, line, history in self._histories(steps):
            rewards = history.rewards * words.shown(1)
            columns = [np.arange(len(history)) + 1, *(x[: len(history)] for x in seen)]
            columns += [history.arms + 1, rewards, rewards.cumsum()]
            if self.revealed:
                columns += [history.true_means * words.shown(1), history.gaps.cumsum()]
            for row in zip(*(column.tolist() for column in columns), strict=True):
                yield (name, line, *row)

    def _histories(self, steps: int) -> Iterator[tuple[str, str, History]]:
        if self.you is not None:
            yield "You", "first", self.you
        for rival in () if self.covered else self.rivals:
            yield rival.name, "first", (rival.ghost or rival.track).history(steps)
            if rival.ghost:
                yield rival.name, "what-if", rival.track.history(steps)
