from banditlab.ui.charts.painting import upright_title
from banditlab.ui.charts.parts.axes import uncrowded
from banditlab.ui.charts.parts.labels import spread
from banditlab.ui.charts.scale import Scale


def test_labels_are_moved_apart_within_the_room():
    assert spread([50, 52, 99], [10, 10, 10], 0, 100) == [41, 51, 90]


def test_crowded_ticks_are_thinned_and_long_titles_shortened(themed):
    ticks = tuple((place, "1/128") for place in range(5))
    assert uncrowded(ticks, Scale(0, 4, 0, 240)) == ticks
    assert uncrowded(ticks, Scale(0, 4, 0, 100)) == ticks[::2]
    name = "Regret against the best fixed arm"
    found = [upright_title(name, height) for height in (400, 180, 100)]
    assert found == [(name, 1), (name, 2), ("Regret", 1)]
