"""The View menu's choices of theme and motion, which last from one start to the next."""

from functools import partial

from ..actions import Action
from ..preferences import recall, remember
from ..theme import MODES, theme


def recall_appearance() -> None:
    theme.set_mode(recall("theme", "system"))
    theme.set_reduced_motion(recall("reduced-motion", False))


def appearance_actions() -> list[Action]:
    rows = []
    for mode in MODES:
        choose, chosen = partial(_choose, mode), mode == theme.mode
        rows.append(
            Action(f"theme.{mode}", "View/Theme", mode.title(), choose, "", chosen, "theme")
        )
    still = Action("view.still", "View", "Reduce Motion", _reduce_motion, "", theme.reduced_motion)
    return [*rows, still]


def _choose(mode: str, _checked: bool) -> None:
    theme.set_mode(mode)
    remember("theme", mode)


def _reduce_motion(reduced: bool) -> None:
    theme.set_reduced_motion(reduced)
    remember("reduced-motion", reduced)
