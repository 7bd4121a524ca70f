"""One phase of one agent's step: the one source of its picture, its words and its formula."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np

from ..agents.base import Agent, Phase, State, Step
from ..agents.explain.fits import Fits
from ..agents.explain.pictures import Bonuses, Estimates, Picture, Posteriors, Probabilities
from ..agents.explain.recording import Narration, explain
from ..numerics.arrays import Indices, Reals
from ..numerics.dice import Dice
from ..problems import Problem
from ..text.words import Words, sentence
from .game_snapshot import GameSnapshot, Rival
from .machine import History
from .stories import SLOTS, Story, StoryName, story_for

#: What a step keeps back before its choice: the wheel or draws, or the scores and chances too.
Veil = Literal["", "dice", "scores"]
TALLY_DRAWS = 100
#: More arms than this leave no room for a line each.
_MOST_LINES = 12


@dataclass(frozen=True)
class Moment:
    name: str
    #: Its colour's number.
    player: int
    agent: Agent
    problem: Problem
    words: Words
    #: The recorded step or, before the first one, the agent's state.
    record: Step | State
    phase: Phase = Phase.UPDATE
    story: StoryName = SLOTS
    veil: Veil = ""
    #: The true means, if they are to be shown.
    truth: Reals | None = None
    #: Each arm's chance of having been chosen, to be written over the columns.
    chances: Reals | None = None
    #: Draws from the beliefs, ``(arm, draw)``, made to count the winners; the agent uses none.
    samples: Reals | None = None
    #: The pulls that it has learnt from, on the machine that gave them.
    past: History | None = None

    @classmethod
    def of(cls, snapshot: GameSnapshot, rival: Rival, t: int, phase: Phase) -> Self | None:
        """None if the agent has not got that far."""
        track = rival.track
        if track.start is None or t > len(track.steps):
            return None
        record = track.steps[t - 1] if t else track.start
        agent = record.agent if isinstance(record, Step) else track.plan.agent
        setting = snapshot.machine.problem, snapshot.words
        when, past = (phase, snapshot.story_name), track.history(max(0, t - (phase < Phase.UPDATE)))
        return cls(rival.name, rival.player, agent, *setting, record, *when, past=past)

    @property
    def tale(self) -> Story:
        return story_for(self.story, self.problem.rewards)

    @property
    def context(self) -> float | None:
        """This step's, if it is a single number."""
        contexts = None if self.past is None else self.past.machine.contexts
        if self.step is None or contexts is None or contexts.shape[1] != 1:
            return None
        return float(contexts[self.step.t - 1, 0])

    @property
    def step(self) -> Step | None:
        return self.record if isinstance(self.record, Step) else None

    @property
    def arm(self) -> int | None:
        """The arm that is pulled, once that is known."""
        return self.step.arm if self.step and self.phase >= Phase.CHOOSE else None

    @property
    def reward(self) -> float | None:
        return self.step.reward if self.step and self.phase >= Phase.REWARD else None

    @cached_property
    def before(self) -> Picture:
        """What it knew as the step began, less what is veiled."""
        record = self.record
        picture = self.agent.narrator.picture(record.before if isinstance(record, Step) else record)
        if self.veil == "scores":
            picture = _without_scores(picture)
        return _without_dice(picture) if self.veil or self.samples is not None else picture

    @cached_property
    def picture(self) -> Picture:
        """What it knows now. An update leaves the step's dice behind."""
        if self.step and self.phase is Phase.UPDATE:
            return _without_dice(self.agent.narrator.picture(self.step.after))
        return self.before

    @cached_property
    def fits_before(self) -> Fits | None:
        """`before`, along all the contexts; None unless it fits lines."""
        if self.problem.arms > _MOST_LINES:
            return None
        record = self.record
        fits = self.agent.narrator.fits(record.before if isinstance(record, Step) else record)
        hidden = self.veil or self.samples is not None or self.step is None
        return fits and (replace(fits, drawn=None) if hidden else fits)

    @cached_property
    def fits(self) -> Fits | None:
        if self.fits_before and self.step and self.phase is Phase.UPDATE:
            fits = self.agent.narrator.fits(self.step.after)
            return fits and replace(fits, drawn=None)
        return self.fits_before

    @cached_property
    def narration(self) -> Narration:
        words = self.words
        if self.samples is not None:
            return self._tell_tally()
        if self.step is None:
            return Narration(f"Watch {self.name} learn.", self.agent.about(words))
        if self.veil:
            return Narration(
                f"{self.name} is about to choose.",
                f"This is what it knows at the start of step {self.step.t}.",
            )
        return explain(self.step, self.phase, words, self.name)

    def tallied(self, dice: Dice) -> Self:
        """With many draws from the beliefs in view, if it has beliefs."""
        if not isinstance(self.picture, Posteriors):
            return self
        return replace(self, samples=self.picture.sample(TALLY_DRAWS, dice), chances=None)

    def _tell_tally(self) -> Narration:
        assert self.samples is not None
        words, draws = self.words, self.samples.shape[1]
        counts = wins(self.samples)
        arm = int(counts.argmax())
        return Narration(
            f"{sentence(words.arm(arm))} has the {words.highest} draw in {counts[arm]} of "
            f"{draws} rounds.",
            f"So it chooses each {words.arm_noun} as often as it believes that {words.arm_noun} "
            "to be the best: probability matching.",
            rf"P(A = {arm + 1}) = P(\text{{{words.arm(arm)} is best}}) \approx "
            rf"\frac{{{counts[arm]}}}{{{draws}}}",
        )


def wins(samples: Reals) -> Indices:
    """How many of the draws each arm won."""
    return np.bincount(samples.argmax(axis=0), minlength=len(samples))


def _without_dice(picture: Picture) -> Picture:
    if isinstance(picture, Estimates) and picture.coin:
        return replace(picture, coin=replace(picture.coin, value=np.nan))
    if isinstance(picture, Posteriors):
        return replace(picture, draw=np.full_like(picture.draw, np.nan))
    return picture


def _without_scores(picture: Picture) -> Picture:
    if isinstance(picture, Bonuses):
        return Estimates(
            count=picture.count, forgotten=picture.forgotten, estimate=picture.estimate
        )
    if isinstance(picture, Probabilities):
        return replace(picture, probability=np.full_like(picture.probability, np.nan))
    return picture
