"""A child process as BanditLab sees it. It is a new interpreter that imports no ``__main__``."""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from typing import IO, Any, cast

_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # the order of a set must not differ between runs
    "MPLBACKEND": "agg",  # plt.show() must not wait for a window
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_WINDOWS_CRASHES = {
    0xC0000005: "access violation",
    0xC0000017: "out of memory",
    0xC000001D: "illegal instruction",
    0xC0000094: "division by zero",
    0xC00000FD: "stack overflow",
    0xC0000135: "a DLL is missing",
    0xC000013A: "interrupted",
    0xC0000374: "heap corruption",
    0xC0000409: "aborted",
}

#: Takes a message's kind and content, on a thread of its own. The last is "end", with its stderr.
Listener = Callable[[str, Any], object]


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def ending(status: int) -> str:
    """An exit status in words."""
    if status < 0:
        return signal.strsignal(-status) or f"signal {-status}"
    if status >= 0x80000000:
        return _WINDOWS_CRASHES.get(status, f"Windows error 0x{status:X}")
    return f"exit status {status}"


class Process:
    """Runs a module's ``main``, which talks through a `Line`. Any thread may `close` it."""

    def __init__(self, module: str, hear: Listener) -> None:
        path = os.pathsep.join(folder for folder in sys.path if folder)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {module} import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=_inherited() | _ENVIRONMENT | {"PYTHONPATH": path},
            # Apart from the terminal, so that Ctrl+C reaches BanditLab alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        listener = threading.Thread(
            target=_listen, args=(self._process, hear), name="child-listener", daemon=True
        )
        listener.start()
        #: End the process. This also happens when the object is dropped, and at exit.
        self.close = weakref.finalize(self, _stop, self._process, listener)

    def send(self, *request: Any) -> None:
        pipe = cast(IO[bytes], self._process.stdin)
        with contextlib.suppress(OSError, ValueError):  # the listener hears how it ended
            pipe.write(pickle.dumps(request))
            pipe.flush()


def _listen(process: "subprocess.Popen[bytes]", hear: Listener) -> None:
    with cast(IO[bytes], process.stdout) as replies, cast(IO[bytes], process.stderr) as report:
        with contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                hear(*pickle.load(replies))
        hear("end", report.read().decode(errors="replace"))


def _inherited() -> dict[str, str]:
    """Under ``python -I``, another Python's PYTHONHOME must not reach the child either."""
    ignored = ("PYTHON",) if sys.flags.ignore_environment else ()
    return {name: value for name, value in os.environ.items() if not name.startswith(ignored)}


def _stop(process: "subprocess.Popen[bytes]", listener: threading.Thread) -> bool:
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
    with contextlib.suppress(OSError):
        cast(IO[bytes], process.stdin).close()
    if listener is not threading.current_thread():
        listener.join(1)
    return True
