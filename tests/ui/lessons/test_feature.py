import subprocess
import sys

from banditlab.ui.lessons.page.markdown_label import BODY

from .pages import (
    STEPS,
)


def test_presenter_mode_is_large_blank_and_driven_by_a_clicker(desk, themed):
    desk.open(STEPS).click(desk.reader.marks[1]).type_answer("-1")
    desk.window.action("lessons.present").trigger()
    assert desk.window.isFullScreen()
    assert desk.settle().passages[0].document.type_size >= 1.35 * BODY
    assert "Not" not in desk.words
    assert "Copied." in desk.press("PageDown").words
    assert "Copied." not in desk.press("PageUp").words
    assert desk.press("PageUp", "PageUp").words.endswith("given")
    desk.press("PageDown", "PageDown", "PageDown", "Escape")
    assert not (themed.presenter or desk.window.isFullScreen() or desk.window.menuBar().isHidden())
    assert "Not yet" in desk.words
    assert "Copied." not in desk.words
    assert desk.click(desk.reader.contents).panel.width() == 380


def test_a_clicker_steps_the_agent_when_there_is_no_lesson(desk, qtbot):
    desk.window.action("lessons.present").trigger()
    desk.window.action("lessons.forward").trigger()
    qtbot.waitUntil(lambda: desk.play.session.playhead.step == 1)


def test_start_up_imports_nothing_of_the_lesson_engine():
    code = (
        "import sys, banditlab.ui.application;"
        "print([one for one in sys.modules if one.startswith(('banditlab.lessons', 'markdown'))])"
    )
    command = [sys.executable, "-P", "-c", code]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "[]\n"
