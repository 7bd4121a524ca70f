from banditlab.lessons.course import lesson_paths
from banditlab.ui.preferences import data_folder

from .pages import STEPS


def test_progress_and_answers_are_kept_between_starts_for_each_seed(make_desk):
    desk = make_desk().open(STEPS).press("PageDown", "PageDown", "PageDown")
    asked = desk.words
    desk.type_answer(asked.split()[1].strip("."))
    seed = desk.reading.seeded.seed
    desk.window.close()

    again = make_desk()
    contents = again.lessons.show_panel().contents
    entry = contents.entries[again.folder / "lesson.md"]
    assert (entry.state, contents.seed.value.seed) == ("done", seed)
    entry.click()
    assert again.settle().words == f"{asked}\n✓ Right.\nCopied."
    for typed, same in ((str(seed + 1), False), (str(seed), True)):
        again.click(again.reader.contents)
        contents.seed.fields["seed"].editor.setText(typed)
        contents.seed.commit()
        entry.click()
        assert (asked in again.settle().words, "Right" in again.words) == (same, same)


def test_two_windows_keep_each_others_work(make_desk):
    one, other = make_desk().open(STEPS), make_desk().open(STEPS)
    assert one.reading.seeded.seed == other.reading.seeded.seed
    other.click(other.reader.marks[1]).type_answer("-1")
    one.click(one.reader.next).click(one.reader.next).click(one.reader.next).type_answer("-2")
    other.click(other.reader.next)
    assert one.reading.attempt(next(one.reading.lesson.questions())).tries == (-1, -2)
    assert one.panel.library.reading(one.reading.lesson, one.reading.seeded.runs).finished == {0}


def test_a_lesson_goes_on_when_progress_cannot_be_saved(desk):
    (data_folder() / "progress").write_text("in the way")
    desk.open(STEPS).click(desk.reader.marks[1])
    assert "not being kept" in desk.window.banner.message.text()
    assert "Right" in desk.type_answer(desk.words.split()[1].strip(".")).words


def test_the_contents_list_the_course_and_lead_on(desk):
    contents = desk.lessons.show_panel().contents
    assert list(contents.entries) == lesson_paths()
    desk.click(contents.go_on)
    assert desk.reading.lesson.path == lesson_paths()[0]
    desk.open("## Only\nThat is all.").click(desk.reader.next)
    assert desk.reader is None
    assert contents.tally.text() == f"1 of {len(lesson_paths()) + 1} done"


def test_a_faulty_lesson_is_refused_and_the_open_one_stays(desk):
    desk.open(STEPS)
    desk.write("## P\n```question\nkind = 'riddle'\n```")
    desk.window.action("lessons.reload").trigger()
    assert "lesson.md: line 5, page 1 “P”, question.kind" in desk.messages[0]
    assert desk.words == "First."


def test_reloading_stays_on_the_page(desk):
    desk.open("## A\nOne.\n## B\nTwo.").click(desk.reader.next)
    desk.write("## A\nOne.\n## B\nChanged.")
    desk.window.action("lessons.reload").trigger()
    assert desk.settle().words == "Changed."
