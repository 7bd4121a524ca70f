"""The child process: it runs the student's code, and answers requests one at a time."""

import contextlib
import io
import sys
import threading
import traceback
from typing import Any, NoReturn

from ...errors import InputError
from ...processes.line import Line, end
from ..messages import MOST_PRINTED, Failure
from .player import OwnBanditError
from .requests import Requests
from .script import stand_in_for_displays
from .streams import tame_unseeded_generators
from .watchdog import Watchdog


class _Prints(io.RawIOBase):
    """Passes the first prints on at once, so that they survive a crash, and drops the rest."""

    def __init__(self, line: Line) -> None:
        self._line, self._room = line, MOST_PRINTED + 1

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._room > 0:
            text = bytes(data).decode(errors="replace").replace("\r\n", "\n")
            self._line.send("print", text[: self._room])
            self._room -= len(text)
        return len(data)

    def close(self) -> None:
        """Scripts written on Windows often wrap this anew, and each dropped wrapper closes it."""


class _NoKeyboard(io.TextIOBase):
    def read(self, *_: object) -> NoReturn:
        raise InputError("It waits for typing, as input() does, but an agent has no keyboard.")

    readline = read


def main() -> None:
    line = Line()
    sys.stdin = _NoKeyboard()
    sys.stdout = sys.stderr = io.TextIOWrapper(
        _Prints(line), "utf-8", "replace", write_through=True
    )
    sys.dont_write_bytecode = True
    tame_unseeded_generators()
    stand_in_for_displays()
    watchdog = Watchdog(line.crash_report, lambda: line.send("beat"))
    line.send("reply")
    requests = Requests(watchdog, *line.receive())

    def end_when_stuck() -> None:
        line.send("stuck", watchdog.wait_until_stuck(requests.place))
        end()

    threading.Thread(target=end_when_stuck, daemon=True).start()
    while True:
        request = line.receive()
        try:
            answer = "reply", requests.serve(*request)
        except BaseException as error:
            answer = "failure", _failure(error, requests)
        with contextlib.suppress(Exception):  # the code may have put anything there
            sys.stdout.flush()
        line.send(*answer)
        watchdog.rest()


def _failure(error: BaseException, requests: Requests) -> Failure:
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    cause = type(error).__name__
    message = f"{cause}: {error!s:.500}".removesuffix(": ")
    if isinstance(error, InputError):
        message = str(error)
    elif isinstance(error, SystemExit):
        message = "It called exit(), which would end the program. Use return instead."
    elif isinstance(error, SyntaxError) and error.filename and error.lineno:
        frames.append((error.filename, error.lineno))
        message = f"{cause}: {error.msg}"
    unsuited = isinstance(error, OwnBanditError)
    return Failure(message, tuple(frames), requests.step_reached, unsuited=unsuited)
