"""Writing to a console or a pipe, whose code page may lack the symbols of the subject."""

import codecs
import errno
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html.entities import codepoint2name

_SPELLINGS = {
    **{letter: codepoint2name[ord(letter)] for letter in "αβγδΔεημπστ"},
    "√": "sqrt",
    "−": "-",
    "–": "-",
    "×": "x",
    "·": "*",
    "±": "+/-",
    "≈": "~",
    "≤": "<=",
    "≥": ">=",
    "…": "...",
    "’": "'",
    "“": '"',
    "”": '"',
}


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_SPELLINGS.get(symbol, "?") for symbol in missing), error.end


codecs.register_error("spell", _spell)


def spell_out_missing_symbols() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell")


def as_printed(text: str) -> str:
    """The text as it will appear, for lining up columns."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "spell").decode(encoding)


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader, such as head, has seen enough. Windows calls that an invalid argument."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return invalid or isinstance(error, BrokenPipeError)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, float], None] | None]:
    """Yields what to tell how much is done, and of how much; None if there is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
