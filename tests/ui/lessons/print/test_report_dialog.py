import re
import shutil
import subprocess

import pytest

from banditlab.lessons.checker import load_lesson
from banditlab.lessons.expressions.seeded_lesson import SeededLesson
from banditlab.lessons.homework.papers import Paper
from banditlab.lessons.homework.work import Work
from banditlab.ui.lessons.print.printing import publish
from banditlab.ui.lessons.print.report_dialog import ReportDialog

LESSON = """
## Work
```scene
runs = 200
steps = 20
```
```figure
kind = "recency"
```
```question
kind = "number"
ask = 'What is $\\frac{1}{4}$?'
answer = "0.25"
```
"""

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="it reads the PDF back")


def text_of(path):
    return subprocess.run(["pdftotext", path, "-"], capture_output=True, encoding="utf-8").stdout


@pytest.fixture
def dialog(desk):
    desk.lessons.show_panel().library.change_student(seed=4321)
    desk.open(LESSON).type_answer("0.4").type_answer("1/4")
    desk.window.action("lessons.report").trigger()
    dialog = desk.window.findChild(ReportDialog)
    dialog.name.fields["name"].editor.setText("Zoë <b>& Co")
    dialog.name.commit()
    return dialog


def save(dialog, path, qtbot):
    with qtbot.waitSignal(dialog.accepted, timeout=60_000):
        dialog.save(path)
    return path


def test_an_html_report_holds_the_answers_the_figures_and_the_seed(dialog, tmp_path, qtbot, themed):
    themed.set_mode("dark")
    page = save(dialog, tmp_path / "report.html", qtbot).read_text(encoding="utf-8")
    text = re.sub("<[^>]+>", "", page)
    for part in ("seed 4321", "Zoë &lt;b&gt;&amp; Co", "Not right: 0.4", "Right: 0.25"):
        assert part in text
    sources = re.findall(r'(?:src|href)="([^;"]*)', page)
    assert sorted(sources) == ["data:image/png", "data:image/png", "data:image/svg+xml"]
    assert themed.palette.ink not in page


@needs_poppler
def test_a_pdf_report_holds_them_too(dialog, tmp_path, qtbot):
    text = text_of(path := save(dialog, tmp_path / "report.pdf", qtbot))
    for part in ("seed 4321", "Zoë <b>& Co", "Not right: 0.4", "Right: 0.25", "Weight in the"):
        assert part in text
    assert b"/Subtype /Image" in path.read_bytes()


@needs_poppler
def test_a_long_pdf_has_every_question_on_one_page_with_its_choices(desk, tmp_path):
    choices = "".join(f'[[choices]]\ntext = "Choice {n}"\nright = true\n' for n in range(1, 6))
    pages = "".join(
        f'## Page {n}\n```question\nkind = "choice"\nask = "Number {n}?"\n{choices}```\n'
        for n in range(60)
    )
    paper = Paper("sheet", [Work(SeededLesson(load_lesson(desk.write(pages)), 1))])
    publish(paper, tmp_path / "sheet.pdf")
    text = text_of(tmp_path / "sheet.pdf")
    assert re.findall(r"Number (\d+)\?", text) == [str(n) for n in range(60)]
    for page in text.split("\f"):
        assert page.count("Page ") == page.count("Number ") == page.count("Choice 5")


@pytest.mark.parametrize(
    ("name", "problem"), [("report.doc", ".pdf or .html"), ("no/report.pdf", "does not exist")]
)
def test_a_name_that_cannot_be_used_is_explained(desk, dialog, tmp_path, name, problem):
    dialog.save(tmp_path / name)
    assert problem in desk.messages[0]
    assert dialog.isVisible()
    assert dialog.buttons["pdf"].isEnabled()


@pytest.mark.parametrize("painting", [False, True])
def test_cancelling_leaves_the_old_file(desk, dialog, tmp_path, qtbot, painting):
    (path := tmp_path / "report.pdf").write_text("old")
    dialog.save(path)
    if painting:
        with qtbot.waitSignal(dialog._timer.timeout, timeout=60_000):
            dialog._timer.setSingleShot(True)  # so that it is caught after its first step
        dialog._timer.setSingleShot(False)
        dialog._timer.start()
    assert dialog.busy
    dialog.finished.disconnect(dialog.deleteLater)  # or deletion would hide a cancel that fails
    dialog.reject()
    # Two more reports, one after the other, take longer than the cancelled one would have.
    for _ in range(2):
        save(ReportDialog(desk.window, desk.panel.library, None), tmp_path / "whole.pdf", qtbot)
    assert path.read_bytes() == b"old"
    assert {file.name for file in tmp_path.glob("*.pdf")} == {"report.pdf", "whole.pdf"}
