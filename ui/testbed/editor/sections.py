"""The folded parts of the editor. Each builds its form when it is first opened."""

from typing import Any, cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from banditlab.errors import InputError
from banditlab.experiment import Experiment
from banditlab.problems import Problem
from banditlab.settings import FieldError
from banditlab.text.words import counted

from ...widgets.controls import ComboBox, FamilyChooser
from ...widgets.foldable import Foldable
from ...widgets.forms.form import SettingsForm
from ...widgets.labels import Note, label, plain_tooltip
from ...widgets.layouts import Row, let_shrink
from ..session import TestbedSession


class Section(Foldable):
    """Its heading sums up what is inside."""

    def __init__(self, session: TestbedSession, name: str) -> None:
        super().__init__(name)
        self._session = session
        self._built = False
        self.forms: list[SettingsForm] = []
        self.error = Note()
        self.content.body.setContentsMargins(8, 0, 0, 8)
        self.content.body.addWidget(self.error)
        self.toggle.setStyleSheet("QPushButton { color: palette(window-text); padding-left: 0; }")
        self.toggle.setToolTip(plain_tooltip(name))
        let_shrink(self.toggle)
        self.toggle.toggled.connect(self.refresh)
        session.loaded.connect(self._forget_mistakes)

    def refresh(self) -> None:
        self._show_summary()
        if self.toggle.isChecked() and not self._built:
            self._built = True
            for part in self.build():
                self.content.body.addWidget(part)
        if self._built:
            self.show_values(self._session.experiment)

    def commit(self) -> bool:
        if all(form.commit() for form in self.forms):
            return True
        self.set_unfolded(True)
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_summary()

    def _show_summary(self) -> None:
        summary = self.summary(self._session.experiment)
        self.set_title(summary)
        self.toggle.setAccessibleDescription(summary)

    def _forget_mistakes(self) -> None:
        self.error.hide()
        for form in self.forms:
            for field in form.fields.values():
                field.set_value(field.value)

    def summary(self, experiment: Experiment) -> str:
        raise NotImplementedError

    def build(self) -> list[QWidget]:
        raise NotImplementedError

    def show_values(self, experiment: Experiment) -> None:
        raise NotImplementedError

    def attempt(self, **changes: Any) -> None:
        """Edit the experiment, or say why not."""
        reason = ""
        try:
            self._session.edit(self._session.experiment.edit(**changes))
        except InputError as error:
            about_agent = isinstance(error, FieldError) and error.path[:1] == ("agents",)
            reason = cast(FieldError, error).problem if about_agent else str(error)
            self.refresh()
        self.error.say(reason)


def captioned(caption: str, picker: ComboBox) -> QWidget:
    return Row(label(caption), picker, stretch=picker)


class ProblemSection(Section):
    def __init__(self, session: TestbedSession) -> None:
        super().__init__(session, "Problem")

    def summary(self, experiment: Experiment) -> str:
        return experiment.problem.summary

    def build(self) -> list[QWidget]:
        self.family = FamilyChooser(self._apply)
        self.forms = [SettingsForm(self._session.experiment.problem, check=self._check)]
        self.forms[0].changed.connect(self._apply)
        return [captioned("Rewards", self.family), *self.forms]

    def show_values(self, experiment: Experiment) -> None:
        self.family.show_problem(experiment.problem)
        self.forms[0].set_value(experiment.problem)

    def _check(self, problem: Problem) -> None:
        self._session.experiment.edit(problem=problem)

    def _apply(self, problem: Problem) -> None:
        self.attempt(problem=problem)


class SizeSection(Section):
    def __init__(self, session: TestbedSession) -> None:
        super().__init__(session, "Runs, steps, seed and title")

    def summary(self, experiment: Experiment) -> str:
        runs, steps = counted(experiment.runs, "run"), counted(experiment.steps, "step")
        return f"{runs} × {steps}, seed {experiment.seed}"

    def build(self) -> list[QWidget]:
        form = SettingsForm(self._session.experiment)
        for name in ("seed", "title"):  # after runs and steps
            form.page.body.insertWidget(form.page.body.count() - 2, form.fields[name])
        form.changed.connect(self._session.edit)
        self.forms = [form]
        return [form]

    def show_values(self, experiment: Experiment) -> None:
        self.forms[0].set_value(experiment)
