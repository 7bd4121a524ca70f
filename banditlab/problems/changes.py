"""Means that change at listed steps."""

import re
from itertools import pairwise
from typing import Any

from ..errors import InputError
from ..settings import FieldError, Settings, parameter, within
from ..text.typed import quoted

MOST_CHANGES = 1000
_EXAMPLE = "500: 0.9, 0.6; 800: 0.2, 0.6"
_STEP = re.compile(r"(?:^|[;|\n])([^;|\n:]*):")


class Change(Settings):
    after: int = parameter(..., "After", "The last step with the old means.", minimum=1)
    means: tuple[float, ...] = parameter(..., "Means", "The new means, one for each arm.")

    def __str__(self) -> str:
        """As it is typed in a form."""
        return f"{self.after}: " + ", ".join(f"{mean:.12g}" for mean in self.means)


def read_changes(given: Any) -> tuple[Change, ...] | None:
    """From tables, or from one line such as ``500: 0.9, 0.6; 800: 0.2, 0.6``."""
    if isinstance(given, str):
        before, *parts = _STEP.split(given)
        if before.strip() or any(":" in part for part in parts):
            raise InputError(f"{quoted(given)} must be steps with their means, as in {_EXAMPLE}")
        pairs = zip(parts[::2], parts[1::2], strict=True)
        given = [{"after": after, "means": means} for after, means in pairs]
    if not isinstance(given, list | tuple):
        raise InputError("must be a list; in a file, head each change with [[two brackets]]")
    if len(given) > MOST_CHANGES:
        raise InputError(f"must list at most {MOST_CHANGES} changes, not {len(given)}")
    changes = tuple(_read_change(number, table) for number, table in enumerate(given))
    for number, (earlier, later) in enumerate(pairwise(changes), 1):
        if later.after <= earlier.after:
            order = f"must be later than the change before it ({earlier.after}), not {later.after}"
            raise FieldError((number, "after"), order)
    return changes or None


def _read_change(number: int, table: Any) -> Change:
    with within(number):
        if isinstance(table, Change):
            return table
        if not isinstance(table, dict):
            raise InputError("must be a table with the keys after and means")
        return Change(**{str(key): value for key, value in table.items()})
