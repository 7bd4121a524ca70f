"""The panel where agents are watched."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QVariantAnimation, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from banditlab.agents.base import Phase
from banditlab.agents.explain.pictures import Posteriors
from banditlab.agents.explain.recording import Narration
from banditlab.numerics.arrays import Reals
from banditlab.numerics.dice import Dice
from banditlab.play.game_snapshot import Rival
from banditlab.play.moment import TALLY_DRAWS, Moment

from ...charts.canvas import room_of
from ...theme import set_role, theme
from ...widgets.buttons import button
from ...widgets.layouts import Card, Column, Row, discard
from ...widgets.timing import animation
from ..session import PlaySession
from .chart import AgentChart
from .formula_line import FormulaLine
from .picker import AgentPicker
from .playback import PlaybackControls
from .predicting import AnswerBar, Quiz
from .pseudocode import Pseudocode
from .side_by_side import SideBySide, narrate
from .stage.headline import Headline

_TALLY_MS = 2500
#: A panel less tall than this gives its words less room.
_LOW = 420
#: In a panel narrower and taller than these, a long formula takes two rows, rather than shrink.
_NARROW, _TALL = 620, 500


class AgentPanel(Card):
    arm_clicked = Signal(int)

    def __init__(self, session: PlaySession) -> None:
        super().__init__("Agent", margins=(16, 10, 16, 10))
        self._session, self.quiz = session, Quiz(session)
        #: The names of the parts that a scene leaves out.
        self.hidden: frozenset[str] = frozenset()
        self._begun = False
        #: What is shown in place of the game's agents, if anything.
        self.guest: QWidget | None = None
        self.picker = picker = AgentPicker(session, self.quiz)
        self.chart, self.lanes = AgentChart(session), SideBySide(session)
        self.pseudocode, self.code_toggle = Pseudocode(), picker.code_toggle
        self.sentence, self.formula = Headline("sentence"), FormulaLine(session)
        self.answers, self.transport = AnswerBar(self.quiz), PlaybackControls(session)
        #: Takes the chart's place from the step at which a student's code fails.
        self.fault = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.fault.setAccessibleName("Why the agent stopped")
        set_role(self.fault, "error")
        self._build_tally()
        self._lay_out()
        self.chart.arm_clicked.connect(self.quiz.answer_arm)
        self.chart.arm_clicked.connect(self.arm_clicked)
        self.lanes.arm_clicked.connect(self.arm_clicked)
        for changed in (self.quiz.changed, picker.toggled, theme.changed, session.moved):
            changed.connect(self.refresh)
        session.changed.connect(self._start_over)
        session.playhead.glided.connect(self._glide)
        self.refresh()

    def move_on(self, move: Callable[[], object]) -> None:
        """Move the playhead for a key, unless its controls are kept from the user."""
        if "transport" not in self.hidden and self._session.layout != "you":
            move()

    def show_instead(self, guest: QWidget | None) -> None:
        """Give the panel over to `guest`, until the game changes or None is given."""
        discard(self.guest)
        self.guest = guest
        self._whole.setVisible(guest is None)
        if guest:
            self.body.addWidget(guest)

    def refresh(self) -> None:
        session, hidden = self._session, self.hidden
        if session.layout == "you":
            return
        self._begun |= bool(session.playhead.step or session.replaying)
        self.picker.dress(hidden, self._begun)
        self.transport.dress(hidden, self._begun)
        alone, rival = session.shown is not None, session.rivals_in_view[0]
        moment = session.moment(rival) if alone else None
        failed = alone and moment is None and bool(rival.track.error)
        charted, asking = alone and not failed, bool(self.quiz.question)
        quizzing = asking or bool(self.quiz.verdict)
        answering = self.quiz.verdict or (asking and not self.quiz.wants_arm)
        if not answering and self.answers.isAncestorOf(self.window().focusWidget() or self):
            self.setFocus()  # or Qt would hand it to a button, which Enter would then press
        beliefs = moment is not None and isinstance(moment.picture, Posteriors)
        for widget, wanted in (
            (self._middle, charted),
            (self.sentence, charted),
            (self._under, charted and (quizzing or beliefs or "formula" not in hidden)),
            (self.fault, failed),
            (self.lanes, not alone),
            (self.pseudocode, self.code_toggle.isChecked()),
            (self.formula, not asking and "formula" not in hidden),
            (self.answers, quizzing),
            (self.tally, beliefs and not (quizzing or session.veil or "tally" in hidden)),
            (self.transport, "transport" not in hidden),
        ):
            widget.setVisible(wanted)
        if alone:
            self._show_one(rival, moment)
        else:
            self.lanes.refresh()
        self.answers.refresh()
        self._glide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sentence.squeezed = self.height() < _LOW * theme.scale
        self.sentence.updateGeometry()
        room = room_of(self)
        self.formula.rows = rows = 2 if room.width() < _NARROW and room.height() > _TALL else 1
        height = rows * round(min(64, max(38, room.height() / 14)))
        self._under.setFixedHeight(round(height * theme.scale))

    def _start_over(self) -> None:
        """The controls stay while the user scrubs back to the start, but not for a new game."""
        self._begun = bool(self._session.playhead.step)
        self.show_instead(None)
        self._drop_tally()

    def _show_one(self, rival: Rival, moment: Moment | None) -> None:
        session, quiz, playhead = self._session, self.quiz, self._session.playhead
        if moment:
            moment = replace(
                moment,
                veil=moment.veil or ("dice" if quiz.wants_arm else ""),
                chances=quiz.verdict.chances if quiz.verdict else None,
                samples=None if self.tally.isHidden() else self._samples,
            )
        self.chart.machines = session.layout == "agent"
        self.chart.show_moment(moment)
        told = narrate(rival, moment, session)
        if moment is None and told.sentence != self.fault.toPlainText():
            self.fault.setPlainText(told.sentence)
        if quiz.question:
            told = Narration(quiz.question)
        elif quiz.verdict:
            told = quiz.verdict.narration
        elif self._is_counting():
            told = Narration(f"{rival.name} draws {TALLY_DRAWS} times from the same beliefs…")
        elif playhead.sweeping:  # there is no time to read more
            told = Narration(told.headline)
        self.sentence.say(told)
        self.formula.show_soon("" if self.formula.isHidden() else told.formula)
        self.picker.warn()
        if self.code_toggle.isChecked():
            step = session.step or next(iter(rival.track.steps), None)
            run = session.step and moment and not moment.veil
            phase: Phase | None = playhead.phase if run else None
            lines = step.agent.narrator.pseudocode(step, session.stage.words) if step else []
            self.pseudocode.show_lines(lines, phase, rival.player)

    def _glide(self) -> None:
        for chart in (self.chart, *(lane.chart for lane in self.lanes.lanes)):
            chart.set_blend(self._session.playhead.blend)
        if self._samples is not None:
            self.chart.set_blend(self._counting.currentValue() if self._is_counting() else 1)

    def _is_counting(self) -> bool:
        return self._counting.state() == QVariantAnimation.State.Running

    def _build_tally(self) -> None:
        self.tally = button(f"Draw {TALLY_DRAWS} times", self._draw_many)
        self.tally.setToolTip("Draw from these beliefs again and again, and count the winners")
        self._samples: Reals | None = None
        self._tallies = 0
        self._counting = animation(self, lambda _: self._glide())
        self._counting.finished.connect(self.refresh)
        self._session.playhead.moved.connect(self._drop_tally)

    def _draw_many(self) -> None:
        """From a stream of its own, so that the agent's later draws stay as they were."""
        session = self._session
        session.playhead.pause()
        if moment := self.chart.moment:
            self._tallies += 1
            dice = Dice(session.setup.seed, "play", "tally", self._tallies)
            self._samples = moment.tallied(dice).samples
            if duration := theme.duration(_TALLY_MS):
                self._counting.setDuration(duration)
                self._counting.start()
            self.refresh()

    def _drop_tally(self) -> None:
        self._counting.stop()
        if self._samples is not None:
            self._samples = None
            self.refresh()

    def _lay_out(self) -> None:
        shares = {self.chart: 13, self.pseudocode: 7}
        self._middle = Row(*shares, spacing=10, stretch=shares)
        self._under = Row(self.formula, self.answers, self.tally, stretch=self.formula)
        middle = {self._middle: 1, self.lanes: 1, self.fault: 1}
        parts = self.picker, self.sentence, *middle, self._under, self.transport
        self._whole = Column(*parts, spacing=5, stretch=middle)
        self.body.addWidget(self._whole)
