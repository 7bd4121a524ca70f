"""The question that is asked before a file's Python code is run."""

from pathlib import Path

from PySide6.QtWidgets import QMessageBox, QWidget

from banditlab.own import consent

from .widgets.messages import message_box

RUN = "Run it"


def ask_consent(parent: QWidget, *paths: Path) -> bool:
    """Show the paths; if the user agrees, they may run from now on."""
    lines = "\n".join(map(str, paths))
    box = message_box(parent.window(), f"Run this Python code?\n\n{lines}", "Run Python code?")
    box.setIcon(QMessageBox.Icon.Warning)
    box.setInformativeText(
        "It can read, change and send anything that you can. Run it only if you trust its author."
    )
    agree = box.addButton(RUN, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton("Don’t run", QMessageBox.ButtonRole.RejectRole))
    agreed: list[bool] = []
    agree.clicked.connect(lambda: agreed.append(True))  # the box may be gone once it has closed
    box.exec()
    if agreed:
        consent.allow(*paths)
    return bool(agreed)
