"""A batch of runs: the problems and luck that all agents share."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice

import numpy as np

from ..agents.base import Agent
from ..driving import BatchDriver
from ..errors import Cancelled, never
from ..experiment import Experiment
from ..numerics.arrays import Reals
from ..numerics.bulk_dice import BulkDice, helper_thread
from ..problems.base import Stretch
from .work.stacking import side_by_side

# Draws depend on these sizes, so they never follow the number of cores or the list of agents.
WIDEST_BATCH = 2000
_CELLS_PER_TABLE = 500_000
#: A linear agent keeps a matrix for each arm.
_CELLS_IN_MATRICES = 1_000_000
_CELLS_PER_BLOCK = 2_000_000
_PULLS_PER_BLOCK = 100_000
_LONGEST_BLOCK = 100
_SLOW_PULLS_PER_BLOCK = 20_000
#: Draws do not depend on these.
_LONGEST_JOINED = 1000
_FEWEST_FRAMES = 10


def split(experiment: Experiment) -> list[range]:
    """The runs of each batch."""
    arms, matrix = experiment.problem.arms, (1 + experiment.problem.context_size) ** 2
    width = min(WIDEST_BATCH, _CELLS_PER_TABLE // arms, _CELLS_IN_MATRICES // (arms * matrix))
    runs = range(experiment.runs)
    return [runs[first : first + width] for first in runs[::width]]


class Batch(ExitStack):
    """Some of an experiment's runs. Leaving its ``with`` block closes all that it started."""

    def __init__(self, experiment: Experiment, runs: range, cancelled: Cancelled = never) -> None:
        super().__init__()
        self.experiment, self.width, self._cancelled = experiment, len(runs), cancelled
        helper = self.enter_context(helper_thread())
        self._dice = BulkDice(helper, experiment.seed, "testbed", runs.start)

    def start(self, *stack: Agent) -> BatchDriver:
        """One agent, or one of the `stacks`."""
        problem, conditions = self.experiment.problem, self.experiment.conditions
        # Agents of one kind throw the same dice, so that nearby settings give nearby curves.
        agent, dice = stack[0], self._dice.branch("agent", stack[0].kind)
        if len(stack) > 1:
            agent, dice = side_by_side(stack, conditions, self.width), dice.stacked(len(stack))
        learner = agent.start(conditions, self.width * len(stack), dice)
        self.callback(learner.close)
        unseen = self._dice.branch("other arms") if agent.full_feedback else None
        return BatchDriver(problem, learner, unseen, self._cancelled, len(stack))

    def stretches(self) -> Iterator[tuple[Stretch, Reals]]:
        """The truth and each step's luck, in stretches short enough to cancel between."""
        agents, problem = self.experiment.agents, self.experiment.problem
        if not problem.stationary or any(agent.slow for agent in agents):
            return self._drawn()
        # Counting a stretch up costs as much as 20 narrow steps. Every part must cut alike, so
        # this goes by the widest stack that the experiment could have.
        columns = self.width * max(Counter(agent.kind for agent in agents).values())
        wanted = min(_LONGEST_JOINED, max(_LONGEST_BLOCK, _PULLS_PER_BLOCK // columns))
        room = _CELLS_PER_BLOCK // (problem.arms * columns)
        return _joined(self._drawn(), min(wanted, room, self.experiment.steps // _FEWEST_FRAMES))

    def _drawn(self) -> Iterator[tuple[Stretch, Reals]]:
        problem, steps = self.experiment.problem, self.experiment.steps
        pulls = min(_PULLS_PER_BLOCK, _CELLS_PER_BLOCK // problem.arms)
        longest = min(_LONGEST_BLOCK, pulls // self.width)
        luck = self._dice.branch("luck")
        slow = any(agent.slow for agent in self.experiment.agents)
        piece = _SLOW_PULLS_PER_BLOCK // self.width if slow else longest
        for stretch in problem.unfold(self._dice.branch("problem"), self.width, steps, longest):
            drawn = problem.luck(luck, (stretch.length, self.width))
            # Cut only after drawing, so that a slow agent changes nobody's luck.
            for first in range(0, stretch.length, piece):
                yield stretch.part(first, piece), drawn[first : first + piece]


def _joined(drawn: Iterator[tuple[Stretch, Reals]], most: int) -> Iterator[tuple[Stretch, Reals]]:
    """Stretches of fixed means, joined up to `most` steps. The first stays short, to show soon."""
    yield next(drawn)
    for stretch, luck in drawn:
        if more := [later for _, later in islice(drawn, max(0, most // stretch.length - 1))]:
            whole = np.concatenate([luck, *more])
            yield replace(stretch, length=len(whole)), whole
        else:
            yield stretch, luck
