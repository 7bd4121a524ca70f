import importlib
import subprocess
import sys

import pytest

from banditlab.ui.charts.interactive.preloading import importer

PARTS = [f"part{number}" for number in range(6)]


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    """Makes the package `bulky`, and returns a function that counts its loaded parts."""
    folder = tmp_path / "bulky"
    folder.mkdir()
    imports = "".join(f"from .{part} import *\n" for part in PARTS)
    (folder / "__init__.py").write_text(f"BASE = 10\n{imports}", encoding="utf-8")
    for number, part in enumerate(PARTS):
        code = f"from . import BASE\nvalue{number} = BASE + {number}\n"
        (folder / f"{part}.py").write_text(code, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda: sum(name.startswith("bulky.") for name in sys.modules)
    for name in [name for name in sys.modules if name.startswith("bulky")]:
        del sys.modules[name]


def test_a_package_is_imported_a_few_modules_at_a_time(loaded):
    import_some, counts = importer("bulky", 2), []
    while "bulky" not in sys.modules:
        import_some()
        counts.append(loaded())
    assert counts[:3] == [2, 4, 6]
    assert (sys.modules["bulky"].value5, sys.modules["bulky"].part0.value0) == (15, 10)


def test_a_plain_import_between_the_pieces_gets_the_whole_package(loaded):
    import_some = importer("bulky", 2)
    import_some()
    bulky = importlib.import_module("bulky")
    import_some()
    assert sys.modules["bulky"] is bulky
    assert (bulky.value0, bulky.value5) == (10, 15)


def test_no_piece_loads_much_of_pyqtgraph():
    code = """
import sys
from banditlab.ui.charts.interactive.preloading import pieces
for piece in list(pieces()):
    piece()
    print(sum(name.startswith("pyqtgraph") for name in sys.modules))
"""
    counts = list(map(int, subprocess.check_output([sys.executable, "-c", code]).split()))
    steps = [after - before for before, after in zip([0, *counts], counts, strict=False)]
    assert max(steps) < counts[-1] / 3
