"""What an agent would do next if the user's history were its own."""

from typing import NamedTuple

from ...agents import Agent
from ...driving import next_decision
from ...errors import Cancelled, InputError, StoppedError, never
from ...numerics.dice import Dice
from ...text.words import Words
from ..machine import History


class Advice(NamedTuple):
    #: None if it has no advice to give.
    arm: int | None
    reason: str


def advise(
    agent: Agent, you: History, seed: int, words: Words, cancelled: Cancelled = never
) -> Advice:
    if agent.full_feedback:
        return Advice(None, f"It needs every {words.arm_noun}’s {words.reward_noun} at each step.")
    if you.machine.contexts is not None and len(you) >= you.machine.steps:
        return Advice(None, "The game is over, so there is no context to choose for.")
    dice = Dice(seed, "play", "advice", agent.kind)
    try:
        pulls = zip(you.arms, you.rewards, strict=True)
        learner, contexts = you.machine.admit(agent, 1, dice), you.machine.contexts
        decision = next_decision(agent, learner, pulls, cancelled, contexts)
    except StoppedError:
        return Advice(None, "")
    except InputError as error:
        return Advice(None, str(error))
    return Advice(decision.chosen, agent.narrator.explain_choice(decision, words).sentence)
