"""After the last pull: the result in a sentence, the truth, and more for those who ask."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget

from banditlab.play.review import outcome
from banditlab.play.review.debrief import costliest_habit, exploring
from banditlab.play.review.ranking import RUNS, Ranking, rank

from ...tasks import TaskRunner
from ...theme import YOU, set_role, theme
from ...widgets.buttons import Segmented, button
from ...widgets.controls import progress_bar
from ...widgets.labels import Note, wrapped
from ...widgets.layouts import Card, Column, Row, row
from ...widgets.messages import show_error
from ..machine.moving_means import MeansChart
from ..machine.payouts import PayoutChart
from ..session import PlaySession
from .standings import PlayerTable, RankChart, regret_and_luck, total_and_regret
from .timeline import Player, Timeline

#: The agents' runs do not depend on your pulls, so they are started this many before your last.
_HEAD_START = 10
#: A panel less wide than this has smaller headings.
_ROOMY = 680


class DebriefPanel(Card):
    left = Signal()

    def __init__(self, session: PlaySession) -> None:
        super().__init__("Debrief", margins=(16, 12, 16, 12))
        self._session, self.runner = session, TaskRunner(self)
        self._ranked: object = None
        self._ranking = Ranking()
        #: Whether playing again keeps the machine, as in a lesson that fixes it.
        self.same_machine = False
        self.headline, self.regret = wrapped(role="banner"), wrapped(role="lead")
        self.earned, self.habit, self.luck = Note("muted"), wrapped(), wrapped()
        self.truth, self.means = PayoutChart(counted=True), MeansChart()
        self.standings = PlayerTable("Standings", total_and_regret, bold=1)
        self.split = PlayerTable("Regret and luck", regret_and_luck, bold=-1)
        self.timeline, self.ranks = Timeline(large=True), RankChart()
        self.progress = progress_bar("Ranking progress", 100)
        self.progress.setMaximumSize(120, 8)
        self.again = button("Play again", self._play_again, "primary")
        self.leave = button("Back to the game", self.left.emit)
        #: Under the standings, for ways to hand the result in.
        self.hand_in = Column()
        self._lay_out()
        self.runner.progressed.connect(self._hear)
        self.runner.finished.connect(self._hear)
        self.runner.failed.connect(partial(show_error, self))
        session.changed.connect(self.refresh)
        session.track_workers.progressed.connect(self._follow_rivals)

    def refresh(self) -> None:
        self._start_ranking()
        self._hear(self._ranking)
        session, stage = self._session, self._session.stage
        you = stage.you if session.game.finished else None
        self._show_players(self._players())
        self.means.show_means(stage if you and not stage.machine.still else None)
        self.means.setHidden(stage.machine.still)
        self.truth.setVisible(stage.machine.still)
        if you is None:  # nothing may stay, even for a screen reader
            self.truth.forget()
            self.habit.clear()
            self.luck.clear()
            self._turn_to(0)
            return
        self.truth.show_stage(stage, 0, draggable=False)
        self.habit.setText(f"{exploring(you, stage.story)}\n{costliest_habit(you, stage.story)}")
        self.luck.setText(outcome.luck_told(you, stage.story, stage.words))

    def resizeEvent(self, event: QResizeEvent) -> None:
        roomy = self.width() > _ROOMY * theme.scale
        self.leave.setText("Back to the game" if roomy else "Back")
        self._result.body.setStretch(2, 34 if roomy else 66)
        self._result.body.setSpacing(24 if roomy else 6)
        set_role(self.headline, "banner" if roomy else "title")
        set_role(self.regret, "lead" if roomy else "muted")

    def _lay_out(self) -> None:
        beside = Column(self.standings, self.hand_in, stretch=self.standings)
        charts = {self.truth: 66, self.means: 66}
        self._result = Row(*charts, beside, stretch=charts)
        runs = wrapped(f"One game can be luck, so each agent played this machine {RUNS} times.")
        pages = {
            "Result": self._result,
            "Exploring": Column(self.habit, self.timeline, stretch=self.timeline),
            "Luck": Column(self.luck, self.split, stretch=self.split),
            "Your rank": Column(
                row(runs, self.progress, stretch=runs), self.ranks, stretch=self.ranks
            ),
        }
        self._pages, self.topics = QStackedWidget(), Segmented("Topic", pages)
        self.topics.setStyleSheet("QPushButton { padding-left: 6px; padding-right: 6px; }")
        for page in pages.values():
            self._pages.addWidget(page)
        self.topics.chosen.connect(self._turn_to)
        foot = row(self.again, self.leave, None, self.topics)
        parts = self.headline, self.regret, self.earned, self._pages, foot
        self.body.addWidget(Column(*parts, stretch=self._pages))

    def _turn_to(self, topic: int) -> None:
        self.topics.set_current(topic)
        self._pages.setCurrentIndex(topic)

    def _play_again(self) -> None:
        self._session.restart() if self.same_machine else self._session.new_machine()

    def _players(self) -> list[Player]:
        """You, and the rivals that have played to the end; nobody until you have."""
        stage = self._session.stage
        if (you := stage.you) is None or not self._session.game.finished:
            return []
        rivals = (
            Player(r.name + "*" * r.steered, r.player, r.track.history(len(you)))
            for r in stage.rivals
        )
        return [Player("You", YOU, you), *(r for r in rivals if len(r.history) == len(you))]

    def _follow_rivals(self) -> None:
        if players := self._players():
            self._show_players(players)

    def _show_players(self, players: list[Player]) -> None:
        stage = self._session.stage
        for table in (self.standings, self.split):
            table.show_players(players, stage)
        self.timeline.show_players(players, stage, 0, whole=True, marked=bool(players))
        if not players:
            for words in (self.headline, self.regret, self.earned):
                words.clear()
            return
        you, *rivals = (player.history for player in players)
        waiting = not all(rival.track.has_reached(len(you)) for rival in stage.rivals)
        rivals = [] if waiting else rivals
        self.headline.setText(outcome.headline(you, rivals, stage.words))
        regret = outcome.regret_defined(you, stage.story, stage.words)
        blind = outcome.price_of_blindness(you, stage.story, stage.words)
        self.regret.setText(
            " ".join(filter(None, (regret, blind, outcome.place_by_regret(you, rivals))))
        )
        steered = " * Overruled by your what-if." * any(rival.steered for rival in stage.rivals)
        self.earned.say(outcome.how_earned(self._session.game.aids) + steered)

    def _start_ranking(self) -> None:
        game, setup = self._session.game, self._session.setup
        if self._ranked == (contest := (setup.agents, game.original, game.drags)):
            return
        self.runner.cancel()
        self._ranked, self._ranking = None, Ranking()
        quick = not any(agent.slow for agent in setup.agents)
        if game.finished or (quick and 0 < setup.budget - _HEAD_START <= len(game.pulls)):
            self._ranked, agents = contest, list(map(setup.for_engine, setup.agents))
            self.runner.start(partial(rank, game.you.machine, agents, setup.seed))

    def _hear(self, ranking: Ranking) -> None:
        """Until the last pull, the ranking would give the truth away."""
        session = self._session
        self._ranking = ranking if self._ranked else Ranking()
        shown = self._ranking if session.game.finished and not session.replaying else Ranking()
        self.progress.setValue(round(100 * shown.progress))
        self.progress.setVisible(shown.progress < 1)
        self.ranks.show_ranking(shown, session.stage, session.game.you.regret)
