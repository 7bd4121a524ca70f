from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from banditlab.agents.base import Phase
from banditlab.ui.play.machine.arm_keys import NUMBER_ROW

FRENCH = "&é\"'(-è_çà"


def press(widget, place, text, modifiers=Qt.KeyboardModifier.NoModifier):
    code = NUMBER_ROW[place]
    event = QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), modifiers, code, code, 0, text)
    QApplication.sendEvent(widget, event)


Key = Qt.Key


def test_the_french_number_row_pulls_arms_1_to_10(play):
    for place, text in enumerate(FRENCH):
        press(play.you.arms.buttons[0], place, text)
    assert play.session.game.pulls == tuple(range(10))


def test_a_symbol_that_is_typed_on_purpose_pulls_nothing(play):
    press(play.view, 6, "&", Qt.KeyboardModifier.ShiftModifier)
    press(play.view.bar.machine.seed, 5, "-")
    play.view.hide()
    press(play.window, 0, "&")
    assert play.session.game.pulls == ()


def test_keys_pull_all_twenty_arms_and_move_the_agents(play):
    play.start(problem={"arms": 20})
    play.press(*"1234567890qwertyuiop")
    assert play.session.game.pulls == tuple(range(20))
    play.press("l", Key.Key_Right, "j", ",", ",", ".", "n", "c")
    assert (play.playhead.step, play.playhead.phase) == (20, Phase.REWARD)
    assert (play.session.shown, play.agents.code_toggle.isChecked()) == (1, True)
    play.press(Key.Key_Space)
    assert play.playhead.playing
    play.press("k")
    assert not play.playhead.playing
