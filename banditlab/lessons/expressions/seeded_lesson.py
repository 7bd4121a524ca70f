"""A lesson under one student's seed: the values of its expressions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

import numpy as np

from ...errors import InputError
from ...numerics.dice import Dice
from ...play.setup import Setup
from ...settings import unknown
from ...text.typed import quoted
from ..format import prose
from ..format.lesson import Block, Context, Definition, Lesson
from ..format.questions import ArmQuestion, NumberQuestion
from ..format.scenes import Scene
from .evaluator import Value, evaluate
from .functions import CONSTANTS, DRAWS, FUNCTIONS, draws, rounded
from .quantities import NotReadyError, Runs, Subject, quantities

#: How many draws are tried for a seed; and after how many a clash counts as past curing.
_MOST_DRAWS, _HOPELESS = 100, 12


class FaultySceneError(InputError):
    """A number was asked of a scene whose mistake has been reported already."""


@dataclass(frozen=True, eq=False)
class SeededLesson:
    lesson: Lesson
    seed: int
    runs: Runs = field(default_factory=Runs)
    #: Give the seed also to scenes whose seed a student could change, as checking does.
    reseed: bool = False
    #: What the random numbers follow, where not the lesson's own id or title.
    numbers_key: str = ""
    #: Which draw of the numbers to take, where that is settled already.
    redraw: int | None = None
    _known: dict[Definition, Value] = field(default_factory=dict)

    @cached_property
    def draw(self) -> int:
        """The seed's first draw of the numbers in which no likely mistake passes as right."""
        if self.redraw is not None:
            return self.redraw
        no_runs = Runs(patient=False)  # what has been run so far must not change the numbers

        @cache
        def drawn(redraw: int) -> SeededLesson:
            return replace(self, runs=no_runs, redraw=redraw, _known={})

        curable = [
            block
            for block in self.lesson.questions()
            if not all(drawn(n).clashes(block) for n in range(_HOPELESS))
        ]
        return next((n for n in range(_MOST_DRAWS) if not any(map(drawn(n).clashes, curable))), 0)

    def clashes(self, block: Block) -> bool:
        if not isinstance(question := block.question, NumberQuestion | ArmQuestion):
            return False
        try:
            return any(self.at(block.context).passing_mistakes(question))
        except (InputError, NotReadyError):
            return False

    def subject(self, scene: Scene) -> Subject:
        mine = scene.personal or (self.reseed and scene.seed_is_free)
        return scene.subject.edit(seed=self.seed) if mine else scene.subject

    def at(self, context: Context) -> "Scope":
        return Scope(self, context)

    def number(self, name: str, definition: Definition) -> Value:
        if definition not in self._known:
            # Keyed by the name, so that editing one number leaves the others as they were.
            uses = definition.uses_before(name)
            key = self.numbers_key or self.lesson.id or self.lesson.title
            dice = Dice(self.seed, "lesson", key, name, uses, *([self.draw] if self.draw else []))
            self._known[definition] = Scope(self, definition.context, dice).work_out(
                definition.expression
            )
        return self._known[definition]


@dataclass(frozen=True)
class Scope:
    """A point in a seeded lesson, where expressions have their meaning."""

    seeded: SeededLesson
    context: Context
    dice: Dice | None = None
    extra: Mapping[str, Value] = field(default_factory=dict)

    def work_out(self, expression: str, **extra: Value) -> Value:
        return evaluate(expression, Scope(self.seeded, self.context, self.dice, extra))

    def number(self, expression: str) -> float:
        values = self.numbers(expression)
        if values.size != 1:
            raise InputError(f"{quoted(expression)} must give one number, not a list")
        return float(values[0])

    def numbers(self, expression: str) -> Value:
        value = self.work_out(expression)
        if isinstance(value, str) or not np.size(value) or not np.isfinite(value).all():
            raise InputError(f"{quoted(expression)} gives no finite number")
        return np.atleast_1d(np.asarray(value, float))

    def holds(self, expression: str, **extra: Value) -> bool:
        value = np.asarray(self.work_out(expression, **extra))
        if value.dtype != bool or not value.size:
            raise InputError(f"{quoted(expression)} must be true or false, as a comparison is")
        return bool(value.all())

    def accepts(self, question: NumberQuestion, given: float) -> bool:
        if question.accept:
            return self.holds(question.accept, given=given)
        return abs(self.number(question.answer) - given) <= question.margin

    def passing_mistakes(
        self, question: NumberQuestion | ArmQuestion
    ) -> Iterator[tuple[int, float]]:
        """The likely mistakes, from 1, that are marked right, whether typed in full or rounded."""
        if not question.mistakes:
            return
        right = self.numbers(question.answer)
        for number, mistake in enumerate(question.mistakes, 1):
            values = self.numbers(mistake.answer)
            if isinstance(question, ArmQuestion):
                passes = np.isin(values, right)
            else:
                typed = np.array([values, rounded(values, question.decimals)])
                if question.accept:
                    passes = np.vectorize(partial(self.accepts, question))(typed).any(axis=0)
                else:
                    passes = (np.abs(typed - right[0]) <= question.margin).any(axis=0)
            if passes.any():
                yield number, float(values[passes][0])

    def fill(self, text: str, waiting: Callable[[Subject], object] | None = None) -> str:
        """With `waiting`, a number whose scene has yet to run is reported and shown as dots."""

        def shown(insert: prose.Insert) -> str:
            try:
                return prose.styled(self.work_out(insert.expression), insert.style)
            except NotReadyError as missing:
                if waiting is None:
                    raise
                waiting(missing.subject)
                return "…"

        return prose.filled(text, shown)

    def value(self, name: str) -> Value:
        if name in self.context.numbers and name not in self.extra:
            return self.seeded.number(name, self.context.numbers[name])
        if name in ("k", "T"):
            self.need_sound()
        known = {**CONSTANTS, **self._sizes(), **self.extra}
        if name not in known:
            raise InputError(unknown("name", name, [*self.context.numbers, *known]))
        return known[name]

    def function(self, name: str, scene: str | None) -> Callable[..., Value]:
        if scene is None and name in FUNCTIONS:
            return FUNCTIONS[name]
        if scene is None and name in DRAWS:
            if self.dice is None:
                raise InputError(f"{name} draws at random: give it a name in a numbers block")
            return draws(self.dice)[name]
        self.need_sound(scene)
        if scene is not None and scene not in self.context.scenes:
            raise InputError(unknown("earlier scene", scene, list(self.context.scenes)))
        about = self.context.scenes[scene] if scene else self.context.scene
        known = quantities(self.seeded.subject(about), self.seeded.runs) if about else {}
        if name not in known:
            problem = unknown("function", name, [*known, *(() if scene else FUNCTIONS)])
            raise InputError(problem if about else f"no scene comes before this; {problem}")
        return known[name]

    def need_sound(self, scene: str | None = None) -> None:
        if scene in self.context.faulty:
            raise FaultySceneError("the scene has a mistake")

    def _sizes(self) -> dict[str, float]:
        if self.context.scene is None:
            return {}
        subject = self.context.scene.subject
        steps = subject.budget if isinstance(subject, Setup) else subject.steps
        return {"k": float(subject.problem.arms), "T": float(steps)}
