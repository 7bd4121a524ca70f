"""Stories: the same engine, with other words, units and sensible first guesses."""

from dataclasses import dataclass, field, replace
from typing import Any, Final, Literal

from ..agents import LINEAR_AGENTS, MAIN_AGENTS, Agent
from ..problems import Bernoulli, Gaussian, Linear, Problem
from ..text.words import ContextWords, Words

StoryName = Literal["slots", "routes", "pages", "trial", "adverts"]


@dataclass(frozen=True)
class Story:
    """Its problem and agents are written as people see them: minutes, not minus minutes."""

    title: str
    #: What a newcomer should do.
    invitation: str
    #: Headings for the chart of rewards, and for a total.
    paid_heading: str
    total_name: str
    problem: Problem
    wording: dict[str, Any] = field(default_factory=dict)
    #: Short names for rewards of 0 and 1.
    results: tuple[str, ...] = ()
    #: What a total of those counts.
    counting: str = ""
    most_arms: int = 8
    fewest_decimals: int = 2
    #: In place of an `invitation` that speaks of a mouse or keys.
    on_a_phone: str = ""

    @property
    def total_heading(self) -> str:
        return self.total_name + " (fewer is better)" * ("minimise" in self.wording)

    @property
    def first_estimate(self) -> float:
        """The estimate of an arm that has not been tried, Q₁."""
        return self.problem.conditions(steps=1).centre

    @property
    def agents(self) -> tuple[Agent, ...]:
        kinds = LINEAR_AGENTS if self.problem.context_size else MAIN_AGENTS
        return tuple(map(self.introduce, kinds))

    def introduce(self, kind: type[Agent]) -> Agent:
        """An agent of this kind. Priors follow the problem by themselves; Q₁ does not."""
        return kind(**self.defaults(kind))

    def defaults(self, kind: type[Agent]) -> dict[str, Any]:
        return {"initial": self.first_estimate} if "initial" in kind.parameters() else {}

    def words(self, problem: Problem, *, revealed: bool = False) -> Words:
        plain = Words.of(problem, revealed=revealed, fewest_decimals=self.fewest_decimals)
        return replace(plain, **self.wording)

    def size(self, amount: float, words: Words) -> str:
        """A regret or a piece of luck, with its unit."""
        return f"{words.amount(amount)} {words.unit or self.counting}".rstrip()


_WITHOUT_LEVERS = {"to_pull": "try", "pulled": "chose"}
SLOTS: Final = "slots"
STORIES: dict[StoryName, Story] = {
    SLOTS: Story(
        "Slot machines",
        "Click an arm, or press its number. Which one pays best?",
        "What each arm has paid you",
        "Total reward",
        Gaussian(),
        most_arms=20,
        on_a_phone="Tap an arm. Which one pays best?",
    ),
    "routes": Story(
        "Routes to work",
        "Pick a route each morning. Spend as few minutes as you can.",
        "Minutes that each route has taken you",
        "Total minutes",
        Gaussian(arms=5, centre=30, spread=4, noise=4),
        wording={
            **_WITHOUT_LEVERS,
            "arm_noun": "route",
            "reward_noun": "time",
            "pull": "trip",
            "pulls": "trips",
            "paid": "took",
            "unit": "min",
            "minimise": True,
            "signed": False,
        },
        most_arms=6,
        fewest_decimals=1,
    ),
    "pages": Story(
        "A/B test of pages",
        "Show each visitor one page. Win as many sign-ups as you can.",
        "Sign-ups from each page (1 is a sign-up)",
        "Total sign-ups",
        Bernoulli(arms=3),
        wording={
            **_WITHOUT_LEVERS,
            "arm_noun": "page",
            "reward_noun": "result",
            "pull": "visit",
            "pulls": "visits",
            "outcomes": ("lost the visitor", "won a sign-up"),
        },
        results=("left", "signed up"),
        counting="sign-ups",
    ),
    "trial": Story(
        "Clinical trial",
        "Give each patient one treatment. Cure as many as you can.",
        "Cures by each treatment (1 is a cure)",
        "Patients cured",
        Bernoulli(arms=4),
        wording={
            **_WITHOUT_LEVERS,
            "arm_noun": "treatment",
            "reward_noun": "outcome",
            "pull": "patient",
            "pulls": "patients",
            "outcomes": ("did not cure the patient", "cured the patient"),
        },
        results=("no cure", "cured"),
        counting="cures",
    ),
    "adverts": Story(
        "Adverts",
        "Show each reader one advert. Earn as many clicks as you can.",
        "Clicks on each advert (1 is a click)",
        "Total clicks",
        Bernoulli(arms=6),
        wording={
            **_WITHOUT_LEVERS,
            "arm_noun": "advert",
            "reward_noun": "response",
            "pull": "view",
            "pulls": "views",
            "outcomes": ("was ignored", "earned a click"),
        },
        results=("ignored", "clicked"),
        counting="clicks",
    ),
}

_ROUTES = STORIES["routes"]
_HOUR = ContextWords("Hour of departure", "hour", "at {}", "You leave at {}", (6, 18), clock=True)
_AGE = ContextWords("Visitor’s age", "age", "at age {}", "This visitor is aged {}", (20, 80), 0)
#: The same stories with linear rewards, where a context is shown before each step.
CONTEXT_STORIES: dict[StoryName, Story] = {
    SLOTS: replace(
        STORIES[SLOTS],
        title="Slots with a context",
        invitation="Look at the context, then pull an arm. The best one depends on it.",
        on_a_phone="",
        problem=Linear(),
        most_arms=8,
    ),
    "routes": replace(
        _ROUTES,
        title="Routes by the hour",
        invitation="Look at the clock, then pick a route. The fastest one depends on the hour.",
        problem=Linear(arms=4, centre=30, spread=4, noise=2),
        wording=_ROUTES.wording | {"context": _HOUR},
    ),
    "adverts": Story(
        "Adverts by visitor",
        "See who has come, then show an advert. The best one depends on their age.",
        "Seconds for which each advert was watched",
        "Total seconds watched",
        Linear(arms=4, centre=30, spread=4, noise=2),
        wording={
            **_WITHOUT_LEVERS,
            "arm_noun": "advert",
            "reward_noun": "viewing time",
            "pull": "view",
            "pulls": "views",
            "paid": "was watched for",
            "unit": "s",
            "signed": False,
            "context": _AGE,
        },
        fewest_decimals=1,
    ),
}


def story_for(name: StoryName, rewards: str) -> Story:
    """The form of a story that goes with this family of rewards."""
    with_context = CONTEXT_STORIES.get(name) if rewards == Linear.rewards else None
    return with_context or STORIES[name]
