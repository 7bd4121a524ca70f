"""Finding result codes in whatever a chat, a form or a mail has made of them."""

import email
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..io import files
from ..io.archives import read_archive
from ..io.moodle import owner_of
from ..play.storage.codes import LOOKALIKES
from ..play.storage.gamefile import read_game
from ..text.escapes import printable
from ..text.words import sentence
from .file_types import TEXT_SUFFIXES, ZIPPED_XML
from .result_codes import GROUP, MARK, Result, grouped, length_of, read_result

MOST_ENTRIES = 10_000
_GROUP = f"[0-9A-HJKMNP-TV-Z]{{{GROUP}}}"
#: A dash, or what is typed for one. Beside a whole group, that may be a dot or a slash.
_DASH = rf"(?:\\?[\-‐-―−_]|[./](?={_GROUP})|(?<={_GROUP})[./]\b)"
#: What may come between a code's letters: spaces, dashes, invisible marks, the signs of a wrapped
#: or quoted line, and HTML's entities and inline tags.
_GAP = (
    rf"(?:{_DASH}|[\s\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff>=|]|\\[nr]"
    r"|&#?\w{2,7};|(?i:</?(?:w?br|span|font|[abi]|em|strong)\b[^<>]{0,200}>))*+"
)
_MARK = re.compile(rf"[Bb]{_GAP}[Ll]{_GAP}[Rr]{_GAP}([1-9])")
_PIECE = re.compile(rf"{_GAP}([0-9A-Za-z]+)")
_HEADLESS = re.compile(rf"(?<![^\W_])(?=[A-Z]*[0-9])(?:{_GROUP}[-_]){{3,}}\w*")
_DASH_NEXT = re.compile(rf"[\s>=]*{_DASH}{_GAP}[0-9A-Za-z]")
_LENGTH_NEXT = re.compile(rf"{_GAP}[0Oo]|[1-7]")


@dataclass(frozen=True)
class Entry:
    """One thing that was handed in."""

    #: A file or a paste, and the line in it.
    source: str
    code: str = ""
    #: Why there is no code to read.
    fault: str = ""

    @cached_property
    def result(self) -> Result | str:
        """Or else what is wrong."""
        try:
            return self.fault or read_result(self.code)
        except InputError as error:
            return str(error)


def find_codes(text: str, source: str) -> Iterator[Entry]:
    text, line, counted_to = unicodedata.normalize("NFKC", text), 1, 0
    for start, code, fault in _found(text):
        line, counted_to = line + text.count("\n", counted_to, start), start
        yield Entry(f"{source}, line {line}", code, fault)


def read_files(paths: Iterable[Path]) -> Iterator[Entry]:
    """Text, saved games, workbooks, zips and folders. A file with no result says why."""
    for path in paths:
        try:
            if path.is_dir() or path.suffix.lower() in (".zip", *ZIPPED_XML):
                yield from _in_archive(path)
            else:
                yield from _in_file(PurePosixPath(path.name), files.read_bytes(path))
        except InputError as error:
            yield Entry(printable(path.name), fault=printable(str(error)))


def _in_archive(path: Path) -> list[Entry]:
    if path.suffix.lower() in ZIPPED_XML:
        parts = (part.content or b"" for part in read_archive(path, (".xml",)))
        text = re.sub(rb"<[^<>]*>", b"", re.sub(rb"</(si|c|w:p|text:p)>", b".\n", b"".join(parts)))
        return _in_file(PurePosixPath(path.name), text)
    found: list[Entry] = []
    for part in read_archive(path, (".toml", *TEXT_SUFFIXES)):
        if part.content is not None:
            found += _in_file(part.name, part.content)
        else:
            fault = sentence(part.problem) or "It is neither text nor a saved game"
            found.append(Entry(str(part.name), fault=fault))
    return found


def _in_file(name: PurePosixPath, content: bytes) -> list[Entry]:
    if name.suffix.lower() == ".eml":
        content = _mail_text(content)
    # Codes are ASCII, so this finds them even where files of several encodings were joined.
    text, source = printable(content.decode("utf-8-sig", "replace")), printable(str(name))
    if entries := list(islice(find_codes(text, source), MOST_ENTRIES + 1)):
        return entries
    if name.suffix.lower() != ".toml":
        return [Entry(source, fault="It holds no result code")]
    try:
        kind, table = files.parse_document(files.as_text(content, "replace"))
        if kind != "game":
            raise InputError("It is not a saved game")
        student = owner.name if (owner := owner_of(name)) else name.stem
        return [Entry(source, Result.of(read_game(table), printable(student)).code)]
    except InputError as error:
        return [Entry(source, fault=printable(str(error)))]


def _mail_text(mail: bytes) -> bytes:
    """Mail programs encode what they send, and most send it twice: plain, and as HTML."""
    parts = list(email.message_from_bytes(mail).walk())
    if any(part.get_content_subtype() == "alternative" for part in parts):
        parts = [p for p in parts if p.get_content_subtype() != "html" or p.get_filename()]
    texts = (part.get_payload(decode=True) for part in parts)
    return b"\n".join(text for text in texts if isinstance(text, bytes))


def _found(text: str) -> Iterator[tuple[int, str, str]]:
    """Each code's place in the text, the code, and any fault that shows without reading it."""
    marks = list(filter(_is_meant, _MARK.finditer(text)))
    starts, end = [*(mark.start() for mark in marks), len(text)], 0
    for mark, stop in zip([None, *marks], starts, strict=True):
        if mark:
            letters, end = _letters(text, mark.end(), stop)
            newer = "The code needs a newer BanditLab" * (mark[1] != "1")
            yield mark.start(), "" if newer else grouped(letters), newer
        for rest in _HEADLESS.finditer(text, end, stop):
            # What is left of a code that has been reported as damaged is not a second one.
            if not mark or "\n" in text[end : rest.start()]:
                yield rest.start(), "", "The start of the code is missing"


def _is_meant(mark: re.Match[str]) -> bool:
    """People write of codes, and of Bengaluru, without pasting one."""
    follows = _LENGTH_NEXT if mark[0].upper() == MARK else _DASH_NEXT
    return any(start.match(mark.string, mark.end()) for start in (follows, _DASH_NEXT))


def _letters(text: str, at: int, stop: int) -> tuple[str, int]:
    """As many as the code says that it has, so that the next words are not taken for more."""
    letters, wanted = "", 4
    while len(letters) < wanted and (piece := _PIECE.match(text, at, stop)):
        letters, at = letters + piece[1].upper().translate(LOOKALIKES), piece.end()
        wanted = max(4, length_of(letters)) if wanted == 4 <= len(letters) else wanted
    return letters[:wanted], at
