"""Menu actions as a table, and the menu bar that is built from it."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

MENUS = ("&File", "&Machine", "&Agent", "&Testbed", "&Lessons", "T&each", "&View", "&Help")
#: It shows only the rows of the view that is on show.
EXPORT = "File/Export"


@dataclass(frozen=True)
class Action:
    """One row of a menu."""

    #: What code knows it by, such as ``testbed.run``. The `text` is only a caption.
    id: str
    #: A menu of the bar, or a path to a submenu: ``File/Export``.
    menu: str
    text: str
    #: Called with nothing or, if the action is checkable, with its new state.
    run: Callable[..., object]
    shortcut: str = ""
    #: Anything but `None` makes the action checkable.
    checked: bool | None = None
    #: Draw a line above it.
    separated: bool = False
    #: A view's shortcut works while another view is showing, too.
    anywhere: bool = False
    #: It stays at the foot of its menu, under a line.
    last: bool = False
    #: False for the key of a control on the screen, which only the list of shortcuts shows.
    listed: bool = True
    #: Whether it can be chosen, as of the last `Menus.refresh`.
    enabled: Callable[[], object] | None = None


class Menus:
    """The menu bar. A menu stays hidden until it has an action."""

    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._menus: dict[str, QMenu] = {}
        #: By menu: the line above its last row, which new rows go in front of.
        self._feet: dict[str, QAction] = {}
        #: Menus of the bar whose rows are all disabled for now, as of the last `refresh`.
        self.locked = set[str]()
        self.rows: dict[str, Action] = {}
        self.actions: dict[str, QAction] = {}
        for name in MENUS:
            menu = self._menus[name.replace("&", "")] = QMenu(name, window)
            window.menuBar().addMenu(menu).setVisible(False)

    def menu(self, path: str) -> QMenu:
        """The menu at `path`, made and shown if need be."""
        if path not in self._menus:
            above, name = path.rsplit("/", 1)
            self._menus[path] = QMenu(name, self._window)
            self.menu(above).insertMenu(self._end_of(above), self._menus[path])
        self._menus[path].menuAction().setVisible(True)
        return self._menus[path]

    def add(self, row: Action, before_running: Callable[[], object] | None = None) -> QAction:
        def run(checked: bool) -> None:
            if before_running:
                before_running()
            row.run(*(() if row.checked is None else (checked,)))

        assert row.id not in self.rows, row.id
        action = QAction(row.text, self._window)
        action.setObjectName(row.id)
        action.setShortcut(QKeySequence(row.shortcut))
        action.setCheckable(row.checked is not None)
        action.setChecked(bool(row.checked))
        action.triggered.connect(run)
        if row.listed:
            self._list(row, action)
        self._window.addAction(action)  # so that its shortcut outlives a hidden menu bar
        self.rows[row.id], self.actions[row.id] = row, action
        return action

    def refresh(self) -> None:
        for row in self.rows.values():
            free = row.menu.partition("/")[0] not in self.locked
            self.actions[row.id].setEnabled(free and (not row.enabled or bool(row.enabled())))

    def _list(self, row: Action, action: QAction) -> None:
        menu, end = self.menu(row.menu), self._end_of(row.menu)
        if row.last:
            self._feet[row.menu] = menu.addSeparator()
        elif row.separated:
            menu.insertSeparator(end)
        menu.insertAction(end, action)

    def _end_of(self, path: str) -> QAction:
        return self._feet.get(path)  # type: ignore[return-value]  # to Qt, None is the very end
