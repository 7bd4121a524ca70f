"""Turning one run of a learner into plain steps, and steps into words."""

from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Indices, Reals
from ...text.words import Words, sentence
from ..base import Agent, Decision, Learner, Phase, Pull, State, Step
from .pictures import Bonuses, Estimates, Posteriors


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
        self._agent, self._learner, self._run = agent, learner, run
        self._since, self._noting = since, False
        self.decision: Decision
        self.steps: list[Step] = []

    def see(self, context: Reals) -> None:
        self._learner.see(context)

    def choose(self, t: int) -> Indices:
        arm = self._learner.choose(t)
        self._noting = t >= self._since
        if self._noting:
            self.decision = Decision(self._agent, t, int(arm[self._run]), self.state())
        return arm

    def update(self, pull: Pull) -> None:
        self._learner.update(pull)
        if not self._noting:
            return
        run, made = self._run, self.decision
        seen = None if pull.all_rewards is None else pull.all_rewards[:, run].copy()
        outcome = int(pull.arm[run]), float(pull.reward[run]), seen, self.state()
        self.steps.append(Step(made.agent, made.t, made.chosen, made.before, *outcome))

    def state(self) -> State:
        """A copy of the state of the one run."""
        state, run = dict(self._learner.state()), self._run
        for name, value in state.items():
            if isinstance(value, np.ndarray):
                state[name] = value.item(run) if value.ndim == 1 else value[..., run].astype(float)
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
    paid = f"{sentence(words.arm(step.arm))} {words.payment(step.reward)}."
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
