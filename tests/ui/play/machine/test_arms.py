from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication

from banditlab.agents.base import Phase

Key = Qt.Key


def test_an_arm_shows_its_last_reward_mean_and_count(play):
    play.pull(0, 1, 0)
    names = [button.accessibleName() for button in play.view.findChildren(QAbstractButton)]
    assert [name for name in names if name.startswith("Arm ")] == [f"Arm {n}" for n in range(1, 11)]
    told = [button.accessibleDescription() for button in play.you.arms.buttons[:3]]
    assert told == [
        "last +0.25, avg −1.00, 2 pulls",
        "last +0.20, avg +0.20, 1 pull",
        "not tried",
    ]
    assert play.you.tally.text() == "3 of 100 pulls    total −1.80"


def test_fast_clicks_lose_no_pull(play, qtbot, themed):
    themed.set_reduced_motion(False)
    arm, screen = play.you.arms.buttons[4], play.window.windowHandle()
    place = arm.mapTo(play.window, arm.rect().center())
    for _ in range(10):
        qtbot.mouseDClick(screen, Qt.MouseButton.LeftButton, pos=place)
        play.press("2")
    assert play.session.game.pulls == (4, 4, 1) * 10
    assert arm.moment < 1
    assert play.playhead.step == 30
    play.until(lambda: arm.moment == 1 and play.playhead.phase is Phase.CHOOSE)


def test_advice_names_an_arm_for_each_agent(play):
    play.start(0, 1, 1, problem={"means": [0, 9, 5]})
    play.click(advice := play.you.advice)
    play.until(lambda: not advice.runner.running)
    assert [heading.text() for heading in advice.headings[:2]] == ["ε-greedy: arm 2", "UCB: arm 3"]
    assert "unbounded" in advice.reasons[1].text()


def test_tab_goes_in_reading_order_and_space_pulls(play):
    play.start(0, problem={"arms": 2}, agents=[{"kind": "ucb"}, {"kind": "moss"}])
    play.view.setFocus()
    stops = []
    for _ in range(6):
        play.press(Key.Key_Tab)
        stops.append(QApplication.focusWidget().accessibleName())
    assert stops == ["Arm 1", "Arm 2", "Advice", "Undo", "Restart", "UCB"]
    play.press(Key.Key_Right, Key.Key_Space)
    assert play.session.shown == 1
    play.you.arms.buttons[1].setFocus()
    play.press(Key.Key_Space)
    assert play.session.game.pulls == (0, 1)


def test_an_arm_has_a_tooltip_only_if_its_face_leaves_something_out(play):
    play.start(0)
    assert not play.you.arms.buttons[0].toolTip()
    assert play.you.arms.buttons[9].toolTip().endswith("Key 0")
