"""Is the difference real? Two agents meet the same problems and luck, so their runs pair up."""

from dataclasses import dataclass

from ..text.words import counted, decimals_for, percent, written
from .counting.statistics import Figure, interval_factor
from .results import AgentResult


@dataclass(frozen=True)
class Comparison:
    """The first agent's final regret minus the second's, run by run."""

    first: str
    second: str
    runs: int
    difference: Figure
    #: The shares of runs in which the first had less regret, and more.
    won: float
    lost: float

    @property
    def interval(self) -> tuple[float, float]:
        """The 95 % confidence interval of the mean difference (paired t); NaN for one run."""
        mean, error = self.difference
        half_width = interval_factor(self.runs) * error
        return mean - half_width, mean + half_width

    @property
    def real(self) -> bool:
        low, high = self.interval
        return low > 0 or high < 0

    @property
    def words(self) -> str:
        if not self.won and not self.lost:
            return f"They had the same regret in every run ({counted(self.runs, 'run')})."
        if self.difference.mean > 0:
            other = Figure(-self.difference.mean, self.difference.error)
            return Comparison(self.second, self.first, self.runs, other, self.lost, self.won).words
        decimals = decimals_for(self.difference.error or abs(self.difference.mean) / 100)
        lead = f"{self.first} had {written(-self.difference.mean, decimals)} less regret"
        if self.runs == 1:
            return f"One run cannot tell. {lead}, which may be luck."
        least, most = (written(-end, decimals) for end in reversed(self.interval))
        tied = 1 - self.won - self.lost
        ties = f" and tied {percent(tied)}" if tied * self.runs > 0.5 else ""
        won = "Yet it won only" if self.won < self.lost and self.real else "It won"
        return (
            f"{'Yes.' if self.real else 'It may be luck.'} {lead} on average "
            f"(95 % interval: {least} to {most}). {won} {percent(self.won)}{ties} of the runs."
        )


def compare(first: AgentResult, second: AgentResult) -> Comparison:
    """Both must cover the same runs and steps of one experiment."""
    mine, theirs = first.per_run["regret"], second.per_run["regret"]
    difference = mine - theirs
    difference[abs(difference) <= 1e-9 * abs(mine)] = 0  # the same gaps, summed in another order
    won, lost = float((difference < 0).mean()), float((difference > 0).mean())
    return Comparison(first.label, second.label, first.runs, Figure.of(difference), won, lost)
