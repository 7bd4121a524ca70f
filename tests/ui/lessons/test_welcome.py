import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from banditlab.lessons.course import lesson_paths
from banditlab.ui.lessons.feature import Lessons
from banditlab.ui.lessons.welcome import welcome


@pytest.mark.parametrize("way", ["pull", "step", "layout", "view"])
def test_the_welcome_leaves_once_the_student_has_begun(make_desk, way):
    desk = make_desk()
    welcome(desk.window)
    session = desk.play.session
    session.show_agent(1)
    desk.play.you.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
    assert desk.window.banner.isVisible()
    {
        "pull": lambda: session.pull(0),
        "step": desk.play.agents.transport.step.click,
        "layout": desk.play.bar.layouts.buttons[0].click,
        "view": lambda: desk.window.show_view(desk.testbed),
    }[way]()
    desk.qtbot.waitUntil(desk.window.banner.isHidden)
    desk.window.banner.say("Saved.")
    desk.window.show_view(desk.play)
    assert desk.window.banner.isVisible()


def test_the_welcome_never_moves_the_arms_under_the_pointer(make_desk):
    desk = make_desk()
    welcome(desk.window)
    you = desk.play.you
    you.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    for arm in range(3):
        desk.play.session.pull(arm)
    assert desk.window.banner.isVisible()
    QApplication.sendEvent(you, QEvent(QEvent.Type.Leave))
    assert desk.window.banner.isHidden()


def test_the_first_start_alone_makes_three_offers(make_desk):
    desk = make_desk()
    welcome(desk.window)
    play, watch, course = desk.window.banner.offers
    assert QApplication.activeModalWidget() is None
    watch.click()
    assert (desk.play.session.layout, desk.play.session.playhead.step) == ("agent", 1)
    play.click()
    assert desk.play.session.layout == "you"
    course.click()
    assert desk.reading.lesson.path == lesson_paths()[0]
    welcome((second := make_desk()).window)
    assert not second.window.banner.isVisible()


@pytest.mark.parametrize("pulls", [0, 1])
def test_a_quit_in_a_lesson_is_met_with_an_offer_to_continue_it(make_desk, pulls):
    desk = make_desk()
    welcome(desk.window)
    for arm in range(pulls):
        desk.play.session.pull(arm)
    desk.window.findChild(Lessons).open(lesson_paths()[2])
    desk.window.findChild(Lessons).panel.reader.session.turn_to(1)
    desk.window.close()
    welcome((again := make_desk()).window)
    assert len(again.window.banner.offers) == 1 + pulls
    again.window.banner.offers[-1].click()
    assert (again.reading.lesson.path, again.reading.index) == (lesson_paths()[2], 1)
    again.window.action("lessons.contents").trigger()
    again.window.close()
    welcome((third := make_desk()).window)
    assert "Continue the lesson" not in [offer.text() for offer in third.window.banner.offers]
