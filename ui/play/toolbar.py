"""Play's part of the header: the story, the machine, the layout and the truth."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QWidget

from banditlab.play.stories import CONTEXT_STORIES, STORIES

from ..widgets.buttons import Segmented, button, dropdown, set_caption
from ..widgets.layouts import FittedBar, row
from .game_in_view import Layout
from .machine.popover import MachinePopover
from .session import PlaySession

LAYOUTS: dict[Layout, str] = {
    "you": "Play by yourself, with the agents covered until the end",
    "both": "Play beside an agent",
    "agent": "Watch an agent decide",
}


class Toolbar(FittedBar):
    def __init__(self, session: PlaySession, home: QWidget) -> None:
        super().__init__()
        self._session = session
        #: The controls that only lack of room hides, whose commands still work.
        self.squeezed_out: list[QWidget] = []
        self.story, self.stories, group = dropdown("Story", role=""), {}, QActionGroup(self)
        self.story.setToolTip("The same problem, told as another story")
        menu = self.story.menu()
        for context, tales in ((False, STORIES), (True, CONTEXT_STORIES)):
            menu.addSeparator()
            for name, tale in tales.items():
                action = menu.addAction(tale.title, partial(session.tell, name, context=context))
                action.setCheckable(True)
                action.setToolTip(tale.invitation)
                self.stories[name, context] = group.addAction(action)
        self.machine = MachinePopover(session)
        self.new = button("New machine", session.new_machine)
        self.layouts = Segmented("Layout", [name.title() for name in LAYOUTS])
        self.layouts.chosen.connect(lambda index: session.set_layout(list(LAYOUTS)[index]))
        for segment, purpose in zip(self.layouts.buttons, LAYOUTS.values(), strict=True):
            segment.setToolTip(purpose)
        self.reveal = button("Reveal the truth", self._toggle_truth)
        self._parts = self.story, self.machine, self.new, self.layouts, self.reveal
        self.setLayout(row(*self._parts[:3], None, *self._parts[3:], spacing=6))
        home.setLayout(row(self, stretch=self))
        session.changed.connect(self._fit)
        self._fit()

    def _toggle_truth(self) -> None:
        self._session.reveal(not self._session.game.revealed)

    def _fit(self) -> None:
        session, game = self._session, self._session.game
        # The game's machine and seed are not those of a replay.
        self.setHidden(session.replaying)
        for part, names in (
            (self.story, {"machine"}),
            (self.machine, {"machine"}),
            (self.machine.seed_row, {"seed"}),
            (self.new, {"seed"}),
            (self.layouts, {"layout", "you", "agent"}),
            (self.reveal, {"reveal"}),
        ):
            part.setHidden(bool(names & self._hidden))
        self.story.setText(game.setup.tale.title)
        self.stories[game.setup.story, game.setup.problem.context_size > 0].setChecked(True)
        self.machine.set_caption(game.setup.summary.removeprefix(f"{game.setup.tale.title}: "))
        self.new.setText("New machine")
        self.layouts.set_current(list(LAYOUTS).index(session.layout))
        if game.covered:
            self.layouts.hide()
        verb = "Hide" if game.peeked and not game.finished else "Reveal"
        set_caption(self.reveal, f"{verb} the truth")
        self.reveal.setEnabled(not (game.finished or game.covered))
        self.squeezed_out = []
        self._economise(self._parts, self._cuts(verb))

    def _cuts(self, verb: str) -> Iterator[Callable[[], object]]:
        setup = self._session.setup
        yield partial(self.machine.setText, f"{setup.problem.arms} {setup.words.arm_noun}s")
        yield partial(self.reveal.setText, f"{verb} truth")
        yield partial(self.new.setText, "New")
        yield partial(self.reveal.setText, verb)
        yield partial(self.story.setText, "Story")
        yield from (partial(self._squeeze_out, part) for part in (self.new, self.story))

    def _squeeze_out(self, part: QWidget) -> None:
        if not part.isHidden():
            self.squeezed_out.append(part)
            part.hide()
