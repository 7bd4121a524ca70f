"""The arms as buttons, laid out as large as they can be."""

import math

from PySide6.QtCore import QRectF, QSize, QSizeF, QVariantAnimation, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QWidget

from banditlab.play.game_snapshot import GameSnapshot
from banditlab.play.machine import History
from banditlab.play.stories import SLOTS, StoryName
from banditlab.text.words import sentence

from ...charts import drawing as d
from ...theme import theme
from ...widgets.buttons import Tile
from ...widgets.layouts import discard
from ...widgets.timing import animation
from .arm_keys import KEYS
from .artwork import ARTWORK, SQUAT_MACHINE, Artwork, Face
from .town import TownMap

_PULL_MS = 550
_LARGEST_ZOOM, _SMALLEST_ZOOM = 2.0, 0.58
#: An arm drawn smaller than this has a briefer face.
_BRIEF_ZOOM = 0.8


class ArmButton(Tile):
    def __init__(self, parent: QWidget, arm: int, story: str, noun: str) -> None:
        super().__init__()
        self.setParent(parent)
        self.face, self.artwork = Face(arm), ARTWORK[story]
        self.setAccessibleName(f"Arm {arm + 1}" + ("" if story == SLOTS else f" ({noun})"))
        self.motion = animation(self, lambda _: self.update())

    @property
    def moment(self) -> float:
        running = self.motion.state() == QVariantAnimation.State.Running
        return float(self.motion.currentValue()) if running else 1.0

    def show_face(self, face: Face) -> None:
        told = f"last {face.last}, {face.mean}, {face.count}" if face.count else face.mean
        if told != self.accessibleDescription() or face != self.face:
            self.face = face
            self.setAccessibleDescription(told)
            self._offer_tooltip()
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_tooltip()

    def animate(self) -> None:
        self.motion.stop()
        self.motion.setDuration(theme.duration(_PULL_MS))
        self.motion.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        art = self.artwork
        zoom = art.zoom(self.size().toSizeF())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(zoom, zoom)
            whole = QRectF(1, 1, art.width - 2, art.height - 2)
            if self.underMouse() and self.isEnabled():
                d.box(painter, whole, "sunken", 12)
            art.draw(painter, self.face, self.moment, zoom < _BRIEF_ZOOM)
            if self.hasFocus():
                d.ink(painter, None, "focus", 2)
                painter.drawRoundedRect(whole, 12, 12)

    def _offer_tooltip(self) -> None:
        """A tooltip covers the next arms, so there is one only if the face leaves something out."""
        key, number = KEYS[self.face.arm], str(self.face.arm + 1)
        tiny = self.artwork.zoom(self.size().toSizeF()) < _SMALLEST_ZOOM
        wanted = key != number or tiny or self.artwork is SQUAT_MACHINE
        self.setToolTip(f"{sentence(self.accessibleDescription())}. Key {key}" if wanted else "")


class ArmRow(QWidget):
    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[ArmButton] = []
        self.town = TownMap()
        self.town.setParent(self)
        self.town.route_clicked.connect(self.clicked)
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self.clicked)
        self._story: StoryName = SLOTS
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_stage(self, stage: GameSnapshot, story: StoryName, you: History) -> None:
        if (story, stage.machine.arms) != (self._story, len(self.buttons)):
            self._build(story, stage.machine.arms, stage.words.arm_noun)
        for arm, button in enumerate(self.buttons):
            button.show_face(_face(arm, stage, you))
        self._drive()

    def _build(self, story: StoryName, arms: int, noun: str) -> None:
        discard(*self.buttons)
        self._story = story
        self.buttons = [ArmButton(self, arm, story, noun) for arm in range(arms)]
        self.town.routes = arms
        self.town.setVisible(story == "routes")
        for arm, button in enumerate(self.buttons):
            self._group.addButton(button, arm)
            button.motion.valueChanged.connect(self._drive)
            button.show()
        self._place()

    def height_used(self, room: QSize) -> int:
        """How much of the room's height the arms can fill."""
        if self._story == "routes" or not self.buttons:
            return room.height()
        art, zoom, rows = _best_grid(ARTWORK[self._story], room, len(self.buttons))
        return min(room.height(), round(rows * (art.height * zoom + 6)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _drive(self) -> None:
        lit = next((button for button in self.buttons if button.face.lit), None)
        self.town.show_trip(lit.face.arm if lit else None, lit.moment if lit else 1)

    def _place(self) -> None:
        if not self.buttons:
            return
        room, count = self.rect(), len(self.buttons)
        art = ARTWORK[self._story]
        if self._story == "routes":
            signs = round(art.height * min(room.width() / count / art.width, 1.25))
            self.town.setGeometry(room.adjusted(0, 0, 0, -signs - 4))
            room.setTop(room.bottom() - signs)
        art, zoom, rows = _best_grid(art, room.size(), count)
        columns = math.ceil(count / rows)
        width, height = int(art.width * zoom), int(art.height * zoom)
        for arm, button in enumerate(self.buttons):
            button.artwork = art
            x = room.width() * (arm % columns + 0.5) / columns - width / 2
            y = room.top() + room.height() * (arm // columns + 0.5) / rows - height / 2
            button.setGeometry(int(x), int(y), width, height)


def _best_grid(art: Artwork, room: QSize, count: int) -> tuple[Artwork, float, int]:
    """The artwork, its zoom and the number of rows that show the arms largest."""

    def zoom(rows: int) -> float:
        cell = QSizeF(room.width() / math.ceil(count / rows), room.height() / rows)
        return min(art.zoom(cell), _LARGEST_ZOOM)

    def merit(rows: int) -> float:
        """One more row, a ragged one or tiny arms: each has to be clearly better."""
        flawed = -count % rows > 1 or zoom(rows) < _SMALLEST_ZOOM
        return zoom(rows) * 0.96**rows * (0.8 if flawed else 1)

    rows = max(range(1, count + 1), key=merit)
    if art is ARTWORK[SLOTS] and zoom(rows) < _SMALLEST_ZOOM:
        return _best_grid(SQUAT_MACHINE, room, count)
    return art, zoom(rows), rows


def _face(arm: int, stage: GameSnapshot, you: History) -> Face:
    words, results, paid = stage.words, stage.story.results, you.paid_by(arm)
    if not len(paid):
        return Face(arm)
    mean = words.number(you.averages[arm])
    under, brief = f"{'rate' if results else 'avg'} {mean}", f"{mean} ×{len(paid)}"
    if (contexts := stage.machine.contexts) is not None:  # a mean over all contexts would mislead
        under, brief = words.context.at(contexts[: len(you)][you.arms == arm][-1]), f"×{len(paid)}"
    return Face(
        arm,
        last=results[int(paid[-1])] if results else words.gain(paid[-1]),
        mean=under,
        brief=brief,
        count=words.pulls_of(len(paid)),
        lit=bool(you.arms[-1] == arm),
        won=bool(results and paid[-1]),
    )
