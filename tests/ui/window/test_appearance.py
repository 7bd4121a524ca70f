def test_the_look_is_remembered(shell, make_window, themed):
    shell.action("theme.dark").trigger()
    shell.action("view.still").trigger()
    themed.mode, themed.reduced_motion = "system", False
    assert make_window([]).action("theme.dark").isChecked()
    assert themed.dark
    assert themed.reduced_motion
