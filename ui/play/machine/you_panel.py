"""The left panel, where you play by hand."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from banditlab.play.game import Game
from banditlab.play.review.advice import Advice, advise
from banditlab.text.words import sentence

from ...charts.drawing import RIGHT
from ...tasks import Cancelled, Report, TaskRunner
from ...theme import set_player, theme
from ...widgets.buttons import button, dropdown, set_words
from ...widgets.labels import Caption, label, muted, title, wrapped
from ...widgets.layouts import Card, Column, row
from ...widgets.messages import show_error
from ...widgets.popover import Popover, popover_page
from ..session import PlaySession
from .arms import ArmRow
from .context_strip import HEIGHT, ContextStrip
from .moving_means import MeansChart
from .payouts import PayoutChart

#: The height of the margins and the two rows of words.
_TRIM = 96
#: The least width of an arm in a single row, and the width of the chart's axis.
_COLUMN, _AXIS = 90, 38


class YouPanel(Card):
    debrief_wanted = Signal()

    def __init__(self, session: PlaySession) -> None:
        super().__init__("You")
        self._session = session
        self.tally, self.heading = Caption(align=RIGHT), Caption()
        self.debrief = button("Debrief", self.debrief_wanted.emit, "chip")
        self.arms, self.payouts, self.means = ArmRow(), PayoutChart(), MeansChart()
        self.context = ContextStrip()
        self.advice = AdvicePopover(session)
        self.undo = button("Undo", session.undo, "quiet")
        self.restart = button("Restart", session.restart, "quiet")
        self.restart.setToolTip("The same machine and luck, from the start")
        self.chart_choice, self._moving, self._over_time = dropdown("Chart"), False, False
        self.chart_choice.setToolTip("Show how the true means move, or what each one pays")
        menu = self.chart_choice.menu()
        self._moving_chart = menu.addAction("", partial(self._choose_chart, True))
        menu.addAction("Payouts", partial(self._choose_chart, False))
        self.debrief.hide()
        head = row(title("You"), self.tally, self.debrief, stretch=self.tally)
        controls = self.chart_choice, self.heading, None, self.advice, self.undo, self.restart
        tools = row(*controls, spacing=0, stretch=self.heading)
        self.charts = Column(self.payouts, self.means, spacing=8)
        self._floor = row(self.arms)
        parts = head, self.context, self._floor, tools, self.charts
        self.body.addWidget(Column(*parts, spacing=4, stretch={self._floor: 1000, self.charts: 1}))
        self.payouts.mean_dragged.connect(session.drag)
        session.changed.connect(self._refresh)
        session.moved.connect(self._follow_truth)
        session.pulled.connect(self._animate)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()
        self._name_chart()

    def _name_chart(self) -> None:
        roomy = self.width() > 340 * theme.scale
        self._moving_chart.setText("Over time" if self.context.isHidden() else "True lines")
        name = self._moving_chart.text() if self._over_time else "Payouts"
        brief = "Chart" * (self.width() > 305 * theme.scale)
        set_words(self.chart_choice, name if roomy else brief)

    def _share_height(self) -> None:
        """The arms take what they can use of their share, and the chart takes the rest."""
        arms, free = len(self.arms.buttons), self.height() - _TRIM * theme.scale
        free -= 0 if self.context.isHidden() else HEIGHT * theme.scale
        few = (arms <= 5 and self.arms.town.isHidden()) or not self.context.isHidden()
        share = 0.5 if few else 0.65
        # With room for one row, each arm stands over its own column of the chart.
        lined_up = self.width() > _COLUMN * theme.scale * arms and self.arms.town.isHidden()
        margin = round(_AXIS * theme.scale) * lined_up
        self._floor.setContentsMargins(margin, 0, 0, 0)
        room = QSize(self.width() - 32 - margin, max(1, round(share * free)))
        if lined_up:
            room.setHeight(min(room.height(), round(1.5 * room.width() / max(1, arms))))
        self.arms.setMaximumHeight(self.arms.height_used(room))

    def _choose_chart(self, over_time: bool) -> None:
        self._over_time = over_time
        self._refresh()

    def _animate(self, arm: int) -> None:
        self.arms.buttons[arm].animate()

    def _refresh(self) -> None:
        stage, game = self._session.stage, self._session.game
        if (you := stage.you) is None:
            return
        words, moving = stage.words, stage.revealed and not stage.machine.still
        used, total = f"{len(you)} of {game.setup.budget}", stage.total(you)
        counting = f"{stage.story.counting} {total}" if stage.story.counting else f"total {total}"
        self.tally.say(f"{used} {words.pulls}    {counting}", f"{used}    {total}")
        self.heading.say(stage.story.paid_heading, sentence(f"your {words.reward_noun}s"), "")
        self.context.show_stage(stage)
        self.arms.show_stage(stage, game.setup.story, you)
        self.arms.setEnabled(not game.finished)
        self._share_height()
        if moving != self._moving:
            # Means that are being dragged stay where they can be dragged.
            self._moving, self._over_time = moving, not game.setup.problem.stationary
        over_time = moving and self._over_time
        self.heading.setVisible(not moving)
        self.chart_choice.setVisible(moving)
        self._name_chart()
        self.means.show_means(stage if over_time else None)
        self.means.setVisible(over_time)
        self.payouts.setVisible(not over_time)
        self._show_payouts()
        self.advice.setEnabled(not (game.covered or game.finished))
        self.undo.setEnabled(self._session.can_undo)
        self.undo.setVisible(self._session.can_undo)
        self.restart.setVisible(bool(game.pulls))
        self.undo.setToolTip(
            f"Take back your last {words.pull}" if game.pulls else "Bring back the previous game"
        )

    def _follow_truth(self) -> None:
        session = self._session
        news = self._moving or session.can_drag != self.payouts.draggable
        if news and not session.replaying:
            self._show_payouts()

    def _show_payouts(self) -> None:
        session = self._session
        step = max(session.playhead.step, len(session.game.pulls))
        self.payouts.show_stage(session.stage, step, draggable=session.can_drag)


class AdvicePopover(Popover):
    """What each agent would do with your history."""

    def __init__(self, session: PlaySession) -> None:
        super().__init__("Advice", self._build_page)
        self._session, self.runner = session, TaskRunner(self)
        self.setToolTip("What would each agent do in your place?")
        self.runner.progressed.connect(self._show)
        self.runner.finished.connect(self._show)
        self.runner.failed.connect(partial(show_error, self))
        self.panel.hidden.connect(self.runner.cancel)

    def _build_page(self) -> QWidget:
        rivals = self._session.stage.rivals
        self.headings = [label(rival.name, "heading") for rival in rivals]
        self.reasons = [wrapped("Thinking…") for _ in rivals]
        page: list[QWidget] = [muted("In your place, knowing only what you know:")]
        for rival, heading, reason in zip(rivals, self.headings, self.reasons, strict=True):
            set_player(heading, rival.player)
            page += [heading, reason]
        self._session.note_advice()
        self.runner.start(partial(_gather, self._session.game))
        return popover_page(*page, width=420)

    def _show(self, gathered: list[Advice]) -> None:
        stage = self._session.stage
        shown = zip(gathered, stage.rivals, self.headings, self.reasons, strict=False)
        for advice, rival, heading, reason in shown:
            choice = "no advice" if advice.arm is None else stage.words.arm(advice.arm)
            heading.setText(f"{rival.name}: {choice}")
            reason.setText(sentence(advice.reason))


def _gather(game: Game, report: Report, cancelled: Cancelled) -> list[Advice]:
    setup, gathered = game.setup, []
    for agent in map(setup.for_engine, setup.agents):
        gathered.append(advise(agent, game.you, setup.seed, setup.words, cancelled))
        report(list(gathered))
    return gathered
