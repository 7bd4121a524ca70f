"""Right answers, and what to say about a student's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...errors import InputError
from ...numerics.arrays import Reals
from ...play.setup import Setup
from ...plot import Axis, Line, Plot
from ...text.typed import parse_number
from ...text.words import Words, sentence, significant
from ..expressions.seeded_lesson import Scope
from ..format import prose
from ..format.prose import styled
from ..format.questions import (
    ArmQuestion,
    ChoiceQuestion,
    LikelyMistake,
    NumberQuestion,
    Question,
    SketchQuestion,
    WrittenQuestion,
)
from . import shapes
from .outline import QuestionOutline
from .shapes import SKETCH_POINTS as SKETCH_POINTS

#: A choice or an arm counted from 1, a number, a sketch, or written text.
Answer = Any
#: Such as ``100 * curve("optimal", 2)`` or, in a study, ``regret(2)``.
_AGENTS_CURVE = re.compile(
    r"(?:[\d.]+ *\* *)?(?:curve\([^,]+, *|(?:reward|regret|optimal)\()(\d)\)"
)
_CURVE_COLOUR = 2


@dataclass(frozen=True)
class Verdict:
    right: bool
    #: Markdown, with its numbers still to be filled in.
    hint: str = ""
    #: The hint belongs to this very mistake, and not to any wrong answer.
    named: bool = False


def read_number(question: NumberQuestion, typed: str) -> float:
    """Raises `InputError`, which costs no try, for what is unreadable or could mean two things."""
    unit = re.escape(question.unit.removesuffix("s") or question.unit)
    if not (text := re.sub(rf"(?i){unit}s?$" if unit else "$", "", typed.strip()).strip()):
        raise InputError("Type a number first")
    if question.decimals == 0 and re.fullmatch(r"[+−-]?[1-9]\d{0,2}\.\d{3}", text):
        whole = text.replace(".", "")
        raise InputError(f"A whole number is wanted: type {whole} if the point marks thousands")
    value = parse_number(text, percent=question.share)
    if question.share and 1 < value <= 100 and "%" not in text:
        raise InputError(f"A share is at most 1: type {text} % if you mean a percentage")
    return value


def mark(question: Question, answer: Answer, scope: Scope) -> Verdict:
    match question:
        case ChoiceQuestion():
            option = question.choices[int(answer) - 1]
            right, hint = scope.holds(option.right), option.hint
        case NumberQuestion():
            right = scope.accepts(question, float(answer))
            hint = _hint_for(question.mistakes, answer, question.margin, scope)
        case ArmQuestion():
            right = answer in right_arms(question, scope)
            hint = _hint_for(question.mistakes, answer, 0, scope)
        case WrittenQuestion():
            return Verdict(False)
        case _:
            assert isinstance(question, SketchQuestion)
            return _mark_sketch(question, np.array(answer), scope)
    return Verdict(True) if right else Verdict(False, hint or question.hint, named=bool(hint))


def _hint_for(mistakes: Sequence[LikelyMistake], answer: float, margin: float, scope: Scope) -> str:
    made = (one for one in mistakes if np.abs(scope.numbers(one.answer) - answer).min() <= margin)
    return next((mistake.hint for mistake in made), "")


def game_of(scope: Scope) -> Setup:
    scope.need_sound()
    scene = scope.context.scene
    if scene is None or not isinstance(scene.subject, Setup):
        raise InputError("a question about an arm needs a game as its scene")
    return scene.subject


def right_arms(question: ArmQuestion, scope: Scope) -> list[int]:
    count, arms = game_of(scope).problem.arms, scope.numbers(question.answer)
    if not np.isin(arms, np.arange(1, count + 1)).all():
        raise InputError(f"must give arms from 1 to {count}, not {styled(arms[:5])}")
    return [int(arm) for arm in arms]


def right_answers(question: Question, scope: Scope) -> list[Answer]:
    match question:
        case ChoiceQuestion(choices=choices):
            return [n for n, option in enumerate(choices, 1) if scope.holds(option.right)]
        case NumberQuestion():
            return [scope.number(question.answer)]
        case ArmQuestion():
            return right_arms(question, scope)
        case WrittenQuestion():
            return []
    assert isinstance(question, SketchQuestion)
    return [tuple(heights_of(question, question.answer, scope).tolist())]


def answer_text(question: Question, answer: Answer, scope: Scope, *, exact: bool = False) -> str:
    """An answer in Markdown, with its numbers still to be filled in. A sketch has none."""
    match question:
        case ChoiceQuestion(choices=choices):
            return choices[int(answer) - 1].text
        case NumberQuestion(decimals=decimals, unit=unit):
            number = significant(answer, 10) if exact else styled(answer, str(decimals))
            return f"{number} {unit}".strip()
        case ArmQuestion():
            return sentence(Words(game_of(scope).words.arm_noun).arm(int(answer) - 1))
        case WrittenQuestion():
            return prose.literal(answer)
    return ""


def old_answer_text(question: QuestionOutline | None, answer: Answer) -> str:
    """An answer to a question of an earlier edition, in Markdown."""
    if isinstance(answer, tuple):
        return "a sketch"
    if isinstance(answer, str):
        return prose.literal(answer)
    if question and answer in range(1, len(question.choices) + 1):
        return question.choices[int(answer) - 1].text
    arm = "arm " if question and question.kind == ArmQuestion.kind else ""
    return arm + significant(answer, 10)


def key_text(question: Question, scope: Scope) -> str:
    texts = (answer_text(question, answer, scope) for answer in right_answers(question, scope))
    example = "for example, " if isinstance(question, NumberQuestion) and question.accept else ""
    return example + " or ".join(texts)


def curve_of(question: SketchQuestion, expression: str, scope: Scope) -> tuple[Reals, Reals]:
    y = scope.numbers(expression)
    x = scope.numbers(question.x) if question.x else np.arange(1.0, len(y) + 1)
    if len(x) != len(y) or len(y) < 2:
        raise InputError("a curve needs two or more values, and as many values of x")
    if (np.diff(x) <= 0).any() or (question.log_x and x[0] <= 0):
        raise InputError("the values of x must rise, and be above 0 on a logarithmic axis")
    return x, y


def _across(question: SketchQuestion, scope: Scope) -> Axis:
    x, _ = curve_of(question, question.x if question.withheld else question.answer, scope)
    return Axis(question.x_title, x[0], x[-1], question.log_x)


def places_along(axis: Axis) -> Reals:
    """Where a sketch has its heights."""
    return (np.geomspace if axis.log else np.linspace)(axis.low, axis.high, SKETCH_POINTS)


def _colour_of(question: SketchQuestion, scope: Scope) -> int:
    """That of the agent whose curve it is, if it is plainly one agent's."""
    scene, found = scope.context.scene, _AGENTS_CURVE.fullmatch(question.answer.strip())
    colours = dict(enumerate(scene.colours, 1)) if scene else {}
    return (colours.get(int(found[1])) if found else None) or _CURVE_COLOUR


