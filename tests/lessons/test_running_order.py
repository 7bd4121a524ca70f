"""Running orders: finding their pages, after edits too, and saying what cannot be found."""

import shutil
from pathlib import Path

import pytest

from banditlab import cli
from banditlab.errors import InputError
from banditlab.lessons.checker import check_lesson
from banditlab.lessons.running_order import load_order, ninety_minutes, read_order

WEEK = [
    "Week 2: Last week",
    "Week 2: Today",
    "7. Regret: The shape of regret",
    "7. Regret: Gaps times counts",
    "8. Upper confidence bounds: Estimate plus bonus",
    "Week 2: Today",
]


@pytest.fixture
def week(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/running-order", tmp_path / "moved")
    return tmp_path / "moved/week-2.toml"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def names(path):
    return [stop.name for stop in load_order(path).stops]


def test_format_1_opens_wherever_its_folder_is(week):
    assert names(week) == WEEK


def test_a_page_is_followed_when_its_lesson_is_edited(week):
    edit(week.with_name("opening.md"), "## Today {#today}", "## New\n\nText.\n\n## Now {#today}")
    assert names(week)[-1] == "Week 2: Now"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"regret"', '"07"'),
        ('"regret"', '" Regret "'),
        ('"regret"', '"07-regret"'),
        ("lesson = 8", 'Lesson = "Upper confidence bounds"'),
        ('["today"]', '"#today"'),
        ('"gaps-times-counts"', '"gaps times COUNTS"'),
        ('"opening.md"', "'.\\opening.md'"),
    ],
)
def test_names_may_be_typed_in_the_usual_ways(week, old, new):
    edit(week, old, new)
    assert names(week) == WEEK


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("times-counts", "times-count", "part 2: in “Regret”.*did you mean gaps-times-counts"),
        ('"regret"', '"regrett"', "part 2: unknown lesson.*did you mean regret"),
        ('"opening.md"', '"gone.md"', "part 1: Cannot open .*gone.md(.|\n)*part 4"),
        ('["today"]', "[2]", "part 4: .*unknown page.*last-week, today"),
        ('["today"]', "[]", "part 4: pages is empty"),
        ("pages", "page", "part 2: unknown key.*did you mean pages"),
        ("lesson = 8", "", "part 3: it names no lesson"),
        ("[[parts]]", "[[part]]", "did you mean parts"),
        ('"running-order"', '"game"', "not a running order"),
        ('["today"]', str(["today"] * 100), "at most 100 pages"),
    ],
)
def test_a_mistake_is_placed_and_explained(week, old, new, cause):
    edit(week, old, new)
    with pytest.raises(InputError, match=cause):
        load_order(week)


def test_two_pages_of_one_title_are_not_guessed_between(week):
    week.with_name("opening.md").write_text("# A\n\n## Today\n\nOne.\n\n## Today\n\nTwo.\n")
    with pytest.raises(InputError, match="2 pages are called"):
        load_order(week)


def test_check_lists_the_pages_and_checks_ones_own_lessons(week, capsys):
    def check():
        return cli.main(["check", str(week)]), capsys.readouterr().out

    status, out = check()
    assert status == 0 and all(name in out for name in WEEK)
    edit(week.with_name("opening.md"), "Greedy gets stuck.", "Stuck. {{claim: 1 > 2}}")
    status, out = check()
    assert status == 1 and "opening.md: line" in out
    edit(week, '"regret"', '"regrett"')
    status, out = check()
    assert status == 1 and "week-2.toml: part 2: unknown lesson" in out


def test_the_built_in_lecture_names_its_pages_by_id_and_has_the_class_play():
    stops = load_order(ninety_minutes()).stops
    named = [page for part in read_order(ninety_minutes())["parts"] for page in part["pages"]]
    assert [stop.lesson.pages[stop.page].id for stop in stops] == named
    assert stops[0].lesson.pages[0].blocks[0].content.subject.challenge
    assert check_lesson(stops[0].lesson.path, warnings=True)[1] == []
