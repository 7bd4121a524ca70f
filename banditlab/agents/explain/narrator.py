"""What every narrator provides: the pictures and words for an agent’s recorded steps."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ...numerics.arrays import Reals
from ...text.words import Words
from ..base import Decision, Phase, State, Step
from .fits import Fits
from .pictures import Picture


class Explanation(NamedTuple):
    """The reason, in the present tense, and a LaTeX formula with this step's numbers."""

    sentence: str
    formula: str


class Line(NamedTuple):
    """A line of pseudocode, the phase that runs it (None if skipped) and its value this step."""

    text: str
    phase: Phase | None
    value: str = ""


class Narrator(ABC):
    """It reads only what was recorded, so it knows nothing of how a learner holds its numbers."""

    #: What the first phase of a step is called.
    scoring = "Score"

    def first_phase(self, state: State | None) -> str:
        """`scoring`, for an agent that starts in this state."""
        return self.scoring

    def deed(self, decision: Decision, phase: Phase, words: Words) -> str:
        """What the agent does before and at its choice, to follow its name in a headline."""
        if phase is Phase.SCORE:
            return f"{self.scoring.lower()}s the {words.arm_noun}s"
        return f"chooses {words.arm(decision.chosen)}"

    def takes_the_best(self, decision: Decision) -> bool:
        """Whether the arm is chosen for the best value in the picture, not by a plan or a wheel."""
        return True

    def fits(self, state: State) -> Fits | None:
        """What it believes at every value of a context with one feature."""
        return None

    @abstractmethod
    def picture(self, state: State) -> Picture: ...

    @abstractmethod
    def chances(self, decision: Decision) -> Reals:
        """The probability that each arm had of being chosen, before any dice were thrown."""

    @abstractmethod
    def explain_scores(self, decision: Decision, words: Words) -> Explanation: ...

    @abstractmethod
    def explain_choice(self, decision: Decision, words: Words) -> Explanation: ...

    @abstractmethod
    def explain_update(self, step: Step, words: Words) -> Explanation: ...

    @abstractmethod
    def pseudocode(self, step: Step, words: Words) -> list[Line]: ...
