import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import QApplication

from banditlab.problems import PROBLEMS
from banditlab.ui.widgets.banner import Banner
from banditlab.ui.widgets.buttons import Segmented
from banditlab.ui.widgets.controls import ComboBox, FamilyChooser
from banditlab.ui.widgets.labels import plain_tooltip


def test_segments_report_only_the_users_choice(qtbot, themed):
    control, heard = Segmented("Show", ["One", "Two", "Three"]), []
    control.chosen.connect(heard.append)
    control.set_current(1)
    control.buttons[2].click()
    assert (heard, control.current) == ([2], 2)


def test_taking_an_offer_hides_the_banner(qtbot, themed):
    banner, taken = Banner(), []
    qtbot.addWidget(banner)
    banner.say("Old", {"Old offer": print})
    banner.say("<b>New</b>", {"Yes": lambda: taken.append("yes")})
    assert banner.isVisible()
    assert banner.message.textFormat() == Qt.TextFormat.PlainText
    (offer,) = banner.offers
    offer.click()
    assert taken == ["yes"]
    assert banner.isHidden()


def test_tooltips_keep_markup_as_text(qapp):
    text = "<b>a</b> & b"
    assert QTextDocumentFragment.fromHtml(plain_tooltip(text)).toPlainText() == text


def test_the_wheel_passes_a_combo_box_by(qtbot, themed):
    qtbot.addWidget(box := ComboBox("Fruit", print))
    box.offer({"a": "Apple", "b": "Banana"}, "a")
    down = QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(QPointF(5, 5), QPointF(5, 5), *down, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(box, wheel)
    assert (box.value, wheel.isAccepted()) == ("a", False)


@pytest.mark.parametrize(
    ("old", "new", "arms"),
    [("gaussian", "bernoulli", 4), ("gaussian", "adversarial", 2), ("adversarial", "gaussian", 10)],
)
def test_another_family_keeps_the_arms_unless_it_has_its_own(qtbot, themed, old, new, arms):
    chosen = []
    qtbot.addWidget(box := FamilyChooser(chosen.append))
    box.show_problem(PROBLEMS[old](arms=4) if old == "gaussian" else PROBLEMS[old]())
    for family in (old, new):
        box.setCurrentIndex(index := list(PROBLEMS).index(family))
        box.activated.emit(index)
    assert [(problem.rewards, problem.arms) for problem in chosen] == [(new, arms)]
