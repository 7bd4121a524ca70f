"""A lesson's text: Markdown with formulas, numbers from the engine, and claims."""

import functools
import html
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

import numpy as np
from markdown_it import MarkdownIt
from markdown_it.common.normalize_url import normalizeLinkText
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ...errors import InputError
from ...text.typed import quoted
from ...text.words import brief, written
from ..expressions.evaluator import Value
from ..expressions.functions import rounded

LONGEST_FORMULA = 600
#: Each level doubles the time that typesetting takes.
DEEPEST_FORMULA = 8
LONGEST_SHOWN_LIST = 50
_INSERT = re.compile(r"(?<!\s)(\s*+)\{\{([^{}]++)\}\}")
_CLAIM = re.compile(r"\s*claim\s*:", re.IGNORECASE)
_STYLE = re.compile(r"\s*(\d?)\s*(%?)\s*")
#: As in Pandoc, "$5 or $6" is no formula.
_FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$(?!\s)([^$]+)(?<![\s\\])\$(?!\d)")
_NESTING = re.compile(r"\\[{}]|(\{|\\left\b|\\begin\b|\\sqrt\b(?!\s*[{[]))|(\}|\\right\b|\\end\b)")
_PERCENT = "\u00a0%"
_TABLE_ROW = re.compile(r"(?m)^[^\S\n]*+\|.*")


@dataclass(frozen=True)
class Insert:
    """A ``{{…}}``: a number to show, or a claim to check."""

    expression: str
    style: str
    claim: bool
    #: Lines from the start of the text.
    offset: int


def inserts(text: str) -> Iterator[Insert]:
    return map(_insert, _INSERT.finditer(text))


def _insert(found: re.Match[str]) -> Insert:
    claim = _CLAIM.match(found[2])
    expression, _, style = (found[2][claim.end() :], "", "") if claim else found[2].partition("|")
    offset = found.string.count("\n", 0, found.start(2))
    return Insert(expression.strip(), style, bool(claim), offset)


def filled(text: str, value_of: Callable[[Insert], str]) -> str:
    """The text with its numbers put in and its claims taken out."""

    formulas = [range(*found.span()) for found in _FORMULA.finditer(text)]

    def replacement(found: re.Match[str]) -> str:
        insert, space = _insert(found), found[1]
        if insert.claim:
            return space if space.count("\n") > 1 else ""
        in_formula = any(found.start() in formula for formula in formulas)
        if in_formula and not space and re.match(r"[\^_}a-z]", text[found.start() - 1]):
            return f"{{{value_of(insert)}}}"  # or 2^{{10}} would raise only the 1
        if space.count("\n") == 1 and text.startswith((".", ")"), found.end()):
            space = " "  # or "1." at the start of a line would begin a list
        return space + value_of(insert)

    return _INSERT.sub(replacement, text)


def rewritten(text: str, replacement: Callable[[Insert, bool], str]) -> str:
    """With other source text for each ``{{…}}``. `replacement` is told if it is in a formula."""
    formulas = [range(*found.span()) for found in _FORMULA.finditer(text)]

    def replaced(found: re.Match[str]) -> str:
        new = replacement(_insert(found), any(found.start() in one for one in formulas))
        return found[1] + new if new or found[1].count("\n") > 1 else ""

    return _INSERT.sub(replaced, text)


def literal(text: str) -> str:
    """Markdown that shows `text` as it is, line breaks included."""
    escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text.strip())
    return "\\\n".join(line.strip() for line in escaped.splitlines())


def plain_words(text: str) -> str:
    """What is neither a formula nor shown as typed."""
    return re.sub(r"`[^`]+`", "", _FORMULA.sub("", text))


