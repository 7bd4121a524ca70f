"""One run of the testbed again, as steps that can be watched."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ...agents.base import State, Step
from ...agents.explain.recording import Recorder
from ...errors import Cancelled, InputError, StoppedError, never
from ...experiment import Experiment
from ...numerics.arrays import Reals
from ..batch import Batch, split

MOST_REPLAYED_STEPS = 50_000
MOST_REPLAYED_CELLS = 2_000_000


@dataclass(frozen=True)
class Replay:
    """Exactly what the testbed counted for one agent in one run."""

    experiment: Experiment
    label: str
    #: Counted from 0.
    run: int
    #: The agent's state before its first step.
    start: State
    steps: tuple[Step, ...]
    #: The true means, ``(step, arm)``.
    means: Reals
    #: Cumulative regret after each step.
    regret: Reals
    #: As in a `Stretch`, for this run.
    contexts: Reals | None = None
    weights: Reals | None = None


def replay(
    experiment: Experiment, agent: int, run: int, cancelled: Cancelled = never
) -> Replay | None:
    """Play the run's batch again and record its column; None if `cancelled`."""
    most = min(MOST_REPLAYED_STEPS, MOST_REPLAYED_CELLS // experiment.problem.arms)
    if experiment.steps > most:
        raise InputError(f"A run can be opened if it has at most {most:,} steps")
    runs = next(batch for batch in split(experiment) if run in batch)
    column, means, regrets, seen = run - runs.start, [], [], []
    with suppress(StoppedError), Batch(experiment, runs, cancelled) as batch:
        driver = batch.start(experiment.agents[agent])
        driver.learner.focus(column)
        driver.learner = recorder = Recorder(experiment.agents[agent], driver.learner, column)
        start = recorder.state()
        for stretch, luck in batch.stretches():
            block = driver.play(stretch, luck)
            truth = stretch.means[:, :, column]
            means.append(np.broadcast_to(truth, (stretch.length, truth.shape[1])).copy())
            regrets.append(stretch.benchmark[:, column] - block.mean[:, column])
            if stretch.contexts is not None:
                seen.append(stretch.contexts[..., column].copy())
        contexts = np.concatenate(seen) if seen else None
        weights = None if stretch.weights is None else stretch.weights[..., column].copy()
        label, steps = experiment.labels[agent], tuple(recorder.steps)
        regret = np.concatenate(regrets).cumsum()
        return Replay(
            experiment, label, run, start, steps, np.concatenate(means), regret, contexts, weights
        )
    return None
