import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPushButton

from banditlab.lessons.checker import load_lesson
from banditlab.lessons.course import lesson_paths
from banditlab.lessons.format import prose
from banditlab.lessons.format.lesson import texts_of
from banditlab.lessons.format.questions import Question
from banditlab.lessons.homework import marking
from banditlab.ui.lessons.page.formulas import DisplayFormula, InlineFormula, broken, extent
from banditlab.ui.lessons.page.markdown_label import MarkdownLabel

SMALLEST = QSize(1024, 600)


def check_fit(desk):
    """No control is cut short or pushed out of the smallest window."""
    window = desk.settle().window
    where = desk.reader.page.title.text()
    assert window.size() == SMALLEST, where
    for control in window.findChildren(QPushButton):
        if control.isVisible() and not control.property("dropdown"):
            right = control.mapTo(window, control.rect().topRight()).x()
            words = control.fontMetrics().horizontalAdvance(control.text())
            if desk.panel.isAncestorOf(control):
                words = control.sizeHint().width()
            assert words <= control.width(), (where, control.accessibleName())
            assert right <= window.width(), (where, control.accessibleName())


def unfold(desk):
    session = desk.reader.session
    check_fit(desk)
    while stop := session.reading.cursor.stop:
        if isinstance(stop.content, Question):
            session.give_up(stop)
        else:
            session.forward()
    check_fit(desk)


def check_drawn(passage):
    assert not passage.problem
    document = passage.document
    assert document.size().width() <= passage.width() + 1, passage.markdown
    assert document.toPlainText().count("\ufffc") == len(document.drawings)
    assert "{{" not in document.words()
    for drawing, _ in document.drawings:
        if isinstance(drawing, DisplayFormula | InlineFormula):
            inline, size = isinstance(drawing, InlineFormula), drawing.type_size
            lines = [drawing.latex] if inline else broken(drawing.latex, size, passage.width())
            widest = max(extent(line, size, inline=inline).width() for line in lines)
            assert 0.75 * widest <= passage.width(), f"too small to read: {drawing.latex}"


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_every_page_fits_the_smallest_projector(desk, themed, path):
    desk.window.action("lessons.present").trigger()
    desk.window.set_full_screen(False)
    desk.window.resize(SMALLEST)
    desk.lessons.show_panel().open(lesson := load_lesson(path))
    assert themed.scale == 1.25
    for index in range(len(lesson.pages)):
        desk.reader.session.turn_to(index)
        unfold(desk)


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_every_page_opens_and_draws_every_formula(desk, path):
    desk.window.resize(SMALLEST)
    panel = desk.lessons.show_panel()
    panel.open(lesson := load_lesson(path))
    spare = MarkdownLabel(path.parent)
    spare.setParent(panel)
    spare.resize(330, 400)
    for index, page in enumerate(lesson.pages):
        desk.reader.session.turn_to(index)
        unfold(desk)
        assert desk.reader.page.title.text() == page.title
        assert not desk.reader.page.problem.text()
        assert not desk.reader.obstacle.text()
        assert not desk.reader.page.grab().isNull()
        for passage in desk.passages:
            assert passage.height() >= passage.heightForWidth(passage.width())
            check_drawn(passage)
        if scene := desk.reader.session.staging.scene:
            shown = desk.play.setup if scene.type == "game" else desk.testbed.experiment
            assert shown == desk.reading.seeded.subject(scene)
        for block in page.blocks:  # hints, which only a wrong answer brings up
            for text in (
                text for field, text in texts_of(block) if "hint" in field and "$" in text
            ):
                spare.say(prose.filled(text, lambda insert: "0.25"))
                spare.grab()
                check_drawn(spare)
            if isinstance(block.content, Question):
                assert marking.right_answers(block.content, desk.reader.session.scope(block))
    assert panel.library.listing()[lesson.path][1].share == 1
    assert not desk.messages
