import tomllib

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from banditlab import Experiment, InputError
from banditlab.io import files
from banditlab.io.toml_syntax import MOST_ENTRIES, SyntaxMistakeError, parse_toml
from banditlab.lessons.checker import check_lesson
from banditlab.play.storage.gamefile import read_game


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="mine.toml"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("runs = 2.000", "runs: “2.000” on line 1 could mean 2000 or 2"),
        ("title = '5.000'\nproblem.noise = 5.000 # 5.000\nsteps = 5.000", "“5.000” on line 3"),
        ("steps = 1.500", "on line 1 .*thousands, write 1500"),
        ("[[agents]]\nkind = 'sliding-window-ucb'\nwindow = 1.000", r"\.window: .* line 3"),
        ("[[sweep.vary]]\nname = 'steps'\nstart = 10\nstop = 10.000", "stop: .*line 4 .*10000"),
        ("[[sweep.vary]]\nname = 'arms'\nvalues = [5, 1.000]", "values: .*1000 or 1"),
        ("[[sweep.vary]]\nname = 'steps'\nvalues = '5; 1.000'", "values: .*1000 or 1"),
        ("[problem]\nmeans = [0,7, 0,5, 0,3]", "line 2: the comma in “0,7” .*write 0.7"),
        ("[problem]\nmeans = [-0,5,1,25]", "line 2: .*write -0.5"),
        pytest.param("runs = " + "9" * 5000, "far too long", id="thousands of digits"),
        ("[problem]\nmeans = [0,7,0,5,0,3]", "line 2: the comma in “0,7”"),
        ("[problem]\nmeans = [\n  1, # one\n  -2,5,\n]", "line 4: .*write -2.5"),
        ("problem = {means = [0.7, 0,5]}", "line 1: the comma in “0,5”"),
        ("[problem]\nmeans = [1,500, 2,500]", "write 1.500 or 1500"),
        ("[problem]\nmeans = [0,7; 0,5]", "line 2: .*write lists as"),
        ("[problem]\nmeans = [0,05, 0,1]", "line 2: .*write lists as"),
        ("[problem]\nnoise = 0,5  # small", "write numbers as 0.5"),
        ("[problem]\nnoise = .5", "write numbers as 0.5"),
        ("[problem]\ncentre = −1", "minus sign"),
        ("problem = {noise = 0,5}", "write numbers as 0.5"),
        ("steps = 1.000.000", "write numbers as"),
        ("steps = 10'000", "write numbers as"),
        ("[[agents]]\nepsilon = 10 %", "a share as 0.05"),
    ],
)
def test_a_number_with_two_readings_is_asked_about(saved, text, message):
    with pytest.raises(InputError, match=message):
        Experiment.load(saved(text))


@pytest.mark.parametrize(
    "means",
    [
        "[1,5,2]",
        "[1,5]",
        "[0,1,0,0]",
        "[0, 7, 0, 5]",
        "[1,2,3,\n4,5]",
        "[0.7,0.5, 0.3]",
        "[1.414, 2.000]",
    ],
)
def test_plain_numbers_mean_what_toml_says(saved, means):
    text = f"title = '[0,7, 0,5]'\nruns = 2.0\nsteps = 1e4\n[problem]\nmeans = {means}"
    experiment = Experiment.load(saved(text))
    assert (experiment.runs, experiment.steps) == (2, 10_000)
    assert list(experiment.problem.means) == tomllib.loads(text)["problem"]["means"]
    experiment.save(saved(""))


def test_games_and_lessons_ask_too(saved):
    with pytest.raises(InputError, match=r"setup.budget: “1.000” on line 2"):
        read_game(files.read_document(saved("[setup]\nbudget = 1.000"))[1])
    blocks = "```scene\nruns = 2.000\n```\n\n```numbers\nq = [0,7, 0,5]\n```\n"
    _, (runs, means) = check_lesson(saved(f"# Title\n\n## Page\n\n{blocks}", "week.md"))
    assert (runs.line, means.line) == (6, 10)
    assert "could mean 2000 or 2" in runs.problem
    assert "write 0.7" in means.problem


@pytest.mark.parametrize(
    "line",
    ["a." * 50_000 + "a = 1", "[" + '"a" . ' * 50_000 + "a]", "a = " + "[" * 5000, "a={" * 5000],
    ids=["key", "table", "lists", "inline"],
)
def test_depth_is_refused_before_parsing(line, monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(SyntaxMistakeError, match="at most 8 deep") as caught:
        parse_toml(f"title = '''\n'''\n{line}")
    assert caught.value.line == 3


def test_a_huge_list_is_refused_before_parsing(monkeypatch):
    monkeypatch.delattr(tomllib, "loads")
    with pytest.raises(SyntaxMistakeError, match="at most 200,000"):
        parse_toml("a = [" + "1, " * MOST_ENTRIES + "]")


_TEXT = st.lists(st.sampled_from([*"\"'\\\n#", "[" * 9, "a." * 9, "[0,7, 0,5]"])).map("".join)
_NUMBERS = st.lists(st.integers(0, 9) | st.floats(allow_nan=False))


@given(st.dictionaries(_TEXT, _TEXT | _NUMBERS), st.booleans())
def test_whatever_is_saved_reads_back(table, multiline):
    text = tomli_w.dumps(table, multiline_strings=multiline)
    assert parse_toml(text, whole_file=True) == table
