"""Whatever touches Python's garbage collector, the allocator, or who holds the GIL."""

import ctypes
import functools
import gc
import sys
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING
from weakref import WeakSet

if TYPE_CHECKING:
    from PySide6.QtCore import QTimer

#: The C library's own functions. Only glibc has those that are wanted.
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
#: Memory goes back to the system once no worker has run for this long.
_REST_MS = 1500

#: What the full testbed takes.
_RESERVE_MB = 48

#: None once it has been used.
_reserve: list[bytes] | None = []
_workers: WeakSet[threading.Thread] = WeakSet()  # weak, since a job holds its whole result
_guarding, _way_clear = threading.Event(), threading.Event()
_way_clear.set()


def reuse_freed_memory() -> None:
    """Call it before any thread starts."""
    # With a heap for each thread, every worker would keep the most that it ever needed.
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)
    # Keep freed memory, large blocks too, rather than fault in fresh pages.
    _ask_glibc("mallopt", _M_MMAP_THRESHOLD, 30_000_000)
    _ask_glibc("mallopt", _M_TRIM_THRESHOLD, 100_000_000)


def reserve_memory() -> list[Callable[[], None]]:
    """Jobs that get memory ready for the first run: page faults would double its time."""

    def touch() -> None:
        if _reserve is not None:
            _reserve.append(b"\1" * 4_000_000)

    wanted = _reserve == [] and hasattr(_LIBC, "mallopt")
    return [functools.partial(touch) for _ in range(_RESERVE_MB // 4 * wanted)]


def use_reserve() -> None:
    global _reserve
    _reserve = None


def return_memory() -> None:
    """Hand the system what is being kept for the next run."""
    from banditlab.numerics import spare_arrays

    spare_arrays.release()
    _ask_glibc("malloc_trim", 0)


def begin_start_up() -> None:
    gc.disable()  # it makes many objects and little garbage


def import_qt() -> None:
    import PySide6.QtWidgets  # noqa: F401

    # PySide6 reads and keeps the source of every later import, for its optional snake_case names.
    if feature := sys.modules.get("shibokensupport.feature"):
        vars(feature)["_mod_uses_pyside"] = lambda module: False


def end_start_up() -> None:
    keep_for_good()
    if not _guarding.is_set():
        gc.enable()


def keep_for_good() -> None:
    """What has been made so far is here to stay, and would slow every full collection."""
    gc.freeze()


def guard(worker: threading.Thread) -> None:
    """Collect garbage only on the GUI thread while `worker` lives, lest it destroy a widget."""
    # Each call into Qt or NumPy may cost the window one such wait for the GIL.
    sys.setswitchinterval(0.0005)
    gc.disable()
    _workers.add(worker)
    if not _guarding.is_set():
        _guarding.set()
        _rest_timer().stop()
        _later(250, _collect)


def give_way() -> None:
    """Hold the workers until this event has been handled and painted, as they would slow both."""
    _way_clear.clear()
    _later(10, _way_clear.set)


def wait_for_turn() -> None:
    """A worker's half of `give_way`."""
    if not _way_clear.is_set():
        _way_clear.wait(0.1)  # no longer, since the GUI thread may be waiting for this worker


def _collect() -> None:
    gc.collect(1)  # the young generations: a full collection would stall the window
    if any(worker.is_alive() for worker in _workers):
        _later(250, _collect)
    else:
        _guarding.clear()
        gc.enable()
        _rest_timer().start()


@functools.cache
def _rest_timer() -> "QTimer":
    from PySide6.QtCore import QCoreApplication, QTimer

    timer = QTimer(QCoreApplication.instance(), singleShot=True, interval=_REST_MS)
    timer.timeout.connect(return_memory)
    return timer


def _ask_glibc(function: str, *arguments: int) -> None:
    if hasattr(_LIBC, function):
        getattr(_LIBC, function)(*arguments)


def _later(milliseconds: int, run: Callable[[], None]) -> None:
    from PySide6.QtCore import QTimer  # the terminal's commands work without Qt

    QTimer.singleShot(milliseconds, run)
