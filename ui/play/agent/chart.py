"""One agent's view of the arms, on the screen: it glides, and its arms and truth can be worked."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPainter

from banditlab.agents.explain.pictures import Probabilities
from banditlab.play.moment import Moment

from ...charts import drawing as d
from ...charts.canvas import room_of
from ...charts.export import Picture
from ...theme import theme
from ...widgets.timing import delay
from ..arm_chart import ArmChart
from ..session import PlaySession
from .slides_dialog import offer_slides
from .stage.drawing import Drawing
from .stage.keys import describe, span_of
from .stage.page import picture_of

_LEAST_PICTURE = QSizeF(760, 340)


class AgentChart(ArmChart):
    def __init__(self, session: PlaySession, *, labels: bool = True) -> None:
        super().__init__("What the agent knows")
        self.moment: Moment | None = None
        self._session = session
        #: The story's arms stand under the columns, where there is room.
        self.machines = False
        self._labels, self._blend = labels, 1.0
        self._span = self._old_span = 0.0, 1.0
        self._owner = object()
        # Putting every arm into words would slow the frame in which the moment changes.
        self._describe_soon = delay(self, self._describe, 100)
        self.addAction("Slides or Exam Picture…").triggered.connect(self._offer_slides)
        self.mean_dragged.connect(session.drag)

    def show_moment(self, moment: Moment | None, peers: Sequence[Moment] = ()) -> None:
        """It shares its axis with those of its `peers` that have the same kind of picture."""
        session = self._session
        self.moment, self.words, self.arms = moment, session.stage.words, session.stage.machine.arms
        in_rewards = moment is not None and not isinstance(moment.picture, Probabilities)
        self.set_truth(moment.truth if moment and in_rewards else None, draggable=session.can_drag)
        if moment:
            self.heading = moment.narration.headline
            kind = _kind_of(moment)
            alike = [peer for peer in peers if _kind_of(peer) is kind] or [moment]
            # Charts that share an axis must let go of it together.
            owner = moment.problem, [one.player for one in alike], kind
            held = self._span if owner == self._owner else None
            self._span, self._owner = span_of(alike, held), owner
            self._old_span = held or self._span
        self._describe_soon.stop() if session.playhead.rapid else self._describe_soon.start()
        self.redraw("")

    @property
    def unit(self) -> float:
        """On a large screen the whole chart grows, and not only the gaps in it."""
        needed, room = min(1300, max(900, 130 * self.arms)), room_of(self)
        return theme.scale * max(1, round(min(room.width() / needed, room.height() / 480), 1))

    def set_blend(self, blend: float) -> None:
        self._blend = blend
        self.update()

    def draw(self, painter: QPainter) -> None:
        if (moment := self.moment) is None:
            return
        if (truth := self.truth_in_hand) is not self.truth:
            moment = replace(moment, truth=truth)
        share, ends = d.eased(self._blend), zip(self._old_span, self._span, strict=True)
        low, high = (old + share * (new - old) for old, new in ends)
        options = {"machines": self.machines, "labels": self._labels}
        drawing = Drawing(moment, self.room.size(), span=(low, high), **options)
        self.plot, self.scale = drawing.plot, drawing.scale
        drawing.paint(painter, self._blend)
        self.draw_grip(painter)

    def picture(self) -> Picture:
        if self.moment is None:
            return super().picture()
        return picture_of(self.moment, self.room.size().expandedTo(_LEAST_PICTURE), self._span)

    def _describe(self) -> None:
        self.setAccessibleDescription(describe(self.moment) if self.moment else "")

    def _offer_slides(self) -> None:
        offer_slides(self, self._session)


def _kind_of(moment: Moment) -> type:
    """Fitted lines are one kind of picture, whatever marks stand on them."""
    return type(moment.fits or moment.picture)
