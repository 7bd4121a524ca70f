"""Parsing TOML, with cures for the slips of someone who is new to it."""

import re
import tomllib
from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

from ..errors import InputError
from ..text.typed import DOTTED, DottedNumber, quoted

BACKSLASHES = "put text with backslashes in 'single quotes'"
DEEPEST = 8
MOST_ENTRIES = 200_000
_NUMBERS = "write numbers as 0.5 and 10000"
#: What follows the key on a faulty line, and its cure. The first that fits is given.
_CURES = (
    (r":", "write key = value, with no colon"),
    (r"=\s*[“‘„]", "use straight quotes around text"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in small letters"),
    (r"=[^\"'#]*[−–]\d", "write a minus sign as a plain -"),
    (r"=\s*\[[^\"'#]*(;|\d,\d|\d +\d)", "write lists as [0.5, 0.25, 10000]"),
    (r"=\s*[-+]?[\d.]*+(?:[,'’\s]\d[\d.]*+)++\s*(#.*)?$|=\s*\d+\.\d+\.\d|=\s*-?\.\d", _NUMBERS),
    (r"=\s*[\d.,]+\s*%", "write a share as 0.05, not 5 %"),
    (r"=\s*'[^']+'.*'", "put text with an apostrophe in '''three quotes'''"),
    (r'=\s*"[^"]+".*"', "put text that holds \" in 'single quotes'"),
    (r"""=\s*("[^"\\]*|'[^']*)$""", "close the quote, or put several lines in '''three'''"),
    (r"=\s*([^\W\d]|\d+\s*[-+*/^])", "put text and expressions in quotes"),
)
# Closing quotes are optional, so that no text is searched twice.
_TEXT_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"\.(?:[\w \t-]++\.){{{DEEPEST - 1}}}")
_LIST_OF_NUMBERS = re.compile(r"\[([-+\d.,eE\s]++)\]")
_TWO_WHOLES = re.compile(r"[-+]?\d+,\d+")


class SyntaxMistakeError(InputError):
    """`line` counts from 1. The `cure` is for someone who writes the file by hand."""

    def __init__(self, line: int, problem: str, cure: str = "") -> None:
        super().__init__(f"{problem}; {cure}" if cure else problem)
        self.line, self.problem = line, problem


def parse_toml(text: str, *, whole_file: bool = False) -> dict[str, Any]:
    """A number such as 2.000 comes as a `DottedNumber`, which in a `whole_file` knows its line."""
    bare = _TEXT_OR_COMMENT.sub(_blanked, text)
    _check_size(bare)
    try:
        table = tomllib.loads(text, parse_float=_float_reader(bare if whole_file else ""))
    except ValueError as error:
        reason, _, place = str(error).partition(" (at ")
        reason = "a number is far too long" if "int_max_str_digits" in reason else reason
        found = re.match(r"line (\d+)", place)
        number = int(found[1]) if found else text.rstrip().count("\n") + 1
        cure = _cure(text.split("\n")[number - 1][:1000])
        raise SyntaxMistakeError(number, f"not valid TOML: {reason}", cure) from None
    _check_commas(bare)
    return table


def _blanked(found: re.Match[str]) -> str:
    """Text becomes a one-letter word and a comment nothing; lines keep their numbers."""
    return "" if found[0][0] == "#" else "x" + "\n" * found[0].count("\n")


def _mistake(bare: str, position: int, problem: str) -> SyntaxMistakeError:
    return SyntaxMistakeError(bare.count("\n", 0, position) + 1, problem)


def _check_size(bare: str) -> None:
    """Before parsing, whose time and memory grow with the square of a key's depth."""
    if sum(map(bare.count, ",=[")) > MOST_ENTRIES:
        raise SyntaxMistakeError(1, f"a file can hold at most {MOST_ENTRIES:,} keys and values")
    too_deep, depth = f"tables and lists go at most {DEEPEST} deep", 0
    if key := _LONG_KEY.search(bare):
        raise _mistake(bare, key.start(), too_deep)
    for bracket in re.finditer(r"[][{}]", bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > DEEPEST:
            raise _mistake(bare, bracket.start(), too_deep)
        if depth < 0:  # the parser stops here
            return


def _float_reader(bare: str) -> Callable[[str], float]:
    lines = defaultdict[str, deque[int]](deque)
    line, position = 1, 0
    for found in re.finditer(rf"(?<![\w.+-]){DOTTED.pattern}(?![\w.])", bare):
        line, position = line + bare.count("\n", position, found.start()), found.start()
        lines[found[0]].append(line)

    def read(spelling: str) -> float:
        if not DOTTED.fullmatch(spelling):
            return float(spelling)
        number = DottedNumber(spelling)
        number.line = lines[spelling].popleft() if lines[spelling] else None
        return number

    return read


def _check_commas(bare: str) -> None:
    """``[0,7, 0,5]`` is four numbers to TOML, and two to much of the world."""
    for found in _LIST_OF_NUMBERS.finditer(bare):
        inside = found[1].strip().removesuffix(",").rstrip()
        groups = [group.strip() for group in re.split(r",\s|\s,", inside)]
        in_pairs = len(groups) > 1 and all(group.count(",") < 2 for group in groups)
        pair = next(filter(_TWO_WHOLES.fullmatch, groups), None) if in_pairs else None
        # With no spaces to go by, only 0,7,0,5 is suspect; 0,1,0,0 is a usual list of means.
        if re.fullmatch(r"(?:[-+]?0,\d++,?\s*+){2,}", inside) and re.search("[2-9]", inside):
            pair = ",".join(inside.split(",")[:2])
        if signed_zero := re.search(r"(?<![eE])-0,\d+", inside):  # nobody lists −0
            pair = pair or signed_zero[0]
        if pair:
            one = pair.replace(",", ".")
            if re.fullmatch(DOTTED, one):
                one += f" or {pair.replace(',', '')}"
            raise _mistake(
                bare,
                bare.index(pair, found.start()),
                f"the comma in {quoted(pair)} may be a decimal comma: write {one} for one number, "
                f"or {quoted(pair.replace(',', ', '))} with a space after every comma for two",
            )


def _cure(line: str) -> str:
    if re.match(r"[^\"'#]*\N{NO-BREAK SPACE}", line):
        return "it holds a no-break space, as pasted text often does: type its spaces again"
    if line.lstrip().startswith("```"):
        return "leave out the lines of backticks around a copied example"
    if re.match(r"\s*\[(choices|mistakes|agents)\]", line):
        return "a table that repeats needs [[double brackets]]"
    if found := re.fullmatch(r"\s*+([\w-]++)\s*+([=:].*)", line):
        if not found[1].isascii():
            return "put a name with letters such as α in quotes"
        for pattern, cure in _CURES:
            if re.match(pattern, found[2]):
                return cure
    if "\\" in line:
        return BACKSLASHES
    return _NUMBERS if re.match(r"[^\"'#]*\d,\d", line) else ""
