from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget

from .views import messages


def test_an_unlisted_action_keeps_its_key_and_its_place_among_the_shortcuts(qtbot, window):
    action = window.action("game.layout")
    assert action not in window.menus.menu("Machine").actions()
    with qtbot.waitActive(window):
        window.activateWindow()
    with qtbot.waitSignal(action.triggered):
        qtbot.keySequence(window, "V")
    window.action("help.shortcuts").trigger()
    table = window.findChild(QTreeWidget)
    assert table.findItems(action.text(), Qt.MatchFlag.MatchExactly, 1)


def test_help_lists_the_keys_that_no_menu_shows(window):
    window.action("help.shortcuts").trigger()
    table = window.findChild(QTreeWidget)
    (row,) = table.findItems("Space", Qt.MatchFlag.MatchExactly, 2)
    assert (row.text(0), row.text(1)) == ("Play", "Play or pause")


def test_help_lists_every_shortcut_and_the_version(shell):
    shell.action("help.shortcuts").trigger()
    (row,) = shell.findChild(QTreeWidget).findItems("F5", Qt.MatchFlag.MatchExactly, 2)
    assert row.text(1) == "Run"
    shell.action("help.about").trigger()
    assert messages(shell)[0].startswith("BanditLab 0.")
