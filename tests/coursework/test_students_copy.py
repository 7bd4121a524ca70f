import re

import pytest

from banditlab.cli import main
from banditlab.coursework.students_copy import students_copy
from banditlab.errors import InputError
from banditlab.lessons.checker import check_lesson, load_lesson, mistakes_in
from banditlab.lessons.course import exercises_of, lesson_paths
from banditlab.lessons.expressions.quantities import Runs
from banditlab.lessons.expressions.references import references
from banditlab.lessons.expressions.seeded_lesson import SeededLesson
from banditlab.lessons.format import prose
from banditlab.lessons.format.lesson import Derivation, Numbers, Text, texts_of
from banditlab.lessons.format.reader import parse_lesson

from ..hand_ins import Classroom


def copy_of(tmp_path, pages):
    (path := tmp_path / "lesson.md").write_text(f"# Week 1\n\n{pages}", encoding="utf-8")
    return students_copy(path, Runs())


def number(ask, answer):
    return f'```question\nkind = "number"\nask = \'{ask}\'\nanswer = "{answer}"\n```\n\n'


def words(lesson):
    return [text for page in lesson.pages for b in page.blocks for _, text in texts_of(b) if text]


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_no_built_in_lesson_leaves_an_answer_in_its_copy(path, tmp_path):
    room = Classroom(tmp_path, path)
    lesson, copy, text = room.copy.lesson, room.opened, room.copy.text
    assert not re.search(
        r"(?m)^(answer|accept|right|hint|solution) =|mistakes(]]| =)|claim:|<!--", text
    )
    shown = "\n".join(words(copy))
    secrets = []
    for page in lesson.pages:
        asked = [block for block in page.blocks if block in room.copy.questions]
        for block in page.blocks:
            later = block.line > (asked or room.copy.questions)[0].line
            if later and isinstance(block.content, Text | Derivation):
                secrets += [one for _, told in texts_of(block) for one in told.split("\n\n")]
        for block in page.questions():
            secrets += [
                told for field, told in texts_of(block) if field.endswith(("hint", "solution"))
            ]
    secrets = [prose.rewritten(one, lambda *_: "@").strip() for one in secrets]
    assert secrets and not [
        one for one in secrets if len(one) > 40 and one in prose.rewritten(shown, lambda *_: "@")
    ]


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_copy_has_only_the_numbers_on_show_and_they_are_those_that_are_marked(path, tmp_path):
    room = Classroom(tmp_path, path)
    lesson, copy = room.copy.lesson, room.opened
    blocks = [block for page in copy.pages for block in page.blocks]
    used = set()
    for block in blocks:
        expressions = [one.expression for _, t in texts_of(block) for one in prose.inserts(t)]
        expressions += (
            getattr(block.content, "expressions", {}).values() if block.number == 0 else []
        )
        used |= {name for name, _ in references(expressions, block.context)}
    for block in (block for block in blocks if isinstance(block.content, Numbers)):
        for name in set(block.content.names) - used:
            assert block.context.numbers[name].expression == "0"
    for student in ("s1", "s2", "s3"):
        mine = room.sit(student).seeded
        marked = room.sit(student).draft.seeded(lesson, room.runs)
        for block, own in zip(copy.questions(), room.copy.questions, strict=True):
            seen = mine.at(block.context).fill(block.question.ask)
            assert seen == marked.at(own.context).fill(own.question.ask)
        for block in blocks:
            for _, told in texts_of(block):
                mine.at(block.context).fill(told)


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_each_built_in_lesson_sets_five_questions_that_no_named_mistake_passes(path):
    runs = Runs()
    copy = students_copy(path, runs)
    assert len(copy.questions) >= 5
    assert "points" not in " ".join(copy.notes)  # which nobody can give in a built-in lesson
    students = [SeededLesson(copy.lesson, seed, runs, redraw=0) for seed in range(30)]
    assert not [block for block in copy.questions for one in students if one.clashes(block)]


@pytest.mark.parametrize(
    "path", [*filter(exercises_of, lesson_paths())], ids=lambda path: path.stem
)
def test_the_exercises_have_no_mistakes_and_are_not_in_the_lesson(path):
    exercises, mistakes = parse_lesson(f"# Exercises\n\n{exercises_of(path)}", path)
    students = [SeededLesson(exercises, seed, Runs(), redraw=0) for seed in range(20)]
    assert not [*mistakes, *mistakes_in(students, typeset=True)]
    own = {block.question.id for block in load_lesson(path).questions()}
    assert not own & {block.question.id for block in exercises.questions()}


