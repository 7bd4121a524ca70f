"""Reading lesson files: the stored one, as people save it, and damaged at random."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from banditlab.errors import InputError
from banditlab.lessons.checker import check_lesson, load_lesson, mistakes_in, tally
from banditlab.lessons.expressions.quantities import Runs
from banditlab.lessons.expressions.seeded_lesson import SeededLesson
from banditlab.lessons.format.lesson import Text
from banditlab.lessons.format.reader import read_lesson
from banditlab.lessons.homework import marking

STORED = Path(__file__).parents[2] / "fixtures" / "lesson-format-1.md"
TEXT = STORED.read_text(encoding="utf-8")
overwrites_its_file = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=80
)


def meaning(path):
    lesson, mistakes = check_lesson(path, seeds=())
    assert mistakes == []
    seeded = SeededLesson(lesson, 7)
    kinds = [[type(block.content).__name__ for block in page.blocks] for page in lesson.pages]
    keys = {
        block.number: marking.key_text(block.content, seeded.at(block.context))
        for block in lesson.questions()
    }
    return lesson.title, [page.title for page in lesson.pages], kinds, keys, tally(lesson)


def test_the_stored_lesson_keeps_its_meaning():
    assert meaning(STORED) == (
        "A little of everything",
        ["A game", "Numbers", "An experiment"],
        [
            ["Scene", "Text", "Pause", "ArmQuestion"],
            ["Numbers", "Derivation", "Recency", "NumberQuestion"],
            ["Scene", "ChoiceQuestion", "SketchQuestion", "Text", "Text"],
        ],
        {
            1: "Arm 3",
            2: "5.25",
            3: "No",
            4: "",
        },
        "3 pages, 4 questions, 1 claim",
    )


def test_stored_ids_practice_and_starting_values_keep_their_meaning():
    lesson = load_lesson(STORED.with_name("lesson-with-practice-format-1.md"))
    _, scene, figure, question = (block.content for block in lesson.blocks())
    assert (lesson.id, lesson.pages[0].id, question.id) == ("practice", "shares", "which")
    assert (scene.show.shares, scene.show.hide) == (True, ("formula",))
    assert figure.expressions == {"pulls": "n"}
    assert (question.worth, [one.id for one in question.choices]) == (0, ["first", "last"])


def test_a_seed_gives_the_same_numbers_on_every_computer():
    lesson = load_lesson(STORED)
    last = lesson.pages[-1].blocks[-1]
    scope = SeededLesson(lesson, 7).at(last.context)
    assert scope.fill("{{rewards}}; {{alpha}}") == "6, 2, 8; 0.5"
    assert scope.fill(last.content.markdown).strip() == (
        "It loses 5, and the game's best arm is worth 1.50."
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: "\n\n" + text.rstrip(),
        lambda text: text.replace("\n", "\n  "),
        lambda text: text.replace("```", "~~~~"),
        lambda text: text.replace("```scene", "``` toml Scene"),
        lambda text: text.replace("## Numbers", "##Numbers ##"),
        lambda text: text.replace("## A game", "##\u00a0A  game <!-- so far -->"),
        lambda text: text.replace("kind =", "Kind =").replace("y_title", "y-title"),
        lambda text: text.replace('["you", "seed"]', '"You, seed"'),
        lambda text: text.replace("step_size = 0.5", 'step_size = "0,5"'),
        lambda text: text + "<!--\n## Not yet\n```scene\nnonsense\n```\n-->",
    ],
)
def test_a_file_as_people_save_it_means_the_same(change, tmp_path):
    (path := tmp_path / "Übung 1.md").write_bytes(change(TEXT).encode())
    assert meaning(path) == meaning(STORED)


def test_another_encoding_is_named(tmp_path):
    (path := tmp_path / "old.md").write_bytes(f"{TEXT}é".encode("cp1252", "replace"))
    with pytest.raises(InputError, match="save it again as UTF-8"):
        read_lesson(path)


def test_inside_a_block_nothing_is_a_note_a_heading_or_a_pause(end_of):
    question, _ = end_of(
        '```question\n# note\nkind = "number"\nanswer = 1\nask = """a <!-- b\n---\n## c"""\n```'
    )
    assert question.ask == "a <!-- b\n---\n## c"


