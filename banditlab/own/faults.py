"""What went wrong in a student's code, as a message that points at their own line."""

import linecache
import re
import site
import sysconfig
from pathlib import Path

from ..errors import InputError
from ..processes.parent import ending
from .messages import MOST_PRINTED, Failure, Frame, Program, timeout

_REPORTED_FRAME = re.compile(r'File "(.*)", line (\d+) in')
_LINES_QUOTED = 10


class Prints:
    """The first things that an agent's code printed."""

    def __init__(self) -> None:
        self._text = ""

    def add(self, text: str) -> None:
        self._text = (self._text + text)[: MOST_PRINTED + 1]

    def __str__(self) -> str:
        if len(self._text) <= MOST_PRINTED:
            return self._text.rstrip()
        return (
            f"{self._text[:MOST_PRINTED]}…\n"
            f"It printed a great deal: only the first {MOST_PRINTED:,} characters are kept."
        )


class AgentError(InputError):
    """A student's code failed. `line` says where, if that is in code of their own."""

    #: Set by the checker: the code itself turned down rewards that are not 0 or 1.
    refuses = False

    def __init__(self, program: Program, failure: Failure, printed: str) -> None:
        self.failure = failure
        own = [frame for frame in failure.frames if _is_own(frame[0], program)]
        file = own[-1][0] if own else program.filename
        self.line = own[-1][1] if own else None
        #: What that line says.
        self.code = _code(program, file, self.line) if self.line else ""
        place = program.class_name if program.pickled else Path(file).name
        place = f"{place}, line {self.line}" if self.line else place
        #: The message without the prints.
        self.summary = f"{place}: {failure.message}\n    {self.code}".rstrip()
        first = "\n".join(line[:200] for line in printed.splitlines()[:_LINES_QUOTED])
        self.first_prints = first and f"\nIts first prints:\n{first}"
        super().__init__(self.summary + self.first_prints)


def sudden_end(program: Program, report: str, status: int) -> Failure:
    """Why a child ended without a word, from what `faulthandler` wrote."""
    escaped = program.filename.encode("ascii", "backslashreplace").decode()
    frames: tuple[Frame, ...] = tuple(
        (program.filename if file == escaped else file, int(line))
        for file, line in reversed(_REPORTED_FRAME.findall(report))
    )
    if waited := re.search(r"Timeout \(0:(\d+):([\d.]+)\)", report):
        return timeout(60 * int(waited[1]) + float(waited[2]), frames)
    return Failure(f"Its process crashed or ended abruptly ({ending(status)}).", frames, fatal=True)


def _is_own(file: str, program: Program) -> bool:
    libraries = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
    foreign = (*libraries, str(Path(__file__).parents[1]), "<")
    # Compiled libraries name their sources by relative paths.
    return file == program.filename or (Path(file).is_absolute() and not file.startswith(foreign))


def _code(program: Program, file: str, line: int) -> str:
    if file == program.filename and not program.pickled:
        return "".join(program.text.split("\n")[line - 1 : line]).strip()[:200]
    linecache.checkcache(file)
    return linecache.getline(file, line).strip()[:200]
