"""A part of the work: some agents on one batch. It comes out the same wherever it is played."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...agents import AGENTS
from ...errors import Cancelled, never
from ...experiment import Experiment
from ..batch import Batch, split
from ..counting.tally import Tally
from ..counting.totals import Totals
from .stacking import Stack, stacks

#: A child takes about this many seconds to start, on the machine that `Part.seconds` describes.
START_UP = 0.5
_SECONDS_PER_FRAME = 0.04
_MOST_FRAMES = 1000
#: A study's points appear when their part ends, so a round of more seconds than this is cut up.
_LONGEST_ROUND = 5

#: The steps done and, at some of them, an `AgentResult` or a study's `PerRun` for each place.
News = tuple[int, dict[int, Any]]


@dataclass(frozen=True)
class Part:
    experiment: Experiment
    runs: range
    stacks: tuple[Stack, ...]
    #: A name for each of the experiment's agents, if their curves are wanted.
    labels: tuple[str, ...] = ()
    #: In the first batch, curves are shown as they grow: each time they pass a multiple of this.
    stride: int = 1
    #: Which of a study's experiments it belongs to.
    point: int = 0

    @property
    def seconds(self) -> float:
        """A rough guess, which only ever decides where things are played."""
        problem, agents = self.experiment.problem, self.experiment.agents
        per_column = 2 * problem.arms * (1 + problem.context_size) ** 2 + (20 if self.labels else 5)
        per_agent = 1e-9 * len(self.runs) * per_column
        each = (agents[stack[0]].effort * (12e-6 + per_agent * len(stack)) for stack in self.stacks)
        return self.experiment.steps * sum(each)

    @property
    def built_in(self) -> bool:
        """A student's agent has processes of its own, and must stay with whoever started those."""
        return all(AGENTS.get(agent.kind) is type(agent) for agent in self.experiment.agents)

    def play(self, cancelled: Cancelled = never) -> Generator[News, None, None]:
        agents, width, steps = self.experiment.agents, len(self.runs), self.experiment.steps
        stride = self.stride if self.labels and not self.runs.start else steps
        with Batch(self.experiment, self.runs, cancelled) as batch:
            drivers = [batch.start(*(agents[place] for place in stack)) for stack in self.stacks]
            tallies = {place: self._tally(place) for stack in self.stacks for place in stack}
            for stretch, luck in batch.stretches():
                due = stretch.stop == steps or stretch.stop // stride > stretch.start // stride
                results = {}
                for stack, driver in zip(self.stacks, drivers, strict=True):
                    for place, block in zip(stack, driver.play(stretch, luck).apart(), strict=True):
                        tallies[place].add(block)
                    if due:
                        winners = driver.learner.winners()
                        for number, place in enumerate(stack):
                            own = None if winners is None else winners[number * width :]
                            results[place] = tallies[place].result(own)
                yield stretch.stop, results

    def shared_out(self, ways: int) -> list["Part"]:
        """Parts of about equal length, to be played at once. The first starts soonest."""
        alone = [(replace(self, stacks=(stack,)).seconds, stack) for stack in self.stacks]
        shares: list[list[Stack]] = [[] for _ in range(ways)]
        ends = [0.0] + [START_UP] * (ways - 1)
        for seconds, stack in sorted(alone, reverse=True):
            soonest = int(np.argmin(ends))
            shares[soonest].append(stack)
            ends[soonest] += seconds
        frames = min(_MOST_FRAMES, max(ends) / _SECONDS_PER_FRAME)
        stride = max(1, int(self.experiment.steps / frames))
        return [replace(self, stacks=tuple(share), stride=stride) for share in shares if share]

    def _tally(self, place: int) -> Tally | Totals:
        experiment, width = self.experiment, len(self.runs)
        if not self.labels:
            return Totals(experiment, width)
        agent, label = experiment.agents[place], self.labels[place]
        return Tally(experiment, agent, label, width, sampled=not self.runs.start)


def of_curves(experiment: Experiment) -> list[Part]:
    """A part for each batch."""
    labels = experiment.labels
    return [
        Part(experiment, runs, tuple(stacks(experiment, len(runs))), labels)
        for runs in split(experiment)
    ]


def of_figures(points: Sequence[Experiment], lines: int) -> list[Part]:
    """Rounds of a stack for each of a study's `lines`, which share one draw of the problem."""
    parts = []
    for point, experiment in enumerate(points):
        batches = split(experiment)
        # A last batch of a single run must not be stacked.
        found = stacks(experiment, len(batches[0]) if len(batches[-1]) > 1 else 1)
        for first in range(0, len(found), lines):
            one_round = tuple(found[first : first + lines])
            whole = Part(experiment, batches[0], one_round, point=point)
            parts += [replace(part, runs=runs) for part in _in_turn(whole) for runs in batches]
    return parts


def _in_turn(whole: Part) -> list[Part]:
    """A long round's stacks one by one, the longest first. Each draws the problem again."""
    if whole.seconds <= _LONGEST_ROUND or not whole.built_in:
        return [whole]
    alone = (replace(whole, stacks=(stack,)) for stack in whole.stacks)
    return sorted(alone, key=lambda part: part.seconds, reverse=True)
