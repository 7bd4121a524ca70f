"""The popover in which the arms, the budget and the seed are chosen."""

from PySide6.QtWidgets import QWidget

from banditlab.errors import InputError
from banditlab.play.setup import Setup
from banditlab.play.stories import SLOTS
from banditlab.problems import Problem
from banditlab.text.words import sentence

from ...widgets.buttons import button
from ...widgets.controls import FamilyChooser, line_edit
from ...widgets.forms.form import SettingsForm
from ...widgets.labels import label, wrapped
from ...widgets.layouts import Row
from ...widgets.popover import Popover, popover_page
from ..session import PlaySession


class MachinePopover(Popover):
    def __init__(self, session: PlaySession) -> None:
        super().__init__("Machine", self._build_page, role="")
        self._session = session
        self.setToolTip("Choose the arms, the budget and the seed")
        self.seed = line_edit("Seed")
        self.seed.setToolTip("The same seed gives the same machine and luck on any computer")
        self.seed.editingFinished.connect(self._read_seed)
        self._seed_caption = label("Seed")
        self.seed_row = Row(self._seed_caption, self.seed, spacing=6, stretch=self.seed)
        self._holder.body.addWidget(self.seed_row)
        session.changed.connect(self._show_seed)
        self._show_seed()

    def _read_seed(self) -> None:
        if not self.seed.isModified():
            return
        self.seed.setModified(False)
        try:
            self._session.choose_seed(self.seed.text())
        except InputError as error:
            self._session.noticed.emit(sentence(str(error)))
        self._show_seed()
        if self.panel.isVisible():
            self._sync()

    def _show_seed(self) -> None:
        # A challenge's seed, typed into an ordinary game, would give its truth away.
        game = self._session.game
        self.seed.setText("" if game.covered else str(game.setup.seed))
        self.seed.setPlaceholderText("hidden" if game.covered else "")
        self.seed.setEnabled(not game.covered)

    def _build_page(self) -> QWidget:
        setup = self._session.setup
        if self._session.game.covered:
            return popover_page(
                wrapped("A challenge keeps its machine to itself until you have finished.")
            )
        self.family = FamilyChooser(self._edit_problem)
        self.problem = SettingsForm(setup.problem, omit=("features",), check=self._with_problem)
        self.problem.changed.connect(self._edit_problem)
        self.show_means = button("Show the true means that were typed in", self._uncover)
        self._secret = not self._session.stage.revealed
        self.budget = SettingsForm(setup, omit=("story", "seed", "challenge"))
        self.budget.changed.connect(self._change)
        self._captions = self._seed_caption, label("Rewards")
        self._family_row = Row(self._captions[1], self.family, spacing=6, stretch=self.family)
        self._note = wrapped("Times are in minutes.", "muted")
        page = popover_page(
            self._family_row, self.budget, self.problem, self.show_means, self._note
        )
        self._sync()
        return page

    def _sync(self) -> None:
        setup = self._session.setup
        self.family.show_problem(setup.problem)
        self._family_row.setVisible(setup.story == SLOTS)
        self.problem.set_value(setup.problem)
        self.budget.set_value(setup)
        self._note.setVisible(setup.words.minimise)
        telling = [name for name in ("means", "changes") if getattr(setup.problem, name, None)]
        self._secret &= bool(telling)
        self.show_means.setVisible(self._secret)
        for name in telling if self._secret else ():
            self.problem.fields[name].set_value(None)
            self.problem.fields[name].hide()
        self.problem.fields["arms"].caption.setText(sentence(f"{setup.words.arm_noun}s k"))
        fields = (*self.budget.fields.values(), *self.problem.fields.values())
        captions = [*self._captions, *(field.caption for field in fields)]
        widest = max(caption.minimumWidth() for caption in captions[2:])
        for caption in captions:
            caption.setMinimumWidth(widest)

    def _uncover(self) -> None:
        self._secret = False
        self._sync()

    def _change(self, setup: Setup) -> None:
        self._session.change_setup(setup)
        self._sync()

    def _with_problem(self, problem: Problem) -> Setup:
        return self._session.setup.with_problem(problem)

    def _edit_problem(self, problem: Problem) -> None:
        self._change(self._with_problem(problem))