def test_an_id_after_a_heading_is_no_part_of_the_title(one_page):
    first, second = load_lesson(one_page("## The set {1, 2}  {# sets } ##")).pages
    assert [(page.title, page.id) for page in (first, second)] == [
        ("Page", ""),
        ("The set {1, 2}", "sets"),
    ]


WORDS = st.text("abc é.", min_size=1).map(lambda text: f"w{text}z")


@overwrites_its_file
@given(st.lists(st.tuples(WORDS, st.lists(WORDS, max_size=4)), min_size=1, max_size=5))
def test_every_page_and_text_is_found_at_its_line(tmp_path, pages):
    text = "# T\n" + "".join(f"## {name}\n" + "\n---\n".join(texts) + "\n" for name, texts in pages)
    (path := tmp_path / "made.md").write_text(text, encoding="utf-8")
    lesson, mistakes = read_lesson(path)
    assert mistakes == []
    for page, (name, texts) in zip(lesson.pages, pages, strict=True):
        blocks = [block for block in page.blocks if isinstance(block.content, Text)]
        assert page.title.split() == name.split()
        assert [block.content.markdown.strip() for block in blocks] == texts
        assert [text.split("\n")[block.line - 1] for block in blocks] == texts


LINES = TEXT.split("\n")
KEYS_WRITTEN = sorted({line.split(" = ")[0] for line in LINES if " = " in line} | {"like", "show"})
VALUES = ["1", "-1", "0", "1e400", "nan", "true", '""', '"x"', '"game"', '"1/0"', '"\\u0000"']
VALUES += ["[]", "[[1]]", '["a", 1]', "[{}]", "{}", "{ a = 1 }", "2020-01-01", "9" * 30]
STRAY = ["```", "```scene", "## ", "<!--", "{{", "$", "[[agents]]", "[agents]", "[sweep]", "\x0c"]
NEW_LINES = st.one_of(
    st.sampled_from(LINES + STRAY),
    st.builds("{} = {}".format, st.sampled_from(KEYS_WRITTEN), st.sampled_from(VALUES)),
    st.text(max_size=20),
)
PLACES = st.integers(0, len(LINES) - 1)


@overwrites_its_file
@given(
    st.dictionaries(PLACES, NEW_LINES, max_size=4),
    st.dictionaries(PLACES, st.sampled_from(VALUES), max_size=4),
)
def test_a_damaged_lesson_gives_placed_mistakes_and_never_a_crash(tmp_path, replaced, revalued):
    lines = [
        f"{line.split(' = ')[0]} = {revalued[at]}" if at in revalued else replaced.get(at, line)
        for at, line in enumerate(LINES)
    ]
    (path := tmp_path / "damaged.md").write_text("\n".join(lines), encoding="utf-8")
    lesson, mistakes = read_lesson(path)
    mistakes += mistakes_in([SeededLesson(lesson, 1, Runs(patient=False))])
    last = path.read_text(encoding="utf-8").count("\n") + 1
    assert all(1 <= mistake.line <= last and mistake.problem for mistake in mistakes)
    with suppress(InputError):
        load_lesson(path)
        assert mistakes == []


def test_the_manuals_examples_make_lessons_without_mistakes(tmp_path):
    manual = (STORED.parents[2] / "docs" / "lesson-format.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)````markdown\n(.*?)````", manual)
    checked = []
    for text in re.split(r"\n(?=# )", "\n".join(examples)):
        (path := tmp_path / "manual.md").write_text(text, encoding="utf-8")
        lesson, mistakes = check_lesson(path, seeds=())
        checked.append((mistakes, tally(lesson)))
    assert checked == [([], "1 page, 2 questions, 1 claim"), ([], "1 page, 1 question, 0 claims")]
