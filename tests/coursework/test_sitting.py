import shutil

from banditlab.coursework.hand_in import HandIn
from banditlab.coursework.sitting import Drafts

from ..hand_ins import FIXTURES


def answer(sitting, number, given):
    sitting.answer(list(sitting.lesson.questions())[number - 1], given)
    sitting.save()


def test_answers_change_and_come_back_for_their_own_student(room):
    answer(sitting := room.sit("s1", "Ada"), 1, "3,")
    answer(sitting, 2, 1)
    answer(sitting, 2, 2)
    again = room.sit("S 01")
    assert (again.draft.answers, again.draft.name) == ({1: "3,", 2: 2}, "Ada")
    assert room.sit("s2").draft.answers == {}
    answer(again, 1, " ")
    assert room.sit("s1").draft.answers == {2: 2}


def test_two_windows_lose_nothing(room):
    one, other = room.sit("s1"), room.sit("s1")
    answer(one, 1, "4")
    answer(other, 2, 1)
    assert room.sit("s1").draft.answers == {1: "4", 2: 1}


def test_a_corrected_copy_keeps_the_answers(room):
    answer(room.sit("s1"), 2, 1)
    room.edit("What happens to the estimate?", "How does the estimate move?")
    room.edit(
        '[[choices]]\ntext = "It falls"', '[[choices]]\ntext = "No"\n[[choices]]\ntext = "It falls"'
    )
    room.assign()
    assert room.sit("s1").draft.answers == {2: 2}


def test_a_handed_in_file_carries_the_work_to_another_computer(room, tmp_path):
    path = room.hand_in("s1", answers={1: "7"})
    assert path.stat().st_size < 10_000
    hand_in, drafts = HandIn.read(path.read_bytes()), Drafts(tmp_path / "other")
    drafts.take_in(hand_in)
    assert drafts.latest(room.sit("s1").draft).answers[1] == "7"


def test_a_damaged_draft_is_set_aside_and_not_overwritten(room):
    answer(room.sit("s1"), 1, "4")
    (draft,) = (room.folder / "home").iterdir()
    draft.write_text("format = 2")
    answer(room.sit("s1"), 1, "5")
    assert [one.read_text() for one in draft.parent.glob("*.unread")] == ["format = 2"]


def test_a_stored_draft_comes_back(room):
    (home := room.folder / "home").mkdir()
    shutil.copy(FIXTURES / "answers.toml", home / "864717041-ca2c02f1a2d8.toml")
    assert room.sit("s42").draft.answers[1] == "5.250"
