"""The main window: menus and a header around the current view."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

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
from PySide6.QtWidgets import (
    QFrame,
    QMainWindow,
    QPushButton,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from banditlab.io import files
from banditlab.resources import resource_path

from ..actions import Action, Menus
from ..preferences import recall, remember
from ..theme import MODES, theme
from ..view import View
from ..widgets.banner import Banner
from ..widgets.buttons import button
from ..widgets.enter_key import EnterKey
from ..widgets.layouts import Row, row
from ..widgets.segmented import Segmented
from ..widgets.tab_order import follow_layout
from .documents import Documents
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
        theme.set_mode(recall("theme", "system"))
        theme.set_reduced_motion(recall("reduced-motion", False))
        super().__init__()
        self.setWindowTitle("BanditLab")
        self.setAcceptDrops(True)
        self.views = [view() for view in views]
        self.current: View | None = None
        self.menus = Menus(self)
        self.documents = Documents(self)
        #: Any of these keeps the window open by returning false.
        self.close_checks: list[Callable[[], bool]] = []
        self.side_panel: QWidget | None = None
        #: Whether the side panel chooses what is beside it, and whether that is the current view.
        self._led, self._view_shows = False, True
        self._led_parts: list[QWidget] = []
        #: The last view that showed while the side panel was not leading.
        self._own_view: View | None = None
        self._own_actions: dict[str, View] = {}
        self._local_shortcuts: list[tuple[View, str, QAction]] = []
        self._lay_out()
        self._add_own_actions()
        EnterKey(self)
        for view in self.views:
            self._attach(view)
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
        """One that most users never see, and that a feature therefore builds on first use."""
        view.toolbar.hide()
        self._across.insertWidget(self._across.indexOf(self.views[-1].toolbar), view.toolbar, 1)
        self.views.append(view)
        self.switch.add(view.name)
        self._attach(view)

    def show_view(self, view: View) -> None:
        if self.side_panel and view.has_slides and view is not self.current:
            self.side_panel.hide()  # first, or the two together would widen the window
        if not (view is self.current and self._view_shows):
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
        self._led_parts = [Row(first), Row(last)]
        for part, beside in zip(self._led_parts, (self.switch, self.run_button), strict=True):
            self._across.insertWidget(self._across.indexOf(beside), part)
        self._fit_header()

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
        toggle.setIcon(QIcon(str(resource_path("icons", "menu.svg"))))
        toggle.setCheckable(True)
        toggle.toggled.connect(show)
        self._across.insertWidget(0, toggle)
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
        self.switch = Segmented("View", [view.name for view in self.views])
        self.switch.chosen.connect(lambda index: self.show_view(self.views[index]))
        self.run_button = button("Run testbed", self._run, "primary")
        self.header = QFrame()
        self.header.setObjectName("header")
        self._across = across = row(self.switch, spacing=10)
        across.setContentsMargins(12, 4, 12, 8)
        for view in self.views:
            across.addWidget(view.toolbar, 1)
        across.addStretch()
        across.addWidget(self.run_button)
        self.header.setLayout(across)

        self.banner = Banner()
        self._pages = _Pages()
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        self._splitter.addWidget(self._pages)
        body = QVBoxLayout()
        body.setContentsMargins(12, 10, 12, 12)
        body.setSpacing(10)
        body.addWidget(self.banner)
        body.addWidget(self._splitter, 1)

        centre = QWidget()
        self.setCentralWidget(centre)
        down = QVBoxLayout(centre)
        down.setContentsMargins(0, 0, 0, 0)
        down.setSpacing(0)
        down.addWidget(self.header)
        down.addLayout(body, 1)

    def _run(self) -> None:
        if self.current:
            self.action(self.current.run_action).trigger()

    def _arrange(self, shown: QWidget | None, *, led: bool) -> None:
        changed = isinstance(shown, View) and shown is not self.current
        appears = isinstance(shown, View) and (changed or not self._view_shows)
        self._led, self._view_shows = led, isinstance(shown, View)
        focused = self.focusWidget()
        if (
            focused
            and self._pages.isAncestorOf(focused)
            and not (shown and shown.isAncestorOf(focused))
        ):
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
        # Hide first: two toolbars at once, however briefly, would widen a narrow window.
        for view in sorted(self.views, key=lambda view: view is shown):
            view.toolbar.setVisible(view is shown)
        for owner, keys, action in self._local_shortcuts:
            action.setShortcut(QKeySequence(keys if owner is shown else ""))
        self._fit_header()
        if changed:
            for name, owner in self._own_actions.items():
                if self.menus.rows[name].menu == "File/Export":  # what is on show is exported
                    self.action(name).setVisible(owner is shown)
            self.menus.refresh()
            self._show_title()
            self.view_changed.emit()

    def _fit_header(self) -> None:
        view, run = self.current, self.current.run_action if self.current else ""
        at_home = self._own_actions.get(run) is view and run == View.run_action
        wanted = at_home or self.width() >= _ROOMY * theme.scale
        shown = dict.fromkeys(self._led_parts, self._led)
        shown[self.switch] = not self._led
        shown[self.run_button] = run in self.menus.actions and wanted and not self._led
        for part in sorted(shown, key=shown.__getitem__):  # hide first, as with the toolbars
            part.setVisible(shown[part])

    def _add_own_actions(self) -> None:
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
        for number, view in enumerate(self.views, 1):
            show = partial(self.show_view, view)
            rows.append(Action(f"view.{number}", "View", view.name, show, f"Ctrl+{number}"))
        for mode in MODES:
            choose, chosen = partial(_choose_theme, mode), mode == theme.mode
            rows.append(
                Action(f"theme.{mode}", "View/Theme", mode.title(), choose, "", chosen, "theme")
            )
        # F11 shows the desktop on macOS.
        standard = QKeySequence(QKeySequence.StandardKey.FullScreen).toString()
        full = standard if sys.platform == "darwin" else "F11"
        rows += [
            Action("view.still", "View", "Reduce Motion", _reduce_motion, "", theme.reduced_motion),
            Action("view.full-screen", "View", "Full Screen", self.set_full_screen, full, False),
            Action("help.shortcuts", "Help", "Keyboard Shortcuts", self._show_shortcuts, "F1"),
            Action("help.about", "Help", "About BanditLab", partial(show_about, self), last=True),
        ]
        self.add_actions(rows)

    def _save(self, *, renamed: bool = False) -> None:
        if self.current:
            self.current.save_as() if renamed else self.current.save()

    def _attach(self, view: View) -> None:
        self._pages.addWidget(view)
        for entry in view.menu_actions():
            action = self.menus.add(entry, partial(self.show_view, view))
            if not entry.anywhere:
                self._local_shortcuts.append((view, entry.shortcut, action))
            self._own_actions[entry.id] = view
        if view.document_type:
            self.documents.types[view.document_type] = partial(self._open_in, view)
        self.close_checks.append(view.may_close)
        view.document_changed.connect(self._show_title)
        view.document_changed.connect(self.menus.refresh)
        view.saved.connect(self.documents.add_recent)
        view.announced.connect(lambda text: self.banner.say(text))
        view.front_wanted.connect(partial(self.show_view, view))
        view.attached(self.menus)

    def _open_in(self, view: View, path: Path, table: dict[str, Any]) -> None:
        saved: list[Path] = []
        listening = view.saved.connect(lambda written: saved.append(written))
        try:
            view.open_document(path, table)
        finally:
            view.saved.disconnect(listening)
        if any(path.samefile(written) for written in saved):  # when asked about its changes
            view.open_document(path, files.read_document(path)[1])
        self.show_view(view)

    def _show_title(self) -> None:
        if view := self.current:
            self.setWindowTitle(f"{view.path.name if view.path else view.name}[*] – BanditLab")
            self.setWindowModified(view.modified)

    def _show_shortcuts(self) -> None:
        other_keys = {view.name: view.other_keys for view in self.views}
        show_shortcuts(self, self.menus.rows.values(), other_keys)


def _choose_theme(mode: str, _checked: bool) -> None:
    theme.set_mode(mode)
    remember("theme", mode)


def _reduce_motion(reduced: bool) -> None:
    theme.set_reduced_motion(reduced)
    remember("reduced-motion", reduced)
