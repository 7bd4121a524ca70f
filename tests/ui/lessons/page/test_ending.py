from banditlab.lessons.checker import load_lesson
from banditlab.lessons.course import lesson_paths

from ..pages import NUMBER


def test_a_lesson_without_a_recap_gets_one_and_points_to_what_is_open(desk):
    desk.open("It is about halves.\n" + NUMBER + "## End\nBye.").click(desk.reader.marks[1])
    said = "\n".join(line.text() for line in desk.reader.ending.lines)
    assert said == "Recap\nIt is about halves.\n•  Number\n•  End\n1 question of 1 still open."
    assert desk.click(desk.reader.ending.reopen).reading.index == 0


def test_a_lesson_of_the_course_leads_to_the_next(desk):
    first, second = lesson_paths()[:2]
    desk.lessons.show_panel().open(lesson := load_lesson(first))
    desk.reader.session.turn_to(len(lesson.pages) - 1, unfolded=True)
    assert desk.settle().reader.next.text() == "Next lesson"
    assert desk.reader.ending.lines[-1].text() == f"Next: 2. {load_lesson(second).title}"
    assert desk.click(desk.reader.next).reading.lesson.path == second
