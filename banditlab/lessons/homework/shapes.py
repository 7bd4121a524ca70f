"""Whether a sketch has the shape of the real curve, whatever its level and size.

Heights are shares of the vertical axis, at even distances along the horizontal one.
"""

from collections.abc import Iterator

import numpy as np

from ...numerics.arrays import Reals

#: A sketch is this many heights.
SKETCH_POINTS = 41
FLAT, RISING_LINE, FALLING_LINE = "is flat", "rises in a straight line", "falls in a straight line"
_X = np.linspace(0, 1, SKETCH_POINTS)
_SLOWING = (
    _X**0.5,
    *(np.log1p(rate * _X) for rate in (30, 1000)),
    *(-np.exp(-rate * _X) for rate in (4, 12, 40)),
)
_QUICKENING = (_X**2, _X**4)
_HUMPS = tuple(
    np.exp(-(((_X - at) / wide) ** 2)) for at in (0.3, 0.4, 0.5, 0.6, 0.7) for wide in (0.2, 0.5)
) + tuple(-((_X - at) ** 2) for at in (0.4, 0.6))
#: Examples of each shape, under the words that follow "Your curve".
SHAPES: dict[str, tuple[Reals, ...]] = {
    RISING_LINE: (_X,),
    FALLING_LINE: (-_X,),
    "rises ever more slowly": _SLOWING,
    "falls ever more slowly": tuple(-y for y in _SLOWING),
    "rises ever faster": _QUICKENING,
    "falls ever faster": tuple(-y for y in _QUICKENING),
    "rises and then falls": _HUMPS,
    "falls and then rises": tuple(-y for y in _HUMPS),
}
#: The least correlation at which the real curve counts as straight, or as of another shape.
_STRAIGHT, _ALIKE = 0.995, 0.9
#: A curve that strays no more than this from its mean is flat; a hand may stray twice as far.
_STILL = 0.02
#: The share of the real curve's bend that a sketch must have.
_LEAST_BEND = 0.5


def wrong_shape(sketch: Reals, real: Reals) -> str:
    """What the sketch does and the real curve does not, or nothing."""
    if real.std() <= _STILL:
        return "" if sketch.std() <= 2 * _STILL else _nearest(sketch)[0]
    shape, likeness = _nearest(sketch)
    if sketch.std() * max(likeness, _likeness(sketch, real)) < real.std() / 3:
        return FLAT if sketch.std() <= _STILL else "changes too little"
    if likeness > _likeness(sketch, real) and shape != shape_of(real):
        return shape
    mine, true = _last_rise(sketch), _last_rise(real)
    if abs(mine - true) > 0.07 + abs(true) * 0.6:
        return _ending(mine, true)
    return "bends too little" if _lacks_the_bend(sketch, real) else ""


def _lacks_the_bend(sketch: Reals, real: Reals) -> bool:
    """A shaky line may by chance be likest to a gentle curve, but has little of the real bend."""
    if not 0.5 < abs(_likeness(real, _X)) < 0.97 or abs(_likeness(sketch, _X)) < 0.7:
        return False
    (slope, _), (true_slope, level) = (np.polyfit(_X, y, 1) for y in (sketch, real))
    bend = real - level - true_slope * _X
    return bool(sketch @ bend < _LEAST_BEND * min(abs(slope / true_slope), 1) * (bend @ bend))


def _ending(rise: float, true: float) -> str:
    if rise * true > 0 and abs(true) >= 0.06:
        return f"ends too {'steeply' if abs(rise) > abs(true) else 'gently'}"
    if abs(rise) < 0.06:
        return "levels off"
    return f"is still {'rising' if rise > 0 else 'falling'} at the end"


def shape_of(real: Reals) -> str:
    """Empty for a curve that is like none of the shapes."""
    shape, likeness = _nearest(real)
    least = _STRAIGHT if shape in (RISING_LINE, FALLING_LINE) else _ALIKE
    return shape if likeness >= least else ""


def impostors(real: Reals) -> Iterator[tuple[str, Reals]]:
    """Curves of plainly another shape, each laid as close to the real one as it can be."""
    level = np.full(SKETCH_POINTS, real.mean())
    if np.ptp(real) == 0 or _nearest(real)[1] < _ALIKE:
        return  # it has no plain shape to be mistaken about
    yield FLAT, level
    for shape, examples in SHAPES.items():
        for y in examples:
            if shape != _nearest(real)[0] and 0 < (likeness := _likeness(y, real)) < 0.97:
                yield shape, level + likeness * real.std() * (y - y.mean()) / y.std()


def _nearest(curve: Reals) -> tuple[str, float]:
    fits = ((shape, _likeness(curve, y)) for shape, examples in SHAPES.items() for y in examples)
    return max(fits, key=lambda fit: fit[1])


def _likeness(one: Reals, other: Reals) -> float:
    spread = one.std() * other.std()
    return float(np.mean((one - one.mean()) * other) / spread) if spread > 1e-12 else 0.0


def _last_rise(curve: Reals) -> float:
    """Over the last third, by the line that fits it best."""
    last = _X >= 2 / 3
    return float(np.polyfit(_X[last], curve[last], 1)[0]) / 3
