"""The child process that runs a student's code, as BanditLab sees it."""

import queue
from functools import partial
from typing import Any

from ..errors import Cancelled, StoppedError
from ..processes.parent import Process
from .faults import AgentError, Prints, sudden_end
from .messages import Program

#: The seconds that one call of the student's code may take.
PATIENCE = 5.0
_POLL_SECONDS = 0.02


class Child(Process):
    """After `greet`, each `send` is a call of a `Requests` method, and one `receive` follows."""

    def __init__(self, program: Program, prints: Prints) -> None:
        self._program, self._prints = program, prints
        self._news: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        super().__init__("banditlab.own.child.main", partial(_hear, self._news, prints))

    def greet(self, cancelled: Cancelled) -> None:
        """Wait until it has started, and hand it the program."""
        self.receive(cancelled)
        self.send(self._program, PATIENCE)

    def receive(self, cancelled: Cancelled) -> Any:
        while self.close.alive and not cancelled():
            try:
                kind, content = self._news.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if kind == "reply":
                return content
            if kind != "failure" and not self.close():
                break
            if kind == "end":
                content = sudden_end(self._program, content, self._process.returncode)
            raise AgentError(self._program, content, str(self._prints))
        self.close()
        raise StoppedError


def _hear(
    news: "queue.SimpleQueue[tuple[str, Any]]", prints: Prints, kind: str, content: Any
) -> None:
    if kind == "print":
        prints.add(content)
    elif kind != "beat":
        news.put((kind, content))
