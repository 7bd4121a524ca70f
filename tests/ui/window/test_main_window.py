import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from banditlab.play.setup import Setup
from banditlab.ui.tasks import TaskRunner
from banditlab.ui.view import View
from banditlab.ui.widgets.layouts import Card

from ...students import chat, generated
from .views import Counter


def test_the_real_window_fits_a_small_screen(window):
    for view in window.views:
        window.show_view(view)
        QApplication.processEvents()
        assert window.minimumSizeHint().boundedTo(window.size()) == window.minimumSizeHint()
    assert (window.width(), window.height()) == (1280, 720)


def test_empty_menus_are_hidden_and_quit_stays_last(shell):
    shown = [menu.text() for menu in shell.menuBar().actions() if menu.isVisible()]
    assert shown == ["&File", "&Machine", "&Testbed", "&View", "&Help"]
    assert [row.text() for row in shell.menus.menu("File").actions()][-3:] == [
        "Changed",
        "",
        "Quit",
    ]


def test_a_lecturers_tools_have_a_menu_to_themselves(window):
    teaching = ("class.", "coursework.", "lessons.lecture", "lessons.new-order", "lessons.reload")
    for name, row in window.menus.rows.items():
        assert row.menu.startswith("Teach") == name.startswith(teaching), name


def test_shortcuts_belong_to_their_view_but_f5_works_anywhere(qtbot, shell):
    for key in ("Ctrl+K", "F5", "Ctrl+K"):
        qtbot.keySequence(shell, key)
    assert shell.view(Counter).count == 1
    assert (shell.current.name, shell.switch.current) == ("Note", 1)


def test_the_run_button_needs_its_action(shell, make_window):
    shell.run_button.click()
    assert shell.banner.message.text() == "Running"
    assert make_window([Counter]).run_button.isHidden()


def test_the_side_panel_is_built_on_first_use_beside_the_view(shell):
    toggle = shell.set_side_panel("Lessons", Card)
    assert shell.side_panel is None
    toggle.click()
    assert shell.side_panel.isVisible()
    assert shell.current.isVisible()
    toggle.click()
    assert shell.side_panel.isHidden()


def test_the_menus_keep_like_with_like(window):
    def rows(path):
        return [action.text() for action in window.menus.menu(path).actions()]

    assert rows("Help")[-2:] == ["", "About BanditLab"]
    assert {"Game History as CSV…", "Figure as PNG…"} <= set(rows("File/Export"))
    assert "The textbook" in rows("Testbed/Presets")


def test_export_offers_what_the_view_on_show_has(window):
    for view, offered in zip(window.views, ("Picture as PNG…", "Figure as PNG…"), strict=False):
        window.show_view(view)
        rows = [row.text() for row in window.menus.menu("File/Export").actions() if row.isVisible()]
        assert [row for row in rows if "PNG" in row] == [offered]


def test_the_captions_that_outside_scripts_rely_on_stay(window):
    captions = {f"{row.menu}/{row.text}" for row in window.menus.rows.values()}
    assert {"Testbed/Run Full Testbed", "Lessons/Contents", "Lessons/Presenter Mode"} <= captions


def test_the_full_screen_tick_follows_the_title_bars_button(window):
    tick = window.action("view.full-screen")
    window.showFullScreen()
    assert tick.isChecked()
    window.showNormal()
    assert not tick.isChecked()
    tick.trigger()
    assert window.isFullScreen()


class Slides(View):
    name, has_slides = "Slides", True

    def minimumSizeHint(self):
        return QSize(1000, 400)


@pytest.mark.parametrize("panel_first", [True, False])
def test_the_side_panel_and_slides_never_widen_the_window_together(make_window, panel_first):
    shell, panel = make_window([Counter, Slides]), Card()
    panel.setMinimumWidth(400)
    toggle = shell.set_side_panel("Lessons", lambda: panel)
    steps = [toggle.click, shell.action("view.2").trigger]
    for step in steps if panel_first else reversed(steps):
        step()
        QApplication.processEvents()
    assert (panel.isVisible(), shell.view(Slides).isVisible()) == (not panel_first, panel_first)
    assert shell.width() == 1280


def test_the_lessons_and_the_class_take_turns_on_a_small_projector(window, qtbot):
    window.action("lessons.present").trigger()
    window.set_full_screen(False)
    window.resize(1024, 768)
    QApplication.clipboard().setText(chat(generated(Setup(budget=9), 3)))
    for name in ("class.paste", "lessons.switch", "class.show"):
        window.action(name).trigger()
        qtbot.waitUntil(lambda: not any(one.running for one in window.findChildren(TaskRunner)))
        for _ in range(10):  # a request for a new layout climbs one widget at a time
            QApplication.processEvents()
        assert window.width() == 1024, name
