"""In a child process: its line to BanditLab. When that goes dead, the child ends."""

import ctypes
import os
import pickle
import signal
import struct
import sys
import threading
from typing import Any, NoReturn

_EXTENDED_LIMITS, _KILL_ON_JOB_CLOSE, _NO_ERROR_DIALOGS = 9, 0x2000, 0x3


class Line:
    """The pipes to BanditLab, moved to where no other code will use them by accident."""

    def __init__(self) -> None:
        _take_descendants_along()
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self.crash_report = os.dup(2)
        self._lock = threading.Lock()
        nowhere = os.open(os.devnull, os.O_RDWR)
        for standard in range(3):
            os.dup2(nowhere, standard)

    def receive(self) -> Any:
        try:
            return pickle.load(self._requests)
        except (EOFError, OSError, pickle.UnpicklingError):
            end()

    def send(self, kind: str, content: object = None) -> None:
        try:
            with self._lock:
                self._replies.write(pickle.dumps((kind, content)))
                self._replies.flush()
        except OSError:
            end()


def end() -> NoReturn:
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # with any process that the code has started
    os._exit(0)


def _take_descendants_along() -> None:
    """Windows has no process group to kill, so join a job that ends with its one handle: ours."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        # A 64-bit JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only LimitFlags set.
        limits = struct.pack("16xI124x", _KILL_ON_JOB_CLOSE)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, len(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
        kernel.SetErrorMode(_NO_ERROR_DIALOGS)  # a crash must not wait for a click
