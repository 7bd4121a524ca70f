"""What is on show, to tell where a walk has been."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from banditlab.own.agent import python_files
from banditlab.ui.classroom.board import Board
from banditlab.ui.coursework.assigning import AssignDialog
from banditlab.ui.coursework.marking import HomeworkMarking, ProgramMarking
from banditlab.ui.coursework.results_view import ResultsView
from banditlab.ui.lessons.assignment.reader import AssignmentReader
from banditlab.ui.lessons.page.reader import OrderedReader, Reader
from banditlab.ui.lessons.print.report_dialog import ReportDialog
from banditlab.ui.own.check_dialog import CheckDialog
from banditlab.ui.own.parting import PartingView
from banditlab.ui.play.view import PlayView
from banditlab.ui.testbed.view import TestbedView
from banditlab.ui.theme import theme

_WIDGETS = {
    PlayView: "play",
    TestbedView: "testbed",
    Board: "class",
    Reader: "lesson",
    OrderedReader: "running order",
    AssignmentReader: "assignment",
    ReportDialog: "report",
    AssignDialog: "setting homework",
    HomeworkMarking: "marking answers",
    ProgramMarking: "marking programs",
    ResultsView: "marks",
    CheckDialog: "checker",
    PartingView: "checker's step",
}
_STATES = "contexts", "own agent"
EVERY_PLACE = {
    *_WIDGETS.values(),
    *(f"{state} in {view}" for state in _STATES for view in ("play", "testbed")),
    "presenting",
}


def visible_in(top):
    """`top` and what shows in it, with its dialogs. It never looks into what is hidden."""
    found = [top]
    for widget in found:
        inside = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        found += filter(QWidget.isVisible, inside)
    return found


def places_among(widgets):
    places = ["presenting"] * theme.presenter
    for widget in widgets:
        if place := _WIDGETS.get(type(widget)):
            places.append(place)
        if place in ("play", "testbed"):
            subject = widget.setup if place == "play" else widget.experiment
            holds = subject.problem.context_size, python_files(subject.agents)
            places += [
                f"{state} in {place}" for state, so in zip(_STATES, holds, strict=True) if so
            ]
    return set(places)
