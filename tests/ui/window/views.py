"""Small views, for a window that holds nothing else."""

from PySide6.QtWidgets import QMessageBox

from banditlab.errors import InputError
from banditlab.ui.actions import Action
from banditlab.ui.view import View


class Counter(View):
    name = "Counter"
    count = 0

    def menu_actions(self):
        return [Action("count", "Machine/More", "Count", self.add, "Ctrl+K")]

    def add(self):
        self.count += 1


class Note(View):
    name, document_type = "Note", "note"
    text, stopped = "", False

    def menu_actions(self):
        return [
            Action("testbed.run", "Testbed", "Run", self.run, "F5", anywhere=True),
            Action("note.changed", "File", "Changed", self.set_modified, checked=False),
        ]

    def run(self):
        self.announced.emit("Running")

    def open_document(self, path, table):
        if "text" not in table:
            raise InputError("text: is missing")
        if self.may_close():
            self.text = table["text"]
            self.mark_saved(path)

    def document(self):
        return {"text": self.text}

    def shut_down(self):
        self.stopped = True


def messages(window):
    return [box.text() for box in window.findChildren(QMessageBox) if box.isVisible()]
