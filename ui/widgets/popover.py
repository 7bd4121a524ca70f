"""A button that opens a small panel."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QHideEvent, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import (
    QFrame,
    QLayout,
    QPushButton,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from ..theme import set_role, theme
from .buttons import icon_file, literal
from .labels import elided
from .layouts import Column, column, discard


class _Panel(QFrame):
    hidden = Signal()

    def hideEvent(self, event: QHideEvent) -> None:
        if (editor := self.focusWidget()) is not None:
            editor.clearFocus()  # which applies whatever was being typed
        self.hidden.emit()


class Popover(QPushButton):
    """Shows what `build` gives at each click, under the button, until Escape or a click outside."""

    def __init__(self, text: str, build: Callable[[], QWidget], role: str = "quiet") -> None:
        super().__init__(literal(text))
        self.content: QWidget | None = None
        self._build, self._holder = build, Column()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(text)
        self.setProperty("dropdown", True)
        set_role(self, role)
        self._arrow = QSvgRenderer(icon_file("down"), self)
        self.panel = _Panel(self, Qt.WindowType.Popup)
        self.panel.setObjectName("popover")
        self.panel.setAccessibleName(text)
        self.panel.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        layout = column(self.panel, self._holder, margins=(14, 12, 14, 12))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.clicked.connect(self.open)

    def open(self) -> None:
        self.rebuild()
        self.panel.adjustSize()
        place = QRect(self.mapToGlobal(QPoint(0, self.height() + 4)), self.panel.size())
        room = self.screen().availableGeometry()
        place.moveRight(min(place.right(), room.right(), self.window().geometry().right()))
        if place.bottom() > room.bottom():
            place.moveBottom(self.mapToGlobal(QPoint(0, -4)).y())
        self.panel.move(max(place.left(), room.left()), max(place.top(), room.top()))
        self.panel.show()
        self.panel.focusNextChild()

    def shown_text(self) -> str:
        if (lacking := self.sizeHint().width() - self.width()) <= 0:
            return self.text()
        room = self.fontMetrics().horizontalAdvance(self.text()) - lacking
        return elided(self, self.text(), room)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Adds an arrow, and ends a caption that is too long in an ellipsis."""
        option = QStyleOptionButton()
        self.initStyleOption(option)
        option.text = self.shown_text()
        side = round(11 * theme.scale)
        place = QRect(self.width() - side - 8, (self.height() - side) // 2, side, side)
        with (painter := QStylePainter(self)):
            painter.drawControl(QStyle.ControlElement.CE_PushButton, option)
            self._arrow.render(painter, place.toRectF())

    def rebuild(self) -> None:
        if (content := self._build()) is not self.content:
            discard(self.content)
            self.content = content
            self._holder.body.addWidget(content)
            content.show()  # or the panel would be placed as if it were empty

    def set_caption(self, caption: str) -> None:
        self.setText(literal(caption))
        self.setAccessibleDescription(caption)


def popover_page(*widgets: QWidget, width: int = 380) -> QWidget:
    page = Column(*widgets, spacing=8)
    page.setFixedWidth(round(width * theme.scale))
    return page
