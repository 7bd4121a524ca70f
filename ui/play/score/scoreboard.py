"""The race: everyone's total and who chose which arm when, or one line if it is folded."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QSizePolicy

from banditlab.play.game_snapshot import Rival

from ...theme import YOU, theme
from ...widgets.buttons import button, icon_file, toggle
from ...widgets.labels import Caption
from ...widgets.layouts import Card, Column, Row, row
from ...widgets.timing import delay
from ..session import PlaySession
from .shares import SharesChart
from .timeline import Player, Timeline, TimelineKey
from .totals import TotalsChart, TotalsLine

_MOST_ROWS = 8
#: The waits at high speed and during a glide. Each ends between two of the playhead's ticks.
_RAPID_MS, _GLIDING_MS = 72, 24
_STRIP = 38
_ANY_HEIGHT = 2**24 - 1


class Scoreboard(Card):
    def __init__(self, session: PlaySession) -> None:
        super().__init__("The race")
        self._session = session
        #: Whether your own line is shown.
        self.with_you = True
        #: It is one line high: by choice, or because the rivals are covered.
        self.folded = self._fold_suggested = False
        self._fold_wanted: bool | None = None
        self._drawn: tuple[object, ...] = ()
        self._finished = False
        self.fold = button("The race", lambda: self.set_folded(not self.folded), "quiet")
        self.line, self.totals = TotalsLine(), TotalsChart()
        self.timeline, self.shares = Timeline(), SharesChart()
        self.heading, self.timeline_heading, self.key = Caption(), Caption(), TimelineKey()
        self.regret = toggle("Plot regret", self.refresh)
        self.whole = toggle("Whole game", self.refresh)
        self.by_share = toggle("Shares", self.refresh)
        self.by_share.setToolTip("Each arm’s share of the pulls over time")
        words = {self.line: 1, self.heading: 1, self.key: 1, self.timeline_heading: 1}
        left = row(self.fold, self.line, self.heading, self.regret, stretch=words)
        right = row(
            self.key, self.timeline_heading, self.whole, self.by_share, spacing=2, stretch=words
        )
        charts = {self.timeline: 1, self.shares: 1}
        self._choices = Column(right, *charts, spacing=0, stretch=charts)
        halves = Column(left, self.totals, spacing=0, stretch=self.totals), self._choices
        for half in halves:
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.body.addWidget(Row(*halves, spacing=32))
        self.timeline.step_clicked.connect(session.playhead.seek)
        self._later = delay(self, self.refresh)
        session.moved.connect(self._keep_up)
        session.changed.connect(self._follow_game)
        theme.changed.connect(self._arrange)
        self._arrange()

    def set_folded(self, folded: bool) -> None:
        self._fold_wanted = folded
        self._follow_game()

    def show_shares(self, shown: bool) -> None:
        """As a scene asks; it unfolds the race only for as long as that scene's wish holds."""
        if shown != self.by_share.isChecked():
            self.by_share.setChecked(shown)
            self._fold_wanted = False if shown else None
            self._follow_game()

    def suggest_folded(self, folded: bool) -> None:
        """It holds until the user folds or unfolds the race."""
        self._fold_suggested = folded
        self._follow_game()

    def refresh(self) -> None:
        session, stage = self._session, self._session.stage
        players, done = self._players(), session.playhead.done
        regret, by_share = stage.revealed and self.regret.isChecked(), self.by_share.isChecked()
        lines = [(len(history), player.stopped) for player in players for history in player.lines]
        choices = regret, by_share, self.whole.isChecked(), self.with_you, self.folded
        if (state := (id(stage), lines, choices)) == self._drawn:
            return
        self._drawn, self._stage = state, stage  # held, so that its id stays its own
        uneven = self._uneven(players)
        self.line.show_players(players, stage, uneven)
        self.regret.setVisible(stage.revealed and not self.folded)
        heading = stage.machine.regret_name if regret else stage.story.total_heading
        self.heading.say(f"{heading}. {uneven}" if uneven else heading, uneven or heading)
        self.totals.heading = heading
        self.totals.show_players(players, stage, regret)
        marked = self.with_you and session.game.finished and not session.replaying
        self.timeline.show_players(
            players, stage, done, whole=self.whole.isChecked(), marked=marked
        )
        words = stage.words
        self.shares.heading = f"Each {words.arm_noun}’s share of the {words.pulls} so far"
        if by_share:
            self.shares.show_players(players, stage)
            self.timeline_heading.say(self.shares.heading, f"Share of the {words.pulls}")
        else:
            self.timeline_heading.say(f"{words.arm_noun.capitalize()} chosen at each step")
        self.key.setVisible(marked and not by_share)
        self.timeline_heading.setVisible(by_share or not marked)
        self.shares.setVisible(by_share)
        for part in (self.timeline, self.whole):
            part.setVisible(not by_share)

    def _uneven(self, players: list[Player]) -> str:
        """A warning, where your total and the agents' are over different numbers of pulls."""
        stage, done = self._session.stage, self._session.playhead.done
        if stage.covered or not players or players[0].number != YOU:
            return ""
        yours = len(players[0].history)
        had = stage.words.pulls_of(yours)
        return "" if yours == done else f"You have had {had}, the agents {done}."

    def _arrange(self) -> None:
        folded, strip = self.folded, round(_STRIP * theme.scale)
        self.fold.setIcon(QIcon(icon_file("right" if folded else "down")))
        self.fold.setToolTip("Show the charts" if folded else "Fold the charts away")
        self.line.setVisible(folded)
        for part in (self.heading, self.totals, self._choices):
            part.setVisible(not folded)
        self.body.setContentsMargins(10, 2, 16, 2 if folded else 8)
        self.setMinimumHeight(strip)
        self.setMaximumHeight(strip if folded else _ANY_HEIGHT)
        self.refresh()

    def _keep_up(self) -> None:
        """While the agents move, the score has frames of its own, and fewer at high speed."""
        playhead = self._session.playhead
        if not playhead.rapid and playhead.blend == 1:
            self.refresh()
        elif not self._later.isActive():
            self._later.start(_RAPID_MS if playhead.rapid else _GLIDING_MS)

    def _follow_game(self) -> None:
        covered = self._session.stage.covered
        self.fold.setEnabled(not covered)
        wanted = self._fold_suggested if self._fold_wanted is None else self._fold_wanted
        if self.folded != (covered or wanted):
            self.folded = not self.folded
            self._arrange()
        # A finished game is looked at whole, and one in progress up close.
        if self._finished != self._session.game.finished:
            self._finished = self._session.game.finished
            self.whole.setChecked(self._finished)

    @property
    def rows(self) -> int:
        return 1 + len(self._session.stage.rivals) + len(self._ghosts())

    def _ghosts(self) -> list[Rival]:
        """Those in view whose first line of play is shown too, if there is room."""
        ghosts = [rival for rival in self._session.rivals_in_view if rival.ghost]
        return ghosts[: _MOST_ROWS - 1 - len(self._session.stage.rivals)]

    def _players(self) -> list[Player]:
        stage, done = self._session.stage, self._session.playhead.done
        ghosts = self._ghosts()
        playing = self.with_you and (stage.you or self._session.layout != "agent")
        players = [Player("You", YOU, stage.you)] if stage.you is not None and playing else []
        for rival in () if stage.covered else stage.rivals:
            if rival.track.error and not rival.track.steps:
                continue
            ghost = rival.ghost.history(done) if rival.ghost and rival in ghosts else None
            history = rival.track.history(done)
            stopped = bool(rival.track.error) and len(history) < done
            players.append(Player(rival.name, rival.player, history, ghost, stopped))
        return players
