"""Going through a text or a paper without drawing it, which needs no Qt."""

from pathlib import Path

from ..players import Colours
from ..plot import Plot
from ..testbed.results import Result
from ..testbed.study import StudyResult
from ..text.typeset import formula_svg
from .format.folder import read_picture


class DryRun:
    """It meets every mistake that drawing would. What it `typeset`s is then drawn at once."""

    def __init__(self, folder: Path = Path(), *, typeset: bool = False) -> None:
        self.folder, self._typeset = folder, typeset
        self.results: list[tuple[Result | StudyResult, Colours]] = []

    def formula(self, latex: str, display: bool) -> str:
        if self._typeset:
            formula_svg(latex, inline=not display)
        return ""

    def picture(self, name: str, description: str) -> str:
        read_picture(self.folder, name)
        return ""

    def chart(self, chart: Plot) -> str:
        return ""

    def result(self, result: Result | StudyResult, colours: Colours) -> str:
        self.results.append((result, colours))
        return ""
