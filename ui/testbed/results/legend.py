"""A chip for each curve. Clicking one hides its curve, or lets a pinned one go."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from banditlab.text.elision import elided_apart

from ...theme import theme
from ...widgets.buttons import Chip, literal
from ...widgets.labels import elided, plain_tooltip
from ...widgets.layouts import discard, let_shrink
from ..session import TestbedSession

_GAP = 5


class _Entry(NamedTuple):
    name: str
    short_name: str
    ending: str
    tip: str


class Legend(QWidget):
    def __init__(self, session: TestbedSession) -> None:
        super().__init__()
        self.setAccessibleName("Legend")
        self._session = session
        self._players: list[int] = []
        self.chips: list[Chip] = []
        self._entries: list[_Entry] = []
        self._shown: object = None
        let_shrink(self)

    def refresh(self) -> None:
        scene = self._session.scene
        pins = () if scene.experiment.sweep else scene.pins
        self._make_chips([*scene.players, *(pin.player for pin in pins)])
        entries = []
        for place, agent in enumerate(scene.experiment.agents):
            caveat, tip = agent.caveat(scene.experiment.problem), "Click to show or hide its curve"
            tip, ending = (f"It {caveat}.\n{tip}", " · wrong model") if caveat else (tip, "")
            if scene.experiment.problem.context_size and not agent.sees_context:
                ending = " · blind" * bool(agent.label)  # its usual title says so
            entries.append(_Entry(scene.labels[place], scene.tags[place], ending, tip))
        for pin in pins:
            name = f"Pinned: {pin.result.label}"
            tip = f"{pin.experiment.summary}\nClick to let it go"
            entries.append(_Entry(name, name, "  ×", tip))
        if (shown := (entries, self._players, scene.hidden, theme.scale)) == self._shown:
            return
        self._entries, self._shown = entries, shown
        for place, (chip, entry) in enumerate(zip(self.chips, entries, strict=True)):
            font = theme.font(13)
            font.setStrikeOut(place in scene.hidden)
            chip.setFont(font)
            chip.setAccessibleName(entry.name + entry.ending)
            chip.setToolTip(plain_tooltip(f"{entry.name}\n{entry.tip}"))
            chip.setChecked(place not in scene.hidden)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Whole names if they go in one row, else short ones."""
        room = round((300 if len(self.chips) < 10 else 110) * theme.scale)
        for short in (False, True):
            names = [entry.short_name if short else entry.name for entry in self._entries]
            names = elided_apart(names, lambda name: elided(self.chips[0], name, room))
            for chip, entry, name in zip(self.chips, self._entries, names, strict=True):
                chip.setText(literal(name + entry.ending))
            if sum(chip.sizeHint().width() + _GAP for chip in self.chips) <= self.width():
                break
        self._flow()

    def _make_chips(self, players: list[int]) -> None:
        while players[: len(self.chips)] != self._players[: len(self.chips)]:
            discard(self.chips.pop())
        for index in range(len(self.chips), len(players)):
            chip = Chip("", players[index])
            chip.setParent(self)
            chip.setStyleSheet("QPushButton { padding: 2px 9px; border-radius: 11px; }")
            chip.clicked.connect(partial(self._click, index))
            chip.show()
            self.chips.append(chip)
        self._players = players

    def _click(self, index: int, _checked: bool = False) -> None:
        scene, self._shown = self._session.scene, None
        if (pin := index - len(scene.players)) >= 0:
            self._session.choose(pins=scene.pins[:pin] + scene.pins[pin + 1 :])
        else:
            self._session.choose(hidden=scene.hidden ^ {index})

    def _flow(self) -> None:
        corner, height = QPoint(), round(24 * theme.scale)
        for chip in self.chips:
            width = chip.sizeHint().width()
            if corner.x() and corner.x() + width > self.width():
                corner = QPoint(0, corner.y() + height + _GAP)
            chip.setGeometry(corner.x(), corner.y(), width, height)
            corner += QPoint(width + _GAP, 0)
        self.setFixedHeight(corner.y() + height)
