"""Pictures for slides and exams, from File ▸ Export."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from banditlab.agents import AGENTS
from banditlab.agents.base import Phase
from banditlab.play.slides import as_questions, slides_of
from banditlab.play.stories import CONTEXT_STORIES, STORIES
from banditlab.ui.play.agent.slides_dialog import SlidesDialog
from banditlab.ui.play.agent.stage.page import pages_of


def page_count(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def words(svg):
    return " ".join(part.text for part in ElementTree.fromstring(svg).findall(".//{*}text"))


@pytest.fixture
def dialog(play):
    play.start(budget=60, agents=[{"kind": "ucb"}], seed=3)
    play.playhead.seek(24, Phase.CHOOSE)
    play.choose("export.slides")
    return play.window.findChild(SlidesDialog)


def test_a_range_of_steps_has_a_page_for_each_phase(play, dialog, tmp_path):
    assert dialog.place.text() == "Page 2 of 4"
    dialog.last.setText("26")
    pages, stage = [words(page.encoded("svg")) for page in dialog.pages], play.session.stage
    play.with_dialog(dialog.save.click, tmp_path / "slides.pdf")
    assert page_count(tmp_path / "slides.pdf") == 12
    for number, (page, (moment,)) in enumerate(
        zip(pages, slides_of(stage, stage.rivals, 24, 26), strict=True)
    ):
        assert f"step {24 + number // 4}" in page
        assert moment.phase == number % 4
        assert "".join(moment.narration.headline.split()) in "".join(page.split())


@pytest.mark.parametrize(
    ("first", "last", "cause"),
    [
        ("9", "8", "comes before"),
        ("1", "51", "at most 50 steps"),
        ("0", "3", "First step must be a whole number from 1 to 60"),
        ("1", "61", "Last step must be"),
        ("two", "3", "First step must be"),
    ],
)
def test_a_wrong_range_is_explained_and_cannot_be_saved(dialog, first, last, cause):
    dialog.first.setText(first)
    dialog.last.setText(last)
    assert cause in dialog.note.text()
    assert not dialog.save.isEnabled()


def test_an_exam_picture_names_neither_the_agent_nor_its_choice(play, dialog, tmp_path):
    dialog.caption.setChecked(False)
    assert len(dialog.pages) == 1
    play.with_dialog(dialog.save_page.click, tmp_path / "exam.svg")
    page = words((tmp_path / "exam.svg").read_bytes())
    assert "Step 24" in page
    assert not [word for word in ("UCB", "highest", "true", "pulls arm") if word in page]
    dialog.labels.setChecked(False)
    bare = words(dialog.pages[0].encoded("svg"))
    assert "score" in page
    assert not re.search(r"score|\d\.\d\d", bare)


@pytest.mark.parametrize("kind", AGENTS)
def test_an_exam_picture_is_the_same_whatever_was_chosen_paid_or_true(play, kind):
    problems = (tale.problem for tale in (STORIES["trial"], CONTEXT_STORIES["routes"]))
    problem = next(one for one in problems if not AGENTS[kind]().refusal(one, 20))
    play.start(problem=problem, budget=20, agents=[{"kind": kind}])
    play.session.reveal(True)
    stage = play.session.stage
    slides = slides_of(stage, stage.rivals, 15, 15)
    (moment,), arms = slides[0], stage.machine.arms
    other = (moment.step.arm + 1) % arms
    step = replace(moment.step, arm=other, chosen=other, reward=1 - moment.step.reward)
    twin = replace(moment, record=step, truth=moment.truth[::-1], name="Someone else")
    one, two = (pages_of(as_questions(s), caption=False)[0] for s in (slides, [(twin,)]))
    assert one.image(1) == two.image(1)
    assert [len(question.past) for (question,) in as_questions(slides)] == [14]
