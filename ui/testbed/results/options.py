"""The row above the plots: which chart, and how it is drawn."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLayout, QMenu, QWidget

from banditlab.bounds import bounds
from banditlab.display import Chart, Display
from banditlab.sweep import SweepMeasure
from banditlab.testbed.results import FIGURE_NAMES
from banditlab.text.words import sentence

from ...theme import theme
from ...widgets.buttons import Segmented, menu_button
from ...widgets.controls import ComboBox, check_box
from ...widgets.labels import plain_tooltip, wrapped
from ...widgets.layouts import Column, FittedBar, Scroller, row
from ...widgets.popover import Popover
from ..session import TestbedSession
from .chart_choices import CHART_NAMES, CHART_PURPOSES
from .curve_plots import bound_title

#: The charts, beside the overview, on which each option has an effect.
_OPTIONS = {
    "running_average": ("reward", "shares"),
    "percentiles": ("reward", "regret", "winners"),
    "log_steps": ("reward", "optimal", "regret", "shares", "winners"),
    "log_regret": ("regret", "winners"),
}
_ROOM_FOR_OPTIONS = 290


class ChartBar(FittedBar):
    def __init__(self, session: TestbedSession) -> None:
        super().__init__()
        self._session = session
        self.tabs = Segmented("Chart", CHART_NAMES.values())
        self.tabs.setStyleSheet("QPushButton { padding-left: 9px; padding-right: 9px; }")
        self.tabs.chosen.connect(self._choose_tab)
        for tab, purpose in zip(self.tabs.buttons, CHART_PURPOSES, strict=True):
            tab.setToolTip(plain_tooltip(purpose))
        #: In place of the tabs where they do not fit, and for a study's measure.
        self.picker = ComboBox("Chart", self._choose)
        self.picker.setMinimumContentsLength(14)
        self.options = menu_button("Options", self._list_options)
        self.bounds = BoundsButton(session)
        across = row(self.tabs, self.picker, None, self.options, self.bounds, spacing=6)
        across.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(across)

    def refresh(self, hidden: frozenset[str]) -> None:
        experiment = self._session.experiment
        chart, sweep = experiment.display.chart, experiment.sweep
        if sweep:
            self.picker.offer(FIGURE_NAMES, sweep.measure)
        elif experiment.display.running_average:
            self.picker.offer(CHART_NAMES | {"reward": "Average reward"}, chart)
        else:
            self.picker.offer(CHART_NAMES, chart)
        self.picker.setAccessibleName("Measure" if sweep else "Chart")
        self.tabs.set_current(list(CHART_NAMES).index(chart))
        self._hidden = hidden
        self.bounds.setHidden(bool(sweep) or "options" in hidden)
        self.setHidden({"options", "charts"} <= hidden)
        self._fit()

    def _fit(self) -> None:
        needed = sum(part.sizeHint().width() + 6 for part in (self.tabs, self.options, self.bounds))
        tabbed = needed <= self.width() and not self._session.experiment.sweep
        self.tabs.setVisible(tabbed)
        self.picker.setVisible(not tabbed)
        roomy = self.width() >= _ROOM_FOR_OPTIONS * theme.scale
        self.options.setVisible(roomy and "options" not in self._hidden)

    def _choose_tab(self, index: int) -> None:
        self._choose(list(CHART_NAMES)[index])

    def _choose(self, choice: Chart | SweepMeasure) -> None:
        experiment = self._session.experiment
        if experiment.sweep:
            sweep = experiment.sweep.edit(measure=choice)
            self._session.choose(experiment=experiment.model_copy(update={"sweep": sweep}))
        else:
            self._session.look(chart=choice)

    def _list_options(self, menu: QMenu) -> None:
        experiment = self._session.experiment
        for name in ("log_regret",) if experiment.sweep else _OPTIONS:
            option, on = Display.parameters()[name], getattr(experiment.display, name)
            action = menu.addAction(option.title, partial(self._session.look, **{name: not on}))
            action.setCheckable(True)
            action.setChecked(on)
            if experiment.sweep:
                action.setEnabled(experiment.sweep.measure == "regret")
            else:
                action.setEnabled(experiment.display.chart in ("overview", *_OPTIONS[name]))
            action.setToolTip(plain_tooltip(option.description))


class BoundsButton(Popover):
    """Every bound: one that holds can be ticked, and the others say which assumption fails."""

    def __init__(self, session: TestbedSession) -> None:
        super().__init__("Bounds", self._listed, role="")
        self._session = session
        self.boxes: dict[str, QCheckBox] = {}

    def _listed(self) -> QWidget:
        scene, listed, self.boxes = self._session.scene, Column(spacing=0), {}
        for bound in sorted(bounds(scene.experiment), key=lambda bound: bool(bound.refusal)):
            name = bound_title(scene, bound)
            shown = scene.experiment.display.bounds and name not in scene.hidden_bounds
            box = self.boxes[name] = check_box(name, checked=shown and not bound.refusal)
            box.setEnabled(not bound.refusal)
            box.clicked.connect(self._apply)
            remark = f"Not drawn: {bound.refusal}" if bound.refusal else sentence(bound.note)
            text = wrapped(f"{bound.statement}\n{remark}".strip(), "muted")
            text.setContentsMargins(round(29 * theme.scale), 0, 0, 8)
            box.setToolTip(plain_tooltip(bound.source))
            text.setToolTip(box.toolTip())
            box.setAccessibleDescription(text.text())
            listed.body.addWidget(box)
            listed.body.addWidget(text)
        width = round(440 * theme.scale)
        foot = self.mapTo(self.window(), self.rect().bottomLeft()).y()
        below = self.window().height() - foot - 36
        scroller = Scroller(listed)
        scroller.setFixedSize(width, min(listed.heightForWidth(width) + 4, max(below, 200)))
        return scroller

    def _apply(self) -> None:
        boxes = {name: box.isChecked() for name, box in self.boxes.items() if box.isEnabled()}
        self._session.choose(hidden_bounds=frozenset(name for name in boxes if not boxes[name]))
        chart = self._session.experiment.display.chart
        shows_regret = chart in ("overview", "winners", "regret")
        self._session.look(bounds=any(boxes.values()), chart=chart if shows_regret else "regret")
