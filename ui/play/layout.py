"""Where Play's panels stand, and which of them show."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from ..theme import theme
from ..widgets.layouts import column, row
from .agent.panel import AgentPanel
from .challenge import Cover
from .machine.you_panel import YouPanel
from .score.debrief import DebriefPanel
from .score.run_banner import RunBanner
from .score.scoreboard import Scoreboard
from .session import PlaySession

#: Beside you, the race starts folded unless Play is this tall.
_TALL = 760
#: Your share of the width beside the agent, and the least width that your panel needs.
_YOURS, _LEAST = 0.33, 290


class Panels(QWidget):
    def __init__(self, session: PlaySession) -> None:
        super().__init__()
        self._session, self._debriefing = session, False
        self._hidden: frozenset[str] = frozenset()
        self._chosen_layout = session.chosen_layout
        self.you, self.agents = YouPanel(session), AgentPanel(session)
        self.cover, self.debrief = Cover(session), DebriefPanel(session)
        self.scoreboard, self.run_banner = Scoreboard(session), RunBanner(session)
        self._lay_out()
        self.you.debrief_wanted.connect(self._open_debrief)
        self.debrief.left.connect(self._close_debrief)
        session.ended.connect(self._open_debrief)
        session.changed.connect(self._arrange)
        session.playhead.moved.connect(self._watch_instead)
        self._arrange()

    def hide_parts(self, names: frozenset[str]) -> None:
        """By the names in a scene's `hide`; all the others show."""
        self._hidden = self.agents.hidden = names
        self._session.held = "transport" in names
        self.debrief.same_machine = bool({"seed", "machine"} & self._hidden)
        self.scoreboard.with_you = "you" not in names
        self._arrange()
        self.agents.refresh()
        self.scoreboard.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()
        self._fold_race()

    def _open_debrief(self) -> None:
        self._debriefing = "agent" not in self._hidden
        self._arrange()

    def _close_debrief(self) -> None:
        self._debriefing = False
        self._arrange()

    def _watch_instead(self) -> None:
        if self._debriefing and not self._session.playhead.at_end:
            self._close_debrief()

    def _lay_out(self) -> None:
        self._right, self._top = QStackedWidget(), QWidget()
        for page in (self.agents, self.cover):
            self._right.addWidget(page)
        self._beside = row(self.you, self._right, spacing=10)
        self._top.setLayout(self._beside)
        shares = {self.debrief: 76, self._top: 76, self.scoreboard: 24}
        self._down = column(self, self.run_banner, *shares, spacing=10, stretch=shares)
        for panel in (self.you, self._right, *shares):
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def _arrange(self) -> None:
        session, game = self._session, self._session.game
        self._debriefing &= game.finished and not session.replaying
        if session.chosen_layout != self._chosen_layout:  # whoever chooses one wants to see it
            self._chosen_layout, self._debriefing = session.chosen_layout, False
        hidden = set() if session.replaying else set(self._hidden)
        if self._debriefing:
            hidden |= {"you", "agent", "race"}
        elif session.layout != "both":
            hidden.add("you" if session.layout == "agent" else "agent")
        if covered := game.covered and not session.replaying:
            self.cover.refresh()
        self._right.setCurrentWidget(self.cover if covered else self.agents)
        for widget, part in ((self.you, "you"), (self._right, "agent"), (self.scoreboard, "race")):
            widget.setHidden(part in hidden)
        self.you.debrief.setVisible(game.finished and "agent" not in self._hidden)
        self._top.setHidden({"you", "agent"} <= hidden)
        self.debrief.setVisible(self._debriefing)
        self.run_banner.setVisible(session.replaying)
        self.you.advice.setHidden("advice" in self._hidden)
        self._share_width()
        self._fold_race()
        self._down.setStretchFactor(self.scoreboard, 16 + 2 * max(4, self.scoreboard.rows))

    def _share_width(self) -> None:
        """A challenge's cover needs less room than an agent."""
        share = min(0.45, max(_YOURS, _LEAST * theme.scale / max(1, self.width())))
        yours = 62 if self._session.game.covered else round(100 * share)
        self._beside.setStretchFactor(self.you, yours)
        self._beside.setStretchFactor(self._right, 100 - yours)

    def _fold_race(self) -> None:
        beside = self._session.layout == "both" and self.height() >= _TALL * theme.scale
        self.scoreboard.suggest_folded(not (beside or {"you", "agent"} <= self._hidden))
