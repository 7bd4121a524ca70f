"""Buttons. Whatever text they are given stays plain text."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QButtonGroup,
    QFrame,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
)

from banditlab.resources import resource_path

from ..theme import set_player, set_role, theme
from .labels import plain_tooltip
from .layouts import row

_ANY_WIDTH = 2**24 - 1


def button(text: str, run: Callable[[], object] | None = None, role: str = "") -> QPushButton:
    """Roles are ``primary``, ``quiet`` and ``chip``."""
    made = QPushButton()
    set_caption(made, text)
    # A click leaves the focus where it was, so the ring shows only for the keyboard.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.pressed.connect(_finish_typing)
    set_role(made, role)
    if run:
        made.clicked.connect(lambda: run())
    return made


def toggle(name: str, run: Callable[[], object]) -> QPushButton:
    made = button(name, role="quiet")
    made.setProperty("toggle", True)
    made.setCheckable(True)
    made.toggled.connect(lambda: run())
    return made


def icon_file(name: str) -> str:
    return str(resource_path("icons", f"{name}.svg"))


def icon_button(name: str, icon: str, run: Callable[[], object] | None = None) -> QPushButton:
    made = button("", run, "quiet")
    made.setAccessibleName(name)
    made.setToolTip(plain_tooltip(name))
    made.setIcon(QIcon(icon_file(icon)))
    made.setIconSize(QSize(16, 16))
    made.setStyleSheet(
        "QPushButton:disabled { background: transparent; border-color: transparent; }"
    )
    return made


def dropdown(name: str, role: str = "quiet") -> QPushButton:
    """A button with an empty menu."""
    made = button(name, role=role)
    give_menu(made)
    return made


def menu_button(text: str, fill: Callable[[QMenu], object]) -> QPushButton:
    """A button whose menu is filled each time it opens."""
    made = button(text)
    made.setStyleSheet("QPushButton { padding-left: 6px; padding-right: 21px; }")
    menu = give_menu(made)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    return made


def give_menu(made: QPushButton) -> QMenu:
    """Make a button a drop-down, and return its empty menu."""

    def unhover() -> None:
        # Qt never tells the button that the pointer has left it by way of its menu.
        made.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        made.update()

    menu = QMenu(made, toolTipsVisible=True)
    menu.aboutToHide.connect(unhover)
    made.setProperty("dropdown", True)
    made.setMenu(menu)
    return menu


def set_caption(made: QAbstractButton, text: str) -> None:
    """For the eye and for a screen reader."""
    made.setText(literal(text))
    made.setAccessibleName(text)


def set_words(made: QPushButton, words: str) -> None:
    """With no words, a button shrinks to its dot or its arrow."""
    made.setText(words)
    made.setMaximumWidth(_ANY_WIDTH if words else round(34 * theme.scale))


def literal(text: str) -> str:
    """Text for a button or a menu, where a lone ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def _finish_typing() -> None:
    if isinstance(editor := QApplication.focusWidget(), QLineEdit):
        editor.clearFocus()


class Chip(QPushButton):
    """A rounded toggle, with a dot in the colour of its player if it has one."""

    def __init__(self, text: str, player: int | None = None) -> None:
        super().__init__(literal(text))
        self._player = player
        self.setAccessibleName(text)
        self.setCheckable(True)
        set_role(self, "chip")
        if player is not None:
            set_player(self, player)
            self._draw_dot()
            theme.changed.connect(self._draw_dot)

    def _draw_dot(self) -> None:
        dot = QPixmap(56, 40)
        dot.fill(Qt.GlobalColor.transparent)
        with QPainter(dot) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.player(self._player or 0))
            painter.drawEllipse(0, 0, 40, 40)
        self.setIcon(QIcon(dot))
        self.setIconSize(QSize(14, 10) * theme.scale)


class Tile(QAbstractButton):
    """A button that paints itself, and shows hover and focus as the others do."""

    def __init__(self, run: Callable[[], object] | None = None) -> None:
        super().__init__()
        if run:
            self.clicked.connect(lambda: run())
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        theme.changed.connect(self.updateGeometry)

    def paint_ground(self, painter: QPainter, fill: QColor | None, edge: QColor | None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if fill is None and self.isEnabled() and self.underMouse():
            fill = theme.colour("sunken")
        if self.hasFocus():
            painter.setPen(QPen(theme.colour("focus"), 2))
        else:
            painter.setPen(QPen(edge, 1) if edge else Qt.PenStyle.NoPen)
        painter.setBrush(fill or Qt.BrushStyle.NoBrush)
        inset = 1 if self.hasFocus() else 0.5
        painter.drawRoundedRect(self.rect().toRectF().adjusted(inset, inset, -inset, -inset), 7, 7)

    def sizeHint(self) -> QSize:
        return QSize(0, round(34 * theme.scale))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Segmented(QFrame):
    """A few choices side by side, one of them chosen."""

    #: The index that the user chose. `set_current` does not emit it.
    chosen = Signal(int)

    def __init__(self, name: str, options: Iterable[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons: list[QPushButton] = []
        self._row, self._group = row(spacing=2, margins=(2, 2, 2, 2)), QButtonGroup(self)
        self.setLayout(self._row)
        for option in options:
            self.add(option)
        self._group.idClicked.connect(self.chosen)

    @property
    def current(self) -> int:
        return self._group.checkedId()

    def set_current(self, index: int) -> None:
        self.buttons[index].setChecked(True)

    def add(self, option: str) -> None:
        segment = button(option)
        segment.setCheckable(True)
        segment.setChecked(not self.buttons)
        self._row.addWidget(segment)
        self._group.addButton(segment, len(self.buttons))
        self.buttons.append(segment)
