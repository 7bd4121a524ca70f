"""The large pane beside the page, and its part of the header."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QStackedWidget, QWidget

from banditlab.lessons.figures import Figure
from banditlab.lessons.format.lesson import Block, Derivation
from banditlab.lessons.format.scenes import Scene
from banditlab.lessons.staging import Exhibit, Staging

from ..widgets.buttons import Segmented, button
from ..widgets.layouts import Card, Row, discard
from ..window.main_window import Window
from .scenes.scene_controller import SceneController

EDIT_SCENE = "lessons.edit-scene"


def name_of(exhibit: Exhibit) -> str:
    if isinstance(exhibit, Scene):
        return exhibit.type.title()
    if isinstance(exhibit.content, Figure):
        return "Figure"
    return "Derivation" if isinstance(exhibit.content, Derivation) else "Sketch"


def _names_apart(exhibits: tuple[Exhibit, ...]) -> list[str]:
    names = list(map(name_of, exhibits))
    return [
        f"{name} {names[:place].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names, 1)
    ]


class Pane(QObject):
    """It follows the page's subject. In between, the reader may choose another exhibit."""

    changed = Signal()

    def __init__(self, window: Window, scenes: SceneController, parent: QObject) -> None:
        super().__init__(parent)
        self._window, self._scenes = window, scenes
        self._stack = QStackedWidget()
        self.card = Card("Figure", self._stack, margins=(20, 14, 20, 14))
        self._widgets: dict[Block, QWidget] = {}
        self._exhibits: tuple[Exhibit, ...] = ()
        self._turn: tuple[object, ...] = ()
        self.shown: Exhibit | None = None
        self.switch: Segmented | None = None
        #: Not in an assignment, where running the scene may answer the question.
        self.editable = True
        self.edit = button("Edit the scene", lambda: window.action(EDIT_SCENE).trigger(), "quiet")
        self.edit.setToolTip("Put the lesson aside, and keep its scene with every control (Ctrl+E)")
        self._switch_place = Row()
        window.add_led_parts(self.card, self._switch_place, self.edit)

    @property
    def waiting(self) -> bool:
        """It shows no more than who will run, until a prediction has been made."""
        testbed = isinstance(self.shown, Scene) and self.shown.type == "experiment"
        return testbed and not self._scenes.testbed.panels.prediction_overlay.isHidden()

    @property
    def crowded(self) -> bool:
        """It has an experiment's settings as well as its chart."""
        scene = self.shown if isinstance(self.shown, Scene) else None
        return bool(scene and scene.type == "experiment" and "settings" not in scene.show.hide)

    def hold(self, block: Block, widget: QWidget) -> None:
        self._widgets[block] = widget
        self._stack.addWidget(widget)
        self._turn = ()  # it may have had to wait for its numbers

    def drop(self, *blocks: Block) -> None:
        for block in blocks:
            if widget := self._widgets.pop(block, None):
                self._stack.removeWidget(widget)
                discard(widget)

    def clear(self) -> None:
        self.drop(*self._widgets)
        self._turn = ()

    def follow(self, staging: Staging, *, anew: bool = False) -> None:
        if self._scenes.paused:
            return
        if staging.exhibits != self._exhibits:
            self._list(staging.exhibits)
        subject = staging.subject
        turn = subject, staging.cursor.passed, self._scenes.obstacle
        if turn != self._turn:
            self._turn = turn
            self.show(subject)
        elif anew:
            self.show(self.shown)

    def show(self, exhibit: Exhibit | None) -> None:
        """Without taking the keyboard away from the lesson."""
        window, focused = self._window, QApplication.focusWidget()
        self.shown = exhibit
        scene = exhibit if isinstance(exhibit, Scene) and not self._scenes.obstacle else None
        if scene:
            window.lead(self._scenes.view_of(scene))
        elif isinstance(exhibit, Block) and exhibit in self._widgets:
            self._stack.setCurrentWidget(self._widgets[exhibit])
            self.card.setAccessibleName(name_of(exhibit))
            window.lead(self.card)
        else:
            window.lead(None)
        self.edit.setVisible(self.editable and scene is not None)
        if self.switch and exhibit in self._exhibits:
            self.switch.set_current(self._exhibits.index(exhibit))
        if focused and window.side_panel and window.side_panel.isAncestorOf(focused):
            focused.setFocus()
        self.changed.emit()

    def _choose(self, index: int) -> None:
        if isinstance(exhibit := self._exhibits[index], Scene):
            self._scenes.scene_wanted.emit(exhibit)
        self.show(exhibit)

    def _list(self, exhibits: tuple[Exhibit, ...]) -> None:
        discard(self.switch)
        self._exhibits, self.switch = exhibits, None
        if len(exhibits) > 1:
            self.switch = Segmented("Shown beside the page", _names_apart(exhibits))
            self.switch.chosen.connect(self._choose)
            self._switch_place.body.addWidget(self.switch)
            if self.shown in exhibits:
                self.switch.set_current(exhibits.index(self.shown))
