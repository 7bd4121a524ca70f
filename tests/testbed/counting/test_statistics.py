import pytest
from scipy import stats

from banditlab.testbed.counting.statistics import interval_factor


@pytest.mark.parametrize("runs", [2, 30, 199, 200, 2000])
def test_bands_use_students_t(runs):
    assert interval_factor(runs) == pytest.approx(stats.t.ppf(0.975, runs - 1), abs=1e-4)
