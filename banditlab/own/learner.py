"""A `Learner` whose runs are played by a student's code, in child processes.

Only contexts, arms and rewards cross to a child, a step at a time: it cannot know the true means.
"""

import itertools
import math
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from ..agents.base import Learner, Pull, State
from ..errors import Cancelled, InputError, StoppedError, never
from ..numerics.arrays import Indices, Reals
from ..problems import Conditions
from ..processes.parent import cores
from .faults import Prints
from .messages import Program
from .process import Child

# Runs in a group share the code's global variables and generators. Results depend on these
# sizes, so they never follow the number of cores.
_MOST_GROUPS = 16
_NARROWEST_GROUP = 25
#: With many agents in one experiment, the later ones get one process each.
_MANY_CHILDREN = 32

_living = weakref.WeakSet[Child]()


class OwnLearner(Learner):
    """Its processes start at the first call. After a failure, every call raises that again."""

    def __init__(
        self, program: Program, prints: Prints, conditions: Conditions, runs: int, seed: int
    ) -> None:
        self._steps, self._context = conditions.steps, np.empty((conditions.features, runs))
        self._program, self._prints, self._seed = program, prints, seed
        self._count = np.zeros((conditions.arms, runs))
        self._started: list[Child] = []
        self._children: dict[Child, slice] = {}
        self._cancelled: Cancelled = never
        self._focus: int | None = None
        self._failure: InputError | None = None
        #: The last pull travels with the next request, which halves the waiting.
        self._unsent: Pull | None = None
        self._deciding = False

    def heed(self, cancelled: Cancelled) -> None:
        self._cancelled = cancelled

    def focus(self, run: int) -> None:
        self._focus = run

    def see(self, context: Reals) -> None:
        self._context = context

    def choose(self, t: int) -> Indices:
        arm = np.zeros(self._count.shape[1], np.intp)
        for runs, chosen in self._step(t):
            arm[runs] = chosen
        self._deciding = True
        return arm

    def update(self, pull: Pull) -> None:
        self._flush()
        self._unsent, self._deciding = pull, False
        self._count.ravel()[pull.cell] += 1

    def generators(self, states: Any = None) -> Any:
        self._flush()
        return self._ask(lambda _: ("generators", states))[0][1]

    def winners(self) -> None:
        self._flush()  # so that a failure in the very last update is heard of

    def state(self) -> State:
        self._flush()
        drawn = self._ask(lambda _: ("drawn", self._focus))
        estimates, scores = zip(*(run for _, runs in drawn for run in runs), strict=True)
        tables = {"estimates": estimates, "scores": scores}
        return {"count": self._count, "deciding": self._deciding} | {
            name: self._table(runs)
            for name, runs in tables.items()
            if any(values is not None for values in runs)
        }

    def close(self) -> None:
        self._failure = self._failure or StoppedError()
        for child in self._started:
            child.close()
            _living.discard(child)

    def _table(self, runs: tuple[Reals | None, ...]) -> Reals:
        blank = np.full(len(self._count), np.nan)
        table = np.column_stack([blank if values is None else values for values in runs])
        return np.broadcast_to(table, self._count.shape)

    def _flush(self) -> None:
        if self._unsent:
            self._step(None)

    def _step(self, t: int | None) -> list[tuple[slice, Indices]]:
        pull, self._unsent = self._unsent, None

        def request(runs: slice) -> tuple[Any, ...]:
            context = self._context[:, runs] if t and len(self._context) else None
            return "step", pull and (pull.arm[runs], pull.reward[runs]), t, context

        return self._ask(request)

    def _ask(self, request: Callable[[slice], tuple[Any, ...]]) -> list[tuple[slice, Any]]:
        if self._failure:
            raise self._failure
        try:
            if not self._started:
                self._start()
            for child, runs in self._children.items():
                child.send(*request(runs))
            return [(runs, child.receive(self._stopped)) for child, runs in self._children.items()]
        except BaseException as error:
            self._failure = error if isinstance(error, InputError) else None
            self.close()
            raise

    def _stopped(self) -> bool:
        return self._failure is not None or self._cancelled()

    def _start(self) -> None:
        arms, runs = self._count.shape
        groups = _cut(runs, min(_MOST_GROUPS, math.ceil(runs / _NARROWEST_GROUP)))
        groups = [group for group in groups if self._focus is None or self._focus in group]
        wanted = 1 if len(_living) >= _MANY_CHILDREN else min(cores(), len(groups))
        shares = _cut(len(groups), math.ceil(len(groups) / math.ceil(len(groups) / wanted)))
        for share in shares:
            # Prints from several processes would interleave, so the first one's stand for all.
            self._started.append(Child(self._program, Prints() if share.start else self._prints))
        _living.update(self._started)
        for child, share in zip(self._started, shares, strict=True):
            child.greet(self._stopped)
            batch = None if share.start else range(runs)
            sizes = arms, self._steps, len(self._context)
            child.send("start", sizes, self._seed, groups[share.start : share.stop], batch)
        for child in self._started:
            if taken := child.receive(self._stopped):
                self._children[child] = slice(taken.start, taken.stop)
            else:
                child.close()


def _cut(count: int, parts: int) -> list[range]:
    edges = (count * part // parts for part in range(parts + 1))
    return list(itertools.starmap(range, itertools.pairwise(edges)))
