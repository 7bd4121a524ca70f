"""Turning one run of a learner into plain steps, and steps into words."""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from ...numerics.arrays import Indices, Reals
from ...text.words import Words
from ..base import Agent, Decision, Learner, Phase, Pull, State, Step
from .pictures import Bonuses, Estimates, Posteriors

#: Up to this size, a table is compared with its last copy sooner than it is copied again.
_SMALL = 200


class Narration(NamedTuple):
    """What happens in one phase, why, and the formula for it."""

    headline: str
    reason: str = ""
    formula: str = ""

    @property
    def sentence(self) -> str:
        return f"{self.headline} {self.reason}".strip()


class Recorder(Learner):
    """Drives a learner as it is, and notes what its run number `run` does from step `since`."""

    def __init__(self, agent: Agent, learner: Learner, run: int = 0, since: int = 1) -> None:
        self._agent, self._learner, self._run, self._since = agent, learner, run, since
        self._choice: tuple[Agent, int, int, State] | None = None
        #: By name: a table's bytes when it was last copied, and that copy.
        self._copies: dict[str, tuple[bytes, Reals]] = {}
        self.steps: list[Step] = []

    @property
    def decision(self) -> Decision:
        assert self._choice
        return Decision(*self._choice)

    def see(self, context: Reals) -> None:
        self._learner.see(context)

    def choose(self, t: int) -> Indices:
        arm = self._learner.choose(t)
        if t >= self._since:
            self._choice = self._agent, t, arm.item(self._run), self.state()
        return arm

    def update(self, pull: Pull) -> None:
        self._learner.update(pull)
        if self._choice:
            run = self._run
            seen = None if pull.all_rewards is None else pull.all_rewards[:, run].copy()
            outcome = pull.arm.item(run), pull.reward.item(run), seen, self.state()
            self.steps.append(Step(*self._choice, *outcome))

    def state(self) -> State:
        """A copy of the state of the one run."""
        state, run = dict(self._learner.state()), self._run
        for name, value in state.items():
            if type(value) is not ndarray:
                continue
            if value.ndim == 1:
                state[name] = value.item(run)
            elif value.size > _SMALL:
                state[name] = value[..., run].astype(float)
            else:
                bits, copy = value.tobytes(), self._copies.get(name)
                if not copy or copy[0] != bits:
                    copy = self._copies[name] = bits, value[..., run].astype(float)
                state[name] = copy[1]
        return state


def explain(step: Step, phase: Phase, words: Words, name: str = "It") -> Narration:
    """Each phase speaks only of what its own picture shows."""
    narrator = step.agent.narrator
    if phase is Phase.CHOOSE and step.arm != step.chosen:
        return Narration(
            f"You made it take {words.arm(step.arm)}.",
            f"By itself, it would choose {words.arm(step.chosen)}.",
        )
    if phase <= Phase.CHOOSE:
        tell = narrator.explain_scores if phase is Phase.SCORE else narrator.explain_choice
        return Narration(f"{name} {narrator.deed(step, phase, words)}.", *tell(step, words))
    paid = words.news(step.arm, step.reward)
    if phase is Phase.REWARD:
        return Narration(paid, _surprise(step, words), f"r = {words.tex(step.reward)}")
    return Narration(paid, *narrator.explain_update(step, words))


def _surprise(step: Step, words: Words) -> str:
    """The reward beside what the agent expected, if it expected anything."""
    match picture := step.agent.narrator.picture(step.before):
        case Estimates() | Bonuses() if np.isfinite(picture.estimate[step.arm]):
            name, expected = picture.name, picture.estimate[step.arm]
        case Posteriors():
            name, expected = "belief’s mean", picture.mean[step.arm]
        case _ if step.all_rewards is None:
            return f"It does not see the other {words.arm_noun}s’ {words.reward_noun}s."
        case _:
            return f"It sees the other {words.arm_noun}s’ {words.reward_noun}s too."
    if words.number(expected) == words.number(step.reward):
        return f"That matches its {name} of {words.value(expected)}."
    verdict = "better" if step.reward > expected else "worse"
    return f"That is {verdict} than its {name} of {words.value(expected)}."
