"""Result codes: a finished game as one word to paste. docs/class.md gives the layout.

A code holds the pulls, never a score. resources/web/code.js writes the same bytes.
"""

import itertools
import secrets
import struct
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from ..errors import InputError
from ..play.game import Aid, Game
from ..play.setup import Setup
from ..play.storage.codes import bytes_of, checksum, setup_of, spelt, unspelt
from ..text.escapes import printable

#: Its last character is the format. No code's letters hold an L, so none holds this.
MARK = "BLR1"
GROUP = 8
LONGEST_NAME = 40
#: By bit, from the lowest. Codes in circulation rely on this order.
AIDS: tuple[Aid, ...] = ("rivals", "advice", "undo", "truth", "restart")
_HEAD = struct.Struct(">HB3sHB")
_setup_of = lru_cache(maxsize=64)(setup_of)


@dataclass(frozen=True)
class Result:
    #: The bytes of its challenge code.
    challenge: bytes
    pulls: tuple[int, ...]
    name: str = ""
    aids: frozenset[Aid] = frozenset()
    #: Three random bytes, which tell two students with the same pulls from one who pasted twice.
    tag: bytes = bytes(3)

    @classmethod
    def of(cls, game: Game, name: str = "") -> Self:
        if not game.finished:
            raise InputError(f"The game stops after {len(game.pulls)} of {game.setup.budget} pulls")
        if game.drags:
            raise InputError("A true mean was moved by hand in this game")
        return cls(bytes_of(game.setup), game.pulls, name, game.aids, secrets.token_bytes(3))

    @property
    def setup(self) -> Setup:
        return _setup_of(self.challenge)

    @property
    def code(self) -> str:
        name, width = tidy_name(self.name).encode(), _arm_bits(self.setup)
        runs = ((arm, f"{len(list(run)):b}") for arm, run in itertools.groupby(self.pulls))
        bits = "".join(f"{arm:0{width}b}{'0' * (len(run) - 1)}{run}" for arm, run in runs)
        bits += "0" * (-len(bits) % 8)
        body = self.challenge + name + int(bits, 2).to_bytes(len(bits) // 8)
        aids = sum(1 << AIDS.index(aid) for aid in self.aids)
        size = _HEAD.size + len(body) + 2
        data = _HEAD.pack(size, aids, self.tag, len(self.challenge), len(name)) + body
        return grouped(spelt(data + checksum(data)))


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(name)).split())[:LONGEST_NAME].strip()


def grouped(letters: str) -> str:
    return "-".join([MARK, *(letters[at : at + GROUP] for at in range(0, len(letters), GROUP))])


def length_of(letters: str) -> int:
    """How many letters follow the mark, going by the first four of them."""
    return -(-8 * int.from_bytes(unspelt(letters[:4])) // 5)


def read_result(code: str) -> Result:
    """From a code as it is written; `finding.find_codes` tidies those that have travelled."""
    letters = code.removeprefix(MARK).replace("-", "")
    try:
        data = unspelt(letters)
        size, aids, tag, challenge_size, name_size = _HEAD.unpack_from(data)
    except (ValueError, struct.error):
        raise InputError("The code is cut short") from None
    if size != len(data) or data[-2:] != checksum(data[:-2]):
        raise InputError("The code does not add up: part of it is wrong or missing")
    body = data[_HEAD.size : -2]
    challenge, rest = body[:challenge_size], body[challenge_size:]
    name = tidy_name(rest[:name_size].decode(errors="replace"))
    had = frozenset(aid for bit, aid in enumerate(AIDS) if aids >> bit & 1)
    return Result(challenge, _read_pulls(rest[name_size:], _setup_of(challenge)), name, had, tag)


def _read_pulls(data: bytes, setup: Setup) -> tuple[int, ...]:
    bits, width = f"{int.from_bytes(data):0{8 * len(data)}b}", _arm_bits(setup)
    pulls: list[int] = []
    at = 0
    while (first := bits.find("1", at + width)) >= 0:
        end = 2 * first - at - width + 1
        arm, run = int(bits[at : at + width], 2), int(bits[first:end], 2)
        if arm >= setup.problem.arms or len(pulls) + run > setup.budget:
            break
        pulls += [arm] * run
        at = end
    if first >= 0 or len(pulls) != setup.budget:
        raise InputError("The code’s pulls do not fit its challenge")
    return tuple(pulls)


def _arm_bits(setup: Setup) -> int:
    return (setup.problem.arms - 1).bit_length()
