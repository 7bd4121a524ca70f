"""The controls that move the playhead."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QActionGroup, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSlider

from banditlab.agents.base import Phase
from banditlab.text.words import brief, sentence

from ...charts import drawing as d
from ...theme import YOU, set_player, theme
from ...widgets.buttons import Tile, button, dropdown
from ...widgets.labels import muted
from ...widgets.layouts import FittedBar, Row, row
from ..playhead import SPEEDS
from ..session import PlaySession

#: They work wherever the focus is, so in a lesson too.
STEP_KEY, PLAY_KEY, BACK_KEY = "L", "K", "J"


class PhaseBar(Row):
    """The four phases of a step, as a trail in which the present one stands out."""

    def __init__(self, session: PlaySession) -> None:
        self._session = session
        self.buttons = [_PhaseButton(partial(self._go, p), last=p is Phase.UPDATE) for p in Phase]
        super().__init__(*self.buttons, spacing=0)

    def refresh(self, player: int) -> None:
        session, playhead = self._session, self._session.playhead
        track = session.rivals_in_view[0].track
        scoring = track.plan.agent.narrator.first_phase(track.start)
        for phase, crumb in zip(Phase, self.buttons, strict=True):
            name = scoring if session.shown is not None and not phase else phase.name.title()
            lit = phase is playhead.phase and playhead.step > 0 and not playhead.rapid
            if (name, player, lit) != (crumb.text(), crumb.player, crumb.lit):
                crumb.player, crumb.lit = player, lit
                crumb.setText(name)
                crumb.setAccessibleName(f"Phase {phase + 1}: {name}")
                crumb.setAccessibleDescription("current" if lit else "")
                crumb.update()

    def _go(self, phase: Phase) -> None:
        playhead = self._session.playhead
        playhead.seek(max(1, playhead.step), phase, glide=True)


class _PhaseButton(Tile):
    def __init__(self, run: Callable[[], object], last: bool) -> None:
        super().__init__(run)
        self.player, self.lit, self._arrow = YOU, False, 0 if last else 9
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(round(d.text_width(self.text(), 13, 600)) + 10 + self._arrow, 26) * theme.scale

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_ground(painter, None, None)
            d.use_units(painter)
            place = QRectF(0, 0, self.width() / theme.scale - self._arrow, 26)
            paint, weight = (theme.player_text(self.player), 600) if self.lit else ("muted", 400)
            d.text(painter, place, self.text(), paint, 13, weight)
            if self.lit:
                painter.fillRect(QRectF(5, 22, place.width() - 10, 2), d.colour(paint))
            if self._arrow:
                d.text(painter, QRectF(place.right(), 0, self._arrow, 26), "›", "outline", 13)


class PlaybackControls(FittedBar):
    """Until the agent has begun, there is only Step and Play. A presenter sees their keys."""

    def __init__(self, session: PlaySession) -> None:
        super().__init__()
        self._session, playhead = session, session.playhead
        self._brief = False
        self._fitted_to: object = None
        self.step = button("Step", playhead.next_step, "primary")
        self.play = button("Play", playhead.toggle)
        self.back = button("Back", playhead.back, "quiet")
        for control, key in (self.step, STEP_KEY), (self.play, PLAY_KEY), (self.back, BACK_KEY):
            control.setToolTip(f"Key {key}")
        self.phases, self.scrubber = PhaseBar(session), QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setAccessibleName("Step shown")
        self.scrubber.valueChanged.connect(self._scrub)
        self.position = muted()
        self.speed, speeds = dropdown("Speed"), QActionGroup(self)
        menu = self.speed.menu()
        for speed in SPEEDS:
            action = menu.addAction(f"{brief(speed)}×", partial(playhead.set_speed, speed))
            speeds.addAction(action).setCheckable(True)
        menu.addSeparator()
        self._later = self.back, self.phases, self.scrubber, self.position, self.speed
        self._parts = self.step, self.play, *self._later
        self.setLayout(row(*self._parts, None, spacing=6, stretch=self.scrubber))
        session.changed.connect(self._follow_game)
        session.moved.connect(self._refresh)
        self._fit()

    def _scrub(self, step: int) -> None:
        """To the step's choice, or to the very end."""
        playhead = self._session.playhead
        playhead.seek(step, Phase.UPDATE if step == playhead.last else Phase.CHOOSE)

    def _follow_game(self) -> None:
        """A pull changes no width, and fitting would slow its frame."""
        session = self._session
        widths = session.setup, session.playhead.last, session.shown, session.replaying
        if widths != self._fitted_to:
            self._fitted_to = widths
            self._fit()

    def _fit(self) -> None:
        for control in self._later:
            control.setVisible(self._begun)
        self.back.setVisible(self._begun and "back" not in self._hidden)
        self.scrubber.setMinimumWidth(round(70 * theme.scale))
        self._set_brief(False)
        self._economise(self._parts, self._cuts())

    def _cuts(self) -> Iterator[Callable[[], object]]:
        yield self.phases.hide
        yield partial(self._set_brief, True)
        yield from (control.hide for control in (self.scrubber, self.speed, self.position))

    def _set_brief(self, brief: bool) -> None:
        """With fixed sizes, new words do not make the whole window lay itself out again."""
        session, self._brief = self._session, brief
        widest = _onward("Step" if brief else self._pull_words(session.stage.machine.arms - 1))
        self.step.setFixedWidth(round((d.text_width(widest, 14, 600) + 34) * theme.scale))
        self.play.setFixedWidth(round((92 if theme.presenter else 74) * theme.scale))
        widest = "step " * (not brief) + "0" * len(str(session.playhead.last))
        self.position.setFixedSize(QSize(round(d.text_width(widest, 14)) + 6, 20) * theme.scale)
        self._refresh()

    def _pull_words(self, arm: int | None) -> str:
        words = self._session.stage.words
        verb = sentence(words.to_pull)
        return verb if self._brief else f"{verb} {'them' if arm is None else words.arm(arm)}"

    def _refresh(self) -> None:
        session, playhead = self._session, self._session.playhead
        player = YOU if session.shown is None else session.rivals_in_view[0].player
        for control in (self.step, self.scrubber):
            set_player(control, player)
        chosen = playhead.phase is Phase.CHOOSE and not (playhead.playing or playhead.sweeping)
        step = session.step
        words = self._pull_words(step.arm if step else None) if chosen else "Step"
        self.step.setText(_onward(words))
        self.step.setEnabled(not playhead.at_end)
        self.play.setAccessibleName(words := "Pause" if playhead.playing else "Play")
        self.play.setText(f"{words} ({PLAY_KEY})" if theme.presenter else words)
        self.back.setEnabled(playhead.step > 0)
        self.phases.refresh(player)
        with QSignalBlocker(self.scrubber):
            self.scrubber.setRange(0, playhead.last)
            self.scrubber.setPageStep(max(1, playhead.last // 10))
            self.scrubber.setValue(playhead.step)
        self.position.setText(f"{'step ' * (not self._brief)}{playhead.step}")
        self.speed.setText(f"{'Speed ' * (not self._brief)}{brief(playhead.speed)}×")
        for action, speed in zip(self.speed.menu().actions(), SPEEDS, strict=False):
            action.setChecked(speed == playhead.speed)


def _onward(words: str) -> str:
    return f"{words} ({STEP_KEY})" if theme.presenter else f"{words} →"
