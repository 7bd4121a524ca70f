import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from banditlab.own import consent
from banditlab.ui.consent import ask_consent

Role = QMessageBox.ButtonRole


@pytest.mark.parametrize(("role", "agreed"), [(Role.AcceptRole, True), (Role.RejectRole, False)])
def test_the_answer_counts_though_the_box_has_gone_by_then(qtbot, tmp_path, role, agreed):
    qtbot.addWidget(parent := QWidget())
    (path := tmp_path / "agent.py").touch()

    def answer():
        box = QApplication.activeModalWidget()
        next(one for one in box.buttons() if box.buttonRole(one) == role).click()
        QCoreApplication.sendPostedEvents(box, QEvent.Type.DeferredDelete)

    QTimer.singleShot(0, answer)
    assert ask_consent(parent, path) is agreed
    assert consent.given(path) is agreed
