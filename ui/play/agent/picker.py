"""The row above an agent: chips that choose it, its parameters, and the tools that question it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QButtonGroup, QMenu, QPushButton

from banditlab.agents import AGENTS, MAIN_AGENTS
from banditlab.play.setup import MOST_AGENTS

from ...charts.drawing import RIGHT
from ...theme import theme
from ...widgets.buttons import Chip, dropdown, give_menu, icon_button, literal, set_words, toggle
from ...widgets.labels import Caption, plain_tooltip
from ...widgets.layouts import FittedBar, discard, row
from ..session import PlaySession
from .popovers import ParameterPopover, WhatIfPopover
from .predicting import Quiz
from .side_by_side import brief_caveat, caveat

_ALL = MOST_AGENTS
_LONGEST_NAME = 24
_QUESTIONS = {"arm": "Its next choice", "estimate": "Its new estimate", "": "No questions"}


class AgentPicker(FittedBar):
    """A tool that there is no room for, or no need of yet, waits in the ⋯ menu."""

    #: Whether there is pseudocode to show is new.
    toggled = Signal()

    def __init__(self, session: PlaySession, quiz: Quiz) -> None:
        super().__init__()
        self._session, self._quiz = session, quiz
        self.chips: list[Chip] = []
        self._listed: list[tuple[str, int]] = []
        self.all, self._group = Chip("Side by side"), QButtonGroup(self)
        self.all.setToolTip("All the agents side by side")
        self._group.idClicked.connect(self._choose)
        self._join(self.all, _ALL)
        self._build_tools()
        parts = self.all, self.parameters, self.warning, *self._tools, self.more
        self._row = row(*parts, spacing=4, stretch=self.warning)
        self.setLayout(self._row)
        session.changed.connect(self._refresh)
        self._refresh()

    def offers(self, tool: QPushButton) -> bool:
        """Whether the tool can be used now, from the row or from the menu."""
        session, name = self._session, self._tools.get(tool, "parameters")
        locked = session.replaying and tool in (self.parameters, self.what_if)
        return session.shown is not None and name not in self._hidden and not locked

    def use(self, tool: QPushButton) -> None:
        if self.offers(tool):
            if tool.isHidden():  # its panel opens under it
                tool.setGeometry(self.more.geometry())
            tool.click()

    def _build_tools(self) -> None:
        self.parameters, self.warning = ParameterPopover(self._session), Caption(align=RIGHT)
        self.predict, self.what_if = dropdown("Predict"), WhatIfPopover(self._session)
        self.predict.setToolTip("Have the agent pause, and ask you what comes next")
        self.questions, asking = {}, QActionGroup(self)
        for kind, text in _QUESTIONS.items():
            action = self.predict.menu().addAction(text, partial(self._quiz.set_kind, kind))
            action.setCheckable(True)
            action.setChecked(not kind)
            self.questions[kind] = asking.addAction(action)
        self.code_toggle = toggle("Pseudocode", self.toggled.emit)
        #: With the names that a scene hides them by.
        self._tools = {self.predict: "predict", self.what_if: "what-if"}
        self._tools[self.code_toggle] = "pseudocode"
        self.more = icon_button("More agents and tools", "more")
        self.menu = give_menu(self.more)
        self.more.setProperty("dropdown", False)
        self.more.setStyleSheet("QPushButton::menu-indicator { image: none; width: 0; }")
        self.menu.aboutToShow.connect(self._fill_menu)

    def _fill_menu(self) -> None:
        self.menu.clear()
        discard(*self.menu.findChildren(QMenu))
        for tool in self._waiting():
            if tool is self.predict:
                self.menu.addMenu("Predict").addActions(list(self.questions.values()))
                continue
            action = self.menu.addAction(tool.accessibleName(), partial(self.use, tool))
            action.setCheckable(tool.isCheckable())
            action.setChecked(tool.isChecked())
        if self._open_roster():
            self.menu.addSeparator()
            _list_agents(self.menu, self._session)

    def _waiting(self) -> list[QPushButton]:
        tools = self.parameters, *self._tools
        return [tool for tool in tools if tool.isHidden() and self.offers(tool)]

    def _open_roster(self) -> bool:
        return not (self._session.replaying or {"picker", "layout"} & self._hidden)

    def _join(self, chip: Chip, number: int) -> None:
        chip.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._group.addButton(chip, number)

    def _choose(self, number: int) -> None:
        self._session.show_agent(None if number == _ALL else number)

    def _refresh(self) -> None:
        session = self._session
        listed = [(rival.name, rival.player) for rival in session.stage.rivals]
        if listed != self._listed:
            for chip in self.chips:
                self._group.removeButton(chip)
                self._row.removeWidget(chip)
            discard(*self.chips)
            self._listed, self.chips = listed, [Chip(name, player) for name, player in listed]
            for index, chip in enumerate(self.chips):
                self._join(chip, index)
                self._row.insertWidget(index, chip)
                chip.setToolTip(plain_tooltip(listed[index][0]))
        self._group.button(_ALL if session.shown is None else session.shown).setChecked(True)
        self.warn()
        self._fit()

    def warn(self) -> None:
        session = self._session
        warning = "" if session.shown is None else caveat(session.rivals_in_view[0], session)
        if warning != self.warning.text():
            brief = brief_caveat(session, session.rivals_in_view[0])
            self.warning.say(warning, *((f"⚠ {brief}", "⚠") if warning else ()))
            self.warning.setToolTip(plain_tooltip(warning))

    def _fit(self) -> None:
        several = len(self.chips) > 1 and "picker" not in self._hidden
        for chip, (name, _) in zip(self.chips, self._listed, strict=True):
            set_words(chip, literal(name[:_LONGEST_NAME]))
            chip.setVisible(several or not self._hidden)
        self.all.setText("Side by side")
        self.all.setVisible(several or self._session.shown is None)
        self.parameters.refresh()
        self.parameters.setVisible(self.offers(self.parameters))
        # A lesson names the tools that it leaves in, so they show from the start.
        wanted = self._begun or bool(self._hidden)
        for tool in self._tools:
            tool.setVisible(self.offers(tool) and (wanted or tool.isChecked()))
        self.more.show()
        self.warning.setMinimumWidth(round(22 * theme.scale) if self.warning.text() else 0)
        parts = [*self.chips, self.all, self.parameters, *self._tools, self.more]
        self._economise([*parts, self.warning], self._cuts())
        self.more.setVisible(self._open_roster() or bool(self._waiting()))
        self.setHidden(all(part.isHidden() for part in parts) and not self.warning.text())

    def _cuts(self) -> Iterator[Callable[[], object]]:
        """The tools go first, then long words, then the names that are not in view."""
        yield from (tool.hide for tool in (self.predict, self.code_toggle, self.what_if))
        yield partial(self.all.setText, "All")
        yield from (partial(set_words, c, "") for c in reversed(self.chips) if not c.isChecked())
        yield self.parameters.hide
        for chip, (name, _) in zip(self.chips, self._listed, strict=True):
            if chip.isChecked():
                for length in range(min(len(name), _LONGEST_NAME) - 2, 2, -2):
                    yield partial(chip.setText, literal(name[:length]) + "…")
                yield partial(set_words, chip, "")


def _list_agents(menu: QMenu, session: PlaySession) -> None:
    """Rows that add any kind of agent, or remove this one. One that cannot run here says why."""
    setup = session.setup
    room = len(setup.agents) < MOST_AGENTS
    adding = menu.addMenu("Add an agent" if room else f"A game has room for {MOST_AGENTS} agents")
    adding.setEnabled(room)
    adding.setToolTipsVisible(True)
    for kind in AGENTS.values() if room else ():
        agent = setup.tale.introduce(kind)
        reason = agent.refusal(setup.problem, setup.budget)
        text = f"{kind.name} ({reason})" if reason else kind.name
        action = adding.addAction(text, partial(session.add_agent, agent))
        action.setEnabled(not reason)
        action.setToolTip(plain_tooltip(agent.about(setup.words)))
        if kind is MAIN_AGENTS[-1]:
            adding.addSeparator()
    if session.shown is not None and len(setup.agents) > 1:
        others = [agent for index, agent in enumerate(setup.agents) if index != session.shown]
        remove = partial(session.change_setup, setup.edit(agents=others))
        menu.addAction(literal(f"Remove {setup.names[session.shown]}"), remove)
