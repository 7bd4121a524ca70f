"""Each arm's share of the pulls over time: for each agent a row of bands that add up to 100 %."""

import numpy as np

from banditlab.numerics.arrays import Reals
from banditlab.plot import Axis, Note, Patch, Plot, Spot, Tag
from banditlab.testbed.counting.arm_pulls import MOST_FOLLOWED, ArmPulls
from banditlab.text.words import percent

from ..view_state import ViewState

TITLE = "Each arm’s share of the pulls"
MOST_BANDS = 20
#: The part of a row that its bands fill, and the times at which they can be read off.
_FILL, _READINGS = 0.86, 10
_SHADES = (0.55, 0.2, 0.4, 0.12)


def shares(scene: ViewState) -> Plot:
    experiment, display = scene.experiment, scene.experiment.display
    if experiment.problem.arms > MOST_FOLLOWED:
        return Plot.blank(TITLE, f"Shares are kept for up to {MOST_FOLLOWED} arms.")
    found = {place: agent.pulls for place, agent in scene.agents.items() if agent.pulls}
    x = Axis("Step", 1, max(2, experiment.steps), log=display.log_steps, whole=True)
    patches, notes, spots, tags, ticks = [], [], [], [], []
    for base, (place, pulls) in enumerate(reversed(found.items())):
        names, parts = _bands(pulls, so_far=display.running_average)
        steps, player = pulls.steps.astype(float), scene.players[place]
        if experiment.steps == 1:
            steps, parts = np.array([1.0, 2.0]), parts.repeat(2, axis=1)
        edges = base + _FILL * np.vstack([np.zeros(len(steps)), parts.cumsum(axis=0)])
        along = np.log(steps) / np.log(x.high) if x.log else (steps - 1) / (x.high - 1)
        for band, name in enumerate(names):
            shade = _SHADES[band % len(_SHADES)]
            patches.append(Patch.between(player, steps, edges[band], edges[band + 1], shade))
            # Its name goes where it is thickest, clear of both ends.
            at = int((parts[band] * (along > 0.15) * (along < 0.88)).argmax())
            if thickness := parts[band, at] * (0.15 < along[at] < 0.88):
                middle = edges[band : band + 2, at].mean()
                notes.append(Note(steps[at], middle, name, x.high, _FILL * thickness))
        for part in np.array_split(np.arange(len(steps)), min(_READINGS, len(steps))):
            at = part[-1]
            largest = (-parts[:, at]).argsort(kind="stable")[:5]
            told = "\n".join(f"{names[band]}: {percent(parts[band, at])}" for band in largest)
            text = f"{scene.tags[place]}, step {steps[at]:.0f}\n{told}"
            spots.append(Spot(steps[max(0, part[0] - 1)], steps[at], base, base + _FILL, text))
        tags.append(Tag(scene.tags[place], player, base + _FILL / 2))
        marks = [0.0] * (not base) + [0.5] * (len(found) <= 3) + [1]
        ticks += [(base + _FILL * share, percent(share)) for share in marks]
    y = Axis("Share of pulls", 0, max(1, len(found)) - 0.9 + _FILL, ticks=tuple(ticks))
    title = TITLE + " so far" * display.running_average
    return Plot(title, x, y, (), tuple(patches), tuple(notes), tuple(spots), tuple(tags))


def _bands(pulls: ArmPulls, *, so_far: bool) -> tuple[list[str], Reals]:
    """The most pulled arms in their order, and then all the others as one."""
    parts = pulls.shares_so_far if so_far else pulls.shares
    if len(parts) <= MOST_BANDS:
        return list(pulls.names), parts
    kept = np.sort((-pulls.counts[:, -1]).argsort(kind="stable")[: MOST_BANDS - 1])
    names, rest = pulls.names, np.delete(parts, kept, axis=0).sum(axis=0)
    others = f"The other {len(parts) - len(kept)}"
    return [*(names[arm] for arm in kept), others], np.vstack([parts[kept], rest])
