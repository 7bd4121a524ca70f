"""Where a formula may be broken into lines."""

import re
from collections.abc import Sequence

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
_OPENING, _CLOSING = ("{", "(", "[", r"\{", r"\begin"), ("}", ")", "]", r"\}", r"\end")
_SPACES = (r"\quad", r"\qquad")
RELATIONS = ("=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\approx", r"\leftarrow", r"\iff")
#: Where a line may end, best first.
BREAKS = (_SPACES, RELATIONS, ("+", "-"))


def pieces(latex: str, breaks: tuple[str, ...]) -> list[str]:
    """The formula, cut in front of each of `breaks` that stands outside all brackets."""
    cut, depth, last = [""], 0, ""
    for token in _TOKEN.findall(latex):
        if token in breaks and depth == 0 and last not in ("", "^", "_", *RELATIONS, *_SPACES):
            cut.append("")
        if last not in (r"\left", r"\right"):
            depth += (token in (*_OPENING, r"\left")) - (token in (*_CLOSING, r"\right"))
        cut[-1] += token
        last = token if token.strip() else last
    return cut


def aligned(lines: Sequence[str]) -> list[str]:
    """A line that begins with a relation has it under that of the line which it continues."""
    placed, left = [], ""
    for line in lines:
        if "".join(_TOKEN.findall(line.strip())[:1]) in RELATIONS:
            placed.append(rf"\hphantom{{{left}}} {line}" if left else line)
        else:
            first, *rest = pieces(line, RELATIONS)
            left = first if rest else ""
            placed.append(line)
    return placed


def halves(latex: str) -> list[str]:
    """Two lines of much the same length, parted at a space or else before an equals sign."""
    for breaks in (_SPACES, ("=",)):
        parts = pieces(latex, breaks)
        pairs = [("".join(parts[:cut]), "".join(parts[cut:])) for cut in range(1, len(parts))]
        first, second = min(pairs, key=lambda pair: max(map(len, pair)), default=(latex, ""))
        if min(len(first), len(second)) > len(latex) / 4:
            return [first, re.sub(r"^\\q?quad\b", "", second)]
    return [latex]
