"""The View menu's choices of theme and motion, which last from one start to the next."""

from functools import partial

from PySide6.QtGui import QActionGroup

from ..actions import Action, Menus
from ..preferences import recall, remember
from ..theme import MODES, theme


def recall_appearance() -> None:
    theme.set_mode(recall("theme", "system"))
    theme.set_reduced_motion(recall("reduced-motion", False))


def add_appearance_actions(menus: Menus) -> None:
    themes = QActionGroup(menus.menu("View/Theme"))
    for mode in MODES:
        choose, chosen = partial(_choose, mode), mode == theme.mode
        row = Action(f"theme.{mode}", "View/Theme", mode.title(), choose, "", chosen)
        themes.addAction(menus.add(row))
    still = theme.reduced_motion
    menus.add(Action("view.still", "View", "Reduce Motion", _reduce_motion, "", still))


def _choose(mode: str, _checked: bool) -> None:
    theme.set_mode(mode)
    remember("theme", mode)


def _reduce_motion(reduced: bool) -> None:
    theme.set_reduced_motion(reduced)
    remember("reduced-motion", reduced)