def sketch_chart(
    question: SketchQuestion, scope: Scope, sketch: Sequence[float] = (), *, real: bool = False
) -> Plot:
    """The pad: any curve for comparison, the sketch so far, and the real curve over it."""
    across, lines = _across(question, scope), []
    if question.beside:
        beside = curve_of(question, question.beside, scope)
        lines.append(Line(question.beside_name, 0, *beside, "dashes"))
    if len(sketch):
        lines.insert(0, Line("your sketch", 0, places_along(across), np.array(sketch), "sketch"))
    if real:
        curve = curve_of(question, question.answer, scope)
        lines.append(Line("the real curve", _colour_of(question, scope), *curve))
    up = Axis(question.y_title, question.bottom, question.top)
    return Plot("", across, up, tuple(lines), legend=True)


def heights_of(question: SketchQuestion, expression: str, scope: Scope) -> Reals:
    """A curve as a perfect sketch of it would be."""
    x, y = curve_of(question, expression, scope)
    along = np.log if question.log_x else np.asarray
    heights: Reals = np.interp(along(places_along(_across(question, scope))), along(x), y)
    return heights.clip(question.bottom, question.top)


def _mark_sketch(question: SketchQuestion, sketch: Reals, scope: Scope) -> Verdict:
    def shares(heights: Reals) -> Reals:
        return (heights - question.bottom) / (question.top - question.bottom)

    mine, real = shares(sketch), shares(heights_of(question, question.answer, scope))
    miss = mine - real
    for mistake in question.mistakes:
        off = np.abs(mine - shares(heights_of(question, mistake.answer, scope))).mean()
        if off < min(np.abs(miss).mean(), 2 * question.tolerance):
            return Verdict(False, mistake.hint, named=True)
    if shape := shapes.wrong_shape(mine, real):
        return Verdict(False, f"Your curve {shape}, unlike the real one. {question.hint}".strip())
    if np.abs(miss).mean() <= question.tolerance:
        return Verdict(True)
    thirds = [part.mean() for part in np.array_split(miss, 3)]
    worst = int(np.abs(thirds).argmax())
    where = ("on the left", "in the middle", "on the right")[worst]
    side = "high" if thirds[worst] > 0 else "low"
    return Verdict(False, f"Your curve is too {side} {where}. {question.hint}".strip())
