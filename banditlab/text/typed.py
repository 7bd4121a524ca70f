"""Numbers and names as people type them."""

import functools
import math
import re
import unicodedata

from ..errors import InputError
from .words import shortened

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([ ,.'_])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_LOOKALIKES = str.maketrans("−–\u00a0\u202f\u2009’", "--   '")
DOTTED = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")


class DottedNumber(float):
    """A number that a file spells like 2.000, which is two thousand in much of the world."""

    line: int | None = None


def refuse_dotted(given: object) -> None:
    """Where only whole numbers fit, three decimals may be a mark of thousands."""
    if isinstance(given, str):
        given = [
            DottedNumber(word) for word in re.split(r"[\s,;]+", given) if DOTTED.fullmatch(word)
        ]
    for number in given if isinstance(given, list | tuple) else [given]:
        if isinstance(number, DottedNumber):
            spelling, place = f"{number:.3f}", f" on line {number.line}" if number.line else ""
            thousands = spelling.replace(".", "")
            if number.is_integer():
                doubt = f"could mean {thousands} or {number:.0f}: write one of them"
            else:
                doubt = f"is not a whole number: if the dot marks thousands, write {thousands}"
            raise InputError(f"{quoted(spelling)}{place} {doubt}")


def parse_number(text: str, *, whole: bool = False, percent: bool = False) -> float:
    """Read ``0,5``, ``.5``, ``1/2``, ``10 000`` and, with `percent`, ``50 %``.

    ``4,000`` is four thousand where only a `whole` number fits, and refused elsewhere.
    """
    cleaned = text.translate(_LOOKALIKES).strip()
    if percent and cleaned.endswith("%"):
        value = _decimal(cleaned[:-1], text, whole) / 100
    elif "/" in cleaned:
        above, below = (_decimal(part, text, whole) for part in cleaned.split("/", 1))
        value = above / below if below else math.inf
    else:
        value = _decimal(cleaned, text, whole)
    if not math.isfinite(value):
        raise InputError(f"{quoted(text)} is not a finite number")
    if whole and not value.is_integer():
        raise InputError(f"{quoted(text)} is not a whole number")
    return value


def parse_numbers(text: str) -> tuple[float, ...]:
    """Read a list: ``0.7, 0.5``, ``0,7; 0,5``, ``0,7 0,5``, ``[4,5,6]`` or one number a line."""
    cleaned = text.strip().strip("[]()").strip().rstrip(",;")
    if ";" in cleaned:
        return tuple(parse_number(part) for part in cleaned.split(";"))
    parts = re.split(r"\s*,\s+|\s+,?", cleaned)
    with_comma = [part for part in parts if "," in part]
    if len(parts) == 1 or all("." in part for part in with_comma):
        unclear = re.fullmatch(r"([+-]?0,\d+,?){2,}", cleaned) is not None
        parts = re.split(r"[\s,]+", cleaned)
    else:  # commas inside numbers are decimal, unless some commas between numbers lack a space
        unclear = ", " in cleaned and len(with_comma) < len(parts)
    if unclear:
        raise InputError(f"the commas in {quoted(text)} are unclear: separate numbers with “;”")
    return tuple(parse_number(part) for part in parts)


def looks_listed(text: str) -> bool:
    """Whether it may be several numbers. ``4,000`` and ``2 000 000`` are meant as one."""
    cleaned = text.translate(_LOOKALIKES).strip()
    if _GROUPED.fullmatch(cleaned) and re.search(r"^[^,]*,\d+$|\D0\d\d", cleaned):
        return False
    return re.search(r"[\s,;\[(]", cleaned) is not None


@functools.lru_cache(maxsize=1024)  # every key of every table is compared with every field's name
def plain_name(text: str) -> str:
    """One spelling of a name: ``Heavy tailed`` and ``heavy_tailed`` are ``heavy-tailed``."""
    return re.sub(r"[\s_–-]+", "-", unicodedata.normalize("NFKC", text).strip().lower()).replace(
        "ε", "epsilon"
    )


def quoted(text: str) -> str:
    """The user's own text, cut to fit in a message."""
    return f"“{shortened(text, 40)}”"


def _decimal(part: str, typed: str, whole: bool) -> float:
    part = part.strip()
    if grouped := _GROUPED.fullmatch(part):
        separator = grouped[1]
        may_be_decimal = separator in ",." and len(re.findall(r"\D", part.lstrip("+-"))) == 1
        if whole or not may_be_decimal:
            part = part.replace(separator, "")
        elif separator == ",":
            thousands, decimal = part.replace(",", ""), part.replace(",", ".")
            raise InputError(
                f"{quoted(typed)} could mean {thousands} or {decimal}: type one of them"
            )
    part = part.replace(",", ".")
    if not _PLAIN.fullmatch(part):
        raise InputError(f"{quoted(typed)} is not a number")
    return float(part)
