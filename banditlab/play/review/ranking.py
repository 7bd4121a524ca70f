"""Where a player's decisions stand among many runs of an agent on the very same machine."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

import numpy as np

from ...agents import Agent
from ...driving import BatchDriver, Block
from ...errors import Cancelled, InputError, StoppedError, never
from ...numerics.arrays import Reals
from ...numerics.bulk_dice import BulkDice, helper_thread
from ...problems.best_arms import best_at_each_step
from ...text.words import percent
from ..machine import Machine

RUNS = 2000
_TIE = 1e-9


@dataclass(frozen=True)
class Field:
    """One agent's runs."""

    #: Each run's regret; empty if the agent could not play.
    regrets: Reals
    error: str = ""
    #: At each step: the runs' mean regret so far, and the share of them that pulled a best arm.
    curve: Reals = field(default_factory=lambda: np.empty(0))
    on_best: Reals = field(default_factory=lambda: np.empty(0))

    def shares(self, regret: float) -> tuple[float, float]:
        """The shares of runs with more regret than this, and with the same."""
        lead = self.regrets - regret
        return float((lead > _TIE).mean()), float((abs(lead) <= _TIE).mean())

    def sentence(self, name: str, regret: float) -> str:
        if self.error:
            return self.error
        beaten, tied = self.shares(regret)
        also = f", and the same as {percent(tied)}" if tied >= 0.01 else ""
        return f"You had less regret than {percent(beaten)} of {name} runs{also}."


@dataclass(frozen=True)
class Ranking:
    fields: tuple[Field, ...] = ()
    progress: float = 0.0


def rank(
    machine: Machine,
    agents: Sequence[Agent],
    seed: int,
    report: Callable[[Ranking], object] | None = None,
    cancelled: Cancelled = never,
) -> Ranking:
    """Regret, in which luck has no direct part, over whole games. Each run has luck of its own."""
    fields: list[Field] = []
    best = best_at_each_step(machine.problem, machine.means)
    for done, agent in enumerate(agents):
        regrets, curve, on_best = np.zeros(RUNS), np.empty(machine.steps), np.empty(machine.steps)
        try:
            for block in _play(agent, machine, seed, cancelled):
                regrets += (block.stretch.benchmark - block.mean)[0]
                step = block.stretch.start
                curve[step], on_best[step] = regrets.mean(), best[step, block.cell // RUNS].mean()
                if report:
                    share = block.stretch.stop / machine.steps
                    report(Ranking(tuple(fields), (done + share) / len(agents)))
            fields.append(Field(regrets, "", curve, on_best))
        except StoppedError:
            break
        except InputError as error:
            fields.append(Field(np.empty(0), str(error)))
    return Ranking(tuple(fields), len(fields) / len(agents))


def _play(agent: Agent, machine: Machine, seed: int, cancelled: Cancelled) -> Iterator[Block]:
    with helper_thread() as helper:
        dice, problem = BulkDice(helper, seed, "ranking", agent.kind), machine.problem
        luck, sees_all = dice.branch("luck"), agent.full_feedback
        with closing(machine.admit(agent, RUNS, dice)) as learner:
            driver = BatchDriver(problem, learner, luck if sees_all else None, cancelled)
            for stretch in machine.stretches(RUNS):
                yield driver.play(stretch, None if sees_all else problem.luck(luck, (1, RUNS)))
