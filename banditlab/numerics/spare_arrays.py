"""Large arrays on memory that earlier ones have finished with.

Memory fresh from the system costs a page fault every 4 kB, up to a third of a short job's time.
"""

import math
import weakref

import numpy as np

from .arrays import Reals

#: Allocators keep smaller blocks themselves.
_FEWEST_BYTES = 1_000_000
MOST_SPARE_BYTES = 64_000_000
_CACHE_LINE = 64

#: By their ids, oldest first. It needs no lock: whoever pops a block has it.
_spare: dict[int, Reals] = {}


def empty(*shape: int) -> Reals:
    """As `np.empty`, but starting on a cache line, which wide vector instructions are faster on."""
    size = math.prod(shape)
    room = _room(size + _CACHE_LINE // 8)
    first = -room.ctypes.data % _CACHE_LINE // 8
    return room[first : first + size].reshape(shape)


def release() -> None:
    """Let the spare blocks go: they fit only arrays of their own sizes."""
    _spare.clear()


def _room(size: int) -> Reals:
    """Its memory is spare again once it and all its views are gone."""
    if not _FEWEST_BYTES <= 8 * size <= MOST_SPARE_BYTES:
        return np.empty(size)
    fitting = (key for key, block in reversed(_spare.copy().items()) if block.size == size)
    if (block := _spare.pop(next(fitting, 0), None)) is None:
        _spare.pop(next(iter(_spare.copy()), 0), None)  # or blocks that fit nothing would pile up
        block = np.empty(size)
    # Views keep alive the last array in their chain, so a memoryview cuts it off from the block.
    room = np.frombuffer(block.data)
    weakref.finalize(room, _keep, block)
    return room


def _keep(block: Reals) -> None:
    _spare[id(block)] = block
    room = MOST_SPARE_BYTES
    for key, kept in reversed(_spare.copy().items()):
        if (room := room - kept.nbytes) < 0:
            _spare.pop(key, None)
