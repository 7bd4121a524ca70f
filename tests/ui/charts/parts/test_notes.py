from banditlab.plot import PLAIN, TRUTH
from banditlab.ui.charts.parts.notes import words_colour


def test_the_truths_name_takes_no_agents_colour(themed):
    assert [words_colour(TRUTH), words_colour(PLAIN)] == ["ink", "muted"]
    assert words_colour(2) == themed.player_text(2)
