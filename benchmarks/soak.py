"""Memory over a long sitting, on Linux.

    python benchmarks/soak.py [course | animation] [ROUNDS]

A round of `course` turns to every page of every lesson and runs every preset, without a pause.
A round of `animation` plays for 20 seconds, with a new machine each game.
"""

import sys

from desk import Desk, megabytes

#: Longer than the window waits before it gives memory back.
REST_SECONDS = 2.5
#: A preset is cancelled after this long, which is well after it has taken its memory.
PRESET_SECONDS = 1


def rest(desk: Desk, after: str) -> None:
    busy = megabytes()
    desk.idle(REST_SECONDS)
    print(f"{after}: {busy}; at rest {megabytes().partition(',')[0]}", flush=True)


def course(desk: Desk, number: int) -> None:
    from banditlab.lessons.course import lesson_paths
    from banditlab.presets import preset_paths

    panel, testbed = desk.lessons.show_panel(), desk.testbed
    for path in lesson_paths():
        desk.lessons.open(path)
        for index in range(len(panel.reader.session.reading.lesson.pages)):
            panel.reader.session.turn_to(index, unfolded=True)
            panel.scene_controller.pacing.stop()
            desk.timed(object, lambda: panel.settled)
    rest(desk, f"round {number}, every page")
    panel.show_contents()
    for name in preset_paths():
        desk.window.action(f"preset.{name}").trigger()
        desk.until(lambda: testbed.settled or testbed.result.seconds > PRESET_SECONDS)
        desk.timed(testbed.session.cancel, lambda: testbed.settled)
    rest(desk, f"round {number}, every preset")


def animation(desk: Desk, number: int) -> None:
    from banditlab.play.game import Game
    from banditlab.play.setup import Setup

    playhead = desk.play.session.playhead
    for game, shown in enumerate((None, 0, 1, 2)):
        desk.play.session.begin(Game.new(Setup(seed=4 * number + game)))
        desk.play.session.show_agent(shown)
        playhead.set_speed(4)
        playhead.toggle()
        desk.idle(5)
        playhead.pause()
    print(f"{20 * number} s of animation: {megabytes()}", flush=True)


def main(arguments: list[str]) -> None:
    rounds = int(arguments.pop()) if arguments and arguments[-1].isdecimal() else 3
    parts = {"animation": animation, "course": course}
    if not set(arguments) <= set(parts):
        sys.exit(__doc__)
    desk = Desk()
    desk.warm_up()
    print(f"at the start: {megabytes()}")
    for name in arguments or parts:
        for number in range(1, rounds + 1):
            parts[name](desk, number)


if __name__ == "__main__":
    main(sys.argv[1:])
