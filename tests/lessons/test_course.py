"""Every claim, answer and formula of every built-in lesson, by running its scenes."""

import re
from collections import Counter

import pytest

from banditlab.errors import InputError
from banditlab.lessons.checker import check_lesson, mistakes_in, tally
from banditlab.lessons.course import find_lesson, lesson_paths, number_of, title_line
from banditlab.lessons.expressions.quantities import NotReadyError, Runs
from banditlab.lessons.expressions.seeded_lesson import SeededLesson
from banditlab.lessons.figures import Figure
from banditlab.lessons.format.lesson import texts_of
from banditlab.lessons.format.questions import ChoiceQuestion, NumberQuestion, Question
from banditlab.lessons.format.reader import read_lesson
from banditlab.lessons.reading import LECTURE_SEEDS

pytestmark = pytest.mark.statistical

every_lesson = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)


def test_the_course_has_its_fourteen_lessons():
    assert [number_of(path) for path in lesson_paths()] == list(range(1, 15))


def test_a_lesson_is_found_by_number_name_or_path(tmp_path):
    seventh = lesson_paths()[6]
    assert {find_lesson(name) for name in ("7", "07", "Regret", str(seventh))} == {seventh}
    assert number_of(tmp_path / seventh.name) is None
    for name in ("15", "x" * 5000):
        with pytest.raises(InputError, match="unknown file or lesson"):
            find_lesson(name)


@every_lesson
def test_claims_hold_on_several_seeds(path):
    lesson, mistakes = check_lesson(path, warnings=True)
    assert [str(mistake) for mistake in mistakes] == []
    assert lesson.title == title_line(path).text
    assert lesson.summary
    assert list(lesson.questions())
    assert not tally(lesson).endswith(" 0 claims")


@every_lesson
def test_questions_that_need_no_run_work_for_a_whole_class(path):
    lesson, _ = read_lesson(path)
    seeded_lessons = [SeededLesson(lesson, seed, Runs(patient=False)) for seed in range(30)]
    assert [str(mistake) for mistake in mistakes_in(seeded_lessons)] == []


def shown_after(question, page, seeded):
    """The numerals that come into sight when the question is skipped."""
    texts = []
    for block in page.blocks[page.blocks.index(question) + 1 :]:
        scope = seeded.at(block.context)
        if isinstance(block.content, Figure):
            texts.append(block.content.filled(scope.number).chart().caption)
        elif not isinstance(block.content, Question):
            texts += [scope.fill(text, lambda subject: None) for _, text in texts_of(block)]
    return [float(numeral) for numeral in re.findall(r"\d+(?:\.\d+)?", " ".join(texts))]


@every_lesson
def test_skipping_a_scored_question_does_not_show_its_answer(path):
    lesson, _ = read_lesson(path)
    students = [SeededLesson(lesson, seed, Runs(patient=False), redraw=0) for seed in range(8)]
    for page in lesson.pages:
        for block in page.questions():
            if isinstance(question := block.question, NumberQuestion) and question.counts:
                told = (
                    any(
                        one.at(block.context).accepts(question, n)
                        for n in shown_after(block, page, one)
                    )
                    for one in students
                )
                assert not all(told), page.title


class LectureRuns(Runs):
    """Runs only the scenes that take a lecture's seed."""

    def of(self, subject):
        if subject.seed not in LECTURE_SEEDS:
            raise NotReadyError(subject)
        return super().of(subject)


@every_lesson
def test_claims_hold_in_a_lecture(path):
    lesson, _ = read_lesson(path)
    lectures = [SeededLesson(lesson, seed, LectureRuns()) for seed in LECTURE_SEEDS]
    assert [str(mistake) for mistake in mistakes_in(lectures)] == []


def test_no_lesson_opens_on_a_game_that_another_has_used_up():
    """The window keeps the pulls of a game for as long as its set-up is the same."""
    games = Counter()
    for path in lesson_paths():
        lesson, _ = read_lesson(path)
        scenes = (block.context.scene for page in lesson.pages for block in page.blocks)
        played = (s for s in scenes if s and s.type == "game" and "you" not in s.show.hide)
        games.update({(repr(scene.subject), scene.personal) for scene in played})
    assert set(games.values()) == {1}


def test_neither_its_place_nor_its_length_gives_the_right_choice_away():
    """Every wrong choice has a hint, so the right one shows without running a scene."""
    blocks = (
        block
        for path in lesson_paths()
        for page in read_lesson(path)[0].pages
        for block in page.blocks
    )
    lists = [block.content.choices for block in blocks if isinstance(block.content, ChoiceQuestion)]
    wins = Counter()
    for choices in lists:
        (right,) = (choice for choice in choices if not choice.hint)
        by_length = sorted(choices, key=lambda choice: len(choice.text))
        guesses = {
            "first": choices[0],
            "second": choices[1],
            "last": choices[-1],
            "shortest": by_length[0],
            "longest": by_length[-1],
        }
        wins.update(guess for guess, choice in guesses.items() if choice is right)
    assert all(1 / 8 < wins[guess] / len(lists) < 1 / 2 for guess in guesses), wins
