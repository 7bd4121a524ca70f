"""The beliefs that Thompson sampling may hold, and how often each arm's draw is the highest."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ...numerics.arrays import Reals
from .evidence import rounded
from .subject import Record

_NO_DRAWS = "It takes the best mean, and draws nothing from its beliefs."
_EDGES = np.sin(np.linspace(0, np.pi / 2, 97)) ** 2


class Belief(NamedTuple):
    """A family of definitions: each arm's chance in a record, given the family's parameters."""

    chances: Callable[[Record, Reals], Reals]
    start: tuple[float, ...]
    #: The fitted parameters in words or, for a mistake, its explanation.
    told: Callable[[Reals], str]
    #: How far from 0 the first two parameters may go.
    reach: float = 12
    #: Its chances are only near those of the definition.
    rough: bool = False


def beta(tallies: Callable[[Record], tuple[Reals, Reals]], mistake: str = "") -> Belief:
    """The parameters are ln a and ln b of the prior; two more weigh wins and losses."""
    known: dict[int, Any] = {}

    def chances(record: Record, point: Reals) -> Reals:
        if id(record) not in known:  # few states recur many times
            wins, losses = tallies(record)
            states, where = np.unique((wins + 1j * losses).ravel(), return_inverse=True)
            known[id(record)] = states[:, None], where.reshape(record.arms, -1), record
        states, where, _ = known[id(record)]
        a, b, win, loss = np.exp([*point, 0, 0][:4])
        below = _beta_below(win * states.real + a, loss * states.imag + b)
        mass, middle = np.diff(below), (below[:, 1:] + below[:, :-1]) / 2 + np.float32(1e-7)
        if record.arms == 2:
            first = (mass @ middle.T)[where[0], where[1]]
            return np.stack([first, 1 - first]).clip(0, 1).reshape(record.count.shape).astype(float)
        shares = np.einsum("anx,nx->an", (mass / middle)[where], middle[where].prod(axis=0))
        return np.asarray(shares / shares.sum(axis=0), float).reshape(record.count.shape)

    def told(point: Reals) -> str:
        return mistake or "Beta beliefs, prior ≈ Beta({}, {})".format(*map(_plain, np.exp(point)))

    return Belief(chances, (0, 0), told, 0.75 if mistake else 4.7)


def _beta_below(a: Reals, b: Reals) -> Any:
    """Beta distribution functions at `_EDGES`. Summing densities is quicker, if they are tame."""
    from scipy.special import betainc

    x = np.sin(np.linspace(0, np.pi / 2, 2 * len(_EDGES) - 1)[1::2]) ** 2
    logs = (a - 0.5) * np.log(x) + (b - 0.5) * np.log1p(-x)
    sums = np.cumsum(np.exp(logs - logs.max(axis=1, keepdims=True)), axis=1)
    below = np.pad(sums / sums[:, -1:], ((0, 0), (1, 0))).astype(np.float32)
    steep = np.minimum(a, b)[:, 0] < 0.45
    below[steep] = betainc(a[steep], b[steep], _EDGES)
    return below


def _plain(value: float) -> str:
    """A fitted value, as the round number that it is within the fit's error of."""
    near = min((0.1, 0.25, 0.5, 1, 2, 3, 5, 10), key=lambda x: abs(np.log(x / value)))
    return rounded(near if abs(np.log(near / value)) < 0.16 else value)


def beta_mistakes() -> Iterator[Belief]:
    right = "The belief is Beta(a + successes, b + failures)."
    yield beta(lambda r: (0 * r.total, 0 * r.total), "Rewards have no effect on its choices.")
    yield beta(lambda r: (r.count - r.total, r.total), f"Its parameters are swapped. {right}")
    yield beta(lambda r: (r.total, 0 * r.total), f"Failures are never counted. {right}")
    yield beta(lambda r: (0 * r.total, r.count - r.total), f"Successes are never counted. {right}")
    yield beta(lambda r: (r.total, r.count), f"Every pull counts as a failure. {right}")
    yield _gaussian(
        lambda r, p: ((r.total + 1) / (r.count + 2), 0 * r.count + 1e-6), (0,), _NO_DRAWS
    )


