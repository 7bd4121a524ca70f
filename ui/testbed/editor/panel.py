"""The panel where the experiment is edited."""

from functools import partial

from PySide6.QtWidgets import QMenu

from banditlab.agents import AGENTS, MAIN_AGENTS, Agent

from ...theme import theme
from ...widgets.buttons import literal, menu_button
from ...widgets.labels import label, plain_tooltip
from ...widgets.layouts import Card, Column, Row, Scroller, let_shrink
from ...widgets.messages import errors_shown
from ..idle_queue import IdleQueue
from ..session import TestbedSession
from .agent_card import AgentCard
from .sections import ProblemSection, Section, SizeSection
from .study_section import StudySection

WIDTH, _LEAST_WIDTH = 292, 232
#: Of the view's width, the most that it takes from the plots, if it can shrink that far.
_SHARE = 0.36


class ExperimentEditor(Card):
    def __init__(self, session: TestbedSession, idle_queue: IdleQueue) -> None:
        super().__init__("Experiment", margins=(14, 8, 6, 8))
        self._session, self._idle_queue = session, idle_queue
        self.sections: dict[str, Section] = {
            "problem": ProblemSection(session),
            "size": SizeSection(session),
            "study": StudySection(session),
        }
        self._room = 0
        self.cards: list[AgentCard] = []
        self.add_button = menu_button("Add agent", self._list_agents)
        heading = Row(label("Agents", "heading"), None, self.add_button)
        self._card_column = Column(spacing=4)
        sections = Column(*self.sections.values(), spacing=0)
        content = Column(sections, heading, self._card_column, None, margins=(0, 0, 6, 0))
        let_shrink(content)
        self.body.addWidget(Scroller(content))
        session.changed.connect(self.refresh)
        theme.changed.connect(self.refresh)
        self.refresh()

    def fit(self, room: int) -> None:
        """Take a share of a view that is `room` wide."""
        self._room = room
        least, most = _LEAST_WIDTH * theme.scale, WIDTH * theme.scale
        self.setFixedWidth(round(min(most, max(least, _SHARE * room))))

    def refresh(self) -> None:
        self.fit(self._room)
        for section in self.sections.values():
            section.refresh()
        count = len(self._session.experiment.agents)
        for place, card in enumerate(self.cards):
            card.setVisible(place < count)
            if place < count:
                card.refresh()
        if len(self.cards) < count:
            self._idle_queue.add(self._add_card)

    def commit(self) -> bool:
        """Apply whatever is being typed; false if some of it is wrong."""
        cards = self.cards[: len(self._session.experiment.agents)]
        return all(s.commit() for s in self.sections.values()) and all(c.commit() for c in cards)

    def _add_card(self) -> None:
        if len(self.cards) < len(self._session.experiment.agents):
            self.cards.append(AgentCard(self._session, self._idle_queue, len(self.cards)))
            self._card_column.body.addWidget(self.cards[-1])
            self.cards[-1].refresh()
            self._idle_queue.add(self._add_card)

    def _list_agents(self, menu: QMenu) -> None:
        problem, steps = self._session.experiment.problem, self._session.experiment.steps
        for kind in AGENTS.values():
            agent = kind()
            refusal, caveat = agent.refusal(problem, steps), agent.caveat(problem)
            flaw = "\tblind to the context" if problem.context_size else "\twrong model"
            note = f"\t{refusal}" if refusal else flaw if caveat else ""
            action = menu.addAction(literal(agent.name + note), partial(self._add, agent))
            action.setEnabled(not refusal)
            action.setToolTip(plain_tooltip(f"It {caveat}." if caveat else kind.about()))
            if kind is MAIN_AGENTS[-1]:
                menu.addSeparator()

    def _add(self, agent: Agent) -> None:
        with errors_shown(self):
            self._session.insert_agent(len(self._session.experiment.agents), agent)
