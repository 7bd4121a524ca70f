"""What each arm has paid you and, once revealed, the truth behind it."""

import numpy as np
from PySide6.QtGui import QPainter

from banditlab.play.game_snapshot import GameSnapshot
from banditlab.plot import TRUTH, Arms, Axis, Boxes, Line, Patch, Plot, Row
from banditlab.text.words import sentence

from ...charts import drawing as d
from ...charts.scale import extent
from ...theme import YOU
from ..arm_chart import ArmChart, best_arms
from ..context_panels import TRUE_LINES, context_panel, pulls_of, true_ends, true_lines

_MOST_DOTS, _MOST_TOLD = 100, 8
#: A chart this tall has a key; one this tall, room for numbers on their sides.
_LARGE, _LOW = 200, 130
#: Steps of the golden ratio scatter dots evenly, and the same way every time.
_SCATTER = (np.arange(10_000) * 0.618034 + 0.5) % 1 - 0.5


class PayoutChart(ArmChart):
    def __init__(self, *, counted: bool = False) -> None:
        """If `counted`, it says under each arm how often you pulled it."""
        super().__init__("Rewards by arm")
        self._stage: GameSnapshot | None = None
        self._counted = counted

    def forget(self) -> None:
        self._stage = None
        self.setAccessibleDescription("")

    def show_stage(self, stage: GameSnapshot, step: int, *, draggable: bool) -> None:
        assert stage.you is not None
        self._stage, self._you = stage, stage.you
        self.words, self.arms, machine = stage.words, stage.machine.arms, stage.machine
        marked = stage.revealed and machine.contexts is None
        truth = machine.means[min(step, machine.steps - 1)] if marked else None
        self.set_truth(truth, draggable=draggable)
        told = " ".join(map(self._describe, range(self.arms)))
        self.redraw(told if stage.you or stage.revealed else stage.story.invitation)

    def draw(self, painter: QPainter) -> None:
        if (stage := self._stage) and (self._you or stage.revealed):
            layout = self.laid_out()
            self.plot, self.scale = layout.frame.area, layout.frame.y
            layout.paint(painter)
            self.draw_grip(painter)
        elif stage:
            self._invite(painter, stage.story.invitation)

    def described(self) -> Plot:
        assert self._stage is not None
        slot = max(1, self.room.width() - 40) / self.arms
        if self._stage.machine.contexts is None:
            return self._by_arm(self._stage, slot)
        return self._against_contexts(self._stage, slot)

    def _by_arm(self, stage: GameSnapshot, slot: float) -> Plot:
        problem, you, sign = stage.machine.problem, self._you, self.words.shown(1)
        means = np.empty(0) if self.truth is None else self.truth
        shapes = [problem.distribution(mean, arm) for arm, mean in enumerate(means)]
        bulk = [shape.values[shape.weights > 0.05 * shape.weights.max()] for shape in shapes]
        seen = [sign * values for values in (you.rewards, *bulk)]
        ends = (-0.12, 1.12) if problem.bounded else extent(seen, 4 * problem.conditions(1).noise)
        pixel = (ends[1] - ends[0]) / max(30, self.room.height() - 40)
        dots, levels = self._rewards(slot, pixel)
        patches, boxes = [], []
        for x, shape in enumerate(shapes, 1):
            y, half = sign * shape.values, min(0.4, 42 / slot) * shape.weights
            if shape.discrete:
                thick = 6 * pixel
                boxes.append(Boxes(TRUTH, x - half, x + half, y - thick, y + thick, 0.3, True))
            else:
                y, half = y[::2], half[::2] / shape.weights.max()
                patches.append(Patch(TRUTH, x + np.r_[-half, half[::-1]], np.r_[y, y[::-1]], 0.3))
        key = [self._dot_key(), Line("your average", YOU, width=3)]
        if shapes:
            key.append(Line("true mean", TRUTH, style="diamond"))
            key.append(Line("what it pays, wider where likelier", TRUTH, style="bars", opacity=0.3))
        held = self.truth_in_hand
        return Plot(
            "",
            Axis("", 0.5, self.arms + 0.5),
            Axis("", *ends),
            (dots,),
            tuple(patches),
            truths=() if held is None else tuple(enumerate((sign * held).tolist(), 1)),
            boxes=(*boxes, levels),
            arms=Arms(self.arms, best_arms(self.truth), self._true_row(slot), self._counts(slot)),
            compact=True,
            key=tuple(key) * (self.room.height() > _LARGE),
        )

    def _against_contexts(self, stage: GameSnapshot, slot: float) -> Plot:
        words, you, now = self.words, self._you, stage.next_context
        weights = stage.machine.weights if stage.revealed else None
        seen = [you.rewards, *([] if weights is None else [true_ends(weights)])]
        least = 4 * stage.machine.problem.conditions(1).noise
        ends = extent([words.shown(1) * values for values in seen], least)
        radius = min(max(3, self.room.height() / 100), 5, slot / 30 + 1)
        panels = tuple(
            context_panel(words, now, slot, [*truth, pulls_of(you, arm, words, 0.6, radius)])
            for arm, truth in enumerate(true_lines(weights, words, self.arms))
        )
        key = self._dot_key(), *(() if weights is None else TRUE_LINES)
        key += () if now is None else (Line("now", YOU, style="mark", width=1),)
        large = self.room.height() > _LARGE
        y = Axis(f"{sentence(words.reward_noun)} {words.context.range}" * large, *ends)
        x, arms = Axis("", 0.5, self.arms + 0.5), Arms(self.arms)
        return Plot("", x, y, arms=arms, panels=panels, compact=True, key=key * large)

    def _dot_key(self) -> Line:
        return Line(f"one {self.words.pull}", YOU, style="dots", opacity=0.35, width=3.5)

    def _invite(self, painter: QPainter, invitation: str) -> None:
        d.box(painter, self.room, "window", 8)
        size = round(min(max(14, min(self.room.width() / 40, self.room.height() / 8)), 28))
        x, y = self.room.center().toTuple()
        for row, words in enumerate(invitation.replace(". ", ".\n").splitlines()):
            place = d.around(x, y + 1.6 * size * (row - 0.5), self.room.width() - 16)
            d.text(painter, place, words, "muted" if row else "ink", size)

    def _rewards(self, slot: float, pixel: float) -> tuple[Line, Boxes]:
        """A dot for each of an arm's latest rewards, and a level at their average."""
        you, half, sign = self._you, min(0.28, 44 / slot), self.words.shown(1)
        radius = min(max(3, self.room.height() / 90), 7, slot / 8)
        steps = you.arms.argsort(kind="stable")
        arms = you.arms[steps]
        nth = np.arange(len(you)) - arms.searchsorted(arms)
        latest = nth >= you.counts[arms] - _MOST_DOTS
        x, y = arms + 1 + 1.5 * half * _SCATTER[nth], sign * you.rewards[steps]
        dots = Line("", YOU, x[latest], y[latest], "dots", opacity=0.35, width=radius)
        tried, thick = np.flatnonzero(you.counts), max(1.2, radius / 4) * pixel
        x, y = tried + 1.0, sign * you.averages[tried]
        return dots, Boxes(YOU, x - half, x + half, y - thick, y + thick)

    def _counts(self, slot: float) -> Row | None:
        if not self._counted:
            return None
        counts = self._you.counts
        told = [self.words.pulls_of(count) for count in counts]
        if max(map(d.text_width, told)) > slot - 4:
            told = [f"×{count}" for count in counts]
        return Row("", told, np.flatnonzero(counts == counts.max()).tolist())

    def _true_row(self, slot: float) -> Row | None:
        if self.truth is None:
            return None
        numbers = list(map(self.words.number, self.truth))
        widest = max(d.text_width(number, 11, 500) for number in numbers)
        if (turned := widest + 2 >= slot) and self.room.height() < _LOW:
            return None
        size = 11 if turned else max(10, min(16, int(11 * (slot - 8) / widest)))
        return Row("true", numbers, best_arms(self.truth), size, turned)

    def _describe(self, arm: int) -> str:
        words, you = self.words, self._you
        told = f"{sentence(words.arm(arm))}: {words.pulls_of(you.counts[arm])}"
        if (contexts := you.machine.contexts) is not None:
            latest = np.flatnonzero(you.arms == arm)[-_MOST_TOLD:]
            told += "".join(
                f", {words.value(you.rewards[t])} {words.context.at(contexts[t])}" for t in latest
            )
        elif you.counts[arm]:
            told += f", mean {words.value(you.averages[arm])}"
        if self.truth is not None:
            told += f", true mean {words.value(self.truth[arm])}"
        return f"{told}."
