import os
import subprocess
import sys

import pytest

from banditlab import Experiment, InputError
from banditlab.io import files


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "kept.toml"
    path.write_text("old")
    with pytest.raises(InputError, match=r"Cannot save .*No space"), files.replacing(path) as draft:
        draft.write_text("half")
        raise OSError(28, os.strerror(28))
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_alike_however_it_was_saved(tmp_path, encoding, newline):
    (path := tmp_path / "a.txt").write_text("Zoë\nε = 0.1\n", encoding, newline=newline)
    assert files.read_text(path) == "Zoë\nε = 0.1\n"


def test_saving_into_a_missing_folder_says_so(tmp_path):
    with pytest.raises(InputError, match="folder does not exist"):
        Experiment().save(tmp_path / "none" / "a.toml")


def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file(tmp_path):
    Experiment(seed=1).save(path := tmp_path / "mine.toml")
    script = (
        "import os, sys, banditlab; os.fsync = lambda _: os._exit(9);"
        "banditlab.Experiment(seed=2).save(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert Experiment.load(path).seed == 1


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks open files")
def test_a_file_that_is_open_elsewhere_is_named_as_such(tmp_path):
    (path := tmp_path / "marks.csv").write_text("old")
    with path.open(), pytest.raises(InputError, match="open in another program"):
        files.check_writable(path)
    with pytest.raises(InputError, match="open in another program"), files.replacing(path):
        held = path.open()
    held.close()
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])
