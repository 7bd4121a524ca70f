def test_the_story_menu_ticks_the_story_being_told(play):
    assert play.view.bar.stories["slots", False].isChecked()
    play.start(story="routes")
    assert play.view.bar.stories["routes", False].isChecked()
    play.tell("trial")
    assert play.view.setup.tale.title == "Clinical trial"
