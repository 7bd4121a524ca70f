"""The dialog that saves a range of steps as slides, or a step as an exam's question."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QLineEdit, QProgressDialog, QWidget

from banditlab.errors import InputError
from banditlab.io import files
from banditlab.play.slides import as_questions, slides_of
from banditlab.settings import Parameter

from ...charts.export import Picture, pdf_of
from ...theme import set_role, theme
from ...widgets.buttons import button, icon_button
from ...widgets.controls import check_box, line_edit
from ...widgets.labels import label, muted, wrapped
from ...widgets.layouts import row
from ...widgets.messages import Dialog, choose_file_to_save, errors_shown, show_error
from ..session import PlaySession
from .stage.page import pages_of

_PREVIEW_WIDTH = 680


def offer_slides(parent: QWidget, session: PlaySession) -> None:
    if session.stage.covered:
        show_error(parent, "The agents are out of sight. Slides show them, so watch one first.")
        return
    if session.held:
        show_error(parent, "Slides would give this page’s answer away. Answer its question first.")
        return
    session.playhead.pause()
    SlidesDialog(parent.window(), session).open()


class SlidesDialog(Dialog):
    def __init__(self, parent: QWidget, session: PlaySession) -> None:
        super().__init__(parent, "Slides or Exam Picture")
        self._snapshot, self._rivals = session.stage, session.rivals_in_view
        self.pages: list[Picture] = []
        self._at = int(session.playhead.phase) if session.playhead.step else 0
        step = max(1, session.playhead.step)
        self.first, self.last = self._entry("First step", step), self._entry("Last step", step)
        # A question that is open stays so.
        self.caption = check_box("Caption and answer", checked=not session.veil)
        self.caption.setToolTip("The words, the choice and its reward")
        self.labels = check_box("Labels", checked=True)
        self.labels.setToolTip("The key, and the numbers on the picture")
        for option in (self.caption, self.labels):
            option.toggled.connect(self._rebuild)
        self._preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._preview.setAccessibleName("Preview")
        self._preview.setFixedSize(_PREVIEW_WIDTH, _PREVIEW_WIDTH * 9 // 16)
        self.place, self.note = muted(), wrapped()
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing())
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.back = icon_button("Previous page", "left", lambda: self._turn(-1))
        self.on = icon_button("Next page", "right", lambda: self._turn(1))
        self.copy = button("Copy this page", lambda: self.pages[self._at].copy())
        self.save_page = button("Save this page…", self._save_page)
        self.save = button("Save all as PDF…", self._save_all, "primary")
        close = button("Close", self.reject)
        for one in (self.back, self.on, self.copy, self.save_page, close):
            one.setAutoDefault(False)
        steps = label("Steps"), self.first, label("to"), self.last
        self.lay_out(
            row(*steps, None, self.caption, self.labels),
            self._preview,
            row(None, self.back, self.place, self.on, None),
            self.note,
            row(self.copy, self.save_page, None, close, self.save),
        )
        self.last.setFocus()
        self.last.selectAll()
        self._rebuild()

    def _entry(self, name: str, step: int) -> QLineEdit:
        entry = line_edit(name, str(step))
        entry.setFixedWidth(round(64 * theme.scale))
        entry.textChanged.connect(self._rebuild)
        return entry

    def _read(self, entry: QLineEdit) -> int:
        step = Parameter("", "", minimum=1, maximum=self._snapshot.machine.steps, type="whole")
        try:
            return int(step.read(entry.text()))
        except InputError:
            raise InputError(f"{entry.accessibleName()} must be {step.allowed}.") from None

    def _rebuild(self) -> None:
        caption, labels = self.caption.isChecked(), self.labels.isChecked()
        try:
            steps = self._read(self.first), self._read(self.last)
            slides = slides_of(self._snapshot, self._rivals, *steps)
        except InputError as error:
            self.pages, note = [], str(error)
        else:
            slides = slides if caption else as_questions(slides)
            self.pages = pages_of(slides, caption=caption, labels=labels)
            note = _note(len(slides), caption=caption)
        self.note.setText(note)
        set_role(self.note, "muted" if self.pages else "error")
        for one in (self.copy, self.save_page, self.save):
            one.setEnabled(bool(self.pages))
        self._turn(0)

    def _turn(self, by: int) -> None:
        count = len(self.pages)
        self._at = max(0, min(self._at + by, count - 1))
        self.back.setEnabled(self._at > 0)
        self.on.setEnabled(self._at < count - 1)
        self.place.setText(f"Page {self._at + 1} of {count}" if count else "")
        shown = QPixmap()
        if count:
            page, ratio = self.pages[self._at], self.devicePixelRatioF()
            shown = QPixmap.fromImage(page.image(ratio * _PREVIEW_WIDTH / page.size.width()))
            shown.setDevicePixelRatio(ratio)
        self._preview.setPixmap(shown)

    def _save_page(self) -> None:
        with errors_shown(self):
            self.pages[self._at].save_as(self, "png", "svg", "pdf")

    def _save_all(self) -> None:
        path = choose_file_to_save(self, "Save the slides", "slides.pdf", "PDF (*.pdf)")
        if path is None:
            return
        with errors_shown(self):
            if path.suffix.lower() != ".pdf":
                raise InputError(f"Cannot save {path}: the name must end in .pdf")
            progress = QProgressDialog("Drawing the pages…", "Cancel", 0, len(self.pages), self)
            progress.setWindowModality(Qt.WindowModality.WindowModal)
            progress.setMinimumDuration(400)
            content = pdf_of(self.pages[0].size, self._counted(progress))
            cancelled = progress.wasCanceled()
            progress.reset()
            progress.deleteLater()
            if not cancelled:
                files.write_bytes(path, content)
                self.accept()

    def _counted(self, progress: QProgressDialog) -> Iterator[Picture]:
        for done, page in enumerate(self.pages):
            progress.setValue(done)
            if progress.wasCanceled():
                return
            yield page


def _note(count: int, *, caption: bool) -> str:
    if caption:
        return "Each phase of a step has a page. For an exam, leave the caption and answer off."
    note = "The picture stops before the choice, with no true means and no agent’s name."
    return note + " A later page shows what was chosen on the one before." * (count > 1)
