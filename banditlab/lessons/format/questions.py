"""Questions as a lesson file declares them."""

from typing import Any, ClassVar, Self

from pydantic import model_validator

from ...errors import InputError
from ...settings import FieldError, Settings, choose_class, field_name, parameter
from ...text.words import counted

CHOICE_LETTERS = "abcdefgh"
MOST_CHOICES = len(CHOICE_LETTERS)
LONGEST_WRITTEN_ANSWER = 10_000


def _text(title: str, description: str, default: str = "") -> Any:
    return parameter(default, title, description)


def _need(settings: Settings, *names: str) -> None:
    for name in names:
        if not getattr(settings, name).strip():
            raise FieldError((name,), "is missing")


class Question(Settings):
    kind: ClassVar[str]
    #: The keys that hold expressions.
    expressions: ClassVar[tuple[str, ...]] = ()

    id: str = _text("Id", "Keeps answers with the question however it is reworded.")
    ask: str = _text("Question", "What is asked.")
    predict: bool = parameter(
        False, "Prediction", "It is answered once, and holds back the run and the rest of the page."
    )
    scored: bool = parameter(True, "Scored", "It counts in the report, unless it is a prediction.")
    hint: str = _text("Hint", "Shown after a wrong answer that has no hint of its own.")
    solution: str = _text("Solution", "The worked solution.")
    points: float | None = parameter(
        None,
        "Points",
        "What it is worth in an assignment.",
        minimum=0,
        maximum=1000,
        automatic="1 if it is scored",
    )
    withheld: bool = parameter(
        False, "Withheld", "Its answer has been taken out: this is an assignment’s students’ copy."
    )

    @model_validator(mode="after")
    def _check_asked(self) -> Self:
        _need(self, "ask", *(() if self.withheld else self.expressions[:1]))
        return self

    @property
    def counts(self) -> bool:
        return self.scored and not self.predict

    @property
    def worth(self) -> float:
        return float(self.scored and not self.predict) if self.points is None else self.points

    @property
    def heading(self) -> str:
        return "Prediction" if self.predict else "Question" if self.scored else "Practice"


class Option(Settings):
    id: str = _text("Id", "Keeps answers with the choice however it is reworded.")
    text: str = _text("Text", "The choice.")
    right: str = _text("Right", "true, or an expression that says whether it is.", "false")
    hint: str = _text("Hint", "Shown to whoever picks it wrongly.")

    @model_validator(mode="after")
    def _check_text(self) -> Self:
        _need(self, "text")
        return self


class ChoiceQuestion(Question):
    kind = "choice"
    choices: tuple[Option, ...] = ()

    @model_validator(mode="after")
    def _check_choices(self) -> Self:
        if not 2 <= len(self.choices) <= MOST_CHOICES:
            raise FieldError(("choices",), f"list from 2 to {MOST_CHOICES} [[choices]]")
        ids = [choice.id for choice in self.choices]
        for at, name in enumerate(ids):
            if name and name in ids[:at]:
                raise FieldError(("choices", at, "id"), "an earlier choice has this id too")
        return self


class LikelyMistake(Settings):
    """A likely wrong answer, and what to say about it."""

    answer: str = _text("Answer", "An expression for the wrong answer.")
    hint: str = _text("Hint", "What probably went wrong.")

    @model_validator(mode="after")
    def _check_whole(self) -> Self:
        _need(self, "answer", "hint")
        return self


class NumberQuestion(Question):
    kind = "number"
    expressions = ("answer",)
    answer: str = _text("Answer", "An expression for the right answer.")
    accept: str = _text("Accept", "A condition on `given`, where many answers are right.")
    decimals: int = parameter(2, "Decimals", "How exact an answer must be.", minimum=0, maximum=9)
    tolerance: float | None = parameter(
        None, "Tolerance", "How far out it may be.", minimum=0, automatic="by the decimals"
    )
    share: bool = parameter(False, "Share", "It lies in [0, 1], and may be typed as a percentage.")
    unit: str = _text("Unit", "Shown after the number.")
    mistakes: tuple[LikelyMistake, ...] = ()

    @property
    def exactness(self) -> str:
        """Empty unless it is the decimals that decide."""
        if self.tolerance is not None or self.accept:
            return ""
        return counted(self.decimals, "decimal") if self.decimals else "a whole number"

    @property
    def margin(self) -> float:
        """Rounding either way is right; being a whole last digit out is not."""
        return (0.99 * 10.0**-self.decimals if self.tolerance is None else self.tolerance) + 1e-12


class ArmQuestion(Question):
    kind = "arm"
    expressions = ("answer",)
    answer: str = _text("Answer", "An expression for the right arm, or a list of right arms.")
    mistakes: tuple[LikelyMistake, ...] = ()


class SketchQuestion(Question):
    kind = "sketch"
    expressions = ("answer", "x", "beside")
    predict: bool = parameter(True, "Prediction", "The run waits for the sketch.")
    answer: str = _text("Answer", "An expression for the real curve.")
    x: str = _text("Places", "An expression for the curve’s values of x; 1, 2, 3, … if left out.")
    beside: str = _text("Beside", "An expression for a curve that is given for comparison.")
    beside_name: str = _text("Its name", "The name of that curve.", "for comparison")
    x_title: str = _text("x title", "The horizontal axis.", "Step")
    y_title: str = _text("y title", "The vertical axis.")
    bottom: float = parameter(0.0, "Bottom", "The foot of the vertical axis.")
    top: float = parameter(1.0, "Top", "The top of the vertical axis.")
    log_x: bool = parameter(False, "Log x", "A logarithmic horizontal axis.")
    tolerance: float = parameter(
        0.12,
        "Tolerance",
        "The mean distance allowed, as a share of the height.",
        minimum=0,
        maximum=1,
    )
    mistakes: tuple[LikelyMistake, ...] = ()

    @model_validator(mode="after")
    def _check_axis(self) -> Self:
        _need(self, "y_title")
        if self.top <= self.bottom:
            raise FieldError(("top",), "must be above bottom")
        return self


class WrittenQuestion(Question):
    """A person marks it, so the app never calls an answer right or wrong."""

    kind = "written"

    @property
    def counts(self) -> bool:
        return False


QUESTIONS: dict[str, type[Question]] = {
    question.kind: question
    for question in (ChoiceQuestion, NumberQuestion, ArmQuestion, SketchQuestion, WrittenQuestion)
}


def read_question(table: dict[str, Any]) -> Question:
    choices = table.get("choices")
    if isinstance(choices, list) and not all(isinstance(choice, dict) for choice in choices):
        raise InputError("start each choice with a line [[choices]], then give its text")
    question: Question = choose_class(QUESTIONS, "kind", _tidied(table))
    return question


def _tidied(value: Any, key: str = "") -> Any:
    """``answer = [1, 2]`` and ``answer = "{{[1, 2]}}"`` are both the expression ``"[1, 2]"``."""
    if isinstance(value, dict):
        return {name: _tidied(item, field_name(name)) for name, item in value.items()}
    if isinstance(value, list):
        return str(value) if key in SketchQuestion.expressions else list(map(_tidied, value))
    if isinstance(value, str) and key in (*SketchQuestion.expressions, "accept", "right"):
        return value.replace("{{", "").replace("}}", "")
    return value
