"""The editor of a parameter study."""

from functools import partial

from PySide6.QtWidgets import QWidget

from banditlab.experiment import Experiment
from banditlab.settings import Parameter
from banditlab.sweep import Scale, Sweep, SweepMeasure, Vary

from ...widgets.controls import ComboBox
from ...widgets.forms.form import SettingsForm
from ...widgets.labels import wrapped
from ...widgets.layouts import Column, discard
from ..session import TestbedSession
from .sections import Section, captioned

_SUBJECTS = {"nothing": "Nothing", "agents": "Agents’ parameters", "problem": "The problem"}


def first_grid(experiment: Experiment, owner: int | None, varied: Parameter, scale: Scale) -> Vary:
    """A grid over the range that is worth exploring."""
    changes = getattr(experiment.problem, "changes", None)
    fewest_steps = max(100, changes[-1].after + 1) if changes else 100
    start, stop = varied.typical or (fewest_steps, max(10_000, experiment.steps))
    if varied.typical is None and varied.name != "steps":
        start, stop = max(varied.minimum, 0.1), min(varied.maximum, 10)
    if scale == "log" and start <= 0:
        start = stop / 64
    return Vary(agent=owner, name=varied.name, start=start, stop=stop)


def _owners(experiment: Experiment, subject: str) -> list[int | None]:
    if subject == "agents":
        return [*range(1, len(experiment.agents) + 1)]
    return [None] if subject == "problem" else []


class StudySection(Section):
    """An owner is an agent, counted from 1, or None for the problem."""

    def __init__(self, session: TestbedSession) -> None:
        super().__init__(session, "Parameter study")
        self._parts: list[QWidget] = []
        self._parts_for: object = None
        self.parameters: dict[int | None, ComboBox] = {}

    def summary(self, experiment: Experiment) -> str:
        if experiment.sweep is None:
            return "Parameter study: off"
        varied = (experiment.varied(vary) for vary in experiment.sweep.vary)
        return "Study of " + ", ".join(dict.fromkeys(p.symbol or p.title.lower() for p in varied))

    def build(self) -> list[QWidget]:
        self.subject = ComboBox("What to vary", self._choose_subject)
        self.scale = ComboBox("Grid", self._choose_scale)
        self._scale_row, self._owners = captioned("Grid", self.scale), Column()
        return [captioned("Vary", self.subject), self._scale_row, self._owners]

    def show_values(self, experiment: Experiment) -> None:
        sweep = experiment.sweep
        subject = "nothing" if sweep is None else "problem" if sweep.of_problem else "agents"
        self.subject.offer(_SUBJECTS, subject)
        self.scale.offer({"linear": "Linear", "log": "Logarithmic"}, sweep and sweep.scale)
        self._scale_row.setVisible(bool(sweep))
        owners = _owners(experiment, subject)
        varies = {vary.agent: vary for vary in sweep.vary} if sweep else {}
        if (wanted := (owners, set(varies))) != self._parts_for:
            self._parts_for = wanted
            self._build_owners(owners, varies)
        for owner, picker in self.parameters.items():
            found = experiment.sweepable(owner).items()
            names = {name: f"{p.title} {p.symbol}".strip() for name, p in found}
            now = experiment.varied(varies[owner]).name if owner in varies else ""
            picker.offer(names if owner is None else {"": "Not varied", **names}, now)
            if owner:
                self._names[owner].setText(self._session.scene.tags[owner - 1])
        for form in self.forms:
            form.set_value(varies[form.value.agent])

    def _build_owners(self, owners: list[int | None], varies: dict[int | None, Vary]) -> None:
        discard(*self._parts)
        self._parts, self.forms, self.parameters = [], [], {}
        self._names = {owner: wrapped(role="heading") for owner in owners if owner}
        for owner in owners:
            name = f"Parameter of agent {owner}" if owner else "Parameter of the problem"
            self.parameters[owner] = ComboBox(name, partial(self._choose_parameter, owner))
            self._parts += [self._names[owner]] if owner else []
            self._parts.append(self.parameters[owner])
            if owner in varies:
                form = SettingsForm(varies[owner], omit=("agent", "name"), check=self._check)
                form.advanced.set_unfolded(bool(varies[owner].values))
                form.changed.connect(self._apply)
                self.forms.append(form)
                self._parts.append(form)
        for part in self._parts:
            self._owners.body.addWidget(part)

    def _choose_subject(self, subject: str) -> None:
        experiment = self._session.experiment
        grids = []
        for owner in _owners(experiment, subject):
            if found := experiment.sweepable(owner).values():
                varied = min(found, key=lambda parameter: parameter.advanced)
                grids.append((varied.advanced, first_grid(experiment, owner, varied, "log")))
        vary = tuple(grid for advanced, grid in grids if not advanced) or tuple(g for _, g in grids)
        measure: SweepMeasure = "regret" if subject == "problem" else "reward"
        self.attempt(sweep=Sweep(vary=vary, scale="log", measure=measure) if vary else None)

    def _choose_scale(self, scale: Scale) -> None:
        if sweep := self._session.experiment.sweep:
            self.attempt(sweep=sweep.edit(scale=scale))

    def _choose_parameter(self, owner: int | None, name: str) -> None:
        experiment = self._session.experiment
        if experiment.sweep:
            varied = experiment.sweepable(owner).get(name)
            vary = first_grid(experiment, owner, varied, experiment.sweep.scale) if varied else None
            self.attempt(sweep=self._sweep_with(owner, vary))

    def _sweep_with(self, owner: int | None, vary: Vary | None) -> Sweep | None:
        sweep = self._session.experiment.sweep
        others = [other for other in sweep.vary if other.agent != owner] if sweep else []
        varies = sorted(others + ([vary] if vary else []), key=lambda each: each.agent or 0)
        return sweep.edit(vary=varies) if sweep and varies else None

    def _check(self, vary: Vary) -> None:
        self._session.experiment.edit(sweep=self._sweep_with(vary.agent, vary))

    def _apply(self, vary: Vary) -> None:
        self.attempt(sweep=self._sweep_with(vary.agent, vary))
