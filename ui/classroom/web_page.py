"""Saving a challenge's web page, with the story's own pictures in it."""

import base64
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QImage, QPainter

from banditlab.classroom.web_page import web_page
from banditlab.io import files
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import code_of

from ..charts.export import on_paper
from ..play.machine.artwork import HUES, PICTURES
from ..play.machine.town import TownMap
from ..tasks import Cancelled, Report
from ..theme import theme

_PICTURE, _TOWN = QSize(88, 64), QSize(360, 170)
#: A phone has about this many pixels to a point.
_SHARPNESS = 3


def write_page(
    path: Path, setup: Setup, art: dict[str, Any], _report: Report, cancelled: Cancelled
) -> str:
    """Returns what to do with it."""
    files.write_text(path, web_page(setup, art, cancelled))
    known = setup.seed == Setup().seed and not setup.problem.set_means
    return (
        f"Put {path.name} on the course site. Its code for the app is {code_of(setup)}. "
        "Later, paste the students’ result codes into this window."
        + " This is the machine that the app starts with, so students may know it."
        * known
    )


def art_of(setup: Setup) -> dict[str, Any]:
    art: dict[str, Any] = {"hues": HUES}
    if picture := PICTURES.get(setup.story):

        def draw(arm: int, painter: QPainter) -> None:
            painter.translate(_PICTURE.width() / 2, _PICTURE.height() / 2)
            picture(painter, arm)

        art["pictures"] = [_png(_PICTURE, partial(draw, arm)) for arm in range(setup.problem.arms)]
    if setup.story == "routes":
        town = TownMap()
        town.routes = setup.problem.arms
        town.resize(_TOWN * theme.scale)
        roads = (
            [town.road(route).pointAtPercent(part / 40) for part in range(41)]
            for route in range(town.routes)
        )
        art["town"] = {
            "picture": _png(_TOWN, town.draw),
            "size": _TOWN.toTuple(),
            "roads": ["M" + " ".join(f"{p.x():.1f},{p.y():.1f}" for p in road) for road in roads],
        }
    return art


def _png(size: QSize, draw: Callable[[QPainter], None]) -> str:
    image, buffer = QImage(size * _SHARPNESS, QImage.Format.Format_ARGB32), QBuffer()
    image.fill(0)
    with on_paper(), QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(_SHARPNESS, _SHARPNESS)
        draw(painter)
    # Its commonest colours serve as well as all of them, in a third of the bytes.
    colours, counts = np.unique(np.frombuffer(image.constBits(), np.uint32), return_counts=True)
    table = colours[counts.argsort()[-256:]].tolist()
    image = image.convertToFormat(QImage.Format.Format_Indexed8, table)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return "data:image/png;base64," + base64.b64encode(buffer.data().data()).decode()
