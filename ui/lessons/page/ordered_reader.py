"""The reader that follows a running order: its strip and its Next go across lessons."""

from collections.abc import Callable

from banditlab.lessons.running_order import Place

from ..pane import Pane
from ..session import LessonSession
from .reader import Reader


class OrderedReader(Reader):
    def __init__(
        self, session: LessonSession, pane: Pane, place: Place, go_to: Callable[[int, bool], object]
    ) -> None:
        """`go_to` takes a place in the order, and whether its page is to open unfolded."""
        self._place, self._go_to = place, go_to
        super().__init__(session, pane)
        self.following = None

    def _page_names(self) -> list[str]:
        return [stop.name for stop in self._place.order.stops]

    def _position(self) -> tuple[int, set[int]]:
        return self._place.at, set(range(self._place.at))

    def _jump(self, index: int, *, unfolded: bool = False) -> None:
        self._go_to(index, unfolded)

    def _new_ending(self) -> None:
        """A lesson's last page is not the end of anything here."""
