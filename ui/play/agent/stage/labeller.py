"""Numbers written on a picture, each beside its mark and clear of the rest."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ....charts import drawing as d
from ....palettes import mix
from ....theme import theme
from ...arm_chart import Columns

#: How strongly the pulled arm's column is tinted.
BAND = 0.11


class Labeller:
    """Labels get their places in the order asked for, so the most important go first."""

    def __init__(
        self, painter: QPainter, columns: Columns, size: int, player: int, *, sparse: bool
    ) -> None:
        """If `sparse`, there is room only for the chosen arm's labels."""
        self._painter, self._columns, self.size, self.sparse = painter, columns, size, sparse
        self.ground = mix(theme.colour("surface"), theme.player(player), BAND)
        self._taken: list[QRectF] = []
        self._named = False
        #: No label gets a place.
        self.silent = False
        #: Lines run through the columns, so every label needs a ground of its own.
        self.backed = False
        #: The winner's side of its line, where a loser's number would mislead.
        self.barred = QRectF()

    def keep_clear(self, x: float, y: float, width: float, height: float) -> None:
        self._taken.append(d.around(x, y, width, height))

    def beside(self, y: float, side: int) -> list[float]:
        """Heights ever farther from a mark: above it for side −1, and below for 1."""
        return [y + side * (self.size / 2 + 8 + by) for by in range(0, 64, 4)]

    def around(self, y: float, side: int) -> list[float]:
        """The same on both sides by turns, beginning on this one."""
        pairs = zip(self.beside(y, side), self.beside(y, -side), strict=True)
        return [height for pair in pairs for height in pair]

    def plain(self, arm: int, heights: Iterable[float], words: str, paint: str = "muted") -> None:
        """Left out if there is no room."""
        size = self.size - 1 - (self._columns.slot < 40)
        width = d.text_width(words, size)
        if width >= self._columns.slot - 1:
            return
        heights = [y for y in heights if not self.barred.top() < y < self.barred.bottom()]
        if place := self._place(arm, heights, width + 1):
            if self.backed:
                d.box(self._painter, place, theme.colour("surface", 0.8), 4)
            d.text(self._painter, place, words, paint, size)

    def named(
        self,
        arm: int,
        heights: Sequence[float],
        name: str,
        value: str,
        paint: d.Paint = "ink",
        ground: d.Paint | None = None,
    ) -> None:
        """With its name, unless that would reach far into the next columns."""
        room = max(1.7 * self._columns.slot, 0.26 * self._columns.plot.width(), 96)
        words = d.fitting((f"{name} {value}", value), room, self.size)
        # Without its name, or in a crowd, only the first label would help.
        if self._named and (words == value or (self.sparse and self._columns.slot < 24)):
            return
        width, self._named = d.text_width(words, self.size, 600) + 8, True
        if place := self._place(arm, heights, width):
            if ground is not None or self.backed or width > self._columns.slot:
                d.box(self._painter, place, self.ground if ground is None else ground, 5)
            d.text(self._painter, place, words, paint, self.size, 600)

    def _place(self, arm: int, heights: Iterable[float], width: float) -> QRectF | None:
        plot = self._columns.plot
        x = min(max(self._columns.x_of(arm), plot.left() + width / 2), plot.right() - width / 2)
        for y in () if self.silent else heights:
            place = d.around(x, y, width, self.size + 3)
            if plot.top() <= y <= plot.bottom() - 6 and not any(map(place.intersects, self._taken)):
                self._taken.append(place)
                return place
        return None
