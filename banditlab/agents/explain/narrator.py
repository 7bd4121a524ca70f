"""What every narrator provides: the pictures and words for an agent’s recorded steps."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ...numerics.arrays import Reals
from ...text.words import Words, brief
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

    def only_if(self, runs: object) -> "Line":
        return self if runs else Line(self.text, None)


class Lines(NamedTuple):
    """The usual lines of pseudocode for one step. `of` names a table of the state."""

    step: Step
    words: Words

    def choice(self, text: str) -> Line:
        return Line(text, Phase.CHOOSE, self.words.arm(self.step.chosen))

    def argmax(self, scoring: str, of: str, choice: str) -> list[Line]:
        """One that fills the table, and a `choice` with a place for argmax or argmin."""
        best = f"{self.words.highest} {self.words.number(self.step.held(of))}"
        return [Line(scoring, Phase.SCORE, best), self.choice(choice.format(self.words.argmax))]

    def reward(self, arm: str = "A") -> Line:
        step, words = self
        text = f"r ← {words.reward_noun} of {arm}"
        if step.agent.full_feedback:
            text = f"r(a) ← {words.reward_noun} of every {words.arm_noun}"
        return Line(text, Phase.REWARD, words.value(step.reward))

    def number(self, text: str, of: str = "count") -> Line:
        return Line(text, Phase.UPDATE, brief(self.step.learnt(of)))

    def value(self, text: str, of: str = "estimate") -> Line:
        """Like `number`, in the units of rewards."""
        return Line(text, Phase.UPDATE, self.words.value(self.step.learnt(of)))

    def average(self, step_size: float | None = None) -> list[Line]:
        """From the reward to the new estimate."""
        rule = "(r − Q(A)) / N(A)" if step_size is None else "α·(r − Q(A))"
        return [self.reward(), self.number("N(A) ← N(A) + 1"), self.value(f"Q(A) ← Q(A) + {rule}")]


class Narrator(ABC):
    """It reads only what was recorded, so it knows nothing of how a learner holds its numbers."""

    #: What the first phase of a step is called, and what the agent does in it.
    scoring, first_deed = "Score", "scores the {arm}s"

    def first_phase(self, state: State | None) -> str:
        """`scoring`, for an agent that starts in this state."""
        return self.scoring

    def deed(self, decision: Decision, phase: Phase, words: Words) -> str:
        """What the agent does before and at its choice, to follow its name in a headline."""
        if phase is Phase.SCORE:
            return self.first_deed.format(arm=words.arm_noun)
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
