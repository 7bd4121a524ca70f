"""What goes on a sheet, a key and a report. Drawing them is tested with the window's code."""

import html
import re

import pytest

from banditlab.lessons.checker import load_lesson
from banditlab.lessons.dry_run import DryRun
from banditlab.lessons.expressions.seeded_lesson import SeededLesson
from banditlab.lessons.homework.papers import Paper
from banditlab.lessons.homework.records import History
from banditlab.lessons.homework.work import Work

LESSON = r"""# <i>Sums</i> & more

## <u>Adding</u>

```scene
name = "mine"
type = "game"
seed = "student"
```

```scene
like = "mine"

[show]
step = 3
```

```numbers
x = "whole(100, 999)"
```

Before the question. <script>alert(1)</script>

```question
kind = "number"
ask = "What is {{x}} + 1?"
answer = "x + 1"
decimals = 0
unit = "<km>"
solution = "Count on by one."
```

```derivation
x + 1 = y % the worked line
```

After the question.

## Guessing

```scene
seed = "student"
runs = 5
steps = 10

[[agents]]
kind = "random"
label = "<b>any</b>"
```

```question
kind = "choice"
predict = true
ask = "Which?"
choices = [{text = "No"}, {text = "Yes", right = true}]
```

```question
kind = "sketch"
predict = false
ask = "Draw it."
answer = "[0, 1]"
y_title = "Height"
```

## Only words

Nothing to answer.
"""


class InWords(DryRun):
    def formula(self, latex, display):
        return f"[{html.escape(latex)}]"

    def chart(self, chart):
        return f"[chart of {', '.join(series.tag for series in chart.lines)}]"

    def result(self, result, colours):
        return f"[result of seed {result.experiment.seed}]"


@pytest.fixture
def seeded(tmp_path):
    (path := tmp_path / "sums.md").write_text(LESSON, encoding="utf-8")
    return SeededLesson(load_lesson(path), 42)


def words(purpose, work, name=""):
    body = Paper(purpose, [work], name).body(InWords())
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", body)).split())


def x_of(text):
    return int(re.search(r"What is (\d+) \+ 1", text)[1])


def test_a_sheet_asks_and_gives_nothing_away(seeded):
    text = words("sheet", Work(seeded))
    assert text.startswith("Questions, seed 42")
    for wanted in (
        "Before the question.",
        "to a whole number: __",
        "(a) No (b) Yes",
        "[chart of ]",
    ):
        assert wanted in text
    for secret in (str(x_of(text) + 1), "Count on", "worked line", "After the", "Only words"):
        assert secret not in text


def test_the_key_answers_the_same_sheet_and_shows_the_working(seeded):
    text, x = words("key", Work(seeded)), x_of(words("sheet", Work(seeded)))
    assert f"Answer: {x + 1} <km> Count on by one. [x + 1 = y] the worked line" in text
    assert "Answer: (b) Yes" in text
    assert "[chart of the real curve]" in text
    assert x_of(words("key", Work(SeededLesson(seeded.lesson, 43)))) != x


def test_a_game_is_described_once_with_the_students_seed(seeded):
    assert re.findall(r"Game: .*?; seed (\d+)", words("sheet", Work(seeded))) == ["42"]


def test_a_report_has_every_try_the_score_the_figures_and_the_seeds(seeded):
    add, guess, draw = (block.number for block in seeded.lesson.questions())
    right = x_of(words("sheet", Work(seeded))) + 1
    attempts = {
        add: History(tries=[-0.125, right]),
        guess: History(tries=[2]),
        draw: History(gave_up=True),
    }
    text = words("report", Work(seeded, attempts, [0, 1, 7]), "A. Student")
    for wanted in (
        "Homework report, seed 42 A. Student",
        "2 of 3 pages finished. 1 of 2 questions right, 0 at the first try.",
        f"Not right: −0.125 <km> Right: {right} <km>",
        "5 runs × 10 steps; seed 42. [result of seed 42]",
        "Right: Yes",
        "[chart of the real curve] Asked for the solution.",
    ):
        assert wanted in text
    assert "(b) Yes Skipped." in words("report", Work(seeded, {guess: History(gave_up=True)}))


def test_a_report_is_no_way_to_see_an_answer_early(seeded):
    add, _, draw = (block.number for block in seeded.lesson.questions())
    text = words("report", Work(seeded, {add: History(tries=[1]), draw: History(tries=[[1] * 41])}))
    assert "[chart of your sketch] Not right: the sketch" in text
    assert "Not answered." in text
    for secret in (f"{x_of(text) + 1} <km>", "Count on", "real curve", "[result"):
        assert secret not in text


@pytest.mark.parametrize("purpose", ["sheet", "key", "report"])
def test_peoples_text_stays_text(seeded, purpose):
    paper = Paper(purpose, [Work(seeded)], '<img src="me.png">')
    assert not re.search("<(img|script|km|u>|i>|b>any)", paper.body(InWords()))
    text = words(purpose, Work(seeded), paper.name)
    for typed in (paper.name, "<i>Sums</i> & more", "<u>Adding</u>", "<script>", "<b>any</b>"):
        assert typed in text


def test_a_question_about_an_arm_is_printed_with_the_game_so_far(one_page):
    game = 'type = "game"\nproblem.arms = 3\nagents = [{kind = "ucb", label = "*U* | 1"}]'
    asked = 'kind = "arm"\nask = "Which next?"\nanswer = "chosen(1, 3)"'
    text = f"```scene\n{game}\nshow.step = 2\n```\n## Later\n```question\n{asked}\n```"
    seeded = SeededLesson(load_lesson(one_page(text)), 1)
    scope = seeded.at(next(seeded.lesson.questions()).context)
    body = Paper("sheet", [Work(seeded)]).body(DryRun())
    words = " ".join(html.unescape(re.sub("<[^>]+>", " ", body)).split())
    assert "*U* | 1, after 2 pulls: Count N Estimate Q Results" in words
    assert scope.fill("Arm {{chosen(1, 3)}} 0 none none") in words
    paid = "{{round(paid(1, 1), 2)}}"
    assert scope.fill(f"Arm {{{{chosen(1, 1)}}}} 1 {paid} {paid}") in words
