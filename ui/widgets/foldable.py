"""A section that stays out of the way until it is wanted."""

from collections.abc import Sequence

from PySide6.QtGui import QIcon

from .buttons import button, icon_file, literal
from .labels import elided, elided_among
from .layouts import Column


class Foldable(Column):
    """Folded at first; add to the body of its `content`."""

    def __init__(self, text: str) -> None:
        self.toggle, self.content = button(text, role="quiet"), Column()
        super().__init__(self.toggle, self.content, spacing=4)
        self._title: object = None
        self.toggle.setCheckable(True)
        self.toggle.toggled.connect(self.set_unfolded)
        self.set_unfolded(False)

    def set_unfolded(self, unfolded: bool) -> None:
        self.toggle.setChecked(unfolded)
        self.toggle.setIcon(QIcon(icon_file("down" if unfolded else "right")))
        self.content.setVisible(unfolded)

    def set_title(self, text: str, *shorter: str, among: Sequence[str] = ()) -> None:
        """The first wording that fits, or else `text`, cut short but distinct `among` others."""
        room = self.toggle.width() - self.toggle.iconSize().width() - 8
        if (wanted := (text, shorter, tuple(among), room, self.toggle.font().key())) == self._title:
            return
        self._title = wanted
        fitting = (words for words in (text, *shorter) if elided(self.toggle, words, room) == words)
        title = next(fitting, None) or elided_among(self.toggle, text, among, room)
        self.toggle.setText(literal(title))
