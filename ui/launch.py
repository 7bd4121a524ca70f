"""The `banditlab` command: a job for the terminal, or the window."""

import ctypes
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from banditlab.errors import InputError
from banditlab.io.paths import given_path
from banditlab.resources import resource_path

from .runtime import begin_start_up, import_qt, reuse_freed_memory

_ERROR_ICON = 0x10


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if arguments:
        from banditlab import cli

        if arguments[0] in cli.COMMANDS or arguments[0].startswith("-"):
            reuse_freed_memory()
            return cli.main(arguments, _draw)
    return window(arguments)


def window(argv: Sequence[str] | None = None) -> int:
    """Open the window, and the named files in it. This needs no console."""
    reuse_freed_memory()
    # Python's own handler would never get a turn while Qt waits for events.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    begin_start_up()
    try:
        import_qt()
    except ImportError as error:
        _give_up(str(error))
        return 1
    from .application import run

    return run([given_path(name) for name in (sys.argv[1:] if argv is None else argv)], _give_up)


def _give_up(reason: str) -> None:
    if sys.platform == "win32" and sys.stderr is None:  # started by a double click
        ctypes.windll.user32.MessageBoxW(None, remedy(reason), "BanditLab", _ERROR_ICON)
    else:
        print(remedy(reason), file=sys.stderr, flush=True)


def _draw(shown: Any, path: Path) -> None:
    try:
        from .headless import save
    except ImportError as error:
        raise InputError(f"Cannot draw {path}. {remedy(str(error))}") from None
    save(shown, path)


def remedy(reason: str) -> str:
    """What to do when Qt cannot start."""
    lines = [f"BanditLab cannot open its window: {reason}"]
    if "No module named" in reason:
        lines.append("A package is missing. Install BanditLab again, or start it with scripts/run.")
    elif sys.platform == "win32":
        lines.append(
            "A file of Qt’s is missing or blocked. BanditLab needs 64-bit Windows 10 or 11. "
            "Install it again, and see whether an antivirus program has removed anything. "
            "With pip, use a new virtual environment: another Qt, such as Anaconda’s, can clash."
        )
    elif sys.platform == "darwin":
        lines.append(
            "Start it from the Mac’s own desktop. If you did, this Qt may need a newer macOS, "
            "or clash with another: install BanditLab in a new virtual environment."
        )
    elif ".so" in reason:
        packages = resource_path("debian-packages.txt").read_text(encoding="utf-8").split()
        lines.append("A system library is missing. On Debian or Ubuntu, install Qt's with:")
        lines.append("  sudo apt-get install " + " ".join(packages))
    else:
        lines.append("Start it from a desktop session, or connect with ssh -X.")
    lines.append("The testbed also runs without a window: see banditlab --help.")
    return "\n".join(lines)
