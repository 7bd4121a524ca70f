import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from banditlab.agents import AGENTS
from banditlab.errors import InputError
from banditlab.play.machine import Machine
from banditlab.play.setup import Setup
from banditlab.play.storage.code_shorthand import expanded, shortened
from banditlab.play.storage.codes import code_of, read_code
from banditlab.play.stories import STORIES

LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
SHORT = "202G-07G2-0ZM4-GSR"


@pytest.mark.parametrize(
    ("code", "setup"),
    [("0050-0S01-1DSB-0", {}), (SHORT, {"story": "routes", "seed": 2024, "budget": 30})],
)
def test_short_codes_never_change(code, setup):
    assert code_of(Setup(**setup)) == code
    assert read_code(code) == Setup(challenge=True, **setup)


def test_a_long_code_keeps_its_meaning():
    code = (
        "041G-0CG1-0YNN-DJJD-9Q62-PNNJ-H8VD-0CYQ-6783-61B2-WDC1-V9E4-YKAB-R4MG-E2TN-4XK6-BT59-"
        "55AJ-D5S9-54ME-AAS9-55D1-KS0P-TV1D-002A-P"
    )
    problem, agents = {"rewards": "bernoulli", "means": [0.7, 0.5, 0.3]}, [{"kind": "ucb", "c": 1}]
    assert read_code(code) == Setup(
        seed=7, budget=50, problem=problem, agents=agents, challenge=True
    )


@pytest.mark.parametrize(
    ("code", "setup"),
    [
        (
            "G41G-0S01-1FG0-F9D3-YQFM-NAR",
            {"problem": {"rewards": "bernoulli", "means": [0.7, 0.5, 0.3]}},
        ),
        (
            "G01G-0S01-1FG1-3K8B-4Q1E-N3GB-WG8Y-0BTF-V0",
            {"problem": {"means": [1, -0.25, 2]}, "agents": [{"kind": "ucb", "c": 1}]},
        ),
        (
            "J020-0S02-0ZME-04RC-52TW-6Q1H-YQFH-S4R",
            {"story": "routes", "problem": {"means": [30, 28.5, 35, 31]}, "seed": 2024},
        ),
    ],
)
def test_typed_means_give_a_code_short_enough_to_type(code, setup):
    assert code_of(Setup(**setup)) == code
    assert read_code(code) == Setup(challenge=True, **setup)
    assert len(code) < 50


@given(st.text(max_size=30), st.lists(st.floats(allow_nan=False, allow_infinity=False)))
def test_shorthand_gives_back_any_label_and_number(label, means):
    table = {"means": means, "agents": [{"kind": "ucb", "label": label + '"1.0"'}]}
    assert expanded(shortened(table)) == table


@given(
    story=st.sampled_from(list(STORIES)),
    seed=st.integers(0, 2**31),
    budget=st.integers(6, 50),
    problem=st.sampled_from(
        [{"arms": 2}, {"means": [0.25, 0.1, 1]}, {"drift": 0.01}, {"gap": 0.2, "switch_every": 3}]
    ),
    kinds=st.lists(st.sampled_from(list(AGENTS)), min_size=1, max_size=5),
    initial=st.sampled_from([0, 0.5, 30]),
)
def test_a_code_gives_back_the_same_game(story, seed, budget, problem, kinds, initial):
    agents = [{"kind": "epsilon-greedy", "initial": initial}, *({"kind": kind} for kind in kinds)]
    setup = Setup(story=story, seed=seed, budget=budget, problem=problem, agents=agents)
    back = read_code(code_of(setup))
    assert back.as_table() == setup.edit(challenge=True).as_table()
    assert np.array_equal(Machine.of(back).means, Machine.of(setup).means)


@pytest.mark.parametrize(
    "typed",
    [
        SHORT.lower(),
        SHORT.replace("-", " "),
        SHORT.replace("0", "O"),
        f" “{SHORT}”.\n",
        SHORT.replace("-", "–"),
    ],
)
def test_a_code_may_be_typed_loosely(typed):
    assert read_code(typed) == read_code(SHORT)


def test_every_single_slip_is_caught():
    code = SHORT.replace("-", "")
    slips = set()
    for place in range(len(code)):
        head, tail = code[:place], code[place + 1 :]
        slips |= {head + tail, head + tail[:1] + code[place] + tail[1:]}
        slips |= {head + letter + rest for letter in LETTERS for rest in (tail, code[place:])}
    for slip in slips - {code}:
        with pytest.raises(InputError, match="wrong, missing or out of place"):
            read_code(slip)


@pytest.mark.parametrize(
    ("typed", "cause"), [(" ", "Type or paste"), ("202G#07G2", "#"), ("A" * 30_001, "too long")]
)
def test_other_mistakes_are_named(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_code(typed)


@given(st.text(max_size=40) | st.text(LETTERS, max_size=40))
def test_any_other_text_is_refused_with_a_message(text):
    with pytest.raises(InputError):
        read_code(text)
