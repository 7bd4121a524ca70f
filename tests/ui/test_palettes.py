import itertools

import numpy as np

from banditlab.players import ALIKE
from banditlab.ui.palettes import DARK, LIGHT

#: Björn Ottosson's Oklab, in which equal distances look about equally different.
TO_CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
TO_OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def oklab(name):
    shares = np.array(list(bytes.fromhex(name[1:]))) / 255
    light = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return TO_OKLAB @ np.cbrt(TO_CONES @ light)


def test_the_colours_that_are_kept_apart_are_those_that_look_alike():
    close = {
        frozenset((one, other))
        for palette in (LIGHT, DARK)
        for (one, a), (other, b) in itertools.combinations(enumerate(palette.agents, 1), 2)
        if np.linalg.norm(oklab(a) - oklab(b)) < 0.13
    }
    assert close == set(map(frozenset, ALIKE))
