"""The main window: menus and a header around the current view."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QKeySequence,
    QResizeEvent,
)
from PySide6.QtWidgets import QMainWindow, QPushButton, QSplitter, QStackedWidget, QWidget

from ..actions import EXPORT, Action, Menus
from ..theme import theme
from ..view import View
from ..widgets.banner import Banner
from ..widgets.buttons import Segmented, button, icon_file
from ..widgets.keyboard import EnterKey, follow_layout
from ..widgets.layouts import Column
from .appearance import add_appearance_actions, recall_appearance
from .documents import Documents
from .header import Header
from .help import show_about, show_shortcuts

V = TypeVar("V", bound=View)
#: In a window narrower than this, “Run testbed” shows only in the view that has the action.
_ROOMY = 1240


class _Pages(QStackedWidget):
    def minimumSizeHint(self) -> QSize:
        """Only the page on show has a say."""
        page = self.currentWidget()
        return page.minimumSizeHint().expandedTo(page.minimumSize()) if page else QSize()


class Window(QMainWindow):
    view_changed = Signal()
    #: The window is closing for certain.
    closing = Signal()

    def __init__(
        self, views: Iterable[type[View]], features: Iterable[Callable[["Window"], object]] = ()
    ) -> None:
        recall_appearance()
        super().__init__()
        self.setWindowTitle("BanditLab")
        self.setAcceptDrops(True)
        self.views: list[View] = []
        self.current: View | None = None
        self.menus = Menus(self)
        self.documents = Documents(self)
        #: Any of these keeps the window open by returning false.
        self.close_checks: list[Callable[[], bool]] = []
        self.side_panel: QWidget | None = None
        #: The page on show, if any, and whether the side panel has chosen it.
        self._shown: QWidget | None = None
        self._led = False
        #: The last view that showed while the side panel was not leading.
        self._own_view: View | None = None
        #: By an action's id, the view that it came from.
        self._owners: dict[str, View] = {}
        first_views = [view() for view in views]
        self._lay_out()
        self._add_own_actions(first_views)
        EnterKey(self)
        for view in first_views:
            self.add_view(view)
        if self.views:
            self.show_view(self.views[0])
        for feature in features:
            feature(self)
        theme.changed.connect(self._fit_header)
        self._fit_header()
        self.menus.refresh()

    def view(self, kind: type[V]) -> V:
        return next(view for view in self.views if isinstance(view, kind))

    def add_view(self, view: View) -> None:
        """A feature may add one later, that most users never see."""
        show = partial(self.show_view, view)
        self.views.append(view)
        self.switch.add(view.name)
        self.header.add_toolbar(view.toolbar)
        self._pages.addWidget(view)
        for entry in view.menu_actions():
            self.menus.add(entry, show)
            self._owners[entry.id] = view
        self.documents.add_view(view, show)
        self.close_checks.append(view.may_close)
        view.document_changed.connect(self._show_title)
        view.document_changed.connect(self.menus.refresh)
        view.announced.connect(lambda text: self.banner.say(text))
        view.front_wanted.connect(show)
        view.attached(self.menus)

    def show_view(self, view: View) -> None:
        if self.side_panel and view.has_slides and view is not self.current:
            self.side_panel.hide()  # first, or the two together would widen the window
        if view is not self._shown:
            self._arrange(view, led=False)

    def lead(self, shown: QWidget | None) -> None:
        """The side panel puts a view or its own page beside it or, with none, takes all the room.

        The switch stays away until `stop_leading`, or until another view is asked for.
        """
        self.banner.move_on()
        self._arrange(shown, led=True)

    def stop_leading(self, view: View | None = None) -> None:
        """Leave the user with this view or, with none, with the one that they had."""
        self._arrange(view or self._own_view, led=False)

    def add_led_parts(self, page: QWidget, first: QWidget, last: QWidget) -> None:
        """The side panel's own page, and what the ends of the header hold while it leads."""
        self._pages.addWidget(page)
        self.header.add_led_parts(first, last)

    def add_actions(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self.menus.add(action)

    def action(self, action_id: str) -> QAction:
        return self.menus.actions[action_id]

    def set_side_panel(self, name: str, build: Callable[[], QWidget]) -> QPushButton:
        """Add a toggle to the header, for a panel beside the view that is built on first use."""

        def show(shown: bool) -> None:
            if shown and self.current and self.current.has_slides:
                self.show_view(self.views[0])
            if self.side_panel is None:
                self.side_panel = build()
                self._splitter.insertWidget(0, self.side_panel)
                self._splitter.setStretchFactor(1, 1)
            self.side_panel.setVisible(shown)

        toggle = button(name)
        toggle.setIcon(QIcon(icon_file("menu")))
        toggle.setCheckable(True)
        toggle.toggled.connect(show)
        self.header.body.insertWidget(0, toggle)
        return toggle

    def set_side_width(self, width: int) -> None:
        self._splitter.setSizes(
            [width, self._splitter.width() - self._splitter.handleWidth() - width]
        )

    def set_full_screen(self, full: bool) -> None:
        state, flag = self.windowState(), Qt.WindowState.WindowFullScreen
        self.setWindowState(state | flag if full else state & ~flag)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.WindowStateChange:  # also by the title bar's own button
            self.action("view.full-screen").setChecked(self.isFullScreen())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(may_close() for may_close in self.close_checks):
            event.ignore()
            return
        for view in self.views:
            view.shut_down()
        self.closing.emit()

    def focusNextPrevChild(self, forward: bool) -> bool:
        follow_layout(self)
        return super().focusNextPrevChild(forward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_header()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            # Opening may ask a question, which must not hold up the program that dragged.
            QTimer.singleShot(0, self, partial(self.documents.open, Path(url.toLocalFile())))

    def _lay_out(self) -> None:
        self.switch = Segmented("View", ())
        self.switch.chosen.connect(lambda index: self.show_view(self.views[index]))
        self.run_button = button("Run testbed", self._run, "primary")
        self.header, self.banner = Header(self.switch, self.run_button), Banner()
        self._pages = _Pages()
        self._splitter = split = QSplitter(childrenCollapsible=False, handleWidth=10)
        split.addWidget(self._pages)
        body = Column(self.banner, split, spacing=10, stretch=split, margins=(12, 10, 12, 12))
        self.setCentralWidget(Column(self.header, body, spacing=0, stretch=body))

    def _run(self) -> None:
        if self.current:
            self.action(self.current.run_action).trigger()

    def _arrange(self, shown: QWidget | None, *, led: bool) -> None:
        changed = isinstance(shown, View) and shown is not self.current
        appears = isinstance(shown, View) and shown is not self._shown
        self._led, self._shown = led, shown
        focused = self.focusWidget()
        on_a_page = focused and self._pages.isAncestorOf(focused)
        if focused and on_a_page and not (shown and shown.isAncestorOf(focused)):
            self.header.setFocus()  # or Qt would pick a button, which Enter would then press
        self._pages.setVisible(shown is not None)
        if shown:
            self._pages.setCurrentWidget(shown)
        if isinstance(shown, View):
            self.current = shown
            self._own_view = self._own_view if led else shown
            self.switch.set_current(self.views.index(shown))
        if appears and shown and not any(segment.hasFocus() for segment in self.switch.buttons):
            shown.setFocus()
        self._fit_header()
        for name, owner in self._owners.items():
            row, action = self.menus.rows[name], self.action(name)
            if not row.anywhere:
                action.setShortcut(QKeySequence(row.shortcut if owner is shown else ""))
            if changed and row.menu == EXPORT:
                action.setVisible(owner is shown)
        if changed:
            self.menus.refresh()
            self._show_title()
            self.view_changed.emit()

    def _fit_header(self) -> None:
        run = self.current.run_action if self.current else ""
        at_home = self._owners.get(run) is self.current and run == View.run_action
        runs = run in self.menus.actions and (at_home or self.width() >= _ROOMY * theme.scale)
        toolbar = self._shown.toolbar if isinstance(self._shown, View) else None
        self.header.arrange(toolbar, led=self._led, runs=runs)

    def _add_own_actions(self, views: list[View]) -> None:
        self.menus.add(Action("file.open", "File", "Open…", self.documents.choose, "Ctrl+O"))
        recent = self.menus.menu("File/Open Recent")
        recent.aboutToShow.connect(partial(self.documents.list_recent, recent))
        saving = partial(Action, enabled=lambda: self.current and self.current.document_type)
        save_as = partial(self._save, renamed=True)
        rows = [
            saving("file.save", "File", "Save", self._save, "Ctrl+S"),
            saving("file.save-as", "File", "Save As…", save_as, "Ctrl+Shift+S"),
            Action("file.quit", "File", "Quit", self.close, "Ctrl+Q", last=True),
        ]
        for number, view in enumerate(views, 1):
            show = partial(self.show_view, view)
            rows.append(Action(f"view.{number}", "View", view.name, show, f"Ctrl+{number}"))
        self.add_actions(rows)
        add_appearance_actions(self.menus)
        # F11 shows the desktop on macOS.
        standard = QKeySequence(QKeySequence.StandardKey.FullScreen).toString()
        full = standard if sys.platform == "darwin" else "F11"
        shortcuts = partial(show_shortcuts, self, self.menus, self.views)
        rows = [
            Action("view.full-screen", "View", "Full Screen", self.set_full_screen, full, False),
            Action("help.shortcuts", "Help", "Keyboard Shortcuts", shortcuts, "F1"),
            Action("help.about", "Help", "About BanditLab", partial(show_about, self), last=True),
        ]
        self.add_actions(rows)

    def _save(self, *, renamed: bool = False) -> None:
        if self.current:
            self.current.save_as() if renamed else self.current.save()

    def _show_title(self) -> None:
        if view := self.current:
            self.setWindowTitle(f"{view.path.name if view.path else view.name}[*] – BanditLab")
            self.setWindowModified(view.modified)