def styled(value: Value, style: str = "") -> str:
    """`style` is a number of decimals, a percent sign, or both."""
    if not (found := _STYLE.fullmatch(style)):
        raise InputError(
            f"after | write decimals, % or both, as in 1%, not {quoted(style.strip())}"
        )
    if isinstance(value, str) or np.size(value) > LONGEST_SHOWN_LIST:
        raise InputError(f"only a number, or a list of up to {LONGEST_SHOWN_LIST}, can be shown")
    if np.ndim(value):
        return ", ".join(styled(item, style) for item in value)
    if not np.isfinite(value):
        raise InputError("it comes out as no finite number: is something divided by 0?")
    if any(found.groups()):
        decimals, percent = int(found[1] or 0), bool(found[2])
        number = rounded(float(value) * (100 if percent else 1), decimals)
        return written(number, decimals) + _PERCENT * percent
    text = brief(round(float(value), 12))  # 0.1 + 0.2 − 0.3 is 0
    return f"{Decimal(text.replace('−', '-')):f}".replace("-", "−")  # with no exponent


class Artist(Protocol):
    """Turns what is not text into HTML."""

    def formula(self, latex: str, display: bool) -> str: ...

    def picture(self, name: str, description: str) -> str: ...


def as_html(markdown: str, artist: Artist, *, inline: bool = False) -> str:
    """Raw HTML stays text, and a link is shown with its address but leads nowhere."""
    parser = _parser()
    # A formula's lines must not be taken for the items of a list.
    source = re.sub(r"\$\$[^$]+\$\$", lambda found: " ".join(found[0].split()), markdown)
    source = re.sub(r"(?<=\d) (?=%|\d{3}\b)", "\u00a0", source)  # 50 % and 10 000 stay whole
    source = _TABLE_ROW.sub(lambda row: _FORMULA.sub(_in_one_cell, row[0]), source)
    rendered: str = (parser.renderInline if inline else parser.render)(source, {"artist": artist})
    return rendered


def _in_one_cell(formula: re.Match[str]) -> str:
    return formula[0].replace("|", r"\|")


def links(markdown: str) -> list[str]:
    tokens = (child for token in _parser().parse(markdown) for child in token.children or ())
    return [str(token.attrs["href"]) for token in tokens if token.type == "link_open"]


def as_latex(formula: str) -> str:
    """Numbers that were put into a formula, as LaTeX wants them."""
    if len(formula) > LONGEST_FORMULA:
        raise InputError(f"the formula {quoted(formula)} is over {LONGEST_FORMULA} characters long")
    levels = (bool(opens) - bool(closes) for opens, closes in _NESTING.findall(formula))
    if max(itertools.accumulate(levels), default=0) > DEEPEST_FORMULA:
        raise InputError(f"the formula {quoted(formula)} is nested over {DEEPEST_FORMULA} deep")
    return formula.strip().replace("−", "{-}").replace(_PERCENT, r"\,\%").replace("\u00a0", " ")


@functools.cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    parser.enable(["table", "smartquotes"]).disable(["code", "reference"])
    parser.inline.ruler.before("escape", "formula", _read_formula)
    parser.add_render_rule("formula", _formula)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("link_open", lambda *_: "")
    parser.add_render_rule("link_close", _link_close)
    return parser


def _read_formula(state: StateInline, silent: bool) -> bool:
    if not (found := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push("formula", "", 0)
        token.content, token.block = found[1] or found[2], bool(found[1])
    state.pos = found.end()
    return True


def _formula(_: Any, tokens: Sequence[Token], at: int, __: Any, env: dict[str, Artist]) -> str:
    return env["artist"].formula(as_latex(tokens[at].content), tokens[at].block)


def _image(_: Any, tokens: Sequence[Token], at: int, __: Any, env: dict[str, Artist]) -> str:
    name = normalizeLinkText(str(tokens[at].attrs["src"]))
    return env["artist"].picture(name, tokens[at].content)


def _link_close(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    opening = next(token for token in reversed(tokens[:at]) if token.type == "link_open")
    return "" if opening.markup == "autolink" else f" ({html.escape(str(opening.attrs['href']))})"
