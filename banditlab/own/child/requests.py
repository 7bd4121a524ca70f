"""In the child: what each request does."""

import os
import sys
import time
import warnings
from typing import Any

import numpy as np

from ...numerics.arrays import Indices, Reals
from ..messages import LOADING_ALLOWANCE, Played, Program
from . import inspection
from .groups import Batched, Singles, Sizes
from .loading import interface_of, is_batch, load
from .streams import Streams, fixed_seeds_ignored, generators_in
from .watchdog import Watchdog

Group = Singles | Batched


class Requests:
    def __init__(self, watchdog: Watchdog, program: Program, patience: float) -> None:
        self._watchdog, self._program, self._patience = watchdog, program, patience
        self._groups: list[tuple[range, Streams, Group]] = []
        self._group: Group | None = None
        self._calls = self.step_reached = 0
        self._generators: dict[str, Any] | None = None
        if program.workplace:
            os.chdir(program.workplace)

    def serve(self, name: str, *arguments: Any) -> Any:
        self._calls += 1
        self._watchdog.allow(self._patience)
        return getattr(self, name)(*arguments)

    def place(self) -> object:
        """A value that changes whenever one call of the student's code gives way to the next."""
        group = self._group
        return self._calls, self.step_reached, id(group), id(group and group.current)

    def start(self, sizes: Sizes, seed: int, groups: list[range], batch: range | None) -> range:
        """Set up `groups`, or else `batch` for a class that plays them all. Returns its runs."""
        for runs in groups:
            agent_class = self._load(streams := Streams(seed, runs.start))
            if not is_batch(agent_class):
                self._add(runs, streams, Singles(agent_class, sizes, self._program.wishes), seed)
                continue
            if batch:
                agent_class = self._load(streams := Streams(seed))
                self._add(batch, streams, Batched(agent_class, sizes, self._program.wishes), seed)
            return batch or range(0)
        return range(groups[0].start, groups[-1].stop)

    def step(
        self, pull: tuple[Indices, Reals] | None, t: int | None, context: Reals | None
    ) -> Indices:
        """Take in the last pull, if there is one, then choose for step `t`, if there is one."""
        first, chosen = self._groups[0][0].start, [np.empty(0, np.intp)]
        for runs, streams, group in self._groups:
            self._group, part = group, slice(runs.start - first, runs.stop - first)
            with streams:
                if pull:
                    group.update(pull[0][part], pull[1][part])
                if context is not None:
                    group.see(context[:, part])
                if t:
                    streams.drop_spare_normal()
                    chosen.append(group.choose(t))
        return np.concatenate(chosen)

    def generators(self, states: dict[str, Any] | None) -> dict[str, Any] | None:
        """The states of the first group's generators; or else put them in these `states`."""
        _, streams, group = self._groups[0]
        if self._generators is None:
            module = sys.modules.get(group.agent_class.__module__)
            self._generators = generators_in({"group": group, "file": module and vars(module)})
        with streams:
            return streams.exchange(self._generators, states)

    def drawn(self, only: int | None) -> list[list[Reals | None]]:
        """The estimates and scores of each run, or of `only` that one."""
        with Streams(0):  # whatever a property draws must not change the run
            return [
                group.drawn(run - runs.start)
                for runs, _, group in self._groups
                for run in runs
                if only in (None, run)
            ]

    def describe(self) -> str:
        """Load the class for the checker, and say what was taken for what."""
        warnings.simplefilter("ignore")
        with fixed_seeds_ignored():
            self._class = self._load(Streams(0))
        if is_batch(self._class):
            return f"{self._class.__name__} plays a batch of runs."
        return interface_of(self._class, self._program.wishes)[0].told(self._program.wishes)

    def play(
        self, rewards: Reals, horizon: int, seed: int, watched: int, pulls: Indices | None
    ) -> Played:
        """Let fresh agents play on `rewards`, which are ``(arm, step, run)``.

        Given `pulls`, all take those arms whatever they choose.
        """
        (arms, steps, runs), began = rewards.shape, time.process_time()
        choices, seen = np.zeros((steps, runs), np.intp), []
        with Streams(seed):
            group = self._fresh(arms, horizon, seed, runs)
            first = group.players[0].agent if isinstance(group, Singles) else group.current
            starts, numbers = group.tables(runs), inspection.numbers(first)
            for step in range(steps):
                self.step_reached = step + 1
                seen.append(inspection.stacked(group.tables(watched)))
                choices[step] = arm = group.choose(step + 1)
                arm = arm if pulls is None else np.full(runs, pulls[step])
                group.update(arm, rewards[arm, step, np.arange(runs)])
            last, seconds = group.tables(1)[0], time.process_time() - began
            final_numbers = inspection.numbers(first)
            anew = self._fresh(arms, horizon, seed, 1).tables(1)[0]
        shared = (n for n in last if np.ptp(last[n]) and np.array_equal(last[n], anew.get(n, ())))
        moved = (n for n in shared if not np.array_equal(last[n], starts[0].get(n, ())))
        tables = inspection.stacked(seen), inspection.stacked(starts)
        return Played(choices, *tables, numbers, final_numbers, next(moved, None), seconds)

    def _fresh(self, arms: int, horizon: int, seed: int, runs: int) -> Group:
        kind = Batched if is_batch(self._class) else Singles
        self._group = group = kind(self._class, (arms, horizon, 0), self._program.wishes)
        self.step_reached = 0
        with fixed_seeds_ignored():
            group.start(seed, range(runs))
        return group

    def _load(self, streams: Streams) -> type:
        self._calls += 1
        self._watchdog.allow(self._patience * LOADING_ALLOWANCE)
        with streams:
            agent_class = load(self._program)
        self._watchdog.allow(self._patience)
        return agent_class

    def _add(self, runs: range, streams: Streams, group: Group, seed: int) -> None:
        self._group = group
        with streams:
            group.start(seed, runs)
        self._groups.append((runs, streams, group))
