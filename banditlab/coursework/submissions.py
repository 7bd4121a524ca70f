"""What a class has handed in."""

from pathlib import Path

from ..errors import InputError
from ..io.archives import Entry, read_archive
from ..text.words import counted, first_few, listed

_MOST_NAMED = 3


def read_pile(
    path: Path, endings: tuple[str, ...], sign: str = ""
) -> tuple[list[Entry], list[str]]:
    """The files that get a row, and a note on any others.

    A student whom Moodle names gets a row, even if they sent the wrong kind of file.
    """
    entries = read_archive(path, endings, sign)
    served = {None, *(one.owner for one in entries if one.content is not None or one.problem)}
    kept, others = [], []
    for one in entries:
        if one.content is not None or one.problem:
            kept.append(one)
        elif one.owner in served:
            others.append(one.name.name)
        else:
            served.add(one.owner)
            problem = f"it is the wrong kind of file: a {endings[0]} file is wanted"
            kept.append(Entry(one.name, problem=problem))
    if not kept:
        raise InputError(f"{path.name or path} holds no file that ends in {listed(endings, 'or')}")
    names = first_few(others, _MOST_NAMED)
    note = f"Passed over {counted(len(others), 'file')} of another kind: {names}"
    return kept, [note] if others else []
