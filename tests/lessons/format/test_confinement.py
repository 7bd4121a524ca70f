"""A lesson runs no code, fetches nothing, reads only its own folder, and has a limited size."""

import os

import pytest

from banditlab.errors import InputError
from banditlab.lessons.checker import check_lesson
from banditlab.lessons.format.folder import LARGEST_PICTURE_MB, read_picture
from banditlab.lessons.format.reader import read_lesson

PNG = b"\x89PNG\r\n\x1a\n"


@pytest.fixture
def folder(one_page):
    folder = one_page("").parent
    (folder / "plots").mkdir()
    for path in (folder / "plots" / "a.png", folder.parent / "private.png"):
        path.write_bytes(PNG)
    return folder


@pytest.mark.parametrize(
    "expression",
    [
        '__import__("os")',
        'open("lesson.md")',
        'eval("1")',
        "pi.__class__",
        "sqrt.__globals__",
        "sqrt(1).tofile(1)",
        "(lambda: 1)()",
        "[x for x in [1]]",
        "(x := 1)",
        "sqrt(*[1])",
        'learnt("python", "estimate", 1, 1, file="agent.py")',
    ],
)
def test_python_is_not_arithmetic(end_of, expression):
    with pytest.raises(InputError):
        end_of()[1].work_out(expression)


def python_scene(file):
    return f"```scene\nruns = 2\nsteps = 2\n[[agents]]\nkind = 'python'\nFile = '{file}'\n```\n"


def test_checking_never_runs_a_python_agent(folder, mistakes_of):
    trace = folder / "ran"
    (folder / "agent.py").write_text(f"open({str(trace)!r}, 'w')", encoding="utf-8")
    assert mistakes_of(python_scene("agent.py")) == []
    (mistake,) = mistakes_of(python_scene("agent.py") + "{{regret(1)}}")
    assert "runs no code" in mistake.problem
    assert not trace.exists()


@pytest.mark.parametrize("name", ["plots/a.png", "./plots/a.png", r"plots\a.png"])
def test_a_picture_in_the_folder_is_embedded(folder, name):
    assert read_picture(folder, name) == ("image/png", b"\x89PNG\r\n\x1a\n")


def test_no_name_leads_out_of_the_folder(folder, mistakes_of):
    private = folder.parent / "private.png"
    names = ["../private.png", "plots/../../private.png", private.as_posix(), "C:private.png"]
    for name in [*names, "https://example.invalid/a.png"]:
        for text in (f"![a](<{name}>)", python_scene(name)):
            assert "outside the lesson’s folder" in mistakes_of(text)[0].problem
    for name in ("%2e%2e/private.png", "..%5Cprivate.png"):
        assert "outside the lesson’s folder" in mistakes_of(f"![a]({name})")[0].problem


@pytest.mark.skipif(os.name == "nt", reason="making a link needs privileges")
def test_nor_does_a_link(folder):
    (folder / "link.png").symlink_to(folder.parent / "private.png")
    (folder / "loop.png").symlink_to(folder / "loop.png")
    with pytest.raises(InputError, match="outside"):
        read_picture(folder, "link.png")
    with pytest.raises(InputError, match="has no file"):
        read_picture(folder, "loop.png")


@pytest.mark.parametrize("name", ["", "plots", "missing.png", "a\0.png", "a" * 5000], ids=len)
def test_what_is_no_file_is_named(folder, name):
    with pytest.raises(InputError, match="has no file"):
        read_picture(folder, name)


@pytest.mark.parametrize("content", [b"<svg/>", PNG + bytes(LARGEST_PICTURE_MB * 2**20)], ids=len)
def test_only_small_plain_pictures_are_shown(folder, content):
    (folder / "b.png").write_bytes(content)
    with pytest.raises(InputError, match="PNG or JPEG of at most 5 MB"):
        read_picture(folder, "b.png")


@pytest.mark.parametrize(
    ("piece", "count", "words"),
    [
        ("a", 100_001, "too long"),
        ("{{1}}", 1001, "too many {{"),
        ("![a](a.png)", 51, "too many pictures"),
        ("```scene\n```\n", 501, "too many blocks"),
    ],
)
def test_an_oversized_lesson_is_refused_unread(one_page, piece, count, words):
    with pytest.raises(InputError, match=words):
        read_lesson(one_page(piece * count))


# Without their limits, most of these take minutes or exhaust the memory.
OVERSIZED = {
    "characters long: split it": "```" + " " * 90_000 + "`",
    "over 10,000 characters": "## a" + " " * 40_000 + "b\n" + "[" * 40_000,
    "room for 40 blocks": "a\n---\n" * 21,
    "at most 100 numbers": "```numbers\n" + "".join(f"a{n} = 1\n" for n in range(101)) + "```",
    "at most 8 deep": "```scene\n" + "a." * 3000 + "a = 1\n```",
    "a scene’s limit": "```scene\nruns = 100_000\nsteps = 10_000\n```\n{{regret(1)}}",
    "over 600 characters": "$" + "x" * 601 + "$",
    "nested over 8 deep": "$" + r"\left(" * 40 + "x" + r"\right)" * 40 + "$",
    "is nested over": "$" + r"\sqrt" * 80 + " x$",
    "list of up to 50": "{{upto(51)}}",
}


@pytest.mark.parametrize("words", OVERSIZED)
def test_an_oversized_part_is_a_mistake(one_page, words):
    (mistake,) = check_lesson(one_page(OVERSIZED[words]))[1]
    assert words in mistake.problem
