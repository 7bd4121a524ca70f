"""Any chart as a picture on white: in a PNG, SVG or PDF file, or on the clipboard."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QGuiApplication, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from banditlab.display import figure_format
from banditlab.io import files

from ..palettes import LIGHT
from ..theme import theme
from ..widgets.messages import choose_file_to_save
from . import drawing as d

_DOTS_PER_INCH = 96
_SVG = "http://www.w3.org/2000/svg"


@contextmanager
def on_paper() -> Iterator[None]:
    """Paint in the light colours, whatever the window's."""
    palette, theme.palette = theme.palette, LIGHT
    try:
        yield
    finally:
        theme.palette = palette


@dataclass
class Picture:
    """What `draw` paints in a room of this size, with a heading above and a margin around."""

    room: QSizeF
    draw: Callable[[QPainter], None]
    heading: str = ""
    margin: float = 20

    @property
    def size(self) -> QSizeF:
        return self.room + QSizeF(2 * self.margin, 2 * self.margin + self._heading_height())

    def paint(self, painter: QPainter) -> None:
        painter.save()
        with on_paper():
            painter.fillRect(QRectF(QPointF(), self.size + QSizeF(2, 2)), d.colour("surface"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.margin, self.margin)
            above = QRectF(0, 0, self.room.width(), self._heading_height())
            d.paragraph(painter, above, self.heading, "ink", 18, 600)
            painter.translate(0, above.height())
            self.draw(painter)
        painter.restore()

    def image(self, scale: float = 2) -> QImage:
        image = QImage((self.size * scale).toSize(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(scale)
        with QPainter(image) as painter:
            self.paint(painter)
        image.setDevicePixelRatio(1)
        image.setDotsPerMeterX(dots := round(_DOTS_PER_INCH * scale / 0.0254))
        image.setDotsPerMeterY(dots)
        return image

    def encoded(self, kind: str) -> bytes:
        """The content of a file in one of `FIGURE_FORMATS`."""
        if kind == "pdf":
            return pdf_of(self.size, [self])
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if kind == "png":
            self.image().save(buffer, "PNG")  # type: ignore[call-overload]
        else:
            generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # it can clip
            generator.setOutputDevice(buffer)
            generator.setResolution(_DOTS_PER_INCH)
            generator.setSize(self.size.toSize())
            generator.setViewBox(QRectF(QPointF(), self.size))
            generator.setTitle("BanditLab figure")
            with QPainter(generator) as painter:
                self.paint(painter)
        content = bytes(buffer.data().data())
        return _portable(content) if kind == "svg" else content

    def save(self, path: Path) -> None:
        """In the format that the suffix names; raises `InputError` if that cannot be done."""
        files.write_bytes(path, self.encoded(figure_format(path)))

    def save_as(self, parent: QWidget, kind: str, *others: str) -> Path | None:
        """Ask where. The picture is taken first, since a chart may move on behind the dialog."""
        taken, kinds = self.encoded(kind), f"{kind.upper()} (*.{kind})"
        if others:
            kinds = f"Pictures ({' '.join(f'*.{one}' for one in (kind, *others))})"
        if path := choose_file_to_save(parent, "Save the picture", f"figure.{kind}", kinds):
            typed = figure_format(path)
            files.write_bytes(path, taken if typed == kind else self.encoded(typed))
        return path

    def copy(self) -> None:
        QGuiApplication.clipboard().setImage(self.image())

    def _heading_height(self) -> float:
        height = d.paragraph_size(self.heading, self.room.width(), 18, 600).height()
        return round(height) + 10 if self.heading else 0


def pdf_of(size: QSizeF, pages: Iterable[Picture]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DOTS_PER_INCH)
    inches, exactly = size / _DOTS_PER_INCH, QPageSize.SizeMatchPolicy.ExactMatch
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", exactly))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for number, page in enumerate(pages):
            if number:
                writer.newPage()
            page.paint(painter)
    return bytes(buffer.data().data())


def _portable(svg: bytes) -> bytes:
    """Name fallback fonts, and join the pieces into which Qt cuts a line at each Greek letter.

    Pieces are placed by Inter's widths, so in another font they overlap or drift apart.
    """
    ElementTree.register_namespace("", _SVG)
    root = ElementTree.fromstring(svg)
    for group in list(root.iter()):
        if "font-family" in group.attrib:
            group.set("font-family", "Inter, Helvetica, Arial, sans-serif")
        last, end = None, 0.0
        for piece in group.findall(f"{{{_SVG}}}text"):
            size, weight, x = (float(piece.attrib[n]) for n in ("font-size", "font-weight", "x"))
            text = piece.text or ""
            if last is not None and last.get("y") == piece.get("y") and abs(x - end) < 1.5:
                last.text = (last.text or "") + text
                group.remove(piece)
            else:
                last = piece
            end = x + d.text_width(text, round(size), int(weight))
    content: bytes = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return content
