"""A lesson reads nothing outside its own folder."""

from pathlib import Path, PureWindowsPath

from ...errors import InputError
from ...io import files
from ...text.typed import quoted

LARGEST_PICTURE_MB = 5
#: Not SVG, which can name further files.
_PICTURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg"}


def inside(folder: Path, name: str) -> Path:
    """The file that `name` stands for, once links have been followed."""
    written = PureWindowsPath(name)  # which understands either kind of slash
    outside = InputError(f"{quoted(name)} is outside the lesson’s folder")
    if written.anchor or ":" in name or ".." in written.parts:
        raise outside
    try:
        path = folder.joinpath(*written.parts).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise outside
        if path.is_file():
            return path
    except (OSError, RuntimeError, ValueError) as error:
        if error is outside:
            raise
    raise InputError(f"the lesson’s folder has no file {quoted(name)}")


def read_picture(folder: Path, name: str) -> tuple[str, bytes]:
    """Its media type and its content, so that whatever shows it opens no file."""
    content = files.read_bytes(inside(folder, name))
    kind = next((kind for start, kind in _PICTURES.items() if content.startswith(start)), None)
    if kind is None or len(content) > LARGEST_PICTURE_MB * 2**20:
        raise InputError(f"{quoted(name)} must be a PNG or JPEG of at most {LARGEST_PICTURE_MB} MB")
    return f"image/{kind}", content
