import csv
import random
import shutil

import pytest

from banditlab.cli import main
from banditlab.coursework.mark_sheet import mark_homework
from banditlab.errors import StoppedError
from banditlab.lessons.checker import load_lesson
from banditlab.lessons.homework.marking import SKETCH_POINTS

from ..hand_ins import FIXTURES, Classroom, moodle, zipped


def total(scope):
    return f"{scope.number('sum(paid)'):g}"


def mark(room, handed_in=None):
    out = room.folder / "marks.csv"
    assert main(["mark", str(room.lesson), str(handed_in or room.inbox), "--csv", str(out)]) == 0
    with out.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def page(room, name):
    return (room.folder / f"marks-{name}.html").read_text(encoding="utf-8")


def test_marks_feedback_and_the_questions(room, capsys):
    room.hand_in("s1", "Ada")
    room.hand_in("s2", "Bo", {1: total, 2: 1, 5: None})
    room.hand_in("s3", "Cy", {1: total, 3: None, 4: (0.9,) * SKETCH_POINTS})
    rows = mark(room)
    assert [
        [row[key] for key in ("student_id", "score", "out_of", "q1", "q4", "q5_written")]
        for row in rows
    ] == [
        ["s1", "5.5", "5.5", "2", "1.5", ""],
        ["s2", "2.5", "5.5", "0", "1.5", "0"],
        ["s3", "1", "5.5", "0", "0", ""],
    ]
    assert "Question 1: 33\u00a0% right (1 of 3)" in page(room, "questions")
    assert "by 2 students:</strong> That is the total" in page(room, "questions")
    assert "Commonest mistake, by 2 students: That is the total" in capsys.readouterr().out
    feedback = page(room, "feedback/feedback-s2")
    assert all(
        one in feedback
        for one in ("2.5 out of 5.5", "has paid", "That is the total", "Right answer")
    )
    assert page(room, "written-answers").count("may be too low") == 2
    assert "A model answer" in page(room, "written-answers")


def test_the_files_of_format_1_are_still_read_and_marked(room):
    shutil.copy(FIXTURES / "answers.toml", room.inbox)
    assert [(row["student_id"], row["score"]) for row in mark(room)] == [("S0042", "4.5")]
    shutil.copy(FIXTURES / "week3-for-students.md", room.handout)
    room.opened = load_lesson(room.handout)
    room.hand_in("s2")
    assert mark(room)[1]["score"] == "5.5"


def test_numbers_are_read_as_typed(room):
    def typed(form):
        return {1: lambda scope: form(scope.number("sum(paid)"))}

    room.hand_in("s1", answers=typed(lambda paid: f"{paid:g}/4"))
    room.hand_in("s2", answers=typed(lambda paid: f" {paid / 4} ".replace(".", ",")))
    room.hand_in("s3", answers={1: "about five"})
    rows = mark(room)
    assert [row["q1"] for row in rows] == ["2", "2", "0"]
    assert "about five" in rows[2]["reason"]


def test_a_friends_file_with_another_id_earns_nothing_for_its_numbers(room):
    path = room.hand_in("s1")
    path.write_text(path.read_text(encoding="utf-8").replace('"s1"', '"s2"'), encoding="utf-8")
    assert mark(room)[0]["q1"] == "0"


def test_a_corrected_key_marks_the_files_that_are_already_in(room):
    room.hand_in("s1", answers={2: 1})
    room.edit("right = true", "")
    room.edit('hint = "An estimate moves towards the reward."', "right = true")
    room.edit("Week 3: estimates", "Week 3: averages")
    assert mark(room)[0]["score"] == "5.5"


def test_an_answer_to_a_question_that_has_changed_is_flagged(room):
    room.hand_in("s1")
    room.edit("whole(10, 20)", "whole(30, 40)")
    (row,) = mark(room)
    assert (row["q2"], row["score"]) == ("", "4.5")
    assert "Question 2 cannot be marked" in row["reason"]