def _highest_normal(mean: Reals, deviation: Reals) -> Reals:
    from scipy.special import ndtr, ndtri

    if len(mean) == 2:
        first = ndtr((mean[0] - mean[1]) / np.sqrt(deviation[0] ** 2 + deviation[1] ** 2 + 1e-18))
        return np.stack([first, 1 - first])
    edges = ndtr(np.linspace(-4.2, 4.2, 29))
    draws = mean[..., None] + deviation[..., None] * ndtri((edges[1:] + edges[:-1]) / 2)
    shares = np.empty(mean.shape)
    for arm, own in enumerate(draws):
        others = np.arange(len(mean)) != arm
        below = ndtr((own - mean[others, ..., None]) / (deviation[others, ..., None] + 1e-9))
        shares[arm] = below.prod(axis=0) @ np.diff(edges)
    return np.asarray(shares / shares.sum(axis=0))


def _gaussian(
    belief: Callable[[Record, Reals], tuple[Reals, Reals]], start: tuple[float, ...], told: Any
) -> Belief:
    def chances(record: Record, point: Reals) -> Reals:
        mean, deviation = belief(record, point)
        if len(point) > len(start):  # one more parameter changes the rate at which it narrows
            deviation = deviation * (record.count + 1) ** (-point[-1] / 2)
        return _highest_normal(mean, deviation)

    return Belief(chances, start, told if callable(told) else lambda _: told)


def _conjugate(record: Record, point: Reals) -> tuple[Reals, Reals]:
    """The parameters are ln σ, ln σ₀ and μ₀."""
    weight = np.exp(2 * (point[0] - point[1]))
    n = record.count + weight
    return (record.total + weight * point[2]) / n, np.exp(point[0]) / np.sqrt(n)


def _around_average(record: Record, point: Reals) -> tuple[Reals, Reals]:
    mean = np.where(record.count > 0, record.average, point[1])
    return mean, np.exp(point[0]) / np.sqrt(record.count + 1)


def _learning_noise(record: Record, point: Reals) -> tuple[Reals, Reals]:
    """Normal-gamma beliefs, with a normal of a like width in place of Student's t."""
    weight, prior = np.exp(point[1]), np.exp(np.clip(point[3], -3, 2))
    n = record.count + weight
    mean = (record.total + weight * point[2]) / n
    squares = record.squares + weight * point[2] ** 2 - n * mean**2
    freedom = record.count + prior
    variance = (prior * np.exp(2 * point[0]) + np.maximum(squares, 0)) / freedom / n
    return mean, np.sqrt(variance * (1 + 1 / np.maximum(freedom, 1)))


def gaussians() -> Iterator[Belief]:
    def conjugate(point: Reals) -> str:
        noise, spread = map(_plain, np.exp(point[:2]))
        mean = rounded(round(point[2], 1) + 0)
        prior = f"prior ≈ {mean} ± {spread}" if point[1] < 2.5 else "a vague prior"
        return f"Gaussian beliefs, {prior}, noise ≈ {noise}"

    def around(point: Reals) -> str:
        return f"Gaussian draws around the sample average, {_plain(np.exp(point[0]))}/√(N + 1) wide"

    yield _gaussian(_conjugate, (0, 0, 0), conjugate)
    yield _gaussian(_around_average, (0, 0), around)
    estimated = "Gaussian beliefs and an estimated noise"
    yield _gaussian(_learning_noise, (0, 0, 0, 0.7), estimated)._replace(rough=True)


def gaussian_mistakes() -> Iterator[Belief]:
    def widths(change: Callable[[Reals], Reals], told: str) -> Iterator[Belief]:
        for family, start in ((_conjugate, (0, 0, 0)), (_around_average, (0, 0))):

            def belief(record: Record, point: Reals, family: Any = family) -> tuple[Reals, Reals]:
                mean, deviation = family(record, point)
                return mean, change(deviation)

            yield _gaussian(belief, start, told)

    wanted = "A normal draw takes the standard deviation: the root of the variance."
    shared = "One random number serves all arms. Each arm needs a draw of its own."
    yield from widths(lambda d: d**2, f"It draws with the variance as the width. {wanted}")
    yield from widths(lambda d: d**-2.0, f"It draws with the precision as the width. {wanted}")
    yield from widths(lambda d: 0 * d + 1e-6, _NO_DRAWS)
    yield from widths(lambda d: 0 * d + d[:, :1], "Its beliefs never narrow.")
    yield from widths(lambda d: (d - d[::-1]) / 2**0.5, shared)
