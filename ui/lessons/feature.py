"""The lessons' entries in the window. All the rest is imported later."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from banditlab.errors import InputError
from banditlab.io import files

from ..actions import Action
from ..play.view import PlayView
from ..preferences import remember
from ..theme import theme
from ..widgets.messages import choose_file_to_open, choose_file_to_save, errors_shown
from ..widgets.timing import delay
from ..window.main_window import Window
from .presenter import PRESENT, Presenter

if TYPE_CHECKING:
    from .panel import LessonPanel

_SUFFIXES = (".md", ".markdown")
#: The preference that says whether the last window was closed on a student's page.
LEFT_IN_LESSON = "left-in-lesson"
#: Imported one at a time, once the window has come to rest, so that the panel opens at once.
_PRELOADED = (
    "markdown_it",
    "banditlab.lessons.format.reader",
    "banditlab.lessons.reading",
    "banditlab.coursework.sitting",
    ".library",
    ".page.page",
    ".panel",
)
_AT_REST_MILLISECONDS = 3000


class Lessons(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._presenter: Presenter | None = None
        self.panel: LessonPanel | None = None
        #: The panel is being hidden so that its scene can be edited.
        self._editing = False
        #: The panel has made way for a view's slides, after which the lesson goes on.
        self._interlude = False
        window.view_changed.connect(self._make_way)
        self.toggle = window.set_side_panel("Lessons", self._build)
        self.toggle.toggled.connect(self._follow_toggle)
        window.closing.connect(self._note_leaving)
        # An import takes longer than a frame, so it waits for Play to stand still.
        self._unloaded, playhead = list(_PRELOADED), window.view(PlayView).session.playhead
        self._rest = delay(self, self._preload)
        for stir in (playhead.moved, playhead.glided):
            stir.connect(lambda: self._rest.start(_AT_REST_MILLISECONDS))
        self._rest.start(_AT_REST_MILLISECONDS)
        window.documents.suffixes |= dict.fromkeys(_SUFFIXES, self.open)
        window.documents.types["answers"] = self._take_in
        window.documents.types["running-order"] = self._follow
        # Page Up and Page Down belong to tables and sliders while there is no lesson.
        clicker = partial(
            Action,
            enabled=lambda: self._reading or self._interlude or theme.presenter,
            listed=False,
        )
        reading = partial(Action, enabled=lambda: self._reading)
        staged = partial(Action, enabled=lambda: self._has_scene, listed=False)
        menu, apart = "Lessons", partial(Action, separated=True)
        window.add_actions(
            [
                Action("lessons.open", "File", "Open a Lesson…", self._choose),
                Action("lessons.switch", menu, "Show or Hide Lessons", self._switch, "Ctrl+L"),
                Action("lessons.contents", menu, "Contents", self._show_contents, "Ctrl+Shift+L"),
                clicker("lessons.forward", menu, "Forward", partial(self._move, True), "PgDown"),
                clicker("lessons.back", menu, "Back", partial(self._move, False), "PgUp"),
                apart("lessons.report", menu, "Homework Report…", self.report),
                apart(PRESENT, menu, "Presenter Mode", self._present, "Ctrl+Shift+P", False),
                Action("lessons.lecture", "Teach", "The 90-Minute Lecture", self._lecture),
                Action("lessons.new-order", "Teach", "New Running Order…", self._new_order),
                staged("lessons.edit-scene", menu, "Edit This Scene", self._edit_scene, "Ctrl+E"),
                Action("lessons.copy-scene", menu, "Copy This Scene", self._copy_scene),
                reading(
                    "lessons.reload", "Teach", "Reload This Lesson", self._reload, "Ctrl+Shift+R"
                ),
                Action("help.glossary", "Help", "Glossary of Symbols", self._glossary, "Shift+F1"),
            ]
        )

    def show_panel(self) -> "LessonPanel":
        self.toggle.setChecked(True)
        return cast("LessonPanel", self.panel)

    def start_course(self) -> None:
        self.show_panel().contents.go_on.click()

    def resume(self) -> None:
        panel = self.show_panel()
        if last := panel.library.last:
            panel.contents.chosen.emit(last)

    def open(self, path: Path) -> None:
        from banditlab.lessons.checker import load_lesson

        lesson = load_lesson(path)
        self.show_panel().open(lesson)

    def report(self) -> None:
        from .print.report_dialog import ReportDialog

        panel = self.show_panel()
        only = panel.reader.session.reading.lesson.path if panel.reader else None
        ReportDialog(self._window, panel.library, only).open()

    def _take_in(self, path: Path, table: dict[str, Any]) -> None:
        from banditlab.coursework.hand_in import HandIn

        hand_in = HandIn.from_table(table)
        self.show_panel().library.drafts.take_in(hand_in)
        self._window.banner.say(
            f"The answers of student {hand_in.student} are now on this computer. "
            f"Open the assignment “{hand_in.asked.text}” with that ID to see or change them."
        )

    def _follow(self, path: Path, table: dict[str, Any]) -> None:
        from banditlab.lessons.running_order import order_of

        order = order_of(path, table)
        self.show_panel().follow(order)
        self.show_panel().take_focus()

    def _lecture(self) -> None:
        from banditlab.lessons.running_order import ninety_minutes

        self._follow(path := ninety_minutes(), files.read_document(path)[1])

    def _new_order(self) -> None:
        """A copy of the built-in one, with its comments, to edit."""
        from banditlab.lessons.running_order import ninety_minutes

        window = self._window
        if path := choose_file_to_save(window, "Save a running order to edit", "lecture.toml"):
            with errors_shown(window):
                files.write_bytes(path, ninety_minutes().read_bytes())
                window.banner.say(
                    f"{path.name} is a copy of the 90-minute lecture. "
                    "Change it in any text editor, and open it with File ▸ Open…"
                )

    def _preload(self) -> None:
        if self._unloaded:
            import_module(self._unloaded.pop(0), __package__)
            self._rest.start(0)

    def _build(self) -> "LessonPanel":
        from .panel import LessonPanel

        self.panel = LessonPanel(self._window)
        self.panel.contents.report.clicked.connect(self.report)
        self.panel.moved.connect(self._window.menus.refresh)
        return self.panel

    def _follow_toggle(self, shown: bool) -> None:
        self._interlude &= not shown
        if self.panel and self._interlude:
            self.panel.scene_controller.pause()
        elif self.panel:
            self.panel.reopen() if shown else self.panel.step_aside(leaving_scene=self._editing)
        self._editing &= not shown
        self._window.menus.refresh()

    def _note_leaving(self) -> None:
        lecturing = theme.presenter or (self.panel and self.panel.place)
        remember(LEFT_IN_LESSON, self._reading and not lecturing)

    def _make_way(self) -> None:
        """A view with slides never shares the window with the panel."""
        if self.toggle.isChecked() and (view := self._window.current) and view.has_slides:
            self._interlude = self._reading
            self.toggle.setChecked(False)
            view.setFocus()

    @property
    def _reading(self) -> bool:
        return bool(self.toggle.isChecked() and self.panel and self.panel.reader)

    @property
    def _has_scene(self) -> bool:
        reader = self.panel.reader if self.panel and self.panel.pane.editable else None
        return bool(reader and reader.session.latest_scene)

    def _edit_scene(self) -> None:
        """The same key goes back to the page."""
        if not (self._editing or self.toggle.isChecked()):
            self.show_panel()
        self._editing = self.toggle.isChecked()
        self._switch()

    def _switch(self) -> None:
        self.toggle.toggle()
        if self.panel and self.toggle.isChecked():
            self.panel.take_focus()

    def _show_contents(self) -> None:
        self.show_panel().show_contents()
        self.show_panel().take_focus()

    def _choose(self) -> None:
        kinds = f"Lessons ({' '.join(f'*{suffix}' for suffix in _SUFFIXES)})"
        if path := choose_file_to_open(self._window, "Open a lesson", kinds):
            self._window.documents.open(path)

    def _reload(self) -> None:
        self.show_panel().reload()

    def _move(self, onward: bool) -> None:
        """A view's slides come first. With no lesson open, it starts one, or steps the agent."""
        if (view := self._window.current) and view.isVisible() and view.turn(onward):
            return
        if self._reading and self.panel and (reader := self.panel.reader):
            reader.forward() if onward else reader.backward()
        elif self._interlude:
            self._switch()
            if onward:
                self._move(onward)
        elif self._editing:
            self._switch()
        elif self.toggle.isChecked():
            if onward:
                self.start_course()
        elif isinstance(play := self._window.current, PlayView):
            play.session.playhead.next_step() if onward else play.session.playhead.back()

    def _present(self, presenting: bool) -> None:
        self._presenter = self._presenter or Presenter(self._window)
        self._presenter.show(presenting)
        if self.panel and self.toggle.isChecked():
            self.panel.reopen()
        self._window.menus.refresh()

    def _copy_scene(self) -> None:
        from .scenes.capture import scene_on_show

        try:
            QGuiApplication.clipboard().setText(scene_on_show(self._window.current))
        except InputError as error:
            self._window.banner.say(str(error))
        else:
            self._window.banner.say("The scene is on the clipboard: paste it into a lesson’s page.")

    def _glossary(self) -> None:
        from .glossary import Glossary

        (self._window.findChild(Glossary) or Glossary(self._window)).show()
