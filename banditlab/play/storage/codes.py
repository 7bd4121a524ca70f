"""Challenge codes: a set-up in a few characters that survive being read aloud.

The bytes are: story and family, arms, budget (2), the seed's length, the seed, whatever else
differs from the story's defaults (JSON, in shorthand or deflated, whichever is shorter), and a
CRC (2). They are written in Crockford's base 32, which has no I, L, O or U.
"""

import base64
import binascii
import json
import re
import struct
import unicodedata
import zlib
from typing import Any

from ...agents import Agent
from ...errors import InputError
from ...problems import Problem, read_problem
from ...settings import within
from ...text.typed import quoted
from ..setup import Setup
from ..stories import Story, StoryName, story_for
from .code_shorthand import expanded, shortened

# Codes in circulation rely on these orders: add at the end only.
_STORIES: tuple[StoryName, ...] = ("slots", "routes", "pages", "trial", "adverts")
_FAMILIES = ("gaussian", "bernoulli", "heavy-tailed", "adversarial", "linear")
_HEAD = struct.Struct(">BBHB")
_LETTERS, _STANDARD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
LOOKALIKES = str.maketrans("OILU", "011V")
#: Room for the largest set-up, with every list filled.
_LONGEST = 30_000
#: In the first byte: the JSON is in shorthand.
_SHORTHAND = 128


def code_of(setup: Setup) -> str:
    data = bytes_of(setup)
    letters = spelt(data + checksum(data))
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


def read_code(code: str) -> Setup:
    """Case, spaces, dashes and look-alikes such as O for 0 make no difference."""
    plain = unicodedata.normalize("NFKC", code).upper().translate(LOOKALIKES)
    letters = re.sub(r"[\s\-‐-―−_.\"'“”‘’\u200b]", "", plain)
    if not letters:
        raise InputError("Type or paste a challenge code")
    if letters.startswith("B1R1"):
        raise InputError(
            "This is a result code. To see results, use Teach ▸ Class ▸ Paste Result Codes"
        )
    if len(letters) > _LONGEST:
        raise InputError("This is too long to be a challenge code")
    if stray := next((letter for letter in letters if letter not in _LETTERS), None):
        raise InputError(f"A challenge code has only letters and digits, not {quoted(stray)}")
    data = unspelt(letters)
    if spelt(data) != letters or data[-2:] != checksum(data[:-2]):
        raise InputError("This code does not add up: a character is wrong, missing or out of place")
    return setup_of(data[:-2])


def bytes_of(setup: Setup) -> bytes:
    rewards, usual = setup.problem.rewards, _usual(setup.story, setup.problem.rewards).as_table()
    problem = setup.problem.as_table()
    extra: dict[str, Any] = {
        key: value for key, value in problem.items() if key != "arms" and usual.get(key) != value
    }
    if setup.agents != setup.tale.agents:
        extra["agents"] = [_agent_table(agent, setup.tale) for agent in setup.agents]
    seed = setup.seed.to_bytes((setup.seed.bit_length() + 7) // 8)
    kinds = 16 * _STORIES.index(setup.story) + _FAMILIES.index(rewards)
    rest = shortened(extra)
    deflated = zlib.compress(json.dumps(extra, separators=(",", ":")).encode(), 9, wbits=-15)
    if len(deflated) < len(rest):
        rest = deflated
    elif rest:
        kinds += _SHORTHAND
    return _HEAD.pack(kinds, setup.problem.arms, setup.budget, len(seed)) + seed + rest


def setup_of(data: bytes) -> Setup:
    try:
        kinds, arms, budget, length = _HEAD.unpack_from(data)
        story, rewards = _STORIES[kinds % _SHORTHAND // 16], _FAMILIES[kinds % 16]
        seed, rest = data[_HEAD.size :][:length], data[_HEAD.size + length :]
        deflated = rest and kinds < _SHORTHAND
        extra = dict(json.loads(zlib.decompress(rest, wbits=-15)) if deflated else expanded(rest))
    except (struct.error, LookupError, ValueError, TypeError, RecursionError, zlib.error):
        raise InputError("This code needs a newer BanditLab") from None
    agents = extra.pop("agents", story_for(story, rewards).agents)
    with within("problem"):
        problem = read_problem(_usual(story, rewards).as_table() | {"arms": arms} | extra)
    number = int.from_bytes(seed)
    return Setup(
        story=story, seed=number, budget=budget, problem=problem, agents=agents, challenge=True
    )


def _agent_table(agent: Agent, tale: Story) -> dict[str, Any]:
    usual = {name: declared.default for name, declared in agent.parameters().items()}
    usual |= tale.defaults(type(agent))
    return {key: value for key, value in agent.as_table().items() if usual.get(key) != value}


def _usual(story: StoryName, rewards: str) -> Problem:
    own = story_for(story, rewards).problem
    return own if own.rewards == rewards else read_problem({"rewards": rewards})


def spelt(data: bytes) -> str:
    standard = base64.b32encode(data).decode().rstrip("=")
    return standard.translate(str.maketrans(_STANDARD, _LETTERS))


def unspelt(letters: str) -> bytes:
    standard = letters.translate(str.maketrans(_LETTERS, _STANDARD))
    return base64.b32decode(standard + "A" * (-len(standard) % 8))[: len(letters) * 5 // 8]


def checksum(data: bytes) -> bytes:
    """Inverted, or a zero typed after the end would go unnoticed."""
    return (binascii.crc_hqx(data, 0xFFFF) ^ 0xFFFF).to_bytes(2)
