from PySide6.QtCore import QEvent, QObject, QPoint

from ..pages import DERIVATION


def test_a_derivations_stops_are_drawn_again_when_its_lines_move(desk, qtbot):
    board = desk.open(DERIVATION).views[0].board
    painted = []

    class Watcher(QObject):
        def eventFilter(self, _, event):
            if event.type() == QEvent.Type.Paint:
                painted.append(event.region().contains(QPoint(1, board.height() // 2)))
            return False

    qtbot.wait(50)
    board.installEventFilter(Watcher(board))
    board.body.setContentsMargins(60, 3, 0, 0)
    qtbot.waitUntil(lambda: any(painted))
