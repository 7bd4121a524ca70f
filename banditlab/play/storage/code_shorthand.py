"""The JSON in a challenge code, at half a byte for a digit and little more for a known phrase."""

import json
import re
from typing import Any

# Codes in circulation rely on these orders: add at the end of the phrases only.
_COMMON = (*"0123456789", ",0.", ".", ",", "-")
_KINDS = """epsilon-greedy ucb thompson gradient softmax explore-then-commit ab-test ucb1-tuned
    kl-ucb moss discounted-ucb sliding-window-ucb median-of-means-ucb exp3 hedge follow-the-leader
    random linucb linear-thompson linear-greedy"""
_KEYS = """a b baseline belief blocks c discount epsilon eta horizon initial label level noise
    peek_every prior_mean prior_sd pulls scale schedule step_size temperature window alpha ridge
    centre changes drift gap hard means sequence spread switch_after switch_every tail tail_index
    after features agents"""
_PHRASES = (
    *('"means":[0.', '"means":[', "}]", "]}", "true", "false", "null", '"UCB1"', '"Greedy"'),
    *(f'{lead}{{"kind":"{kind}"' for kind in _KINDS.split() for lead in ("[", "},")),
    *(f'{lead}"{key}":' for key in _KEYS.split() for lead in ("", ",", "],")),
)
#: The hex digits e and f lead a phrase's number and a character's.
_HEX = {text: f"{number:x}" for number, text in enumerate(_COMMON)}
_HEX |= {text: f"e{number:02x}" for number, text in enumerate(_PHRASES)}
_TEXTS = {digits: text for text, digits in _HEX.items()}


def shortened(table: dict[str, Any]) -> bytes:
    text = json.dumps(table, separators=(",", ":"))[1:-1]
    text = re.sub(r'("(?:\\.|[^"\\])*")|(?<=\d)\.0\b', lambda found: found[1] or "", text)
    known = "|".join(map(re.escape, sorted(_HEX, key=len, reverse=True)))
    digits = "".join(
        _HEX.get(part) or f"f{ord(part):02x}" for part in re.findall(f"{known}|.", text)
    )
    return bytes.fromhex(digits + "f" * (len(digits) % 2))


def expanded(data: bytes) -> Any:
    """Raises `KeyError` for an unknown phrase, and `ValueError` if the result is no JSON."""
    parts = re.findall("[ef]..|[0-9a-d]", data.hex())
    text = "".join(chr(int(part[1:], 16)) if part[0] == "f" else _TEXTS[part] for part in parts)
    return json.loads(f"{{{text}}}")
