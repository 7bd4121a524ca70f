"""A view whose content is the user's work: what leaves its screen unsaved can be brought back."""

import time
from pathlib import Path
from typing import Any, Generic

from banditlab.errors import InputError
from banditlab.io import files

from ..preferences import data_folder
from ..view import View
from ..widgets.messages import show_error
from .autosave import Autosave
from .history import History, T, Work


def autosave_folder(document_type: str) -> Path:
    return data_folder() / f"last-{document_type}{'es' if document_type.endswith('s') else 's'}"


class WorkView(View, Generic[T]):
    """The content is an immutable value. Call `note_change` whenever it is new."""

    def __init__(self) -> None:
        super().__init__()
        self.work: Work[T] = Work()
        folder = autosave_folder(self.document_type)
        self.autosave = Autosave[T](self, folder, self.all_work, self.table_of)
        self.autosave.runner.failed.connect(self._warn)
        self.history = History(self.autosave.left_behind(), self.essence)
        self._warned = False

    def content(self) -> T:
        raise NotImplementedError

    def show_content(self, content: T) -> None:
        raise NotImplementedError

    def essence(self, content: T) -> object:
        """What the user made of it, without the ways of looking at it."""
        return content

    def lightened(self, content: T) -> T:
        """Without what takes much memory and can be worked out again."""
        return content

    def table_of(self, content: T) -> dict[str, Any]:
        """Called on a worker thread, too."""
        raise NotImplementedError

    def read_table(self, table: dict[str, Any]) -> T:
        raise NotImplementedError

    def is_precious(self, content: T) -> bool:
        return self.essence(content) != self.work.saved

    @property
    def previous(self) -> Work[T] | None:
        return self.history.previous(in_scene=self.work.of_scene)

    def bring_back(self, work: Work[T] | None = None) -> None:
        """Show a piece of the history, by default the `previous`. What was on show joins it."""
        if not (work := work or self.previous) or work not in self.history.works:
            return
        if work.content is None and work.copy and not work.copy.exists():  # another window has it
            self.history.works.remove(work)
            self.bring_back()
        elif self.commit() and self._read_copy(work):
            self.history.works.remove(work)
            if (old := self.noted()).precious:
                self._shelve(old)
                self.history.send_back(old)
            if work.of_scene != old.of_scene:
                work.of_scene, work.copy = old.of_scene, None
            self._show(work)

    def replace(self, content: T, path: Path | None = None) -> None:
        self.put_away()
        self.show_content(content)
        self.mark_saved(path)

    def put_away(self, *, always: bool = False) -> None:
        """Other content is about to take the place of this."""
        old = self.noted()
        if old.precious or always:
            self._shelve(old)
        self.work, self.path = Work(of_scene=old.of_scene), None

    def noted(self) -> Work[T]:
        """The work on show, brought up to date."""
        work, content = self.work, self.content()
        work.content, work.path, work.modified = content, self.path, self.modified
        work.precious = self.is_precious(content) and self.essence(content) != work.given_up
        work.seen = time.time()
        return work

    def all_work(self) -> list[Work[T]]:
        work = self.noted()
        work.content = self.lightened(self.content())  # or it would outlive the next result
        return [*self.history.works, work]

    def note_change(self) -> None:
        """Only a file's changes are asked about. The others are kept all the same."""
        self.set_modified(bool(self.path) and self.essence(self.content()) != self.work.saved)
        self.autosave.soon()

    def open_document(self, path: Path, table: dict[str, Any]) -> None:
        content = self.read_table(table)
        if self.may_replace():
            self.replace(content, path)

    def document(self) -> dict[str, Any]:
        return self.table_of(self.content())

    def mark_saved(self, path: Path | None) -> None:
        self.work.saved, self.path = self.essence(self.content()), path
        self.note_change()

    def may_replace(self) -> bool:
        """Whether what is on show may go; asks if it is `modified`."""
        if (agreed := super().may_close()) and self.modified:
            self.work.given_up = self.essence(self.content())
        return agreed

    def may_close(self) -> bool:
        return self.may_replace()

    def shut_down(self) -> None:
        self.autosave.close()

    def _show(self, work: Work[T]) -> None:
        assert work.content is not None
        self.work, self.path = work, work.path
        self.show_content(work.content)
        self.note_change()

    def _shelve(self, work: Work[T]) -> None:
        assert work.content is not None
        work.content = self.lightened(work.content)
        self.history.add(work)

    def _read_copy(self, work: Work[T]) -> bool:
        if work.content is None and work.copy:
            try:
                with files.naming(Path(f"The last {self.document_type}")):
                    work.content = self.read_table(self.autosave.read(work.copy))
            except InputError as error:
                self.history.send_back(work)
                show_error(self, error)
                return False
            self.autosave.adopt(work.copy)
            work.copy = None
        return True

    def _warn(self, error: BaseException) -> None:
        if not self._warned:
            self._warned = True
            what = self.document_type
            self.announced.emit(f"The {what} is not being kept for the next start. {error}")
