"""The popovers of the agent panel: an agent's parameters, and what-ifs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QGridLayout, QWidget

from banditlab.agents import Agent
from banditlab.agents.base import Phase
from banditlab.errors import InputError
from banditlab.own.agent import PythonAgent
from banditlab.play.setup import Setup
from banditlab.play.track import Change
from banditlab.text.words import brief, sentence

from ...theme import theme
from ...widgets.buttons import button
from ...widgets.forms.form import SettingsForm
from ...widgets.labels import label, wrapped
from ...widgets.popover import Popover, popover_page
from ..session import PlaySession


class ParameterPopover(Popover):
    def __init__(self, session: PlaySession) -> None:
        super().__init__("Parameters", self._build_page)
        self._session = session
        self.setToolTip("Change the parameters; the agent plays again from the start")

    def open(self) -> None:
        """Beside the chart if there is room, so that a change can be seen as it is made."""
        super().open()
        left = self.mapToGlobal(QPoint(-self.panel.width() - 8, 0))
        if left.x() >= self.window().geometry().left():
            self.panel.move(left.x(), min(left.y(), self.panel.y()))
        for name, field in self.form.fields.items():
            if name != "label" and field.isVisible():
                field.setFocus()
                break

    def refresh(self) -> None:
        setup, shown = self._session.setup, self._session.game.shown
        if shown is not None:
            agent = setup.agents[shown]
            named = {} if isinstance(agent, PythonAgent) else agent.details(setup.conditions)
            details = ", ".join(named.values()) or _prior(agent.resolved(setup.conditions))
            self.set_caption(details if 0 < len(details) <= 24 else "Parameters")

    def _build_page(self) -> QWidget:
        session, index = self._session, self._session.shown or 0
        agent = session.setup.agents[index]

        def apply(edited: Agent) -> None:
            session.change_setup(session.setup.with_agent(index, edited))

        self.form = _agent_form(agent, session.setup, apply, omit=set())
        told = wrapped(agent.about(session.setup.words), "muted")
        return popover_page(told, self.form, width=420)


class WhatIfPopover(Popover):
    def __init__(self, session: PlaySession) -> None:
        super().__init__("What if", self._build_page)
        self._session = session
        self.setToolTip("Overrule the agent at this step, and go on with the same luck")

    def _build_page(self) -> QWidget:
        session = self._session
        game, index, words = session.game, session.shown or 0, session.stage.words
        t = max(1, session.playhead.step)
        session.playhead.seek(t, Phase.CHOOSE)
        choices = QWidget()
        grid = QGridLayout(choices)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        self.arms = []
        for arm in range(game.original.arms):
            choice = button(str(arm + 1), partial(self._force, t, arm), "quiet")
            choice.setAccessibleName(f"Force {words.arm(arm)}")
            choice.setFont(theme.font(14, 600))
            grid.addWidget(choice, arm // 10, arm % 10)
            self.arms.append(choice)
        swaps = [c.agent for c in game.histories[index].changes if c.agent and c.t <= t]
        agent = swaps[-1] if swaps else game.setup.agents[index]
        self.form = _agent_form(agent, game.setup, partial(self._swap, t), omit={"label"})
        self.reset = button("Back to the first line of play", self._forget)
        self.reset.setEnabled(any(rival.ghost for rival in session.stage.rivals))
        page = [label(f"At step {t}, make it take {words.arm_noun}…", "heading"), choices]
        if self.form.fields:
            page += [label(f"Or, from step {t} on, change…", "heading"), self.form]
        hint = "once the truth is revealed, " * (not game.revealed)
        hint += "you can also drag a true mean (◆) up or down in a chart."
        return popover_page(*page, wrapped(sentence(hint), "muted"), self.reset, width=420)

    def _force(self, t: int, arm: int) -> None:
        self.panel.hide()
        self._session.what_if(Change(t, arm=arm))

    def _swap(self, t: int, agent: Agent) -> None:
        self._session.what_if(Change(t, agent=agent))
        self.reset.setEnabled(True)

    def _forget(self) -> None:
        self.panel.hide()
        self._session.forget_what_ifs()


def _prior(values: dict[str, Any]) -> str:
    match values.get("belief"):
        case "beta":
            return f"Prior Beta({brief(values['a'])}, {brief(values['b'])})"
        case "gaussian":
            return f"Prior {brief(values['prior_mean'])} ± {brief(values['prior_sd'])}"
    return ""


def _agent_form(
    agent: Agent, setup: Setup, apply: Callable[[Agent], None], omit: set[str]
) -> SettingsForm:
    def check(edited: Agent) -> None:
        was_fine = not agent.refusal(setup.problem, setup.budget)
        if was_fine and (reason := edited.refusal(setup.problem, setup.budget)):
            raise InputError(reason)

    def accept(edited: Agent) -> None:
        form.set_automatic(edited.automatic(setup.conditions))
        apply(edited)

    form = SettingsForm(
        agent,
        omit=omit | (agent.irrelevant(setup.conditions) - agent.unused()),
        sliders=True,
        check=check,
        automatic=agent.automatic(setup.conditions),
    )
    form.changed.connect(accept)
    if all(field.parameter.advanced for name, field in form.fields.items() if name != "label"):
        form.advanced.set_unfolded(True)
    return form
