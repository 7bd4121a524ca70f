from dataclasses import replace
from pathlib import Path

import pytest

from banditlab.classroom.classroom import Classroom
from banditlab.classroom.finding import MOST_ENTRIES, Entry, find_codes
from banditlab.errors import InputError
from banditlab.io import files
from banditlab.play.setup import Setup

from ..students import chat, generated

FIXTURES = Path(__file__).parents[1] / "fixtures"
SETUP = Setup(seed=4, budget=60)
THREE = generated(SETUP, 3)


def room_of(*handed):
    return Classroom().added(find_codes(chat(handed), "chat"))


def test_the_first_format_of_classes_and_codes_opens():
    kind, table = files.read_document(FIXTURES / "class-format-1.toml")
    room = Classroom.from_table(table)
    assert (kind, room.as_table()) == ("class", table)
    assert [(one.name, one.pulls, one.aids) for one in room.students] == [
        ("Zoë 李", (0, 1, 2, 2, 2, 2), set()),
        ("", (2, 0, 0, 0, 1, 0), {"advice", "truth"}),
    ]
    assert room.setup == Setup(story="pages", seed=2024, budget=6, challenge=True)
    assert room.set_aside_told == "2 damaged, 1 repeated, 1 from another challenge"
    assert room.students[0].code == room.entries[0].code


def test_a_repeat_is_the_same_student_and_not_the_same_name_or_pulls():
    one, two, _ = THREE
    twin, namesake = replace(one, name="", tag=b"new"), replace(two, name=one.name)
    practice = replace(one, pulls=two.pulls[::-1], aids=frozenset({"restart"}))
    room = room_of(practice, replace(one, name=""), one, one, twin, namesake)
    assert room.students == [one, twin, namesake]
    assert room.set_aside_told == "3 repeated"


def test_the_commonest_challenge_shows_until_another_is_chosen():
    (stray,) = generated(other := Setup(seed=5, budget=60), 1)
    same_machine = generated(SETUP.edit(agents=[{"kind": "moss"}]), 1, seed=9)
    room = room_of(stray, *THREE, *same_machine)
    assert (len(room.students), room.set_aside_told) == (4, "1 from another challenge")
    assert Classroom.from_table(replace(room, chosen=other).as_table()).students == [stray]


def test_too_many_codes_are_refused():
    with pytest.raises(InputError, match="at most 10,000"):
        Classroom().added([Entry("")] * (MOST_ENTRIES + 1))
