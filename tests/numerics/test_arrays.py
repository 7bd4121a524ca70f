import numpy as np
import pytest

from banditlab.numerics.arrays import flagged_arm


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("runs", [3, 200, 204, 205])
@pytest.mark.parametrize("arms", [2, 23, 24, 300])
def test_a_runs_only_flag_is_found_beside_runs_with_every_arm_flagged(arms, runs, order):
    arm = np.random.default_rng(arms).integers(arms, size=runs)
    flags = np.array(np.arange(arms)[:, None] == arm, order=order)
    flags[:, ::2] = True
    assert np.array_equal(flagged_arm(flags)[1::2], arm[1::2])
