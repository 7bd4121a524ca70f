"""One agent in the editor, with sliders that rerun it as they move."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from banditlab.agents import Agent

from ...theme import set_player, theme
from ...widgets.buttons import icon_button
from ...widgets.foldable import Foldable
from ...widgets.forms.form import SettingsForm
from ...widgets.labels import Note, plain_tooltip
from ...widgets.layouts import column, discard, let_shrink, row
from ...widgets.messages import errors_shown
from ..idle_queue import IdleQueue
from ..session import TestbedSession

#: With more agents than this, their cards start folded.
_MOST_UNFOLDED = 4


class AgentCard(QWidget):
    def __init__(self, session: TestbedSession, idle_queue: IdleQueue, place: int) -> None:
        super().__init__()
        self._session, self._idle_queue, self._place = session, idle_queue, place
        self._player = 0
        self._form_for: object = None
        self._shown: object = None
        self.form: SettingsForm | None = None
        self.fold = Foldable("")
        self.fold.toggle.setStyleSheet(
            "QPushButton { font-weight: 600; color: palette(window-text); padding-left: 0; }"
        )
        self.pin_button = icon_button("Pin this curve", "pin", self._pin)
        self.more_button = icon_button("Rename, duplicate or remove", "more", self._open_menu)
        self.menu = QMenu(self)
        self.menu.addAction("Rename", self._rename)
        self.menu.addAction("Duplicate", self._duplicate)
        self._remove_action = self.menu.addAction("Remove", partial(session.remove_agent, place))
        self.caveat = Note("muted")
        self.caveat.setContentsMargins(0, 0, 0, 6)
        let_shrink(self.fold.toggle)
        head = row(self.fold.toggle, self.pin_button, self.more_button, spacing=0)
        head.setStretch(0, 1)
        self.fold.body.insertLayout(0, head)
        self.fold.body.insertWidget(1, self.caveat)
        self.fold.body.setSpacing(0)
        column(self, self.fold, margins=(10, 0, 0, 0))
        self._start_afresh()
        self.fold.toggle.clicked.connect(self._show_form)
        session.loaded.connect(self._start_afresh)

    @property
    def agent(self) -> Agent:
        return self._session.experiment.agents[self._place]

    def refresh(self) -> None:
        experiment, scene = self._session.experiment, self._session.scene
        self.pin_button.setEnabled(self._place in self._session.whole_agents)
        label, toggle = scene.labels[self._place], self.fold.toggle
        self._show_title()
        self.pin_button.setAccessibleName(f"Pin the curve of {label}")
        self.more_button.setAccessibleName(f"Rename, duplicate or remove {label}")
        self.pin_button.setVisible(not experiment.sweep)
        toggle.setAccessibleName(label)
        toggle.setToolTip(plain_tooltip(f"{label}\n{self.agent.about()}"))
        caveat = self.agent.caveat(experiment.problem)
        self.caveat.say(f"Wrong model: it {caveat}." if caveat else "")
        self._remove_action.setEnabled(len(experiment.agents) > 1)
        if self._player != scene.players[self._place]:
            self._player = scene.players[self._place]
            self.update()
        if self._form_for == self._wanted_form():
            self._show_form()
        else:
            self._drop_form()
            self._idle_queue.add(self._show_form)

    def commit(self) -> bool:
        if self.form is None or self.form.commit():
            return True
        self.fold.set_unfolded(True)
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.player(self._player))
            painter.drawRoundedRect(QRectF(0, 4, 3.5, self.height() - 8), 1.75, 1.75)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._place < len(self._session.experiment.agents):
            self._show_title()

    def _show_title(self) -> None:
        scene = self._session.scene
        label = scene.labels[self._place]
        self.fold.set_title(label, scene.tags[self._place], among=scene.labels)

    def _wanted_form(self) -> tuple[type[Agent], frozenset[str], int]:
        """The kind, the parameters to leave out, and the colour."""
        experiment = self._session.experiment
        omit = self.agent.irrelevant(experiment.conditions) - self.agent.unused()
        varies = experiment.sweep.vary if experiment.sweep else ()
        omit |= {experiment.varied(vary).name for vary in varies if vary.agent == self._place + 1}
        return type(self.agent), omit, self._player

    def _start_afresh(self) -> None:
        self._drop_form()
        self.fold.set_unfolded(len(self._session.experiment.agents) <= _MOST_UNFOLDED)

    def _drop_form(self) -> None:
        discard(self.form)
        self.form = self._form_for = self._shown = None

    def _show_form(self) -> None:
        if self._place >= len(self._session.experiment.agents):
            return
        if self.form is None and self.fold.toggle.isChecked():
            self._build_form()
        shown = self.form, self.agent, self._session.experiment.conditions
        if self.form and shown != self._shown:
            self._shown = shown
            self.form.set_value(self.agent, self.agent.automatic(shown[2]))
            self.form.advanced.show()

    def _build_form(self) -> None:
        self._form_for = _, omit, player = self._wanted_form()
        check = partial(self._session.with_agent, self._place)
        self.form = SettingsForm(self.agent, omit=omit, sliders=True, check=check)
        self.form.advanced.content.body.insertWidget(0, self.form.fields["label"])
        page = self.form.page.body
        for field in self.form.fields.values():
            if field.parameter.advanced and field.value != field.parameter.default:
                page.insertWidget(page.count() - 1, field)  # what has been set is in plain sight
            if field.slider:
                set_player(field.slider, player)
        self.form.changed.connect(self._apply)
        self.fold.content.body.addWidget(self.form)

    def _apply(self, agent: Agent) -> None:
        self._session.edit(self._session.with_agent(self._place, agent))

    def _open_menu(self) -> None:
        self.menu.popup(self.more_button.mapToGlobal(self.more_button.rect().bottomLeft()))

    def _rename(self) -> None:
        self.fold.set_unfolded(True)
        self._show_form()
        if self.form:
            self.form.advanced.set_unfolded(True)
            self.form.fields["label"].editor.setFocus()

    def _pin(self) -> None:
        with errors_shown(self):
            self._session.pin(self._place)

    def _duplicate(self) -> None:
        with errors_shown(self):
            self._session.insert_agent(self._place + 1, self.agent)