def test_moodles_zip_with_all_that_goes_wrong(room, tmp_path):
    early = room.hand_in("007", answers={2: 1}).read_bytes()
    late = room.hand_in("007").read_bytes()
    other = Classroom(tmp_path / "other")
    other.edit("Week 3", "Week 2")
    other.assign()
    files = {
        moodle("Zoë Ng", 11, "b.toml"): early,
        moodle("Zoë Ng", 11, "a.toml"): late,
        "__MACOSX/Zoë Ng_11_assignsubmission_file_/._a.toml": b"\0",
        "=cmd|x_12_assignsubmission_file_a.toml.txt": room.hand_in(
            "s12", answers={5: "<script>$x$"}
        ).read_bytes(),
        moodle("Cut", 13, "a.toml"): late[: len(late) // 2],
        moodle("Pdf", 14, "a.pdf"): b"%PDF",
        moodle("Old", 15, "a.toml"): other.hand_in("s15").read_bytes(),
        moodle("Copier", 16, "a.toml"): late,
        moodle("Zipper", 17, "a.zip"): zipped(
            tmp_path / "in.zip", {"w/a.toml": room.hand_in("s17").read_bytes()}
        ).read_bytes(),
        moodle("Scorer", 18, "a.toml"): b"score = 100\n" + late,
        "../../up.toml": b"",
    }
    rows = mark(room, zipped(tmp_path / "all.zip", files))
    assert [
        (r["name"], r["status"], r["student_id"], r["score"], r["identifier"]) for r in rows
    ] == [
        ("'=cmd|x", "marked", "s12", "5.5", "Participant 12"),
        ("Copier", "marked", "007", "5.5", "Participant 16"),
        ("Scorer", "marked", "007", "5.5", "Participant 18"),
        ("Zipper", "marked", "s17", "5.5", "Participant 17"),
        ("Zoë Ng", "marked", "007", "5.5", "Participant 11"),
        ("", "damaged", "", "", ""),
        ("Cut", "damaged", "", "", "Participant 13"),
        ("Old", "other assignment", "", "", "Participant 15"),
        ("Pdf", "damaged", "", "", "Participant 14"),
        ("Zoë Ng", "repeated", "", "", ""),
    ]
    assert all(row["reason"] for row in rows[4:])
    assert (rows[4]["reason"], rows[4]["id_as_text"]) == (
        "Copier typed the same student ID; Scorer typed the same student ID",
        "ID 007",
    )
    assert "&lt;script&gt;$x$" in page(room, "written-answers")
    assert "5.5 out of" in page(room, "feedback/Zoë Ng_11_assignsubmission_file_feedback")
    assert len(list((room.folder / "marks-feedback").iterdir())) == 9


def test_two_weeks_with_one_title_and_one_question_are_told_apart(tmp_path):
    rooms = []
    for week in ("one", "two"):
        question = 'kind = "number"\nask = "What is it?"\nanswer = "1"'
        (path := tmp_path / "w.md").write_text(
            f"# Homework\n\nWeek {week}.\n\n## P\n\n```question\n{question}\n```\n"
        )
        rooms.append(Classroom(tmp_path / week, path))
    rooms[0].hand_in("s1")
    (row,) = mark(rooms[1], rooms[0].inbox)
    assert row["status"] == "other assignment"
    assert "Week one." in row["reason"]


def test_no_damage_to_a_file_stops_the_rest(room):
    whole, rng = room.hand_in("s1").read_bytes(), random.Random(1)
    for number in range(150):
        at = rng.randrange(len(whole))
        damage = rng.choice([b"", b"9", b"\xff", b'"', b"-", b"\n"])
        rest = whole[at + rng.choice([1, 1, 20, 10_000]) :]
        (folder := room.inbox / f"S_{number}_assignsubmission_file_").mkdir()
        (folder / "a.toml").write_bytes(whole[:at] + damage + rest)
    assert len(mark_homework(room.lesson, room.inbox, lambda *_: None).rows) == 151


def test_a_file_cut_short_between_two_answers_is_not_marked_as_it_stands(room):
    path = room.hand_in("s1")
    path.write_bytes(path.read_bytes().partition(b"\n3 = ")[0])
    assert mark(room)[0]["reason"] == "It has been cut short or edited (answers: holds 2 of 5)"


def test_a_key_that_fails_for_a_student_gives_no_mark_rather_than_0(room):
    room.hand_in("s1")
    drawn = room.sit("s1").seeded.at(list(room.opened.questions())[1].context).number("next")
    room.edit("right = true", f'right = "next != {drawn}"')
    (row,) = mark(room)
    assert (row["status"], row["score"]) == ("not marked", "")
    assert "no choice is right" in row["reason"]


def test_the_example_in_the_docs_can_be_set(tmp_path):
    docs = (FIXTURES.parents[2] / "docs" / "homework.md").read_text(encoding="utf-8")
    (path := tmp_path / "a.md").write_text(docs.split("````")[1].removeprefix("markdown"), "utf-8")
    assert Classroom(tmp_path / "room", path).copy.summary == "2 questions, 5 points"


def test_cancelling(room):
    room.hand_in("s1"), room.hand_in("s2")
    done = []
    with pytest.raises(StoppedError):
        mark_homework(
            room.lesson, room.inbox, lambda *so_far: done.append(so_far), lambda: bool(done)
        )
    assert done == [(1, 2)]


@pytest.mark.parametrize("name", ["homework", "homework.txt", "Ada.Lovelace", "a.TOML.txt"])
def test_a_renamed_file_is_marked(room, name):
    content = room.hand_in("s1").read_bytes()
    files = {moodle("Ada", 1, name): content, moodle("Ada", 1, "notes.txt"): "Sorry it is late."}
    pile = zipped(room.folder / "in.zip", files)
    assert [row["score"] for row in mark(room, pile)] == ["5.5"]
    next(room.inbox.iterdir()).rename(room.inbox / name)
    assert [row["score"] for row in mark(room)] == ["5.5"]


@pytest.mark.parametrize("name", ["a.toml", "homework.txt"])
def test_a_file_that_notepad_saved_as_unicode_is_marked(room, name):
    path = room.hand_in("s1", "Zoë", file="a.toml")
    path.write_text(path.read_text(encoding="utf-8"), "utf-16", newline="\r\n")
    path.rename(room.inbox / name)
    assert [(row["name"], row["score"]) for row in mark(room)] == [("Zoë", "5.5")]


def test_a_broken_line_is_named_without_advice_on_writing_toml(room):
    path = room.hand_in("s1")
    path.write_bytes(path.read_bytes().replace(b'"s1"', b"s1"))
    assert mark(room)[0]["reason"].endswith("(line 4: not valid TOML: Invalid value)")


def test_one_late_file_is_marked_by_itself(room):
    assert [row["score"] for row in mark(room, room.hand_in("s1"))] == ["5.5"]


@pytest.mark.parametrize("form", ["score = 8.5\n{}", "{}score = 8.5\n"])
def test_a_score_that_is_typed_in_is_ignored_and_remarked_on(room, form):
    path = room.hand_in("s1", answers={1: total})
    path.write_text(form.format(path.read_text(encoding="utf-8")), encoding="utf-8")
    (row,) = mark(room)
    assert (row["score"], row["reason"]) == ("3.5", "It was edited by hand: “score” is ignored")


def test_the_wrong_lesson_is_named_as_the_cause(room, capsys):
    room.hand_in("s1")
    assert main(["mark", "4", str(room.inbox)]) == 0
    assert "Nothing is marked: these are answers to “Week 3: estimates”" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "number"),
    [
        ("paid", "pay", 1),
        ("## An average", '## Before\n\n```numbers\npaid = "1"\n```\n\n## An average', 1),
        ("step = 6", "step = 5", 3),
        (
            "## An average",
            '## New\n\n```question\nkind = "number"\nask = "Two?"\nanswer = "2"\n```\n\n'
            "## An average",
            1,
        ),
    ],
)
def test_a_question_that_the_student_never_saw_so_is_not_called_wrong(room, old, new, number):
    room.hand_in("s1")
    room.edit(old, new)
    (row,) = mark(room)
    assert row[f"q{number}"] == ""
    assert f"Question {number} cannot be marked" in row["reason"]
    assert "✗" not in page(room, "feedback/feedback-s1")
    assert f"Question {number}:" not in page(room, "questions")


def test_a_key_that_an_editor_has_capitalised_is_no_addition(room):
    path = room.hand_in("s1")
    path.write_bytes(path.read_bytes().replace(b"student =", b"Student ="))
    assert [(row["score"], row["reason"]) for row in mark(room)] == [("5.5", "")]
