"""The child that plays parts, and its news on the way back. Each step's curves cross only once."""

import time
from collections import defaultdict
from dataclasses import replace

import numpy as np

from ...numerics.arrays import Reals
from ...processes.line import Line
from ..counting.statistics import Curve
from ..results import AgentResult
from .parts import News, Part

#: Sending is also how a child learns that BanditLab is gone.
_LONGEST_SILENCE = 0.05


def main() -> None:
    line = Line()
    while True:
        line.send("free")
        (part,) = line.receive()
        sent, sent_at = 0, time.monotonic()
        for steps, results in part.play():
            if results and part.labels:
                results = {place: _since(sent, result) for place, result in results.items()}
                sent = steps
            if results or time.monotonic() - sent_at > _LONGEST_SILENCE:
                line.send("news", (steps, results))
                sent_at = time.monotonic()


def _since(step: int, result: AgentResult) -> AgentResult:
    return replace(result, curves={name: curve[step:] for name, curve in result.curves.items()})


class Receiver:
    """Puts one part's curves together again. As in a `Tally`, its results share its arrays."""

    def __init__(self, part: Part) -> None:
        self._part = part
        #: By place and measure: a row for the means, and one for the scatter.
        self._arrays = defaultdict[object, Reals](lambda: np.empty((2, part.experiment.steps)))

    def whole(self, news: News) -> News:
        steps, results = news
        if not self._part.labels or self._part.runs.start:
            return news
        return steps, {place: self._extended(place, steps, new) for place, new in results.items()}

    def _extended(self, place: int, steps: int, new: AgentResult) -> AgentResult:
        curves = {}
        for measure, curve in new.curves.items():
            mean, scatter = self._arrays[place, measure][:, :steps]
            since = steps - len(curve.mean)
            mean[since:], scatter[since:] = curve.mean, curve.scatter
            curves[measure] = Curve(curve.runs, mean, scatter)
        return replace(new, curves=curves)
