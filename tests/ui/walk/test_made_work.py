"""A clean walk means something only if its account notices a loss."""

import pytest

from banditlab.ui.work import history

from . import made_work


@pytest.mark.parametrize("kind", ["game", "experiment"])
@pytest.mark.parametrize(("kept", "lost", "excused"), [(3, 0, 2), (2, 3, 0)])
def test_only_what_a_full_history_pushes_out_is_excused(
    window, tmp_path, monkeypatch, kind, kept, lost, excused
):
    monkeypatch.setattr(made_work, "MOST_KEPT", 3)
    monkeypatch.setattr(history, "MOST_KEPT", kept)
    made = made_work.MadeWork(window, tmp_path)
    for seed in range(1, 6):
        if kind == "game":
            made.play.session.pull(seed)
        else:
            made.testbed.session.edit(made.testbed.experiment.edit(seed=seed))
        window.action("game.new" if kind == "game" else "testbed.new").trigger()
        made.catch_up()
    assert (len(made.lost()), made.crowded_out) == (lost, excused)
