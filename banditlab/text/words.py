"""How arms and rewards are named and written, so that one explanation serves every story."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..problems import Problem

_MOST_DECIMALS = 12
_MOST_LISTED = 6


@dataclass(frozen=True)
class ContextWords:
    """How a story names a context, whose one feature the engine keeps between −1 and 1."""

    #: An axis title, and a short name.
    title: str = "Context x"
    noun: str = "context"
    #: Sentences with a place for the value: "at 8:40", "You leave at 8:40".
    phrase: str = "at x = {}"
    news: str = "The context is x = {}"
    #: What x = −1 and x = 1 stand for.
    span: tuple[float, float] = (-1, 1)
    decimals: int = 2
    clock: bool = False

    @property
    def range(self) -> str:
        return f"by {self.noun}, {self.tick(-1)} to {self.tick(1)}"

    def shown(self, x: Any) -> Any:
        low, high = self.span
        return low + (high - low) * (x + 1) / 2

    def value(self, x: float) -> str:
        if self.clock:
            return "{}:{:02}".format(*divmod(int(60 * self.shown(x) + 1e-9), 60))
        return written(self.shown(x), self.decimals)

    def tick(self, x: float) -> str:
        return self.value(x) if self.clock else significant(self.shown(x), 3)

    def told(self, x: float) -> str:
        return self.news.format(self.value(x))

    def at(self, context: Any) -> str:
        """Where arms are compared, for a context with any number of features."""
        if len(context) != 1:
            return "in this context"
        return self.phrase.format(self.value(context[0]))


@dataclass(frozen=True)
class Words:
    """Agents always maximise. Where the aim is to `minimise`, people see minus the reward."""

    arm_noun: str = "arm"
    #: Names for the arms, in place of "arm 1", "arm 2", …
    names: tuple[str, ...] = ()
    reward_noun: str = "reward"
    pull: str = "pull"
    pulls: str = "pulls"
    #: As verbs: an order on a button, and what you did.
    to_pull: str = "pull"
    pulled: str = "pulled"
    paid: str = "paid"
    unit: str = ""
    #: What rewards of 0 and 1 are called, as in "arm 3 paid nothing"; empty for plain numbers.
    outcomes: tuple[str, ...] = ()
    minimise: bool = False
    signed: bool = True
    decimals: int = 2
    context: ContextWords = field(default_factory=ContextWords)

    @classmethod
    def of(cls, problem: "Problem", *, revealed: bool = False, fewest_decimals: int = 2) -> "Words":
        """Slot-machine words, with two digits of the problem's scale.

        Once it is `revealed`, they also tell its means from each other and from 0. Before that,
        the number of decimals would say how close the race is.
        """
        decimals = max(fewest_decimals, decimals_for(problem.scale))
        if revealed:
            means = {round(mean, _MOST_DECIMALS) for mean in (0, *problem.set_means)}
            while len({round(mean, decimals) for mean in means}) < len(means):
                decimals += 1
        return cls(
            outcomes=("paid 0", "paid 1") if problem.rewards == "bernoulli" else (),
            signed=not problem.bounded,
            decimals=decimals,
        )

    @property
    def highest(self) -> str:
        return "lowest" if self.minimise else "highest"

    @property
    def plus(self) -> str:
        """How optimism is applied to an estimate."""
        return "minus" if self.minimise else "plus"

    @property
    def plus_sign(self) -> str:
        return "−" if self.minimise else "+"

    @property
    def argmax(self) -> str:
        return "argmin" if self.minimise else "argmax"

    def arm(self, index: int) -> str:
        return self.names[index] if self.names else f"{self.arm_noun} {index + 1}"

    def pulls_of(self, count: float) -> str:
        """Such as "1 trip" or "3 trips"."""
        return counted(count, self.pull, self.pulls)

    def with_unit(self, title: str) -> str:
        return f"{title} ({self.unit})" if self.unit else title

    def shown(self, reward: float) -> float:
        """A reward, mean or score as people see it."""
        return -reward if self.minimise else reward

    def number(self, reward: float) -> str:
        """`shown`, written without its unit."""
        return written(self.shown(reward), self.decimals, signed=self.signed)

    def value(self, reward: float) -> str:
        return f"{self.number(reward)} {self.unit}".rstrip()

    def gain(self, reward: float) -> str:
        """The `value` of a reward or a total, which is whole where rewards are 0 or 1."""
        return f"{reward:.0f}" if self.outcomes else self.value(reward)

    def amount(self, size: float) -> str:
        """A width, bonus or gap, which is the same whichever way the aim points."""
        return written(size, self.decimals)

    def payment(self, reward: float) -> str:
        """What an arm did: "paid +0.71"."""
        return self.outcomes[int(reward)] if self.outcomes else f"{self.paid} {self.value(reward)}"

    def news(self, arm: int, reward: float) -> str:
        """The `payment` as a sentence."""
        return f"{sentence(self.arm(arm))} {self.payment(reward)}."

    def tex(self, reward: float) -> str:
        """`shown`, for a formula; braces keep a minus sign tight against its number."""
        return written(self.shown(reward), self.decimals).replace("−", "{-}")


def written(value: float, decimals: int, *, signed: bool = False) -> str:
    """A number with a real minus sign, and never minus zero."""
    return f"{value:{'+' if signed else ''}z.{decimals}f}".replace("-", "−").replace("inf", "∞")


def significant(value: float, digits: int) -> str:
    """Like `written`, to at most so many significant digits."""
    return f"{value:z.{digits}g}".replace("-", "−")


def decimals_for(size: float) -> int:
    """Enough decimals to show two digits of a size."""
    return min(_MOST_DECIMALS, max(0, 1 - math.floor(math.log10(size)))) if size > 0 else 1


def brief(value: float | tuple[float, ...]) -> str:
    """A parameter, in at most four significant digits unless it is large or just under 1."""
    if isinstance(value, tuple):
        return f"[{first_few([brief(one) for one in value[: _MOST_LISTED + 1]], _MOST_LISTED)}]"
    if 0.999 < value < 1 - 1e-9:  # a discount of 0.99999 is not one of 1
        return significant(value, 2 - math.floor(math.log10(1 - value)))
    return written(value, 0) if 1000 <= abs(value) < math.inf else significant(value, 4)


def tex(value: float) -> str:
    """`brief` for a formula, with a power of ten for an exponent. `Words.tex` writes rewards."""
    digits, _, exponent = brief(value).replace("−", "-").partition("e")
    digits = digits.replace("-", "{-}")
    return rf"{digits} \cdot 10^{{{int(exponent)}}}" if exponent else digits


def difference(first: str, second: str) -> str:
    """``first − second``, with brackets round a negative second number."""
    return f"{first} - ({second})" if second.startswith("{-}") else f"{first} - {second}"


def sentence(text: str) -> str:
    """With a capital, unless it starts with a symbol such as ε."""
    return text if re.match(r"[α-ω]\b", text) else text[:1].upper() + text[1:]


def counted(count: float, singular: str, plural: str = "") -> str:
    return f"{brief(count)} {singular if count == 1 else plural or singular + 's'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def listed(parts: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def first_few(parts: Sequence[str], most: int) -> str:
    return ", ".join([*parts[:most], "…"] if len(parts) > most else parts)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[:most] + "…"


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def percent(share: float, decimals: int = 0, *, short: bool = False) -> str:
    """Only all is "100 %", and only none is "0 %". Near them it takes more room, unless `short`."""
    from_end = 100 * min(share, 1 - share)
    if 0 < from_end < 1:
        if short:
            return "<1 %" if share < 0.5 else ">99 %"
        if from_end < 0.01:
            return "under 0.01 %" if share < 0.5 else "over 99.99 %"
        decimals = max(decimals, 1 if from_end >= 0.1 else 2)
    return f"{brief(round(100 * share, decimals))} %"
