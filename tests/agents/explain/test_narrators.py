"""What each agent says and shows agrees with the step that it recorded."""

import dataclasses
import math
import re

import numpy as np
import pytest
import ziamath
from scipy import special

from banditlab.agents import BLIND_AGENTS
from banditlab.agents.base import Phase
from banditlab.agents.explain import pictures
from banditlab.agents.explain.recording import explain
from banditlab.numerics.bulk_dice import BulkDice, helper_thread
from banditlab.numerics.dice import Dice
from banditlab.text.words import Words

COINS_ONLY = {"kl-ucb", "exp3", "hedge"}
VARIANTS = [
    {"kind": "epsilon-greedy", "step_size": 0.2, "initial": 2, "schedule": "decaying"},
    {"kind": "gradient", "baseline": False, "step_size": 3},
    {"kind": "moss", "horizon": True},
    {"kind": "ab-test", "pulls": 9, "peek_every": 2, "level": 0.6},
    {"kind": "sliding-window-ucb", "window": 5},
    {"kind": "median-of-means-ucb", "blocks": 12},
]
CASES = [
    pytest.param(agent, family, id=f"{'-'.join(map(str, agent.values()))}-{family}")
    for agent in [{"kind": kind} for kind in BLIND_AGENTS] + VARIANTS
    for family in ("bernoulli", "gaussian")
    if family == "bernoulli" or agent["kind"] not in COINS_ONLY
]
SLOTS = Words(decimals=6)
ROUTES = Words(
    arm_noun="route",
    names=("the bridge", "the tunnel", "the ferry"),
    reward_noun="time",
    pull="trip",
    pulls="trips",
    paid="took",
    unit="min",
    minimise=True,
    signed=False,
    decimals=6,
)
_FUNCTIONS = {
    "sqrt": math.sqrt,
    "ln": math.log,
    "max": max,
    "median": lambda *values: np.median(values),
    "kl": lambda q, p: special.rel_entr(q, p) + special.rel_entr(1 - q, 1 - p),
}
_TRANSLATION = [
    (r"−|\{-\}", "-"),
    (r"\\text\{(kl|median)\}", r"\1"),
    (r"\\ldots, |, \\ldots|\\,", ""),
    (r"([\d.]+) \\cdot 10\^\{(-?\d+)\}", r"\1e\2"),
    (r"\\cdot", "*"),
    (r"\\ln ([\d.]+)", r"\\ln(\1)"),
    (r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\sqrt\{([^{}]*)\}", r"sqrt(\1)"),
    (r"\\(ln|max)", r"\1"),
    (r"([\d)])(\(|sqrt|ln|kl)", r"\1*\2"),
]


def evaluate(latex):
    """The value of one side of an equation, or None if it holds a symbol."""
    for pattern, replacement in _TRANSLATION:
        latex = re.sub(pattern, replacement, latex)
    if not re.fullmatch(r"(sqrt|ln|max|median|kl|\de-?\d|[-+*/(),.\d ])+", latex):
        return None
    return eval(latex, dict(_FUNCTIONS))


def chains(formula):
    """For each equation in a formula, the values of the sides that are plain arithmetic."""
    formula = re.sub(r"^P\(A = \d+\)", "P", formula)
    for equation in re.split(r",? ?\\q?quad|\\Rightarrow|[<>]|\\[lg]eq", formula):
        sides = map(evaluate, re.split(r"=|\\leftarrow|\\approx", equation))
        if values := [value for value in sides if value is not None]:
            yield values


def recorded_numbers(step):
    """Every number that the step holds about the chosen or pulled arm, or about all arms."""
    numbers = [step.reward, step.chosen + 1]
    for state in (step.before, step.after):
        for value in state.values():
            numbers += [value[step.arm], value[step.chosen]] if np.ndim(value) else [value]
    return np.array([*numbers, step.before["count"].min(), 1 / 3], float)


@pytest.mark.parametrize("words", [SLOTS, ROUTES], ids=["slots", "routes"])
@pytest.mark.parametrize(("agent", "family"), CASES)
def test_formulas_add_up(drive, history, agent, family, words):
    worked = 0
    for step in drive(agent, *history(family, 40), family).steps:
        for phase in Phase:
            formula = explain(step, phase, words).formula
            for values in chains(formula):
                tolerance = 2e-2 if "kl" in formula else 2e-3
                assert values == pytest.approx([values[-1]] * len(values), tolerance, 2e-3), formula
                worked += len(values) > 1
    assert worked >= 10


#: What the update's formula must end on: the name in the state, and whether it is a reward.
RESULTS = {"preference": False, "loss": False, "b": False, "mean": True, "estimate": True}


@pytest.mark.parametrize("words", [SLOTS, ROUTES], ids=["slots", "routes"])
@pytest.mark.parametrize(("agent", "family"), [c for c in CASES if c.values[0]["kind"] != "random"])
def test_formulas_end_on_what_was_recorded(drive, history, agent, family, words):
    for step in drive(agent, *history(family, 40), family).steps:
        formula = explain(step, Phase.UPDATE, words).formula
        if formula.startswith("z = "):
            z, critical = (values[-1] for values in chains(formula))
            assert (z > critical) == (">" in formula) == (step.after["winner"] >= 0)
            continue
        name = next(name for name in RESULTS if name in step.after)
        new = step.after[name][step.arm]
        expected = words.shown(new) if RESULTS[name] else new
        assert list(chains(formula))[-1][-1] == pytest.approx(expected, 1e-3, 1e-6), formula
        scores = step.before.get("index", step.before.get("draw"))
        if scores is not None and np.isfinite(score := scores[step.chosen]):
            shown = next(chains(step.agent.narrator.explain_choice(step, words).formula))[-1]
            assert shown == pytest.approx(words.shown(score), abs=1e-6)


@pytest.mark.parametrize(("agent", "family"), CASES)
def test_sentences_tell_the_step_in_the_storys_words(drive, history, agent, family):
    for step in drive(agent, *history(family, 40), family).steps:
        told = [explain(step, phase, ROUTES).sentence for phase in Phase]
        lines = step.agent.narrator.pseudocode(step, ROUTES)
        everything = " ".join(told + [line.text + " " + line.value for line in lines])
        assert not re.search(r"\b(arms?|pulls?|rewards?|highest|argmax|nan|inf)\b", everything)
        assert ROUTES.arm(step.chosen) in told[Phase.CHOOSE].lower()
        assert ("You made it" in told[Phase.CHOOSE]) == (step.arm != step.chosen)
        assert f"{ROUTES.arm(step.arm)} took {ROUTES.value(step.reward)}" in told[2].lower()
        phases = [line.phase for line in lines if line.phase is not None]
        assert phases == sorted(phases) and set(phases) == set(Phase)
        assert [line.value for line in lines if line.phase is Phase.CHOOSE] == [
            ROUTES.arm(step.chosen)
        ]


@pytest.mark.parametrize(("agent", "family"), CASES)
def test_sentences_quote_only_recorded_numbers(drive, history, agent, family):
    for step in drive(agent, *history(family, 40), family).steps:
        known = recorded_numbers(step)
        if "index" in step.before and np.isfinite(step.before["index"][step.arm]):
            known = np.r_[known, step.after["index"][step.arm] - step.after["estimate"][step.arm]]
        if "a" in step.before:
            beliefs = map(step.agent.narrator.picture, (step.before, step.after))
            known = np.r_[known, [belief.deviation[step.arm] for belief in beliefs]]
        if step.after.get("winner", -1) >= 0:
            known = np.r_[known, step.after["estimate"][step.after["winner"]]]
        told = explain(step, Phase.UPDATE, SLOTS).sentence
        for number in re.findall(r"−?\d+\.\d{6}", told):
            assert np.nanmin(abs(known - float(number.replace("−", "-")))) < 1e-6, told
        for number in re.findall(r"(?:of|from|to|at) ([\d.]+) %", told):
            assert np.nanmin(abs(100 * known - float(number))) <= 0.0501, told
        if lead := re.search(r"highest (estimate|score|draw|average) \((\S+)\)", told):
            name = {"score": "index", "average": "estimate"}.get(lead[1], lead[1])
            assert lead[2] in [SLOTS.number(s[name].max()) for s in (step.before, step.after)]


@pytest.mark.parametrize(("agent", "family"), CASES)
def test_formulas_can_be_typeset(drive, history, agent, family):
    steps = drive(agent, *history(family, 30), family).steps
    formulas = [explain(step, phase, ROUTES).formula for step in steps for phase in Phase]
    shapes = {re.sub(r"[\d.]+|\{-\}|[()]", "", formula): formula for formula in formulas if formula}
    for formula in shapes.values():
        typeset = ziamath.Latex(formula)
        assert "\\" not in "".join(typeset.mathml.itertext()), formula
        assert typeset.getsize()[0] > 0


@pytest.mark.parametrize(("agent", "family"), CASES)
def test_pictures_are_of_a_shared_kind_from_the_start(drive, history, agent, family):
    recorder = drive(agent, *history(family, 30), family)
    pulls = np.zeros(3)
    for step in [None, *recorder.steps]:
        picture = recorder.steps[0].agent.narrator.picture(step.after if step else recorder.start)
        assert type(picture).__module__ == pictures.__name__
        tables = [v for v in dataclasses.astuple(picture) if isinstance(v, np.ndarray)]
        assert {table.shape for table in tables} == {(3,)}
        if step:
            pulls[step.arm] += 1
        forgotten = 0 if picture.forgotten is None else picture.forgotten
        assert picture.count + forgotten == pytest.approx(pulls)


@pytest.mark.parametrize("length", [0, 4, 14])
@pytest.mark.parametrize(("agent", "family"), CASES)
def test_chances_match_how_often_each_arm_is_chosen(drive, history, agent, family, length):
    runs, (rewards, _) = 3000, history(family, 60)
    if agent["kind"] == "explore-then-commit":
        agent = agent | {"pulls": 5}  # a winner drawn from a tie would differ between the runs
    forced = [step % 3 for step in range(length)]
    with helper_thread() as helper:
        for dice in (Dice(2), BulkDice(helper, 2)):
            recorder = drive(agent, rewards[: length + 1], forced, family, runs, dice)
            chances = recorder.decision.agent.narrator.chances(recorder.decision)
            shares = np.bincount(recorder.choices, minlength=3) / runs
            assert chances.sum() == pytest.approx(1)
            assert (abs(shares - chances) <= 4.5 * np.sqrt(chances * (1 - chances) / runs)).all()
