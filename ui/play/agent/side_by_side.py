"""All the agents at once, at the same moment."""

import math

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from banditlab.agents.base import Phase
from banditlab.agents.explain.recording import Narration
from banditlab.play.game_snapshot import Rival
from banditlab.play.moment import Moment
from banditlab.text.words import sentence

from ...theme import theme
from ...widgets.labels import plain_tooltip
from ...widgets.layouts import discard
from ..session import PlaySession
from .chart import AgentChart
from .stage.headline import Headline, headline_height

#: The least width for an arm's column, and for what stands beside the columns.
_SLOT, _MARGINS = 15, 52
#: A lane less tall than this has its words beside its chart, or only its headline above it.
_TALL = 210
_GAP = 18


def narrate(rival: Rival, moment: Moment | None, session: PlaySession) -> Narration:
    """A moment's words, or else the reason that there are none."""
    track = rival.track
    if moment is None and track.error:
        where = f" at step {len(track.steps) + 1}" if track.steps else ""
        return Narration(f"{rival.name} stopped{where}.", track.error)
    if moment is None:
        return Narration(f"{rival.name} is still thinking…")
    if session.playhead.rapid:
        return Narration(
            f"{rival.name} is playing.", "Pause, or slow down, to read why it chooses."
        )
    return moment.narration


def caveat(rival: Rival, session: PlaySession) -> str:
    broken = rival.track.plan.agent.caveat(session.stage.machine.problem)
    return sentence(f"wrong model: it {broken}") if broken and not rival.track.error else ""


def brief_caveat(session: PlaySession, rival: Rival) -> str:
    seeing = rival.track.plan.agent.sees_context or session.stage.machine.contexts is None
    return "Wrong model" if seeing else "Blind"


class Lane(QWidget):
    def __init__(self, parent: QWidget, session: PlaySession) -> None:
        super().__init__(parent)
        self._session = session
        self.chart, self.sentence = AgentChart(session, labels=False), Headline("lane-sentence")
        for part in (self.sentence, self.chart):
            part.setParent(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        words, chart, unit = self.rect(), self.rect(), theme.scale
        low = self.height() < _TALL * unit
        if low and self.width() > 420 * unit:
            chart.setWidth(round(0.64 * self.width()))
            words.setLeft(chart.right() + 12)
        else:
            words.setHeight(round(unit * (20 if low else headline_height(self.width() / unit))))
            chart.setTop(words.bottom() + 2)
        self.sentence.setGeometry(words)
        self.chart.setGeometry(chart)

    def show_rival(self, rival: Rival, moment: Moment | None, peers: list[Moment]) -> None:
        session, warning = self._session, caveat(rival, self._session)
        self.chart.setAccessibleName(f"What {rival.name} knows")
        self.chart.show_moment(moment, peers)
        told = narrate(rival, moment, session)
        if rival.name not in told.headline and session.playhead.phase >= Phase.CHOOSE:
            told = told._replace(headline=f"{rival.name}: {told.headline}")
        if warning:
            told = told._replace(reason=f"{told.reason} ({brief_caveat(session, rival)}.)")
        self.sentence.say(told, rival.player)
        self.chart.setToolTip(plain_tooltip(warning))


class SideBySide(QWidget):
    """In columns if their arms fit, since values are read up the screen; else in rows."""

    arm_clicked = Signal(int)

    def __init__(self, session: PlaySession) -> None:
        super().__init__()
        self._session = session
        self.lanes: list[Lane] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def refresh(self) -> None:
        rivals = self._session.stage.rivals
        discard(*self.lanes[len(rivals) :])
        del self.lanes[len(rivals) :]
        self.lanes += [self._new_lane() for _ in rivals[len(self.lanes) :]]
        self._place()
        moments = [self._session.moment(rival) for rival in rivals]
        peers = [moment for moment in moments if moment]
        for lane, rival, moment in zip(self.lanes, rivals, moments, strict=True):
            lane.show_rival(rival, moment, peers)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _place(self) -> None:
        if not (count := len(self.lanes)):
            return
        least = max(200, _SLOT * self._session.stage.machine.arms + _MARGINS) * theme.scale
        fitting, in_two_rows = int(self.width() / least), (count + 1) // 2
        wrapped = 1 if count <= 3 else max(2, min(fitting, in_two_rows))
        columns = count if count <= fitting else wrapped
        rows = math.ceil(count / columns)
        width, height = (self.width() + _GAP) // columns, self.height() // rows
        for index, lane in enumerate(self.lanes):
            row, column = divmod(index, columns)
            lane.setGeometry(QRect(column * width, row * height, width - _GAP, height - 3))

    def _new_lane(self) -> Lane:
        lane = Lane(self, self._session)
        lane.show()
        lane.chart.arm_clicked.connect(self.arm_clicked)
        return lane
