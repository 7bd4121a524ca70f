import numpy as np
import pytest
from scipy import stats

from banditlab.testbed.counting.statistics import interval_factor, percentiles


@pytest.mark.parametrize("runs", [2, 30, 199, 200, 2000])
def test_bands_use_students_t(runs):
    assert interval_factor(runs) == pytest.approx(stats.t.ppf(0.975, runs - 1), abs=1e-4)


@pytest.mark.parametrize("runs", [1, 2, 3, 11, 499, 500, 501, 2000])
def test_percentiles_are_numpys(runs):
    rows = np.random.default_rng(runs).normal(size=(4, runs))
    rows[0], rows[1] = 7, rows[1].round()
    assert pytest.approx(np.percentile(rows, (10, 90), axis=1)) == percentiles(rows.copy()).T
