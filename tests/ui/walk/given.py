"""The files that a course leaves in a user's folder, for the walk to open."""

import shutil

from banditlab.resources import resource_path

from ...hand_ins import FIXTURES, moodle, zipped

TEMPLATE = resource_path("templates", "agent.py").read_text(encoding="utf-8")
#: One is right, one parts from ε-greedy, one fails as it plays, and one does not load.
PROGRAMS = [
    TEMPLATE,
    TEMPLATE.replace("/ self.counts[arm]", "/ 2"),
    TEMPLATE.replace("self.counts[arm] += 1", "print(arm); self.counts[arm] += 1 // int(arm)"),
    "class Agent(",
]
_STORED = [
    *("class-format-1.toml", "experiment-format-1.toml", "game-format-1.toml"),
    *("game-with-contexts.toml", "game-with-what-ifs-format-1.toml", "lesson-format-1.md"),
    *("running-order/opening.md", "running-order/week-2.toml"),
]


def lay_out(folder):
    """Fills `folder`, and returns its files."""
    for path in (*(FIXTURES.parent / name for name in _STORED), *FIXTURES.iterdir()):
        shutil.copy(path, folder)
    for number, program in enumerate(PROGRAMS[:2]):
        (folder / f"agent{number}.py").write_text(program, encoding="utf-8")
    handed_in = {
        moodle("Ada <b>", 1, "answers.toml"): (FIXTURES / "answers.toml").read_text("utf-8"),
        moodle("Bo", 2, "answers.toml"): "oops",
        moodle("Cy", 3, "agent.py"): PROGRAMS[1],
    }
    zipped(folder / "handed-in.zip", handed_in)
    (folder / "inbox").mkdir()
    for name in ("answers.toml", "agent0.py"):
        shutil.copy(folder / name, folder / "inbox")
    return sorted(path for path in folder.iterdir() if path.is_file())
