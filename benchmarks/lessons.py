"""The lesson panel: page turns, reveals, and the contents.

    python benchmarks/lessons.py [LESSON ...]

It reads each lesson to its end. A turn is timed from the click until the window has been painted,
with the next page's scene set. See desk.py for the display and the brackets.
"""

import sys
from collections import defaultdict
from functools import partial

from desk import Desk, report

TURN_MS, FRAME_MS = 100, 16
#: Seconds of each animated reveal that are watched.
WATCHED = 1


def main(names: list[str]) -> None:
    desk, times = Desk(), defaultdict(list)
    desk.warm_up()
    desk.idle(4)  # the panel's modules are imported once the window is at rest
    report("Showing the panel, the first time", [desk.timed(desk.lessons.show_panel)])

    from banditlab.lessons.course import find_lesson, lesson_paths
    from banditlab.ui.lessons.library import Library

    panel = desk.lessons.panel
    pacing = panel.scene_controller.pacing

    def read() -> None:
        """Wait as a reader would: until the scene has run and the formulas ahead are typeset."""
        if pacing.busy:
            times["A frame of a reveal"] += desk.frames(WATCHED)
            pacing.stop()
        desk.timed(object, lambda: panel.settled and not panel.formula_prefetch.busy)
        times["The longest stall while a page's scene runs"].append(desk.stall)

    for path in [find_lesson(name).absolute() for name in names] or lesson_paths():
        times["Opening a lesson"].append(desk.timed(partial(desk.lessons.open, path)))
        reading = panel.reader.session.reading
        while reading.cursor.stop or not reading.on_last_page:
            read()
            name = "Unfolding a page" if reading.cursor.stop else "Turning a page"
            times[name].append(desk.timed(panel.reader.forward))
        read()
    panel.show_contents()
    times["Listing the lessons at the next start"].append(desk.timed(Library(print).listing))
    for name, each in times.items():
        report(name, each, FRAME_MS if "frame" in name else TURN_MS)


if __name__ == "__main__":
    main(sys.argv[1:])
