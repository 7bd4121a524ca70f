"""Who plays the parts: the calling thread and, if the job is long, a child on every other core."""

import queue
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from typing import Any

from ...errors import Cancelled, StoppedError
from ...processes.parent import Process, cores
from . import relay
from .parts import START_UP, News, Part

#: Each child takes some 100 MB.
_MOST_LANES = 16
_POLL_SECONDS = 0.02


class Scheduler:
    """Each part goes to whoever is free next. Those of a child that fails go to someone else."""

    def __init__(self, parts: list[Part]) -> None:
        self.parts, self._lanes = _shared_out(parts)
        self._preview = parts[0] if parts[0].labels and parts[0] is not self.parts[0] else None
        self._waiting = deque(range(len(self.parts)))
        self._steps = [0] * len(self.parts)
        self._work = [part.seconds / part.experiment.steps for part in self.parts]
        self._done, self._all = 0.0, sum(part.seconds for part in self.parts)
        self._previewed = 0.0
        self._children: list[Process] = []
        self._playing: dict[int, tuple[int, relay.Receiver]] = {}
        self._messages: queue.SimpleQueue[tuple[int, str, Any]] = queue.SimpleQueue()

    @property
    def progress(self) -> float:
        """Short of 1, which is for whoever has put the results together to say."""
        return min(max(self._previewed, self._done / self._all), 0.999)

    def play(self, cancelled: Cancelled) -> Generator[tuple[Part, dict[int, Any]], None, None]:
        """Each part's `News` in order, until all are done or `cancelled`. Close it after use."""
        with ExitStack() as started, suppress(StoppedError):
            with suppress(OSError):  # the thread can do it all
                for lane in range(self._lanes - 1):
                    hear = partial(self._hear, lane)
                    self._children.append(Process(relay.__name__, hear))
                    started.callback(self._children[-1].close)
            if self._preview:  # something to look at while the children start
                with closing(self._preview.play(cancelled)) as whole:
                    steps, results = next(whole)
                if steps < (planned := self._preview.experiment.steps):
                    self._previewed = self._preview.seconds * steps / planned / self._all
                    yield self._preview, results
            for number, (steps, results) in started.enter_context(closing(self._news(cancelled))):
                if steps > self._steps[number]:  # a part that is played again repeats itself
                    self._done += (steps - self._steps[number]) * self._work[number]
                    self._steps[number] = steps
                    yield self.parts[number], results

    def _news(self, cancelled: Cancelled) -> Generator[tuple[int, News], None, None]:
        while self._waiting or self._playing:
            if self._waiting:
                number = self._waiting.popleft()
                with closing(self.parts[number].play(cancelled)) as own:
                    for news in own:
                        yield number, news
                        while not self._messages.empty():
                            yield from self._take(*self._messages.get())
            elif cancelled():
                return
            else:
                with suppress(queue.Empty):
                    yield from self._take(*self._messages.get(timeout=_POLL_SECONDS))

    def _hear(self, lane: int, kind: str, content: Any) -> None:
        self._messages.put((lane, kind, content))

    def _take(self, lane: int, kind: str, content: Any) -> Iterator[tuple[int, News]]:
        if kind == "news":
            number, receiver = self._playing[lane]
            news = receiver.whole(content)
            if news[0] == self.parts[number].experiment.steps:
                del self._playing[lane]
            yield number, news
        elif kind == "end" and lane in self._playing:
            self._waiting.appendleft(self._playing.pop(lane)[0])
        elif kind == "free" and self._waiting:
            number = self._waiting.popleft()
            self._playing[lane] = number, relay.Receiver(self.parts[number])
            self._children[lane].send(self.parts[number])


def _shared_out(parts: list[Part]) -> tuple[list[Part], int]:
    """The parts, cut up further if there are too few for the cores, and how many play at once."""
    worthwhile = min(_MOST_LANES, int(sum(part.seconds for part in parts) / START_UP))
    lanes = min(cores(), worthwhile)
    if lanes < 2 or not all(part.built_in for part in parts):
        return parts, 1
    if len(parts) < 2 * lanes:
        # Two cores are done sooner with three agents at once than with two and then one.
        few = sum(len(part.stacks) for part in parts) < min(2 * lanes, worthwhile + 1)
        parts = [p for part in parts for p in part.shared_out(len(part.stacks) if few else lanes)]
        lanes = len(parts) if few else lanes
    return parts, min(lanes, len(parts))
