"""The Help menu's own two entries."""

from PySide6.QtCore import qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from banditlab.version import version

from ..actions import MENUS, Menus
from ..view import View
from ..widgets.buttons import button
from ..widgets.layouts import row
from ..widgets.messages import Dialog, message_box


def show_shortcuts(window: QWidget, menus: Menus, views: list[View]) -> None:
    table = QTreeWidget()
    table.setAccessibleName("Keyboard shortcuts")
    table.setHeaderLabels(["Where", "Action", "Keys"])
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    for view in views:
        for use, keys in view.other_keys.items():
            QTreeWidgetItem(table, [view.name, use, keys])
    order = [name.replace("&", "") for name in MENUS]
    for action in sorted(menus.rows.values(), key=lambda one: order.index(one.menu.split("/")[0])):
        if keys := QKeySequence(action.shortcut).toString(QKeySequence.SequenceFormat.NativeText):
            QTreeWidgetItem(table, [action.menu.replace("/", " › "), action.text, keys])
    dialog = Dialog(window, "Keyboard shortcuts")
    dialog.lay_out(table, row(None, button("Close", dialog.accept)))
    dialog.resize(620, 560)
    dialog.show()
    for column in range(table.columnCount()):
        table.resizeColumnToContents(column)


def show_about(window: QWidget) -> None:
    text = (
        f"BanditLab {version()}\n\n"
        "Learn multi-armed bandits: play by hand, watch agents decide, run the testbed.\n\n"
        f"Built with Qt {qVersion()} (PySide6, LGPL), pyqtgraph, NumPy and ziamath. "
        "Set in Inter (SIL Open Font License)."
    )
    box = message_box(window, text, "About BanditLab")
    box.setIconPixmap(window.windowIcon().pixmap(72))
    box.open()