def test_a_scene_that_reveals_an_earlier_one_waits_on_the_next_page(tmp_path):
    play = '```scene\nname = "a"\ntype = "game"\n```\n\nPlay.\n\n---\n\n'
    reveal = '```scene\nlike = "a"\n[show]\nreveal = true\n```\n\nLook.\n\n'
    copy = copy_of(tmp_path, f"## A\n\n{play}{reveal}## B\n\n{number('One?', '1')}")
    first, second = parse_lesson(copy.text, copy.lesson.path)[0].pages[:2]
    assert [page.blocks[-1].content.markdown.strip() for page in (first, second)] == [
        "Play.",
        "Look.",
    ]
    assert [page.blocks[-1].context.scene.show.reveal for page in (first, second)] == [False, True]


def test_the_copy_of_a_lesson_with_every_kind_of_question(room):
    text = room.copy.text
    assert room.copy.summary == "5 questions, 8.5 points"
    for secret in ("average =", "mean(", "chosen(", "sqrt(upto", "the-right-one", "step = 7"):
        assert secret not in text
    for secret in ("Recap", "So the estimate", "as you saw", "never corrected", "Add them up"):
        assert secret not in text
    assert "Your estimate was (your answer to question 1). Now" in text
    assert "A greedy agent has made six pulls." in text
    assert check_lesson(room.handout)[1] == []


def test_an_earlier_answer_is_recognised_by_its_value(tmp_path):
    first = '## A\n\n```numbers\nx = "whole(1, 50)"\n```\n\n' + number("Half of {{x}}?", "x / 2")
    copy = copy_of(tmp_path, first + "## B\n\n" + number("Add {{x}} to ${{0.5 * x}}$.", "1.5 * x"))
    assert r"Add {{x}} to $\text{(your answer to question 1)}$." in copy.outline.questions[1].text


def test_a_fixed_answer_that_is_typed_out_later_is_left_out(tmp_path):
    later = "## B\n\nWe found 0.375.\n\nNow halve things.\n\n" + number("Half of 9?", "4.5")
    copy = copy_of(tmp_path, "## A\n\n" + number("Three eighths?", "3 / 8") + later)
    assert "0.375" not in copy.text
    assert "Now halve things." in copy.text
    assert "gives the answer to question 1" in copy.notes[-1]


def test_a_number_worked_out_from_an_earlier_answer_is_refused(tmp_path):
    first = '## A\n\n```numbers\nx = "whole(1, 50)"\nq = "x / 2"\n```\n\n' + number("{{x}}/2?", "q")
    with pytest.raises(InputError, match="worked out from q, the answer to question 1"):
        copy_of(tmp_path, first + "## B\n\n" + number("Halve {{q + 1}}.", "(q + 1) / 2"))


def test_a_later_scene_may_not_play_past_an_earlier_question(room):
    room.edit("## The standard error\n", "## The standard error\n\nLook at the view.\n")
    room.edit("ask = 'Sketch", "ask = 'After {{total(1, 3)}}, sketch")
    with pytest.raises(InputError, match="shows the answer to question 3"):
        room.assign()


def test_a_name_that_is_defined_twice_keeps_its_draws(tmp_path):
    block = '```numbers\nx = "whole(1, 10000)"\n```\n\n'
    unscored = number("{{x}}?", "x").replace("ask", "scored = false\nask")
    path = tmp_path / "twice.md"
    path.write_text(
        f"# T\n\n## A\n\n{block}{unscored}## B\n\n{block}{number('{{x}} + 1?', 'x + 1')}"
    )
    room = Classroom(tmp_path / "room", path)
    (block,), (own,), sitting = room.opened.questions(), room.copy.questions, room.sit("7")
    marked = sitting.draft.seeded(room.copy.lesson, room.runs)
    assert sitting.seeded.at(block.context).number("x") == marked.at(own.context).number("x")


def test_text_between_two_questions_goes_and_the_lecturer_is_told(tmp_path):
    page = "## A\n\nLead.\n\n" + number("One?", "1") + "Secret.\n\n" + number("Two?", "2")
    copy = copy_of(tmp_path, page)
    assert (copy.text.count("Lead."), copy.text.count("Secret")) == (2, 0)
    assert "start a new page there" in copy.notes[0]


def test_assign_never_replaces_a_lesson_and_takes_no_copy(room, capsys):
    before = room.lesson.read_bytes()
    assert main(["assign", str(room.lesson), "--out", str(room.lesson)]) == 2
    assert room.lesson.read_bytes() == before
    assert main(["assign", str(room.handout), "--out", str(room.folder / "again.md")]) == 2
    assert "is a students’ copy" in capsys.readouterr().err
    assert main(["assign", "2", "--out", str(room.handout)]) == 0
    assert load_lesson(room.handout).title == "Averages and greed"


def test_a_lesson_with_no_points_says_how_to_give_some(tmp_path):
    with pytest.raises(InputError, match="points = 1"):
        copy_of(tmp_path, "## A\n\n" + number("One?", "1").replace("ask", "predict = true\nask"))
