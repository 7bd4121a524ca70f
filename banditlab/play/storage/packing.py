"""Long runs of numbers as single strings, exact to the last bit, and checksums to guard them."""

import base64
import json
import zlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...errors import InputError
from ...numerics.arrays import Reals
from ...settings import field_name

#: An agent's path changes as a game moves from one folder to another.
_UNCHECKED = ("checksum", "file")


def pack(values: ArrayLike) -> str:
    return base64.b64encode(zlib.compress(np.asarray(values, "<f8").tobytes(), 1)).decode()


def unpack(text: str, count: int) -> Reals:
    """Exactly `count` finite numbers."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.b64decode(text), 8 * count + 8)
    except (ValueError, zlib.error):
        raise InputError("is damaged: its checksum does not match") from None
    if not inflater.eof or len(data) != 8 * count:
        raise InputError(f"is damaged, or the set-up was edited: it should hold {count} numbers")
    values = np.frombuffer(data, "<f8").astype(float)
    if not np.isfinite(values).all():
        raise InputError("is damaged: it holds a number that is not finite")
    return values


def checksum(table: dict[str, Any]) -> str:
    """Of what a table says, whatever its order, its capitals and the spelling of its numbers."""
    return f"{zlib.crc32(json.dumps(_essence(table), sort_keys=True).encode()):08x}"


def _essence(value: Any) -> Any:
    if isinstance(value, dict):
        named = {field_name(key): item for key, item in value.items()}
        return {key: _essence(item) for key, item in named.items() if key not in _UNCHECKED}
    if isinstance(value, list):
        return [_essence(item) for item in value]
    return str(value).strip().casefold().removesuffix(".0")
